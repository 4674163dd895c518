//! How near a condition is to holding, so that a player can work toward it.

use super::expr::{Binary, Expr, Unary};

/// For what is false, and gives no hint of how false.
const UNKNOWN: f64 = 0.3;
/// The most for a comparison that fails, however narrowly.
const NEAREST: f64 = 0.95;

/// 1 if it holds, and otherwise between 0 and 1.
pub fn closeness(condition: &Expr, variable: &impl Fn(usize) -> f64) -> f64 {
    use Binary::*;

    let of = |part| closeness(part, variable);
    match condition {
        Expr::Chain(first, rest) if rest[0].0 == And => {
            (of(first) + rest.iter().map(|(_, part)| of(part)).sum::<f64>()) / (rest.len() + 1) as f64
        }
        Expr::Chain(first, rest) if rest[0].0 == Or => {
            rest.iter().map(|(_, part)| of(part)).fold(of(first), f64::max)
        }
        Expr::Chain(left, rest)
            if let [(op @ (Less | AtMost | Greater | AtLeast | Equal), right)] = &rest[..] =>
        {
            let (a, b) = (left.walk(variable), right.walk(variable));
            // The goal sets the scale: a third of the way for one who has nothing.
            let goal = right.as_number().or(left.as_number()).map_or(a.abs().max(b.abs()), f64::abs);
            let scale = goal.max(1.0) / 2.0;
            if op.apply(a, b) == 1.0 { 1.0 } else { NEAREST.min(scale / (scale + (a - b).abs())) }
        }
        Expr::Unary(Unary::Not, part) if part.walk(variable) != 0.0 => UNKNOWN,
        other if other.walk(variable) != 0.0 => 1.0,
        _ => UNKNOWN,
    }
}
