//! Arithmetic expressions, such as `1/(s+1)`.
//!
//! Expression crates call std's `exp` and `ln`, which differ between platforms, so this one is built on libm.

use crate::support::text::shorten;

/// The longest expression, in characters.
pub const MAX_EXPR_CHARS: usize = 1000;
/// The deepest nesting of brackets, signs and powers.
pub const MAX_EXPR_DEPTH: usize = 50;

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: [(&str, Unary); 12] = [
    ("sqrt", f64::sqrt),
    ("ln", libm::log),
    ("log", libm::log),
    ("log2", libm::log2),
    ("log10", libm::log10),
    ("exp", libm::exp),
    ("abs", f64::abs),
    ("floor", f64::floor),
    ("ceil", f64::ceil),
    ("round", f64::round),
    ("sin", libm::sin),
    ("cos", libm::cos),
];
const BINARY: [(&str, Binary); 4] =
    [("min", f64::min), ("max", f64::max), ("pow", libm::pow), ("mod", libm::fmod)];

/// Symbol, binding strength and meaning. Longer symbols come before their prefixes.
const INFIX: [(&str, u8, Binary); 13] = [
    ("<=", 1, |a, b| f64::from(a <= b)),
    (">=", 1, |a, b| f64::from(a >= b)),
    ("==", 1, |a, b| f64::from(a == b)),
    ("!=", 1, |a, b| f64::from(a != b)),
    ("=", 1, |a, b| f64::from(a == b)),
    ("<", 1, |a, b| f64::from(a < b)),
    (">", 1, |a, b| f64::from(a > b)),
    ("+", 2, |a, b| a + b),
    ("-", 2, |a, b| a - b),
    ("**", POWER, libm::pow),
    ("^", POWER, libm::pow),
    ("*", 3, |a, b| a * b),
    ("/", 3, |a, b| a / b),
];
const POWER: u8 = 4;

/// A parsed expression in named variables.
#[derive(Clone, Debug)]
pub struct Expr(Node);

#[derive(Clone, Debug)]
enum Node {
    Number(f64),
    Variable(usize),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<[Node; 2]>),
    If(Box<[Node; 3]>),
}

impl Expr {
    /// Parses `text`, in any letter case. The error says what is wrong.
    pub fn parse(text: &str, variables: &[&str]) -> Result<Self, String> {
        if text.chars().count() > MAX_EXPR_CHARS {
            return Err(format!("an expression has at most {MAX_EXPR_CHARS} characters"));
        }
        let plain = text.to_ascii_lowercase().replace(['−', '–'], "-").replace(['×', '·'], "*");
        let mut parser = Parser { rest: &plain, variables };
        let node = parser.infix(0, 0).and_then(|node| match parser.rest.trim_start() {
            "" => Ok(node),
            _ => Err(parser.unexpected("an operator such as * or +")),
        });
        node.map(Self).map_err(|cause| format!("“{}” {cause}", shorten(text)))
    }

    /// The value at the given variables, in the order named to [`Expr::parse`]. NaN where it is undefined.
    pub fn value(&self, variables: &[f64]) -> f64 {
        self.0.value(variables)
    }
}

impl Node {
    fn value(&self, variables: &[f64]) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Variable(index) => variables[*index],
            Self::Unary(apply, inner) => apply(inner.value(variables)),
            Self::Binary(apply, sides) => {
                let (left, right) = (sides[0].value(variables), sides[1].value(variables));
                // `min` and the comparisons would hide an undefined side.
                if left.is_nan() || right.is_nan() { f64::NAN } else { apply(left, right) }
            }
            Self::If(parts) => match parts[0].value(variables) {
                condition if condition.is_nan() => condition,
                condition => parts[if condition != 0.0 { 1 } else { 2 }].value(variables),
            },
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    variables: &'a [&'a str],
}

impl<'a> Parser<'a> {
    fn eat(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !keep(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn unexpected(&self, wanted: &str) -> String {
        match self.rest.trim_start() {
            "" => format!("ends where {wanted} is needed"),
            rest if rest.starts_with(',') => {
                format!("has a comma where {wanted} is needed; write decimals as 0.5")
            }
            rest => format!("has “{}” where {wanted} is needed", shorten(rest)),
        }
    }

    fn close(&mut self) -> Result<(), String> {
        if self.eat(")") { Ok(()) } else { Err(self.unexpected("“)”")) }
    }

    /// Operands joined by operators that bind more strongly than `weakest`.
    fn infix(&mut self, weakest: u8, depth: usize) -> Result<Node, String> {
        if depth > MAX_EXPR_DEPTH {
            return Err(format!("is nested more than {MAX_EXPR_DEPTH} deep"));
        }
        let mut left = self.operand(depth + 1)?;
        loop {
            let rest = self.rest.trim_start();
            match INFIX.iter().find(|operator| rest.starts_with(operator.0)) {
                Some(&(symbol, strength, apply)) if strength > weakest => {
                    self.eat(symbol);
                    // Powers group from the right.
                    let right = self.infix(strength.min(POWER - 1), depth + 1)?;
                    left = Node::Binary(apply, Box::new([left, right]));
                }
                _ => return Ok(left),
            }
        }
    }

    fn operand(&mut self, depth: usize) -> Result<Node, String> {
        if self.eat("-") {
            Ok(Node::Unary(|x| -x, Box::new(self.infix(POWER - 1, depth)?)))
        } else if self.eat("+") {
            self.infix(POWER - 1, depth)
        } else if self.eat("(") {
            let inner = self.infix(0, depth)?;
            self.close().map(|()| inner)
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            self.number()
        } else if self.rest.starts_with(char::is_alphabetic) {
            self.named(depth)
        } else {
            Err(self.unexpected("a number or a name"))
        }
    }

    fn number(&mut self) -> Result<Node, String> {
        let start = self.rest;
        self.take_while(|c| c.is_ascii_digit() || c == '.');
        let exponent = self.rest.strip_prefix('e').map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
        if let Some(digits) = exponent.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            self.rest = digits;
            self.take_while(|c| c.is_ascii_digit());
        }
        let text = &start[..start.len() - self.rest.len()];
        text.parse().map(Node::Number).map_err(|_| format!("has “{}”, which is not a number", shorten(text)))
    }

    fn named(&mut self, depth: usize) -> Result<Node, String> {
        let name = self.take_while(char::is_alphanumeric);
        if let Some(index) = self.variables.iter().position(|variable| *variable == name) {
            Ok(Node::Variable(index))
        } else if let Some(&(_, apply)) = UNARY.iter().find(|function| function.0 == name) {
            self.arguments(name, depth).map(|[inner]| Node::Unary(apply, Box::new(inner)))
        } else if let Some(&(_, apply)) = BINARY.iter().find(|function| function.0 == name) {
            self.arguments(name, depth).map(|sides| Node::Binary(apply, Box::new(sides)))
        } else {
            match name {
                "if" => self.arguments(name, depth).map(|parts| Node::If(Box::new(parts))),
                "e" => Ok(Node::Number(std::f64::consts::E)),
                "pi" => Ok(Node::Number(std::f64::consts::PI)),
                _ if self.variables.is_empty() => Err(format!("has the unknown name “{name}”")),
                _ => {
                    Err(format!("has the unknown name “{name}”; it may use {}", self.variables.join(" and ")))
                }
            }
        }
    }

    fn arguments<const COUNT: usize>(&mut self, name: &str, depth: usize) -> Result<[Node; COUNT], String> {
        if !self.eat("(") {
            return Err(self.unexpected(&format!("“(” after {name}")));
        }
        let mut arguments = vec![self.infix(0, depth)?];
        while self.eat(",") {
            arguments.push(self.infix(0, depth)?);
        }
        self.close()?;
        let given = arguments.len();
        arguments.try_into().map_err(|_| format!("gives {name} {given} arguments; it takes {COUNT}"))
    }
}
