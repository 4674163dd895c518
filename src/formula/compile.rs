//! Turns a folded tree into closures, with weighted sums multiplied out.
//!
//! Regrouping a sum can move its last digit. That is allowed only where it stays a last digit: whatever
//! is rounded, compared, divided or raised to a power is worked out exactly as written.

use std::sync::Arc;

use super::expr::{Binary, Expr, Unary, choose};

pub type Call = Arc<dyn Fn(&[f64]) -> f64 + Send + Sync>;

/// Numbers and inputs are read in place, which saves a call for every leaf.
pub enum Operand {
    Number(f64),
    Input(usize),
    Call(Call),
}

/// Expands `$body` once for each listed variant, so that every closure has its operator compiled in.
macro_rules! for_each_operator {
    ($op:ident: $type:ident in [$($variant:ident)*] => $body:expr) => {
        match $op {
            $($type::$variant => {
                const OP: $type = $type::$variant;
                $body
            })*
        }
    };
}

impl Operand {
    /// Compiles an expression whose last digit does not matter.
    pub fn regrouped(expr: &Expr) -> Self {
        let sum = Linear::of(expr);
        match sum.others[..] {
            [(1.0, only)] if sum.weights.is_empty() && sum.constant == 0.0 => Self::not_a_sum(only),
            _ if matches!(expr, Expr::Number(_) | Expr::Variable(_)) => Self::exact(expr),
            _ => Self::sum(sum),
        }
    }

    pub fn into_call(self) -> Call {
        match self {
            Self::Call(call) => call,
            leaf => Arc::new(move |inputs| leaf.get(inputs)),
        }
    }

    #[inline(always)]
    fn get(&self, inputs: &[f64]) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Input(index) => inputs[*index],
            Self::Call(call) => call(inputs),
        }
    }

    fn call(function: impl Fn(&[f64]) -> f64 + Send + Sync + 'static) -> Self {
        Self::Call(Arc::new(function))
    }

    fn exact(expr: &Expr) -> Self {
        match expr {
            Expr::Number(value) => Self::Number(*value),
            Expr::Variable(index) => Self::Input(*index),
            Expr::Unary(op, x) => Self::unary(*op, Self::exact(x)),
            Expr::Chain(first, rest) => Self::chain(first, rest, Self::exact),
            Expr::If(parts) => Self::branch(parts, Self::exact),
        }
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

    fn sum(Linear { constant, weights, others }: Linear) -> Self {
        let inputs = weights.into_iter().map(|(input, weight)| (weight, Self::Input(input)));
        let mut terms: Vec<_> =
            inputs.chain(others.iter().map(|&(weight, x)| (weight, Self::not_a_sum(x)))).collect();
        if terms.len() == 1 {
            let (weight, x) = terms.remove(0);
            return Self::call(move |inputs| weight * x.get(inputs) + constant);
        }
        Self::call(move |inputs| {
            terms.iter().map(|(weight, x)| weight * x.get(inputs)).sum::<f64>() + constant
        })
    }

    fn unary(op: Unary, x: Self) -> Self {
        for_each_operator!(op: Unary in [Negate Not Abs Floor Ceil Round Sqrt] => {
            Self::call(move |inputs| OP.apply(x.get(inputs)))
        })
    }

    fn chain(first: &Expr, rest: &[(Binary, Expr)], compile: fn(&Expr) -> Self) -> Self {
        /// Each operator nests one more call, so longer chains run as a loop.
        const MOST_NESTED: usize = 4;
        let first = compile(first);
        let rest = rest.iter().map(|(op, x)| (*op, compile(x)));
        if rest.len() <= MOST_NESTED {
            return rest.fold(first, |a, (op, b)| Self::binary(op, a, b));
        }
        let rest: Vec<_> = rest.collect();
        Self::call(move |inputs| rest.iter().fold(first.get(inputs), |a, (op, b)| op.apply(a, b.get(inputs))))
    }

    fn binary(op: Binary, a: Self, b: Self) -> Self {
        for_each_operator!(op: Binary in [
            Add Subtract Multiply Divide Power Min Max Less AtMost Greater AtLeast Equal Unequal And Or
        ] => Self::call(move |inputs| OP.apply(a.get(inputs), b.get(inputs))))
    }

    fn branch([condition, yes, no]: &[Expr; 3], compile: fn(&Expr) -> Self) -> Self {
        let (condition, yes, no) = (Self::exact(condition), compile(yes), compile(no));
        Self::call(move |inputs| choose(condition.get(inputs), || yes.get(inputs), || no.get(inputs)))
    }
}

/// An expression as a weighted sum.
#[derive(Default)]
pub struct Linear<'a> {
    pub constant: f64,
    /// Each input that appears, once, with its weight.
    pub weights: Vec<(usize, f64)>,
    /// The terms that are not linear in the inputs, with their weights.
    others: Vec<(f64, &'a Expr)>,
}

impl<'a> Linear<'a> {
    /// Reads `expr` as a sum of inputs alone, raised to a lower bound and then cut to an upper one.
    pub fn between_bounds(expr: &'a Expr) -> Option<(Self, f64, f64)> {
        if let Expr::Chain(first, rest) = expr
            && matches!(rest[0].0, Binary::Min | Binary::Max)
        {
            // `min(10, x)` is `min(x, 10)`.
            let (inner, first_limit) =
                if first.as_number().is_some() { (&rest[0].1, &**first) } else { (&**first, &rest[0].1) };
            let (sum, mut low, mut high) = Self::between_bounds(inner)?;
            for (op, limit) in
                [(rest[0].0, first_limit)].into_iter().chain(rest[1..].iter().map(|(op, x)| (*op, x)))
            {
                let limit = limit.as_number().filter(|limit| !limit.is_nan())?;
                (low, high) = (op.apply(low, limit), op.apply(high, limit));
            }
            return Some((sum, low, high));
        }
        let sum = Self::of(expr);
        sum.others.is_empty().then_some((sum, f64::NEG_INFINITY, f64::INFINITY))
    }

    fn of(expr: &'a Expr) -> Self {
        let mut sum = Self::default();
        sum.add(1.0, expr);
        sum
    }

    fn add(&mut self, weight: f64, expr: &'a Expr) {
        match expr {
            Expr::Number(value) => self.constant += weight * value,
            Expr::Variable(input) => match self.weights.iter_mut().find(|(known, _)| known == input) {
                Some((_, total)) => *total += weight,
                None => self.weights.push((*input, weight)),
            },
            Expr::Unary(Unary::Negate, x) => self.add(-weight, x),
            Expr::Chain(first, rest) if matches!(rest[0].0, Binary::Add | Binary::Subtract) => {
                self.add(weight, first);
                for (op, x) in rest {
                    self.add(if *op == Binary::Add { weight } else { -weight }, x);
                }
            }
            Expr::Chain(first, rest) if let Some((factor, x)) = scaled(first, rest) => {
                self.add(weight * factor, x)
            }
            _ => self.others.push((weight, expr)),
        }
    }
}

/// Reads a product as a constant factor times one expression.
fn scaled<'a>(first: &'a Expr, rest: &'a [(Binary, Expr)]) -> Option<(f64, &'a Expr)> {
    let mut factor = 1.0;
    let mut variable = None;
    for (op, x) in [(Binary::Multiply, first)].into_iter().chain(rest.iter().map(|(op, x)| (*op, x))) {
        match (op, x.as_number()) {
            (Binary::Multiply, Some(number)) => factor *= number,
            (Binary::Multiply, None) if variable.is_none() => variable = Some(x),
            // Other divisors stay divisions: 49 * (1 / 49) falls short of 1.
            (Binary::Divide, Some(number)) if is_power_of_two(number) => factor /= number,
            _ => return None,
        }
    }
    variable.filter(|_| factor.is_finite()).map(|x| (factor, x))
}

fn is_power_of_two(number: f64) -> bool {
    libm::frexp(number).0.abs() == 0.5
}
