//! Who takes part. All that the rules ask of a character is which marks it bears.

use std::ops::BitOr;

use enum_map::{Enum, EnumMap};

use crate::{
    error::Result,
    named::{all, named, spoken},
    scenario::{Rule, Scope, variant_named},
};

named! {
    /// A trait, or a threshold that a skill has reached.
    pub enum Mark {
        Trustful, Paranoid, Honest, Deceitful, Brave, Craven, Genius, Quick, Shrewd, Dull, Schemer, MasterSchemer,
        Cynical, Cruel, Assassin, ElusiveShadow, IntrigueEducation, IntrigueFocus,
        KnownMurderer, FailedMurderer, Wounded,
        LowIntrigue, HighIntrigue,
        #[strum(serialize = "very_high_intrigue_1")] VeryHighIntrigue1,
        #[strum(serialize = "very_high_intrigue_2")] VeryHighIntrigue2,
        #[strum(serialize = "very_high_intrigue_3")] VeryHighIntrigue3,
        HighDiplomacy, HighMartial, HighLearning,
        #[strum(serialize = "realm_intrigue_1")] RealmIntrigue1,
        #[strum(serialize = "realm_intrigue_2")] RealmIntrigue2,
        #[strum(serialize = "realm_intrigue_3")] RealmIntrigue3,
        #[strum(serialize = "realm_intrigue_4")] RealmIntrigue4,
    }

    pub enum Skill { Intrigue, Diplomacy, Martial, Learning, RealmIntrigue }
}

const OPPOSITES: [[Mark; 2]; 6] = [
    [Mark::Trustful, Mark::Paranoid],
    [Mark::Honest, Mark::Deceitful],
    [Mark::Brave, Mark::Craven],
    [Mark::Genius, Mark::Quick],
    [Mark::Shrewd, Mark::Dull],
    [Mark::Schemer, Mark::MasterSchemer],
];

impl Mark {
    pub fn traits() -> impl Iterator<Item = Self> + Clone {
        all::<Self>().filter(|mark| mark.skill().is_none())
    }

    /// The skill that this is a threshold of. A trait has none.
    pub fn skill(self) -> Option<Skill> {
        use Mark::*;
        match self {
            LowIntrigue | HighIntrigue | VeryHighIntrigue1 | VeryHighIntrigue2 | VeryHighIntrigue3 => {
                Some(Skill::Intrigue)
            }
            HighDiplomacy => Some(Skill::Diplomacy),
            HighMartial => Some(Skill::Martial),
            HighLearning => Some(Skill::Learning),
            RealmIntrigue1 | RealmIntrigue2 | RealmIntrigue3 | RealmIntrigue4 => Some(Skill::RealmIntrigue),
            _ => None,
        }
    }

    /// The trait that nobody has together with this one.
    fn opposite(self) -> Option<Self> {
        OPPOSITES.iter().find(|pair| pair.contains(&self)).map(|pair| pair[usize::from(pair[0] == self)])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u64);

impl Marks {
    pub fn has(self, mark: Mark) -> bool {
        self.0 >> mark.into_usize() & 1 == 1
    }

    pub fn without(self, mark: Mark) -> Self {
        Self(self.0 & !(1 << mark.into_usize()))
    }

    /// With neither `mark` nor its opposite.
    pub fn neutral_in(self, mark: Mark) -> Self {
        mark.opposite().map_or(self, |opposite| self.without(opposite)).without(mark)
    }

    /// With `mark` in place of its opposite. Elusive Shadow is an intrigue education, and brings that too.
    pub fn with(self, mark: Mark) -> Self {
        let marks = Self(self.neutral_in(mark).0 | 1 << mark.into_usize());
        if mark == Mark::ElusiveShadow { marks.with(Mark::IntrigueEducation) } else { marks }
    }

    pub fn iter(self) -> impl Iterator<Item = Mark> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(Mark::from_usize(lowest as usize))
        })
    }

    pub fn describe(self) -> String {
        let names: Vec<String> = self.iter().map(spoken).collect();
        if names.is_empty() { "unremarkable".into() } else { names.join(", ") }
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        marks.into_iter().fold(Self::default(), Self::with)
    }
}

/// From a list of traits.
impl Rule for Marks {
    fn read(scope: &Scope) -> Result<Self> {
        Vec::<String>::read(scope)?.iter().try_fold(Self::default(), |marks, name| {
            let mark =
                variant_named("trait", name, Mark::traits()).map_err(|cause| scope.invalid("", cause))?;
            match mark.opposite().filter(|&opposite| marks.has(opposite)) {
                Some(opposite) => Err(scope.invalid("", format!("nobody is both {opposite} and {mark}"))),
                None => Ok(marks.with(mark)),
            }
        })
    }
}

#[derive(Clone)]
pub struct Thresholds(Vec<(Mark, Skill, f64)>);

impl Thresholds {
    pub fn reached(&self, skills: &EnumMap<Skill, f64>) -> Marks {
        let reached = self.0.iter().filter(|&&(mark, skill, score)| match mark {
            Mark::LowIntrigue => skills[skill] < score,
            _ => skills[skill] >= score,
        });
        reached.map(|&(mark, ..)| mark).collect()
    }
}

impl Rule for Thresholds {
    fn read(scope: &Scope) -> Result<Self> {
        let thresholds = all::<Mark>().filter_map(|mark| Some((mark, mark.skill()?)));
        let read = |(mark, skill): (Mark, Skill)| Ok((mark, skill, scope.read(mark.into())?));
        thresholds.map(read).collect::<Result<_>>().map(Self)
    }
}

/// The share of characters with each trait.
#[derive(Clone)]
pub struct Population(EnumMap<Mark, f64>);

impl Population {
    /// Takes the same number of rolls whatever the shares, so that changing one leaves the other traits alone.
    pub fn draw(&self, mut roll: impl FnMut() -> f64) -> Marks {
        let mut marks = Marks::default();
        for [first, second] in OPPOSITES {
            let roll = roll();
            if roll < self.0[first] {
                marks = marks.with(first);
            } else if roll >= 1.0 - self.0[second] {
                marks = marks.with(second);
            }
        }
        let unopposed = Mark::traits().filter(|mark| mark.opposite().is_none());
        marks | unopposed.filter(|&mark| roll() < self.0[mark]).collect()
    }
}

impl Rule for Population {
    fn read(scope: &Scope) -> Result<Self> {
        let shares = read_by_mark(scope, "trait", Mark::traits())?;
        match OPPOSITES.iter().find(|&&[first, second]| shares[first] + shares[second] > 1.0) {
            Some(&[first, second]) => {
                let greater = if shares[first] > shares[second] { first } else { second };
                let cause = format!("the shares of the opposites {first} and {second} add up to more than 1");
                Err(scope.invalid(greater.into(), cause))
            }
            None => Ok(Self(shares)),
        }
    }
}

/// Reads a family of numbers whose names must be among `valid`. The rest are zero.
pub fn read_by_mark(
    family: &Scope,
    noun: &str,
    valid: impl Iterator<Item = Mark> + Clone,
) -> Result<EnumMap<Mark, f64>> {
    let mut numbers = EnumMap::default();
    for name in family.members() {
        let mark = variant_named(noun, &name, valid.clone()).map_err(|cause| family.invalid(&name, cause))?;
        numbers[mark] = family.read(&name)?;
    }
    Ok(numbers)
}
