//! What a trained player knows of its position. It is all read from the faction's own view.

use crate::{
    model::learning::{SENSES, Sense, Senses},
    models::candlebre::prelude::*,
};

/// No sense goes further from 0, so that unfamiliar rules cannot drive a habit far beyond what was learnt.
pub const MOST: f64 = 1.25;

pub const NAMES: [Sense; SENSES] = [
    Sense { name: "always", when: "always" },
    Sense { name: "opening", when: "in the opening" },
    Sense { name: "progress", when: "late in the game" },
    Sense { name: "last_turns", when: "in the last turns" },
    Sense { name: "dominion", when: "when near a conquest" },
    Sense { name: "lead", when: "when ahead in provinces" },
    Sense { name: "honor", when: "when honorable" },
    Sense { name: "rivals_honor", when: "when a rival is near winning on honor" },
    Sense { name: "wars", when: "when at war" },
    Sense { name: "allies", when: "when it has allies" },
    Sense { name: "might", when: "when its army is the stronger" },
    Sense { name: "open_land", when: "while there is neutral land" },
    Sense { name: "purse", when: "when rich" },
    Sense { name: "diplomacy", when: "when skilled in Diplomacy" },
    Sense { name: "renown", when: "as a faction that gains honor quickly" },
    Sense { name: "turn_order", when: "when it moves late in the turn" },
];

pub fn sense(view: &View) -> Senses {
    let (me, book, own) = (view.me, view.book(), view.own());
    let (turn, to_win) = (f64::from(view.turn()), view.provinces_to_win().max(1.0));
    let (mut most_land, mut most_honor, mut most_might, mut held) =
        (0, 0.0, 0.0, own.holdings.provinces.len());
    for rival in view.rivals() {
        most_land = most_land.max(view.dominion(rival));
        most_honor = greater(most_honor, view.honor().of(rival));
        most_might = greater(most_might, view.military_value(rival));
        held += view.holdings(rival).provinces.len();
    }
    let (dominion, line) = (view.dominion(me) as f64, book.victory.honor.max(1.0));
    let (might, purse) = (view.rules.units.value(own.accounts.troops), view.gold(Budget::Infrastructure));
    [
        1.0,
        10.0 / (10.0 + turn),
        turn / f64::from(book.turns),
        4.0 / (4.0 + f64::from(book.turns) - turn),
        dominion / to_win,
        2.0 * (dominion - most_land as f64) / to_win,
        view.honor().of(me) / line,
        most_honor / line,
        0.5 * view.pacts().enemies(me).size() as f64,
        0.5 * view.pacts().allies(me).size() as f64,
        (might - most_might) / (might + most_might + 1.0),
        1.0 - held as f64 / view.map().size() as f64,
        purse / (purse + 2.0 * own.accounts.revenue + 1.0),
        f64::from(view.level(Track::Diplomacy)) / f64::from(MAX_LEVEL),
        2.0 * (view.rules.honor.gain_factor - 1.0),
        me.place() as f64 / (book.factions.len() - 1) as f64,
    ]
    .map(|sense| sense.clamp(-MOST, MOST) as f32)
}
