//! Spending influence and mana.

use super::decision::Decision;
use crate::models::candlebre::{
    diplomacy::smears::OffsetEmbarrassment,
    powers::{Boost, BuyAid, CastSpell, Intercede, Invest, Power},
    prelude::*,
};

impl Decision<'_> {
    /// Whether it aims for the clergy, which takes temples nearly everywhere.
    pub fn is_devout(&self) -> bool {
        self.weights.piety > 1.25 && !self.view.own().clergy
    }

    pub fn powers(&mut self) {
        let prospect = 0.03 * self.outlook.revenue * self.outlook.horizon;
        self.weigh(Invest(Power::Clergy), |mind| mind.weights.piety * prospect);
        self.weigh(Invest(Power::Wizardry), |mind| mind.weights.sorcery * prospect);
        let enemies = self.view.pacts().enemies(self.view.me);
        if self.view.own().influence >= self.view.rules.church.intercession_cost && !enemies.is_empty() {
            self.intercessions(enemies);
        }
        if let Some((victim, _)) = self.agenda(1).filter(|_| self.view.own().mana > 0.0) {
            self.spells(victim);
        }
    }

    /// Shields a province that a stronger enemy army stands next to. It buys a turn, no more.
    fn intercessions(&mut self, enemies: PlayerSet) {
        let view = self.view;
        for &id in
            view.own().holdings.provinces.iter().filter(|&&id| !(view.land(id).borders & enemies).is_empty())
        {
            let threatens = |&next: &ProvinceId| {
                view.sees_army_in(next)
                    && view.land(next).owner.is_some_and(|owner| enemies.has(owner))
                    && view.troops_in(next).count() > view.troops_in(id).count()
            };
            if view.map().neighbours(id).iter().any(threatens) {
                self.weigh(Intercede(id), |mind| {
                    0.04 * mind.land(id) + 0.3 * view.rules.units.value(view.troops_in(id))
                });
            }
        }
    }

    /// Aims at the rival's newest province, which is likely the least loyal.
    fn spells(&mut self, victim: PlayerId) {
        let view = self.view;
        let Some(&province) = view.holdings(victim).provinces.last() else { return };
        if !self.could_win(self.rival(victim).harm - 0.2) {
            return;
        }
        for level in 1..=view.rules.magic.spell.max_level {
            let spell = CastSpell { victim, province, level };
            self.weigh(spell, |mind| {
                let units = view.troops_in(province).count().into();
                let revolt = |loyalty: f64| {
                    view.rules_of(victim)
                        .loyalty
                        .revolt
                        .eval(inputs::Revolt { loyalty: loyalty.max(0.0), units })
                        .max(0.0)
                };
                let loyalty = view.land(province).loyalty;
                // The added chance of revolt lasts some five turns.
                let unrest =
                    (0.05 * (revolt(loyalty - spell.loyalty_loss(&view)) - revolt(loyalty))).min(1.0);
                mind.rival(victim).harm * (spell.ruin(&view) + unrest * mind.land(province))
                    + mind.honor_to(victim, spell.honor(&view))
                    + mind.opinion(victim, -view.rules.magic.spell.standing_loss.mean())
            });
        }
    }

    pub fn aid(&mut self, aid: Aid, stake: f64, chance: Chance) {
        let own = self.view.own();

        let short = 100.0 * (1.0 - chance.fraction()) - self.view.aid(aid);
        for &boost in Boost::ALL.iter().filter(|boost| boost.aid() == aid) {
            let (price, cap) = boost.terms(&self.view);
            let means = if boost == Boost::ClericalPressure { own.influence } else { own.mana };
            let points = short.min(cap - own.aid[boost]).min(means / price.max(1e-9)).floor();
            self.weigh(BuyAid { boost, points }, |_| stake * points / 100.0);
        }
    }

    pub fn embarrassment(&mut self) {
        let own = self.view.own();
        let honor = own
            .embarrassment
            .min((own.influence / self.view.rules.diplomacy.embarrass.offset_cost.max(1e-9)).floor());
        self.weigh(OffsetEmbarrassment { honor }, |mind| mind.honor(honor));
    }
}
