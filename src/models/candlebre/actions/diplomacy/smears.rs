//! Embarrassment and slander, which infamy unlocks.

use crate::models::candlebre::actions::prelude::*;

impl Smear {
    fn court_action(&self) -> CourtAction {
        match self.how {
            SmearKind::Embarrass => CourtAction::Embarrass,

            SmearKind::Slander => CourtAction::Slander,
        }
    }
}

impl Action for Smear {
    fn kind(&self) -> ActionKind {
        match self.how {
            SmearKind::Embarrass => ActionKind::Embarrass,

            SmearKind::Slander => ActionKind::Slander,
        }
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.victim)
    }

    fn allowed(&self, view: &View) -> bool {
        let third_parties = view.rivals().without(self.victim);
        let well_named = match self.how {
            SmearKind::Embarrass => {
                self.beneficiary.map_or(third_parties.is_empty(), |f| third_parties.has(f))
            }
            SmearKind::Slander => self.beneficiary.is_none(),
        };
        self.court_action().is_open(view) && view.rivals().has(self.victim) && well_named
    }

    fn cost(&self, view: &View) -> Cost {
        self.court_action().cost(view)
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let rules = &view.rules.diplomacy;
        let formula = match self.how {
            SmearKind::Embarrass => &rules.embarrass.success,

            SmearKind::Slander => &rules.slander.success,
        };
        let (level, rival_level) =
            (view.honor().level(view.me).into(), view.honor().level(self.victim).into());
        Some(Chance::percent(
            view.facing(self.victim).term(formula, inputs::Levels { level, rival_level }) + view.persuasion(),
        ))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let game: &mut Game = game;
        self.court_action().start_cooldown(game, actor);
        if !game.dice_of_overture(actor, self.victim, self.kind()).hits(chance) {
            return Outcome::Failure;
        }
        let (rules, victim) = (&game.rules[actor].diplomacy, self.victim);
        match self.how {
            SmearKind::Embarrass => {
                game.realms[victim].embarrassment += rules.embarrass.honor;
                if let Some(third) = self.beneficiary {
                    game.dealings[(victim, third)].embarrassment += rules.embarrass.honor;
                }
            }
            SmearKind::Slander => {
                // The count starts with the victim's next turn, which may still be to come in this one.
                let next = game.turn + u32::from(victim < actor);
                let until =
                    next + game.dice_of_overture(actor, self.victim, self.kind()).span(rules.slander.turns);
                let holdings = &mut game.realms[victim].holdings;
                holdings.slandered_until = holdings.slandered_until.max(until);
                holdings.provinces.iter().for_each(|&id| game.provinces[id].land.shielded = false);
            }
        }
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        let verb = match self.how {
            SmearKind::Embarrass => "embarrasses",

            SmearKind::Slander => "slanders",
        };
        format!("{verb} {}", names.of(self.victim))
    }
}

impl Answer for Smear {
    const TOPICS: &[Topic] = &[Topic::Court];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        let (victim, how) = (pick.among(view.rivals())?, pick.of(SmearKind::ALL)?);
        let beneficiary =
            (how == SmearKind::Embarrass).then(|| pick.among(view.rivals().without(victim))).flatten();
        Some(Self { victim, how, beneficiary })
    }
}

impl OffsetEmbarrassment {
    /// The most honor that it stands to lose, and can pay for.
    pub fn most(view: &View) -> f64 {
        let own = view.own();
        own.embarrassment.min((own.influence / view.rules.diplomacy.embarrass.offset_cost.max(1e-9)).floor())
    }
}

impl Action for OffsetEmbarrassment {
    fn kind(&self) -> ActionKind {
        ActionKind::OffsetEmbarrassment
    }

    fn allowed(&self, view: &View) -> bool {
        self.honor > 0.0 && self.honor <= view.own().embarrassment
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::influence(self.honor * view.rules.diplomacy.embarrass.offset_cost)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.realms[actor].embarrassment -= self.honor;
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("spends influence to keep {:.0} honor", self.honor)
    }
}

impl Answer for OffsetEmbarrassment {
    const TOPICS: &[Topic] = &[Topic::Embarrassment];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        let most = Self::most(view);
        Some(Self { honor: pick.amount(&[most, (most / 2.0).floor()])? })
    }
}

impl Context<'_, '_> {
    /// Whatever loss the victim does not prevent goes to those whom its enemies named.
    pub fn answer_embarrassment(&mut self, faction: PlayerId) {
        if self.realms[faction].embarrassment > 0.0 {
            self.consult(faction, &Question::Embarrassment);
            let lost = std::mem::take(&mut self.realms[faction].embarrassment);
            self.change_honor(faction, -lost, HonorCause::Embarrassment);
            let named: f64 =
                self.rivals(faction).map(|third| self.dealings[(faction, third)].embarrassment).sum();
            for third in self.rivals(faction).filter(|_| named > 0.0) {
                let due = std::mem::take(&mut self.dealings[(faction, third)].embarrassment);
                self.change_honor(third, due * lost / named, HonorCause::Embarrassment);
            }
        }
    }
}
