//! Coordinated battle plans: an ally states its plan, and may be talked into attacking another province.

use super::overture::Overture;
use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    /// What an ally says it means to attack: the common enemy's province that is nearest to its largest army.
    pub fn plan_of(&self, ally: PlayerId) -> Option<ProvinceId> {
        let (_, camp) = self.main_army(ally)?;
        let enemies = self.pacts().enemies(self.me) & self.pacts().enemies(ally);
        let lands = enemies.flat_map(|enemy| self.holdings(enemy).provinces.iter().copied());
        lands.min_by_key(|&id| self.map().distance(camp, id))
    }

    /// What the ally then advises: the nearest other province of that enemy on this faction's border.
    fn advice_beside(&self, plan: ProvinceId) -> Option<ProvinceId> {
        let lands = self.holdings(self.land(plan).owner?).provinces.iter().copied();
        lands
            .filter(|&id| id != plan && self.land(id).borders.has(self.me))
            .min_by_key(|&id| self.map().distance(plan, id))
    }
}

impl Action for Coordinate {
    const ROLLS_AT_ONCE: bool = false;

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
            && view.main_army(self.ally).is_some()
            && !view
                .promises()
                .any(|promise| promise.by == self.ally && promise.duty == Duty::Assault(self.province))
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::infrastructure(view.rules.diplomacy.coordinate.cost)
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let (_, at) = view.main_army(self.ally).filter(|_| !view.chooses(self.ally))?;
        if view.plan_of(self.ally) == Some(self.province) {
            return Some(Chance::percent(view.term("its own plan", 100.0)));
        }
        let provinces_between = view.map().distance(at, self.province).saturating_sub(1).into();
        let inputs = inputs::Coordinate { provinces_between, turns: view.treaty_age(self.ally).into() };
        let base =
            view.facing(self.ally).at(self.province).term(&view.rules.diplomacy.coordinate.accept, inputs);
        let leaning = view.willingness(view.rules_of(self.ally).diplomacy.coordinate.willingness);
        Some(Chance::percent(base + leaning + view.goodwill(self.ally)))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let view = game.view(actor);
        if let Some(province) = view.plan_of(self.ally) {
            let advice = view.advice_beside(province);
            game.note(|| GameEvent::Plan { ally: self.ally, listener: actor, province, advice });
        }
        game.propose(actor, self)
    }

    fn tell(&self, names: &Names) -> String {
        format!("asks {} to march on {}", names.of(self.ally), names.place(self.province))
    }
}

impl Overture for Coordinate {
    fn recipient(&self) -> PlayerId {
        self.ally
    }

    /// A new plan takes the place of an earlier one.
    fn seal(&self, game: &mut Context, from: PlayerId) {
        game.promises
            .retain(|promise| !(promise.by == self.ally && matches!(promise.duty, Duty::Assault(_))));
        game.promise(self.ally, from, Duty::Assault(self.province));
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
