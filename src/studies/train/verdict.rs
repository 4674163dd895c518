//! What a training comes to, on the screen and on the page.

use indicatif::HumanCount;

use super::tables::{CALIBRATION, CURVE, CalibrationRow, CurveRow, ERRORS, ErrorRow, RESULT, ResultRow};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Conclusion, Page, Tone,
            chart::{BLUE, Chart, GREY, INK, IntervalRow, Intervals, Level, Lines, Point, Series, VERMILION},
        },
    },
    stats::{FEWEST_GAMES, Interval},
    studies::{
        doubt,
        training::{
            deeds::{self, DEEDS, DeedRow},
            words::{self, HABITS, HabitRow},
        },
    },
    table::{Section, Unit::Percent, sparkline},
    wording::counted,
};

/// `all` is the row of all seats, and `fair` the share that the scenario's own players win in them.
pub fn conclusion(all: &ResultRow, fair: Option<f64>) -> Conclusion {
    if all.n < FEWEST_GAMES {
        return doubt::too_few("how well the trained player does", all.n);
    }
    let wins = Percent.with_interval(all.win_rate);
    let headline = format!("Alone against the scenario's players, the trained player wins {wins}.");
    let fair = fair.map(|fair| format!(" Its fair share is {}.", Percent.show(fair))).unwrap_or_default();
    Conclusion::new(Tone::Fact, headline)
        .because(format!("Measured on {} that it never learnt from.{fair}", counted(all.n, "game")))
}

/// Only one that takes every seat in turn has a share that is fair under any rules.
pub fn fair_share(result: &[ResultRow], seats: usize) -> Option<f64> {
    (result.len() > seats).then(|| 1.0 / seats as f64)
}

pub fn section(conclusion: Conclusion, result: &[ResultRow], curve: &[CurveRow]) -> Section {
    let row = |row: &ResultRow| {
        vec![row.seat.clone(), Percent.show(row.win_rate.mean), Percent.bounds(row.win_rate)]
    };
    let Conclusion { headline, mut evidence, .. } = conclusion;
    let rates: Vec<f64> = curve.iter().map(|row| row.win_rate.mean).collect();
    if let [first, .., last] = curve {
        let (low, high) = rates.iter().fold((1.0, 0.0), |(low, high), &rate| (rate.min(low), rate.max(high)));
        evidence.push(format!(
            "Learning curve: {} {} {}, over {}.",
            Percent.show(first.win_rate.mean),
            sparkline(&rates, low, high),
            Percent.show(last.win_rate.mean),
            counted(last.games, "game")
        ));
    }
    Section::new(headline, &["playing", "wins", "95% interval"])
        .with(result[1..].iter().map(row).collect(), evidence)
}

pub fn what_it_learnt(habits: &[HabitRow], deeds: &[DeedRow]) -> Section {
    let habits = words::marked(habits).map(HabitRow::sentence);
    let mut notes: Vec<String> = habits.chain(deeds::marked(deeds).map(DeedRow::sentence)).collect();
    if notes.is_empty() {
        notes.push("No habit and no action stands out from the luck of training and of the games.".into());
    }
    Section::new("What it learnt", &[]).with(Vec::new(), notes)
}

fn odds_conclusion(calibration: &[CalibrationRow], errors: &[ErrorRow]) -> Conclusion {
    let ([model, score], games @ FEWEST_GAMES..) = (errors, errors.first().map_or(0, |row| row.n)) else {
        return doubt::too_few("how good the chances are", errors.first().map_or(0, |row| row.n));
    };
    let miss =
        Percent.distance(calibration.iter().map(|row| (row.won - row.forecast).abs()).fold(0.0, f64::max));
    let headline = format!("In every tenth, the chances of winning are within {miss} of what happened.");
    Conclusion::new(Tone::Fact, headline).because(format!(
        "On {} that it never learnt from, the squared error is {:.3}, against {:.3} from the score alone.",
        counted(games, "game"),
        model.brier,
        score.brier
    ))
}

pub fn odds_section(calibration: &[CalibrationRow], errors: &[ErrorRow]) -> Section {
    let row = |row: &CalibrationRow| {
        vec![Percent.show(row.forecast), Percent.show(row.won), HumanCount(row.forecasts).to_string()]
    };
    let Conclusion { headline, evidence, .. } = odds_conclusion(calibration, errors);
    Section::new(headline, &["chance given", "won", "forecasts"])
        .with(calibration.iter().map(row).collect(), evidence)
}

fn fill_odds(results: &Results, page: &mut Page) -> Result<()> {
    let calibration = results.rows(&CALIBRATION)?;
    page.conclude("calibration", odds_conclusion(&calibration, &results.rows(&ERRORS)?));
    let series = vec![
        Series::new("won", INK, calibration.iter().map(|row| Point::bare(row.forecast, row.won))),
        Series::new("exactly as forecast", GREY, [0.0, 1.0].map(|end| Point::bare(end, end))),
    ];
    let chart =
        Lines { unit: Percent, x: "chance given".into(), y: "won".into(), series, ..Lines::default() };
    page.show(
        "calibration",
        "Calibration",
        "What became of the factions in each tenth of the chances.",
        Chart::Lines(chart),
    );
    Ok(())
}

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    if results.has(&CALIBRATION) {
        return fill_odds(results, page);
    }
    let result = results.rows_if_saved(&RESULT)?;
    let Some(all) = result.first() else { return Ok(()) };
    let fair = fair_share(&result, results.model.arena().map_or(usize::MAX, |arena| arena.seats().len()));
    let level = || fair.map(|fair| Level::new("fair share", fair));
    page.conclude("trained", conclusion(all, fair));
    let row = |row: &ResultRow| IntervalRow::new(&row.seat, results.colour(&row.seat), row.win_rate);
    let rows = result.iter().map(row).collect();
    let chart = Intervals {
        unit: Percent,
        axis: "win rate".into(),
        reference: level(),
        rows,
        ..Intervals::default()
    };
    let caption = "How often it wins as each faction, while the scenario's players take the other seats.";
    page.show("trained", "The trained player", caption, Chart::Intervals(chart));

    let curve = results.rows(&CURVE)?;
    let points = curve.iter().map(|row| Point::new(row.games as f64, row.win_rate, row.n));
    let chart = Lines {
        unit: Percent,
        x: "games learnt from".into(),
        y: "win rate".into(),
        levels: level().into_iter().collect(),
        series: vec![Series::new("alone against the scenario's players", INK, points)],
        ..Lines::default()
    };
    page.show(
        "curve",
        "Learning curve",
        "If it is still rising, more --games would teach it more.",
        Chart::Lines(chart),
    );

    let habits = results.rows(&HABITS)?;
    let row = |row: &HabitRow| IntervalRow {
        note: row.sentence(),
        ..IntervalRow::new(
            &row.liking,
            if row.shift > 0.0 { BLUE } else { VERMILION },
            Interval::bare(row.shift),
        )
    };
    let rows = words::marked(&habits).map(row).collect();
    let chart = Intervals { axis: "change in liking".into(), bars: true, rows, ..Intervals::default() };
    page.show("learnt", "What it learnt", "The habits that training changed most.", Chart::Intervals(chart));

    let deeds = results.rows(&DEEDS)?;
    let row = |row: &DeedRow| IntervalRow {
        note: row.sentence(),
        ..IntervalRow::new(&row.action, if row.diff.mean > 0.0 { BLUE } else { VERMILION }, row.diff)
    };
    let rows = deeds::marked(&deeds).map(row).collect();
    let chart = Intervals { axis: "more uses in a game".into(), bars: true, rows, ..Intervals::default() };
    let caption = "The actions that most set it apart from the others at its table.";
    page.show("deeds", "What it does differently", caption, Chart::Intervals(chart));
    Ok(())
}
