//! Spy missions: how often they work, at what level, and whether luck still has a say.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::{
    error::Result,
    report::{
        chart::{Chart, Heat, INK, Interval, Intervals},
        page::{Page, Tone},
        row::{Row, having, ranked},
        source::Source,
        unit::Unit::Percent,
    },
    stats::Estimate,
    wording::{agree, counted, listed, spaced},
};

/// Nothing is said of a mission with fewer attempts.
const ENOUGH_ATTEMPTS: f64 = 30.0;
/// A mean chance this close to 0 or 1 leaves luck almost no say.
const NEAR_AN_END: f64 = 0.05;
/// A chance is pinned if it is exactly 0 or 1 in this share of attempts.
const OFTEN: f64 = 0.25;

#[derive(Clone, Copy, Default)]
struct Attempts {
    count: f64,
    successes: f64,
    chances: f64,
    at_zero: f64,
    at_one: f64,
    /// A trace gives none.
    interval: Option<Estimate>,
}

/// By mission, then by the sender's Espionage level.
type Levels = BTreeMap<String, BTreeMap<u32, Attempts>>;

pub fn fill(source: &Source, page: &mut Page) -> Result<()> {
    let rows = source.rows("missions")?;
    let missions = ranked(having(&rows, &[("faction", "all")]), |row| row.number("mean_chance"));
    let row = |row: &&Row| Interval {
        other: Some(row.number("mean_chance")),
        note: format!(
            "{}, {} caught",
            counted(row.number("attempts") as u64, "attempt"),
            Percent.show(row.number("caught") / row.number("attempts"))
        ),
        ..Interval::new(spaced(row.text("mission")), INK, row.estimate("success_rate"))
    };
    let chart = Intervals {
        unit: Percent,
        axis: "attempts that worked".into(),
        other: "mean stated chance",
        rows: missions.iter().map(row).collect(),
        ..Intervals::default()
    };
    let caption =
        "How often each mission worked, with its 95% interval, beside the chance that the rules gave it.";
    page.show("missions", "Missions against their stated chance", caption, Chart::Intervals(chart));

    let (levels, games) = if source.has("mission_levels") {
        (tallied(source)?, counted(source.manifest().games, "game"))
    } else if source.has("events") {
        let (levels, games) = traced(source)?;
        (levels, counted(games, "traced game"))
    } else {
        Default::default()
    };
    by_level(&missions, &levels, &games, page);
    judge(&missions, &levels, &games, page);
    Ok(())
}

fn tallied(source: &Source) -> Result<Levels> {
    let mut levels = Levels::new();
    for row in source.rows("mission_levels")?.iter().filter(|row| row.number("attempts") > 0.0) {
        let [count, successes, chance, at_zero, at_one] =
            ["attempts", "successes", "mean_chance", "at_zero", "at_one"].map(|column| row.number(column));
        let attempts = Attempts {
            count,
            successes,
            chances: chance * count,
            at_zero,
            at_one,
            interval: Some(row.estimate("success_rate")),
        };
        levels.entry(row.text("mission").into()).or_default().insert(row.number("level") as u32, attempts);
    }
    Ok(levels)
}

/// For folders from before `mission_levels.csv`. Follows each faction's research through the trace. Also counts its games.
fn traced(source: &Source) -> Result<(Levels, u64)> {
    let start = |name: &String| {
        Ok((name.clone(), source.scenario().faction(name).read::<u32>("setup.research.espionage")?))
    };
    let start: HashMap<String, u32> = source.factions.iter().map(start).collect::<Result<_>>()?;
    let (mut levels, mut reached, mut game, mut games) = (Levels::new(), HashMap::new(), f64::NAN, 0);
    for event in source.stream("events")? {
        let event = event?;
        if event.number("game") != game {
            (game, games, reached) = (event.number("game"), games + 1, start.clone());
        }
        let Some(level) = reached.get_mut(event.text("actor")) else { continue };
        match (event.text("kind"), event.text("name")) {
            ("realm", "espionage") => *level = event.number("amount") as u32,
            ("mission", mission) => {
                let attempts = levels.entry(mission.into()).or_default().entry(*level).or_default();
                let chance = event.number("chance");
                attempts.count += 1.0;
                attempts.successes += f64::from(event.flag("success"));
                attempts.chances += chance;
                attempts.at_zero += f64::from(chance == 0.0);
                attempts.at_one += f64::from(chance == 1.0);
            }
            _ => {}
        }
    }
    Ok((levels, games))
}

fn by_level(missions: &[&Row], levels: &Levels, games: &str, page: &mut Page) {
    let mut seen: Vec<u32> = levels.values().flat_map(|levels| levels.keys().copied()).collect();
    seen.sort_unstable();
    seen.dedup();
    let columns = seen.iter().map(u32::to_string).collect();
    let mut heat = Heat { unit: Percent, x: "Espionage level".into(), columns, ..Heat::default() };
    for mission in missions.iter().map(|row| row.text("mission")) {
        let enough = levels.get(mission).into_iter().flatten().filter(|(_, attempts)| attempts.count >= 10.0);
        for (level, attempts) in enough {
            let interval = attempts
                .interval
                .map(|rate| format!("{} over ", Percent.with_interval(rate)))
                .unwrap_or_default();
            let note = format!(
                "{interval}{}, at a mean stated chance of {}",
                counted(attempts.count as u64, "attempt"),
                Percent.show(attempts.chances / attempts.count)
            );
            heat.put(&spaced(mission), &level.to_string(), attempts.successes / attempts.count, note);
        }
    }
    let caption = format!(
        "The share of attempts that worked at each of the sender's levels, in {games}. Cells with under 10 \
         attempts are left out."
    );
    page.show("mission-levels", "Missions by Espionage level", &caption, Chart::Heat(heat));
}

fn judge(missions: &[&Row], levels: &Levels, games: &str, page: &mut Page) {
    let tried: Vec<&Row> =
        missions.iter().copied().filter(|row| row.number("attempts") >= ENOUGH_ATTEMPTS).collect();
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
        let (name, chance) = (format!("“{}”", spaced(row.text("mission"))), row.number("mean_chance"));
        let sum = |part: fn(&Attempts) -> f64| -> f64 {
            levels.get(row.text("mission")).into_iter().flat_map(BTreeMap::values).map(part).sum()
        };
        let count = sum(|attempts| attempts.count);
        let ends = [("100%", sum(|attempts| attempts.at_one)), ("0%", sum(|attempts| attempts.at_zero))];
        let pinned = ends.iter().find(|&&(_, at_end)| count >= ENOUGH_ATTEMPTS && at_end >= OFTEN * count);
        reasons.push(match pinned {
            Some((end, at_end)) => {
                stuck_at.insert(format!("at {end}"));
                format!("{name} stands at {end} in {} of attempts", Percent.show(at_end / count))
            }
            None if chance.min(1.0 - chance) <= NEAR_AN_END => {
                stuck_at.insert(format!("near {}%", 100.0 * chance.round()));
                let attempts = counted(row.number("attempts") as u64, "attempt");
                format!("{name} has a mean chance of {} over {attempts}", Percent.show(chance))
            }
            None => continue,
        });
        names.push(name);
    }
    let basis = if levels.is_empty() {
        "This folder holds only means. Play it again to see single attempts, and success by Espionage level."
            .into()
    } else {
        format!("Single attempts are counted over {games}.")
    };
    if names.is_empty() {
        let [from, to] = [hardest, easiest].map(|row| {
            format!("{} for {}", Percent.show(row.number("mean_chance")), spaced(row.text("mission")))
        });
        let headline = if levels.is_empty() { "No mission's mean chance" } else { "No mission's chance" };
        let evidence = format!("Mean chances run from {from} to {to}. {basis}");
        page.find(Tone::Good, "missions", format!("{headline} is pinned at 0% or 100%."), evidence);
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
