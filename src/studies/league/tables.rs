//! The tables of a league.

use crate::{
    stats::{Interval, Z_95},
    table::{Schema, Table, rows},
};

pub const MATCHES: Schema<MatchRow> =
    Schema::new("league", "A row for each player and each field of another.");
pub const RATINGS: Schema<RatingRow> = Schema::new("ratings", "A row for each player, the strongest first.");
pub const BALANCE: Schema<BalanceRow> =
    Schema::new("league_balance", "A row for each player and faction, when that player takes every seat.");

/// Elo points for each factor of e in strength.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

rows! {
    pub struct MatchRow {
        player: String = "Who plays alone, as each faction in turn.",
        field: String = "Who plays all the other factions.",
        win_rate: Interval = "How often the lone player wins.",
        n: u64 = "The games.",
    }

    pub struct RatingRow {
        player: String = "The player.",
        rating: Interval = "Its Elo rating. The mean is 0, and 400 more is ten times the chance at the same table.",
    }

    pub struct BalanceRow {
        player: String = "Who plays every faction.",
        faction: String = "The faction.",
        win_rate: Interval = "How often that faction wins.",
        n: u64 = "The games.",
    }
}

pub fn blank() -> Vec<Table> {
    vec![MATCHES.blank(), RATINGS.blank(), BALANCE.blank()]
}

/// The least-squares fit of the model in which each seat wins in proportion to its player's strength.
pub fn rating(player: &str, matches: &[MatchRow], players: usize) -> RatingRow {
    let (mut sum, mut variance) = (0.0, 0.0);
    for row in matches.iter().filter(|row| row.player == player || row.field == player) {
        // Half a game each way keeps a clean sweep finite. The size of the field cancels between a match and its return.
        let [wins, losses] =
            [row.win_rate.mean, 1.0 - row.win_rate.mean].map(|share| share * row.n as f64 + 0.5);
        sum += libm::log(wins / losses) * if row.player == player { 1.0 } else { -1.0 };
        variance += 1.0 / wins + 1.0 / losses;
    }
    let [mean, reach] = [sum, Z_95 * variance.sqrt()].map(|total| ELO * total / (2 * players) as f64);
    RatingRow { player: player.into(), rating: Interval::new(mean, (mean - reach, mean + reach)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_times_the_strength_is_400_points() {
        // At five seats, strengths of 10 and 1 win 10/14 and 1/41 of their lone games.
        let row = |player: &str, field: &str, wins, n| MatchRow {
            player: player.into(),
            field: field.into(),
            win_rate: Interval::of_rate(wins, n),
            n,
        };
        let matches = [row("a", "b", 1_000_000, 1_400_000), row("b", "a", 100_000, 4_100_000)];
        let [a, b] = ["a", "b"].map(|player| rating(player, &matches, 2).rating.mean);
        assert!((a - 200.0).abs() < 0.01 && (b + 200.0).abs() < 0.01, "{a} {b}");
    }
}
