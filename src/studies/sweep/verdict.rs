//! What a sweep comes to.

use super::tables::MoveRow;
use crate::{
    model::page::{Conclusion, Tone},
    wording::{counted, listed},
};

pub fn conclusion(moves: &[MoveRow], keys: &[String], points: usize) -> Conclusion {
    let (keys, all) = (listed(keys, 3), counted(moves.len(), "metric"));
    let method = format!("The test allows for {} and {all}.", counted(points, "point"));
    let headline = match moves.iter().filter(|row| row.significant).collect::<Vec<_>>()[..] {
        _ if points == 1 => {
            return Conclusion::new(Tone::Unsure, "There is only one point, so nothing can move.");
        }
        [] => {
            let headline = format!("No metric moves with {keys} by more than luck could explain.");
            return Conclusion::new(Tone::Unsure, headline)
                .because(method)
                .because("More games would show smaller effects.");
        }
        [only] => format!("{} moves with {keys}.", only.metric),
        ref real @ [first, ..] => {
            format!("{} of {all} move with {keys}; {} most clearly.", real.len(), first.metric)
        }
    };
    Conclusion::new(Tone::Fact, headline)
        .because("The highest and lowest points differ beyond luck.")
        .because(method)
}
