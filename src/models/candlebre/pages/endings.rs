//! How and when games end.

use std::collections::BTreeMap;

use crate::{
    error::Result,
    model::{
        Results, Summary, games_as,
        page::{
            Page, Tone,
            chart::{Chart, Colour, Part, Stacks, other_colour},
        },
    },
    models::candlebre::measure::{
        metrics::{TURNS, VICTORY_RATE},
        rows::EndingRow,
    },
    sort::Sort,
    stats::Interval,
    table::Unit::{Percent, Plain},
    wording::{listed, spaced},
};

/// Each built-in victory, how a sentence has it, and a colour that no faction has.
const VICTORIES: [(&str, &str, Colour); 3] = [
    ("conquest", "by conquest", "#3b3a78"),
    ("honor", "by honor", "#9a8fd6"),
    ("time", "at the turn limit", "#b8bec9"),
];

/// A way to win that ends fewer games than this is hardly in the game.
const RARE: f64 = 0.05;
const MOST_BARS: u64 = 30;

/// The games that ended on each turn, by kind of victory.
type Lengths = BTreeMap<u64, Vec<u64>>;

/// As [`VICTORIES`] has them.
type Victory = (String, String, Colour);

fn victories(results: &Results) -> Vec<Victory> {
    let own = results.scenario.root().child("victories").members().into_iter().enumerate();
    let own =
        own.map(|(place, name)| (name.clone(), format!("by “{}”", spaced(&name)), other_colour(place + 1)));
    VICTORIES.into_iter().map(|(name, way, colour)| (name.into(), way.into(), colour)).chain(own).collect()
}

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
    let (victories, mut lengths) = (victories(results), Lengths::new());
    for row in results.stream(&games_as::<EndingRow>())? {
        let row = row?;
        if let Some(kind) = victories.iter().position(|(name, ..)| *name == row.victory) {
            lengths.entry(row.turns).or_insert_with(|| vec![0; victories.len()])[kind] += 1;
        }
    }
    judge(summary, &victories, &lengths, page)?;
    let caption = "The share of games that ended in each stretch of turns, by the kind of victory.";
    page.show("length", "How long games last", caption, Chart::Stacks(histogram(&victories, &lengths)));
    Ok(())
}

fn judge(summary: &Summary, victories: &[Victory], lengths: &Lengths, page: &mut Page) -> Result<()> {
    let mut rates: Vec<_> =
        victories.iter().map(|(name, way, _)| (&**name, &**way, Interval::NO_DATA)).collect();
    for (name, _, rate) in &mut rates {
        *rate = summary.get(&VICTORY_RATE.member(name).name)?;
    }
    rates.order_by(|a, b| b.2.mean.total_cmp(&a.2.mean));
    let (commonest, way, rate) = rates[0];
    let rare: Vec<&str> = rates
        .iter()
        .filter(|(name, _, rate)| *name != "time" && rate.high < RARE)
        .map(|&(_, way, _)| way)
        .collect();
    let is_most = rate.low > 0.5;
    let (tone, headline) = match &rare[..] {
        [] if is_most => {
            (if commonest == "time" { Tone::Problem } else { Tone::Fact }, format!("Most games end {way}."))
        }
        [] => (Tone::Fact, format!("{} of these games ended {way}.", Percent.show(rate.mean))),
        _ => (Tone::Problem, format!("Games are hardly ever won {}.", rare.join(" or "))),
    };
    let ways: Vec<String> =
        rates.iter().map(|(_, way, rate)| format!("{} end {way}", Percent.show(rate.mean))).collect();
    let margin =
        rates.iter().map(|(.., rate)| (rate.high - rate.mean).max(rate.mean - rate.low)).fold(0.0, f64::max);
    let evidence = format!(
        "{}, each to within {}. The mean game lasts {} turns, and nine in ten last {} or more.",
        listed(&ways, 6),
        Percent.of_change().show(margin),
        Plain.show(summary.get(TURNS.name)?.mean),
        tenth_percentile(lengths)
    );
    page.find(tone, "length", headline, evidence);
    Ok(())
}

fn games(lengths: &Lengths) -> u64 {
    lengths.values().flatten().sum()
}

fn tenth_percentile(lengths: &Lengths) -> u64 {
    let (tenth, mut seen) = (games(lengths) / 10, 0);
    let reached = lengths.iter().find(|(_, counts)| {
        seen += counts.iter().sum::<u64>();
        seen > tenth
    });
    reached.map_or(0, |(&turn, _)| turn)
}

fn histogram(victories: &[Victory], lengths: &Lengths) -> Stacks {
    let Some(longest) = lengths.keys().next_back().map(|&turn| turn.max(1)) else { return Stacks::default() };
    let least = longest.div_ceil(MOST_BARS);
    let width = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&width| width >= least).unwrap_or(least);
    let bars = longest.div_ceil(width);
    let part =
        |(name, _, colour): &Victory| Part { name: spaced(name), colour, values: vec![0.0; bars as usize] };
    let mut parts: Vec<Part> = victories.iter().map(part).collect();
    let games = games(lengths) as f64;
    for (turn, counts) in lengths {
        for (part, &count) in parts.iter_mut().zip(counts) {
            part.values[(turn.saturating_sub(1) / width) as usize] += count as f64 / games;
        }
    }
    let label = |bar: u64| match (bar * width + 1, (bar + 1).saturating_mul(width).min(longest)) {
        (first, last) if first == last => last.to_string(),
        (first, last) => format!("{first}–{last}"),
    };
    let categories = (0..bars).map(label).collect();
    Stacks { unit: Percent, axis: "share of games".into(), along: Some("turns"), categories, parts }
}
