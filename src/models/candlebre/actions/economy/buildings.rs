//! Provincial improvements.

use crate::models::candlebre::actions::prelude::*;

impl Action for Build {
    fn kind(&self) -> ActionKind {
        ActionKind::BuildMarket.plus(self.building as usize)
    }

    #[inline(always)]
    fn allowed(&self, view: &View) -> bool {
        let (land, rules) = (view.land(self.province), &view.rules.buildings);
        land.buildings.has_room_for(self.building)
            && (self.building != Building::Fort || land.fort < rules.max_fort)
            && land.owner == Some(view.me)
            && view.level(Track::Infrastructure) >= rules[self.building].infrastructure
            && view.level(Track::Espionage) >= rules[self.building].espionage
            && (self.building != Building::InquisitorOffice || view.own().clergy)
    }

    #[inline(always)]
    fn cost(&self, view: &View) -> Cost {
        let partners = view.pacts().partners(view.me, Arrangement::Guilders);
        let members = if partners.is_empty() { 0 } else { partners.size() + 1 };
        let discount = (members as f64 * view.rules.diplomacy.guilders.share).min(1.0);
        Cost::infrastructure(
            view.rules.buildings[self.building].cost * (1.0 - discount) * view.rules.difficulty.production,
        )
    }

    fn perform(&self, game: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        game.erect(self.province, self.building);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("builds: {} in {}", self.building.words(), names.place(self.province))
    }
}

impl Answer for Build {
    const TOPICS: &[Topic] = &[Topic::Build];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { province: pick.of(&view.own().holdings.provinces)?, building: pick.of(Building::ALL)? })
    }
}
