//! The keys that move a metric, ranked.

use super::subject;
use crate::{
    error::Result,
    report::{
        chart::{Chart, GREY, INK, Interval, Intervals, Level},
        page::{Page, Tone, View},
        row::{Row, by},
        source::Source,
        unit::Unit::{self, Percent},
    },
    stats::Estimate,
    wording::{agree, counted, listed},
};

const MOST_KEYS: usize = 24;

pub fn fill(source: &Source, page: &mut Page) -> Result<()> {
    let rows = source.rows("sensitivity")?;
    let is_sobol = rows.first().is_some_and(|row| row.text("method") == "sobol");
    let (mut views, mut unmoved) = (Vec::new(), Vec::new());
    for (metric, keys) in by(&rows, "metric") {
        let unit = source.unit(metric).of_change();
        let is_real =
            |row: &Row| if is_sobol { row.number("total_low") > 0.0 } else { row.flag("significant") };
        let real: Vec<&Row> = keys.iter().copied().filter(|row| is_real(row)).collect();
        if real.is_empty() {
            unmoved.push(metric);
        } else if is_sobol {
            judge_shares(metric, &real, unit, page);
        } else {
            judge_effects(metric, &real, keys.len(), unit, page);
        }
        let rows = keys.iter().take(MOST_KEYS).map(|row| Interval {
            other: is_sobol.then(|| row.number("first_order")),
            note: format!("varied from {} to {}", row.shown("low"), row.shown("high")),
            ..Interval::new(
                row.text("key"),
                if is_real(row) { INK } else { GREY },
                if is_sobol { share(row) } else { row.estimate("mu") },
            )
        });
        let chart = if is_sobol {
            Intervals {
                unit: Percent,
                axis: "share of the variance".into(),
                other: "share that it causes alone",
                ..Intervals::default()
            }
        } else {
            let axis = format!("change in {metric}{}", if unit == Unit::Points { ", in points" } else { "" });
            Intervals { unit, axis, reference: Some(Level::new("", 0.0)), ..Intervals::default() }
        };
        views.push((
            real.is_empty(),
            View::of(metric, Chart::Intervals(Intervals { bars: true, rows: rows.collect(), ..chart })),
        ));
    }
    if !unmoved.is_empty() {
        let headline = format!("No key is shown to move {}.", listed(&unmoved, 4).replace(" and ", " or "));
        let evidence =
            "Luck could explain every effect that was seen. More games would show smaller ones.".into();
        page.find(Tone::Unsure, "ranking", headline, evidence);
    }
    let measure = if is_sobol {
        "The share of the metric's variance that each key has any part in, by Sobol's method."
    } else {
        "The mean change as each key goes from the low end of its range to the high, by Morris's method."
    };
    let caption = format!(
        "{measure} Whiskers are 95% intervals, and grey keys could be luck. The answer holds only for these ranges."
    );
    views.sort_by_key(|&(is_unmoved, _)| is_unmoved);
    page.show_views(
        "ranking",
        "The keys, strongest first",
        &caption,
        views.into_iter().map(|(_, view)| view),
    );
    Ok(())
}

fn share(row: &Row) -> Estimate {
    Estimate { mean: row.number("total"), low: row.number("total_low"), high: row.number("total_high"), n: 0 }
}

fn judge_shares(metric: &str, real: &[&Row], unit: Unit, page: &mut Page) {
    // Those that the samples cannot tell from the first share its place.
    let leaders = real.iter().filter(|row| share(row).high >= share(real[0]).low);
    let leaders: Vec<&str> = leaders.map(|row| row.text("key")).collect();
    let shares: Vec<String> =
        real.iter().map(|row| format!("{} {}", row.text("key"), Percent.with_interval(share(row)))).collect();
    let evidence = format!(
        "Shares of its variance: {}. Together the keys give it a standard deviation of {}.",
        listed(&shares, 3),
        unit.show(real[0].number("spread"))
    );
    page.find(
        Tone::Fact,
        "ranking",
        format!("{} depends most on {}.", subject(metric), listed(&leaders, 3)),
        evidence,
    );
}

fn judge_effects(metric: &str, real: &[&Row], screened: usize, unit: Unit, page: &mut Page) {
    let effect = |row: &&Row| {
        let (key, low, high) = (row.text("key"), row.shown("low"), row.shown("high"));
        format!("{key} from {low} to {high} changes it by {}", unit.with_interval(row.estimate("mu")))
    };
    let headline = format!(
        "{} of {} {} {metric}, led by {}.",
        real.len(),
        counted(screened, "key"),
        agree(real.len(), "moves", "move"),
        real[0].text("key")
    );
    let effects: Vec<String> = real.iter().take(3).map(effect).collect();
    page.find(Tone::Fact, "ranking", headline, format!("Taking {}.", effects.join("; ")));
}
