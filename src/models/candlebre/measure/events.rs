//! Events as rows of `events.csv`.

use crate::{model::Event, models::candlebre::prelude::*};

pub fn row(turn: u32, event: &GameEvent, names: &Names) -> Option<Event> {
    let Happening { kind, name, actor, target, facts, .. } = event.happening(names.book)?;
    let called =
        |faction: Option<PlayerId>| faction.map(|faction| names.of(faction).to_owned()).unwrap_or_default();
    let fact = |word| Some(facts[word]).filter(|value: &f64| !value.is_nan());
    Some(Event {
        turn,
        kind: kind.name(),
        name: name.to_owned(),
        actor: called(actor),
        target: called(target),
        amount: fact(EventWord::Amount),
        chance: fact(EventWord::Chance),
        success: fact(EventWord::Success).map(|success| success == 1.0),
    })
}
