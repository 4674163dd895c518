//! A JSON Schema of scenario files, for editors. It is derived from the catalogues, so it knows every key.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use super::{
    Library, Scenario,
    catalogue::{Catalogue, Declared},
    declaration::Kind,
    file::FORMAT,
    keys::PARAMS,
    position::{BETWEEN, is_position_key},
    value::Value,
};
use crate::error::Result;

/// The schema of one model's scenarios, or of all.
pub fn schema(library: &'static Library, model: Option<&str>) -> Result<Json> {
    let names: Vec<&str> = model.map_or_else(|| library.model_names(), |name| vec![name]);
    let mut definitions = Map::new();
    let mut each = Vec::new();
    for name in names {
        each.push(of_model(&library.defaults(Some(name))?, &mut definitions));
    }
    let mut schema = if each.len() == 1 { each.remove(0) } else { json!({ "anyOf": each }) };
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("A candlesim scenario");
    schema["definitions"] = definitions.into();
    Ok(schema)
}

/// The keys under one name. A child called `*` is what each member of a family has.
#[derive(Clone, Default)]
struct Node {
    key: Option<Json>,
    children: BTreeMap<String, Node>,
}

impl Node {
    fn at(&mut self, name: &str) -> &mut Self {
        name.split('.').fold(self, |node, part| node.children.entry(part.to_owned()).or_default())
    }

    /// A regular expression for the dotted names of all that is under this node.
    fn names_below(&self) -> String {
        let each = self.children.iter().map(|(part, child)| match child.children.is_empty() {
            true => part_pattern(part).to_owned(),
            false => format!(r"{}(\.{})?", part_pattern(part), child.names_below()),
        });
        format!("({})", each.collect::<Vec<_>>().join("|"))
    }

    /// `name` is this node's own, dotted. What a family's members share is written once, in `definitions`.
    fn schema(&self, name: &str, defaults: &Scenario, definitions: &mut Map<String, Json>) -> Json {
        if let Some(key) = &self.key {
            return key.clone();
        }
        let (mut properties, mut others) = (Map::new(), json!(false));
        for (part, child) in &self.children {
            let full = if name.is_empty() { part.clone() } else { format!("{name}.{part}") };
            let schema = child.schema(&full, defaults, definitions);
            if part != "*" {
                properties.insert(part.clone(), schema);
                continue;
            }
            let label = format!("{}.{}", defaults.model(), full.replace('*', "any"));
            others = json!({ "$ref": format!("#/definitions/{label}") });
            definitions.insert(label, schema);
            // Any name may be a member, but the built-in ones are listed for editors to offer.
            let families = &defaults.resolved.keys.families;
            for family in families.expand(name) {
                let members = families.members(&family).unwrap_or_default();
                properties.extend(members.iter().map(|member| (member.clone(), others.clone())));
            }
        }
        // TOML takes `"run.seed"` in quotes for one key. Such a key has its name checked, but not its value.
        let tables = self.children.iter().filter(|(_, child)| !child.children.is_empty());
        let dotted: Map<_, _> = tables
            .map(|(part, child)| (format!(r"^{}\.{}$", part_pattern(part), child.names_below()), json!({})))
            .collect();
        let mut table = json!({
            "type": "object",
            "properties": properties,
            "patternProperties": dotted,
            "additionalProperties": others,
        });
        if let Some(member) =
            self.children.get("*").filter(|member| is_position_key(name) && member.key.is_none())
        {
            table["type"] = json!(["object", "array"]);
            table["items"] = member.list_item(&format!("{name}.*"), defaults, definitions);
        }
        table
    }

    /// A member of a table of a position, when that is written as a list.
    fn list_item(&self, name: &str, defaults: &Scenario, definitions: &mut Map<String, Json>) -> Json {
        let Some(pair) = self.children.get("*") else { return self.schema(name, defaults, definitions) };
        let mut item = pair.schema(&format!("{name}.*"), defaults, definitions);
        item["properties"][BETWEEN] =
            json!({ "type": "array", "items": { "type": "string" }, "minItems": 2, "maxItems": 2 });
        item["required"] = json!([BETWEEN]);
        item
    }
}

fn part_pattern(part: &str) -> &str {
    if part == "*" { "[^.]+" } else { part }
}

fn of_model(defaults: &Scenario, definitions: &mut Map<String, Json>) -> Json {
    let mut schema = tree(defaults.resolved.keys.catalogue).schema("", defaults, definitions);
    let model = defaults.model();
    let bases = defaults.library().built_in_names();
    let header = [
        ("format", json!({ "const": FORMAT, "description": "The version of the file format." })),
        ("model", json!({ "const": model, "description": "What is simulated." })),
        ("description", json!({ "type": "string", "description": "A line about this file." })),
        (
            "extends",
            json!({
                "type": "string",
                "examples": bases,
                "description": "The scenario to start from: a built-in name, or a path relative to this file.",
            }),
        ),
        ("expect", expectations()),
    ];
    header.into_iter().for_each(|(name, key)| schema["properties"][name] = key);
    if defaults.library().model_names()[0] != model {
        schema["anyOf"] = json!([{ "required": ["model"] }, { "required": ["extends"] }]);
    }
    schema
}

fn tree(catalogue: &Catalogue) -> Node {
    let param = json!({
        "type": ["number", "string"],
        "description": "A constant of this scenario, for use in any formula.",
    });
    let factions = catalogue.families.iter().find(|family| family.overrides).map(|family| &family.pattern);
    let declared =
        catalogue.keys.iter().map(|key| (key.pattern.clone(), of_key(key), key.declaration.shared));
    let mut root = Node::default();
    for (name, schema, is_shared) in declared.chain([(format!("{PARAMS}.*"), param, false)]) {
        if let Some(table) = factions.filter(|&table| !is_shared && !name.starts_with(&format!("{table}."))) {
            root.at(&format!("{table}.*.{name}")).key = Some(schema.clone());
        }
        root.at(&name).key = Some(schema);
    }
    root
}

fn of_key(key: &Declared) -> Json {
    let declaration = &key.declaration;
    let bounded = |types: Json| {
        let mut schema = json!({ "type": types });
        let ends =
            declaration.range.into_iter().flat_map(|(low, high)| [("minimum", low), ("maximum", high)]);
        ends.filter(|(_, end)| end.is_finite()).for_each(|(name, end)| schema[name] = json!(end));
        schema
    };
    let text = || match &declaration.choices[..] {
        [] => json!({ "type": "string" }),
        choices => json!({ "enum": choices }),
    };
    let list = |items: Json| json!({ "type": "array", "items": items });
    let mut schema = match declaration.kind {
        // A string is a formula.
        Kind::Number | Kind::Formula => bounded(json!(["number", "string"])),
        Kind::Integer => bounded(json!(["integer", "string"])),
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Text => text(),
        Kind::Texts => json!({ "anyOf": [list(text()), text()] }),
        Kind::Numbers => list(bounded(json!("number"))),
        Kind::NumberLists => list(list(bounded(json!("number")))),
    };
    schema["description"] = json!(format!("{} ({})", key.about, declaration.facts(&key.origin)));
    if is_position_key(&key.pattern) {
        return schema;
    }
    schema["default"] = match &key.default {
        Value::Number(number) => json!(number),
        Value::Integer(integer) => json!(integer),
        Value::Flag(flag) => json!(flag),
        Value::Texts(texts) => json!(texts),
        Value::Numbers(numbers) => json!(numbers),
        Value::NumberLists(lists) => json!(lists),
        text @ (Value::Text(_) | Value::Formula(_)) => json!(text.to_string()),
    };
    schema
}

fn expectations() -> Json {
    json!({
        "type": "array",
        "description": "Ranges in which metrics are to lie, for `check` and `tune`.",
        "items": {
            "type": "object",
            "properties": {
                "name": {
                    "type": "string",
                    "minLength": 1,
                    "description": "What verdicts call it. It replaces an inherited one of this name.",
                },
                "with": {
                    "type": ["array", "string"],
                    "items": { "type": "string", "pattern": "=" },
                    "minItems": 1,
                    "pattern": "=",
                    "description": "A change, each as KEY=VALUE. The range then bounds the metric with it less without it.",
                },
                "metric": { "type": "string", "description": "A metric's name, in which `*` matches any text." },
                "min": { "type": "number" },
                "max": { "type": "number" },
            },
            "additionalProperties": false,
            "required": ["metric"],
            "anyOf": [{ "required": ["min"] }, { "required": ["max"] }],
        },
    })
}
