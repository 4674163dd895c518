//! The diplomatic incident, alone or in collusion with an ally: one faction is wronged and another blamed.

use crate::models::candlebre::actions::prelude::*;

impl Incident {
    fn entry<'a>(&self, view: &View<'a>) -> (&'a EntryRules, u8) {
        let (incident, collusion) = (&view.rules.espionage.incident, &view.rules.espionage.collusion);
        if self.ally.is_some() {
            (&collusion.entry, collusion.diplomacy)
        } else {
            (&incident.entry, incident.diplomacy)
        }
    }

    pub fn impact(&self, view: &View) -> f64 {
        view.facing(self.wronged).eval(&view.rules.espionage.incident.impact, view.espi())
    }

    /// Only an honorable faction has any to lose by it.
    pub fn honor(&self, view: &View) -> f64 {
        let loss = view
            .facing(self.wronged)
            .eval(&view.rules.espionage.incident.honor_loss, inputs::Impact { impact: self.impact(view) });
        flag(view.honor().of(view.me) > 0.0) * loss
    }

    /// The chance of being caught after a failure.
    pub fn exposure(&self, view: &View) -> Chance {
        let rules = &view.rules.espionage;
        Chance::percent(
            view.facing(self.wronged).eval(&rules.incident.caught, view.contest(Some(self.wronged)))
                - flag(self.ally.is_some()) * rules.collusion.alibi,
        )
    }

    /// `None` with no ally to ask, or with one who chooses.
    fn agreement(&self, view: &View) -> Option<Chance> {
        self.ally.and_then(|ally| {
            let inputs = inputs::Collusion {
                turns: view.treaty_age(ally).into(),
                standing: view.standing(ally, view.me),
                standing_with_targets: view.standing(ally, self.wronged) + view.standing(ally, self.framed),
            };
            view.by_formula(ally, || {
                view.facing(ally).eval(&view.rules.espionage.collusion.accept, inputs)
                    + view.quietly().goodwill(ally)
            })
        })
    }

    fn odds(&self, view: &View) -> Chance {
        let (rules, wronged) = (&view.rules.espionage, Some(self.wronged));
        let base = view.facing(wronged).term(&rules.incident.success, view.contest(wronged));
        let help = view.term("collusion", flag(self.ally.is_some()) * rules.collusion.bonus);
        Chance::percent(
            base + help + view.professional_bonus(wronged) + view.mission_modifiers(wronged, None),
        )
    }
}

impl Action for Incident {
    fn kind(&self) -> ActionKind {
        if self.ally.is_some() { ActionKind::Collusion } else { ActionKind::Incident }
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.framed)
    }

    fn allowed(&self, view: &View) -> bool {
        let (entry, diplomacy) = self.entry(view);
        let helps = |ally| view.status(ally).is_allied() && ally != self.wronged && ally != self.framed;
        view.own().staff[Operative::Spy] > 0
            && entry.is_met(view)
            && view.may_propose(self.framed, diplomacy)
            && view.rivals().without(self.framed).has(self.wronged)
            && self.ally.is_none_or(helps)
    }

    fn cost(&self, view: &View) -> Cost {
        self.entry(view).0.price()
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let (odds, agreement) = (self.odds(view), self.agreement(view).unwrap_or(Chance::SURE));
        view.term("the ally may refuse", -100.0 * odds.fraction() * (1.0 - agreement.fraction()));
        Some(odds.and(agreement))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage, Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let truth = game.truth(actor);
        let (odds, exposure, agreement) = (self.odds(&truth), self.exposure(&truth), self.agreement(&truth));
        let (impact, honor) = (self.impact(&truth), self.honor(&truth));
        if self.ally.is_some_and(|ally| !game.request(actor, ally, *self, agreement)) {
            game.call_off(Mission::Collusion, actor, Some(self.wronged));
            return if agreement.is_some() { Outcome::Failure } else { Outcome::Declined };
        }
        game.realms[actor].staff[Operative::Spy] -= 1;
        let mission = if self.ally.is_some() { Mission::Collusion } else { Mission::Incident };
        let attempt = game.try_mission(mission, actor, Some(self.wronged), odds, exposure);
        for (party, other) in [(self.wronged, self.framed), (self.framed, self.wronged)] {
            if attempt.success {
                game.change_standing(party, other, -impact, StandingCause::Incident);
            } else if attempt.caught {
                game.change_standing(party, actor, -impact, StandingCause::Incident);
                game.remember(party, actor, false);
            }
        }
        game.penalise_if_caught(&attempt, honor, None);
        attempt.success.into()
    }

    fn tell(&self, names: &Names) -> String {
        let help = self.ally.map_or(String::new(), |ally| format!(", with the help of {}", names.of(ally)));
        format!("stages an incident between {} and {}{help}", names.of(self.wronged), names.of(self.framed))
    }
}

impl Answer for Incident {
    const TOPICS: &[Topic] = &[Topic::Espionage];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let ally = if pick.flag() { Some(pick.among(view.pacts().allies(view.me))?) } else { None };
        Some(Self { wronged: pick.among(view.rivals())?, framed: question.rival()?, ally })
    }
}
