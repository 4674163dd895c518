//! The tables and the closing screen.

use super::{
    measure::{Balances, Bracket, Move, Symptom, Version},
    situation::Difficulty,
};
use crate::{
    model::kit::{bounds, figure, interval_cells, percent, texts},
    named::{all, name},
    stats::{Detail, Estimate},
    table::{Cell, Section, Table},
};

pub struct Report<'a> {
    pub balances: &'a Balances,
    pub detail: &'a Detail,
}

impl Report<'_> {
    pub fn tables(&self) -> Vec<Table> {
        vec![self.demands_table(), self.faults_table()]
    }

    pub fn screen(&self) -> Vec<Section> {
        vec![self.demands(), self.moves(), self.faults()]
    }

    fn demand(&self, bracket: Bracket) -> Option<Estimate> {
        self.detail.distributions[bracket.demands()].estimate()
    }

    fn rate(&self, bracket: Bracket, made: Move) -> Option<Estimate> {
        self.detail.shares[bracket.share(made)].estimate()
    }

    fn symptom(&self, symptom: Symptom, version: Version) -> Option<Estimate> {
        self.detail.distributions[symptom.place(version)].estimate()
    }

    fn demands_table(&self) -> Table {
        let columns =
            ["balance_from", "balance_to", "difficulty", "measure", "games", "mean", "ci_low", "ci_high"];
        let mut table = Table::new("demands", &columns);
        for bracket in self.balances.brackets() {
            let (from, to) = self.balances.ends(bracket.band);
            let games = self.demand(bracket).map_or(0, |estimate| estimate.n);
            let rates = all().map(|made: Move| (format!("{made}_rate"), self.rate(bracket, made)));
            for (measure, estimate) in [("demand".to_owned(), self.demand(bracket))].into_iter().chain(rates)
            {
                let difficulty = bracket.difficulty.map_or("all", name);
                let labels = [from.into(), to.into(), difficulty.into(), measure.into(), games.into()];
                table.push([&labels[..], &interval_cells(estimate)].concat());
            }
        }
        table
    }

    fn faults_table(&self) -> Table {
        let columns = ["fault", "measure", "faithful", "mended", "diff", "ci_low", "ci_high"];
        let mut table = Table::new("faults", &columns);
        for symptom in all::<Symptom>() {
            let mean = |version| Cell::from(self.symptom(symptom, version).map(|estimate| estimate.mean));
            let cells = [
                about(symptom).0.into(),
                name(symptom).into(),
                mean(Version::Faithful),
                mean(Version::Mended),
            ];
            table.push([&cells[..], &interval_cells(self.symptom(symptom, Version::Difference))].concat());
        }
        table
    }

    /// A row for each band that any audience fell in.
    fn by_band(&self, cells: impl Fn(usize) -> Vec<String>) -> Vec<Vec<String>> {
        let label = |band| match self.balances.ends(band) {
            (from, Some(to)) => format!("{from}x to {to}x"),
            (from, None) => format!("{from}x or more"),
        };
        let seen =
            self.balances.bands().filter(|&band| self.demand(Bracket { band, difficulty: None }).is_some());
        seen.map(|band| [vec![label(band)], cells(band)].concat()).collect()
    }

    fn demands(&self) -> Section {
        let mean = |band, level| figure(self.demand(Bracket { band, difficulty: Some(level) }), 1.0);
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
            let games = self.demand(bracket).map_or(0, |estimate| estimate.n);
            [games.to_string()]
                .into_iter()
                .chain(all().map(|made| percent(self.rate(bracket, made))))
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
        let row = |symptom: Symptom| {
            let (fault, label) = about(symptom);
            let scale = if symptom.is_gold() { 1.0 } else { 100.0 };
            let [faithful, mended, change] = [Version::Faithful, Version::Mended, Version::Difference]
                .map(|version| self.symptom(symptom, version));
            vec![
                fault.into(),
                label.into(),
                figure(faithful, scale),
                figure(mended, scale),
                bounds(change, scale),
            ]
        };
        Section {
            title: "What the original's faults change: each audience held both ways, on the same luck".into(),
            header: texts(["fault", "measure", "faithful", "mended", "change"]),
            rows: all().map(row).collect(),
            notes: Vec::new(),
        }
    }
}

/// The fault behind a symptom, and the symptom in words.
fn about(symptom: Symptom) -> (&'static str, &'static str) {
    match symptom {
        Symptom::EmptyMenu => ("menu", "% that open an empty menu"),
        Symptom::HiredWar => ("mercenary", "% that buy a war"),
        Symptom::GoldWasted => ("mercenary", "gold paid for nothing"),
        Symptom::WrongAdvice => ("schism", "% advised of a civil war that cannot be"),
        Symptom::MissedAdvice => ("schism", "% not advised of one that can"),
        Symptom::PlayerGain => ("all", "the player's gain in gold"),
    }
}
