//! Names from the tables, as a sentence has them.

use crate::wording::spaced;

/// A metric as the subject of a sentence. One without wording of its own keeps its name.
pub fn subject(metric: &str) -> String {
    match metric.split('.').collect::<Vec<_>>()[..] {
        ["turns"] => "The length of a game".into(),
        ["battles"] => "The number of battles".into(),
        ["win_rate", faction] => format!("The win rate of {faction}"),
        ["survival_rate", faction] => format!("The survival rate of {faction}"),
        ["victory_rate", "time"] => "The share of games decided at the turn limit".into(),
        ["victory_rate", way] => format!("The share of games won by {way}"),
        ["honor_final", "realm"] => "The realm's final honor".into(),
        ["honor_final", faction] => format!("The final honor of {faction}"),
        ["provinces_final", faction] => format!("The final province count of {faction}"),
        ["standing_final", from, to] => format!("The final opinion that {from} has of {to}"),
        ["action_uses", action] => format!("The use of “{}” in a game", spaced(action)),
        ["mission_success", mission] => format!("The success rate of “{}”", spaced(mission)),
        _ => metric.into(),
    }
}
