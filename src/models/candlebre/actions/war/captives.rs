//! Mercy, ransom, slaughter and looting.

use crate::models::candlebre::actions::prelude::*;

impl Sentence {
    /// What it would cost their faction to replace them.
    pub fn worth(&self, view: &View) -> f64 {
        let rules = view.rules_of(self.owner);
        match self.captive {
            Captive::Prisoners => rules.units.value(view.captives(self.captor, self.owner).troops),
            Captive::Leader => rules.war.leader.cost,
        }
    }

    pub fn ransom(&self, view: &View) -> f64 {
        self.worth(view) * view.rules_of(self.captor).war.captives.ransom_share
    }

    /// The change in the captor's honor. Mercy takes as much from the captives' faction.
    pub fn honor(&self, view: &View) -> (f64, HonorCause) {
        let rules = &view.rules_of(self.captor).honor;
        let (scene, level) =
            (view.scene_of(self.captor).facing(self.owner), view.honor().level(self.captor).into());
        let prisoners = view.captives(self.captor, self.owner).troops.count().into();
        match (self.verdict, self.captive) {
            (Verdict::Free, Captive::Leader) => {
                (scene.by_level(&rules.return_leader), HonorCause::ReturnedLeader)
            }
            (Verdict::Free, _) => (
                scene.eval(&rules.free_prisoners, inputs::Prisoners { prisoners }),
                HonorCause::FreedPrisoners,
            ),
            (Verdict::Kill, Captive::Leader) => {
                (-scene.by_level(&rules.kill_leader), HonorCause::KilledLeader)
            }
            (Verdict::Kill, _) => {
                (-scene.eval(&rules.slaughter, inputs::Slaughter { prisoners, level }), HonorCause::Slaughter)
            }
            (Verdict::Ransom, _) => (0.0, HonorCause::FreedPrisoners),
        }
    }

    fn empty_cells(&self, game: &mut Game, going_home: bool) {
        let held = &mut game.captives[(self.captor, self.owner)];
        match self.captive {
            Captive::Leader if going_home => game.release_leader(self.captor, self.owner),
            Captive::Leader => held.leaders -= 1,
            Captive::Prisoners => {
                let troops = std::mem::take(&mut held.troops);
                if going_home {
                    game.station(self.owner, game.realms[self.captor].holdings.provinces[0], troops);
                }
            }
        }
    }
}

impl Action for Sentence {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        ActionKind::FreePrisoners.plus(3 * self.captive as usize + self.verdict as usize)
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.owner)
    }

    fn allowed(&self, view: &View) -> bool {
        let held = view.captives(view.me, self.owner);
        self.captor == view.me
            && if self.captive == Captive::Leader { held.leaders > 0 } else { !held.troops.is_empty() }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        if self.verdict != Verdict::Ransom {
            return None;
        }
        let means: f64 = Budget::ALL.iter().map(|&budget| view.gold_of(self.owner, budget)).sum();
        if means < self.ransom(view) {
            return Some(Chance::NEVER);
        }
        let standing = view.standing(self.owner, view.me);
        view.by_formula(self.owner, || {
            view.facing(self.owner)
                .term(&view.rules.war.captives.ransom_accept, inputs::Standing { standing })
                + view.persuasion()
        })
    }

    fn aids(&self) -> &'static [Aid] {
        if self.verdict == Verdict::Ransom { &[Aid::Diplomacy] } else { &[] }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let (honor, cause) = self.honor(&game.truth(actor));
        match self.verdict {
            Verdict::Kill => game.change_honor(actor, honor, cause),
            Verdict::Free => {
                if game.consult(self.owner, &Question::MercyOffered { sentence: *self }).is_some() {
                    // They go home all the same, but no honor moves.
                    self.empty_cells(game, true);
                    return Outcome::Failure;
                }
                game.move_honor(self.owner, actor, honor, cause);
            }
            Verdict::Ransom => {
                let chance = self.chance(&game.truth(actor));
                if !game.request(actor, self.owner, *self, chance) {
                    return Outcome::Failure;
                }
                let ransom = self.ransom(&game.view(actor));
                let paid = game.gold.pay(self.owner, actor, Budget::Military, ransom);
                game.gold.pay(self.owner, actor, Budget::Infrastructure, ransom - paid);
            }
        }
        self.empty_cells(game, self.verdict != Verdict::Kill);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        let verb = match self.verdict {
            Verdict::Free => "frees",
            Verdict::Ransom => "asks a ransom for",
            Verdict::Kill => "kills",
        };
        let whom = if self.captive == Captive::Leader { "a captured leader" } else { "its prisoners" };
        format!("{verb} {whom} from {}", names.of(self.owner))
    }
}

impl Answer for Sentence {
    const TOPICS: &[Topic] = &[Topic::Captives];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self {
            captor: view.me,
            owner: question.rival()?,
            captive: pick.of(Captive::ALL)?,
            verdict: pick.of(Verdict::ALL)?,
        })
    }
}

impl Loot {
    pub fn gold(&self, view: &View) -> f64 {
        self.fallen * view.rules.war.loot.share
    }

    pub fn honor(view: &View) -> f64 {
        view.alone().by_level(&view.rules.honor.looting)
    }
}

impl Action for Loot {
    fn kind(&self) -> ActionKind {
        ActionKind::Loot
    }

    fn allowed(&self, view: &View) -> bool {
        view.rules.war.loot.honorable_may || view.honor().level(view.me) < 0
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let view = game.truth(actor);
        let (gold, honor) = (self.gold(&view), Self::honor(&view));
        game.gold.earn(actor, Budget::Military, gold);
        game.change_honor(actor, -honor, HonorCause::Looting);
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        "loots the battlefield".to_owned()
    }
}

impl Answer for Loot {
    const TOPICS: &[Topic] = &[Topic::Loot];

    fn fits(&self, question: &Question) -> bool {
        matches!(*question, Question::Loot { fallen } if fallen == self.fallen)
    }

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        let Question::Loot { fallen } = *question else { return None };
        Some(Self { fallen })
    }
}

impl Game<'_> {
    fn release_leader(&mut self, captor: PlayerId, owner: PlayerId) {
        self.captives[(captor, owner)].leaders -= 1;
        if let Some(home) = self.nearest_province(owner, self.realms[captor].holdings.provinces[0]) {
            self.raise_army(owner, home, Troops::default());
        }
    }
}

impl Context<'_, '_> {
    pub fn judge_captives(&mut self, captor: PlayerId) {
        let escape = Chance::percent(self.rules[captor].war.captives.leader_escape);
        for owner in self.rivals(captor) {
            if self.captives[(captor, owner)].is_empty() {
                continue;
            }
            self.consult(captor, &Question::Captives { owner });
            if self.captives[(captor, owner)].leaders > 0
                && self.dice(captor, Mechanic::Battle, MAX_PROVINCES + owner.place()).hits(escape)
            {
                self.note(|| GameEvent::LeaderEscaped { captor, owner });
                self.release_leader(captor, owner);
            }
        }
    }
}
