//! Spies settled in foreign provinces, who report the troops there.

use crate::models::candlebre::actions::prelude::*;

impl Action for PlaceSpy {
    fn kind(&self) -> ActionKind {
        if self.professional { ActionKind::PlantSpy } else { ActionKind::PlaceSpy }
    }

    fn target(&self) -> Option<PlayerId> {
        self.owner
    }

    fn allowed(&self, view: &View) -> bool {
        let able = match self.professional {
            true => view.own().staff[Operative::Spy] > 0,
            false => view.rules.espionage.place_spy.entry.is_met(view),
        };
        let may_enlist = || self.professional && self.owner.is_some() && view.sees_army_in(self.province);
        able && (!self.enlists || may_enlist())
            && view.land(self.province).owner == self.owner
            && self.owner != Some(view.me)
    }

    fn cost(&self, view: &View) -> Cost {
        let rules = &view.rules.espionage;
        if self.professional {
            Cost { spy_points: rules.plant_spy.points, ..Cost::FREE }
        } else {
            rules.place_spy.entry.price()
        }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let rules = &view.rules.espionage;
        let base = view
            .facing(self.owner)
            .at(self.province)
            .term(&rules.place_spy.success, view.contest(self.owner));
        let training = view.term("professional", flag(self.professional) * rules.plant_spy.bonus);
        Some(Chance::percent(base + training + view.mission_modifiers(self.owner, Some(self.province))))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let mission = if self.professional { Mission::PlantSpy } else { Mission::PlaceSpy };
        let noticed = if self.owner.is_some() { Chance::SURE } else { Chance::NEVER };
        let attempt = game.try_mission(mission, actor, self.owner, chance, noticed);
        game.realms[actor].staff[Operative::Spy] -= u32::from(self.professional);
        game.add_agent(actor, self.province, self.professional, self.owner.filter(|_| attempt.caught));
        let host = game.provinces[self.province].armies.into_iter().find(|army| army.faction != actor);
        if let Some(army) = host.filter(|_| self.enlists) {
            game.update_army(army, |army| army.infiltrators.set(actor, true));
        }
        game.penalise_if_obvious(actor, self.owner);
        attempt.success.into()
    }

    fn tell(&self, names: &Names) -> String {
        let deed = match (self.professional, self.enlists) {
            (true, true) => "has a professional spy enlist in the army",
            (true, false) => "settles a professional spy",
            (false, _) => "hires a provincial spy",
        };
        format!("{deed} in {}", names.place(self.province))
    }
}

impl Answer for PlaceSpy {
    const TOPICS: &[Topic] = &[Topic::Espionage];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let owner = pick.of(&[question.rival(), None])?;
        let province = pick.among(view.map().ids().filter(|&id| view.land(id).owner == owner))?;
        Some(Self { province, owner, professional: pick.flag(), enlists: pick.flag() })
    }
}

impl Action for DismissSpy {
    fn kind(&self) -> ActionKind {
        ActionKind::DismissSpy
    }

    fn allowed(&self, view: &View) -> bool {
        view.watches(self.0)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.recall_agents(actor, self.0);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("stands down its spies in {}", names.place(self.0))
    }
}

impl Answer for DismissSpy {
    const TOPICS: &[Topic] = &[Topic::Staff];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.among(view.map().ids().filter(|&id| view.watches(id))).map(Self)
    }
}
