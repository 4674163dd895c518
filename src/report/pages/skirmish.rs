//! A run of the skirmish model.

use super::outcomes::Summary;
use crate::{
    error::Result,
    report::{
        chart::{Chart, Heat, INK, Interval, Intervals, Listing},
        page::{Page, Tone, View},
        row::{Row, by, total},
        source::Source,
        unit::Unit::{Percent, Plain},
    },
    wording::{counted, listed, spaced},
};

pub fn fill(source: &Source, summary: &Summary, page: &mut Page) -> Result<()> {
    battle(source, summary, &source.rows("odds")?, page);
    matrix(&source.rows("matrix")?, page);
    claims(&source.rows("claims")?, page);
    Ok(())
}

fn battle(source: &Source, summary: &Summary, odds: &[Row], page: &mut Page) {
    let [attackers, defenders, terrain] = ["attacker", "defender", "terrain"].map(|key| {
        let names = source.key(&format!("skirmish.{key}")).map_or(&[][..], |key| key.value.texts());
        spaced(&listed(names, 3))
    });
    let won = summary.get("outcome.win");
    let exact = odds.iter().find(|row| row.text("metric") == "outcome.win").map(|row| row.number("exact"));
    let exact = exact.filter(|exact| exact.is_finite());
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
    let rates = odds.iter().filter(|row| source.unit(row.text("metric")) == Percent).map(|row| Interval {
        other: Some(row.number("exact")),
        ..Interval::new(spaced(row.text("metric").trim_start_matches("outcome.")), INK, row.estimate("mean"))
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
}

fn matrix(rows: &[Row], page: &mut Page) {
    let measures = [
        (
            "matrix",
            "Who beats whom",
            "win",
            Percent,
            0.5,
            "The exact chance that the attacker of each row destroys the defender of each column. Aircraft only wound.",
        ),
        (
            "value",
            "Value for cost",
            "value_per_cost",
            Plain,
            0.0,
            "Value destroyed less value lost, over the attacker's cost. Blue is a good trade for the attacker.",
        ),
    ];
    for (id, title, column, unit, centre, caption) in measures {
        let views = by(rows, "terrain").into_iter().map(|(terrain, rows)| {
            let (x, y) = ("defender".into(), "attacker".into());
            let mut heat = Heat { unit, x, y, centre: Some(centre), ..Heat::default() };
            for row in rows {
                let [win, retreat, loss] =
                    ["win", "retreat", "loss"].map(|end| Percent.show(row.number(end)));
                let note = format!("wins {win}, retreats {retreat}, dies {loss}");
                heat.put(
                    &spaced(row.text("attacker")),
                    &spaced(row.text("defender")),
                    row.number(column),
                    note,
                );
            }
            View::of(terrain, Chart::Heat(heat))
        });
        page.show_views(id, title, caption, views);
    }

    let land = rows.iter().filter(|row| row.text("terrain") != "sea");
    let value =
        |(unit, rows): (&str, Vec<&Row>)| (spaced(unit), total(&rows, "value_per_cost") / rows.len() as f64);
    let mut values: Vec<(String, f64)> = by(land, "attacker").into_iter().map(value).collect();
    values.sort_by(|a, b| b.1.total_cmp(&a.1));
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

fn claims(rows: &[Row], page: &mut Page) {
    let mut claims = by(rows, "claim");
    claims.sort_by_key(|(_, tests)| tests[0].text("verdict") == "holds");
    let with = |verdicts: &[&str]| -> Vec<String> {
        let claims =
            claims.iter().map(|(_, tests)| tests[0]).filter(|row| verdicts.contains(&row.text("verdict")));
        claims.map(|row| format!("“{}”", row.text("says"))).collect()
    };
    let (held, broken) = (with(&["holds"]), with(&["fails", "partly"]));
    let headline =
        format!("The balance review is right in {} of its {}.", held.len(), counted(claims.len(), "claim"));
    if broken.is_empty() {
        page.find(Tone::Good, "claims", headline, "No test of a claim fails.".into());
    } else {
        page.find(
            Tone::Problem,
            "claims",
            headline,
            format!("Wrong, or only partly right: {}.", listed(&broken, 5)),
        );
    }
    let mut table = Listing::new(&["verdict", "claim", "tests that failed"]);
    for (_, tests) in &claims {
        let failed = tests.iter().filter(|test| test.number("passed") == 0.0).map(|test| {
            let [value, against] = ["value", "against"].map(|column| Plain.show(test.number(column)));
            spaced(&format!(
                "{} is {value}, not {} {against}",
                test.text("test"),
                test.text("relation").replace("equals", "equal to")
            ))
        });
        let failed = failed.collect::<Vec<_>>().join("; ");
        table.push([tests[0].text("verdict"), tests[0].text("says"), &failed]);
    }
    page.show("claims", "The balance review", "Each claim, tested with exact odds.", Chart::Table(table));
}
