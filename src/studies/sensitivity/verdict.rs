//! What a study comes to for one metric, from its rows: at least one, strongest first.

use super::{
    Method,
    sobol::FEWEST_SAMPLES,
    tables::{EffectRow, ShareRow},
};
use crate::{
    model::page::{Conclusion, Tone},
    stats::{FEWEST_GAMES, Interval, Z_95},
    studies::doubt::{self, FOUR_IN_FIVE},
    table::Unit::{self, Percent},
    wording::{counted, listed},
};

const MORE_GAMES: &str = "More --games would show smaller effects.";

/// For a study that found nothing. `games` are those at each point, which a folder of an earlier release lacks.
fn too_few(name: &str, games: Option<u64>) -> Option<Conclusion> {
    let games = games.filter(|&games| games < FEWEST_GAMES)?;
    Some(doubt::too_few(&format!("which keys move {name}"), games))
}

/// For a metric that never changed, when each key was tried on `games` games: the rule of three.
fn never_changed(headline: String, games: Option<u64>) -> Conclusion {
    let mut conclusion = Conclusion::new(Tone::Unsure, headline);
    conclusion.evidence.extend(games.map(|games| {
        format!("This could have missed a change in up to {} of games.", Percent.show(3.0 / games as f64))
    }));
    conclusion
}

fn no_effect(keys: &[&EffectRow], unit: Unit) -> Conclusion {
    let (name, games) = (&keys[0].metric, keys[0].games.0);
    let tried = || keys.iter().filter(|key| key.n > 0);
    // A regression pools its points, of which there are always enough.
    if let Some(conclusion) = too_few(name, games.filter(|_| keys[0].method == Method::Morris)) {
        return conclusion;
    }
    let Some(steps) = tried().map(|key| key.n).min() else {
        return Conclusion::new(Tone::Unsure, format!("No step had data for {name}."));
    };
    if tried().filter(|key| key.significant.is_some()).all(|key| key.mu.mean.is_nan()) {
        let headline = format!("Too few points had data for {name} to tell which keys move it.");
        return Conclusion::new(Tone::Unsure, headline).because("Raise --games or --samples.");
    }
    if tried().all(|key| key.mu_star == 0.0) {
        return never_changed(format!("No key moved {name} at all."), games.map(|games| games * steps));
    }
    let headline = format!("No key moves {name} by more than luck could explain.");
    let tested = tried().filter(|key| key.significant.is_some());
    let reach = tested.map(|key| key.mu.low.abs().max(key.mu.high.abs())).fold(f64::NAN, f64::max);
    let untested = tried().filter(|key| key.significant.is_none());
    let passed_over =
        untested.map(|key| (Z_95 + FOUR_IN_FIVE) * key.noise / (key.n as f64).sqrt()).reduce(f64::max);
    let possible = |size: f64| unit.distance(if unit == Percent { size.min(1.0) } else { size });
    let mut conclusion = Conclusion::new(Tone::Unsure, headline);
    if reach.is_finite() {
        let rest =
            passed_over.map(|size| format!(", or {} for a key that was only screened", possible(size)));
        let (reach, rest) = (possible(reach), rest.unwrap_or_default());
        conclusion =
            conclusion.because(format!("These games could have missed an effect of up to {reach}{rest}."));
    }
    conclusion.because(MORE_GAMES)
}

fn no_share(first: &ShareRow, unit: Unit) -> Conclusion {
    let (name, games) = (&first.metric, first.games.0);
    if let Some(conclusion) = too_few(name, games) {
        return conclusion;
    }
    if first.total_high == 0.0 {
        return never_changed(
            format!("{name} is the same at every point."),
            games.map(|games| games * first.n),
        );
    }
    if first.n < FEWEST_SAMPLES as u64 {
        let headline = format!(
            "Too few samples had data for {name}: a verdict takes {FEWEST_SAMPLES}, and this had {}.",
            first.n
        );
        return Conclusion::new(Tone::Unsure, headline).because("Raise --samples.");
    }
    // The variance between points is known to about that of their luck, times the root of 2 / n.
    let error = first.noise.powi(2) * (2.0 / first.n as f64).sqrt();
    let most = unit.distance((first.spread.powi(2) + (Z_95 + FOUR_IN_FIVE) * error).sqrt());
    Conclusion::new(Tone::Unsure, format!("These keys move {name} no more than luck could explain."))
        .because(format!("These games could have missed a spread of up to {most}."))
        .because(MORE_GAMES)
}

pub fn of_effects(keys: &[&EffectRow], unit: Unit) -> Conclusion {
    let (first, name) = (keys[0], &keys[0].metric);
    if !first.is_real() {
        return no_effect(keys, unit);
    }
    let does = match first.mu {
        Interval { low, high, .. } if low <= 0.0 && high >= 0.0 => {
            format!("moves it either way by about {}", unit.distance(first.size))
        }
        Interval { mean, .. } => {
            format!("{} it by {}", if mean > 0.0 { "raises" } else { "lowers" }, unit.distance(mean))
        }
    };
    let real = keys.iter().filter(|key| key.is_real()).count();
    Conclusion::new(
        Tone::Fact,
        format!("{name} depends most on {}: going across {} {does}.", first.key, first.range()),
    )
    .because(format!("A clear effect was found for {real} of {}.", counted(keys.len(), "key")))
}

pub fn of_shares(keys: &[&ShareRow], unit: Unit) -> Conclusion {
    let (first, name) = (keys[0], &keys[0].metric);
    if first.total.is_nan() || first.total_low <= 0.0 {
        return no_share(first, unit);
    }
    let share = Percent.show(first.total);
    let headline = format!(
        "{name} depends most on {}, which has a part in {share} of its variance over these ranges.",
        first.key
    );
    let [spread, noise] = [first.spread, first.noise].map(|size| unit.distance(size));
    let conclusion = Conclusion::new(Tone::Fact, headline)
        .because(format!("The keys spread it by {spread}. Luck, {noise} at each point, is taken out."));
    let rivals = keys[1..].iter().filter(|key| key.total_low > 0.0 && key.total_high >= first.total_low);
    match rivals.map(|key| &key.key).collect::<Vec<_>>()[..] {
        [] => conclusion,
        ref rivals => conclusion
            .because(format!("These samples cannot tell its share from that of {}.", listed(rivals, 3))),
    }
}
