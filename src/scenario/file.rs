//! Finds and reads scenario files, and the files that they extend.

use std::{
    collections::HashMap,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

use sha2::{Digest, Sha256};

use super::{
    Library,
    assignment::{Assignment, Leaf, Raw, leaves, parse_toml},
    expectation::Expectation,
    place::{Medium, Place, Source},
    position::{self, is_position_key},
    slips::Slip,
    suggest::{nearest, one_of},
};
use crate::{
    error::{Error, Result},
    files::TextFile,
    sort::Sort,
    wording::{clipped, printable, quoted},
};

/// The version of the file format that this release writes, and the newest that it reads.
pub const FORMAT: i64 = 1;
const MAX_MIB: u64 = 1;
const MAX_FILES: usize = 16;
const MAX_DESCRIPTION: usize = 1000;
/// Lists the files of a folder of results, each with its digest.
const MANIFEST: &str = "manifest.json";

/// What one file says.
#[derive(Default)]
pub struct ScenarioFile {
    /// `None` unless it is on disk.
    pub path: Option<PathBuf>,
    pub model: Option<(String, Place)>,
    pub description: String,
    /// `None` if the file does not mention them.
    pub expectations: Option<Vec<Expectation>>,
    pub assignments: Vec<Assignment>,
    pub slips: Vec<Slip>,
    extends: Option<(String, Place)>,
}

/// A scenario's text, and where it came from.
pub struct Opened {
    source: Arc<Source>,
    /// `None` unless it is on disk.
    path: Option<PathBuf>,
}

/// A run saves its scenario with every key, and must be able to read that file again.
pub fn check_saved_size(name: &str, toml: &str) -> Result<()> {
    if toml.len() as u64 <= MAX_MIB << 20 {
        return Ok(());
    }
    Err(Error::Input(format!(
        "the scenario {}, with every key written out, is larger than the limit of {MAX_MIB} MiB",
        quoted(name)
    )))
}

impl Opened {
    pub fn text(medium: Medium, label: &str, text: &str) -> Self {
        Self {
            source: Arc::new(Source { medium, path: Some(label.to_owned()), text: text.to_owned() }),
            path: None,
        }
    }

    /// The file at `path`, taken to hold `text`.
    pub fn file(path: &Path, text: &str) -> Self {
        let medium = if is_as_saved(path, text) { Medium::Saved } else { Medium::File };
        let (label, text) = (path.display().to_string(), text.trim_start_matches('\u{feff}'));
        Self { path: Some(path.to_owned()), ..Self::text(medium, &label, text) }
    }

    /// Opens a built-in scenario or, if none has that name, the file at that path from `folder`.
    pub fn find(library: &Library, name: &str, folder: &Path) -> Result<Self> {
        if let Some(text) = library.built_in(name) {
            return Ok(Self::text(Medium::File, name, text));
        }
        let path = folder.join(name);
        let label = path.display().to_string();
        let refuse = |cause: &str| Err(Error::Input(format!("the scenario {} {cause}", quoted(&label))));
        if path.is_dir() {
            return refuse("is a folder: name a file, such as the scenario.toml of a run");
        }
        match TextFile::read(&path, MAX_MIB).and_then(TextFile::whole) {
            Ok(text) => Ok(Self::file(&path, &text)),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                refuse(&format!("is neither a file nor built in{}", instead_of(library, name, &path)))
            }
            Err(error) => refuse(&format!("cannot be read: {error}")),
        }
    }

    /// The built-in name, or the file's name without its extension. Every folder of results has a
    /// `scenario.toml`, so the folder's name goes before that one.
    pub fn name(&self) -> String {
        let stem = self.path.as_deref().and_then(Path::file_stem);
        let name = stem.map_or(self.label().into(), |stem| stem.to_string_lossy());
        let file = self.identity();
        let is_result =
            stem.is_some() && name.starts_with("scenario") && file.with_file_name(MANIFEST).is_file();
        match file.parent().and_then(Path::file_name).filter(|_| is_result) {
            Some(folder) => printable(&format!("{}/{name}", folder.display())),
            None => printable(&name),
        }
    }

    /// This file and all that it extends, starting with the one that extends no other.
    pub fn chain(self, library: &Library) -> Result<Vec<ScenarioFile>> {
        let mut files = vec![self.parse()?];
        let mut opened = vec![self];
        while let Some((name, place)) = files.last().and_then(|file| file.extends.clone()) {
            let folder =
                opened.last().and_then(|child| child.path.as_deref()?.parent()).unwrap_or(Path::new(""));
            let base = Self::find(library, &name, folder).map_err(|error| place.error(error))?;
            if opened.iter().any(|child| child.identity() == base.identity()) {
                let circle: Vec<_> = opened.iter().chain([&base]).map(Self::label).collect();
                return Err(place.error(format!("`extends` goes round in a circle: {}", circle.join(" -> "))));
            }
            if opened.len() == MAX_FILES {
                return Err(place.error(format!("`extends` may chain at most {MAX_FILES} files")));
            }
            files.push(base.parse()?);
            opened.push(base);
        }
        files.reverse();
        Ok(files)
    }

    fn label(&self) -> &str {
        self.source.path.as_deref().unwrap_or_default()
    }

    /// The same however the path is spelt.
    fn identity(&self) -> PathBuf {
        self.path.as_ref().and_then(|path| path.canonicalize().ok()).unwrap_or_else(|| self.label().into())
    }

    fn parse(&self) -> Result<ScenarioFile> {
        let document = parse_toml(&self.source)?;
        let mut leaves = leaves(&self.source, document.as_table(), |_| false);
        // A newer file may hold anything, so its format is judged before the rest.
        leaves.order_by_key(|leaf| leaf.name != "format");
        let mut file = ScenarioFile { path: self.path.clone(), ..ScenarioFile::default() };
        for leaf in leaves {
            match leaf.name.as_str() {
                "format" => check_format(&leaf)?,
                "model" => file.model = Some((text(&leaf)?, leaf.place)),
                "extends" => file.extends = Some((text(&leaf)?, leaf.place)),
                "description" => {
                    file.description =
                        printable(&text(&leaf)?.split_whitespace().collect::<Vec<_>>().join(" "));
                    if file.description.chars().count() > MAX_DESCRIPTION {
                        let cause = format!(
                            "`description` may be at most {MAX_DESCRIPTION} characters long; put the rest in comments"
                        );
                        file.slips.push(Slip { place: leaf.name_place, cause });
                        file.description = clipped(&file.description, MAX_DESCRIPTION - 1);
                    }
                }
                name if name.split('.').next() == Some("expect") => {
                    file.expectations =
                        Some(Expectation::read_all(&self.source, leaf.item, &leaf.name_place)?);
                }
                name if is_position_key(name) => {
                    file.assignments.extend(position::assignments(&self.source, leaf)?);
                }
                _ => file.assignments.push(leaf.assignment(0)),
            }
        }
        refuse_repeats(&file.assignments)?;
        // TOML's tables have no order, so what a file says of one member beats what it says of all.
        file.assignments.order_by_key(|assignment| std::cmp::Reverse(assignment.name.matches('*').count()));
        Ok(file)
    }
}

/// TOML takes `"a.b"` and `a.b` for different keys.
fn refuse_repeats(assignments: &[Assignment]) -> Result<()> {
    let mut seen = HashMap::new();
    for Assignment { name, name_place, .. } in assignments {
        if let Some(first) = seen.insert(name, name_place) {
            let cause = format!("{} is set here and at {}; keep one of them", quoted(name), first.brief());
            return Err(name_place.error(cause));
        }
    }
    Ok(())
}

/// Whether the manifest beside this file lists it with this very text.
fn is_as_saved(path: &Path, text: &str) -> bool {
    let listed = || {
        let manifest =
            TextFile::read(&Some(path.with_file_name(MANIFEST)).filter(|file| file.is_file())?, 16).ok()?;
        let manifest: serde_json::Value = serde_json::from_str(&manifest.text).ok()?;
        manifest["files"][path.file_name()?.to_str()?].as_str().map(String::from)
    };
    // Git may have changed the line endings.
    listed().is_some_and(|digest| digest == hex::encode(Sha256::digest(text.replace("\r\n", "\n"))))
}

fn text(leaf: &Leaf) -> Result<String> {
    let mismatch =
        || leaf.place.error(format!("`{}` takes text, not {}", leaf.name, Raw::of(leaf.item).describe()));
    leaf.item.as_str().map(String::from).ok_or_else(mismatch)
}

fn check_format(leaf: &Leaf) -> Result<()> {
    match leaf.item.as_integer() {
        Some(1..=FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => Err(leaf.place.error(format!(
            "this file has format {newer}, so a newer release of candlesim made it; this one reads format {FORMAT}"
        ))),
        _ => Err(leaf.place.error(format!("`format` must be {FORMAT}, or be left out"))),
    }
}

/// The end of the message for a scenario that does not exist: a file beside it, or the built-in ones.
fn instead_of(library: &Library, name: &str, path: &Path) -> String {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let files = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|file| file.file_name().into_string().ok());
    let mut neighbours: Vec<String> = files.filter(|file| file.contains(".toml")).collect();
    neighbours.order();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    match nearest(&wanted, neighbours.iter().map(String::as_str)) {
        Some(file) => {
            format!("; did you mean {}?", quoted(&Path::new(name).with_file_name(file).to_string_lossy()))
        }
        None => {
            one_of(name.trim_start_matches("scenarios/").trim_end_matches(".toml"), &library.built_in_names())
                .replace("choices", "built-in scenarios")
        }
    }
}
