//! Saved results, as a page reads them: typed rows, with the rules and the metrics that they are of.

use std::collections::HashMap;

use super::{
    Model, SUMMARY, SummaryRow,
    page::chart::{Colour, INK, colour},
};
use crate::{
    error::{Error, Result},
    scenario::Scenario,
    stats::{Interval, Metric, MetricSpec, family},
    table::{Row, Schema, TableSource, Unit},
    wording::capitalised,
};

/// Metrics by name.
pub struct MetricIndex<'a>(HashMap<&'a str, &'a Metric>);

impl<'a> MetricIndex<'a> {
    pub fn new(metrics: impl IntoIterator<Item = &'a Metric>) -> Self {
        Self(metrics.into_iter().map(|metric| (metric.name.as_str(), metric)).collect())
    }

    pub fn get(&self, name: &str) -> Option<&'a Metric> {
        self.0.get(name).copied()
    }

    /// A point of a sweep can add members to a family, which take the unit that all its others have.
    pub fn unit(&self, name: &str) -> Unit {
        self.get(name).map(|metric| metric.kind.into()).unwrap_or_else(|| {
            let others = self.0.values().filter(|metric| family(&metric.name) == family(name));
            let mut units = others.map(|metric| Unit::from(metric.kind)).peekable();
            Unit::rate_if(units.peek().is_some() && units.all(|unit| unit == Unit::Percent))
        })
    }

    /// The metric as a sentence begins with it.
    pub fn subject(&self, name: &str) -> String {
        self.get(name).map_or(name.into(), |metric| capitalised(&metric.about()))
    }
}

pub struct Results<'a> {
    pub tables: &'a dyn TableSource,
    /// The first that was played, and its model.
    pub scenario: &'a Scenario,
    pub model: &'a dyn Model,
    /// Those of every scenario that was played.
    pub metrics: MetricIndex<'a>,
    pub games: u64,
}

impl Results<'_> {
    pub fn has<R>(&self, schema: &Schema<R>) -> bool {
        self.tables.has(schema.name)
    }

    /// Whether the table has this schema's columns, where a name can have several.
    pub fn fits<R: Row>(&self, schema: &Schema<R>) -> Result<bool> {
        Ok(self.tables.open_table(schema.name)?.missing(&R::columns()).is_empty())
    }

    pub fn rows<R: Row>(&self, schema: &Schema<R>) -> Result<Vec<R>> {
        self.stream(schema)?.collect()
    }

    /// For a table that the folders of an earlier release lack.
    pub fn rows_if_saved<R: Row>(&self, schema: &Schema<R>) -> Result<Vec<R>> {
        if self.has(schema) { self.rows(schema) } else { Ok(Vec::new()) }
    }

    /// For a table too long to hold.
    pub fn stream<R: Row>(&self, schema: &Schema<R>) -> Result<impl Iterator<Item = Result<R>> + use<R>> {
        self.tables.open_table(schema.name)?.typed()
    }

    /// The keys whose values the rows' `KeyValues` hold.
    pub fn keys<R: Row>(&self, schema: &Schema<R>) -> Result<Vec<String>> {
        Ok(self.tables.open_table(schema.name)?.undeclared(&R::columns()))
    }

    pub fn summary(&self) -> Result<Summary<'_>> {
        Ok(Summary { rows: self.rows(&SUMMARY)?, metrics: &self.metrics })
    }

    pub fn unit(&self, metric: &str) -> Unit {
        self.metrics.unit(metric)
    }

    /// The colour of a faction, or of the first one that a metric names. Anything else has the colour of ink.
    pub fn colour(&self, name: &str) -> Colour {
        let first = name.split('.').nth(usize::from(name.contains('.')));
        self.scenario.factions().iter().position(|&faction| Some(faction) == first).map_or(INK, colour)
    }
}

/// A run's `summary.csv`.
pub struct Summary<'a> {
    pub rows: Vec<SummaryRow>,
    metrics: &'a MetricIndex<'a>,
}

impl Summary<'_> {
    /// Fails for a name that is none of the model's. A folder of an earlier release may have no data for one that is.
    pub fn get(&self, metric: &str) -> Result<Interval> {
        self.metrics
            .get(metric)
            .ok_or_else(|| Error::Input(format!("the model has no metric `{metric}`")))?;
        Ok(self.rows.iter().find(|row| row.metric == metric).map_or(Interval::NO_DATA, |row| row.mean))
    }

    pub fn family(&self, spec: &MetricSpec) -> Vec<(&str, &SummaryRow)> {
        members(&self.rows, spec)
    }
}

/// The rows of a family of metrics, each with its member's name.
pub fn members<'a>(rows: &'a [SummaryRow], spec: &MetricSpec) -> Vec<(&'a str, &'a SummaryRow)> {
    rows.iter().filter_map(|row| Some((spec.member_of(&row.metric)?, row))).collect()
}
