//! The expression tree, and what each operator means.

use super::decimal;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    /// An index into the formula's names or, once folded, into its inputs.
    Variable(usize),
    Unary(Unary, Box<Expr>),
    /// Operators applied from left to right. A list, so that a long sum does not make a deep tree.
    Chain(Box<Expr>, Vec<(Binary, Expr)>),
    /// Condition, value if true, value if false.
    If(Box<[Expr; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    /// These two stand in a sum whose last digit can decide something.
    DecimalAdd,
    DecimalSubtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Not => choose(x, || 0.0, || 1.0),
            Self::Abs => x.abs(),
            Self::Floor => decimal::floor(x),
            Self::Ceil => decimal::ceil(x),
            Self::Round => decimal::round(x),
            Self::Sqrt => x.sqrt(),
        }
    }
}

impl Binary {
    /// Unlike `f64::min` and Rust's comparisons, these pass a NaN on, so that a fault cannot hide.
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        let unless_nan = |value: f64| if a.is_nan() || b.is_nan() { f64::NAN } else { value };
        let truth = |holds: bool| unless_nan(f64::from(holds));
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::DecimalAdd => decimal::sum(a, b),
            Self::DecimalSubtract => decimal::sum(a, -b),
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power if b == 2.0 => a * a,
            // The platform's `powf` differs in the last digit from one machine to the next.
            Self::Power => unless_nan(libm::pow(a, b)),
            Self::Min => unless_nan(if a < b { a } else { b }),
            Self::Max => unless_nan(if a > b { a } else { b }),
            Self::Less => truth(decimal::less(a, b)),
            Self::AtMost => truth(!decimal::less(b, a)),
            Self::Greater => truth(decimal::less(b, a)),
            Self::AtLeast => truth(!decimal::less(a, b)),
            Self::Equal => truth(decimal::equal(a, b)),
            Self::Unequal => truth(!decimal::equal(a, b)),
            Self::And => choose(a, || truth(b != 0.0), || 0.0),
            Self::Or => choose(a, || 1.0, || truth(b != 0.0)),
        }
    }

    fn in_decimals(self) -> Self {
        match self {
            Self::Add => Self::DecimalAdd,
            Self::Subtract => Self::DecimalSubtract,
            other => other,
        }
    }
}

/// The lazy `if`: any number but zero is true.
#[inline(always)]
pub fn choose(condition: f64, yes: impl FnOnce() -> f64, no: impl FnOnce() -> f64) -> f64 {
    if condition == 0.0 {
        no()
    } else if condition.is_nan() {
        f64::NAN
    } else {
        yes()
    }
}

impl Expr {
    pub fn chain(first: Self, rest: Vec<(Binary, Self)>) -> Self {
        if rest.is_empty() { first } else { Self::Chain(Box::new(first), rest) }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(value) = self { Some(*value) } else { None }
    }

    pub fn is_condition(&self, is_flag: &dyn Fn(usize) -> bool) -> bool {
        use Binary::*;
        match self {
            Self::Variable(index) => is_flag(*index),
            Self::Unary(op, _) => *op == Unary::Not,
            Self::Chain(_, rest) => {
                matches!(rest[0].0, Less | AtMost | Greater | AtLeast | Equal | Unequal | And | Or)
            }
            Self::If(parts) => parts[1..]
                .iter()
                .all(|part| matches!(part, Self::Number(0.0 | 1.0)) || part.is_condition(is_flag)),
            Self::Number(_) => false,
        }
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Variable(_) => Vec::new(),
            Self::Unary(_, x) => vec![x],
            Self::Chain(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, x)| x)).collect(),
            Self::If(parts) => parts.iter().collect(),
        }
    }

    /// Makes decimal every sum that is rounded, compared, tested or divided by. The rest stay plain, for speed.
    pub fn mark_decisive_sums(&mut self, is_decisive: bool) {
        use Binary::{Add, Divide, Max, Min, Multiply, Power, Subtract};
        match self {
            Self::Number(_) | Self::Variable(_) => {}
            Self::Unary(op, x) => {
                x.mark_decisive_sums(is_decisive || !matches!(op, Unary::Negate | Unary::Abs | Unary::Sqrt))
            }
            Self::Chain(first, rest) => {
                let is_arithmetic =
                    matches!(rest[0].0, Add | Subtract | Multiply | Divide | Power | Min | Max);
                let is_decisive = is_decisive || !is_arithmetic;
                first.mark_decisive_sums(is_decisive);
                for (op, x) in rest {
                    x.mark_decisive_sums(is_decisive || *op == Divide);
                    *op = if is_decisive { op.in_decimals() } else { *op };
                }
            }
            Self::If(parts) => {
                let [condition, yes, no] = &mut **parts;
                condition.mark_decisive_sums(true);
                yes.mark_decisive_sums(is_decisive);
                no.mark_decisive_sums(is_decisive);
            }
        }
    }

    /// Evaluates the tree in the order written.
    pub fn walk(&self, variable: &impl Fn(usize) -> f64) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Variable(index) => variable(*index),
            Self::Unary(op, x) => op.apply(x.walk(variable)),
            Self::Chain(first, rest) => rest
                .iter()
                .fold(first.walk(variable), |total, (op, x)| op.in_decimals().apply(total, x.walk(variable))),
            Self::If(parts) => {
                let [condition, yes, no] = &**parts;
                choose(condition.walk(variable), || yes.walk(variable), || no.walk(variable))
            }
        }
    }

    /// Replaces each variable, then works out whatever has become constant. Never changes a result.
    pub fn fold(&self, variable: &impl Fn(usize) -> Self) -> Self {
        match self {
            Self::Number(value) => Self::Number(*value),
            Self::Variable(index) => variable(*index),
            Self::Unary(op, x) => match x.fold(variable) {
                Self::Number(value) => Self::Number(op.apply(value)),
                x => Self::Unary(*op, Box::new(x)),
            },
            Self::Chain(first, rest) => {
                let mut first = first.fold(variable);
                let mut kept = Vec::new();
                for (op, x) in rest {
                    match (&mut first, x.fold(variable)) {
                        (Self::Number(a), Self::Number(b)) if kept.is_empty() => {
                            *a = op.in_decimals().apply(*a, b)
                        }
                        (_, x) => kept.push((*op, x)),
                    }
                }
                Self::chain(first, kept)
            }
            Self::If(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|part| part.fold(variable));
                match condition {
                    Self::Number(value) if value.is_nan() => condition,
                    Self::Number(0.0) => no,
                    Self::Number(_) => yes,
                    _ => Self::If(Box::new([condition, yes, no])),
                }
            }
        }
    }
}
