//! Multiplies an expression out into a weighted sum.

use super::expr::{Binary, Expr, Unary};

#[derive(Default)]
pub struct Sum<'a> {
    pub constant: f64,
    /// Each input that appears, once, with its weight.
    pub weights: Vec<(usize, f64)>,
    /// The terms that are not linear in the inputs, with their weights.
    pub others: Vec<(f64, &'a Expr)>,
}

impl<'a> Sum<'a> {
    pub fn of(expr: &'a Expr) -> Self {
        let mut sum = Self::default();
        sum.add(1.0, expr);
        sum
    }

    /// Reads `expr` as a sum that is raised to a lower bound and then cut to an upper one.
    pub fn between_bounds(expr: &'a Expr) -> (Self, f64, f64) {
        if let Expr::Chain(first, rest) = expr
            && matches!(rest[0].0, Binary::Min | Binary::Max)
        {
            let mut limits: Vec<_> = rest.iter().map(|(op, limit)| (*op, limit)).collect();
            let mut inner = &**first;
            if inner.as_number().is_some() {
                // `min(10, x)` is `min(x, 10)`.
                std::mem::swap(&mut inner, &mut limits[0].1);
            }
            let number =
                |(op, limit): (Binary, &Expr)| Some((op, limit.as_number().filter(|x| !x.is_nan())?));
            if let Some(limits) = limits.into_iter().map(number).collect::<Option<Vec<_>>>() {
                let (sum, low, high) = Self::between_bounds(inner);
                let limited = |bound| limits.iter().fold(bound, |bound, (op, limit)| op.apply(bound, *limit));
                return (sum, limited(low), limited(high));
            }
        }
        (Self::of(expr), f64::NEG_INFINITY, f64::INFINITY)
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

pub fn is_power_of_two(number: f64) -> bool {
    libm::frexp(number).0.abs() == 0.5
}
