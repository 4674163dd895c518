//! A player's summary of its position, made once a turn.

use enum_map::EnumMap;

use crate::models::candlebre::{players::persona::Weights, prelude::*};

/// What a province is worth for its own sake, as a share of what an average one yields over a player's patience.
const VICTORY_VALUE: f64 = 0.5;
/// What winning is worth, in turns of the whole map's income.
const PRIZE: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The turns over which income and upkeep still count.
    pub horizon: f64,
    /// Falls from 1 to 0 as the end comes within the player's patience.
    pub future: f64,
    pub revenue: f64,
    /// Military income that it is willing to tie up, and has not.
    pub spare_upkeep: f64,
    /// What any province is worth besides its income, and what an average one is worth in all.
    pub victory_value: f64,
    pub province: f64,
    pub prize: f64,
    /// The worth of a coin in each budget: less, the more there are lying idle.
    pub gold: EnumMap<Budget, f64>,
    pub influence: f64,
    pub mana: f64,
    pub spy_point: f64,
    pub rivals: ByPlayer<Rival>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rival {
    /// Its believed army over the player's own.
    pub strength: f64,
    /// How much it is to be feared, where 1 is an equal and hostile neighbour.
    pub danger: f64,
    /// The share of its losses that count as the player's gains; below zero for a friend.
    pub harm: f64,
    /// The worth of a point of its good opinion.
    pub favour: f64,
}

impl Outlook {
    /// In place, since it is large. What it holds of a fallen rival is left as it was.
    pub fn update(&mut self, view: &View, weights: &Weights) {
        let (own, map) = (view.own(), view.map());
        let left = f64::from(view.book().turns.saturating_sub(view.turn()));
        let horizon = left.min(weights.patience);
        let average_income = map.total_income() / map.size() as f64;
        let victory_value = VICTORY_VALUE * average_income * weights.patience;
        let revenue = own.accounts.revenue.max(1.0);
        let military = revenue * view.rules.economy.military_share;
        let savings = view.gold(Budget::Military) / (horizon + 1.0).min(20.0);
        *self = Self {
            horizon,
            future: horizon / weights.patience,
            revenue,
            spare_upkeep: weights.army * (military + savings) - own.accounts.upkeep,
            victory_value,
            province: weights.land * (victory_value + average_income * horizon),
            prize: PRIZE * map.total_income(),
            gold: EnumMap::from_fn(|budget| {
                weights.thrift * (0.2 + 0.8 * revenue / (revenue + 0.5 * view.gold(budget)))
            }),
            influence: weights.piety * 600.0 / (150.0 + own.influence),
            mana: weights.sorcery * 750.0 / (300.0 + own.mana),
            spy_point: 48.0 / (4.0 + own.spy_points),
            rivals: self.rivals,
        };
        let (army, dominion) =
            (view.rules.units.value(own.accounts.troops).max(1.0), view.dominion(view.me) as f64);
        for rival in view.rivals() {
            self.rivals[rival] = self.size_up(view, weights, rival, army, dominion);
        }
    }

    fn size_up(&self, view: &View, weights: &Weights, rival: PlayerId, army: f64, dominion: f64) -> Rival {
        let (status, opinion) = (view.status(rival), view.standing(rival, view.me));
        let near = flag(view.own().holdings.neighbours.has(rival));
        // Mana in hand is spells to come.
        let strength = ((view.military_value(rival) + view.mana_of(rival)) / army).min(3.0);
        let hostility = match status {
            Status::War => 1.0,
            Status::Neutral => (60.0 - opinion).max(0.0) / 200.0,
            _ => (60.0 - opinion).max(0.0) / 600.0,
        };
        let (theirs, to_win) = (view.dominion(rival) as f64, view.provinces_to_win().max(1.0));
        let progress = theirs / to_win;
        let menace = ((theirs - dominion) / to_win).max(0.0) + progress * progress * progress;
        let liking = 0.002 * view.standing(view.me, rival).max(0.0) + 0.1 * flag(status.is_allied());
        // Only a friend can become an ally, so only a friend's opinion is worth much.
        let courting = flag(opinion >= 10.0)
            * if opinion < view.rules.diplomacy.alliance.min_standing + 15.0 { 0.08 } else { 0.02 };
        Rival {
            strength,
            danger: (0.15 + 0.85 * near) * strength * hostility,
            harm: weights.spite * (0.12 + 0.25 * flag(status == Status::War))
                + weights.vigilance * 0.5 * menace
                - weights.friendship * liking,
            favour: weights.friendship
                * self.revenue
                * self.future
                * (0.003 + 0.003 * near * strength + courting),
        }
    }
}
