//! Positions that no game could be in, or go on from.

use super::{Position, stored::*};
use crate::models::candlebre::{
    players::{Lineup, Memory},
    prelude::*,
};

/// Refuses with `cause` unless all is well.
fn require(is_well: bool, path: &str, cause: impl FnOnce() -> String) -> Checked {
    if is_well { Ok(()) } else { Err(Fault::at(path, cause())) }
}

impl Position {
    /// `game` is one laying out of it. What passes here must pass whatever the lots are.
    pub(super) fn check(&self, game: &Game, memories: &[Memory], lineup: &Lineup) -> Checked {
        let (book, names) = (game.book, game.names());
        require(game.living.size() >= 2, "factions", || "at least two factions must have land".into())?;
        let mut factions: Vec<PlayerId> = everyone(book).collect();
        factions.sort_unstable_by_key(|&id| game.factions[id]);
        for (place, &a) in factions.iter().enumerate() {
            for &b in &factions[..place] {
                let (first, second) = (names.of(a).min(names.of(b)), names.of(a).max(names.of(b)));
                self.check_pact(game, a, b)
                    .map_err(|fault| fault.under(&format!("pacts.{first}.{second}")))?;
            }
        }
        for id in factions {
            let personas: Vec<&str> = lineup.personas.names().collect();
            let strategy = memories[id.place()].strategy.as_deref().unwrap_or(personas[0]);
            place_of(strategy, "persona", &personas)
                .map_err(|fault| fault.under("memory"))
                .and_then(|_| self.check_forces(game, id))
                .and_then(|()| check_unfinished(game, id))
                .and_then(|()| check_not_won(game, id))
                .map_err(|fault| fault.under(&format!("factions.{}", names.of(id))))?;
        }
        for id in book.map.ids() {
            check_province(game, id)
                .map_err(|fault| fault.under(&format!("provinces.{}", names.place(id))))?;
        }
        let is_sound = |promise: &Promise| {
            promise.by != promise.to && !matches!(promise.duty, Duty::Pay { instalments: 0, .. })
        };
        require(game.promises.iter().all(is_sound), "promises", || {
            "one is empty, or made to its maker".into()
        })?;
        require(game.delayed.iter().all(|letter| letter.from != letter.to), "delayed", || {
            "one is to its sender".into()
        })
    }

    fn check_pact(&self, game: &Game, a: PlayerId, b: PlayerId) -> Checked {
        let (names, pact) = (game.names(), game.pacts.between(a, b));
        for id in [a, b] {
            let is_bound = pact.status != Status::Neutral;
            require(game.living.has(id) || !is_bound, "status", || out_of_the_game(&names, id))?;
            let favored = game.pacts.partners(id, Arrangement::FavoredPartner);
            require(favored.size() < 2 || !(favored.has(a) || favored.has(b)), "arrangements", || {
                format!("{} can have only one favored_partner, not {}", names.of(id), names.list(favored))
            })?;
        }
        if let Status::Vassalage { lord } = pact.status {
            let vassal = if lord == a { b } else { a };
            let lords: PlayerSet = game.living.filter(|&id| game.pacts.vassals(id).has(vassal)).collect();
            require(lords.size() == 1, "lord", || {
                format!("{} can serve only one lord, not {}", names.of(vassal), names.list(lords))
            })?;
            require(!game.pacts.is_vassal(lord), "lord", || {
                format!("{} is a vassal, so it can have none of its own", names.of(lord))
            })?;
        }
        let is_over = matches!(pact.status, Status::War | Status::Peace) && pact.until < self.turn;
        require(!is_over, "until", || format!("it would be over by `start.turn`, which is {}", self.turn))
    }

    fn check_forces(&self, game: &Game, id: PlayerId) -> Checked {
        let (book, names) = (game.book, game.names());
        let table = &self.factions[game.factions[id]].1;
        let by_lot = |at: ProvinceId| {
            format!("{} goes to a faction by lot; give its owner `provinces` or a `seat`", names.place(at))
        };
        for (number, army) in (1..).zip(&game.realms[id].armies) {
            let (Some(Army { at, .. }), path) = (*army, format!("armies.{number}.at")) else { continue };
            require(game.living.has(id), &path, || out_of_the_game(&names, id))?;
            let is_placed = !table["armies"][format!("{number}")]["at"].is_null();
            require(!is_placed || !self.land.goes_by_lot(at, book), &path, || by_lot(at))?;
            require(game.view(id).is_friendly(at), &path, || {
                let (place, owner) = (names.place(at), names.owner(game.owner(at)));
                let own = game.realms[id].holdings.provinces.iter().map(|&own| names.place(own));
                let own = match self.land.is_drawn(game.factions[id], book) {
                    true => "leave `at` out, or give the faction `provinces`".to_owned(),
                    false => format!("its own are {}", own.collect::<Vec<_>>().join(", ")),
                };
                format!("an army stands in its own or an ally's land, and {place} belongs to {owner}; {own}")
            })?;
        }
        each_field(&table["spies"], &mut |_, spy| {
            require(game.living.has(id), "at", || out_of_the_game(&names, id))?;
            require(!spy["at"].is_null(), "at", || "a spy needs `at`, the province that it is in".into())?;
            require(spy["known_to"] != names.of(id), "known_to", || {
                "only a rival can find a spy out".into()
            })?;
            let at = province_named(spy["at"].as_str().unwrap_or_default(), &book.map)?;
            let could_be_home =
                self.land.is_drawn(game.factions[id], book) && self.land.goes_by_lot(at, book);
            require(!could_be_home, "at", || by_lot(at))?;
            // In play, a spy who has enlisted in a rival's army can be marched home.
            require(self.is_whole || game.owner(at) != Some(id), "at", || {
                format!("{} is the faction's own; spies at home are `staff.spy`", names.place(at))
            })
        })
        .map_err(|fault| fault.under("spies"))
    }
}

fn out_of_the_game(names: &Names, id: PlayerId) -> String {
    format!("{} has no provinces, so it is out of the game", names.of(id))
}

/// What a faction has under way cannot be aimed at itself.
fn check_unfinished(game: &Game, id: PlayerId) -> Checked {
    let realm = &game.realms[id];
    let mut victims = realm.operations.iter().map(|operation| match operation.task {
        Task::Errand(errand) => Some(errand.victim),
        Task::Uprising(uprising) => uprising.victim,
        Task::Declared(order) => order.rival,
    });
    require(victims.all(|victim| victim != Some(id)), "operations", || {
        "one is aimed at its own faction".into()
    })?;
    require(realm.reception.is_none_or(|feast| feast.reception.guest != id), "reception", || {
        "its host is its guest".into()
    })
}

fn check_not_won(game: &Game, id: PlayerId) -> Checked {
    let (book, won) = (game.book, "the game is already won");
    let held = game.dominion(id);
    require((held as f64) < game.provinces_to_win() || !game.living.has(id), "provinces", || {
        format!(
            "{won}: it has {held} provinces with its vassals', and {} win",
            game.provinces_to_win().ceil()
        )
    })?;
    let is_glorious = game.realms[id].holdings.turns_at_winning_honor >= book.victory.honor_turns;
    require(!(is_glorious && game.living.has(id)), "turns_at_winning_honor", || format!("{won} by honor"))?;
    let streaks = game.declared_rules[id].victories.iter().zip(&game.declared.streaks[id]);
    for ((rule, &streak), name) in streaks.zip(&book.registry.victories) {
        let is_met = rule.as_ref().is_some_and(|rule| streak >= rule.turns);
        require(!(is_met && game.living.has(id)), "streaks", || format!("{won} by {name}"))?;
    }
    Ok(())
}

fn check_province(game: &Game, id: ProvinceId) -> Checked {
    let (book, land) = (game.book, &game.provinces[id].land);
    // A fort can be taken from a faction that may build higher.
    let highest = book.factions.iter().map(|faction| faction.rules.buildings.max_fort).max().unwrap_or(0);
    let highest = highest.max(book.common.buildings.max_fort);
    require(land.fort <= highest, "fort", || format!("`buildings.max_fort` is {highest}"))?;
    let Some(holder) = land.titles else { return Ok(()) };
    require(game.living.has(holder), "titles", || out_of_the_game(&game.names(), holder))
}
