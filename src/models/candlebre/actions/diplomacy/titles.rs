//! Lands and titles: a share of the income of another faction's province.

use crate::models::candlebre::actions::prelude::*;

impl Action for NullifyTitles {
    fn kind(&self) -> ActionKind {
        ActionKind::NullifyTitles
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.holder)
    }

    fn allowed(&self, view: &View) -> bool {
        let land = view.land(self.province);
        land.owner == Some(view.me) && land.titles == Some(self.holder)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.alter_land(self.province, |land| land.titles = None);
        let loss = game.rules[actor].diplomacy.titles.nullified;
        game.offend(PlayerSet::only(self.holder), actor, loss, StandingCause::Titles);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("voids the titles of {} in {}", names.of(self.holder), names.place(self.province))
    }
}

impl Answer for NullifyTitles {
    const TOPICS: &[Topic] = &[Topic::Titles];

    fn fits(&self, question: &Question) -> bool {
        matches!(*question, Question::Titles { province, .. } if province == self.province)
    }

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        let Question::Titles { province, holder } = *question else { return None };
        Some(Self { province, holder })
    }
}

impl Game<'_> {
    pub fn pay_titles(&mut self, owner: PlayerId) {
        let holdings = &self.realms[owner].holdings;
        if holdings.titled == 0 {
            return;
        }
        let share = self.book.common.diplomacy.titles.share;
        for land in holdings.provinces.iter().map(|&id| &self.provinces[id].land) {
            if let Some(holder) = land.titles {
                self.gold.pay(owner, holder, Budget::Infrastructure, share * land.income);
            }
        }
    }
}

impl Context<'_, '_> {
    /// After a province has changed hands.
    pub fn review_titles(&mut self, province: ProvinceId) {
        let Some(holder) = self.provinces[province].land.titles else { return };
        let Some(owner) = self.owner(province).filter(|&owner| owner != holder) else {
            return self.alter_land(province, |land| land.titles = None);
        };
        if self.consult(owner, &Question::Titles { province, holder }).is_none() {
            let gain = self.rules[owner].diplomacy.titles.protected;
            self.please(PlayerSet::only(holder), owner, gain, StandingCause::Titles);
        }
    }
}
