//! Rebellion and subversion: a new province, or a war.

use crate::models::candlebre::actions::prelude::*;

pub struct UprisingTerms<'a> {
    pub entry: &'a EntryRules,
    pub duration: Span,
    pub spies: u32,
    pub guilds: u32,
}

impl Uprising {
    pub fn terms<'a>(view: &View<'a>, subvert: bool) -> UprisingTerms<'a> {
        let (subversion, rebellion) = (&view.rules.espionage.subvert, &view.rules.espionage.rebellion);
        match subvert {
            true => UprisingTerms {
                entry: &subversion.entry,
                duration: subversion.duration,
                spies: subversion.spies,
                guilds: subversion.guilds,
            },
            false => UprisingTerms {
                entry: &rebellion.entry,
                duration: rebellion.duration,
                spies: rebellion.spies,
                guilds: rebellion.guilds,
            },
        }
    }

    fn scene<'a>(&self, view: &'a View) -> Scene<'a> {
        view.facing(self.victim).at(self.province)
    }

    /// The chance before clamping, and before the owner resists.
    pub fn points(&self, view: &View) -> f64 {
        let (rules, land) = (&view.rules.espionage, view.land(self.province));
        let inputs::Contest { espi, rival_espi } = view.contest(self.victim);
        let guilds_of = |faction| f64::from(view.holdings(faction).buildings[Building::Guild]);
        let (guilds, rival_guilds) = (guilds_of(view.me), self.victim.map_or(0.0, guilds_of));
        let (adjacent, fort) = (flag(land.borders.has(view.me)), land.fort.into());
        let base = if self.subvert {
            self.scene(view).term(
                &rules.subvert.success,
                inputs::Subversion { espi, rival_espi, guilds, rival_guilds, adjacent, fort },
            )
        } else {
            let units = view.troops_in(self.province).count().into();
            self.scene(view).term(
                &rules.rebellion.success,
                inputs::Rebellion { espi, rival_espi, guilds, rival_guilds, adjacent, units, fort },
            )
        };
        let funding = view.term("funding", flag(self.funded) * rules.uprising.funding_bonus);
        let general = || {
            view.professional_bonus(self.victim)
                + view.magic()
                + view.defences(self.victim, Some(self.province))
        };
        base + funding + if rules.uprising.general_modifiers { general() } else { 0.0 }
    }

    pub(super) fn resolve(&self, game: &mut Context, actor: PlayerId) -> Option<Attempt> {
        let mission = if self.subvert { Mission::Subvert } else { Mission::Rebellion };
        if game.owner(self.province) != self.victim {
            return game.call_off(mission, actor, self.victim);
        }
        let question = Question::Uprising { province: self.province, by: actor };
        let resistance = match self.victim {
            Some(owner) if game.consult(owner, &question).is_some() => {
                game.rules[owner].espionage.uprising.resistance
            }
            _ => 0.0,
        };
        let odds = game.explained(actor, |truth| {
            Chance::percent(self.points(truth) + truth.term("resistance", -resistance))
        });
        let attempt = game.try_explained_mission(mission, actor, self.victim, odds, Chance::SURE);
        game.penalise_if_obvious(actor, self.victim);
        match (attempt.success, self.victim) {
            (true, _) if self.subvert => self.turn_province(game, actor),
            (true, _) => {
                let rules = &game.rules[actor].espionage.rebellion;
                game.transfer(
                    self.province,
                    Some(actor).filter(|_| !rules.turns_neutral),
                    Transfer::Rebellion,
                );
                game.provinces[self.province].land.closed_until = game.turn + rules.closed_turns;
            }
            (false, Some(victim)) => {
                let (rules, allies) = (&game.rules[actor].espionage.uprising, game.pacts.allies(victim));
                let others = game.rivals(victim) - allies;
                game.make_war(actor, victim);
                game.offend(allies, actor, rules.ally_standing, StandingCause::Uprising);
                game.offend(others, actor, rules.other_standing, StandingCause::Uprising);
            }
            (false, None) => {}
        }
        Some(attempt)
    }

    fn turn_province(&self, game: &mut Context, actor: PlayerId) {
        let (garrison, roll) =
            (game.provinces[self.province].garrison, game.rules[actor].espionage.subvert.turncoat);
        let mut turncoats = match self.victim {
            Some(_) => garrison.rolling(roll, &mut game.dice_of_mission(actor, Mission::Subvert)),
            None => garrison,
        };
        game.provinces[self.province].garrison = garrison.less(turncoats);
        for id in game.provinces[self.province].armies.filter(|id| Some(id.faction) == self.victim) {
            let troops = game.army(id).map(|army| army.troops).unwrap_or_default();
            let leaving = troops.rolling(roll, &mut game.dice_of_mission(actor, Mission::Subvert));
            game.update_army(id, |army| army.troops = troops.less(leaving));
            turncoats += leaving;
        }
        game.transfer(self.province, Some(actor), Transfer::Subversion);
        game.provinces[self.province].garrison = turncoats;
    }
}

impl Action for Uprising {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        if self.subvert { ActionKind::Subvert } else { ActionKind::Rebellion }
    }

    fn target(&self) -> Option<PlayerId> {
        self.victim
    }

    fn allowed(&self, view: &View) -> bool {
        let plot = Self::terms(view, self.subvert);
        view.can_send((Operative::Spy, plot.spies))
            && plot.entry.is_met(view)
            && view.own().holdings.buildings[Building::Guild] >= plot.guilds
            && view.land(self.province).owner == self.victim
            && self.victim.map_or(self.subvert, |victim| victim != view.me)
    }

    fn cost(&self, view: &View) -> Cost {
        let (price, income) =
            (Self::terms(view, self.subvert).entry.price(), view.land(self.province).income);
        let funding = flag(self.funded)
            * self
                .scene(view)
                .eval(&view.rules.espionage.uprising.funding_cost, inputs::Income { income })
                .max(0.0);
        Cost { gold: price.gold + funding, ..price }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        Some(Chance::percent(self.points(view)))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let UprisingTerms { duration, spies, .. } = Self::terms(&game.view(actor), self.subvert);
        game.launch(actor, Task::Uprising(*self), (Operative::Spy, spies), duration)
    }

    fn tell(&self, names: &Names) -> String {
        let deed = if self.subvert { "subvert" } else { "sow rebellion in" };
        format!("sends spies to {deed} {} of {}", names.place(self.province), names.owner(self.victim))
    }
}

impl Answer for Uprising {
    const TOPICS: &[Topic] = &[Topic::Espionage];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let owner = pick.of(&[question.rival(), None])?;
        let province = pick.among(view.map().ids().filter(|&id| view.land(id).owner == owner))?;
        Some(Self { province, victim: owner, subvert: pick.flag(), funded: pick.flag() })
    }
}

impl Resist {
    pub fn price(view: &View, province: ProvinceId) -> f64 {
        let income = view.land(province).income;
        view.alone()
            .at(province)
            .eval(&view.rules.espionage.uprising.resistance_cost, inputs::Income { income })
            .max(0.0)
    }

    /// The honor that must be paid, since influence and gold do not cover the price.
    pub fn shortfall(view: &View, province: ProvinceId) -> f64 {
        (Self::price(view, province) - view.own().influence - view.gold(Budget::Military)).max(0.0).ceil()
    }
}

impl Action for Resist {
    fn kind(&self) -> ActionKind {
        ActionKind::ResistUprising
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.against)
    }

    fn allowed(&self, view: &View) -> bool {
        view.own_province(self.province).is_some()
            && (0.0..=view.honor().of(view.me).max(0.0)).contains(&self.honor)
    }

    fn cost(&self, view: &View) -> Cost {
        let rest = (Self::price(view, self.province) - self.honor).max(0.0);
        let influence = rest.min(view.own().influence);
        Cost { influence, ..Cost::military(rest - influence) }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.change_honor(actor, -self.honor, HonorCause::Uprising);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("pays to keep {} loyal", names.place(self.province))
    }
}

impl Answer for Resist {
    const TOPICS: &[Topic] = &[Topic::Uprising];

    fn fits(&self, question: &Question) -> bool {
        matches!(*question, Question::Uprising { province, .. } if province == self.province)
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let Question::Uprising { province, by: against } = *question else { return None };

        Some(Self {
            province,
            against,
            honor: pick.amount(&[Self::shortfall(view, province), Self::price(view, province).ceil()])?,
        })
    }
}
