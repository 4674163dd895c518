//! The order of play.

mod setup;
mod victory;

use super::{context::Context, prelude::*};

impl Context<'_, '_> {
    /// Shows every player the position from which play begins.
    pub fn begin(&mut self) {
        self.living.for_each(|faction| self.with_player(faction, |player, view| player.survey(view)));
    }

    /// Every living faction takes its turn, and the game may end.
    pub fn play_turn(&mut self) {
        self.turn += 1;
        self.finish_turn_from(0);
    }

    /// Plays the rest of this turn, beginning at a place in the turn order.
    pub fn finish_turn_from(&mut self, place: usize) {
        for faction in self.living - PlayerSet::first(place) {
            if self.living.has(faction) && self.ending.is_none() {
                self.take_turn(faction);
                self.judge_conquest();
            }
        }
        if self.ending.is_none() {
            self.declared.step = u8::MAX;
            self.review_agreements();
            if self.turn.is_multiple_of(self.book.common.relations.season) {
                self.pass_season();
            }
            if self.fire_triggers() {
                self.judge_conquest();
            }
            self.judge_turn();
        }
    }

    fn take_turn(&mut self, faction: PlayerId) {
        self.log.player_turns += 1;
        self.with_player(faction, |player, view| player.begin_turn(view));
        self.begin_step(2 * faction.place() as u8);
        self.drift(faction);
        self.raise_turn_triggers(faction);
        self.fire_triggers();
        self.renew_provinces(faction);
        self.collect_income(faction);
        self.pay_upkeep(faction);
        self.begin_step(2 * faction.place() as u8 + 1);
        let interests = self.with_player(faction, |player, view| {
            player.survey(view);
            player.interests(view)
        });
        self.conclude_reception(faction);
        self.answer_embarrassment(faction);
        self.draw_fate(faction);
        self.fire_triggers();
        self.consult_on(interests, faction, &Question::Budget);
        self.do_research(faction);
        self.consult(faction, &Question::Build);
        self.consult_on(interests, faction, &Question::Powers);
        self.fire_triggers();
        self.deliver_late_answers(faction);
        self.consult_on(interests, faction, &Question::Purchase);
        self.consult_on_rivals(interests, faction, Topic::Diplomacy, |rival| Question::Diplomacy { rival });
        self.send_envoy(faction);
        self.consult_on(interests, faction, &Question::Court);
        self.fire_triggers();
        self.resolve_operations(faction);
        self.watch_for_spies(faction);
        self.consult_on_rivals(interests, faction, Topic::Staff, |_| Question::Staff);
        self.consult_on_rivals(interests, faction, Topic::Espionage, |rival| Question::Espionage { rival });
        self.fire_triggers();
        self.recruit(interests, faction);
        self.campaign(faction);
        self.judge_captives(faction);
        self.test_loyalty(faction);
        self.fire_triggers();
    }
}
