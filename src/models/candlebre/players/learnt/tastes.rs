//! The habits that change what a trained player wants, and how it sees its rivals.

use enum_map::{Enum, EnumMap};

use crate::{
    model::learning::Habit,
    models::candlebre::{
        players::{Outlook, persona::Weights},
        prelude::*,
    },
};

/// The most rivals that it takes up in a turn, which bounds what a game costs.
const MOST_ATTENTION: f64 = 1.25;

macro_rules! tastes {
    ($($taste:ident: $spread:literal, $words:literal;)+) => {
        #[derive(Clone, Copy, Enum, strum::IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        enum Taste { $($taste),+ }

        pub fn habits() -> impl Iterator<Item = Habit> {
            let habit = |(taste, spread, words): (Taste, f32, &str)| Habit {
                name: <&str>::from(taste).into(),
                words: words.into(),
                spread,
            };
            [$((Taste::$taste, $spread, $words)),+].into_iter().map(habit)
        }
    };
}

tastes! {
    Land: 0.3, "provinces";
    Count: 0.3, "the count of provinces, whatever their income";
    Aggression: 0.3, "taking provinces by force";
    Caution: 0.3, "avoiding losses and new wars";
    Army: 0.15, "a large army";
    Garrison: 0.4, "garrisons";
    Honor: 0.4, "honor";
    Glory: 0.4, "pushing for a victory in sight";
    Largesse: 0.2, "giving land away to win on honor, or to stop a rival";
    Vigilance: 0.3, "working against whoever is near winning";
    Friendship: 0.3, "friendship";
    Fidelity: 0.3, "keeping its word";
    Spite: 0.3, "its rivals' losses";
    Commerce: 0.3, "what letters can get";
    Intrigue: 0.3, "what missions can do";
    Curiosity: 0.3, "knowing its rivals' secrets";
    Piety: 0.3, "the church";
    Sorcery: 0.3, "magic";
    Patience: 0.2, "the long run";
    Attention: 0.3, "dealing with more rivals in a turn";
    Diplomacy: 0.3, "Diplomacy research";
    Espionage: 0.3, "Espionage research";
    Infrastructure: 0.3, "Infrastructure research";
    Combat: 0.3, "Combat research";
    MilitaryGold: 0.2, "keeping military gold";
    InfrastructureGold: 0.2, "keeping infrastructure gold";
    Influence: 0.3, "keeping influence";
    Mana: 0.3, "keeping mana";
    SpyPoints: 0.3, "keeping spy points";
    Goodwill: 0.3, "its rivals' good opinion";
    Respect: 0.2, "respecting its rivals' armies";
    Wariness: 0.3, "guarding its borders";
    HarmLeader: 0.3, "harming rivals with more provinces";
    HarmWeak: 0.2, "harming rivals with weaker armies";
    HarmEnemy: 0.15, "harming those that it is at war with";
    HarmAlly: 0.15, "profiting at its allies' cost";
    HarmHonorable: 0.3, "harming honorable rivals";
}

pub const COUNT: usize = size_of::<Tastes>() / size_of::<f64>();

/// Gold a point for each unit of the taste for honor, which can turn it against honor.
const HONOR_STEP: f64 = 15.0;

pub struct Tastes(EnumMap<Taste, f64>);

impl Tastes {
    pub fn of(stance: &[f32]) -> Self {
        Self(EnumMap::from_fn(|taste| stance[taste as usize].into()))
    }

    /// Near `exp` for small numbers and slower beyond, with opposite tastes giving reciprocals.
    #[inline]
    fn factor(&self, taste: Taste) -> f64 {
        let half = 0.5 * self.0[taste];
        (half + (1.0 + half * half).sqrt()).powi(2)
    }

    pub fn weights(&self, own: &Weights) -> Weights {
        let studies = [Taste::Diplomacy, Taste::Espionage, Taste::Infrastructure, Taste::Combat];
        Weights {
            land: own.land * self.factor(Taste::Land),
            aggression: own.aggression * self.factor(Taste::Aggression),
            caution: own.caution * self.factor(Taste::Caution),
            army: own.army * self.factor(Taste::Army),
            garrison: own.garrison * self.factor(Taste::Garrison),
            honor: own.honor + HONOR_STEP * self.0[Taste::Honor],
            glory: own.glory * self.factor(Taste::Glory),
            largesse: (own.largesse + self.0[Taste::Largesse]).clamp(0.0, 1.0),
            vigilance: own.vigilance * self.factor(Taste::Vigilance),
            friendship: own.friendship * self.factor(Taste::Friendship),
            fidelity: own.fidelity * self.factor(Taste::Fidelity),
            spite: own.spite * self.factor(Taste::Spite),
            commerce: own.commerce * self.factor(Taste::Commerce),
            intrigue: own.intrigue * self.factor(Taste::Intrigue),
            curiosity: own.curiosity * self.factor(Taste::Curiosity),
            piety: own.piety * self.factor(Taste::Piety),
            sorcery: own.sorcery * self.factor(Taste::Sorcery),
            patience: (own.patience * self.factor(Taste::Patience)).max(1.0),
            attention: (own.attention * self.factor(Taste::Attention)).min(own.attention.max(MOST_ATTENTION)),
            study: EnumMap::from_fn(|track| own.study[track] * self.factor(studies[track as usize])),
            ..*own
        }
    }

    /// Corrects an outlook that has just been made.
    pub fn colour(&self, outlook: &mut Outlook, view: &View) {
        outlook.victory_value *= self.factor(Taste::Count);
        outlook.gold[Budget::Military] *= self.factor(Taste::MilitaryGold);
        outlook.gold[Budget::Infrastructure] *= self.factor(Taste::InfrastructureGold);
        outlook.influence *= self.factor(Taste::Influence);
        outlook.mana *= self.factor(Taste::Mana);
        outlook.spy_point *= self.factor(Taste::SpyPoints);
        let [goodwill, respect, wariness] =
            [Taste::Goodwill, Taste::Respect, Taste::Wariness].map(|taste| self.factor(taste));
        let (dominion, to_win) = (view.dominion(view.me) as f64, view.provinces_to_win().max(1.0));
        for rival in view.rivals() {
            let (them, status) = (&mut outlook.rivals[rival], view.status(rival));
            let renown = view.honor().of(rival) / view.book().victory.honor.max(1.0);
            them.harm += self.0[Taste::HarmLeader] * 2.0 * (view.dominion(rival) as f64 - dominion).max(0.0)
                / to_win
                + self.0[Taste::HarmWeak] * (1.0 - them.strength).max(0.0)
                + self.0[Taste::HarmEnemy] * flag(status == Status::War)
                + self.0[Taste::HarmAlly] * flag(status.is_allied())
                + self.0[Taste::HarmHonorable] * renown.clamp(0.0, 1.0);
            them.favour *= goodwill;
            them.strength *= respect;
            them.danger *= wariness;
        }
    }
}
