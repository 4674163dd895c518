//! The closing screen of a run.

use super::{
    Skirmish,
    figures::Figure,
    matrix::Pairing,
    page::{failure, review_conclusion},
    rules::Terrain,
    tables::{ClaimRow, OddsRow},
};
use crate::{
    stats::Tally,
    table::{
        Section,
        Unit::{self, Percent, Plain},
        groups,
    },
};

impl Skirmish {
    pub(super) fn sections(&self, tally: &Tally) -> Vec<Section> {
        let terrain = self.battle.setting.terrain;
        let win = |pairing: &Pairing| Plain.show(whole_percent(pairing.exact[Figure::Win]));
        let value = |pairing: &Pairing| Plain.signed(whole_percent(pairing.exact[Figure::ValuePerCost]));
        let mut odds =
            self.grid(format!("Exact % chance that the row beats the column {}", terrain.place()), win);
        odds.notes
            .push("Aircraft only wound. matrix.csv has every terrain, retreats and simulated odds.".into());
        let mut worth = self.grid(format!("Value per cost {}", terrain.place()), value);
        worth.notes.push("Value destroyed less value lost, as a percentage of the attacker's cost.".into());
        vec![self.odds_section(tally), odds, worth, claims_section(&self.claim_rows())]
    }

    fn odds_section(&self, tally: &Tally) -> Section {
        let row = |&OddsRow { metric, exact, mean, n }: &OddsRow| {
            let unit = Unit::from(self.metrics[metric as usize].kind);
            let cells = vec![metric.name().into(), unit.show(exact), unit.show(mean.mean), unit.bounds(mean)];
            (n > 0 && (unit == Percent || mean.mean != 0.0)).then_some(cells)
        };
        let unsolved = "This battle can go too many ways to be solved exactly.";
        Section {
            title: self.battle.describe(),
            header: ["metric", "exact", "simulated", "95% interval"].map(String::from).into(),
            rows: self.odds_rows(tally).iter().filter_map(row).collect(),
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

/// A grid has no room for decimals.
fn whole_percent(fraction: f64) -> f64 {
    (100.0 * fraction).round()
}

fn claims_section(rows: &[ClaimRow]) -> Section {
    let claims = groups(rows, |row| &*row.claim);
    let claims = claims.iter().map(|(_, tests)| vec![tests[0].verdict.name().into(), tests[0].says.clone()]);
    let mut notes: Vec<String> =
        rows.iter().filter_map(failure).map(|failure| format!("  {failure}")).collect();
    if !notes.is_empty() {
        notes.insert(0, "Tests that failed (claims.csv has them all):".into());
    }
    Section::new(review_conclusion(rows).headline, &[]).with(claims.collect(), notes)
}
