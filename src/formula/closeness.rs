//! How near a condition is to holding, so that a player can work toward it.

use super::{
    compile::{Function, whole},
    expr::{Binary, Expr},
};

/// For what is false, and gives no hint of how false.
const UNKNOWN: f64 = 0.3;
/// The most for a comparison that fails, however narrowly.
const NEAREST: f64 = 0.95;

/// It gives 1 if the condition holds, and otherwise between 0 and 1.
pub fn closeness(condition: &Expr) -> Box<Function> {
    use Binary::*;

    match condition {
        Expr::Chain(first, rest) if matches!(rest[0].0, And | Or) => {
            let parts = [&**first].into_iter().chain(rest.iter().map(|(_, part)| part));
            let parts: Vec<_> = parts.map(closeness).collect();
            if rest[0].0 == And {
                Box::new(move |values| {
                    parts.iter().map(|part| part(values)).sum::<f64>() / parts.len() as f64
                })
            } else {
                Box::new(move |values| parts.iter().map(|part| part(values)).fold(0.0, f64::max))
            }
        }
        Expr::Chain(left, rest)
            if let [(op @ (Less | AtMost | Greater | AtLeast | Equal), right)] = &rest[..] =>
        {
            let (op, fixed, goal) = (*op, left.as_number(), right.as_number());
            let (left, right) = (whole(left), whole(right));
            Box::new(move |values| {
                let (a, b) = (left(values), goal.unwrap_or_else(|| right(values)));
                // The goal sets the scale: a third of the way for one who has nothing.
                let scale = goal.or(fixed).map_or_else(|| a.abs().max(b.abs()), f64::abs).max(1.0) / 2.0;
                if op.apply(a, b) == 1.0 { 1.0 } else { NEAREST.min(scale / (scale + (a - b).abs())) }
            })
        }
        other => {
            let value = whole(other);
            Box::new(move |values| if value(values) != 0.0 { 1.0 } else { UNKNOWN })
        }
    }
}
