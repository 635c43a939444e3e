//! An expression's tree, and its value.

pub(crate) type Unary = fn(f64) -> f64;
pub(crate) type Binary = fn(f64, f64) -> f64;
pub(crate) type Relation = fn(&f64, &f64) -> bool;

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Number(f64),
    Variable(usize),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<[Node; 2]>),
    /// `a < b <= c` holds where each term stands in its relation to the one before.
    Comparison(Box<Node>, Vec<(Relation, Node)>),
    If(Box<[Node; 3]>),
}

impl Node {
    pub(crate) fn unary(apply: Unary, inner: Self) -> Self {
        Self::Unary(apply, Box::new(inner))
    }

    pub(crate) fn binary(apply: Binary, left: Self, right: Self) -> Self {
        Self::Binary(apply, Box::new([left, right]))
    }

    pub(crate) fn choose(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::If(Box::new([condition, then, otherwise]))
    }

    /// NaN if any part that it depends on is NaN, which `min` and the comparisons would otherwise hide.
    pub(crate) fn value(&self, variables: &[f64]) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Variable(index) => variables[*index],
            Self::Unary(apply, inner) => apply(inner.value(variables)),
            Self::Binary(apply, sides) => {
                let (left, right) = (sides[0].value(variables), sides[1].value(variables));
                if left.is_nan() || right.is_nan() { f64::NAN } else { apply(left, right) }
            }
            Self::Comparison(first, rest) => {
                let (mut left, mut holds) = (first.value(variables), true);
                for (relation, term) in rest {
                    let right = term.value(variables);
                    if left.is_nan() || right.is_nan() {
                        return f64::NAN;
                    }
                    holds &= relation(&left, &right);
                    left = right;
                }
                f64::from(holds)
            }
            Self::If(parts) => match parts[0].value(variables) {
                condition if condition.is_nan() => condition,
                condition => parts[if condition != 0.0 { 1 } else { 2 }].value(variables),
            },
        }
    }
}
