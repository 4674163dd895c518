//! A player's summary of its position: its prices in every turn, and its view of its rivals when that is due.

use enum_map::EnumMap;

use super::{
    aims::{Aims, Claim},
    valuer::Valuer,
};
use crate::models::candlebre::{players::persona::Weights, prelude::*};

/// What a province is worth for its own sake, as a share of what an average one yields over a player's patience.
const VICTORY_VALUE: f64 = 0.5;
/// What winning is worth, in turns of the whole map's income.
const PRIZE: f64 = 12.0;
/// The most provinces by which the gap between two factions is thought to close in a turn.
const SWING: f64 = 4.0;
/// A rival with more menace than this is one to unite against.
const RUNAWAY: f64 = 0.45;
/// With this share of the honor that wins, it looks to give gifts in every turn.
const GLORY_IN_SIGHT: f64 = 0.25;
/// The share of an ally's income that an alliance and its pacts are hoped to bring.
const ALLIANCE_YIELD: f64 = 0.3;
/// The most turns for which it saves up for a province, and the most that it then values a coin at.
const SAVING_TURNS: f64 = 6.0;
const DEAREST_COIN: f64 = 1.5;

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
    /// Infrastructure income that it could still promise to pay out in every turn.
    pub spare_income: f64,
    /// The least that could buy a province by the formula, if any neighbour sells.
    pub cheapest_land: Option<f64>,
    pub rivals: ByPlayer<Rival>,
    /// The rival that is running away with the game.
    pub runaway: Option<PlayerId>,
    /// The one that it hopes to have for an ally.
    pub friend: Option<PlayerId>,
    /// The one that it must deal with in this turn, since a victory is at stake.
    pub pressing: Option<PlayerId>,
    /// The turn in which it last chose peace with each rival. It plans on that peace for a while.
    pub chose_peace: ByPlayer<Option<u32>>,
    /// The scenario has victories of its own.
    pub has_aims: bool,
    pub aims: Aims,
    pub claims: ByPlayer<Claim>,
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
    /// How near it is to winning, and how far ahead of the player.
    pub menace: f64,
    /// The share of the player's losses that it is thought to count as its gains.
    pub grudge: f64,
    /// What a coin is thought to be worth to it. With no report, it is taken to be as rich as the player.
    pub coin: f64,
}

impl Outlook {
    /// What it holds of a fallen rival is left as it was. `reviews` counts these updates.
    #[inline(never)]
    pub fn update(&mut self, view: &View, weights: &Weights, reviews: u32) {
        self.set_prices(view, weights);
        self.has_aims = !view.book().registry.victories.is_empty();
        if self.has_aims {
            self.take_aim(view, weights, reviews);
            self.add_aims(view, weights);
        }
        let army = greater(view.rules.units.value(view.own().accounts.troops), 1.0);
        let dominion = f64::from(view.dominion(view.me) as u32);
        for rival in view.rivals() {
            self.rivals[rival] = self.size_up(view, weights, rival, army, dominion);
        }
        if self.has_aims {
            self.watch_claims(view, weights, reviews);
        }
        self.close_ranks(view, weights);
        self.court_a_friend(view, weights);
        self.plan_turn(view, weights);
    }

    /// The same, but it keeps its view of its rivals and its aims.
    pub fn refresh(&mut self, view: &View, weights: &Weights) {
        self.set_prices(view, weights);
        if self.has_aims {
            self.add_aims(view, weights);
        }
        self.plan_turn(view, weights);
    }

    fn plan_turn(&mut self, view: &View, weights: &Weights) {
        self.save_for_land(view, weights);
        let claimant = if self.has_aims && weights.vigilance > 0.0 { self.claimant(view) } else { None };
        self.pressing = claimant.or_else(|| self.race_for_honor(view, weights));
    }

    fn set_prices(&mut self, view: &View, weights: &Weights) {
        let (own, map) = (view.own(), view.map());
        let left = f64::from(view.book().turns.saturating_sub(view.turn()));
        let horizon = lesser(left, weights.patience);
        let average_income = map.average_income();
        // Once the count at the time limit is settled, a province is worth only its income.
        let is_settled = left < 10.0 && {
            let best = view.rivals().map(|rival| view.dominion(rival)).max().unwrap_or(0) as f64;
            (best - view.dominion(view.me) as f64).abs() > SWING * (left + 1.0)
        };
        let debts = view.promises().map(|promise| match promise.duty {
            Duty::Pay { gold, .. } if promise.by == view.me => gold,
            _ => 0.0,
        });
        let revenue = greater(own.accounts.revenue, 1.0);
        let military = revenue * view.rules.economy.military_share;
        let savings = view.gold(Budget::Military) / lesser(horizon + 1.0, 20.0);
        (self.horizon, self.future, self.revenue) = (horizon, horizon / weights.patience, revenue);
        self.spare_upkeep = weights.army * (military + savings) - own.accounts.upkeep;
        self.spare_income = 0.6 * (revenue - military) - debts.sum::<f64>();
        self.victory_value = flag(!is_settled) * VICTORY_VALUE * average_income * weights.patience;
        self.province = weights.land * (self.victory_value + average_income * horizon);
        self.prize = PRIZE * map.total_income();
        for &budget in Budget::ALL {
            self.gold[budget] = weights.thrift * coin_worth(view.gold(budget), revenue);
        }
        self.influence = weights.piety * 600.0 / (150.0 + own.influence);
        self.mana = weights.sorcery * 750.0 / (300.0 + own.mana);
        self.spy_point = 48.0 / (4.0 + own.spy_points);
    }

    /// A rival who has enough honor to win or, if the player is well on its way there, one who must take its gifts.
    fn race_for_honor(&self, view: &View, weights: &Weights) -> Option<PlayerId> {
        let (honor, line) = (view.honor(), view.book().victory.honor);
        if weights.vigilance > 0.0 && view.rivals().any(|rival| honor.of(rival) >= line) {
            return view.rivals().max_by(|&a, &b| honor.of(a).total_cmp(&honor.of(b)));
        }
        if weights.glory * honor.of(view.me) < GLORY_IN_SIGHT * line {
            return None;
        }
        let takers: PlayerSet = view.rivals().filter(|&rival| !view.may_decline(rival)).collect();
        takers.in_rotation_after(view.me, view.turn() as usize)
    }

    #[inline]
    pub fn commit(&mut self, view: &View, question: &Question, order: &Order) {
        let partner = match (order, question) {
            (&Order::OfferPeace(OfferPeace { to, .. }) | &Order::OfferAlliance(OfferAlliance(to)), _) => to,
            (Order::Accept(_), &Question::TreatyOffered { from, .. }) => from,
            _ => return,
        };
        self.chose_peace[partner] = Some(view.turn());
    }

    /// Against a runaway leader, the other rivals' losses are no gain.
    fn close_ranks(&mut self, view: &View, weights: &Weights) {
        let leader = view.rivals().max_by(|&a, &b| self.rivals[a].menace.total_cmp(&self.rivals[b].menace));
        let is_ahead = |&rival: &PlayerId| {
            view.dominion(rival) > view.dominion(view.me) || self.claims[rival].threat > RUNAWAY
        };
        self.runaway =
            leader.filter(|&rival| weights.vigilance * self.rivals[rival].menace > RUNAWAY).filter(is_ahead);
        if let Some(leader) = self.runaway {
            let alarm = 0.4 * weights.vigilance * self.rivals[leader].menace.min(1.0);
            self.rivals[leader].harm += alarm;
            view.rivals().without(leader).for_each(|other| self.rivals[other].harm -= 0.5 * alarm);
        }
    }

    /// It sets most store by the opinion of whoever is nearest to an alliance, while that is still to be won or kept.
    fn court_a_friend(&mut self, view: &View, weights: &Weights) {
        self.friend = None;
        let hopefuls =
            (view.rivals() - view.pacts().enemies(view.me)).filter(|&rival| Some(rival) != self.runaway);
        let Some(friend) =
            hopefuls.max_by(|&a, &b| view.standing(a, view.me).total_cmp(&view.standing(b, view.me)))
        else {
            return;
        };
        let gap = view.rules.diplomacy.alliance.min_standing + 15.0 - view.standing(friend, view.me);
        if gap > 0.0 && view.status(friend) != Status::Alliance {
            let alliance = weights.friendship * ALLIANCE_YIELD * view.holdings(friend).income * self.horizon;
            self.friend = Some(friend);
            self.rivals[friend].favour += alliance / (gap + 30.0);
        }
    }

    /// While the formula offers land for less than it is worth, and a few turns' income would pay for some, gold is
    /// kept for that.
    fn save_for_land(&mut self, view: &View, weights: &Weights) {
        let (purse, rules) = (view.gold(Budget::Infrastructure), &view.rules.diplomacy.letter);
        self.cheapest_land = None;
        let sells = |to| view.may_propose(to, rules.level) && !view.chooses(to);
        if view.forbidden(ActionKind::TradeProvince) || !view.own().holdings.neighbours.into_iter().any(sells)
        {
            return;
        }
        let price = 1.5 * *self.cheapest_land.insert(Valuer::cheapest_province(view)) + rules.cost;
        if purse < price + 0.5 * self.revenue && price < purse + SAVING_TURNS * self.spare_income {
            let coin = &mut self.gold[Budget::Infrastructure];
            *coin =
                coin.max((0.5 * weights.commerce * self.province / price).min(DEAREST_COIN * weights.thrift));
        }
    }

    fn size_up(&self, view: &View, weights: &Weights, rival: PlayerId, army: f64, dominion: f64) -> Rival {
        let (status, opinion) = (view.status(rival), view.standing(rival, view.me));
        let near = flag(view.own().holdings.neighbours.has(rival));
        // Mana in hand is spells to come.
        let strength = lesser((view.military_value(rival) + view.mana_of(rival)) / army, 3.0);
        let hostility = match status {
            Status::War => 1.0,
            Status::Neutral => greater(60.0 - opinion, 0.0) / 200.0,
            _ => greater(60.0 - opinion, 0.0) / 600.0,
        };
        let (theirs, to_win) =
            (f64::from(view.dominion(rival) as u32), greater(view.provinces_to_win(), 1.0));
        let menace_of = |own: f64, other: f64| greater((own - other) / to_win, 0.0) + (own / to_win).powi(3);
        let (menace, is_at_war) = (menace_of(theirs, dominion), flag(status == Status::War));
        let liking = |opinion: f64| 0.002 * greater(opinion, 0.0) + 0.1 * flag(status.is_allied());
        // By the formulas, a good opinion makes land easier to buy.
        let trade = near * flag(!view.chooses(rival)) * 0.002 * self.province;
        let purse = view.report(rival, Secret::Gold).map(|dossier| dossier.gold[Budget::Infrastructure]);
        Rival {
            strength,
            danger: (0.15 + 0.85 * near) * strength * hostility,
            harm: weights.spite * (0.12 + 0.25 * is_at_war) + weights.vigilance * 0.5 * menace
                - weights.friendship * liking(view.standing(view.me, rival)),
            favour: weights.friendship
                * self.future
                * (self.revenue * (0.003 + 0.003 * near * strength + 0.04 * flag(opinion >= 10.0)) + trade),
            menace,
            grudge: 0.12 + 0.25 * is_at_war + 0.5 * menace_of(dominion, theirs) - liking(opinion),
            coin: purse.map_or(coin_worth(view.gold(Budget::Infrastructure), self.revenue), |purse| {
                coin_worth(purse, view.holdings(rival).income.max(1.0))
            }),
        }
    }
}

fn coin_worth(purse: f64, revenue: f64) -> f64 {
    0.2 + 0.8 * revenue / (revenue + 0.5 * purse)
}
