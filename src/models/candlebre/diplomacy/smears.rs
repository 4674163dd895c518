//! Attacks on a reputation: censure for the most honorable, and the three that infamy unlocks.

use super::court::Courtly;
use crate::models::candlebre::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smear {
    pub victim: Faction,
    pub how: Slur,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slur {
    Censure,
    /// The honor that the victim loses goes to a third faction, if one is named.
    Embarrass {
        beneficiary: Option<Faction>,
    },
    Malign,
    Slander,
}

impl Smear {
    fn courtly(&self) -> Courtly {
        match self.how {
            Slur::Censure => Courtly::Censure,
            Slur::Embarrass { .. } => Courtly::Embarrass,
            Slur::Malign => Courtly::Malign,
            Slur::Slander => Courtly::Slander,
        }
    }
}

impl Action for Smear {
    fn kind(&self) -> ActionKind {
        match self.how {
            Slur::Censure => ActionKind::Censure,
            Slur::Embarrass { .. } => ActionKind::Embarrass,
            Slur::Malign => ActionKind::Malign,
            Slur::Slander => ActionKind::Slander,
        }
    }

    fn target(&self) -> Option<Faction> {
        Some(self.victim)
    }

    fn allowed(&self, view: &View) -> bool {
        let third_parties = view.rivals().without(self.victim);
        let well_named = match self.how {
            Slur::Embarrass { beneficiary } => {
                beneficiary.map_or(third_parties.is_empty(), |f| third_parties.has(f))
            }
            _ => true,
        };
        self.courtly().is_open(view) && view.rivals().has(self.victim) && well_named
    }

    fn cost(&self, view: &View) -> Cost {
        self.courtly().cost(view)
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let rules = &view.rules.diplomacy;
        let formula = match self.how {
            Slur::Censure => &rules.censure.success,
            Slur::Embarrass { .. } => &rules.embarrass.success,
            Slur::Malign => &rules.malign.success,
            Slur::Slander => &rules.slander.success,
        };
        let (level, rival_level) =
            (view.honor().level(view.me).into(), view.honor().level(self.victim).into());
        Some(Chance::percent(view.formula(formula, inputs::Levels { level, rival_level })))
    }

    fn perform(&self, game: &mut Game, actor: Faction, chance: Chance) -> Outcome {
        self.courtly().start_cooldown(game, actor);
        if !game.dice(actor, Mechanic::Diplomacy).hits(chance) {
            return Outcome::Failure;
        }
        let (rules, victim) = (&game.rules[actor].diplomacy, self.victim);
        let (allies, others) = (game.pacts.allies(victim), game.living - game.pacts.allies(victim));
        match self.how {
            Slur::Censure => game.offend(others, victim, rules.censure.standing_loss, StandingCause::Censure),
            Slur::Embarrass { beneficiary } => {
                game.change_honor(victim, -rules.embarrass.honor, HonorCause::Embarrassment);
                game.realms[victim].embarrassment += rules.embarrass.honor;
                beneficiary.inspect(|&third| {
                    game.change_honor(third, rules.embarrass.honor, HonorCause::Embarrassment)
                });
            }
            Slur::Malign => {
                game.offend(others, victim, rules.malign.standing_loss, StandingCause::Malign);
                game.sway(
                    allies,
                    victim,
                    rules.malign.standing_loss,
                    -rules.malign.ally_factor,
                    StandingCause::Malign,
                );
            }
            Slur::Slander => {
                // The count starts with the victim's next turn, which may still be to come in this one.
                let next = game.turn + u32::from(victim < actor);
                let until = next + game.dice(actor, Mechanic::Diplomacy).span(rules.slander.turns);
                let holdings = &mut game.realms[victim].holdings;
                holdings.slandered_until = holdings.slandered_until.max(until);
                holdings.provinces.iter().for_each(|&id| game.provinces[id].land.shielded = false);
            }
        }
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        let verb = match self.how {
            Slur::Censure => "censures",
            Slur::Embarrass { .. } => "embarrasses",
            Slur::Malign => "maligns",
            Slur::Slander => "slanders",
        };
        format!("{verb} {}", names.of(self.victim))
    }
}

/// Wins back with influence some of the honor lost to embarrassment since its last turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OffsetEmbarrassment {
    pub honor: f64,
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

    fn perform(&self, game: &mut Game, actor: Faction, _: Chance) -> Outcome {
        game.change_honor(actor, self.honor, HonorCause::Embarrassment);
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("spends influence to win back {:.0} honor", self.honor)
    }
}

impl Game<'_> {
    pub fn answer_embarrassment(&mut self, faction: Faction) {
        if self.realms[faction].embarrassment > 0.0 {
            self.consult(faction, Question::Embarrassment);
            self.realms[faction].embarrassment = 0.0;
        }
    }
}
