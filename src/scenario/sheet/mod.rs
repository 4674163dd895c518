//! `--rules`: the CSV of `rules --format csv`, back from a spreadsheet.
//!
//! A row that records what it held applies only if it was edited. Any other row holds, but becomes an
//! assignment only if it differs from the scenario. Either way, what a spreadsheet does to a cell in passing,
//! such as dropping digits, changes nothing.

mod cell;
mod garbled;
mod grid;
mod numeral;
mod record;
mod unread;

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use self::{
    cell::{Cell, Meaning},
    garbled::garbled,
    grid::{Grid, Row},
    numeral::Locale,
    record::Record,
    unread::Unread,
};
use super::{
    assignment::{Assignment, Raw},
    catalogue::{Catalogue, under},
    declaration::{Declaration, Kind},
    expectation::matches_pattern,
    keys::{Entry, Keys, PARAM, PARAMS},
    place::{Mistakes, Place},
    position::START,
    suggest::some_of,
    value::Value,
};
use crate::{
    error::{Error, Result},
    files::TextFile,
    sort::Sort,
    wording::quoted,
};

/// Room for the million empty rows that a spreadsheet may save.
const MAX_MIB: u64 = 16;
const MOST_DOUBTS: usize = 10;

pub struct Sheet {
    pub(super) path: PathBuf,
    label: String,
    text: String,
}

/// What sheets did to a scenario.
#[derive(Clone, Default)]
pub struct Edits {
    /// Each key that was changed, with the value that it had.
    pub replaced: Vec<(String, Option<Value>)>,
    pub notes: Vec<String>,
}

/// A row, and what the scenario knows of its key.
struct Line<'a> {
    row: Row,
    keys: &'a Keys,
    entry: Option<&'a Entry>,
    /// `None` for an unknown key.
    declaration: Option<&'static Declaration>,
}

/// What a row's record says of it.
enum Written {
    Unknown,
    /// `is_outdated` if the scenario now has another value.
    Unedited {
        is_outdated: bool,
    },
    /// The cell has been edited from this.
    Was(Value),
}

impl Sheet {
    pub fn open(path: &Path) -> Result<Self> {
        let label = path.display().to_string();
        match TextFile::read(path, MAX_MIB) {
            // Bytes that are not text do no harm in a column of remarks, so they are judged cell by cell.
            Ok(file) => Ok(Self { path: path.to_owned(), ..Self::from_text(&label, file.text) }),
            Err(error) => Err(Error::Input(format!("the sheet {} cannot be read: {error}", quoted(&label)))),
        }
    }

    pub fn from_text(label: &str, text: String) -> Self {
        Self { path: label.into(), label: label.to_owned(), text }
    }

    /// Adds this sheet as a layer above the files and below the flags.
    pub(super) fn lay(
        &self,
        catalogue: &'static Catalogue,
        assignments: &mut Vec<Arc<Assignment>>,
        edits: &mut Edits,
    ) -> Result<()> {
        let flags = assignments.split_off(assignments.partition_point(|each| !each.place.is_flag()));
        let layer = assignments.last().map_or(0, |last| last.layer) + 1;
        let own = self.assignments(&Keys::new(catalogue, assignments)?, layer, edits)?;
        let raised = flags.iter().map(|flag| Assignment { layer: flag.layer + 1, ..Assignment::clone(flag) });
        assignments.extend(own.into_iter().chain(raised).map(Arc::new));
        Ok(())
    }

    fn assignments(&self, keys: &Keys, layer: usize, edits: &mut Edits) -> Result<Vec<Assignment>> {
        let tables: HashSet<&str> = keys
            .entries
            .iter()
            .filter_map(|entry| entry.name.split('.').next())
            .chain([PARAMS, START])
            .collect();
        let is_key = |text: &str| {
            let parts = text.trim().split_once('.').filter(|(_, rest)| !rest.is_empty());
            parts.is_some_and(|(table, _)| tables.contains(&*table.to_lowercase()))
        };
        let Grid { separator, headings, rows } = Grid::read(&self.label, &self.text, is_key)?;
        if rows.is_empty() {
            edits.notes.push(format!("{} has no rows under its headings", self.label));
        }
        let unread = Unread::new(&headings, &rows);
        let lines: Vec<Line> = rows.into_iter().map(|row| Line::new(keys, row)).collect();
        let numbers = lines.iter().filter(|line| line.takes_a_number()).map(|line| line.row.value.as_str());
        let locale = Locale::of(separator, numbers);

        let (mut edited, mut unedited, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut mistakes, mut seen) = (Mistakes::default(), HashMap::new());
        let mut outdated = Vec::new();
        for line in &lines {
            mistakes.note(line.written(locale, &unread).and_then(|written| {
                let (raw, value) = match written {
                    Written::Unedited { is_outdated } => {
                        outdated.extend(is_outdated.then_some(line.row.key.as_str()));
                        return Ok(());
                    }
                    Written::Was(was) => line.edit(Some(&was), locale, &mut doubts)?,
                    Written::Unknown => line.edit(line.current(), locale, &mut doubts)?,
                };
                match (seen.insert(&line.row.key, (line, value.clone())), raw) {
                    (Some((first, earlier)), _) if earlier != value => return Err(line.conflict_with(first)),
                    (Some(_), _) => {}
                    (None, Some(raw)) => edited.push((line, raw, value)),
                    (None, None) => unedited.push(line),
                }
                Ok(())
            }))?;
        }
        mistakes.finish()?;
        edits.notes.extend(
            doubts.iter().take(MOST_DOUBTS).map(|(doubt, place)| format!("{doubt} ({})", place.brief())),
        );
        if doubts.len() > MOST_DOUBTS {
            edits.notes.push(format!("in all, {} cells of {} are in doubt", doubts.len(), self.label));
        }

        if !outdated.is_empty() {
            edits.notes.push(format!(
                "{} was written with other values of {}; those cells are not edited, so the scenario's hold",
                self.label,
                some_of(&outdated)
            ));
        }
        let unrecorded = edited.iter().filter(|(line, ..)| line.row.record.is_empty());
        let undone = unrecorded.filter(|(line, _, value)| line.entry.is_some_and(|e| e.default == *value));
        let undone: Vec<&str> = undone.map(|(line, ..)| line.row.key.as_str()).collect();
        if !undone.is_empty() {
            edits.notes.push(format!(
                "{} undoes the scenario's changes to {}; if it was written for another scenario, delete those rows",
                self.label,
                some_of(&undone)
            ));
        }
        edits
            .replaced
            .extend(edited.iter().map(|(line, ..)| (line.row.key.clone(), line.current().cloned())));
        let mut own: Vec<_> = edited.into_iter().map(|(line, raw, _)| line.assignment(raw, layer)).collect();
        own.extend(spared(&own, &unedited, layer, &mut edits.notes));
        // Rows can be sorted at will, so what a sheet says of one member beats what it says of all.
        own.order_by_key(|assignment| Reverse(assignment.name.matches('*').count()));
        Ok(own)
    }
}

/// Assignments that keep unedited rows as they stand, where a row with a `*` would change them.
fn spared(
    edited: &[Assignment],
    unedited: &[&Line],
    layer: usize,
    notes: &mut Vec<String>,
) -> Vec<Assignment> {
    let wildcards: Vec<&str> =
        edited.iter().map(|each| &*each.name).filter(|name| name.contains('*')).collect();
    let is_covered = |line: &&&Line| wildcards.iter().any(|pattern| matches_pattern(pattern, &line.row.key));
    let kept = |line: &&Line| Some(line.assignment(Raw::Bare(line.current()?.to_toml()), layer));
    let spared: Vec<Assignment> = unedited.iter().filter(is_covered).filter_map(kept).collect();
    if !spared.is_empty() {
        let names: Vec<&str> = spared.iter().map(|each| &*each.name).collect();
        notes.push(format!("a row with `*` does not reach keys with rows of their own: {}", some_of(&names)));
    }
    spared
}

impl<'a> Line<'a> {
    fn new(keys: &'a Keys, mut row: Row) -> Self {
        let entry = |name: &str| keys.index(name).map(|index| &keys.entries[index]);
        let declared = |name: &str| {
            entry(name).map(|entry| entry.declaration).or_else(|| declaration(keys.catalogue, name))
        };
        // Spreadsheets put capitals on what is typed.
        let lower = row.key.to_lowercase();
        if lower != row.key && entry(&row.key).is_none() {
            let is_meant =
                entry(&lower).is_some() || declared(&row.key).is_none() && declared(&lower).is_some();
            row.key = if is_meant { lower } else { row.key };
        }
        let (entry, declaration) = (entry(&row.key), declared(&row.key));
        Self { row, keys, entry, declaration }
    }

    fn current(&self) -> Option<&'a Value> {
        self.entry.map(|entry| &entry.value)
    }

    fn takes_a_number(&self) -> bool {
        self.declaration.is_some_and(|key| key.kind.is_numeric() || key.kind == Kind::Formula)
    }

    fn written(&self, locale: Locale, unread: &Unread) -> Result<Written> {
        let Row { key, value: text, record, key_place, .. } = &self.row;
        if let Some(cause) = garbled(key) {
            return Err(key_place.error(format!("this key is {}, {cause}", quoted(key))));
        }
        if record.is_empty() {
            return Ok(Written::Unknown);
        }
        let Some(record) = Record::read(key, record) else {
            // A mangled value says more than the record that was mangled with it.
            self.edit(self.current(), locale, &mut Vec::new())?;
            return Err(key_place.error(format!(
                "{} has {} under `{}`, which was not written for it, or not in this encoding; edit only `value`, \
                 and empty that cell in a row that you copied",
                quoted(key),
                quoted(record),
                record::HEADING
            )));
        };
        let was = self.accept(&Raw::Bare(record.value.into())).ok();
        let is_unedited = [text.as_str(), text.trim_start_matches('\'')].contains(&record.value)
            || was.is_some() && self.edit(was.as_ref(), locale, &mut Vec::new())?.1 == was;
        unread.check(self, &record, !is_unedited)?;
        let is_current = |now: &Value| Some(now) == was.as_ref() || now.to_string().trim() == record.value;
        Ok(match was {
            _ if is_unedited => Written::Unedited { is_outdated: !self.current().is_some_and(is_current) },
            Some(was) => Written::Was(was),
            None => Written::Unknown,
        })
    }

    fn accept(&self, raw: &Raw) -> Result<Value> {
        let Row { key, place, .. } = &self.row;
        self.declaration.unwrap_or(&PARAM).accept_among(&self.keys.hyphenated, key, raw, place)
    }

    /// What to assign, unless the scenario has it, and the value that the key is to have. The cell held `was`.
    fn edit(
        &self,
        was: Option<&Value>,
        locale: Locale,
        doubts: &mut Vec<(String, Place)>,
    ) -> Result<(Option<Raw>, Option<Value>)> {
        let Row { key, value: text, place, .. } = &self.row;
        // An unknown key is refused when it is assigned, with all that is then known of the scenario.
        let Some(declaration) = self.declaration else { return Ok((Some(Raw::Bare(text.clone())), None)) };
        let about = |cause: &str| {
            format!(
                "{} is {}, {cause}",
                quoted(key),
                if text.is_empty() { "empty".into() } else { quoted(text) }
            )
        };
        let cell = Cell { text, declaration, current: was, locale };
        let raw = match cell.meaning().map_err(|cause| place.error(about(&cause)))? {
            Meaning::Unedited => return Ok((None, was.cloned())),
            Meaning::Edit(raw) => raw,
            Meaning::Doubtful(raw, doubt) => {
                doubts.push((about(&doubt), place.clone()));
                raw
            }
        };
        let value = self.accept(&raw)?;
        Ok(((self.current() != Some(&value)).then_some(raw), Some(value)))
    }

    fn assignment(&self, raw: Raw, layer: usize) -> Assignment {
        let Row { key, key_place, place, .. } = &self.row;
        Assignment { name: key.clone(), raw, name_place: key_place.clone(), place: place.clone(), layer }
    }

    fn conflict_with(&self, first: &Self) -> Error {
        self.row.place.error(format!(
            "{} is {} here, but {} at {}; keep one of the rows",
            quoted(&self.row.key),
            quoted(&self.row.value),
            quoted(&first.row.value),
            first.row.place.brief()
        ))
    }
}

/// Of a key that the scenario need not have yet: a param, an override, or a key of a new member.
fn declaration(catalogue: &'static Catalogue, name: &str) -> Option<&'static Declaration> {
    let mut factions = catalogue.families.iter().filter(|family| family.overrides);
    let owned = factions.find_map(|family| under(family.member_in(name)?.1, under(&family.pattern, name)?));
    let local = owned.unwrap_or(name);
    let declared = catalogue.declared(name).or_else(|| catalogue.declared(local));
    declared.map(|key| &key.declaration).or_else(|| under(PARAMS, local).map(|_| &*PARAM))
}
