//! Coordinated battle plans: an ally's largest army is pointed at a common enemy's province.

use crate::models::candlebre::actions::prelude::*;

impl Action for Coordinate {
    fn kind(&self) -> ActionKind {
        ActionKind::Coordinate
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.ally)
    }

    fn allowed(&self, view: &View) -> bool {
        let common_enemies = view.pacts().enemies(view.me) & view.pacts().enemies(self.ally);
        view.status(self.ally).is_allied()
            && view.level(Track::Diplomacy) >= view.rules.diplomacy.coordinate.level
            && view.land(self.province).owner.is_some_and(|owner| common_enemies.has(owner))
            && view.main_army(self.ally).is_some_and(|(_, _, objective)| objective != Some(self.province))
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::infrastructure(view.rules.diplomacy.coordinate.cost)
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let (_, at, _) = view.main_army(self.ally)?;
        let provinces_between = view.map().distance(at, self.province).saturating_sub(1).into();
        let inputs = inputs::Coordinate { provinces_between, turns: view.treaty_age(self.ally).into() };
        let base = view.formula(&view.rules.diplomacy.coordinate.accept, inputs);
        let leaning = view.willingness(view.rules_of(self.ally).diplomacy.coordinate.willingness);
        Some(Chance::percent(base + leaning + view.goodwill(self.ally)))
    }

    fn aid(&self) -> Option<Aid> {
        Some(Aid::Diplomacy)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let army = game
            .view(actor)
            .main_army(self.ally)
            .filter(|_| game.put_treaty(actor, self.ally, *self, chance));
        if let Some((id, ..)) = army {
            game.update_army(id, |army| army.objective = Some(self.province));
        }
        army.is_some().into()
    }

    fn tell(&self, names: &Names) -> String {
        format!("asks {} to march on {}", names.of(self.ally), names.place(self.province))
    }
}

impl Answer for Coordinate {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let ally = question.rival().filter(|&ally| view.status(ally).is_allied())?;
        let enemy = pick.among(view.pacts().enemies(view.me))?;
        Some(Self { ally, province: pick.of(&view.holdings(enemy).provinces)? })
    }
}
