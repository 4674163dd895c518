//! A metric that a game's row in `games.csv` tells, so that saved games can be paired.

use crate::{stats::Observation, table::Cell};

pub struct RowMetric {
    pub metric: String,
    column: String,
    reading: Reading,
    /// A column that must be above 0 for the game to have data.
    condition: Option<String>,
}

enum Reading {
    Value,
    IsPositive,
    Is(String),
    /// The condition's column holds the attempts.
    Successes,
}

impl RowMetric {
    /// An empty cell is no data.
    pub fn value(metric: impl Into<String>, column: impl Into<String>) -> Self {
        Self { metric: metric.into(), column: column.into(), reading: Reading::Value, condition: None }
    }

    pub fn is_positive(metric: impl Into<String>, column: impl Into<String>) -> Self {
        Self { reading: Reading::IsPositive, ..Self::value(metric, column) }
    }

    /// `FAMILY.MEMBER`, the share of games in which the column names that member.
    pub fn names(family: &str, column: &str, member: impl ToString) -> Self {
        let member = member.to_string();
        let metric = format!("{family}.{member}");
        Self { reading: Reading::Is(member), ..Self::value(metric, column) }
    }

    pub fn share(metric: &str, successes: &str, attempts: &str) -> Self {
        Self { reading: Reading::Successes, ..Self::value(metric, successes).only_with(attempts) }
    }

    /// Over the games in which `column` is above 0.
    pub fn only_with(self, column: impl Into<String>) -> Self {
        Self { condition: Some(column.into()), ..self }
    }

    /// What reads it from a row of a table with this header, unless that lacks a column.
    pub fn reader<'a>(&'a self, header: &[String]) -> Option<impl Fn(&[Cell]) -> Observation + use<'a>> {
        let place = |column: &String| header.iter().position(|name| name == column);
        let own = place(&self.column)?;
        let condition = match &self.condition {
            Some(column) => Some(place(column)?),
            None => None,
        };
        Some(move |row: &[Cell]| {
            let (cell, weight) = (&row[own], condition.map_or(1.0, |place| row[place].number()));
            let value = match &self.reading {
                Reading::Value => cell.number(),
                Reading::IsPositive => (cell.number() > 0.0).into(),
                Reading::Is(text) => (cell.to_string() == *text).into(),
                Reading::Successes => return Observation::share(cell.number(), weight),
            };
            Observation::of_if(weight > 0.0, value)
        })
    }
}
