//! Turns the part of a formula that is not a weighted sum into closures. A call costs more than the
//! arithmetic in it, so each closure takes on as much as it can.
//!
//! Regrouping a sum can move its last digit. That is allowed only where it stays a last digit: whatever
//! is rounded, compared, divided or raised to a power is worked out in the order written.

use super::{
    expr::{Binary, Expr, Unary, choose},
    sum::{Sum, is_power_of_two},
};

pub type Function = dyn Fn(&[f64]) -> f64 + Send + Sync;

/// Adding this changes nothing, not even the sign of a zero.
const NO_OFFSET: f64 = -0.0;

/// Numbers and inputs are read in place, without a call.
enum Operand {
    Number(f64),
    Input(Input),
    Call(Box<Function>),
}

/// `weight * input + offset`.
#[derive(Clone, Copy)]
struct Input {
    index: usize,
    weight: f64,
    offset: f64,
}

/// An operand of a known kind, or of any.
trait Source: Send + Sync + 'static {
    fn get(&self, inputs: &[f64]) -> f64;
}

impl Source for f64 {
    #[inline(always)]
    fn get(&self, _: &[f64]) -> f64 {
        *self
    }
}

impl Source for Input {
    #[inline(always)]
    fn get(&self, inputs: &[f64]) -> f64 {
        self.weight * inputs[self.index] + self.offset
    }
}

impl Source for Box<Function> {
    #[inline(always)]
    fn get(&self, inputs: &[f64]) -> f64 {
        self(inputs)
    }
}

impl Source for Operand {
    #[inline(always)]
    fn get(&self, inputs: &[f64]) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Input(input) => input.get(inputs),
            Self::Call(function) => function(inputs),
        }
    }
}

/// Expands `$body` for each kind of each operand, so that a closure does not ask which it has.
macro_rules! by_kind {
    (=> $body:expr) => { $body };
    ($operand:ident $($rest:ident)* => $body:expr) => {
        match $operand {
            Operand::Number($operand) => by_kind!($($rest)* => $body),
            Operand::Input($operand) => by_kind!($($rest)* => $body),
            Operand::Call($operand) => by_kind!($($rest)* => $body),
        }
    };
}

/// Expands `$body` for each listed variant with `$constant` set to it, so that a closure has its operator
/// compiled in.
macro_rules! specialise {
    ($op:expr, $constant:ident: $type:ident in [$($variant:ident)*] => $body:expr $(, else $other:expr)?) => {
        match $op {
            $($type::$variant => {
                const $constant: $type = $type::$variant;
                $body
            })*
            $(_ => $other)?
        }
    };
}

/// All of an expression, worked out in the order written.
pub fn whole(expr: &Expr) -> Box<Function> {
    match Operand::exact(expr) {
        Operand::Call(function) => function,
        leaf => Box::new(move |inputs| leaf.get(inputs)),
    }
}

/// The terms of a sum that are not linear, as one weight and one function. `None` if there are none.
pub fn other_terms(terms: &[(f64, &Expr)]) -> Option<(f64, Box<Function>)> {
    let (weight, operand) = match *terms {
        [] => return None,
        [(weight, only)] => (weight, Operand::not_a_sum(only)),
        _ => (1.0, Operand::sum(Sum { others: terms.to_vec(), ..Sum::default() })),
    };
    match operand {
        Operand::Call(function) => Some((weight, function)),
        leaf => Some((weight, Box::new(move |inputs| leaf.get(inputs)))),
    }
}

impl Operand {
    fn call(function: impl Fn(&[f64]) -> f64 + Send + Sync + 'static) -> Self {
        Self::Call(Box::new(function))
    }

    fn exact(expr: &Expr) -> Self {
        match expr {
            Expr::Number(value) => Self::Number(*value),
            Expr::Variable(index) => Self::Input(Input { index: *index, weight: 1.0, offset: NO_OFFSET }),
            Expr::Unary(op, x) => Self::unary(*op, Self::exact(x)),
            Expr::Chain(first, rest) => Self::chain(first, rest, Self::exact),
            Expr::If(parts) => Self::branch(parts, Self::exact),
        }
    }

    /// For an expression whose last digit does not matter.
    fn regrouped(expr: &Expr) -> Self {
        Self::sum(Sum::of(expr))
    }

    fn not_a_sum(expr: &Expr) -> Self {
        match expr {
            Expr::Unary(Unary::Abs, x) => Self::unary(Unary::Abs, Self::regrouped(x)),
            Expr::Chain(first, rest) if matches!(rest[0].0, Binary::Min | Binary::Max) => {
                Self::chain(first, rest, Self::regrouped)
            }
            Expr::If(parts) => Self::branch(parts, Self::regrouped),
            _ => Self::exact(expr),
        }
    }

    fn sum(Sum { constant, weights, others }: Sum) -> Self {
        match (&weights[..], &others[..]) {
            ([], []) => Self::Number(constant),
            (&[(index, weight)], []) => Self::Input(Input { index, weight, offset: constant }),
            ([], [(1.0, only)]) if constant == 0.0 => Self::not_a_sum(only),
            _ => {
                let others: Vec<_> = others.iter().map(|&(weight, x)| (weight, Self::not_a_sum(x))).collect();
                Self::call(move |inputs| {
                    let linear =
                        weights.iter().fold(constant, |sum, (index, weight)| sum + weight * inputs[*index]);
                    others.iter().fold(linear, |sum, (weight, x)| sum + weight * x.get(inputs))
                })
            }
        }
    }

    fn unary(op: Unary, x: Self) -> Self {
        specialise!(op, OP: Unary in [Negate Not Abs Floor Ceil Round Sqrt] => {
            by_kind!(x => Self::call(move |inputs| OP.apply(x.get(inputs))))
        })
    }

    fn chain(first: &Expr, rest: &[(Binary, Expr)], compile: fn(&Expr) -> Self) -> Self {
        let mut first = compile(first);
        let mut links = Vec::new();
        for (op, x) in rest {
            let x = compile(x);
            match Self::merged(*op, &first, &x).filter(|_| links.is_empty()) {
                Some(leaf) => first = leaf,
                None => links.push((*op, x)),
            }
        }
        match links.len() {
            0 => first,
            1 => Self::pair(first, links.remove(0)),
            2 => Self::triple(first, links.remove(0), links.remove(0)),
            _ if links.iter().all(|link| link.0 == Binary::DecimalAdd) => Self::call(move |inputs| {
                links.iter().fold(first.get(inputs), |a, (_, b)| Binary::DecimalAdd.apply(a, b.get(inputs)))
            }),
            _ => Self::call(move |inputs| {
                links.iter().fold(first.get(inputs), |a, (op, b)| op.apply(a, b.get(inputs)))
            }),
        }
    }

    fn pair(a: Self, (op, b): (Binary, Self)) -> Self {
        if let (&Self::Input(a), &Self::Number(b)) = (&a, &b) {
            specialise!(op, OP: Binary in [Less AtMost Greater AtLeast Equal Unequal] => {
                return Self::call(move |inputs| OP.apply(a.get(inputs), b));
            }, else ());
        }

        if let (Self::Call(_), &Self::Number(b)) = (&a, &b) {
            specialise!(op, OP: Binary in [Less AtMost Greater AtLeast] => {
                return Self::call(move |inputs| OP.apply(a.get(inputs), b));
            }, else ());
        }
        specialise!(op, OP: Binary in [And Or] => {
            return Self::call(move |inputs| OP.apply(a.get(inputs), b.get(inputs)));
        }, else ());
        specialise!(op, OP: Binary in [Add Subtract Multiply Divide Min Max] => {
            by_kind!(a b => Self::call(move |inputs| OP.apply(a.get(inputs), b.get(inputs))))
        }, else Self::call(move |inputs| op.apply(a.get(inputs), b.get(inputs))))
    }

    fn triple(a: Self, (first, b): (Binary, Self), (second, c): (Binary, Self)) -> Self {
        match (first, second) {
            (Binary::Multiply, Binary::Multiply) => {
                by_kind!(a b c => Self::call(move |x| a.get(x) * b.get(x) * c.get(x)))
            }
            (Binary::Multiply, Binary::Divide) => {
                by_kind!(a b c => Self::call(move |x| a.get(x) * b.get(x) / c.get(x)))
            }
            _ => Self::pair(Self::pair(a, (first, b)), (second, c)),
        }
    }

    /// An input and a number as one operand, where that gives the very same result.
    fn merged(op: Binary, a: &Self, b: &Self) -> Option<Self> {
        let (Input { index, weight, offset }, number, input_first) = match (a, b) {
            (&Self::Input(input), &Self::Number(x)) => (input, x, true),
            (&Self::Number(x), &Self::Input(input)) => (input, x, false),
            _ => return None,
        };
        let (weight, offset) = match op {
            _ if offset.to_bits() != NO_OFFSET.to_bits() => return None,
            Binary::Add => (weight, number),
            Binary::Subtract if input_first => (weight, -number),
            Binary::Subtract => (-weight, number),
            Binary::Multiply if weight == 1.0 => (number, offset),
            Binary::Divide if weight == 1.0 && input_first && is_power_of_two(number) => {
                (1.0 / number, offset)
            }
            _ => return None,
        };
        Some(Self::Input(Input { index, weight, offset }))
    }

    fn branch([condition, yes, no]: &[Expr; 3], compile: fn(&Expr) -> Self) -> Self {
        let (yes, no) = (compile(yes), compile(no));
        if let Expr::Chain(a, rest) = condition
            && let [(op, Expr::Number(limit))] = rest[..]
            && let Self::Input(a) = Self::exact(a)
        {
            specialise!(op, OP: Binary in [Less AtMost Greater AtLeast Equal Unequal] => {
                return by_kind!(yes no => Self::call(move |inputs| {
                    choose(OP.apply(a.get(inputs), limit), || yes.get(inputs), || no.get(inputs))
                }));
            }, else ());
        }
        let condition = Self::exact(condition);
        Self::call(move |inputs| choose(condition.get(inputs), || yes.get(inputs), || no.get(inputs)))
    }
}
