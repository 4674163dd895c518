//! Names from the tables, as a sentence has them.

pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// The word that agrees with a count of subjects.
pub fn agree<'a>(count: usize, one: &'a str, several: &'a str) -> &'a str {
    if count == 1 { one } else { several }
}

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
