//! A position in words, to open a replay.

use super::parts::{Bond, PactPart};
use crate::{
    models::candlebre::{players::Match, prelude::*},
    wording::counted,
};

pub fn describe(seated: &Match, roster: &[PlayerId]) -> Vec<String> {
    let mut lines = vec![format!("The position after turn {}:", seated.turn)];
    lines.extend(roster.iter().map(|&id| faction(seated, id)));
    for (place, &a) in roster.iter().enumerate() {
        lines.extend(roster[place + 1..].iter().filter_map(|&b| pact(seated, a, b)));
    }
    lines
}

fn faction(game: &Match, id: PlayerId) -> String {
    let names = game.names();
    if !game.living.has(id) {
        return format!("{} has been eliminated.", names.of(id));
    }
    let mut land = game.realms[id].holdings.provinces.clone();
    land.sort_unstable();
    let land: Vec<String> = land.into_iter().map(|id| names.place(id)).collect();
    format!(
        "{}, played as {}, is no. {} to move, with honor {:.1}, {:.0} gold, {} and {}: {}.",
        names.of(id),
        game.player_names[id],
        id.place() + 1,
        game.honor.of(id),
        game.gold.total(id),
        counted(game.troops_of(id).count() as usize, "unit"),
        counted(land.len(), "province"),
        land.join(", ")
    )
}

fn pact(game: &Game, a: PlayerId, b: PlayerId) -> Option<String> {
    let (names, part) = (game.names(), PactPart::of(game, a, b));
    let both = format!("{} and {}", names.of(a), names.of(b));
    let bond = match part.status {
        Bond::Neutral => return None,
        Bond::War => format!("{both} are at war"),
        Bond::Peace => format!("{both} are at peace until turn {}", part.pact.until),
        Bond::Alliance => format!("{both} are allies"),
        Bond::Vassalage => {
            let (lord, vassal) = if part.lord == Some(a) { (a, b) } else { (b, a) };
            format!("{} is the vassal of {}", names.of(vassal), names.of(lord))
        }
    };
    let arrangements: Vec<String> = part.arrangements.iter().map(|kind| kind.words()).collect();
    let with = if arrangements.is_empty() { "" } else { ", with " };
    Some(format!("{bond}{with}{}.", arrangements.join(", ")))
}
