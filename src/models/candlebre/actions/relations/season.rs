//! Every fourth turn: relations drift.

use crate::models::candlebre::actions::prelude::*;

impl Game<'_> {
    pub fn pass_season(&mut self) {
        for subject in self.living {
            let massed = self.units_on_borders(subject);
            for holder in self.rivals(subject) {
                self.decay(holder, subject);
                if massed[holder] > 0 && !self.pacts.status(holder, subject).is_treaty() {
                    let units = massed[holder].into();
                    let (truth, formula) =
                        (self.truth(subject), &self.rules[subject].relations.border_tension);
                    let tension = truth.facing(holder).eval(formula, inputs::Units { units });
                    self.change_standing(holder, subject, -tension, StandingCause::BorderTension);
                }
            }
        }
    }

    fn decay(&mut self, holder: PlayerId, subject: PlayerId) {
        let rules = &self.rules[subject].relations;
        let level = self.honor.level(subject);
        let (change, cause) = if level < 0 {
            (-rules.infamy_decay, StandingCause::Infamy)
        } else if level > 0 && self.honor.level(holder) > 0 && self.standing.of(holder, subject) > 0.0 {
            (rules.honor_growth, StandingCause::SharedHonor)
        } else {
            (-rules.decay, StandingCause::Decay)
        };
        self.shift_standing(holder, subject, change, cause);
    }

    /// How many units stand in `faction`'s provinces next to each other faction.
    fn units_on_borders(&self, faction: PlayerId) -> ByPlayer<u32> {
        let mut massed = ByPlayer::<u32>::default();
        for &id in &self.realms[faction].holdings.provinces {
            let (borders, units) = (self.provinces[id].land.borders, self.troops_in(id).count());
            borders.without(faction).for_each(|neighbour| massed[neighbour] += units);
        }
        massed
    }
}
