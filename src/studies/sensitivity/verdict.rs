//! What a study comes to for one metric, from its rows: at least one, strongest first.

use super::tables::{EffectRow, ShareRow};
use crate::{
    model::page::{Conclusion, Tone},
    stats::Interval,
    table::Unit::{self, Percent},
    wording::{counted, listed},
};

const MORE_GAMES: &str = "more --games would show smaller effects";

pub fn of_effects(keys: &[&EffectRow], unit: Unit) -> Conclusion {
    let (first, name) = (keys[0], &keys[0].metric);
    if !first.is_real() {
        let headline = if keys.iter().all(|key| key.n == 0) {
            format!("No step had data for {name}.")
        } else if keys.iter().all(|key| key.n == 0 || key.mu_star == 0.0) {
            format!("No key moves {name} at all.")
        } else {
            format!("No key moves {name} by more than luck could explain; {MORE_GAMES}.")
        };
        return Conclusion::new(Tone::Unsure, headline);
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
    let unsure = |headline| Conclusion::new(Tone::Unsure, headline);
    if first.total.is_nan() {
        return unsure(format!("Too few samples had data for {name}."));
    }
    if first.total_high == 0.0 {
        return unsure(format!("{name} is the same at every point."));
    }
    if first.total_low <= 0.0 {
        return unsure(format!("These keys move {name} no more than luck does; {MORE_GAMES}."));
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
