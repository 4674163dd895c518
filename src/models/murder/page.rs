//! The findings and figures of a run.

use super::{
    breakdown::{Effect, Side},
    tables::{
        ALL_SETTINGS, CAREERS, CareerRow, FUNNEL, FunnelRow, GUARDS, GuardMeasure, GuardRow, TRAITS, TraitRow,
    },
};
use crate::{
    error::Result,
    mechanics::murder::{
        rules::{Awareness, Policy},
        scene::Outcome,
    },
    model::{
        Results, Summary,
        page::{
            Conclusion, Page, Panel, Tone, View,
            chart::{
                Chart, GREY, INK, IntervalRow, Intervals, Level, LineStyle, Lines, Part, Point, Series,
                Stacks, colour,
            },
        },
    },
    named::all,
    table::{
        Unit::{Percent, Plain, Points},
        groups, ranked, total,
    },
    wording::{agree, listed, spaced},
};

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
    funnel(&results.rows(&FUNNEL)?, summary, page)?;
    traits(&results.rows(&TRAITS)?, page);
    guards(&results.rows(&GUARDS)?, page);
    careers(&results.rows(&CAREERS)?, page);
    Ok(())
}

fn funnel(rows: &[FunnelRow], summary: &Summary, page: &mut Page) -> Result<()> {
    let kills = summary.get("kill_rate")?;
    page.find(
        Tone::Fact,
        "funnel",
        format!("{} of real attempts kill.", Percent.show(kills.mean)),
        format!(
            "The rate is {}. Guards foil {}, and the murderer dies in {}.",
            Percent.with_interval(kills),
            Percent.with_interval(summary.get("outcome.foiled")?),
            Percent.with_interval(summary.get("outcome.avenged")?)
        ),
    );
    let (overall, each): (Vec<_>, Vec<_>) =
        groups(rows, |row| &*row.setting).into_iter().partition(|&(setting, _)| setting == ALL_SETTINGS);
    let views = overall.iter().chain(&each).map(|&(setting, ref rows)| {
        let part = |outcome: Outcome| {
            let share = |awareness: Awareness| {
                let row = rows.iter().find(|row| (row.awareness, row.outcome) == (awareness, outcome));
                total(row.copied().as_slice(), |row| row.share.mean)
            };
            Part {
                name: outcome.words(),
                colour: colour(outcome as usize),
                values: all().map(share).collect(),
            }
        };
        let chart = Stacks {
            unit: Percent,
            axis: "share of attempts".into(),
            along: None,
            categories: all().map(Awareness::words).collect(),
            parts: all().map(part).collect(),
        };
        View::of(
            if setting == ALL_SETTINGS { "all settings".into() } else { spaced(setting) },
            Chart::Stacks(chart),
        )
    });
    let caption =
        "Real attempts by how aware the victim was. Clean and dirty are kills; the last three are failures.";
    page.show_views("funnel", "How attempts end", caption, views);
    Ok(())
}

fn traits(rows: &[TraitRow], page: &mut Page) {
    const SIDES: [Side; 2] = [Side::Victim, Side::Murderer];
    let effective = |side, chance| {
        rows.iter().filter(move |row| row.side == side && row.chance == chance && row.effect.mean != 0.0)
    };
    for side in SIDES {
        let rows = ranked(effective(side, Effect::Kill), |row| row.effect.mean.abs());
        let Some(first) = rows.first() else { continue };
        // Those that the games cannot tell from the first share its place.
        let floor = first.effect.low.abs().min(first.effect.high.abs());
        let could_lead =
            |row: &&&TraitRow| floor.is_nan() || row.effect.low.abs().max(row.effect.high.abs()) >= floor;
        let leaders: Vec<String> =
            rows.iter().filter(could_lead).map(|row| format!("“{}”", row.r#trait.words())).collect();
        let effect =
            |row: &&TraitRow| format!("{} {}", row.r#trait.words(), Points.with_interval(row.effect));
        let effects: Vec<String> = rows.iter().take(3).map(effect).collect();
        let matter = agree(leaders.len(), "matters", "matter");
        page.find(
            Tone::Fact,
            "traits",
            format!("Among a {side}'s traits, {} {matter} most.", listed(&leaders, 3)),
            format!("The change in a first attempt's chance to kill: {}.", listed(&effects, 3)),
        );
    }
    let views = [
        (Effect::Kill, "a kill"),
        (Effect::Clean, "a clean kill"),
        (Effect::Avenged, "the murderer's death"),
    ];
    let views = views.map(|(chance, name)| {
        let panel = |side| {
            let rows = ranked(effective(side, chance), |row| row.effect.mean);
            let chart = Intervals {
                unit: Points,
                axis: "change in the chance, in points".into(),
                reference: Some(Level::new("", 0.0)),
                bars: true,
                rows: rows.iter().map(|row| IntervalRow::new(row.r#trait.words(), INK, row.effect)).collect(),
                ..Intervals::default()
            };
            Panel::new(format!("In the {side}"), Chart::Intervals(chart))
        };
        View::new(name, SIDES.map(panel))
    });
    let caption = "What having each trait does to the chances of a career's first attempt. Traits with no effect are left out.";
    page.show_views("traits", "What each trait is worth", caption, views);
}

/// The policy that lost least, and whether the games tell it from the others.
pub fn best_policy(rows: &[GuardRow]) -> Option<(Policy, Conclusion)> {
    let gaps =
        ranked(rows.iter().filter(|row| row.measure == GuardMeasure::LossOverBest), |row| -row.mean.mean);
    let (best, others) = gaps.split_first()?;
    let name = |row: &GuardRow| format!("“{}”", row.policy.words());
    let is_worse = |row: &GuardRow| row.mean.low > 0.0;
    let rivals: Vec<String> = others.iter().filter(|row| !is_worse(row)).map(|row| name(row)).collect();
    let conclusion = if rivals.is_empty() {
        Conclusion::new(Tone::Fact, format!("The best time to call the guards is {}.", name(best)))
    } else {
        let (best, rivals) = (name(best), rivals.join(" or "));
        let headline =
            format!("Calling the guards {best} lost least, but these games do not tell it from {rivals}.");
        Conclusion::new(Tone::Unsure, headline)
    };
    let savings: Vec<String> =
        others.iter().map(|row| format!("{} by {}", name(row), Plain.with_interval(row.mean))).collect();
    let savings = format!("On the same luck it saves prestige over {}.", listed(&savings, 3));
    Some((
        best.policy,
        conclusion.because(savings).because("Loss is reckoned at the assumed rates under murder.worth."),
    ))
}

fn guards(rows: &[GuardRow], page: &mut Page) {
    let Some((best, conclusion)) = best_policy(rows) else { return };
    page.conclude("guards", conclusion);
    let measures = [
        (GuardMeasure::Loss, "Prestige lost", Plain),
        (GuardMeasure::Killed, "Killed", Percent),
        (GuardMeasure::FalseAccusations, "False accusations", Plain),
    ];
    let panels = measures.map(|(measure, title, unit)| {
        let row = |row: &GuardRow| {
            IntervalRow::new(row.policy.words(), if row.policy == best { INK } else { GREY }, row.mean)
        };
        let rows = rows.iter().filter(|row| row.measure == measure).map(row).collect();
        Panel::new(title, Chart::Intervals(Intervals { unit, bars: true, rows, ..Intervals::default() }))
    });
    let caption =
        "Each career's first victim under every policy, with 95% intervals. The dark bar lost least.";
    page.show_views("guards", "When to call the guards", caption, [View::new("", panels)]);
}

fn careers(rows: &[CareerRow], page: &mut Page) {
    let series = groups(rows, |row| row.measure).into_iter().map(|(measure, rows)| {
        let points = rows.iter().map(|row| Point::new(row.attempt as f64, row.rate, row.games));
        Series::new(measure.words(), colour(measure as usize), points)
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
