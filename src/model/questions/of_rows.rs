//! A scenario's metrics for a model with no vocabulary. They read its row of `games.csv`, and its events.

use std::{ops::Range, sync::Arc};

use super::{Answers, Lexicon, Meaning, Questions};
use crate::{
    error::Result,
    formula::{Subject, WordId},
    model::{
        Chronicle, Contender, Event, Finds, GameKey, Model, Record, Results, RowMetric, Runner, Summary,
        is_event, page::Page,
    },
    scenario::{Scenario, Written, one_of},
    stats::{Layout, Metric, Observation, Tally},
    table::{Cell, Column, Section, Table},
    wording::quoted,
};

const OF_EVENTS: [&str; 4] = ["event.turn", "event.amount", "event.chance", "event.success"];

/// The model itself, if the scenario asks nothing.
pub fn with_questions(model: Box<dyn Model>, scenario: &Scenario) -> Result<Box<dyn Model>> {
    let mut names = Names::of(&*model);
    let questions = Questions::compile(scenario, &[], model.metrics(), &mut names)?;
    if questions.is_empty() {
        return Ok(model);
    }
    // Exact metrics stay last.
    let first = model.metrics().partition_point(|metric| !metric.is_exact());
    let mut metrics = model.metrics().to_vec();
    metrics.splice(first..first, questions.metrics.iter().cloned());
    Ok(Box::new(Questioned {
        model,
        metrics,
        own: first..first + questions.metrics.len(),
        names,
        questions: questions.into(),
    }))
}

struct Names {
    /// Each with its column and, for text, the text that it tests for.
    columns: Vec<(String, usize, Option<&'static str>)>,
    events: Vec<String>,
    /// Patterns, each with its listener.
    listened: Vec<(String, usize)>,
}

impl Names {
    fn of(model: &dyn Model) -> Self {
        let mut columns = Vec::new();
        for (place, Column { name, choices, .. }) in model.game_columns().into_iter().enumerate() {
            match &choices[..] {
                [] => columns.push((name, place, None)),
                choices => columns
                    .extend(choices.iter().map(|choice| (format!("{name}.{choice}"), place, Some(*choice)))),
            }
        }
        Self { columns, events: model.event_names(), listened: Vec::new() }
    }

    fn read(&self, word: WordId, row: &[Cell], event: Option<&Event>) -> f64 {
        let place = usize::from(word.word);
        let value = match (word.group, event) {
            (0, _) => match (&row[self.columns[place].1], &self.columns[place].2) {
                (Cell::Text(text), Some(choice)) => Some(f64::from(text == choice)),
                (Cell::Empty, Some(_)) => Some(0.0),
                (Cell::Integer(whole), _) => Some(*whole as f64),
                (Cell::Number(number), _) => Some(*number),
                _ => None,
            },
            (_, Some(event)) => {
                [Some(event.turn.into()), event.amount, event.chance, event.success.map(f64::from)][place]
            }
            (_, None) => None,
        };
        value.unwrap_or(f64::NAN)
    }
}

impl Lexicon for Names {
    fn factions(&self) -> &[String] {
        &[]
    }

    fn has_turns(&self) -> bool {
        false
    }

    fn meaning(&self, name: &str, written: &Written) -> std::result::Result<Meaning, String> {
        let word = |group, place: usize| WordId { group, word: place as u8, subject: Subject::Prefix(0) };
        let bare = name.strip_prefix("game.").unwrap_or(name);
        if let Some(place) = self.columns.iter().position(|(column, ..)| column == bare) {
            return Ok(Meaning {
                word: word(0, place),
                needs: None,
                is_flag: self.columns[place].2.is_some(),
            });
        }
        if let Some(place) = OF_EVENTS.iter().position(|known| *known == name) {
            return Ok(Meaning {
                word: word(1, place),
                needs: Some("event"),
                is_flag: name == "event.success",
            });
        }
        let known: Vec<&str> =
            self.columns.iter().map(|(column, ..)| column.as_str()).chain(OF_EVENTS).collect();
        Err(format!("unknown variable {} in `{}`{}", quoted(name), written.key(), one_of(bare, &known)))
    }

    fn listen(&mut self, pattern: &str, listener: usize) -> std::result::Result<Vec<&'static str>, String> {
        crate::model::check_event_pattern(pattern, &self.events)?;
        self.listened.push((pattern.into(), listener));
        Ok(Vec::new())
    }
}

struct Questioned {
    model: Box<dyn Model>,
    metrics: Vec<Metric>,
    /// The places of the scenario's metrics.
    own: Range<usize>,
    names: Names,
    questions: Arc<Questions>,
}

impl Model for Questioned {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn layout(&self) -> Layout {
        self.model.layout()
    }

    fn game_columns(&self) -> Vec<Column> {
        self.model.game_columns()
    }

    fn row_metrics(&self) -> Vec<RowMetric> {
        self.model.row_metrics()
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        let (inner, answers) = (self.model.runner(), Answers::new(Arc::clone(&self.questions)));
        Box::new(Listening {
            model: self,
            inner,
            answers,
            row: Vec::new(),
            events: Vec::new(),
            heard: Vec::new(),
        })
    }

    fn tables(&self, tally: &Tally) -> Vec<Table> {
        self.model.tables(&tally.without(self.own.clone()))
    }

    fn screen(&self, tally: &Tally) -> Vec<Section> {
        self.model.screen(&tally.without(self.own.clone()))
    }

    fn page(&self, results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
        self.model.page(results, summary, page)
    }

    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle> {
        self.model.chronicle(key, why)
    }

    fn contenders(&self, scenario: &Scenario) -> Result<Vec<Contender>> {
        self.model.contenders(scenario)
    }

    fn action_counts(&self, tally: &Tally, contender: &str) -> Vec<(String, u64)> {
        self.model.action_counts(&tally.without(self.own.clone()), contender)
    }

    fn is_player_key(&self, key: &str) -> bool {
        self.model.is_player_key(key)
    }

    fn exact_metrics(&self) -> &[Observation] {
        self.model.exact_metrics()
    }

    fn partitions(&self) -> &[&str] {
        self.model.partitions()
    }

    fn event_names(&self) -> Vec<String> {
        self.model.event_names()
    }
}

struct Listening<'a> {
    model: &'a Questioned,
    inner: Box<dyn Runner + 'a>,
    answers: Answers,
    /// For when the caller wants neither.
    row: Vec<Cell>,
    events: Vec<Event>,
    heard: Vec<usize>,
}

impl Runner for Listening<'_> {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let Questioned { own, names, .. } = self.model;
        self.row.clear();
        self.events.clear();
        let row = record.row.as_deref_mut().unwrap_or(&mut self.row);
        let mut events =
            record.events.as_deref_mut().or((!names.listened.is_empty()).then_some(&mut self.events));
        let inner_count = record.metrics.len() - own.len();
        let (metrics, detail) = (&mut record.metrics[..inner_count], record.detail.as_deref_mut());
        self.inner.play(
            key,
            &mut Record { metrics, detail, row: Some(row), events: events.as_deref_mut(), finds: None },
        )?;

        let at_end = |word, _| names.read(word, row, None);
        self.answers.begin(0, &at_end);
        for event in events.iter().flat_map(|events| events.iter()) {
            let listening =
                names.listened.iter().filter(|(pattern, _)| is_event(pattern, event.kind, &event.name));
            self.heard.clear();
            self.heard.extend(listening.map(|&(_, listener)| listener));
            self.answers.hear(&self.heard, None, &|word, _| names.read(word, row, Some(event)));
        }
        let observations: &[Observation] = self.answers.finish(0, &at_end);

        record.metrics[own.clone()].copy_from_slice(observations);
        if let Some(Finds { found, .. }) = record.finds.as_deref_mut() {
            *found = self.answers.found(&at_end).map(|_| Vec::new());
        }
        Ok(())
    }
}
