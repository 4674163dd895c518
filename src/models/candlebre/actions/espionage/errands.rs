//! Snooping and theft: one operative, sent against a faction as a whole.

use crate::models::candlebre::actions::prelude::*;

impl Errand {
    pub fn rules<'a>(&self, view: &View<'a>) -> &'a MissionRules<ErrandRules> {
        let rules = &view.rules.espionage;
        match self.goal {
            Goal::Snoop(_) => &rules.snoop,
            Goal::StealGold => &rules.steal_gold.errand,
            Goal::CorruptResearch => &rules.corrupt_research.errand,
            Goal::StealResearch => &rules.steal_research.errand,
        }
    }

    /// The gold or research at stake for a roll of the die, if the victim has that much.
    pub fn haul(&self, view: &View, d6: f64) -> f64 {
        let (rules, own) = (&view.rules.espionage, &view.own().holdings);
        let (taverns, rival_taverns) =
            (own.count(Building::DENS).into(), view.holdings(self.victim).count(Building::DENS).into());
        let scene = view.facing(self.victim);
        let haul =
            match self.goal {
                Goal::Snoop(_) => 0.0,
                Goal::StealGold => scene.eval(
                    &rules.steal_gold.haul,
                    inputs::GoldHaul {
                        d6,
                        espi: view.espi().espi,
                        guilds: own.buildings[Building::Guild].into(),
                    },
                ),
                Goal::CorruptResearch => scene
                    .eval(&rules.corrupt_research.haul, inputs::ResearchHaul { d6, taverns, rival_taverns }),
                Goal::StealResearch => scene
                    .eval(&rules.steal_research.haul, inputs::ResearchHaul { d6, taverns, rival_taverns }),
            };
        haul.max(0.0)
    }

    fn odds(&self, view: &View) -> Chance {
        let base =
            view.facing(self.victim).term(&self.rules(view).success, view.infiltration(Some(self.victim)));
        let training =
            if self.by == Operative::Spy { view.professional_bonus(Some(self.victim)) } else { 0.0 };
        Chance::percent(base + training + view.mission_modifiers(Some(self.victim), None))
    }

    pub(super) fn resolve(&self, game: &mut Game, actor: PlayerId) -> Option<Attempt> {
        let mission = match self.goal {
            Goal::Snoop(_) => Mission::Snoop,
            Goal::StealGold => Mission::StealGold,
            Goal::CorruptResearch => Mission::CorruptResearch,
            Goal::StealResearch => Mission::StealResearch,
        };
        if !game.living.has(self.victim) {
            return game.call_off(mission, actor, Some(self.victim));
        }
        let view = game.truth(actor);
        let (rules, traced) = (self.rules(&view), view.traced());
        let (honor, standing_loss) =
            (view.facing(self.victim).by_level(&rules.honor_loss), rules.standing_loss);
        let odds = game.explained(actor, |truth| self.odds(truth));
        let attempt = game.try_explained_mission(mission, actor, Some(self.victim), odds, traced);
        if attempt.success {
            self.bring_home(game, actor, mission);
        }
        game.penalise_if_caught(&attempt, honor, Some(standing_loss));
        if mission == Mission::Snoop && honor == 0.0 {
            game.penalise_if_obvious(actor, attempt.target);
        }
        Some(attempt)
    }

    fn bring_home(&self, game: &mut Game, actor: PlayerId, mission: Mission) {
        let d6 = game.dice_of_mission(actor, mission).d6();
        let haul = self.haul(&game.truth(actor), d6);
        let taken = match self.goal {
            Goal::Snoop(secret) => return game.reveal(actor, self.victim, secret),
            Goal::StealGold => {
                let taken = game.gold.pay(self.victim, actor, Budget::Infrastructure, haul);
                taken + game.gold.pay(self.victim, actor, Budget::Military, haul - taken)
            }
            Goal::CorruptResearch | Goal::StealResearch => {
                let points = &mut game.realms[self.victim].research.points;
                let taken = haul.min(*points);
                *points -= taken;
                game.realms[actor].research.points += flag(self.goal == Goal::StealResearch) * taken;
                taken
            }
        };
        let what = if self.goal == Goal::StealGold { "gold" } else { "research" };
        game.note(|| GameEvent::Haul { actor, victim: self.victim, what, taken });
    }
}

impl Action for Errand {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        self.goal.kind()
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.victim)
    }

    #[inline]
    fn allowed(&self, view: &View) -> bool {
        let suited = self.by == Operative::Spy
            || self.by == Operative::Inquisitor && matches!(self.goal, Goal::Snoop(_));
        suited
            && view.can_send((self.by, 1))
            && self.rules(view).entry.is_met(view)
            && view.rivals().has(self.victim)
    }

    fn cost(&self, view: &View) -> Cost {
        self.rules(view).entry.price()
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        Some(self.odds(view))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let game: &mut Game = game;
        game.launch(actor, Task::Errand(*self), (self.by, 1), self.rules(&game.view(actor)).duration)
    }

    fn tell(&self, names: &Names) -> String {
        let deed = match self.goal {
            Goal::Snoop(secret) => format!("snoop on the {}", secret.name()),
            Goal::StealGold => "steal the gold".to_owned(),
            Goal::CorruptResearch => "corrupt the research".to_owned(),
            Goal::StealResearch => "steal the research".to_owned(),
        };
        let whom = if self.by == Operative::Spy { "a spy" } else { "an inquisitor" };
        format!("sends {whom} to {deed} of {}", names.of(self.victim))
    }
}

impl Answer for Errand {
    const TOPICS: &[Topic] = &[Topic::Espionage];

    fn option(_: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self {
            victim: question.rival()?,
            goal: pick.of(&Goal::ALL)?,
            by: pick.of(&[Operative::Spy, Operative::Inquisitor])?,
        })
    }
}
