//! Numbers and arithmetic expressions as people type them, such as `2,5`, `1/(s+1)` or `n ln n`.
//!
//! Expression crates call std's `exp` and `ln`, which differ between platforms, so this one is built on libm.

mod node;
mod parser;

use super::digits;
use super::text::shorten;
use node::Node;

/// The longest expression, in characters.
pub(crate) const MAX_EXPR_CHARS: usize = 1000;

/// A parsed expression in named variables.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    root: Node,
    uses_variables: bool,
}

impl Expr {
    /// Parses `text`, in any letter case. The error says what is wrong.
    ///
    /// Only a number that stands alone may have a decimal comma or grouped thousands.
    pub(crate) fn parse(text: &str, variables: &[&str]) -> Result<Self, String> {
        if text.chars().count() > MAX_EXPR_CHARS {
            return Err(format!("an expression has at most {MAX_EXPR_CHARS} characters"));
        }
        let parsed = parser::parse(&digits::standardise(text)?, variables);
        let (root, uses_variables) = parsed.map_err(|cause| format!("“{}” {cause}", shorten(text.trim())))?;
        Ok(Self { root, uses_variables })
    }

    /// The value at the given variables, in the order named to [`Expr::parse`]. NaN where it is undefined.
    pub(crate) fn value(&self, variables: &[f64]) -> f64 {
        self.root.value(variables)
    }

    pub(crate) fn uses_variables(&self) -> bool {
        self.uses_variables
    }
}

#[cfg(test)]
mod tests;
