//! A run of the colony model.

use super::outcomes::Summary;
use crate::{
    error::Result,
    report::{
        chart::{Chart, Interval, Intervals, Level, Lines, Point, Series, colour},
        page::{Page, Panel, Tone, View},
        row::{Row, by, having, ranked},
        source::Source,
        unit::Unit::{self, Percent, Plain},
    },
    stats::Estimate,
    wording::{listed, spaced},
};

pub fn fill(source: &Source, summary: &Summary, page: &mut Page) -> Result<()> {
    let level = source.key("colony.difficulty").map(|key| key.value.texts().concat()).unwrap_or_default();
    let [human, ai] =
        ["population.human", "population.ai"].map(|metric| Plain.show(summary.get(metric).mean));
    let lead = |measure: &str| Plain.with_interval(summary.get(&format!("ai_lead.{measure}")));
    page.find(
        Tone::Fact,
        "growth",
        format!("At {level}, the AI ends with {ai} citizens to the human's {human}."),
        format!(
            "On the same luck, its lead is {} in citizens and {} in technologies.",
            lead("population"),
            lead("technologies")
        ),
    );
    handicaps(&source.rows("handicaps")?, page);
    growth(&source.rows("colonies")?, page);
    eco_damage(&source.rows("eco_damage")?, &level, page);
    Ok(())
}

fn handicaps(rows: &[Row], page: &mut Page) {
    let panels = by(rows, "measure").into_iter().map(|(measure, rows)| {
        let series = by(rows, "level").into_iter().enumerate().map(|(place, (level, rows))| {
            Series::new(
                level,
                colour(place),
                rows.iter()
                    .filter(|row| row.number("human") >= 2.0)
                    .map(|row| Point::bare(row.number("turn"), row.number("ratio"))),
            )
        });
        let (x, y, levels) = ("turn".into(), "AI ÷ human".into(), vec![Level::new("", 1.0)]);
        Panel::new(
            spaced(measure),
            Chart::Lines(Lines { x, y, levels, series: series.collect(), ..Lines::default() }),
        )
    });
    let caption = "What the AI has for each 1 of the human's, once the human has 2. Both follow one policy on the same luck.";
    page.show_views("handicaps", "Each level's handicap", caption, [View::new("", panels)]);

    let built = by(having(rows, &[("measure", "rows_built")]), "level").into_iter();
    let ends: Vec<&Row> =
        built.filter_map(|(_, rows)| ranked(rows, |row| row.number("turn")).first().copied()).collect();
    if let [least, .., most] = ranked(ends.iter().copied(), |row| -row.number("ratio"))[..] {
        let ratio = |row: &Row| Plain.show(row.number("ratio"));
        let each: Vec<String> =
            ends.iter().map(|row| format!("{} {}", row.text("level"), ratio(row))).collect();
        page.find(
            Tone::Fact,
            "handicaps",
            format!(
                "Across the levels, the AI builds from {} to {} times what the human does.",
                ratio(least),
                ratio(most)
            ),
            format!(
                "Rows built by turn {}, for each 1 of the human's: {}.",
                most.shown("turn"),
                listed(&each, 8)
            ),
        );
    }
}

fn growth(rows: &[Row], page: &mut Page) {
    let views = by(rows, "measure").into_iter().map(|(measure, rows)| {
        let top = rows.iter().map(|row| row.number("mean").max(row.number("ci_high"))).fold(0.0, f64::max);
        let panels = by(rows, "level").into_iter().map(|(level, rows)| {
            let series = by(rows, "side").into_iter().enumerate().map(|(place, (side, rows))| {
                Series::new(
                    side,
                    colour(place),
                    rows.iter().map(|row| Point::new(row.number("turn"), row.estimate("mean"))),
                )
            });
            let chart = Lines {
                unit: Unit::rate_if(measure == "eco_risk"),
                x: "turn".into(),
                y: spaced(measure),
                domain: (top > 0.0).then_some([0.0, top]),
                series: series.collect(),
                ..Lines::default()
            };
            Panel::new(level, Chart::Lines(chart))
        });
        View::new(spaced(measure), panels)
    });
    page.show_views("growth", "How the two colonies grow", "Means with 95% intervals, on one scale.", views);
}

fn eco_damage(rows: &[Row], level: &str, page: &mut Page) {
    let onset = |row: &Row| {
        let [low, mean, high] = ["p05", "p50", "p95"].map(|part| row.number(&format!("first_damage_{part}")));
        let side = usize::from(row.text("side") != "human");
        Interval {
            note: format!("{} of games have any", Percent.show(row.number("damaged"))),
            ..Interval::new(
                format!("{}, {}", row.text("level"), row.text("side")),
                colour(side),
                Estimate { mean, low, high, n: 0 },
            )
        }
    };
    let chart = Intervals {
        axis: "turn of the first damage".into(),
        whiskers: Some("middle 90% of games"),
        rows: rows.iter().map(onset).collect(),
        ..Intervals::default()
    };
    let caption =
        "The median turn among the games with any damage. The whiskers span the middle 90% of those.";
    page.show("eco-damage", "When eco-damage begins", caption, Chart::Intervals(chart));

    let Some(human) = rows.iter().find(|row| row.has(&[("level", level), ("side", "human")])) else { return };
    let damaged = format!("It suffers any in {} of games.", Percent.with_interval(human.estimate("damaged")));
    let headline = match human.shown("first_damage_p50") {
        turn if turn.is_empty() => format!("At {level}, the human met no eco-damage."),
        turn => format!("At {level}, eco-damage first strikes the human around turn {turn}."),
    };
    page.find(Tone::Fact, "eco-damage", headline, damaged);
}
