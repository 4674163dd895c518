//! Spy missions: how often they work, at what level, and whether luck still has a say.

use std::collections::BTreeSet;

use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Page, Tone,
            chart::{Chart, Heat, INK, IntervalRow, Intervals},
        },
    },
    models::candlebre::measure::{
        metrics::MISSION_SUCCESS,
        rows::{ALL_FACTIONS, MISSION_LEVELS, MISSIONS, MissionLevelRow, MissionRow},
    },
    table::{Unit::Percent, ranked, total},
    wording::{agree, counted, listed, spaced},
};

/// Nothing is said of a mission with fewer attempts.
pub const ENOUGH_ATTEMPTS: u64 = 30;
/// A mean chance this close to 0 or 1 leaves luck almost no say.
const NEAR_AN_END: f64 = 0.05;
/// A chance is pinned if it is exactly 0 or 1 in this share of attempts.
const OFTEN: f64 = 0.25;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let rows = results.rows(&MISSIONS)?;
    let missions = ranked(rows.iter().filter(|row| row.faction == ALL_FACTIONS), |row| row.mean_chance);
    let row = |row: &&MissionRow| {
        let caught = Percent.show(row.caught as f64 / row.attempts as f64);
        let share = |count: u64| Percent.show(count as f64 / row.attempts as f64);
        let unrolled = row
            .called_off
            .0
            .zip(row.unfinished.0)
            .map(|(off, open)| format!(", {} called off, {} unfinished", share(off), share(open)));
        IntervalRow {
            other: Some(row.mean_chance),
            note: format!(
                "{}, {caught} caught{}",
                counted(row.attempts, "attempt"),
                unrolled.unwrap_or_default()
            ),
            ..IntervalRow::new(spaced(&row.mission), INK, row.success_rate)
                .of_metric(MISSION_SUCCESS.member(&row.mission).name)
        }
    };
    let chart = Intervals {
        unit: Percent,
        axis: "attempts that worked".into(),
        other: "mean stated chance",
        rows: missions.iter().map(row).collect(),
        ..Intervals::default()
    };
    let caption = "How often each mission that was launched worked, with its 95% interval, beside the chance that the rules \
         gave it. One that was called off had none.";
    page.show("missions", "Missions against their stated chance", caption, Chart::Intervals(chart));

    let (levels, games) = (results.rows(&MISSION_LEVELS)?, counted(results.games, "game"));
    by_level(&missions, &levels, &games, page);
    judge(&missions, &levels, &games, page);
    Ok(())
}

fn by_level(missions: &[&MissionRow], levels: &[MissionLevelRow], games: &str, page: &mut Page) {
    let seen: BTreeSet<u64> = levels.iter().map(|row| row.level).collect();
    let columns = seen.iter().map(u64::to_string).collect();
    let mut heat = Heat { unit: Percent, x: "Espionage level".into(), columns, ..Heat::default() };
    for MissionRow { mission, .. } in missions {
        for row in levels.iter().filter(|row| row.mission == *mission && row.attempts >= 10) {
            let note = format!(
                "{} over {}, at a mean stated chance of {}",
                Percent.with_interval(row.success_rate),
                counted(row.attempts, "attempt"),
                Percent.show(row.mean_chance)
            );
            heat.put(&spaced(mission), &row.level.to_string(), row.success_rate.mean, note);
        }
    }
    let caption = format!(
        "Of the attempts that were rolled for, the share that worked at each of the sender's levels, in {games}. Cells with under 10 \
         attempts are left out."
    );
    page.show("mission-levels", "Missions by Espionage level", &caption, Chart::Heat(heat));
}

fn judge(missions: &[&MissionRow], levels: &[MissionLevelRow], games: &str, page: &mut Page) {
    let tried: Vec<&MissionRow> =
        missions.iter().copied().filter(|row| row.attempts >= ENOUGH_ATTEMPTS).collect();
    let (Some(easiest), Some(hardest)) = (tried.first(), tried.last()) else {
        let evidence = format!("No mission was attempted {ENOUGH_ATTEMPTS} times.");
        return page.find(
            Tone::Unsure,
            "missions",
            "There were too few spy missions to judge their chances.",
            evidence,
        );
    };
    let (mut names, mut reasons, mut stuck_at) = (Vec::new(), Vec::new(), BTreeSet::new());
    for row in &tried {
        let own: Vec<&MissionLevelRow> = levels.iter().filter(|level| level.mission == row.mission).collect();
        // Only an attempt that was rolled for says anything of the formula.
        let count = total(&own, |level| level.attempts as f64);
        let (name, chance) =
            (format!("“{}”", spaced(&row.mission)), row.mean_chance * row.attempts as f64 / count);
        if count < ENOUGH_ATTEMPTS as f64 {
            continue;
        }
        let ends = [
            ("100%", total(&own, |level| level.at_one as f64)),
            ("0%", total(&own, |level| level.at_zero as f64)),
        ];
        let pinned = ends.iter().find(|&&(_, at_end)| at_end >= OFTEN * count);
        reasons.push(match pinned {
            Some((end, at_end)) => {
                stuck_at.insert(format!("at {end}"));
                format!("{name} stands at {end} in {} of attempts", Percent.show(at_end / count))
            }
            None if chance.min(1.0 - chance) <= NEAR_AN_END => {
                stuck_at.insert(format!("near {}%", 100.0 * chance.round()));
                let attempts = counted(count as u64, "attempt");
                format!("{name} has a mean chance of {} over {attempts}", Percent.show(chance))
            }
            None => continue,
        });
        names.push(name);
    }
    let basis = format!("Single attempts are counted over {games}.");
    if names.is_empty() {
        let [from, to] = [hardest, easiest]
            .map(|row| format!("{} for {}", Percent.show(row.mean_chance), spaced(&row.mission)));
        let evidence = format!("Mean chances run from {from} to {to}. {basis}");
        page.find(Tone::Good, "missions", "No mission's chance is pinned at 0% or 100%.", evidence);
    } else {
        let headline = format!(
            "The {} of {} {} pinned {}.",
            agree(names.len(), "chance", "chances"),
            listed(&names, 4),
            agree(names.len(), "is often", "are often"),
            if stuck_at.len() == 1 {
                stuck_at.into_iter().collect()
            } else {
                "at or near 0% or 100%".to_owned()
            }
        );
        page.find(Tone::Problem, "missions", headline, format!("{}. {basis}", listed(&reasons, 6)));
    }
}
