//! A folder of results as a report reads it: checked against what each table should hold.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{
    chart::{Colour, INK, colour},
    columns::{Glossary, Kind},
    row::{Row, shown},
    unit::Unit,
};
use crate::{
    bots::Bots,
    error::{Error, Result},
    interrupt,
    model::Compiler,
    models::{KINDS, LIBRARY},
    output::{Manifest, SavedFolder, SavedTable},
    scenario::{KeyView, Scenario, quoted},
    stats::{Metric, MetricKind},
    table::Cell,
};

pub struct Source {
    pub folder: SavedFolder,
    /// The rules that were played, by file name. There is at least one.
    pub scenarios: Vec<(String, Scenario)>,
    /// Those of the first scenario.
    pub metrics: Vec<Metric>,
    /// Empty for a model without factions.
    pub factions: Vec<String>,
    rates: HashSet<String>,
}

pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub about: String,
}

/// The rows of a table, one at a time, with a number in every column that should have one.
pub struct Rows {
    pub about: &'static str,
    pub columns: Vec<Column>,
    names: Rc<[String]>,
    path: PathBuf,
    table: SavedTable,
    /// As a spreadsheet counts them, with the header as 1.
    row_number: u64,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = SavedFolder::open(path)?;
        let is_scenario = |name: &str| name.starts_with("scenario") && name.ends_with(".toml");
        let (mut scenarios, mut metrics, mut rates) = (Vec::new(), Vec::new(), HashSet::new());
        for name in folder.manifest.files.keys().filter(|name| name.ends_with(".csv") || is_scenario(name)) {
            let file = path.join(name);
            if !file.try_exists().map_err(Error::io("read", &file))? {
                return Err(Error::Input(format!(
                    "{} is missing, though manifest.json lists it; put it back, or play the games again",
                    file.display()
                )));
            }
            if is_scenario(name) {
                let scenario = LIBRARY.parse(&file.to_string_lossy(), &folder.text(name)?)?;
                let own =
                    Compiler::new(KINDS).with_bots(Bots::absent()).compile(&scenario)?.metrics().to_vec();
                let own_rates = own.iter().filter(|metric| metric.kind != MetricKind::Mean);
                rates.extend(own_rates.map(|metric| metric.name.clone()));
                if scenarios.is_empty() {
                    metrics = own;
                }
                scenarios.push((name.clone(), scenario));
            }
        }
        if scenarios.is_empty() {
            return Err(Error::Input(format!("{} lists no scenario", path.join("manifest.json").display())));
        }
        let mut source = Self { folder, scenarios, metrics, factions: Vec::new(), rates };
        source.factions =
            source.key("setup.factions").map_or_else(Vec::new, |key| key.value.texts().to_vec());
        Ok(source)
    }

    pub fn manifest(&self) -> &Manifest {
        &self.folder.manifest
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenarios[0].1
    }

    pub fn key(&self, name: &str) -> Option<KeyView<'_>> {
        self.scenario().keys().find(|key| key.name == name)
    }

    /// The value of a number key, or NaN.
    pub fn number(&self, key: &str) -> f64 {
        self.key(key).and_then(|key| key.number).unwrap_or(f64::NAN)
    }

    pub fn unit(&self, metric: &str) -> Unit {
        Unit::rate_if(self.rates.contains(metric))
    }

    /// The colour of a faction, or of the first one that a metric names, as `win_rate.fury` does.
    pub fn faction_colour(&self, name: &str) -> Option<Colour> {
        let mut parts = name.split('.').skip(usize::from(name.contains('.')));
        parts.next().and_then(|part| self.factions.iter().position(|faction| faction == part)).map(colour)
    }

    pub fn colour(&self, name: &str) -> Colour {
        self.faction_colour(name).unwrap_or(INK)
    }

    pub fn has(&self, table: &str) -> bool {
        self.folder.table_names().any(|name| name == table)
    }

    pub fn rows(&self, table: &str) -> Result<Vec<Row>> {
        self.stream(table)?.collect()
    }

    pub fn stream(&self, name: &str) -> Result<Rows> {
        let path = self.folder.path.join(format!("{name}.csv"));
        if !self.has(name) {
            return Err(Error::Input(format!(
                "{} is needed, but manifest.json does not list it",
                path.display()
            )));
        }
        let table = self.folder.table(name)?;
        let glossary = Glossary::of(name, &self.manifest().command, &self.manifest().model);
        if let Some(missing) = glossary.required().find(|&name| !table.columns.iter().any(|own| own == name))
        {
            let hint = match &table.columns[..] {
                [] => "; the file is empty".into(),
                [only] if only.contains([',', ';', '\t']) => format!(
                    "; save it with `{}` between the fields, as candlesim wrote it",
                    char::from(self.manifest().csv_dialect.separator())
                ),
                _ => String::new(),
            };
            return Err(Error::Input(format!("{} has no column `{missing}`{hint}", path.display())));
        }
        let describe = |name: &String| {
            let (kind, about) = match glossary.column(name) {
                Some((kind, about)) => (kind, about.to_owned()),
                None => {
                    let about = self.key(name).map_or("", |key| key.about);
                    (Kind::Value, format!("The value given to this key. {about}").trim_end().to_owned())
                }
            };
            Column { name: name.clone(), kind, about }
        };
        let (columns, names) = (table.columns.iter().map(describe).collect(), table.columns.clone().into());
        Ok(Rows { about: glossary.about(), columns, names, path, table, row_number: 1 })
    }
}

impl Rows {
    fn check(&self, mut cells: Vec<Cell>) -> Result<Row> {
        interrupt::check()?;
        for (cell, column) in cells.iter_mut().zip(&self.columns) {
            match (&*cell, column.kind) {
                (Cell::Integer(_) | Cell::Number(_), Kind::Text) => *cell = shown(cell).into(),
                (_, Kind::Text | Kind::Value) => {}
                (Cell::Text(text), _) => {
                    *cell = Cell::Number(respelt_number(text).ok_or_else(|| {
                        Error::Input(format!(
                            "{}, row {}: `{}` should be a plain number, not {}",
                            self.path.display(),
                            self.row_number,
                            column.name,
                            quoted(text)
                        ))
                    })?);
                }
                _ => {}
            }
        }
        Ok(Row { columns: Rc::clone(&self.names), cells })
    }
}

/// Spreadsheets save small numbers with an exponent, as `1.2E-05` or `1,2E-05`.
fn respelt_number(text: &str) -> Option<f64> {
    let pointed = if text.contains(['e', 'E']) { text.replace(',', ".") } else { return None };
    pointed.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Iterator for Rows {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        loop {
            self.row_number += 1;
            match self.table.next()? {
                Ok(cells) if cells.iter().all(|cell| *cell == Cell::Empty) => {}
                cells => return Some(cells.and_then(|cells| self.check(cells))),
            }
        }
    }
}
