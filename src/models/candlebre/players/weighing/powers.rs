//! Spending influence and mana.

use super::prelude::*;

impl Valued for Invest {
    #[inline(always)]
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let taste = if self.0 == Power::Clergy { valuer.weights.piety } else { valuer.weights.sorcery };
        Stakes::gain(taste * (0.03 * valuer.outlook.revenue * valuer.outlook.horizon))
    }
}

/// It buys a turn, no more, and only against a stronger enemy army next door.
impl Valued for Intercede {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(flag(valuer.is_threatened(self.0)) * valuer.respite(self.0))
    }
}

impl Valued for CastSpell {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, &Self { victim, province, .. }) = (&valuer.view, self);
        let unrest = valuer.added_unrest(victim, province, -self.loyalty_loss(view));
        Stakes::gain(
            valuer.rival(victim).harm * (self.ruin(view) + unrest * valuer.land(province))
                + valuer.honor_to(victim, self.honor(view))
                + valuer.opinion(victim, -view.rules.magic.spell.standing_loss.mean()),
        )
    }
}

impl Valued for BuyAid {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.aided.stake * self.points.min(valuer.points_short(self.boost.aid())) / 100.0)
    }
}

impl Valued for OffsetEmbarrassment {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.honor(self.honor))
    }
}

impl Valuer<'_> {
    /// What a change in loyalty adds to the chance of losing a province. It lasts some five turns.
    pub fn added_unrest(&self, owner: PlayerId, id: ProvinceId, change: f64) -> f64 {
        let (units, loyalty) = (self.view.troops_in(id).count(), self.view.land(id).loyalty);
        let revolt = |loyalty: f64| self.view.unrest(owner, id, loyalty.max(0.0), units).max(0.0);
        (0.05 * (revolt(loyalty + change) - revolt(loyalty))).min(1.0)
    }

    /// Whether it aims for the clergy, which takes temples nearly everywhere.
    pub fn is_devout(&self) -> bool {
        self.weights.piety > 1.25 && !self.view.own().clergy
    }

    fn is_threatened(&self, id: ProvinceId) -> bool {
        let (view, enemies) = (&self.view, self.view.pacts().enemies(self.view.me));
        let threatens = |&next: &ProvinceId| {
            view.sees_army_in(next)
                && enemies.includes(view.land(next).owner)
                && view.troops_in(next).count() > view.troops_in(id).count()
        };
        view.map().neighbours(id).iter().any(threatens)
    }

    fn respite(&self, id: ProvinceId) -> f64 {
        0.04 * self.land(id) + 0.3 * self.view.rules.units.value(self.view.troops_in(id))
    }

    /// The points of chance that the aided action still lacks.
    fn points_short(&self, aid: Aid) -> f64 {
        100.0 * (1.0 - self.aided.chance.fraction()) - self.view.aid(aid)
    }
}

impl Decision<'_> {
    #[inline(never)]
    pub fn powers(&mut self) {
        let view = self.view;
        self.weigh(Invest(Power::Clergy));
        self.weigh(Invest(Power::Wizardry));
        let enemies = view.pacts().enemies(view.me);
        if view.own().influence >= view.rules.church.intercession_cost && !enemies.is_empty() {
            self.consider(Matter::Intercession, |this| this.intercessions(enemies));
        }
        if view.own().mana > 0.0
            && let Some((victim, _)) = self.weights.agenda(&view, Topic::Powers, 0)
        {
            self.consider(Matter::Spells, |this| this.spells(victim));
        }
    }

    #[inline(never)]
    fn intercessions(&mut self, enemies: PlayerSet) {
        let view = self.view;
        for &id in &view.own().holdings.provinces {
            if !(view.land(id).borders & enemies).is_empty() && self.is_threatened(id) {
                self.weigh_as(Intercede(id), |valuer| Stakes::gain(valuer.respite(id)));
            }
        }
    }

    /// Aims at the rival's newest province, which is likely the least loyal.
    fn spells(&mut self, victim: PlayerId) {
        let Some(&province) = self.view.holdings(victim).provinces.last() else { return };
        if self.could_win(self.rival(victim).harm - 0.2) {
            (1..=self.view.rules.magic.spell.max_level)
                .for_each(|level| self.weigh(CastSpell { victim, province, level }));
        }
    }

    #[inline(never)]
    pub fn aid(&mut self, aid: Aid) {
        let view = self.view;
        for &boost in Boost::ALL.iter().filter(|boost| boost.aid() == aid && boost.is_within_means(&view)) {
            self.weigh(BuyAid {
                boost,
                points: self.points_short(aid).min(boost.most_points(&self.view)).floor(),
            });
        }
    }

    pub fn embarrassment(&mut self) {
        self.weigh_one(OffsetEmbarrassment { honor: OffsetEmbarrassment::most(&self.view) });
    }
}
