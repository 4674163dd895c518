//! The names by which a model lets formulas read a game, such as `game.turn`. Only the model knows their values.

pub struct Vocabulary {
    pub groups: &'static [Group],
    pub verbs: &'static [Verb],
    /// The events that a rule can listen for, with what they mean.
    pub events: fn() -> Vec<(String, String)>,
}

/// Words that go with the same prefixes.
pub struct Group {
    pub prefixes: &'static [&'static str],
    /// A faction's name is a prefix too.
    pub of_factions: bool,
    pub about: &'static str,
    pub words: &'static [Word],
}

pub struct Word {
    pub name: &'static str,
    pub unit: &'static str,
    pub about: &'static str,
    /// An effect can change it.
    pub changes: bool,
}

/// An effect that is no arithmetic.
pub struct Verb {
    pub name: &'static str,
    /// The prefixes that must have a meaning where it is used.
    pub needs: &'static [&'static str],
    pub about: &'static str,
}

/// A prefix and a word, by their places in the vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WordId {
    pub group: u8,
    pub word: u8,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Among the group's.
    Prefix(u8),
    /// Among the scenario's.
    Faction(u8),
}

/// The values of the words, at some moment of a game.
pub trait Facts {
    fn read(&self, word: WordId) -> f64;

    /// One call for them all, into which `read` is inlined.
    fn read_all(&self, words: &[WordId], frame: &mut super::Frame) {
        words.iter().for_each(|&word| frame.push(self.read(word)));
    }
}

/// Every word has the same value.
impl Facts for f64 {
    fn read(&self, _: WordId) -> f64 {
        *self
    }
}

impl Vocabulary {
    pub const NONE: Self = Self { groups: &[], verbs: &[], events: Vec::new };

    /// A prefix outranks a faction of the same name, which can still be reached as `factions.NAME.WORD`.
    pub fn find(&self, name: &str, factions: &[&str]) -> Option<WordId> {
        let (prefix, word) = name.rsplit_once('.')?;
        let place = |names: &[&str], name: &str| {
            names.iter().position(|known| *known == name).map(|place| place as u8)
        };
        let in_groups = |subject: &dyn Fn(&Group) -> Option<Subject>| {
            (0..).zip(self.groups).find_map(|(group, words)| {
                let word = words.words.iter().position(|known| known.name == word)? as u8;
                Some(WordId { group, word, subject: subject(words)? })
            })
        };
        let faction =
            place(factions, prefix.strip_prefix("factions.").unwrap_or(prefix)).map(Subject::Faction);
        in_groups(&|group| place(group.prefixes, prefix).map(Subject::Prefix))
            .or_else(|| in_groups(&|group| faction.filter(|_| group.of_factions)))
    }

    pub fn word(&self, id: WordId) -> &'static Word {
        &self.groups[usize::from(id.group)].words[usize::from(id.word)]
    }

    /// `None` for a faction's name.
    pub fn prefix(&self, id: WordId) -> Option<&'static str> {
        match id.subject {
            Subject::Prefix(place) => Some(self.groups[usize::from(id.group)].prefixes[usize::from(place)]),
            Subject::Faction(_) => None,
        }
    }

    /// Each word with each of its prefixes.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &'static Word)> {
        let each = |group: &'static Group| {
            group.prefixes.iter().flat_map(|prefix| group.words.iter().map(move |word| (*prefix, word)))
        };
        self.groups.iter().flat_map(each)
    }
}
