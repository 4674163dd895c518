//! Treaties and gifts. The player attends to one rival at a time.

use std::cell::LazyCell;

use super::prelude::*;

impl Valued for SendHerald {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain((0.2 + 0.3 * valuer.weights.friendship) * valuer.outlook.revenue)
    }
}

impl Valued for OfferPeace {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.peace_gain(self.to) - valuer.rival(self.to).harm * self.payment)
    }
}

impl Valued for OfferAlliance {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.alliance_gain(self.0))
    }
}

impl Valued for BreakTreaty {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(-valuer.betrayal(self.0))
    }
}

impl Valued for ProposeArrangement {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.arrangement_gain(self.arrangement, self.to))
    }
}

impl Valued for CancelArrangement {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(-valuer.arrangement_gain(self.arrangement, self.with))
    }
}

impl Valued for OfferVassalage {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.lordship(self.0))
    }
}

impl Valued for Coordinate {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let harm = valuer.view.land(self.province).owner.map_or(0.0, |enemy| valuer.rival(enemy).harm);
        Stakes::gain(0.1 * valuer.land(self.province) * (harm - valuer.rival(self.ally).harm))
    }
}

impl Valued for TransferTroops {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let view = &valuer.view;
        let (now, change) = (view.standing(self.vassal, view.me), self.standing_change(view));
        // Within ten points of the threshold, decay alone may end the vassalage.
        let peril = |standing: f64| {
            (view.rules.diplomacy.vassal.min_standing + 10.0 - standing).max(0.0)
                * 0.05
                * valuer.outlook.province
        };
        let troops = if self.taking { self.value(view) } else { -self.value(view) };
        Stakes::gain(troops + peril(now) - peril(view.book().bands.moved(now, change)))
    }
}

impl Valued for Gift {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, to) = (&valuer.view, self.to);
        let (value, parties) = (self.value(view), Parties { giver: view.me, taker: to });
        let honor = Self::honor(view, view.me, value);
        let parting = self.item.map_or(0.0, |item| valuer.term_gain(&item, parties))
            - valuer.rival(to).harm * self.gold;
        let received = self.gold + self.item.map_or(0.0, |item| valuer.term_uses(&item, parties).0);
        Stakes {
            gain: parting
                + valuer.honor_to(to, -honor)
                + valuer.opinion(to, self.standing_change(view, value)),
            loss: -valuer.honor(-Self::shame(view)),
            odds: 1.0 - 0.9 * flag(valuer.would_be_declined(to, received, honor)),
        }
    }
}

impl Valued for DeclineGift {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let Question::GiftOffered { from, gift, honor } = *valuer.question else { return Stakes::gain(0.0) };
        let item = gift
            .item
            .map_or(0.0, |item| valuer.term_gain(&item, Parties { giver: from, taker: valuer.view.me }));
        let gold = gift.gold * (valuer.gold_price(Budget::Infrastructure) + valuer.rival(from).harm.max(0.0));
        Stakes::gain(
            valuer.honor(valuer.view.rules.honor.gift_declined) - gold - item - valuer.honor_to(from, honor),
        )
    }
}

impl Valued for NullifyTitles {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (rules, holder) = (&valuer.view.rules.diplomacy.titles, self.holder);
        let kept =
            valuer.term_gain(&Term::Titles(self.province), Parties { giver: holder, taker: valuer.view.me });
        Stakes::gain(
            kept + valuer.opinion(holder, -rules.nullified.mean())
                - valuer.opinion(holder, rules.protected.mean()),
        )
    }
}

impl Valued for Accept {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let from = self.to;
        Stakes::gain(match valuer.question {
            Question::LetterReceived { letter, .. } => valuer.received_gain(from, letter),
            Question::TreatyOffered { offer: Order::OfferPeace(peace), .. } => {
                valuer.peace_gain(from) + peace.payment * valuer.gold_price(Budget::Infrastructure)
            }
            Question::TreatyOffered { offer: Order::OfferAlliance(_), .. } => {
                valuer.alliance_gain(from) - valuer.price(&OfferAlliance(from).cost(&valuer.view))
            }
            Question::TreatyOffered { offer: Order::ProposeArrangement(offer), .. } => {
                valuer.arrangement_gain(offer.arrangement, from)
            }
            Question::TreatyOffered { offer: Order::OfferVassalage(_), .. } => {
                -valuer.rival(from).harm * valuer.lordship(valuer.view.me)
            }
            Question::TreatyOffered { offer: Order::Coordinate(plan), .. } => {
                0.1 * valuer.land(plan.province)
            }
            _ => 0.0,
        })
    }
}

impl Valued for Refuse {
    fn stakes(&self, _: &Valuer) -> Stakes {
        Stakes::gain(0.0)
    }
}

impl Valuer<'_> {
    /// The honor from keeping a treaty for so many turns, which the partner earns too.
    fn treaty_honor(&self, partner: PlayerId, turns: f64) -> f64 {
        let honor = self.view.rules.honor.treaty * turns.min(self.outlook.horizon)
            / f64::from(self.view.rules.relations.season);
        self.honor(honor) + self.rivals_honor(partner, honor)
    }

    fn peace_gain(&self, with: PlayerId) -> f64 {
        let (view, weights, them) = (&self.view, self.weights, self.rival(with));
        let near = flag(view.own().holdings.neighbours.has(with));
        let other_wars = view.pacts().enemies(view.me).without(with).size() as f64;
        let safety = weights.caution * (them.danger + near * them.strength * (0.1 + 0.2 * other_wars));
        let foregone = weights.aggression * near * (1.2 - them.strength).max(0.0);
        self.outlook.province * 0.6 * (safety - foregone)
            + self.treaty_honor(with, view.rules.diplomacy.peace.turns.into())
    }

    fn alliance_gain(&self, with: PlayerId) -> f64 {
        let (view, outlook) = (&self.view, self.outlook);
        let each_turn = self.weights.friendship
            * (0.06 * outlook.revenue + 0.06 * view.holdings(with).income)
            - view.rules.diplomacy.alliance.upkeep;
        each_turn * outlook.horizon + self.treaty_honor(with, outlook.horizon)
    }

    fn arrangement_gain(&self, arrangement: Arrangement, ally: PlayerId) -> f64 {
        let (view, outlook, harm) = (&self.view, self.outlook, self.rival(ally).harm);
        let net = arrangement.yields(view, view.me, ally) - harm * arrangement.yields(view, ally, view.me);
        outlook.horizon
            * match arrangement {
                Arrangement::PoolResearch => net * self.research_point(),
                // About a tenth of its income goes on buildings, and two members earn twice the share.
                Arrangement::Guilders => {
                    0.2 * view.rules.diplomacy.guilders.share
                        * (outlook.revenue - harm * view.holdings(ally).income)
                }
                _ => net,
            }
    }

    /// What a faction is worth to its lord.
    fn lordship(&self, vassal: PlayerId) -> f64 {
        let (theirs, rules) = (self.view.holdings(vassal), &self.view.rules.diplomacy.vassal);
        (rules.share * theirs.income - rules.upkeep) * self.outlook.horizon
            + self.outlook.victory_value * theirs.provinces.len() as f64
    }

    /// Whether a rival that thinks as this player does would turn down something that brings the giver honor.
    pub fn would_be_declined(&self, by: PlayerId, worth: f64, honor: f64) -> bool {
        self.view.rules_of(by).diplomacy.gift.may_decline
            && self.rivals_honor(self.view.me, honor) + 0.7 * worth < 0.0
    }
}

impl Decision<'_> {
    #[inline(never)]
    pub fn diplomacy(&mut self, rival: PlayerId, visit: usize) {
        if self.view.status(rival).is_allied() {
            self.refine_alliance(rival);
        }
        if !self.view.has_herald(rival) {
            return self.weigh(SendHerald(rival));
        }
        self.peace(rival);
        self.weigh(OfferAlliance(rival));
        self.gifts(rival, visit);
        self.letters(rival, visit);
    }

    fn peace(&mut self, to: PlayerId) {
        let view = self.view;
        let Some(cost) = view.price(&OfferPeace { to, payment: 0.0 }) else { return };
        let gain = self.peace_gain(to);
        if !self.could_win(gain) {
            return;
        }
        let sweetener = (0.3 * gain).min(view.gold(Budget::Infrastructure) - cost.gold).max(0.0).floor();
        let odds = LazyCell::new(|| OfferPeace::odds(&view, to));
        for payment in [0.0, sweetener] {
            let offer = OfferPeace { to, payment };
            if let Some(cost) = view.afford(&offer) {
                self.rate(offer, &cost, Stakes::gain(gain - self.rival(to).harm * payment), |_| {
                    odds(payment)
                });
            }
        }
    }

    #[inline(never)]
    fn refine_alliance(&mut self, ally: PlayerId) {
        let view = self.view;
        for &arrangement in Arrangement::ALL {
            self.weigh(ProposeArrangement { to: ally, arrangement });
            self.weigh(CancelArrangement { with: ally, arrangement });
        }
        self.weigh(OfferVassalage(ally));
        for taking in [true, false] {
            self.weigh(TransferTroops { vassal: ally, taking, unit: Unit::Infantry, count: 3 });
        }
        for enemy in view.pacts().enemies(view.me) & view.pacts().enemies(ally) {
            if let Some(province) = self.border_province(enemy, ally, 0) {
                self.weigh(Coordinate { ally, province });
            }
        }
    }

    fn gifts(&mut self, to: PlayerId, visit: usize) {
        let view = self.view;
        if !view.may_propose(to, view.rules.diplomacy.gift.level) {
            return;
        }
        let spare = (view.gold(Budget::Infrastructure) - view.rules.diplomacy.gift.cost).floor();
        self.weigh_one(Gift { to, gold: spare.min(2.0 * self.outlook.revenue).floor(), item: None });
        let item = match visit % 4 {
            0 => Some(Term::Research(Track::ALL[(visit / 4 + to.place()) % Track::ALL.len()])),
            1 => self.in_rotation(&view.own().holdings.provinces, 0).map(Term::Titles),
            2 => self.border_province(view.me, to, 0).map(Term::Province),
            _ => Some(Term::Garrison { unit: Unit::Infantry, count: 5 }),
        };
        if item.is_some() {
            self.weigh_one(Gift { to, gold: 0.0, item });
        }
    }
}
