//! A run of the murder model.

use super::outcomes::Summary;
use crate::{
    error::Result,
    report::{
        chart::{
            Chart, GREY, INK, Interval, Intervals, Level, LineStyle, Lines, Part, Point, Series, Stacks,
            colour,
        },
        page::{Page, Panel, Tone, View},
        row::{Row, by, having, ranked, total},
        source::Source,
        unit::Unit::{Percent, Plain, Points},
    },
    wording::{agree, listed, spaced},
};

pub fn fill(source: &Source, summary: &Summary, page: &mut Page) -> Result<()> {
    funnel(&source.rows("funnel")?, summary, page);
    traits(&source.rows("traits")?, page);
    guards(&source.rows("guards")?, page);
    careers(&source.rows("careers")?, page);
    Ok(())
}

fn funnel(rows: &[Row], summary: &Summary, page: &mut Page) {
    let rate = |metric| Percent.with_interval(summary.get(metric));
    page.find(
        Tone::Fact,
        "funnel",
        format!("{} of real attempts kill.", Percent.show(summary.get("kill_rate").mean)),
        format!(
            "The rate is {}. Guards foil {}, and the murderer dies in {}.",
            rate("kill_rate"),
            rate("outcome.foiled"),
            rate("outcome.avenged")
        ),
    );
    let mut settings = by(rows, "setting");
    settings.sort_by_key(|&(setting, _)| setting != "all");
    let views = settings.iter().map(|(setting, rows)| {
        let states = by(rows.iter().copied(), "awareness");
        let part = |(place, (outcome, _)): (usize, &(&str, _))| {
            let share = |(_, rows): &(_, Vec<&Row>)| {
                total(&having(rows.iter().copied(), &[("outcome", outcome)]), "share")
            };
            Part { name: spaced(outcome), colour: colour(place), values: states.iter().map(share).collect() }
        };
        let chart = Stacks {
            unit: Percent,
            axis: "share of attempts".into(),
            along: None,
            categories: states.iter().map(|(state, _)| spaced(state)).collect(),
            parts: by(rows.iter().copied(), "outcome").iter().enumerate().map(part).collect(),
        };
        View::of(
            if *setting == "all" { "all settings".into() } else { spaced(setting) },
            Chart::Stacks(chart),
        )
    });
    let caption =
        "Real attempts by how aware the victim was. Clean and dirty are kills; the last three are failures.";
    page.show_views("funnel", "How attempts end", caption, views);
}

fn traits(rows: &[Row], page: &mut Page) {
    let strongest = |side: &str, chance: &str| {
        let mut rows =
            ranked(having(rows, &[("side", side), ("chance", chance)]), |row| row.number("effect").abs());
        rows.retain(|row| row.number("effect") != 0.0);
        rows
    };
    for side in ["victim", "murderer"] {
        let rows = strongest(side, "kill");
        let Some(first) = rows.first() else { continue };
        // Those that the games cannot tell from the first share its place.
        let floor = first.number("ci_low").abs().min(first.number("ci_high").abs());
        let could_lead = |row: &&&Row| {
            floor.is_nan() || row.number("ci_low").abs().max(row.number("ci_high").abs()) >= floor
        };
        let leaders: Vec<String> =
            rows.iter().filter(could_lead).map(|row| format!("“{}”", spaced(row.text("trait")))).collect();
        let effect = |row: &&Row| {
            format!("{} {}", spaced(row.text("trait")), Points.with_interval(row.estimate("effect")))
        };
        let effects: Vec<String> = rows.iter().take(3).map(effect).collect();
        page.find(
            Tone::Fact,
            "traits",
            format!(
                "Among a {side}'s traits, {} {} most.",
                listed(&leaders, 3),
                agree(leaders.len(), "matters", "matter")
            ),
            format!("The change in a first attempt's chance to kill: {}.", listed(&effects, 3)),
        );
    }
    let views = [("kill", "a kill"), ("clean", "a clean kill"), ("avenged", "the murderer's death")];
    let views = views.map(|(chance, name)| {
        let panel = |side: &str| {
            let rows = ranked(strongest(side, chance), |row| row.number("effect"));
            let row = |row: &Row| Interval::new(spaced(row.text("trait")), INK, row.estimate("effect"));
            let chart = Intervals {
                unit: Points,
                axis: "change in the chance, in points".into(),
                reference: Some(Level::new("", 0.0)),
                bars: true,
                rows: rows.into_iter().map(row).collect(),
                ..Intervals::default()
            };
            Panel::new(format!("In the {side}"), Chart::Intervals(chart))
        };
        View::new(name, ["victim", "murderer"].map(panel))
    });
    let caption = "What having each trait does to the chances of a career's first attempt. Traits with no effect are left out.";
    page.show_views("traits", "What each trait is worth", caption, views);
}

fn guards(rows: &[Row], page: &mut Page) {
    let gaps = ranked(having(rows, &[("measure", "loss_over_best")]), |row| -row.number("mean"));
    let Some((best, others)) = gaps.split_first() else { return };
    let name = |row: &Row| format!("“{}”", spaced(row.text("policy")));
    let is_worse = |row: &Row| row.number("ci_low") > 0.0;
    let rivals: Vec<String> = others.iter().filter(|row| !is_worse(row)).map(|row| name(row)).collect();
    let gap = |row: &&Row| format!("{} by {}", name(row), Plain.with_interval(row.estimate("mean")));
    let evidence = format!(
        "On the same luck it saves prestige over {}, at the rates under murder.worth.",
        listed(&others.iter().map(gap).collect::<Vec<_>>(), 3)
    );
    if rivals.is_empty() {
        page.find(
            Tone::Fact,
            "guards",
            format!("The best time to call the guards is {}.", name(best)),
            evidence,
        );
    } else {
        let headline = format!(
            "Calling the guards {} lost least, but these games do not tell it from {}.",
            name(best),
            rivals.join(" or ")
        );
        page.find(Tone::Unsure, "guards", headline, evidence);
    }
    let measures = [
        ("loss", "Prestige lost", Plain),
        ("killed", "Killed", Percent),
        ("false_accusations", "False accusations", Plain),
    ];
    let panels = measures.map(|(measure, title, unit)| {
        let row = |row: &Row| {
            let is_best = row.text("policy") == best.text("policy");
            Interval::new(spaced(row.text("policy")), if is_best { INK } else { GREY }, row.estimate("mean"))
        };
        let rows = having(rows, &[("measure", measure)]).into_iter().map(row).collect();
        Panel::new(title, Chart::Intervals(Intervals { unit, bars: true, rows, ..Intervals::default() }))
    });
    let caption =
        "Each career's first victim under every policy, with 95% intervals. The dark bar lost least.";
    page.show_views("guards", "When to call the guards", caption, [View::new("", panels)]);
}

fn careers(rows: &[Row], page: &mut Page) {
    let series = by(rows, "measure").into_iter().enumerate().map(|(place, (measure, rows))| {
        let points = rows.iter().map(|row| Point::new(row.number("attempt"), row.estimate("rate")));
        Series::new(spaced(measure), colour(place), points)
    });
    let chart = Lines {
        unit: Percent,
        x: "attempt".into(),
        y: "share of careers".into(),
        style: LineStyle::Dotted,
        series: series.collect(),
        ..Lines::default()
    };
    let caption =
        "Among the murderers still alive: how each attempt ends, and the fame that they bring to it.";
    page.show("careers", "A murderer's career", caption, Chart::Lines(chart));
}
