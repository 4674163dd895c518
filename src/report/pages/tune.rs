//! What the tuner found, and how it got there.

use crate::{
    error::Result,
    report::{
        chart::{Chart, INK, Interval, Intervals, Level, LineStyle, Lines, Listing, Point, Series},
        page::{Page, Panel, Tone, View},
        row::{Row, groups, having},
        source::Source,
        unit::Unit,
    },
    studies::families::family,
    wording::{agree, counted, listed},
};

const MOST_PANELS: usize = 24;

pub fn fill(source: &Source, page: &mut Page) -> Result<()> {
    let (targets, keys) = (source.rows("tune")?, source.rows("tune_keys")?);
    judge_targets(source, &targets, page);
    judge_keys(&keys, page);

    let kin = groups(&targets, |row| (family(row.text("metric")), source.unit(row.text("metric"))));
    let panels = kin.iter().map(|&((_, unit), ref rows)| {
        let row = |row: &&Row| Interval {
            other: Some(row.number("before")),
            allowed: Some([row.number("min"), row.number("max")]),
            note: row.text("verdict").into(),
            ..Interval::new(row.text("metric"), source.colour(row.text("metric")), row.estimate("after"))
        };
        let chart = Intervals {
            unit,
            other: "before tuning",
            rows: rows.iter().map(row).collect(),
            ..Intervals::default()
        };
        Panel::new("", Chart::Intervals(chart))
    });
    let caption = "Each metric after tuning, with its 95% interval, on games that the search never played.";
    page.show_views("targets", "The targets", caption, [View::new("", panels)]);

    let columns = ["key", "before", "after", "low", "high", "status"];
    let mut table = Listing::new(&columns);
    keys.iter().for_each(|row| table.push(columns.map(|column| row.cell(column).clone())));
    page.show("keys", "The keys", "Each could move between its low and its high.", Chart::Table(table));
    progress(source, &source.rows("tune_rounds")?, &targets, &keys, page);
    Ok(())
}

fn range(unit: Unit, row: &Row) -> String {
    match [row.number("min"), row.number("max")] {
        [min, max] if max.is_nan() => format!("at least {}", unit.show(min)),
        [min, max] if min.is_nan() => format!("at most {}", unit.show(max)),
        [min, max] => format!("{} to {}", unit.show(min), unit.show(max)),
    }
}

fn judge_targets(source: &Source, targets: &[Row], page: &mut Page) {
    let verdicts = [
        (
            "missed",
            Tone::Problem,
            ["is out of reach", "are out of reach"],
            " Widen the keys' ranges, or add keys.",
        ),
        (
            "unsure",
            Tone::Unsure,
            ["is too close to call", "are too close to call"],
            " More games would settle it.",
        ),
        ("met", Tone::Good, ["is met", "are met"], ""),
    ];
    for (verdict, tone, [one, several], advice) in verdicts {
        let rows = having(targets, &[("verdict", verdict)]);
        let result = |row: &&Row| {
            let unit = source.unit(row.text("metric"));
            let (before, after) =
                (unit.show(row.number("before")), unit.with_interval(row.estimate("after")));
            format!(
                "{} went from {before} to {after}, for a target of {}",
                row.text("metric"),
                range(unit, row)
            )
        };
        let headline = match rows.len() {
            0 => continue,
            1 if targets.len() == 1 => format!("The target {one}."),
            count => {
                format!("{count} of {} {}.", counted(targets.len(), "target"), agree(count, one, several))
            }
        };
        let results: Vec<String> = rows.iter().take(3).map(result).collect();
        page.find(tone, "targets", headline, format!("{}.{advice}", results.join("; ")));
    }
}

fn judge_keys(keys: &[Row], page: &mut Page) {
    let changed = keys.iter().filter(|row| row.cell("before") != row.cell("after"));
    let changed: Vec<String> = changed
        .map(|row| {
            let limit = if row.text("status") == "at its limit" { " (its limit)" } else { "" };
            format!("{} from {} to {}{limit}", row.text("key"), row.shown("before"), row.shown("after"))
        })
        .collect();
    let all = counted(keys.len(), "key");
    if changed.is_empty() {
        page.find(Tone::Fact, "keys", "The tuner changed nothing.", format!("It could move {all}."));
    } else {
        let evidence = format!("It takes {}. tuned.toml holds just that.", listed(&changed, 8));
        page.find(
            Tone::Fact,
            "keys",
            format!("The best change found moves {} of {all}.", changed.len()),
            evidence,
        );
    }
}

fn progress(source: &Source, rounds: &[Row], targets: &[Row], keys: &[Row], page: &mut Page) {
    let panel = |name: &str, column: &str, metric: &str, frame: Lines| {
        let points = having(rounds, &[("metric", metric)]).into_iter();
        let points = points.map(|row| Point::bare(row.number("round"), row.number(column)));
        let series = vec![Series::new(name, if name == metric { source.colour(name) } else { INK }, points)];
        Panel::new(name, Chart::Lines(Lines { x: "round".into(), style: LineStyle::Dotted, series, ..frame }))
    };
    let ends = |row: &Row, ends: [(&str, &str); 2]| {
        ends.iter()
            .map(|(label, column)| Level::new(label, row.number(column)))
            .filter(|level| level.value.is_finite())
            .collect()
    };
    let metrics = targets.iter().take(MOST_PANELS).map(|row| {
        let metric = row.text("metric");
        let levels = ends(row, [("least", "min"), ("most", "max")]);
        panel(metric, "mean", metric, Lines { unit: source.unit(metric), levels, ..Lines::default() })
    });
    let first = rounds.first().map_or("", |row| row.text("metric"));
    let keys = keys.iter().map(|row| {
        let levels = ends(row, [("low", "low"), ("high", "high")]);
        panel(row.text("key"), row.text("key"), first, Lines { levels, ..Lines::default() })
    });
    let caption = "Where the search stood after each round. Its own readings are rough; the targets above are \
                   measured afresh.";
    page.show_views(
        "progress",
        "The tuner's progress",
        caption,
        [View::new("metrics", metrics), View::new("keys", keys)],
    );
}
