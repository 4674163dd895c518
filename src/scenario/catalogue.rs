//! A model's keys, read from its annotated TOML.
//!
//! An inline table with an `origin` declares a key. `members` makes a table a family, whose `"*"` child is
//! what each member gets; anything under a named member is a preset, that member's built-in value.

use std::sync::Arc;

use toml_edit::{InlineTable, Item};

use super::{
    assignment::{Assignment, Leaf, Raw, leaves, parse_toml},
    declaration::{Declaration, Kind},
    library::{Library, ModelFiles},
    place::{Medium, Place, Source},
    value::Value,
};
use crate::{error::Result, formula::Vocabulary, named::Named, sort::Sort};

const FIELDS: [&str; 11] =
    ["value", "formula", "inputs", "reads", "type", "choices", "range", "unit", "origin", "about", "shared"];

pub struct Catalogue {
    pub model: &'static str,
    pub library: &'static Library,
    pub vocabulary: &'static Vocabulary,
    pub keys: Vec<Declared>,
    /// Each comes after the family that it is nested in.
    pub families: Vec<Family>,
    pub presets: Vec<Preset>,
}

pub struct Declared {
    /// Has a `*` for each family that the key is in.
    pub pattern: String,
    pub declaration: Declaration,
    pub default: Value,
    pub origin: String,
    pub about: String,
    pub place: Place,
}

pub struct Family {
    pub pattern: String,
    /// The key that lists the members. Without one, naming a member creates it.
    pub list: Option<String>,
    /// The members are the factions, which can each override any key that is not shared.
    pub overrides: bool,
    /// Built-in members whose names files were free to take. Each yields to a file's own member of that name.
    pub yielding: Vec<String>,
}

pub struct Preset {
    pub assignment: Assignment,
    pub origin: Option<String>,
    pub about: Option<String>,
}

impl Catalogue {
    pub fn declared(&self, name: &str) -> Option<&Declared> {
        let table = name.split('.').next()?;
        self.keys.iter().find(|key| key.pattern.starts_with(table) && fits(&key.pattern, name))
    }

    /// The members that have built-in values.
    pub fn built_in_members(&self, family: &Family) -> Vec<&str> {
        let named = self.presets.iter().filter_map(|preset| family.member_in(&preset.assignment.name));
        let mut members: Vec<&str> = named.map(|(_, member)| member).collect();
        members.dedup();
        members
    }

    /// Each yielding member's table, and its mark: the first preset, which makes it the built-in one.
    pub fn marks(&self) -> impl Iterator<Item = (&str, &Assignment)> {
        self.families.iter().flat_map(|family| &family.yielding).filter_map(|table| {
            let mut presets = self.presets.iter().map(|preset| &preset.assignment);
            Some((table.as_str(), presets.find(|preset| under(table, &preset.name).is_some())?))
        })
    }

    /// Those that the files define for themselves, by setting some of their keys but not the mark.
    pub fn yielded(&self, assignments: &[Arc<Assignment>]) -> Vec<(&str, &Assignment)> {
        let in_files = || assignments.iter().filter(|assignment| !assignment.place.is_adjustment());
        let is_own = |(table, mark): &(&str, &Assignment)| {
            in_files().any(|given| under(table, &given.name).is_some())
                && in_files().all(|given| given.name != mark.name)
        };
        self.marks().filter(is_own).collect()
    }

    pub fn parse(library: &'static Library, model: &ModelFiles) -> Result<Self> {
        let source = |text: &&str| {
            Arc::new(Source {
                medium: Medium::File,
                path: Some("built-in rules".into()),
                text: (*text).into(),
            })
        };
        let sources: Vec<_> =
            [include_str!("common.toml")].iter().chain(model.catalogue).map(source).collect();
        let documents = sources.iter().map(parse_toml).collect::<Result<Vec<_>>>()?;
        let all = sources
            .iter()
            .zip(&documents)
            .flat_map(|(source, toml)| leaves(source, toml.as_table(), is_declaration));
        let (directives, rest): (Vec<_>, Vec<_>) = all.partition(|leaf| directive(leaf).is_some());

        let tables_marked = |mark: &str| -> Vec<&str> {
            let set = directives.iter().filter(|leaf| leaf.item.as_bool() == Some(true));
            set.filter_map(directive).filter(|(_, name)| *name == mark).map(|(table, _)| table).collect()
        };
        let (shared, overriding) = (tables_marked("shared"), tables_marked("overrides"));
        let mut catalogue = Self {
            model: model.name,
            library,
            vocabulary: model.vocabulary,
            keys: Vec::new(),
            families: Vec::new(),
            presets: Vec::new(),
        };
        for leaf in &directives {
            if let (Some((table, "members")), Some(list)) = (directive(leaf), leaf.item.as_str()) {
                let list = (list != "*").then(|| list.to_owned());
                catalogue.families.push(Family {
                    pattern: table.into(),
                    list,
                    overrides: overriding.contains(&table),
                    yielding: directives
                        .iter()
                        .filter(|leaf| directive(leaf) == Some((table, "yielding")))
                        .flat_map(|leaf| leaf.item.as_array().into_iter().flatten())
                        .filter_map(|member| Some(format!("{table}.{}", member.as_str()?)))
                        .collect(),
                });
            }
        }
        catalogue.families.order_by_key(|family| family.pattern.matches('.').count());
        for leaf in rest {
            let is_shared = shared.iter().any(|table| under(table, &leaf.name).is_some());
            catalogue.add(leaf, is_shared)?;
        }
        Ok(catalogue)
    }

    fn add(&mut self, leaf: Leaf, shared: bool) -> Result<()> {
        let fields = leaf.item.as_inline_table().filter(|_| is_declaration(leaf.item));
        if let Some((field, _)) =
            fields.and_then(|fields| fields.iter().find(|(field, _)| !FIELDS.contains(field)))
        {
            return Err(leaf.place.error(format!("`{}` has the unknown field `{field}`", leaf.name)));
        }
        let names_a_member =
            |family: &Family| family.member_in(&leaf.name).is_some_and(|(_, member)| member != "*");
        if self.families.iter().any(names_a_member) {
            let (origin, about) =
                (fields.and_then(|f| text(f, "origin")), fields.and_then(|f| text(f, "about")));
            let mut assignment = leaf.assignment(0);
            if let Some(raw) = fields.and_then(raw_value) {
                assignment.raw = raw;
            }
            self.presets.push(Preset { assignment, origin, about });
        } else if let Some(fields) = fields {
            self.keys.push(declare(leaf, fields, shared)?);
        } else if !matches!(Raw::of(leaf.item), Raw::EmptyTable) {
            return Err(leaf.place.error(format!("`{}` is declared without an `origin`", leaf.name)));
        }
        Ok(())
    }
}

impl Family {
    /// If `name` is in this family: the family's own name there, and the member's.
    pub fn member_in<'a>(&self, name: &'a str) -> Option<(&'a str, &'a str)> {
        // Most names part from the pattern at once, and a study asks about each at every point.
        if self.pattern.bytes().take_while(|&byte| byte != b'*').zip(name.bytes()).any(|(a, b)| a != b) {
            return None;
        }
        let (end, _) = name.match_indices('.').nth(self.pattern.matches('.').count())?;
        let member = name[end + 1..].split('.').next()?;
        fits(&self.pattern, &name[..end]).then_some((&name[..end], member))
    }
}

/// What follows `table.` in `name`.
pub fn under<'a>(table: &str, name: &'a str) -> Option<&'a str> {
    name.strip_prefix(table)?.strip_prefix('.')
}

/// Whether `name` is `pattern` with a whole part in place of each `*`.
pub fn fits(pattern: &str, name: &str) -> bool {
    let mut parts = name.split('.');
    pattern.split('.').all(|wanted| parts.next().is_some_and(|part| wanted == "*" || wanted == part))
        && parts.next().is_none()
}

fn is_declaration(item: &Item) -> bool {
    item.as_inline_table().and_then(|fields| fields.get("origin")).is_some_and(toml_edit::Value::is_str)
}

/// The table and the directive's name, if this leaf says something about its table.
fn directive<'a>(leaf: &'a Leaf) -> Option<(&'a str, &'a str)> {
    let (table, name) = leaf.name.rsplit_once('.')?;
    (matches!(name, "members" | "overrides" | "shared" | "yielding") && !leaf.item.is_table_like())
        .then_some((table, name))
}

fn declare(leaf: Leaf, fields: &InlineTable, shared: bool) -> Result<Declared> {
    let Leaf { name, place, .. } = leaf;
    let lacks = |what: &str| place.error(format!("`{name}` needs {what}"));
    let raw = raw_value(fields).ok_or_else(|| lacks("a `value` or a `formula`"))?;
    let holds_effects = text(fields, "type").is_some_and(|kind| kind == "effects");
    let holds_json = text(fields, "type").is_some_and(|kind| kind == "json");
    let kind = match (text(fields, "type"), &raw) {
        _ if holds_json => Kind::Text,
        _ if holds_effects => Kind::Texts,
        _ if fields.contains_key("formula") => Kind::Formula,
        (Some(kind), _) => Kind::from_name(&kind).ok_or_else(|| lacks("a known `type`"))?,
        (None, Raw::Flag(_)) => Kind::Flag,
        (None, Raw::Text(_)) => Kind::Text,
        (None, _) => Kind::Number,
    };
    let items = |field: &str| fields.get(field).and_then(|value| value.as_array()).into_iter().flatten();
    let texts = |field: &str| items(field).filter_map(|item| item.as_str().map(String::from)).collect();
    let range = match items("range").filter_map(|end| Raw::of_value(end).as_number()).collect::<Vec<_>>()[..]
    {
        [] => None,
        [low, high] if low <= high => Some((low, high)),
        _ => return Err(lacks("a `range` of the form [low, high]")),
    };
    let declaration = Declaration {
        kind,
        unit: text(fields, "unit").unwrap_or_default(),
        range,
        choices: texts("choices"),
        inputs: texts("inputs"),
        reads: texts("reads"),
        holds_effects,
        is_question: text(fields, "type").is_some_and(|kind| kind == "question"),
        holds_json,
        shared: fields.get("shared").and_then(|value| value.as_bool()).unwrap_or(shared),
    };
    Ok(Declared {
        default: declaration.accept(&name, &raw, &place)?,
        origin: text(fields, "origin").unwrap_or_default(),
        about: text(fields, "about").ok_or_else(|| lacks("an `about`"))?,
        pattern: name,
        declaration,
        place,
    })
}

fn raw_value(fields: &InlineTable) -> Option<Raw> {
    fields.get("value").or(fields.get("formula")).map(Raw::of_value)
}

/// On one line, however it was wrapped.
fn text(fields: &InlineTable, field: &str) -> Option<String> {
    Some(fields.get(field)?.as_str()?.split_whitespace().collect::<Vec<_>>().join(" "))
}
