//! `key = value` as someone wrote it, in a file or a flag, before the key's type is known.

use std::sync::Arc;

use toml_edit::{Document, Item, TableLike};

use super::{
    catalogue::fits,
    place::{Medium, Place, Source},
};
use crate::{
    error::{Error, Result},
    wording::quoted,
};

/// In bytes, and longer than any that is valid. Each key repeats the name of its table, so this bounds memory.
const MAX_TABLE_NAME: usize = 500;

#[derive(Clone, Debug)]
pub struct Assignment {
    /// Dotted. A `*` stands for every member of a family.
    pub name: String,
    pub raw: Raw,
    pub name_place: Place,
    pub place: Place,
    /// 0 for the catalogue, then one more for each file and for each batch of flags.
    pub layer: usize,
}

#[derive(Clone, Debug)]
pub enum Raw {
    Flag(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Raw>),
    /// The text of a flag, where quotes and brackets are optional.
    Bare(String),
    /// A heading with nothing under it.
    EmptyTable,
    /// Something that no key takes, described.
    Other(&'static str),
}

impl Raw {
    pub fn of(item: &Item) -> Self {
        match item {
            _ if item.as_table_like().is_some_and(TableLike::is_empty) => Self::EmptyTable,
            Item::Value(value) => Self::of_value(value),
            Item::ArrayOfTables(_) => Self::Other("a list of tables, in double brackets"),
            _ => Self::Other("a table"),
        }
    }

    pub fn of_value(value: &toml_edit::Value) -> Self {
        use toml_edit::Value;
        match value {
            Value::Boolean(flag) => Self::Flag(*flag.value()),
            Value::Integer(integer) => Self::Integer(*integer.value()),
            Value::Float(float) => Self::Float(*float.value()),
            Value::String(text) => Self::Text(text.value().clone()),
            Value::Array(items) => Self::List(items.iter().map(Self::of_value).collect()),
            Value::Datetime(_) => Self::Other("a date"),
            Value::InlineTable(_) => Self::Other("a table"),
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Integer(integer) => Some(*integer as f64),
            Self::Float(float) => Some(*float),
            _ => None,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Flag(flag) => format!("`{flag}`"),
            Self::Integer(integer) => format!("the number {integer}"),
            Self::Float(float) => format!("the number {float:?}"),
            Self::Text(text) | Self::Bare(text) => format!("the text {}", quoted(text)),
            Self::List(_) => "a list".into(),
            Self::EmptyTable => "a table".into(),
            Self::Other(what) => (*what).into(),
        }
    }
}

impl Assignment {
    /// Reads the `KEY=VALUE` of a `flag` such as `--set`.
    pub fn from_flag(flag: &str, set: &str, layer: usize) -> Result<Self> {
        let Some((name, value)) = set.split_once('=') else {
            return Err(Error::Input(format!(
                "{flag} takes KEY=VALUE, as in run.seed=2, not {}",
                quoted(set)
            )));
        };
        let source = Arc::new(Source { medium: Medium::Flag, path: None, text: format!("{flag} {set}") });
        let start = flag.len() + 1;
        let equals = start + name.len();
        Ok(Self {
            name: name.trim().replace('"', ""),
            raw: Raw::Bare(value.trim().to_owned()),
            name_place: Place::new(&source, Some(start..equals)),
            place: Place::new(&source, Some(equals + 1..source.text.len())),
            layer,
        })
    }
}

/// Refuses a `KEY=VALUE` of which a later one leaves nothing.
pub fn refuse_undone(sets: &[String]) -> Result<()> {
    let parts: Vec<_> = sets.iter().filter_map(|set| Some((set, set.split_once('=')?))).collect();
    let parts: Vec<_> =
        parts.iter().map(|(set, (key, value))| (set, key.trim().replace('"', ""), value.trim())).collect();
    for (place, (set, key, value)) in parts.iter().enumerate() {
        let undoes = |(_, later, other): &&(_, String, &str)| other != value && fits(later, key);
        if let Some((later, ..)) = parts[place + 1..].iter().find(undoes) {
            let advice =
                if later.contains('*') && !set.contains('*') { "put it last" } else { "keep one of them" };
            return Err(Error::Input(format!(
                "{} is undone by the later {}; {advice}",
                quoted(set),
                quoted(later)
            )));
        }
    }
    Ok(())
}

/// Something in a TOML document that is not a table of further keys.
pub struct Leaf<'a> {
    pub name: String,
    pub name_place: Place,
    pub place: Place,
    pub item: &'a Item,
}

impl Leaf<'_> {
    pub fn assignment(self, layer: usize) -> Assignment {
        let Self { name, name_place, place, item } = self;
        Assignment { name, raw: Raw::of(item), name_place, place, layer }
    }
}

/// Flattens a table to dotted names. A table for which `is_leaf` holds is kept whole.
pub fn leaves<'a>(
    source: &Arc<Source>,
    table: &'a dyn TableLike,
    is_leaf: fn(&Item) -> bool,
) -> Vec<Leaf<'a>> {
    leaves_under("", source, table, is_leaf)
}

fn leaves_under<'a>(
    prefix: &str,
    source: &Arc<Source>,
    table: &'a dyn TableLike,
    is_leaf: fn(&Item) -> bool,
) -> Vec<Leaf<'a>> {
    let mut found = Vec::new();
    for (key, item) in table.iter() {
        let name = format!("{prefix}{key}");
        match item.as_table_like() {
            Some(inner) if !inner.is_empty() && !is_leaf(item) && name.len() <= MAX_TABLE_NAME => {
                found.extend(leaves_under(&format!("{name}."), source, inner, is_leaf));
            }
            _ => {
                let name_span = table.key(key).and_then(|key| key.span());
                let place = Place::new(source, item.span().or(name_span.clone()));
                found.push(Leaf { name, name_place: Place::new(source, name_span), place, item });
            }
        }
    }
    found
}

pub fn parse_toml(source: &Arc<Source>) -> Result<Document<&str>> {
    Document::parse(source.text.as_str()).map_err(|error| {
        let place = Place::new(source, error.span());
        place.error(format!("not valid TOML: {}{}", error.message().trim(), typing_advice(place.line())))
    })
}

/// Names the usual slips of a hand-typed line, which TOML's own messages do not.
fn typing_advice(line: &str) -> &'static str {
    if line.contains('\r') {
        return "; save the file with LF or CRLF line endings";
    }
    let line = line.split('#').next().unwrap_or_default();
    if line.trim_start().starts_with("```") {
        return "; remove the code fence that was pasted with the text";
    }
    if line.trim_start().starts_with(['/', ';']) || line.contains(" //") {
        return "; a comment starts with `#`";
    }
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains('\0') {
        "; save the file as UTF-8"
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "; type straight quotes (\") in place of curly ones"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "; this line has a special space, so type a plain one"
    } else if has_a_bare_name_beyond_ascii(line) {
        "; a name with letters beyond a to z goes in quotes, as in [factions.\"Königreich\"]"
    } else if line.to_lowercase().starts_with("key") && line.to_lowercase().contains("value") {
        "; a sheet of rules goes after --rules"
    } else if !line.contains('=') && line.contains(':') {
        "; write `key = value`"
    } else if value.ends_with([';', ',']) && value[..value.len() - 1].parse::<toml_edit::Value>().is_ok() {
        "; a line ends without `;` or `,`"
    } else if value.starts_with('"') && value.contains('\\') {
        "; write a path with `/`"
    } else if value.is_empty()
        || value.starts_with(['"', '\'', '[', '{'])
        || value.parse::<toml_edit::Value>().is_ok()
    {
        ""
    } else if value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false") {
        "; write true and false in lower case"
    } else if value.chars().all(|c| c.is_ascii_digit() || ",.%-−' ".contains(c)) {
        "; write numbers plainly, as in 0.5, -3 or 10000"
    } else {
        "; text and formulas go in quotes"
    }
}

fn has_a_bare_name_beyond_ascii(line: &str) -> bool {
    let key = line.split('=').next().unwrap_or_default();
    let mut unquoted = key.split(['"', '\'']).step_by(2);
    (key != line || key.trim_start().starts_with('['))
        && unquoted.any(|part| part.contains(|c: char| c.is_alphabetic() && !c.is_ascii()))
}
