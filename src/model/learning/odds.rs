//! How the chances of winning moved in one game, and where the game turned.

use serde::Serialize;

use super::{Critic, Episode};
use crate::sort::Sort;

/// A turning point moves a seat's chance at least so far, within at most so many turns.
const LEAST_SWING: f64 = 0.15;
const LONGEST_SWING: usize = 3;
const MOST_TURNING_POINTS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Odds {
    pub seats: Vec<String>,
    /// From the start of the game to its last turn.
    pub turns: Vec<u32>,
    /// At the end of each of those turns, each seat's chance. The last is the result.
    pub chances: Vec<Vec<f64>>,
    /// In the order that they happened.
    pub turning_points: Vec<TurningPoint>,
}

/// The turns in which one seat's chance rose or fell most.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TurningPoint {
    pub first_turn: u32,
    pub last_turn: u32,
    /// A place in [`Odds::seats`].
    pub seat: usize,
    pub before: f64,
    pub after: f64,
}

impl Odds {
    /// The `episode` must have been looked at in every turn.
    pub fn of(critic: &Critic, episode: &Episode, seats: &[&str]) -> Self {
        let widened = |chances: &[f32]| chances.iter().map(|&chance| chance.into()).collect();
        let chances: Vec<Vec<f64>> = critic.chances(episode).chunks(seats.len()).map(widened).collect();
        let turns: Vec<u32> = episode.turns.iter().copied().chain([episode.last_turn]).collect();
        let turning_points = turning_points(&turns, &chances);
        Self { seats: seats.iter().map(|&seat| seat.into()).collect(), turns, chances, turning_points }
    }
}

/// The greatest swings that share no turn. A longer one must be greater by a little for each further turn.
fn turning_points(turns: &[u32], chances: &[Vec<f64>]) -> Vec<TurningPoint> {
    let mut swings = Vec::new();
    for (start, befores) in chances.iter().enumerate() {
        for (end, afters) in chances.iter().enumerate().skip(start + 1).take(LONGEST_SWING) {
            for (seat, (&before, &after)) in befores.iter().zip(afters).enumerate() {
                let point =
                    TurningPoint { first_turn: turns[start + 1], last_turn: turns[end], seat, before, after };
                // Of a rise and the fall that mirrors it, the rise is told.
                let size = (after - before).abs() - 0.04 * (end - start - 1) as f64;
                swings.extend((size >= LEAST_SWING).then_some((size + 0.05 * (after - before), point)));
            }
        }
    }
    swings.order_by(|a, b| b.0.total_cmp(&a.0));
    let mut points: Vec<TurningPoint> = Vec::new();
    for (_, swing) in swings {
        let is_apart =
            |point: &TurningPoint| point.last_turn < swing.first_turn || swing.last_turn < point.first_turn;
        if points.len() < MOST_TURNING_POINTS && points.iter().all(is_apart) {
            points.push(swing);
        }
    }
    points.order_by_key(|point| point.first_turn);
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_and_a_short_slide_are_turning_points_and_a_slow_drift_is_not() {
        let first = [0.5, 0.5, 0.8, 0.8, 0.8, 0.65, 0.5, 0.5, 0.53, 0.56, 0.59, 0.62, 0.65];
        let chances: Vec<Vec<f64>> = first.iter().map(|&chance| vec![chance, 1.0 - chance]).collect();
        let points = turning_points(&(0..13).collect::<Vec<_>>(), &chances);
        let told: Vec<_> =
            points.iter().map(|point| (point.first_turn, point.last_turn, point.seat)).collect();
        assert_eq!(told, [(2, 2, 0), (5, 6, 1)]);
    }
}
