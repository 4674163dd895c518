//! Metrics as they are written: in a scenario, or in a file of the same form that a model ships.

use std::sync::Arc;

use crate::{
    error::Result,
    formula::Parsed,
    scenario::{Scope, Written},
    stats::{Metric, family},
};

pub struct Definition<'a> {
    pub name: String,
    pub about: String,
    pub cases: String,
    pub condition: Written<'a>,
    pub value: Written<'a>,
    /// `None` for a shipped one.
    pub scope: Option<Scope<'a>>,
}

pub struct Shipped {
    name: String,
    about: String,
    cases: String,
    formulas: [Arc<Parsed>; 2],
}

impl Shipped {
    pub fn parse(toml: &str) -> Vec<Self> {
        let document: toml_edit::DocumentMut = toml.parse().expect("shipped metrics are valid TOML");
        let tables = document["metrics"].as_table().into_iter().flatten();
        let read = |(name, table): (&str, &toml_edit::Item)| {
            let text = |key, default| table.get(key).and_then(|item| item.as_str()).unwrap_or(default);
            let formula = |key| Arc::new(Parsed::new(text(key, "1")).expect("a shipped formula parses"));
            Self {
                name: name.into(),
                about: text("about", name).into(),
                cases: text("for", "game").into(),
                formulas: ["where", "value"].map(formula),
            }
        };
        tables.map(read).collect()
    }
}

/// The shipped ones, and then the scenario's own. `taken` are the model's other metrics.
pub fn definitions<'a>(
    root: &Scope<'a>,
    shipped: &[Shipped],
    taken: &[Metric],
) -> Result<Vec<Definition<'a>>> {
    let adopt = |Shipped { name, about, cases, formulas }: &Shipped| {
        let [condition, value] = formulas.each_ref().map(|formula| root.adopt(name, formula));
        Definition {
            name: name.clone(),
            about: about.clone(),
            cases: cases.clone(),
            condition,
            value,
            scope: None,
        }
    };
    let mut all: Vec<Definition> = shipped.iter().map(adopt).collect();
    for name in root.child("metrics").members() {
        let scope = root.child("metrics").child(&name);
        let mut taken =
            taken.iter().map(|metric| family(&metric.name)).chain(shipped.iter().map(|metric| &*metric.name));
        if taken.any(|other| other.eq_ignore_ascii_case(&name)) {
            return Err(scope.invalid_member("a shipped metric has that name. Choose another"));
        }
        if !scope.is_given("value") {
            return Err(scope.invalid_member("a metric needs `value`, the formula that is averaged"));
        }
        let about: String = scope.read("about")?;
        all.push(Definition {
            about: if about.is_empty() { format!("“{name}”") } else { about },
            name,
            cases: scope.read("for")?,
            condition: scope.written("where")?,
            value: scope.written("value")?,
            scope: Some(scope),
        });
    }
    Ok(all)
}
