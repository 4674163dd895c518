//! The variant `personal_murder`: whom to kill at a feast, when to call the guards, and whether to hold one.

use super::prelude::*;
use crate::mechanics::murder::{
    rules::Check,
    scene::{Outcome as Fate, awareness_odds, odds},
};

/// The share of a faction's army taken to follow its foremost leader.
const FOLLOWING: f64 = 0.5;

impl Valued for Murder {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let occasion = valuer.view.feast().zip(valuer.view.murder_rules(valuer.view.me));
        occasion.map_or(Stakes::gain(0.0), |(feast, rules)| valuer.plot(rules, self.0, feast.occasion))
    }
}

/// By Bayes' rule, from how likely a real and a fake attempt are to leave its leader as aware as it is.
impl Valued for CallGuards {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, &Self { suspect, awareness }) = (&valuer.view, self);
        let Some((feast, rules)) = view.feast().zip(view.murder_rules(view.me)) else {
            return Stakes::gain(0.0);
        };
        let (meeting, malice) = (view.meeting(suspect, view.me, feast.occasion), valuer.malice(suspect));
        let likelihood = |real| awareness_odds(&rules.attempt, &meeting, real)[awareness];
        let fright = rules.feast.fright / 100.0 / (feast.company.size() - 1) as f64;
        let (real, fake) = (malice * likelihood(true), (1.0 - malice) * fright * likelihood(false));
        Stakes {
            gain: rules.attempt.chance(Check::Success, &meeting, awareness) * valuer.leader_worth(view.me),
            loss: -valuer.honor(-rules.feast.accusation_honor)
                - valuer.opinion(suspect, -rules.feast.accusation_standing.mean()),
            odds: real / (real + fake).max(f64::MIN_POSITIVE),
        }
    }
}

impl Valuer<'_> {
    /// What having a rival at its table is worth in daggers, its own and the rival's. Zero without the variant.
    #[inline]
    pub fn daggers(&self, guest: PlayerId, occasion: Occasion) -> f64 {
        self.view.murder_rules(self.view.me).map_or(0.0, |rules| self.weigh_daggers(rules, guest, occasion))
    }

    #[cold]
    fn weigh_daggers(&self, rules: &MurderRules, guest: PlayerId, occasion: Occasion) -> f64 {
        let Stakes { gain, loss, odds: kill } = self.plot(rules, guest, occasion);
        let chance =
            (kill * gain - (1.0 - kill) * loss).max(0.0) * flag(!self.view.forbidden(ActionKind::Murder));
        let theirs = odds(
            &rules.attempt,
            &self.view.meeting(guest, self.view.me, occasion),
            self.view.guard_policy(self.view.me),
        );
        chance
            - self.malice(guest)
                * (theirs[Fate::Clean] + theirs[Fate::Dirty])
                * self.leader_worth(self.view.me)
    }

    /// It expects the victim to call the guards whenever the rules let it.
    fn plot(&self, rules: &MurderRules, victim: PlayerId, occasion: Occasion) -> Stakes {
        let view = &self.view;
        let fates = odds(&rules.attempt, &view.meeting(view.me, victim, occasion), view.guard_policy(victim));
        let kill = fates[Fate::Clean] + fates[Fate::Dirty];
        let exposure = self.war_cost(victim)
            - self.honor(-view.facing(victim).by_level(&rules.feast.honor_loss))
            - self.opinions(view.rivals().without(victim), -rules.feast.scandal.mean());
        let given = |part: f64, whole: f64| part / whole.max(1e-9);
        Stakes {
            gain: self.weights.intrigue * self.rival(victim).harm * self.leader_worth(victim)
                - given(fates[Fate::Dirty], kill) * exposure,
            loss: given(fates[Fate::Survived] + fates[Fate::Avenged], 1.0 - kill) * exposure
                + given(fates[Fate::Avenged], 1.0 - kill) * self.leader_worth(view.me),
            odds: kill,
        }
    }

    /// A new leader's price, the deserters, and the campaign that a leaderless army misses.
    fn leader_worth(&self, faction: PlayerId) -> f64 {
        let desertion = self.view.murder_rules(faction).map_or(0.0, |rules| rules.feast.desertion);
        self.view.rules_of(faction).war.leader.cost
            + desertion * FOLLOWING * self.view.military_value(faction)
            + 0.5 * self.outlook.province
    }

    /// Its guess at the chance that a rival at the same table means to kill.
    fn malice(&self, rival: PlayerId) -> f64 {
        let view = &self.view;
        let hatred = (-view.standing(rival, view.me)).max(0.0) / 100.0;
        0.01 + 0.1 * hatred
            + 0.3 * flag(view.status(rival) == Status::War)
            + 0.1 * flag(view.honor().level(rival) < 0)
    }
}

impl Decision<'_> {
    #[inline(never)]
    pub fn murder(&mut self) {
        self.view.rivals().for_each(|victim| self.weigh(Murder(victim)));
    }
}
