//! A view with parties and a place: all that a formula needs to read the game's vocabulary.

use super::View;
use crate::{
    formula::{Facts, Formula, Inputs, Tabulated, WordId},
    models::candlebre::{rules::*, state::*, types::*},
};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub view: &'a View<'a>,
    pub cast: Cast,
}

impl View<'_> {
    #[inline(always)]
    pub fn scene(&self, cast: Cast) -> Scene<'_> {
        Scene { view: self, cast }
    }

    #[inline(always)]
    pub fn alone(&self) -> Scene<'_> {
        self.scene_of(self.me)
    }

    /// With another faction as `me`, as this one knows it.
    #[inline(always)]
    pub fn scene_of(&self, me: PlayerId) -> Scene<'_> {
        self.scene(Cast::alone(me))
    }

    #[inline(always)]
    pub fn facing(&self, rival: impl Into<Option<PlayerId>>) -> Scene<'_> {
        self.alone().facing(rival)
    }
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn facing(self, rival: impl Into<Option<PlayerId>>) -> Self {
        Self { cast: Cast { rival: rival.into(), ..self.cast }, ..self }
    }

    #[inline(always)]
    pub fn at(self, province: impl Into<Option<ProvinceId>>) -> Self {
        Self { cast: Cast { province: province.into(), ..self.cast }, ..self }
    }

    pub fn upon(self, facts: &'a EventFacts, roll: Option<u64>) -> Occurrence<'a> {
        Occurrence { scene: self, facts, roll }
    }

    #[inline(always)]
    pub fn eval<I: Inputs>(self, formula: &Formula<I>, inputs: I) -> f64 {
        formula.eval_with(inputs, self)
    }

    #[inline(always)]
    pub fn value(self, formula: &GameFormula) -> f64 {
        formula.read(&self)
    }

    #[inline(always)]
    pub fn holds(self, condition: &GameFormula) -> bool {
        self.value(condition) != 0.0
    }

    /// A formula's part in a chance.
    #[inline(always)]
    pub fn term<I: Inputs>(self, formula: &Formula<I>, inputs: I) -> f64 {
        if self.view.terms.is_some() {
            self.view.keep_terms(move || formula.terms(inputs, &self));
        }
        self.eval(formula, inputs)
    }

    #[inline(always)]
    pub fn look_up<I: Inputs<Values = [f64; 1]>>(self, table: &Tabulated<I>, input: u32) -> f64 {
        table.at(input, self)
    }

    /// A formula of the honor level of `me`.
    #[inline(always)]
    pub fn by_level(self, formula: &Formula<inputs::Level>) -> f64 {
        self.eval(formula, inputs::Level { level: self.view.honor().level(self.cast.me).into() })
    }

    /// The honor that some effects would bring `me`.
    pub fn honor_from(&self, effects: &Effects) -> f64 {
        let honor = Noun::Faction(Who::Me, FactionWord::Honor);
        let gain = |effect: &Effect| match &effect.what {
            What::Change(change) if change.noun == honor => {
                change.delta(self.value(&change.amount), || self.noun(honor))
            }
            _ => 0.0,
        };
        effects.0.iter().map(gain).sum()
    }

    #[inline(always)]
    pub fn faction(&self, who: Who) -> Option<PlayerId> {
        match who {
            Who::Me => Some(self.cast.me),
            Who::Rival => self.cast.rival,
            Who::Listed(place) => {
                PlayerSet::first(MAX_PLAYERS).find(|&id| self.view.game.factions[id] == usize::from(place))
            }
        }
    }

    /// Neutrals, and a province where there is none, have 0 of everything.
    #[inline(always)]
    pub fn noun(&self, noun: Noun) -> f64 {
        let (view, Cast { me, rival, province }) = (self.view, self.cast);
        match noun {
            Noun::Game(word) => view.game_word(word),
            Noun::Faction(who, word) => {
                self.faction(who).map_or(0.0, |faction| view.faction_word(faction, word))
            }
            Noun::Relation(word) => rival.map_or(0.0, |rival| view.relation_word(me, rival, word)),
            Noun::Province(word) => province.map_or(0.0, |id| view.province_word(me, id, word)),
            Noun::Event(_) => 0.0,
            Noun::Dice(die) => (die.faces() + 1) as f64 / 2.0,
        }
    }

    /// The numbers that an effect on a name changes. A faction that has fallen has none.
    pub fn quantities(&self, noun: Noun) -> impl Iterator<Item = Quantity> + use<> {
        let (living, Cast { me, rival, province }) = (self.view.game.living, self.cast);
        let pair = rival.filter(|&rival| living.has(rival) && living.has(me));
        let (mut holders, mut subject) = (PlayerSet::NONE, me);
        let one = match noun {
            Noun::Faction(who, word) => {
                self.faction(who).filter(|&faction| living.has(faction)).and_then(|faction| {
                    let audience = self.view.audience(faction, word);
                    (holders, subject) = (audience.unwrap_or_default(), faction);
                    audience.is_none().then_some(Quantity::Faction(faction, word))
                })
            }
            Noun::Relation(RelationWord::Opinion) => {
                pair.map(|subject| Quantity::Standing { holder: me, subject })
            }
            Noun::Relation(RelationWord::Regard) => {
                pair.map(|holder| Quantity::Regard { holder, subject: me })
            }
            Noun::Relation(_) => pair.map(|holder| Quantity::Standing { holder, subject: me }),
            Noun::Province(word) => province.map(|id| Quantity::Province(id, word)),
            Noun::Game(_) | Noun::Event(_) | Noun::Dice(_) => None,
        };
        one.into_iter().chain(holders.map(move |holder| Quantity::Standing { holder, subject }))
    }
}

impl Facts for Scene<'_> {
    #[inline(always)]
    fn read(&self, word: WordId) -> f64 {
        self.noun(Noun::of(word))
    }
}

/// A scene in which something has happened, and dice may have been rolled.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    scene: Scene<'a>,
    facts: &'a EventFacts,
    roll: Option<u64>,
}

impl Occurrence<'_> {
    #[inline(always)]
    pub fn value(self, formula: &GameFormula) -> f64 {
        formula.read(&self)
    }
}

impl Facts for Occurrence<'_> {
    #[inline(always)]
    fn read(&self, word: WordId) -> f64 {
        match (Noun::of(word), self.roll) {
            (Noun::Event(fact), _) if !self.facts[fact].is_nan() => self.facts[fact],
            // Each die has 21 bits of its own.
            (Noun::Dice(die), Some(bits)) => {
                (1 + (((bits >> (21 * die as u32) & 0x1f_ffff) * die.faces()) >> 21)) as f64
            }
            (noun, _) => self.scene.noun(noun),
        }
    }
}
