//! Treaties and gifts. The player attends to one rival at a time.

use std::cell::LazyCell;

use super::decision::{Decision, Stakes};
use crate::models::candlebre::{
    diplomacy::{
        arrangements::{Arrangement, CancelArrangement, ProposeArrangement},
        coordinate::Coordinate,
        gift::Gift,
        terms::{Parties, Term},
        titles::NullifyTitles,
        treaties::{OfferAlliance, OfferPeace, SendHerald},
        vassal::{OfferVassalage, TransferTroops},
    },
    prelude::*,
    question::{Rebuff, Snub},
};

impl Decision<'_> {
    pub fn diplomacy(&mut self) {
        let Some((rival, visit)) = self.agenda(0) else { return };
        if self.view.status(rival).is_allied() {
            self.refine_alliance(rival);
        }
        if !self.view.has_herald(rival) {
            return self.weigh(SendHerald(rival), |mind| {
                (0.2 + 0.3 * mind.weights.friendship) * mind.outlook.revenue
            });
        }
        self.treaties(rival);
        self.gifts(rival, visit);
        self.letters(rival, visit);
    }

    /// The honor from keeping a treaty for so many turns, which the partner earns too.
    fn treaty_honor(&self, partner: PlayerId, turns: f64) -> f64 {
        let honor = self.view.rules.honor.treaty * turns.min(self.outlook.horizon)
            / f64::from(self.view.rules.relations.season);
        self.honor(honor) + self.rivals_honor(partner, honor)
    }

    fn treaties(&mut self, to: PlayerId) {
        let (view, weights, outlook, them) = (self.view, self.weights, self.outlook, *self.rival(to));
        let rules = &view.rules.diplomacy;
        if view.price(&OfferPeace { to, payment: 0.0 }).is_some() {
            let near = flag(view.own().holdings.neighbours.has(to));
            let other_wars = view.pacts().enemies(view.me).without(to).size() as f64;
            let safety = weights.caution * (them.danger + near * them.strength * (0.1 + 0.2 * other_wars));
            let foregone = weights.aggression * near * (1.2 - them.strength).max(0.0);
            let gain = outlook.province * 0.6 * (safety - foregone)
                + self.treaty_honor(to, rules.peace.turns.into());
            if self.could_win(gain) {
                let sweetener =
                    (0.3 * gain).min(view.gold(Budget::Infrastructure) - rules.peace.cost).max(0.0).floor();
                let odds = LazyCell::new(|| OfferPeace::odds(&view, to));
                for payment in [0.0, sweetener] {
                    let offer = OfferPeace { to, payment };
                    if let Some(cost) = view.afford(&offer) {
                        self.rate(offer, &cost, (gain - them.harm * payment).into(), |_| odds(payment));
                    }
                }
            }
        }
        self.weigh(OfferAlliance(to), |mind| {
            let worth = weights.friendship * (0.06 * outlook.revenue + 0.06 * view.holdings(to).income)
                - rules.alliance.upkeep;
            worth * outlook.horizon + mind.treaty_honor(to, outlook.horizon)
        });
    }

    fn refine_alliance(&mut self, ally: PlayerId) {
        let (view, outlook, harm) = (self.view, self.outlook, self.rival(ally).harm);
        let worth = |mind: &Self, arrangement: Arrangement| {
            let net =
                arrangement.yields(&view, view.me, ally) - harm * arrangement.yields(&view, ally, view.me);
            outlook.horizon
                * match arrangement {
                    Arrangement::PoolResearch => net * mind.research_point(),
                    // About a tenth of its income goes on buildings, and two members earn twice the share.
                    Arrangement::Guilders => {
                        0.2 * view.rules.diplomacy.guilders.share
                            * (outlook.revenue - harm * view.holdings(ally).income)
                    }
                    _ => net,
                }
        };
        for &arrangement in Arrangement::ALL {
            self.weigh(ProposeArrangement { to: ally, arrangement }, |mind| worth(mind, arrangement));
            self.weigh(CancelArrangement { with: ally, arrangement }, |mind| -worth(mind, arrangement));
        }
        self.weigh(OfferVassalage(ally), |_| {
            let (theirs, rules) = (view.holdings(ally), &view.rules.diplomacy.vassal);
            (rules.share * theirs.income - rules.upkeep) * outlook.horizon
                + outlook.victory_value * theirs.provinces.len() as f64
        });
        if view.pacts().vassals(view.me).has(ally) {
            self.trade_vassals_troops(ally);
        }
        for enemy in view.pacts().enemies(view.me) & view.pacts().enemies(ally) {
            let Some(province) = self.border_province(enemy, ally, 0) else { continue };
            self.weigh(Coordinate { ally, province }, |mind| {
                0.1 * mind.land(province) * (mind.rival(enemy).harm - harm)
            });
        }
    }

    fn trade_vassals_troops(&mut self, vassal: PlayerId) {
        let view = self.view;
        for taking in [true, false] {
            let transfer = TransferTroops { vassal, taking, unit: Unit::Infantry, count: 3 };
            self.weigh(transfer, |mind| {
                let (now, change) = (view.standing(vassal, view.me), transfer.standing_change(&view));
                // Within ten points of the threshold, decay alone may end the vassalage.
                let peril = |standing: f64| {
                    (view.rules.diplomacy.vassal.min_standing + 10.0 - standing).max(0.0)
                        * 0.05
                        * mind.outlook.province
                };
                let troops = if taking { transfer.value(&view) } else { -transfer.value(&view) };
                troops + peril(now) - peril(view.book().bands.moved(now, change))
            });
        }
    }

    /// Whether a rival that thinks as this player does would turn down something that brings the giver honor.
    pub fn would_be_declined(&self, by: PlayerId, worth: f64, honor: f64) -> bool {
        self.view.rules_of(by).diplomacy.gift.may_decline
            && self.rivals_honor(self.view.me, honor) + 0.7 * worth < 0.0
    }

    fn gifts(&mut self, to: PlayerId, visit: usize) {
        let view = self.view;
        if !view.may_propose(to, view.rules.diplomacy.gift.level) {
            return;
        }
        let spare = (view.gold(Budget::Infrastructure) - view.rules.diplomacy.gift.cost).floor();
        self.gift(Gift { to, gold: spare.min(2.0 * self.outlook.revenue).floor(), item: None });
        let item = match visit % 4 {
            0 => Some(Term::Research(Track::ALL[(visit / 4 + to.place()) % Track::ALL.len()])),
            1 => self.in_rotation(&view.own().holdings.provinces, 0).map(Term::Titles),
            2 => self.border_province(view.me, to, 0).map(Term::Province),
            _ => Some(Term::Garrison { unit: Unit::Infantry, count: 5 }),
        };
        if item.is_some() {
            self.gift(Gift { to, gold: 0.0, item });
        }
    }

    fn gift(&mut self, gift: Gift) {
        let (view, to) = (self.view, gift.to);
        self.weigh(gift, |mind| {
            let (value, parties) = (gift.value(&view), Parties { giver: view.me, taker: to });
            let honor = Gift::honor(&view, view.me, value);
            let parting = gift.item.map_or(0.0, |item| mind.term_gain(&item, parties))
                - mind.rival(to).harm * gift.gold;
            let gain =
                parting + mind.honor_to(to, -honor) + mind.opinion(to, gift.standing_change(&view, value));
            let received = gift.gold + gift.item.map_or(0.0, |item| mind.term_uses(&item, parties).0);
            Stakes {
                gain,
                loss: -mind.honor(-Gift::shame(&view)),
                odds: 1.0 - 0.9 * flag(mind.would_be_declined(to, received, honor)),
            }
        });
    }

    pub fn gift_offered(&mut self, from: PlayerId, gift: Gift, honor: f64) {
        self.weigh(Rebuff { to: from, how: Snub::DeclineGift }, |mind| {
            let item = gift
                .item
                .map_or(0.0, |item| mind.term_gain(&item, Parties { giver: from, taker: mind.view.me }));
            let gold = gift.gold * (mind.gold_price(Budget::Infrastructure) + mind.rival(from).harm.max(0.0));
            mind.honor(mind.view.rules.honor.gift_declined) - gold - item - mind.honor_to(from, honor)
        });
    }

    pub fn titles(&mut self, province: ProvinceId, holder: PlayerId) {
        self.weigh(NullifyTitles { province, holder }, |mind| {
            let rules = &mind.view.rules.diplomacy.titles;
            let kept =
                mind.term_gain(&Term::Titles(province), Parties { giver: holder, taker: mind.view.me });
            kept + mind.opinion(holder, -rules.nullified.mean())
                - mind.opinion(holder, rules.protected.mean())
        });
    }
}
