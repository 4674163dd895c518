//! One game, told turn by turn.

use super::{
    odds,
    phrases::{attitude, phrase, reputation},
    roster,
};
use crate::{
    error::Result,
    model::{Chronicle, Entry, GameKey, learning::Episode},
    models::candlebre::{measure::Candlebre, prelude::*, start},
    sort::Sort,
    wording::spaced,
};

pub fn tell(model: &Candlebre, key: GameKey, why: bool) -> Result<Chronicle> {
    let mut seated = model.start(key, Log::new(if why { Depth::Reasons } else { Depth::Chronicle }))?;
    let (book, names, roster) = (&model.book, seated.game.names(), roster(&seated.game));
    let introduced = |&faction| introduce(&seated.game, faction, seated.player_names[faction]);
    let opening = match model.position {
        Some(_) => start::describe(&seated, &roster),
        None => roster.iter().map(introduced).collect(),
    };
    let mut entries = Vec::new();
    let mut last_season = seated.game.standing.clone();
    let mut episode = Episode::default();
    model.look(&seated, &roster, &mut episode);
    let ending = loop {
        seated.play_turn()?;
        model.look(&seated, &roster, &mut episode);
        let game = &mut seated.game;
        for (turn, event) in game.log.events.drain(..) {
            let (kind, parties) = heading(&event, book);
            let factions =
                parties.into_iter().flatten().map(|faction| names.of(faction).to_owned()).collect();
            entries.extend(phrase(&event, &names).map(|(text, notes)| Entry {
                turn,
                kind,
                factions,
                text,
                notes,
            }));
        }
        if let Some(ending) = game.ending {
            break ending;
        }
        if game.turn.is_multiple_of(book.common.relations.season) {
            let living = roster.iter().filter(|&&faction| game.living.has(faction));
            entries.extend(living.map(|&faction| review(game, faction, &last_season)));
            last_season = game.standing.clone();
        }
    };
    let (game, odds) = (seated.game, model.odds(&episode));
    entries.extend(odds::entries(&odds));
    entries.order_by_key(|entry| entry.turn);
    let how = match ending.victory {
        Victory::Time => "on time, with the most provinces,".to_owned(),
        victory => format!("by {}", spaced(book.name(victory))),
    };
    let verdict = format!("{} wins {how} after {} turns.", names.of(ending.winner), game.turn);
    Ok(Chronicle {
        factions: book.factions.iter().map(|faction| faction.name.clone()).collect(),
        kinds: EventKind::ALL
            .iter()
            .map(|kind| kind.name())
            .chain(["rule", "season", "odds", "choice"])
            .collect(),
        opening,
        entries,
        closing: [verdict]
            .into_iter()
            .chain(roster.iter().map(|&faction| position(&game, faction)))
            .chain(odds::turning_points(&odds))
            .collect(),
        odds: Some(odds),
    })
}

/// An event's kind, and the factions that it is about.
fn heading(event: &GameEvent, book: &Rulebook) -> (&'static str, [Option<PlayerId>; 2]) {
    match (event.happening(book), event) {
        (Some(happening), _) => (happening.kind.name(), [happening.actor, happening.target]),
        (_, GameEvent::Resolved { actor, order, .. }) => ("action", [Some(*actor), order.rival]),
        (_, GameEvent::Reason { faction, .. }) => ("choice", [Some(*faction), None]),
        (
            _,
            GameEvent::Triggered { faction, .. }
            | GameEvent::Changed { quantity: Quantity::Faction(faction, _), .. },
        ) => ("rule", [Some(*faction), None]),
        _ => ("rule", [None; 2]),
    }
}

fn introduce(game: &Game, faction: PlayerId, player: &str) -> String {
    let names = game.names();
    let homes: Vec<String> =
        game.realms[faction].holdings.provinces.iter().map(|&id| names.place(id)).collect();

    format!(
        "{}, played as {player}, starts in {} and is no. {} to move.",
        names.of(faction),
        homes.join(", "),
        faction.place() + 1
    )
}

fn position(game: &Game, faction: PlayerId) -> String {
    let (names, provinces) = (game.names(), game.realms[faction].holdings.provinces.len());
    let (units, reputation) = (game.troops_of(faction).count(), reputation(game.honor.of(faction), &names));
    format!("{}: {provinces} provinces, {units} units, {reputation}", names.of(faction))
}

/// Where a faction stands at the end of a season, which takes in the drift and decay that go untold.
fn review(game: &Game, faction: PlayerId, last_season: &StandingLedger) -> Entry {
    let names = game.names();
    let opinion = |rival| {
        let now = game.standing.of(faction, rival);
        format!("toward {}: {}", names.of(rival), attitude(now, now - last_season.of(faction, rival), &names))
    };
    Entry {
        turn: game.turn,
        kind: "season",
        factions: vec![names.of(faction).to_owned()],
        text: position(game, faction),
        notes: game.rivals(faction).map(opinion).collect(),
    }
}
