//! Rules that are data, and the vocabulary that they share with every formula.

mod actions;
mod copies;
mod effects;
mod mistakes;
mod players;
mod triggers;
mod vocabulary;

use super::{case::Case, fixture::*};

/// The table after A has taken a free deed with these effects against B and its province B2.
fn after_effects(effects: &[&str]) -> Table {
    let mut game = with_effects(effects);
    game.execute(A, game.enact("deed", Some(B), Some("B2"))).unwrap();
    game
}

fn with_effects(effects: &[&str]) -> Table {
    table_under(&format!("[actions.deed]\ntarget = 'province'\nsuccess = {effects:?}"))
}

impl Table {
    fn play_turns(&mut self, turns: u32) {
        (0..turns).for_each(|_| self.play(|game| game.play_turn()));
    }

    /// A name of the vocabulary, as it truly is for A against B and its province B2.
    fn read(&self, name: &str) -> f64 {
        self.truth(A).facing(B).at(at("B2")).noun(noun(name))
    }
}

fn noun(name: &str) -> Noun {
    Noun::of(VOCABULARY.find(name, &["a", "b", "c", "d", "e"]).expect(name))
}
