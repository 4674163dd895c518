//! What a scenario's own rules touch, so that a game pays for nothing else.

use super::{Deck, Faction};
use crate::models::candlebre::types::*;

#[derive(Default)]
pub struct Reach {
    /// The declared causes that move honor, and those that move standing.
    pub honor: Vec<HonorCause>,
    pub standing: Vec<StandingCause>,
    pub province_income: bool,
    pub has_lasting_effects: bool,
    /// The bits of what the victories read of any faction.
    pub victory_words: u64,
    /// Some victory names a faction.
    pub victory_names_factions: bool,
}

impl Reach {
    pub fn of(factions: &[Faction], deck: &Deck) -> Self {
        use FactionWord::{AllyRepute, Honor, OutsideRepute, Repute};

        let mut reach = Self::default();
        for effect in factions.iter().flat_map(|faction| faction.declared.effects()).chain(deck.effects()) {
            reach.has_lasting_effects |= effect.turns.is_some();
            match effect.noun() {
                Some(Noun::Faction(_, Honor)) => reach.honor.push(effect.cause.honor),
                Some(
                    Noun::Faction(_, Repute | AllyRepute | OutsideRepute)
                    | Noun::Relation(RelationWord::Standing | RelationWord::Opinion),
                ) => reach.standing.push(effect.cause.standing),
                Some(Noun::Province(ProvinceWord::Income)) => reach.province_income = true,
                _ => {}
            }
        }
        for victory in factions.iter().flat_map(|faction| faction.declared.victories.iter().flatten()) {
            for &noun in &victory.nouns {
                if let Noun::Faction(who, word) = noun {
                    reach.victory_words |= word.bit();
                    reach.victory_names_factions |= who != Who::Me;
                }
            }
        }
        reach
    }
}
