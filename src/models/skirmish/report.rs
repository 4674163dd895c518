//! The tables and the closing screen.

use super::{
    Skirmish,
    figures::Figure,
    matrix::Pairing,
    review::{self, Finding, Verdict},
    rules::Terrain,
};
use crate::{
    stats::Tally,
    table::{Section, Table},
};

impl Skirmish {
    /// Each metric as rolled, beside its exact value.
    pub(super) fn odds_table(&self, tally: &Tally) -> Table {
        let mut table = Table::new("odds", &["metric", "exact", "mean", "ci_low", "ci_high", "n"]);
        for (index, metric) in self.metrics.iter().enumerate() {
            let seen = tally.estimate(index);
            table.push(vec![
                metric.name.as_str().into(),
                self.exact().map(|exact| exact.as_slice()[index]).into(),
                seen.map(|seen| seen.mean).into(),
                seen.map(|seen| seen.low).into(),
                seen.map(|seen| seen.high).into(),
                seen.map_or(0, |seen| seen.n).into(),
            ]);
        }
        table
    }

    pub(super) fn sections(&self, tally: &Tally) -> Vec<Section> {
        let terrain = self.battle.setting.terrain;
        let win = |pairing: &Pairing| format!("{:.0}", 100.0 * pairing.exact[Figure::Win]);
        let value = |pairing: &Pairing| format!("{:+.0}", 100.0 * pairing.exact[Figure::ValuePerCost]);
        let mut odds =
            self.grid(format!("Exact % chance that the row beats the column {}", terrain.place()), win);
        odds.notes
            .push("Aircraft only wound. matrix.csv has every terrain, retreats and simulated odds.".into());
        let mut worth = self.grid(format!("Value per cost {}", terrain.place()), value);
        worth.notes.push("Value destroyed less value lost, as a percentage of the attacker's cost.".into());
        vec![self.odds_section(tally), odds, worth, claims_section(&review::review(&self.battle.rules))]
    }

    fn odds_section(&self, tally: &Tally) -> Section {
        let row = |(figure, ()): (Figure, ())| {
            let seen = tally.estimate(figure as usize)?;
            let exact = self.exact().map(|exact| exact[figure]);
            let show = |x: f64| match x {
                _ if !x.is_finite() => "-".to_owned(),
                _ if figure.is_rate() => format!("{:.2}%", 100.0 * x),
                _ => format!("{x:.3}"),
            };
            let interval = format!("{} to {}", show(seen.low), show(seen.high));
            let cells =
                [<&str>::from(figure).into(), show(exact.unwrap_or(f64::NAN)), show(seen.mean), interval];
            (figure.is_rate() || seen.mean != 0.0).then(|| cells.into())
        };
        let unsolved = "This battle can go too many ways to be solved exactly.";
        Section {
            title: self.battle.describe(),
            header: ["metric", "exact", "simulated", "95% interval"].map(String::from).into(),
            rows: enum_map::EnumMap::<Figure, ()>::default().into_iter().filter_map(row).collect(),
            notes: self.exact().is_none().then(|| unsolved.to_owned()).into_iter().collect(),
        }
    }

    /// The matrix on the battle's own terrain. Columns go by the numbers of the rows.
    fn grid(&self, title: String, cell: impl Fn(&Pairing) -> String) -> Section {
        let terrain: Terrain = self.battle.setting.terrain;
        let pairings: Vec<&Pairing> = self.matrix().0.iter().filter(|p| p.terrain == terrain).collect();
        let units = || self.battle.rules.roster.0.iter().map(|(name, _)| name).zip(1..);
        let columns: Vec<(&String, u32)> =
            units().filter(|(name, _)| pairings.iter().any(|p| &p.defender == *name)).collect();
        let row = |(attacker, number): (&String, u32)| {
            let against = |(defender, _): &(&String, u32)| {
                let pairing = pairings.iter().find(|p| &p.attacker == attacker && &p.defender == *defender);
                pairing.map_or("-".to_owned(), |pairing| cell(pairing))
            };
            let takes_part = pairings.iter().any(|p| &p.attacker == attacker || &p.defender == attacker);
            let cells = [number.to_string(), attacker.clone()].into_iter().chain(columns.iter().map(against));
            takes_part.then(|| cells.collect())
        };
        let numbers = columns.iter().map(|(_, number)| number.to_string());
        Section {
            title,
            header: [String::new(), "attacker".into()].into_iter().chain(numbers).collect(),
            rows: units().filter_map(row).collect(),
            notes: Vec::new(),
        }
    }
}

fn claims_section(findings: &[Finding]) -> Section {
    let row = |finding: &Finding| vec![<&str>::from(finding.verdict).to_owned(), finding.says.to_owned()];
    let held = findings.iter().filter(|finding| finding.verdict == Verdict::Holds).count();
    let failures =
        findings.iter().flat_map(|finding| &finding.tests).filter(|test| test.passed == Some(false));
    let mut notes = vec!["Tests that failed (claims.csv has them all):".to_owned()];
    notes.extend(failures.filter_map(|test| {
        let (value, against, relation) = (test.value?, test.against?, test.relation.replace('_', " "));
        let relation = if relation == "equals" { "equal to" } else { &relation };
        Some(format!("  {} is {value:.3}, not {relation} {against:.3}", test.subject))
    }));
    Section {
        title: format!("The balance review: {held} of {} claims hold", findings.len()),
        header: Vec::new(),
        rows: findings.iter().map(row).collect(),
        notes: if notes.len() > 1 { notes } else { Vec::new() },
    }
}
