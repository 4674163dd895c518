//! The rules on the bench: the files, the changes made to them in the page, and the version that is pinned.

use std::{
    mem,
    path::{MAIN_SEPARATOR, Path},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    routes::message,
    source::{self, Loaded, Source, Stamps},
};
use crate::{
    error::{Error, Result},
    files::Claims,
    jobs::live::Version,
    model::Compiler,
    scenario::{Expectation, Scenario, Value, fits, refuse_undone, toml_text, with_keys_written},
    wording::{listed, quoted, shell_path, shell_word},
};

const MOST_UNDONE: usize = 200;
/// The file at fault may be one that the rules never had, and so is not watched.
const RETRY: Duration = Duration::from_secs(1);

/// A change made in the page, as `--set` takes it.
#[derive(Clone, PartialEq)]
pub struct Edit {
    pub key: String,
    pub value: String,
}

pub struct Desk {
    compiler: Compiler,
    pub source: Source,
    pub files: Loaded,
    /// As they were when the files were read, and at the last look.
    stamps: [Stamps; 2],
    /// Why the files cannot be read as they are now, and when that was last tried.
    pub trouble: Option<(String, Instant)>,
    /// What the last reading or saving of the files did that the user should know.
    pub notice: Option<String>,
    pub edits: Vec<Edit>,
    pub undone: Vec<Vec<Edit>>,
    pub redone: Vec<Vec<Edit>>,
    /// Changes that share one, as those of a slider's drag do, are undone together.
    gesture: Option<String>,
    /// The files with the edits.
    pub scenario: Scenario,
    pub current: Arc<Version>,
    pub pinned: Arc<Version>,
    /// Grows whenever any of this changes.
    pub revision: u64,
}

impl Edit {
    pub fn new(key: &str, value: &str) -> Self {
        Self { key: key.trim().replace('"', ""), value: value.trim().into() }
    }

    pub fn to_set(&self) -> String {
        format!("{}={}", self.key, self.value)
    }

    /// What each key that it names holds in `scenario`.
    fn reach<'a>(&self, scenario: &'a Scenario) -> Vec<(&'a str, &'a Value)> {
        scenario.keys().filter(|key| fits(&self.key, key.name)).map(|key| (key.name, key.value)).collect()
    }
}

/// `edits` with one more, which takes the place of any that it overrules.
pub fn adding(edits: &[Edit], edit: Edit) -> Vec<Edit> {
    let mut edits: Vec<Edit> = edits.iter().filter(|old| !fits(&edit.key, &old.key)).cloned().collect();
    edits.push(edit);
    edits
}

pub fn edited(scenario: &Scenario, edits: &[Edit]) -> Result<Scenario> {
    scenario.with_sheet(None, &edits.iter().map(Edit::to_set).collect::<Vec<_>>())
}

fn is_same(a: &Scenario, b: &Scenario) -> bool {
    let wishes = |scenario: &Scenario| -> Vec<_> {
        let wish = |each: &Expectation| (each.label(), each.metric.clone(), each.range());
        scenario.all_expectations().iter().map(wish).collect()
    };
    a.keys().map(|key| (key.name, key.value)).eq(b.keys().map(|key| (key.name, key.value)))
        && wishes(a) == wishes(b)
}

fn keys_of(edits: &[Edit]) -> String {
    listed(&edits.iter().map(|edit| quoted(&edit.key)).collect::<Vec<_>>(), 4)
}

impl Desk {
    pub fn open(compiler: Compiler, source: Source, sets: &[String]) -> Result<Self> {
        refuse_undone(sets)?;
        let files = source.load()?;
        let scenario = files.scenario.with_sheet(None, sets)?;
        let given = sets.iter().filter_map(|set| set.split_once('='));
        let edits = given.fold(Vec::new(), |edits, (key, value)| adding(&edits, Edit::new(key, value)));
        let current = Arc::new(Version::new(&compiler, scenario.clone(), source.games)?);
        let (stamps, pinned) = ([(); 2].map(|()| source::stamps(scenario.files())), Arc::clone(&current));
        let (trouble, notice, undone, redone, gesture) = Default::default();
        Ok(Self {
            compiler,
            source,
            files,
            stamps,
            trouble,
            notice,
            edits,
            undone,
            redone,
            gesture,
            scenario,
            current,
            pinned,
            revision: 1,
        })
    }

    pub fn has_unsaved(&self) -> bool {
        !self.edits.is_empty()
    }

    /// A refusal leaves everything as it was.
    pub fn set(&mut self, edit: Edit, gesture: Option<String>) -> Result<()> {
        let (mut edits, base) = (adding(&self.edits, edit), &self.files.scenario);
        let scenario = edited(base, &edits)?;
        if edited(base, &edits[..edits.len() - 1]).is_ok_and(|without| is_same(&without, &scenario)) {
            edits.pop();
        }
        self.change_to(edits, scenario, gesture)
    }

    pub fn revert(&mut self, key: &str) -> Result<()> {
        let edits: Vec<Edit> = self.edits.iter().filter(|edit| edit.key != key).cloned().collect();
        let scenario = edited(&self.files.scenario, &edits)?;
        self.change_to(edits, scenario, None)
    }

    fn change_to(&mut self, edits: Vec<Edit>, scenario: Scenario, gesture: Option<String>) -> Result<()> {
        if edits == self.edits {
            return Ok(());
        }
        self.adopt(scenario)?;
        let before = mem::replace(&mut self.edits, edits);
        if gesture.is_none() || gesture != self.gesture {
            self.remember(before);
        }
        (self.gesture, self.notice) = (gesture, None);
        Ok(())
    }

    fn remember(&mut self, edits: Vec<Edit>) {
        if self.undone.len() == MOST_UNDONE {
            self.undone.remove(0);
        }
        self.undone.push(edits);
        self.redone.clear();
    }

    /// Undoes a change, or with `forward` does it again. One that no longer fits the files is refused and forgotten.
    pub fn step(&mut self, forward: bool) -> Result<()> {
        let Some(edits) = (if forward { &mut self.redone } else { &mut self.undone }).pop() else {
            return Ok(());
        };
        self.revision += 1;
        self.adopt(edited(&self.files.scenario, &edits)?)?;
        let before = mem::replace(&mut self.edits, edits);
        (if forward { &mut self.undone } else { &mut self.redone }).push(before);
        (self.gesture, self.notice) = (None, None);
        Ok(())
    }

    pub fn pin(&mut self) {
        self.pinned = Arc::clone(&self.current);
        self.revision += 1;
    }

    /// Rules that are on the bench already keep their games.
    fn adopt(&mut self, scenario: Scenario) -> Result<()> {
        let version_of =
            |scenario: Scenario| Version::new(&self.compiler, scenario, self.source.games).map(Arc::new);
        let known =
            [&self.pinned, &self.current].into_iter().find(|version| is_same(&version.scenario, &scenario));
        let current = known.cloned().map_or_else(|| version_of(scenario.clone()), Ok)?;
        if scenario.model() != self.pinned.scenario.model() {
            self.pinned = Arc::clone(&current);
        } else if scenario.seed() != self.pinned.scenario.seed() {
            let reseeded = self.pinned.scenario.with(&[format!("run.seed={}", scenario.seed())])?;
            self.pinned =
                if is_same(&reseeded, &scenario) { Arc::clone(&current) } else { version_of(reseeded)? };
        }
        (self.scenario, self.current) = (scenario, current);
        self.revision += 1;
        Ok(())
    }

    /// Reads the files again once they have changed and then held still between two calls.
    pub fn follow_files(&mut self) {
        let now = source::stamps(self.files.scenario.files());
        let is_still = mem::replace(&mut self.stamps[1], now) == self.stamps[1];
        let is_due = self.trouble.as_ref().is_some_and(|(_, tried)| tried.elapsed() > RETRY);
        if is_still && (self.stamps[0] != self.stamps[1] || is_due) {
            self.reload();
        }
    }

    fn reload(&mut self) {
        self.stamps = [(); 2].map(|()| source::stamps(self.files.scenario.files()));
        let trouble = self.take_in_files().err().map(|error| message(&error));
        self.revision += u64::from(trouble.as_ref() != self.trouble.as_ref().map(|(text, _)| text));
        self.trouble = trouble.map(|text| (text, Instant::now()));
    }

    /// Where a file and the page have changed one key, the file is the later, and holds.
    fn take_in_files(&mut self) -> Result<()> {
        let files = self.source.load()?;
        let is_blank = |files: &Loaded| files.text.as_ref().is_some_and(|text| text.trim().is_empty());
        if is_blank(&files) && !is_blank(&self.files) {
            return Err(Error::Input(format!(
                "{} is empty, as if it were half saved",
                quoted(&self.source.name)
            )));
        }
        let is_untouched = |edit: &Edit| edit.reach(&files.scenario) == edit.reach(&self.files.scenario);
        let (mut kept, mut dropped): (Vec<Edit>, Vec<Edit>) =
            self.edits.iter().cloned().partition(is_untouched);
        if edited(&files.scenario, &kept).and_then(|scenario| self.adopt(scenario)).is_err() {
            self.adopt(files.scenario.clone())?;
            dropped.append(&mut kept);
        }
        self.notice = (!dropped.is_empty()).then(|| {
            format!(
                "The files were edited, and now hold in place of your change to {}. Undo brings it back.",
                keys_of(&dropped)
            )
        });
        let before = mem::replace(&mut self.edits, kept);
        if !dropped.is_empty() {
            self.remember(before);
        }
        self.files = files;
        Ok(())
    }

    /// Writes the edits into the scenario's file or, given a name, into a new file that extends it and is served from now on.
    pub fn save(&mut self, new_name: Option<&str>) -> Result<()> {
        self.reload();
        if let Some((trouble, _)) = &self.trouble {
            return Err(Error::Input(format!(
                "nothing was saved, since the files have an edit that cannot be read: {trouble}"
            )));
        }
        let (source, old) = match (new_name, &self.files.text) {
            (Some(name), _) => (
                Source { name: source::file_name(name)?, ..self.source.clone() },
                format!("extends = {}\n", toml_text(&self.source.name.replace(MAIN_SEPARATOR, "/"))),
            ),
            (None, Some(text)) => (self.source.clone(), text.clone()),
            (None, None) => {
                return Err(Error::Input("a built-in scenario has no file; name a new one".into()));
            }
        };
        let name = quoted(&source.name);
        let taken = || Error::Input(format!("{name} already exists; choose another name"));
        if new_name.is_some() && Path::new(&source.name).exists() {
            return Err(taken());
        }
        let keys = self.scenario.keys_to_write(|key| self.edits.iter().any(|edit| fits(&edit.key, key.name)));
        let text = with_keys_written(&old, keys)?;
        let files = source.load_as(text.clone())?;
        let is_outranked = |edit: &&Edit| edit.reach(&files.scenario) != edit.reach(&self.scenario);
        let outranked: Vec<Edit> = self.edits.iter().filter(is_outranked).cloned().collect();
        let scenario = edited(&files.scenario, &outranked)?;

        let path = Path::new(&source.name);
        if new_name.is_some() {
            source::create(&source.name, &text)?.then_some(()).ok_or_else(taken)?;
        } else {
            let newer =
                || Error::Input(format!("nothing was saved, since {name} has just been edited; save again"));
            Claims::default()
                .file("saving", path)?
                .update(|| (source::read(path)? == old).then_some(text).ok_or_else(newer))?;
        }
        let still = if outranked.is_empty() {
            String::new()
        } else {
            format!(" The sheet outranks it for {}, so change that in the sheet too.", keys_of(&outranked))
        };
        self.notice = Some(format!("Saved {name}.{still}"));
        self.stamps = [(); 2].map(|()| source::stamps(scenario.files()));
        (self.source, self.files, self.edits, self.undone, self.redone) =
            (source, files, outranked, Vec::new(), Vec::new());
        self.adopt(scenario)
    }

    /// A command on these rules, with more `flags`.
    pub fn command(&self, name: &str, flags: &[String]) -> String {
        self.command_with(name, &self.edits, flags)
    }

    pub fn command_with(&self, name: &str, edits: &[Edit], flags: &[String]) -> String {
        let mut words = vec!["candlesim".into(), name.into(), shell_path(Path::new(&self.source.name))];
        words.extend(self.source.sheet.iter().map(|sheet| format!("--rules {}", shell_path(sheet))));
        // That flag would outrank the key.
        let is_needed = |edit: &&Edit| edit.key != "run.games" || !flags.iter().any(|flag| flag == "--games");
        words.extend(
            edits.iter().filter(is_needed).map(|edit| format!("--set {}", shell_word(&edit.to_set()))),
        );
        words.extend(flags.iter().map(|word| shell_word(word)));
        words.join(" ")
    }
}
