//! The axes on which formulas are first drawn. No game reads them.

use crate::models::candlebre::prelude::*;

pub fn usual_range(book: &Rulebook, input: &str) -> Option<(f64, f64)> {
    Some(match input.rsplit('.').next()?.trim_start_matches("rival_") {
        "alive" | "won" | "at_war" | "at_peace" | "allied" | "adjacent" | "smaller" | "giver_honorable"
        | "both_honorable" | "either_infamous" => (0.0, 1.0),
        "level" => (-5.0, 5.0),
        "standing" | "standing_with_target" | "standing_with_targets" | "regard" | "honor_val" | "favor" => {
            (-100.0, 100.0)
        }
        "honor" => (-book.victory.honor, book.victory.honor),
        "turn" => (0.0, book.turns.into()),
        "provinces" => (0.0, book.map.size() as f64),
        "turns" | "units" | "prisoners" | "earned" | "impact" => (0.0, 50.0),
        "income" | "loyalty" | "influence" | "mana" => (0.0, 100.0),
        "offer" | "size" | "military" | "economic" => (0.0, 400.0),
        "land" | "own" | "rival" | "attacker_gold" | "defender_gold" | "to_them" | "to_you" | "gold"
        | "target_income" | "points_needed" => (0.0, 1000.0),
        "value" => (0.0, 5000.0),
        _ => return None,
    })
}
