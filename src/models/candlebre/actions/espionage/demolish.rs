//! Blowing up a building.

use crate::models::candlebre::actions::prelude::*;

impl Demolish {
    /// If it is caught.
    pub fn honor_loss(&self, view: &View) -> f64 {
        view.facing(self.victim).at(self.province).by_level(&view.rules.espionage.demolish.honor_loss)
    }
}

impl Action for Demolish {
    fn kind(&self) -> ActionKind {
        ActionKind::Demolish
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.victim)
    }

    fn allowed(&self, view: &View) -> bool {
        view.own().staff[Operative::Demolitions] > 0
            && view.rules.espionage.demolish.entry.is_met(view)
            && view.is_rivals_land(self.victim, self.province)
            && view.land(self.province).buildings.has(self.building)
    }

    fn cost(&self, view: &View) -> Cost {
        view.rules.espionage.demolish.entry.price()
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let victim = Some(self.victim);
        let base = view
            .facing(victim)
            .at(self.province)
            .term(&view.rules.espionage.demolish.success, view.contest(victim));
        Some(Chance::percent(
            base + view.professional_bonus(victim) + view.mission_modifiers(victim, Some(self.province)),
        ))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let game: &mut Game = game;
        let rules = &game.rules[actor].espionage.demolish;
        game.realms[actor].staff[Operative::Demolitions] -= 1;
        let attempt =
            game.try_mission(Mission::Demolish, actor, Some(self.victim), chance, game.view(actor).traced());
        if attempt.success {
            game.raze(self.province, self.building);
            game.disturb(self.province);
            let spare = |game: &mut Game, troops: Troops| {
                troops.less(
                    troops.rolling(rules.collateral, &mut game.dice_of_mission(actor, Mission::Demolish)),
                )
            };
            game.provinces[self.province].garrison = spare(game, game.provinces[self.province].garrison);
            for id in game.provinces[self.province].armies {
                let survivors = spare(game, game.army(id).map(|army| army.troops).unwrap_or_default());
                game.update_army(id, |army| army.troops = survivors);
            }
        }
        let honor = self.honor_loss(&game.truth(actor));
        game.penalise_if_caught(&attempt, honor, Some(rules.standing_loss));
        attempt.success.into()
    }

    fn tell(&self, names: &Names) -> String {
        format!(
            "sets a bomb under the {} of {} in {}",
            self.building.words(),
            names.of(self.victim),
            names.place(self.province)
        )
    }
}

impl Answer for Demolish {
    const TOPICS: &[Topic] = &[Topic::Espionage];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let victim = question.rival().filter(|_| view.own().staff[Operative::Demolitions] > 0)?;
        let province = pick.of(&view.holdings(victim).provinces)?;
        Some(Self { victim, province, building: pick.among(view.land(province).buildings.iter())? })
    }
}
