//! Treaties and gifts. The player attends to one rival at a time.

use std::cell::LazyCell;

use super::{letters::FEES_IN_A_PRESENT, prelude::*};

/// What a lord's protection is worth to a vassal, in provinces.
const PROTECTION: f64 = 0.5;

impl Valued for SendHerald {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain((0.2 + 0.3 * valuer.weights.friendship) * valuer.outlook.revenue)
    }
}

impl Valued for OfferPeace {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        valuer.peace_stakes(self, valuer.peace_gain(self.to))
    }
}

impl Valued for OfferAlliance {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let gain = valuer.alliance_gain(self.0);
        // An alliance is thought to be worth about as much to both.
        Stakes { gain, loss: 0.0, odds: valuer.consent(self.0, || gain - self.cost(&valuer.view).gold) }
    }
}

impl Valued for BreakTreaty {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(-valuer.betrayal(self.0))
    }
}

impl Valued for ProposeArrangement {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, to) = (&valuer.view, self.to);
        let [theirs, mine] = [(to, view.me), (view.me, to)]
            .map(|(taker, partner)| self.arrangement.yields(view, taker, partner));
        let odds = valuer.consent(to, || {
            valuer.sweetener(to) + valuer.outlook.horizon * (theirs - valuer.rival(to).grudge * mine)
        });
        Stakes { gain: valuer.arrangement_gain(self.arrangement, to), loss: 0.0, odds }
    }
}

impl Valued for CancelArrangement {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, rules) = (&valuer.view, &valuer.view.rules.honor);
        let earned = view.pacts().between(view.me, self.with).arrangements[self.arrangement].earned;
        let forfeit = flag(rules.arrangements_earn) * view.forfeiture(self.with, earned);
        // Going back on it sours the alliance, and it would be dear to make again.
        let ill_will = 0.2 * valuer.weights.fidelity * valuer.outlook.province;
        Stakes::gain(valuer.honor(-forfeit) - ill_will - valuer.arrangement_gain(self.arrangement, self.with))
    }
}

impl Valued for OfferVassalage {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, them) = (&valuer.view, valuer.rival(self.0));
        // A vassal who is cool, or near enough to it for decay to tell, soon goes free.
        let warmth = view.standing(self.0, view.me) - view.rules.diplomacy.vassal.min_standing;
        let lasts =
            flag(!view.would_lose_vassal(self.0)) * (0.2 + 0.08 * warmth).min(1.0) * flag(warmth >= 2.0);
        let lordship = valuer.lordship(self.0);
        let odds = valuer.consent(self.0, || PROTECTION * valuer.outlook.province - them.grudge * lordship);
        Stakes {
            gain: lasts * (lordship + valuer.pact_aim(self.0, Status::Vassalage { lord: view.me })),
            loss: 0.0,
            odds,
        }
    }
}

impl Valued for Coordinate {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let harm = valuer.view.land(self.province).owner.map_or(0.0, |enemy| valuer.rival(enemy).harm);
        let gain = 0.1 * valuer.land(self.province) * (harm - valuer.rival(self.ally).harm);
        Stakes { gain, loss: 0.0, odds: valuer.consent(self.ally, || 0.0) }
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
        let honor = self.honor(view, value);
        let parting = self.items.iter().map(|item| valuer.term_gain(item, parties)).sum::<f64>()
            - valuer.rival(to).harm * self.gold
            - valuer.ruin_by_ceding(to, self.items.provinces());
        let received = || {
            self.gold * valuer.payment_worth_to(to)
                + self.items.iter().map(|item| valuer.their_term_gain(item, parties)).sum::<f64>()
        };
        Stakes {
            gain: parting
                + valuer.honor_to(to, -honor)
                + valuer.opinion(to, self.standing_change(view, value)),
            loss: -valuer.honor(-Self::shame(view)),
            odds: if view.may_decline(to) { valuer.odds_of_gift(to, received(), honor) } else { 1.0 },
        }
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

impl Valuer<'_> {
    /// The honor from keeping a treaty for so many turns, which the partner earns too.
    fn treaty_honor(&self, partner: PlayerId, turns: f64) -> f64 {
        let honor = self.view.rules.honor.treaty * turns.min(self.outlook.horizon)
            / f64::from(self.view.rules.relations.season);
        self.honor(honor) + self.rivals_honor(partner, honor)
    }

    /// Safety and honor, less the conquests that it rules out.
    pub fn peace_gain(&self, with: PlayerId) -> f64 {
        let (view, weights, them, province) =
            (&self.view, self.weights, self.rival(with), self.outlook.province);
        let is_plotting = |operation: &Operation| matches!(operation.task, Task::Uprising(plot) if plot.victim == Some(with));
        let is_sworn = |promise: &Promise| {
            promise.by == view.me
                && match promise.duty {
                    Duty::Attack(target) => target == with,
                    Duty::Assault(id) => view.land(id).owner == Some(with),
                    Duty::Pay { .. } | Duty::Spare(_) => false,
                }
        };
        // Either is likely to end the peace at once, and would leave only the price of breaking it.
        if view.own().operations.iter().any(is_plotting) || view.promises().any(is_sworn) {
            return -0.6 * weights.fidelity * province;
        }
        let near = flag(view.own().holdings.neighbours.has(with));
        let other_wars = view.pacts().enemies(view.me).without(with).size() as f64;
        let safety = weights.caution * (them.danger + near * them.strength * (0.1 + 0.2 * other_wars));
        let foregone = 0.6 * province * weights.aggression * near * (1.2 - them.strength).max(0.0);
        let common_cause =
            self.outlook.runaway.map_or(0.0, |leader| if leader == with { -1.0 } else { near });
        let gain = province * (0.6 * safety + 0.4 * weights.vigilance * common_cause)
            + self.treaty_honor(with, view.rules.diplomacy.peace.turns.into())
            + self.pact_aim(with, Status::Peace);
        if gain > foregone { gain - foregone.max(self.best_attack_on(with)) } else { gain - foregone }
    }

    /// The same for a rival, from what can be seen of its position.
    pub fn their_peace_gain(&self, rival: PlayerId) -> f64 {
        let (view, strength) = (&self.view, (1.0 / self.rival(rival).strength.max(0.01)).min(3.0));
        let near = flag(view.own().holdings.neighbours.has(rival));
        let other_wars = view.pacts().enemies(rival).without(view.me).size() as f64;
        let hostility = if view.status(rival) == Status::War { 1.0 } else { 0.3 };
        let safety = strength * ((0.15 + 0.85 * near) * hostility + near * (0.1 + 0.2 * other_wars));
        0.6 * self.outlook.province
            * (safety - near * (1.2 - strength).max(0.0) - self.rival(rival).grudge.max(0.3) + 0.3)
    }

    fn peace_stakes(&self, offer: &OfferPeace, gain: f64) -> Stakes {
        let their_gain = || self.their_peace_gain(offer.to) + offer.payment * self.payment_worth_to(offer.to);
        Stakes {
            gain: gain - self.rival(offer.to).harm * offer.payment,
            loss: 0.0,
            odds: self.consent(offer.to, their_gain),
        }
    }

    /// What becoming a rival's vassal is worth.
    pub fn vassalage_gain(&self, lord: PlayerId) -> f64 {
        self.weights.caution * PROTECTION * self.outlook.province * self.outlook.future
            + self.arrangement_honor(lord)
            + self.pact_aim(lord, Status::Vassalage { lord })
            - self.rival(lord).harm * self.lordship(self.view.me)
            - self.ruin_by_ceding(lord, self.view.dominion(self.view.me))
    }

    fn arrangement_honor(&self, partner: PlayerId) -> f64 {
        flag(self.view.rules.honor.arrangements_earn) * self.treaty_honor(partner, self.outlook.horizon)
    }

    pub fn alliance_gain(&self, with: PlayerId) -> f64 {
        let (view, outlook) = (&self.view, self.outlook);
        let each_turn = self.weights.friendship
            * (0.06 * outlook.revenue + 0.06 * view.holdings(with).income)
            - view.rules.diplomacy.alliance.upkeep;
        let betrays_the_rest =
            flag(outlook.runaway == Some(with)) * self.weights.vigilance * outlook.province;
        let foregone = self.best_attack_on(with);
        each_turn * outlook.horizon + self.treaty_honor(with, outlook.horizon) - betrays_the_rest - foregone
            + self.pact_aim(with, Status::Alliance)
    }

    pub fn arrangement_gain(&self, arrangement: Arrangement, ally: PlayerId) -> f64 {
        let (view, outlook, harm) = (&self.view, self.outlook, self.rival(ally).harm);
        let net = arrangement.yields(view, view.me, ally) - harm * arrangement.yields(view, ally, view.me);
        let both = [view.me, ally].map(|faction| (faction, FactionWord::Arrangements, 1.0));
        self.arrangement_honor(ally)
            + if outlook.has_aims { self.weigh_changes(Some(ally), &both) } else { 0.0 }
            + outlook.horizon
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
}

impl Decision<'_> {
    #[inline(never)]
    pub fn diplomacy(&mut self, rival: PlayerId, visit: usize) {
        if self.view.status(rival).is_allied() {
            self.refine_alliance(rival);
        }
        if self.outlook.has_aims {
            self.weigh_one(BreakTreaty(rival));
        }
        if !self.view.has_herald(rival) {
            return self.weigh(SendHerald(rival));
        }
        self.peace(rival);
        self.weigh(OfferAlliance(rival));
        self.gifts(rival, visit);
        self.letters(rival, visit);
        self.declared(ActionSort::Letter, rival);
    }

    fn peace(&mut self, to: PlayerId) {
        let view = self.view;
        if let Some(cost) = view.price(&OfferPeace { to, payment: 0.0 }) {
            self.consider(Matter::Peace, |this| this.offer_peace(to, &cost));
        }
    }

    #[inline(never)]
    fn offer_peace(&mut self, to: PlayerId, cost: &Cost) {
        let (view, gain) = (self.view, self.peace_gain(to));
        if !self.could_win(gain) {
            return;
        }
        let sweetener = match view.chooses(to) {
            true => (self.sweetener(to) - self.their_peace_gain(to)) / self.payment_worth_to(to),
            false => 0.3 * gain,
        };
        let sweetener = sweetener.min(view.gold(Budget::Infrastructure) - cost.gold).max(0.0).floor();
        let odds = LazyCell::new(|| OfferPeace::odds(&view, to));
        for payment in [0.0, sweetener] {
            let offer = OfferPeace { to, payment };
            if let Some(cost) = view.afford(&offer) {
                let stakes = self.peace_stakes(&offer, gain);
                self.rate(
                    offer,
                    &cost,
                    stakes,
                    |view| if view.chooses(to) { Chance::SURE } else { odds(payment) },
                );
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
        if spare > FEES_IN_A_PRESENT * view.rules.diplomacy.gift.cost {
            let gold = spare.min(2.0 * self.outlook.revenue).floor();
            self.weigh_one(Gift { to, gold, items: Items::NONE });
        }
        let (matter, item) = match visit % 4 {
            0 => (
                Some(Matter::ResearchGift),
                Some(Term::Research(Track::ALL[(visit / 4 + self.places_to(to)) % Track::ALL.len()])),
            ),
            1 => (
                Some(Matter::TitlesGift),
                self.in_rotation(&view.own().holdings.provinces, 0).map(Term::Titles),
            ),
            2 => (None, self.border_province(view.me, to, 0).map(Term::Province)),
            _ => (Some(Matter::TroopsGift), Some(Term::Garrison { unit: Unit::Infantry, count: 5 })),
        };
        if let Some(item) = item {
            let give = |this: &mut Self| this.weigh_one(Gift { to, gold: 0.0, items: item.into() });
            // With a victory at stake, it passes over nothing.
            match matter.filter(|_| self.outlook.pressing.is_none()) {
                Some(matter) => self.consider(matter, give),
                None => give(self),
            }
        }
        let (line, honor) = (view.book().victory.honor, view.honor());
        if self.weights.largesse > 0.0 && !view.may_decline(to) {
            self.gift_of_land(to, (1.1 * line - honor.of(view.me)) / view.rules.honor.gain_factor);
            if honor.of(to) >= line {
                self.gift_of_land(to, honor.of(to) - 0.95 * line);
            }
        }
    }

    /// The fewest provinces that move so much honor: enough to win, or to stop a rival winning.
    fn gift_of_land(&mut self, to: PlayerId, honor: f64) {
        let (view, held) = (self.view, &self.view.own().holdings.provinces);
        let mut gift = Gift { to, gold: 0.0, items: Items::NONE };
        let most = flag(honor > 0.0) * self.weights.largesse * held.len() as f64;
        for _ in 0..Items::MOST.min(most as usize) {
            let left = held.iter().copied().filter(|&id| !gift.items.contains(&Term::Province(id)));
            let Some(richest) = left.max_by(|&a, &b| view.land(a).income.total_cmp(&view.land(b).income))
            else {
                return;
            };
            gift.items = gift.items.and(Term::Province(richest));
            if gift.honor(&view, gift.value(&view)) >= honor {
                return self.weigh_one(gift);
            }
        }
    }
}
