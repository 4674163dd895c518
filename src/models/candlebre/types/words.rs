//! The game's vocabulary: every name that a formula can read of a game, and that an effect can change.

use crate::{
    formula::{Group, Subject, Verb, Vocabulary, Word, WordId},
    named::named,
};

/// `Variant: unit, about`, with `(changes)` after one that an effect can change.
macro_rules! words {
    (@changes changes) => { true };
    (@changes) => { false };
    ($(pub enum $name:ident { $($variant:ident $(($mark:ident))?: $unit:literal, $about:literal;)+ })+) => {$(
        named! { #[strum(const_into_str)] pub enum $name { $($variant),+ } }

        impl $name {
            pub const WORDS: &[Word] = &[$(Word {
                name: Self::$variant.into_str(),
                unit: $unit,
                about: $about,
                changes: words!(@changes $($mark)?),
            }),+];
        }
    )+};
}

words! {
    pub enum GameWord {
        Turn: "turns", "The turn, from 1.";
        Living: "factions", "The factions still in play.";
        Provinces: "provinces", "The provinces on the map.";
        Leader: "place", "The `order` of the faction with the most provinces; 0 in a tie.";
    }

    pub enum FactionWord {
        Alive: "flag", "It is still in play.";
        Won: "flag", "It has won.";
        Order: "place", "Its place in the turn order, from 1.";
        Honor(changes): "honor", "Its honor; below zero, infamy.";
        Level: "honor level", "From -5, the most infamous, to 5.";
        Provinces: "provinces", "The provinces that it owns.";
        Dominion: "provinces", "Those and its vassals', which count for conquest.";
        Rank: "place", "1 plus the number of factions with more provinces.";
        Lead: "provinces", "Its provinces, less those of the largest other faction.";
        Neighbours: "factions", "The factions that it borders.";
        Income(changes): "gold per turn", "What its land yields, before research and pacts add to it.";
        Gold(changes): "gold", "Both budgets. A gain goes to infrastructure, which also pays a loss first.";
        InfraGold(changes): "gold", "Its infrastructure budget.";
        MilitaryGold(changes): "gold", "Its military budget.";
        Influence(changes): "influence", "Its influence with the Church.";
        Mana(changes): "mana", "Its mana.";
        Research(changes): "points", "Its research points toward the next level.";
        Diplo(changes): "level", "Its level of Diplomacy.";
        Espi(changes): "level", "Its level of Espionage.";
        Infra(changes): "level", "Its level of Infrastructure.";
        Combat(changes): "level", "Its level of Combat.";
        Units(changes): "units", "Its troops. New ones are infantry, and join its first army.";
        Military: "gold", "What its troops cost to raise.";
        Spies(changes): "spies", "Its professional spies at home.";
        SpyPoints(changes): "points", "Its espionage points.";
        Wars: "factions", "Those that it is at war with.";
        Treaties: "factions", "Those that it is at peace or allied with.";
        Alliances: "factions", "Its allies, lords and vassals among them.";
        Vassals: "factions", "Its vassals.";
        IsVassal: "flag", "It has a lord.";
        Arrangements: "pacts", "Its trade and research arrangements.";
        BrokenTreaties: "treaties", "The treaties that it has broken.";
        Repute(changes): "standing", "The others' mean opinion of it. A change moves each opinion.";
        AllyRepute(changes): "standing", "The same, among its allies.";
        OutsideRepute(changes): "standing", "The same, among all but its allies.";
        Markets: "buildings", "Its markets.";
        Libraries: "buildings", "Its libraries.";
        Forts: "buildings", "Its provinces with a fort.";
        Taverns: "buildings", "Its taverns, and the guilds that replaced some.";
        Guilds: "buildings", "Its guilds.";
        Temples: "buildings", "Its temples, and what replaced some.";
        MageTowers: "buildings", "Its mage towers.";
    }

    pub enum RelationWord {
        Standing(changes): "standing", "Its opinion of me.";
        Opinion(changes): "standing", "My opinion of it.";
        Regard(changes): "regard", "Its record of past dealings with me.";
        AtWar: "flag", "We are at war.";
        AtPeace: "flag", "We have a treaty of peace, and no alliance.";
        Allied: "flag", "We are allies, or lord and vassal.";
        Vassal: "flag", "It is my vassal.";
        Lord: "flag", "It is my lord.";
        PactAge: "turns", "How long our war, neutrality, peace or alliance has lasted.";
        Borders: "borders", "The borders that we share.";
    }

    pub enum ProvinceWord {
        Income(changes): "gold per turn", "What it yields, with its market.";
        Loyalty(changes): "loyalty", "From 0 to 100.";
        Fort(changes): "level", "Its fort's level.";
        Units(changes): "units", "The troops in it. New ones are infantry, and join its garrison.";
        Buildings: "buildings", "The buildings in it.";
        Adjacent: "flag", "It borders a province of mine.";
    }

    pub enum EventWord {
        Amount: "", "As in events.csv: a change, a price, a haul, the fallen, the deserters or a level.";
        Chance: "fraction", "The chance that it had.";
        Success: "flag", "It worked, the attacker won, or the promise was kept.";
        Caught: "flag", "The mission was traced to its sender.";
        BrokeTreaty: "flag", "The war or neutrality came of a treaty that the actor broke in this turn.";
        Rounds: "rounds", "How long the battle lasted.";
    }

    pub enum DiceWord {
        D6: "", "From 1 to 6.";
        D20: "", "From 1 to 20.";
        D100: "", "From 1 to 100.";
    }
}

macro_rules! verbs {
    ($($variant:ident: $needs:expr, $about:literal;)+) => {
        named! {
            /// An effect that is no arithmetic.
            #[strum(const_into_str)]
            pub enum VerbWord { $($variant),+ }
        }

        const VERBS: &[Verb] = &[$(Verb { name: VerbWord::$variant.into_str(), needs: $needs, about: $about }),+];
    };
}

verbs! {
    DeclareWar: &["rival"], "I go to war with the rival, breaking any treaty, as by an attack.";
    MakePeace: &["rival"], "We are at peace, unless allied. It alone takes `for N turns`.";
    MakeAlliance: &["rival"], "We are allies.";
    BreakTreaty: &["rival"], "I break our treaty, at the usual price.";
    TakeProvince: &["province"], "The province becomes mine. No effect takes a faction's last.";
    CedeProvince: &["rival", "province"], "My province becomes the rival's.";
    FreeProvince: &["province"], "The province becomes neutral.";
}

/// In the order that [`Noun::of`] reads.
pub const VOCABULARY: Vocabulary = Vocabulary {
    groups: &[
        Group { prefixes: &["game"], of_factions: false, about: "The game", words: GameWord::WORDS },
        Group {
            prefixes: &["me", "rival"],
            of_factions: true,
            about: "A faction. In place of me, write rival for the other party, or a faction's name",
            words: FactionWord::WORDS,
        },
        Group {
            prefixes: &["rival"],
            of_factions: false,
            about: "How the rival stands to me",
            words: RelationWord::WORDS,
        },
        Group {
            prefixes: &["province"],
            of_factions: false,
            about: "The province at stake",
            words: ProvinceWord::WORDS,
        },
        Group {
            prefixes: &["event"],
            of_factions: false,
            about: "What has just happened",
            words: EventWord::WORDS,
        },
        Group {
            prefixes: &["dice"],
            of_factions: false,
            about: "Dice, rolled once for a whole list of effects. Players reckon with the mean",
            words: DiceWord::WORDS,
        },
    ],
    verbs: VERBS,
    events: Vec::new,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Me,
    Rival,
    /// By its place in the scenario's list.
    Listed(u8),
}

/// A name of the vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Game(GameWord),
    Faction(Who, FactionWord),
    Relation(RelationWord),
    Province(ProvinceWord),
    Event(EventWord),
    Dice(DiceWord),
}

impl Noun {
    #[inline(always)]
    pub fn of(id: WordId) -> Self {
        let word = usize::from(id.word);
        let who = match id.subject {
            Subject::Prefix(0) => Who::Me,
            Subject::Prefix(_) => Who::Rival,
            Subject::Faction(place) => Who::Listed(place),
        };
        match id.group {
            0 => Self::Game(GameWord::ALL[word]),
            1 => Self::Faction(who, FactionWord::ALL[word]),
            2 => Self::Relation(RelationWord::ALL[word]),
            3 => Self::Province(ProvinceWord::ALL[word]),
            4 => Self::Event(EventWord::ALL[word]),
            _ => Self::Dice(DiceWord::ALL[word]),
        }
    }
}

impl FactionWord {
    /// For a set of them.
    pub const fn bit(self) -> u64 {
        1 << self as u32
    }

    pub fn track(self) -> Option<super::Track> {
        super::Track::ALL.get((self as usize).checked_sub(Self::Diplo as usize)?).copied()
    }

    pub fn of_track(track: super::Track) -> Self {
        Self::ALL[Self::Diplo as usize + track as usize]
    }

    /// The buildings that it counts.
    pub fn buildings(self) -> &'static [super::Building] {
        use super::Building;
        match self {
            Self::Markets => &[Building::Market],
            Self::Libraries => &[Building::Library],
            Self::Forts => &[Building::Fort],
            Self::Taverns => Building::DENS,
            Self::Guilds => &[Building::Guild],
            Self::Temples => Building::HOLY,
            Self::MageTowers => &[Building::MageTower],
            _ => &[],
        }
    }
}

impl DiceWord {
    pub fn faces(self) -> u64 {
        [6, 20, 100][self as usize]
    }
}
