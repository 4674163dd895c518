//! The closing screen of a run.

use super::{
    measure::{Bracket, Symptom},
    situation::Difficulty,
    tables::{FaultRow, Totals},
};
use crate::{
    named::{all, name},
    table::{
        Section,
        Unit::{Percent, Plain},
    },
    wording::texts,
};

impl Totals<'_> {
    pub fn screen(&self) -> Vec<Section> {
        vec![self.demands(), self.moves(), self.faults()]
    }

    /// A row for each band that any audience fell in.
    fn by_band(&self, cells: impl Fn(usize) -> Vec<String>) -> Vec<Vec<String>> {
        let label = |band| match self.balances.ends(band) {
            (from, Some(to)) => format!("{from}x to {to}x"),
            (from, None) => format!("{from}x or more"),
        };
        let seen = self.balances.bands().filter(|&band| self.games(Bracket { band, difficulty: None }) > 0);
        seen.map(|band| [vec![label(band)], cells(band)].concat()).collect()
    }

    fn demands(&self) -> Section {
        let mean = |band, level| Plain.show(self.demand(Bracket { band, difficulty: Some(level) }).mean);
        Section {
            title: "What the AI demands, in gold, by its power against the player's".into(),
            header: ["AI power"].into_iter().chain(all::<Difficulty>().map(name)).map(Into::into).collect(),
            rows: self.by_band(|band| all().map(|level| mean(band, level)).collect()),
            notes: texts(["Means over all audiences, counting 0 where it demands nothing."]),
        }
    }

    fn moves(&self) -> Section {
        let cells = |band| {
            let bracket = Bracket { band, difficulty: None };
            [self.games(bracket).to_string()]
                .into_iter()
                .chain(all().map(|made| Percent.show(self.rate(bracket, made).mean)))
                .collect()
        };
        Section {
            title: "How often it demands, attacks and offers".into(),
            header: texts(["AI power", "audiences", "demands", "attacks", "offers peace", "pays for peace"]),
            rows: self.by_band(cells),
            notes: texts(["demands.csv has these for each difficulty."]),
        }
    }

    fn faults(&self) -> Section {
        let row = |row: &FaultRow| {
            let [faithful, mended] = [row.faithful, row.mended].map(|mean| row.unit().show(mean));
            vec![
                row.fault.clone(),
                about(row.measure).into(),
                faithful,
                mended,
                row.unit().of_change().signed_bounds(row.diff),
            ]
        };
        Section {
            title: "What the original's faults change: each audience held both ways, on the same luck".into(),
            header: texts(["fault", "measure", "faithful", "mended", "change"]),
            rows: self.fault_rows().iter().map(row).collect(),
            notes: Vec::new(),
        }
    }
}

fn about(symptom: Symptom) -> &'static str {
    match symptom {
        Symptom::EmptyMenu => "open an empty menu",
        Symptom::HiredWar => "buy a war",
        Symptom::GoldWasted => "gold paid for nothing",
        Symptom::WrongAdvice => "advised of a civil war that cannot be",
        Symptom::MissedAdvice => "not advised of one that can",
        Symptom::PlayerGain => "the player's gain in gold",
    }
}
