//! The order of play.

use super::prelude::*;

impl Game<'_> {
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
            self.review_agreements();
            if self.turn.is_multiple_of(self.book.common.relations.season) {
                self.pass_season();
            }
            self.judge_turn();
        }
    }

    fn take_turn(&mut self, faction: PlayerId) {
        self.log.player_turns += 1;
        self.look_ahead(faction);
        self.drift(faction);
        self.renew_provinces(faction);
        self.collect_income(faction);
        self.pay_upkeep(faction);
        self.take_stock(faction);
        self.conclude_reception(faction);
        self.answer_embarrassment(faction);
        self.draw_fate(faction);
        self.consult(faction, Question::Budget);
        self.do_research(faction);
        self.consult(faction, Question::Build);
        self.consult(faction, Question::Powers);
        self.deliver_delayed_letters(faction);
        self.consult(faction, Question::Purchase);
        self.consult_on_rivals(faction, Question::Diplomacy);
        self.send_envoy(faction);
        self.consult(faction, Question::Court);
        self.resolve_operations(faction);
        self.watch_for_spies(faction);
        self.consult_on_rivals(faction, Question::Staff);
        self.consult_on_rivals(faction, Question::Espionage);
        self.recruit(faction);
        self.campaign(faction);
        self.judge_captives(faction);
        self.test_loyalty(faction);
    }
}
