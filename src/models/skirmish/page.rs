//! The findings and figures of a run.

use super::{
    figures::Figure,
    review::{Relation, Verdict},
    rules::Terrain,
    tables::{CLAIMS, ClaimRow, MATRIX, MatrixRow, ODDS, OddsRow},
};
use crate::{
    error::Result,
    model::{
        Results, Summary,
        page::{
            Conclusion, Page, Tone, View,
            chart::{Chart, Heat, INK, IntervalRow, Intervals, Listing},
        },
    },
    sort::Sort,
    table::{
        Unit::{Percent, Plain},
        groups, total,
    },
    wording::{counted, listed, spaced},
};

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
    battle(results, summary, &results.rows(&ODDS)?, page)?;
    matrix(&results.rows(&MATRIX)?, page);
    claims(&results.rows(&CLAIMS)?, page);
    Ok(())
}

fn battle(results: &Results, summary: &Summary, odds: &[OddsRow], page: &mut Page) -> Result<()> {
    let keys = results.scenario.root().child("skirmish");
    let stack = |key| keys.read::<Vec<String>>(key).map(|units| spaced(&listed(&units, 3)));
    let (attackers, defenders, terrain) =
        (stack("attacker")?, stack("defender")?, keys.read::<Terrain>("terrain")?);
    let won = summary.get(Figure::Win.name())?;
    let exact = odds
        .iter()
        .find(|row| row.metric == Figure::Win)
        .map(|row| row.exact)
        .filter(|exact| exact.is_finite());
    page.find(
        Tone::Fact,
        "battle",
        format!("The attackers win {} of battles.", Percent.show(exact.unwrap_or(won.mean))),
        format!(
            "This is {attackers} against {defenders}, on the terrain {terrain}. {}The games gave {}.",
            if exact.is_some() { "The figure is exact. " } else { "" },
            Percent.with_interval(won)
        ),
    );
    let rates = odds.iter().filter(|row| results.unit(row.metric.name()) == Percent).map(|row| IntervalRow {
        other: Some(row.exact),
        ..IntervalRow::new(row.metric.words().trim_start_matches("outcome."), INK, row.mean)
    });
    let chart = Intervals {
        unit: Percent,
        axis: "share of battles".into(),
        other: "exact chance",
        rows: rates.collect(),
        ..Intervals::default()
    };
    page.show(
        "battle",
        "The battle",
        "How it ends for the attackers, with 95% intervals.",
        Chart::Intervals(chart),
    );
    Ok(())
}

fn matrix(rows: &[MatrixRow], page: &mut Page) {
    type Read = fn(&MatrixRow) -> f64;
    let measures: [(_, _, Read, _, _, _); 2] = [
        (
            "matrix",
            "Who beats whom",
            |row| row.win,
            Percent,
            0.5,
            "The exact chance that the attacker of each row destroys the defender of each column. Aircraft only wound.",
        ),
        (
            "value",
            "Value for cost",
            |row| row.value_per_cost,
            Plain,
            0.0,
            "Value destroyed less value lost, over the attacker's cost. Blue is a good trade for the attacker.",
        ),
    ];
    for (id, title, figure, unit, centre, caption) in measures {
        let views = groups(rows, |row| row.terrain).into_iter().map(|(terrain, rows)| {
            let (x, y) = ("defender".into(), "attacker".into());
            let mut heat = Heat { unit, x, y, centre: Some(centre), ..Heat::default() };
            for row in rows {
                let [win, retreat, loss] =
                    [row.win, row.retreat, row.loss].map(|chance| Percent.show(chance));
                let note = format!("wins {win}, retreats {retreat}, dies {loss}");
                heat.put(&spaced(&row.attacker), &spaced(&row.defender), figure(row), note);
            }
            View::of(terrain.name(), Chart::Heat(heat))
        });
        page.show_views(id, title, caption, views);
    }

    let land = rows.iter().filter(|row| row.terrain != Terrain::Sea);
    let value = |(unit, rows): (&str, Vec<&MatrixRow>)| {
        (spaced(unit), total(&rows, |row| row.value_per_cost) / rows.len() as f64)
    };
    let mut values: Vec<(String, f64)> = groups(land, |row| &*row.attacker).into_iter().map(value).collect();
    values.order_by(|a, b| b.1.total_cmp(&a.1));
    if let [best, second, .., worst] = &values[..] {
        let [first, next, last] =
            [best, second, worst].map(|(unit, value)| format!("{} for {unit}", Plain.signed(*value)));
        page.find(
            Tone::Fact,
            "value",
            format!("On land, the best attacker for its cost is {}.", best.0),
            format!("Exact value for cost, averaged over defenders and terrains: {first}, {next}, and down to {last}."),
        );
    }
}

pub fn review_conclusion(rows: &[ClaimRow]) -> Conclusion {
    let claims: Vec<&ClaimRow> =
        groups(rows, |row| &*row.claim).into_iter().map(|(_, tests)| tests[0]).collect();
    let held = claims.iter().filter(|claim| claim.verdict == Verdict::Holds).count();
    let headline =
        format!("The balance review is right in {held} of its {}.", counted(claims.len(), "claim"));
    let broken = claims.iter().filter(|claim| matches!(claim.verdict, Verdict::Fails | Verdict::Partly));
    let broken: Vec<String> = broken.map(|claim| format!("“{}”", claim.says)).collect();
    if broken.is_empty() {
        Conclusion::new(Tone::Good, headline).because("No test of a claim fails.")
    } else {
        Conclusion::new(Tone::Problem, headline)
            .because(format!("Wrong, or only partly right: {}.", listed(&broken, 5)))
    }
}

/// How a test failed, if it did.
pub fn failure(row: &ClaimRow) -> Option<String> {
    let relation = if row.relation == Relation::Equals { "equal to".into() } else { row.relation.words() };
    let [value, against] = [row.value, row.against].map(|figure| Plain.show(figure));
    (row.passed == Some(false)).then(|| format!("{} is {value}, not {relation} {against}", spaced(&row.test)))
}

fn claims(rows: &[ClaimRow], page: &mut Page) {
    page.conclude("claims", review_conclusion(rows));
    let (held, others): (Vec<_>, Vec<_>) = groups(rows, |row| &*row.claim)
        .into_iter()
        .partition(|(_, tests)| tests[0].verdict == Verdict::Holds);
    let mut table = Listing::new(&["verdict", "claim", "tests that failed"]);
    for (_, tests) in others.iter().chain(&held) {
        let failed: Vec<String> = tests.iter().filter_map(|test| failure(test)).collect();
        table.push([tests[0].verdict.name(), &tests[0].says, &failed.join("; ")]);
    }
    page.show("claims", "The balance review", "Each claim, tested with exact odds.", Chart::Table(table));
}
