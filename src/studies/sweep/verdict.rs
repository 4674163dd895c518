//! What a sweep comes to.

use super::tables::MoveRow;
use crate::{
    model::page::{Conclusion, Tone},
    stats::{FEWEST_GAMES, Metric},
    studies::doubt,
    wording::{counted, listed},
};

pub fn conclusion(moves: &[MoveRow], keys: &[String], points: usize) -> Conclusion {
    let (keys, all) = (listed(keys, 3), counted(moves.len(), "metric"));
    let method = format!("The test allows for {} and {all}.", counted(points, "point"));
    let too_few = too_few(moves);
    let headline = match moves.iter().filter(|row| row.significant).collect::<Vec<_>>()[..] {
        _ if points == 1 => {
            return Conclusion::new(Tone::Unsure, "There is only one point, so nothing can move.");
        }
        [] => {
            if let Some(games) = too_few {
                return doubt::too_few(&format!("what moves with {keys}"), games);
            }
            let headline = format!("No metric moves with {keys} by more than luck could explain.");
            return Conclusion::new(Tone::Unsure, headline).because(method);
        }
        [only] => format!("{} moves with {keys}.", only.metric),
        ref real @ [first, ..] => {
            format!("{} of {all} move with {keys}; {} most clearly.", real.len(), first.metric)
        }
    };
    Conclusion::new(Tone::Fact, headline)
        .because("A trend, a bend or the gap between two points is beyond luck.")
        .because(too_few.map_or(method, |_| doubt::too_few_for_the_rest()))
}

/// The most games that any metric had, if that is too few. A folder of an earlier release does not say.
pub fn too_few(moves: &[MoveRow]) -> Option<u64> {
    let games: Option<Vec<u64>> = moves.iter().map(|row| row.n.0).collect();
    Some(games?.into_iter().max().unwrap_or(0)).filter(|&games| games < FEWEST_GAMES)
}

/// For a sweep that had games enough and found nothing. `metrics` are in the model's order.
pub fn could_miss(moves: &[MoveRow], metrics: &[Metric]) -> Option<String> {
    let found_nothing = too_few(moves).is_none() && moves.iter().all(|row| !row.significant);
    let unseen = |metric: &str| moves.iter().find(|row| row.metric == metric)?.gap_high.0;
    found_nothing.then(|| doubt::could_miss(metrics, unseen))?
}
