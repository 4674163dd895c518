//! How a faction truly stands, for the critic that judges its chance of winning. No player sees this.

use crate::{
    model::learning::{FACTS, Facts},
    models::candlebre::prelude::*,
};

/// The last facts say which of the scenario's factions it is.
const MEASURED: usize = FACTS - MAX_PLAYERS;

/// For each living faction, in turn order. `trained` are those whose players have a policy.
pub fn of_all(game: &Game, trained: PlayerSet) -> ByPlayer<Option<Facts>> {
    let each = |measure: &dyn Fn(PlayerId) -> f64| {
        ByPlayer::from_fn(|faction| if game.living.has(faction) { measure(faction) } else { 0.0 })
    };
    let (book, to_win) = (game.book, game.provinces_to_win().max(1.0));
    let dominion = each(&|faction| game.dominion(faction) as f64 / to_win);
    let honor = each(&|faction| game.honor.of(faction) / book.victory.honor.max(1.0));
    let income = each(&|faction| game.realms[faction].accounts.revenue);
    let might = each(&|faction| game.rules[faction].units.value(game.realms[faction].accounts.troops));
    let mean =
        |all: &ByPlayer<f64>| game.living.map(|f| all[f]).sum::<f64>() / game.living.size() as f64 + 1.0;
    let (usual_income, usual_might) = (mean(&income), mean(&might));
    let held: usize = game.living.map(|faction| game.realms[faction].holdings.provinces.len()).sum();
    let (turn, left) = (f64::from(game.turn), f64::from(book.turns.saturating_sub(game.turn)));

    let facts = |me: PlayerId| {
        let (view, realm, rivals) = (game.truth(me), &game.realms[me], game.rivals(me));
        let best = |all: &ByPlayer<f64>| rivals.map(|rival| all[rival]).fold(0.0, f64::max);
        let (lead, level) = (dominion[me] - best(&dominion), |track| f64::from(view.level(track)) / 8.0);
        let saturating = |amount: f64, half: f64| amount / (amount.abs() + half);
        let claim = |(rule, &streak): (&Option<VictoryRule>, &u32)| {
            rule.as_ref().map_or(0.0, |rule| f64::from(streak) / f64::from(rule.turns.max(1)))
        };
        let claims = game.declared_rules[me].victories.iter().zip(view.streaks(me)).map(claim);
        let foes: f64 = (game.pacts.enemies(me) & realm.holdings.neighbours).map(|foe| might[foe]).sum();
        let measured: [f64; MEASURED] = [
            1.0,
            2.0 * dominion[me],
            turn / f64::from(book.turns),
            15.0 / (15.0 + turn),
            8.0 / (8.0 + left),
            3.0 * lead,
            saturating(lead * to_win, 0.5 + 0.3 * left),
            2.0 * libm::log(dominion[me] + 0.02) * turn / f64::from(book.turns),
            libm::log((income[me] + 1.0) / usual_income),
            libm::log(might[me] / usual_might + 0.1),
            saturating(foes, might[me] + 1.0),
            2.0 * honor[me].clamp(-0.5, 1.5),
            honor[me].clamp(0.0, 1.3).powi(4),
            f64::from(realm.holdings.turns_at_winning_honor) / f64::from(book.victory.honor_turns.max(1)),
            best(&honor).min(1.5),
            claims.fold(0.0, f64::max),
            saturating(view.gold(Budget::Infrastructure), 3.0 * usual_income),
            saturating(view.gold(Budget::Military), 3.0 * usual_income),
            level(Track::Diplomacy),
            level(Track::Espionage),
            level(Track::Infrastructure),
            level(Track::Combat),
            0.5 * game.pacts.enemies(me).size() as f64,
            0.5 * game.pacts.allies(me).size() as f64,
            rivals.map(|rival| game.standing.of(rival, me)).sum::<f64>() / 200.0,
            saturating(realm.influence, 200.0),
            saturating(realm.mana, 200.0),
            saturating(f64::from(realm.holdings.count(Building::ALL)), 20.0),
            1.0 - held as f64 / book.map.size() as f64,
            me.place() as f64 / (book.factions.len() - 1) as f64,
            2.0 * (view.rules.honor.gain_factor - 1.0),
            flag(trained.has(me)),
        ];
        let fact = |place: usize| {
            measured.get(place).copied().unwrap_or_else(|| flag(place - MEASURED == game.factions[me]))
        };
        std::array::from_fn(|place| fact(place).clamp(-5.0, 5.0) as f32)
    };
    ByPlayer::from_fn(|faction| game.living.has(faction).then(|| facts(faction)))
}
