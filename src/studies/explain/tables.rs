//! The tables of an explanation.

use super::{
    causes::Cause,
    gap::Gap,
    shares::{Cube, Effect},
};
use crate::{
    error::Result,
    model::Results,
    named::named,
    scenario::Value,
    sort::Sort,
    stats::Interval,
    table::{Cell, Schema, Table, rows},
};

pub const CAUSES: Schema<CauseRow> =
    Schema::new("explain", "A row for each cause, strongest first. The effects add up to the gap.");
pub const PARTS: Schema<PartRow> =
    Schema::new("explain_parts", "The gap, and what the causes do alone and together.");
pub const KEYS: Schema<KeyRow> = Schema::new("explain_keys", "A row for each key that was swapped.");

named! {
    pub enum Part {
        Without,
        With,
        Gap,
        Interaction,
        Effect,
        Alone,
        Last,
        Pair,
    }
}

rows! {
    pub struct CauseRow {
        cause: String = "A key, or a pattern of keys. A pattern leaves out the keys of narrower rows.",
        effect: Interval = "Its share of the gap: what it adds to the metric, on average over the orders of adding causes.",
    }

    pub struct PartRow {
        metric: String as Metric = "What was explained.",
        faction: String = "Whose gap from the others it is. Empty for a gap between two scenarios.",
        part: Part = "without and with: the metric under no cause and under all. gap: the difference. interaction: the gap less \
            what the causes do alone. effect: a cause's share. alone and last: what it adds to none of the others, and to \
            all. pair: how much more it adds when the other is there.",
        cause: String = "The cause, if the part is of one.",
        other: String = "The other cause of a pair.",
        value: Interval as Measure = "The size of the part. Its interval is taken alone.",
        n: u64 = "The fewest games with data that a mix of the causes had.",
        significant: bool = "1 if it differs from 0 even among so many of its part, else 0.",
    }

    pub struct KeyRow {
        key: String = "The key.",
        cause: String = "The cause that it is in.",
        without: Cell = "Its value in A, or with the factions alike. Empty if it is not set.",
        with: Cell = "Its value in B, or in the scenario. Empty if it is not set.",
        rough: f64 = "Its effect in screening, with any keys that were swapped with it. It has no interval, and may be luck.",
    }
}

#[derive(Default)]
pub struct Rows {
    pub causes: Vec<CauseRow>,
    pub parts: Vec<PartRow>,
    pub keys: Vec<KeyRow>,
}

impl Rows {
    /// `rough` are the suspects that were screened, each with its effect.
    pub fn of(gap: &Gap, causes: &[Cause], cube: &Cube, rough: &[(Cause, f64)]) -> Self {
        let mut ranked: Vec<(usize, Effect)> =
            (0..causes.len()).map(|cause| (cause, cube.share(cause))).collect();
        ranked.order_by(|(_, a), (_, b)| b.interval.mean.abs().total_cmp(&a.interval.mean.abs()));
        let order: Vec<usize> = ranked.iter().map(|&(cause, _)| cause).collect();

        let part = |part, [cause, other]: [&str; 2], effect: Effect| PartRow {
            metric: gap.metric.name.clone(),
            faction: gap.faction.clone().unwrap_or_default(),
            part,
            cause: cause.into(),
            other: other.into(),
            value: effect.interval,
            n: cube.games_with_data(),
            significant: effect.significant,
        };
        let [without, with] = cube.levels().map(|interval| Effect { interval, significant: false });
        let whole = [
            (Part::Without, without),
            (Part::With, with),
            (Part::Gap, cube.gap()),
            (Part::Interaction, cube.interaction()),
        ];
        let mut rows =
            Self { parts: whole.map(|(kind, effect)| part(kind, [""; 2], effect)).into(), ..Self::default() };

        let cell = |value: &Option<Value>| {
            value.as_ref().map_or(Cell::Empty, |value| Cell::of_key(&value.to_string()))
        };
        let mut screened = vec![f64::NAN; gap.swaps.len()];
        for (suspect, effect) in rough {
            suspect.swaps.iter().for_each(|&swap| screened[swap] = *effect);
        }
        for (place, share) in ranked {
            let Cause { name, swaps } = &causes[place];
            rows.causes.push(CauseRow { cause: name.clone(), effect: share.interval });
            let own =
                [(Part::Effect, share), (Part::Alone, cube.alone(place)), (Part::Last, cube.last(place))];
            rows.parts.extend(own.map(|(kind, effect)| part(kind, [name, ""], effect)));
            rows.keys.extend(swaps.iter().map(|&place| {
                let swap = &gap.swaps[place];
                let (without, with) = (cell(&swap.without), cell(&swap.with));
                KeyRow { key: swap.key.clone(), cause: name.clone(), without, with, rough: screened[place] }
            }));
        }
        for (rank, &one) in order.iter().enumerate() {
            let pair = |&other: &usize| {
                part(Part::Pair, [&causes[one].name, &causes[other].name], cube.pair(one, other))
            };
            rows.parts.extend(order[rank + 1..].iter().map(pair));
        }
        rows
    }

    pub fn read(results: &Results) -> Result<Self> {
        Ok(Self { causes: results.rows(&CAUSES)?, parts: results.rows(&PARTS)?, keys: results.rows(&KEYS)? })
    }

    pub fn tables(&self) -> Vec<Table> {
        vec![CAUSES.table(&self.causes), PARTS.table(&self.parts), KEYS.table(&self.keys)]
    }

    pub fn all(&self, part: Part) -> impl Iterator<Item = &PartRow> {
        self.parts.iter().filter(move |row| row.part == part)
    }

    /// `cause` is empty for a part of the whole.
    pub fn value(&self, part: Part, cause: &str) -> Interval {
        self.all(part).find(|row| row.cause == cause).map_or(Interval::NO_DATA, |row| row.value)
    }

    pub fn keys_of<'a>(&'a self, cause: &'a str) -> impl Iterator<Item = &'a KeyRow> {
        self.keys.iter().filter(move |row| row.cause == cause)
    }
}

pub fn blank() -> Vec<Table> {
    Rows::default().tables()
}
