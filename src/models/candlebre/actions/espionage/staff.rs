//! Training operatives, and attaching spies to armies.

use crate::models::candlebre::actions::prelude::*;

impl Train {
    pub fn is_unlocked(view: &View, operative: Operative) -> bool {
        let (rules, espionage) = (&view.rules.espionage, view.level(Track::Espionage));
        match operative {
            Operative::Spy => espionage >= rules.spy.level,
            Operative::Demolitions => espionage >= rules.demolitions.level,
            Operative::Inquisitor => {
                espionage >= rules.inquisitor.level
                    && view.level(Track::Infrastructure) >= rules.inquisitor.infrastructure
            }
        }
    }

    /// The buildings of which the province needs one.
    pub fn schools(view: &View, operative: Operative) -> &'static [Building] {
        match operative {
            Operative::Inquisitor => Building::HOLY,
            _ if view.rules.espionage.spy.tavern_serves => Building::DENS,
            _ => &[Building::Guild],
        }
    }
}

impl Action for Train {
    fn kind(&self) -> ActionKind {
        ActionKind::TrainSpy.plus(self.operative as usize)
    }

    fn allowed(&self, view: &View) -> bool {
        let Some(province) = view.own_province(self.province) else { return false };
        let busy = if self.operative == Operative::Inquisitor {
            province.trained_inquisitor
        } else {
            province.trained_spy
        };
        !busy
            && province.land.buildings.has_any(Self::schools(view, self.operative))
            && Self::is_unlocked(view, self.operative)
    }

    fn cost(&self, view: &View) -> Cost {
        let rules = &view.rules.espionage;
        match self.operative {
            Operative::Spy => Cost { spy_points: rules.spy.points, ..Cost::military(rules.spy.cost) },
            Operative::Demolitions => Cost::military(rules.demolitions.cost),
            Operative::Inquisitor => {
                Cost { influence: rules.inquisitor.influence, ..Cost::military(rules.inquisitor.cost) }
            }
        }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let province = &mut game.provinces[self.province];
        match self.operative {
            Operative::Inquisitor => province.trained_inquisitor = true,
            _ => province.trained_spy = true,
        }
        game.realms[actor].staff[self.operative] += 1;
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        let whom = match self.operative {
            Operative::Spy => "a spy",
            Operative::Demolitions => "a demolitions expert",
            Operative::Inquisitor => "an inquisitor",
        };
        format!("trains {whom} in {}", names.place(self.province))
    }
}

impl Answer for Train {
    const TOPICS: &[Topic] = &[Topic::Staff];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { operative: pick.of(Operative::ALL)?, province: pick.of(&view.own().holdings.provinces)? })
    }
}

impl Action for EmbedSpy {
    fn kind(&self) -> ActionKind {
        ActionKind::EmbedSpy
    }

    fn allowed(&self, view: &View) -> bool {
        view.own().staff[Operative::Spy] > 0 && view.army(self.0).is_some()
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.realms[actor].staff[Operative::Spy] -= 1;
        game.update_army(self.0, |army| army.spies += 1);
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("attaches a spy to army {}", self.0.slot() + 1)
    }
}

impl Answer for EmbedSpy {
    const TOPICS: &[Topic] = &[Topic::Staff];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.among(ArmyId::all(view.me)).map(Self)
    }
}

impl Game<'_> {
    /// Inquisitors are paid in mana, and one at home leaves in each turn that it runs short.
    pub fn keep_inquisitors(&mut self, faction: PlayerId) {
        let realm = &mut self.realms[faction];
        let away: u32 = realm.operations.iter().map(|operation| operation.away(Operative::Inquisitor)).sum();
        let idle = &mut realm.staff[Operative::Inquisitor];
        let due = f64::from(*idle + away) * self.rules[faction].espionage.inquisitor.upkeep;
        *idle = idle.saturating_sub(u32::from(due > realm.mana));
        realm.mana = (realm.mana - due).max(0.0);
    }
}
