//! What the components of a letter are really worth. The design's own valuations, which its formulas go by, can be
//! far from that.

use super::prelude::*;

/// What a coin paid by instalments is worth beside one paid now.
const DEFERRED: f64 = 0.9;

/// A province is worth this much more to one who may keep it, since its people would be disloyal to a new master.
const SELLERS_PREMIUM: f64 = 1.4;

impl Valuer<'_> {
    /// What a term is worth to its taker, and what it costs its giver. A rival is taken to think as this player does.
    #[inline(always)]
    pub fn term_uses(&self, term: &Term, parties: Parties) -> (f64, f64) {
        if let &Term::Province(id) = term {
            self.land_uses(id, parties.giver)
        } else {
            self.uses_of_any(term, parties)
        }
    }

    #[inline(always)]
    fn land_uses(&self, id: ProvinceId, giver: PlayerId) -> (f64, f64) {
        let worth = self.weights.commerce * self.land(id);
        (worth, worth * if self.view.chooses(giver) { SELLERS_PREMIUM } else { 1.0 })
    }

    #[inline(never)]
    fn uses_of_any(&self, term: &Term, Parties { giver, taker }: Parties) -> (f64, f64) {
        let (view, outlook) = (&self.view, self.outlook);
        let both = |worth| (worth, worth);
        let in_gold = |gold: f64| (gold * self.coin_of(taker), gold * self.coin_of(giver));
        let later =
            |gold: f32, turns: u16| DEFERRED * f64::from(gold) * f64::from(turns).min(outlook.horizon);
        match *term {
            Term::Province(id) => self.land_uses(id, giver),
            Term::Gold { gold, turns } => in_gold(f64::from(gold) + later(gold, turns.saturating_sub(1))),
            Term::Loan { gold, instalment, turns } => {
                // A purse that is very full or very empty is unlikely to stay so.
                let ((to_taker, to_giver), repaid) = (in_gold(gold.into()), later(instalment, turns));
                let usual = 0.5 * (self.coin_of(taker) + self.coin_of(giver));
                (to_taker - usual * repaid, to_giver - usual * repaid)
            }
            Term::Research(track) => {
                let taste = if taker == view.me {
                    self.weights.study[track].min(1.0) * self.research_point()
                } else {
                    2.0 * outlook.future
                };
                (view.research_cost(taker, track) * taste, 0.0)
            }
            Term::Garrison { unit, count } => {
                let worth = f64::from(count) * view.rules_of(giver).units[unit].cost;
                let can_keep = |faction| faction != view.me || outlook.spare_upkeep > 0.0;
                (
                    worth * if can_keep(taker) { 1.0 } else { 0.5 },
                    worth * if can_keep(giver) { 1.0 } else { 0.5 },
                )
            }
            Term::Titles(id) => {
                both(view.rules.diplomacy.titles.share * view.land(id).income * outlook.horizon)
            }
            Term::Attack(target) => self.attack_uses(target, giver, taker),
            Term::StopAttack(target) => {
                let relief =
                    if taker == view.me { self.rival(giver).harm - self.rival(target).harm } else { 0.0 };
                let is_near = flag(view.holdings(giver).neighbours.has(target));
                (is_near * outlook.province * relief, outlook.province * (0.1 + is_near))
            }
            Term::Withdraw(id) => (self.threat_from(id), self.exposure_of(id, taker)),
            Term::StandDown { givers, takers } => {
                let threat = |(faction, around): (PlayerId, ProvinceId)| -> f64 {
                    let near = view.map().neighbours(around).iter().copied();
                    near.filter(|&id| view.land(id).owner == Some(faction))
                        .map(|id| self.threat_from(id))
                        .sum()
                };
                let balance = |(me, mine), (them, theirs)| threat((them, mine)) - 0.5 * threat((me, theirs));
                (balance((taker, takers), (giver, givers)), -balance((giver, givers), (taker, takers)))
            }
        }
    }

    /// What a term is worth to this player, on whichever side of it.
    pub fn term_gain(&self, term: &Term, parties: Parties) -> f64 {
        let (to_taker, to_giver) = self.term_uses(term, parties);
        match parties.taker == self.view.me {
            true => to_taker + self.rival(parties.giver).harm * to_giver,
            false => -to_giver - self.rival(parties.taker).harm * to_taker,
        }
    }

    /// What it is thought to be worth to the other side.
    pub fn their_term_gain(&self, term: &Term, parties: Parties) -> f64 {
        let (to_taker, to_giver) = self.term_uses(term, parties);
        match parties.taker == self.view.me {
            true => -to_giver - self.rival(parties.giver).grudge * to_taker,
            false => to_taker + self.rival(parties.taker).grudge * to_giver,
        }
    }

    /// The loss of the game, if so many more provinces would win it for a rival.
    pub fn ruin_by_ceding(&self, rival: PlayerId, provinces: usize) -> f64 {
        let dominion = (self.view.dominion(rival) + provinces) as f64;
        flag(provinces > 0 && dominion >= self.view.provinces_to_win()) * self.outlook.prize
    }

    /// What a coin in a faction's infrastructure budget is worth to it.
    pub fn coin_of(&self, faction: PlayerId) -> f64 {
        if faction == self.view.me {
            self.gold_price(Budget::Infrastructure)
        } else {
            self.rival(faction).coin
        }
    }

    fn attack_uses(&self, target: PlayerId, giver: PlayerId, taker: PlayerId) -> (f64, f64) {
        let (view, them, province) = (&self.view, self.rival(target), self.outlook.province);
        let is_at_war = |faction| view.pacts().enemies(faction).has(target);
        let reach =
            flag(view.holdings(giver).neighbours.has(target)) * if is_at_war(giver) { 0.3 } else { 1.0 };
        let pressure = match taker == view.me {
            true => them.harm + them.danger - self.rival(giver).harm,
            false => 0.3 * flag(is_at_war(taker)) + them.menace,
        };
        let burden = match giver == view.me {
            true => self.war_cost(target) + province * (0.1 * them.strength - 0.2 * them.harm).max(0.02),
            false => province * if is_at_war(giver) { 0.05 } else { (0.5 - them.menace).max(0.05) },
        };
        (reach * 0.4 * province * pressure, burden)
    }

    /// What it is worth to a neighbour that the troops in a province go elsewhere.
    fn threat_from(&self, id: ProvinceId) -> f64 {
        self.outlook.province * 0.01 * f64::from(self.view.troops_in(id).count()).min(40.0)
    }

    /// What it costs to leave a province open to a neighbour.
    fn exposure_of(&self, id: ProvinceId, to: PlayerId) -> f64 {
        let danger = if to == self.view.me { 0.3 } else { self.rival(to).danger };
        self.threat_from(id) + self.land(id) * (0.1 + 0.5 * danger.min(1.0))
    }
}
