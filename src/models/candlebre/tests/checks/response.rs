//! Response: `balanced` players take an action less often once it is dearer, hopeless or pointless.

use std::ops::Range;

use rayon::prelude::*;

use super::{
    levers::{Lever, levers},
    trial::{Trial, estimate, tally},
    workshops::{BALANCED, BY_CHOICE, is_for_formula},
};
use crate::{
    models::candlebre::prelude::*,
    stats::{Estimate, MetricKind},
};

/// The games that rank the workshops. They are apart from those that judge, which the choice would flatter.
const PILOT: Range<u64> = 1_000_000..1_000_016;
/// The numbers of paired games after which it looks.
const LOOKS: [u64; 5] = [16, 32, 64, 128, 256];
/// The standard errors that a fall must span. It is wide, since a lever gets some twenty looks in all.
const MARGIN: f64 = 4.0;

/// One workshop with and without a lever pulled.
struct Pair<'a> {
    action: ActionKind,
    before: &'a Trial,
    after: Trial,
}

impl<'a> Pair<'a> {
    fn new(action: ActionKind, lever: &Lever, before: &'a Trial) -> Self {
        Self { action, before, after: before.with(&lever.sets(&before.scenario)) }
    }

    fn falls(&self, games: Range<u64>) -> impl Iterator<Item = f64> {
        let (before, after) = (rates(self.before, self.action), rates(&self.after, self.action));
        games.map(move |game| before(game) - after(game))
    }

    fn fall(&self, games: Range<u64>) -> Estimate {
        estimate(MetricKind::Mean, self.falls(games))
    }

    /// The fall in standard errors.
    fn evidence(&self, games: u64) -> f64 {
        let fall = tally(MetricKind::Mean, self.falls(0..games)).figure(0).expect("at least one game");
        fall.mean / (fall.spread() / (games as f64).sqrt()).max(f64::EPSILON)
    }
}

/// A game's uses per 100 turns, so that a lever which only shortens games does not pass.
fn rates(trial: &Trial, action: ActionKind) -> impl Fn(u64) -> f64 {
    let (uses, turns) = (trial.place_of_uses(action), trial.place("turns"));
    move |game| {
        let metrics = trial.game(game);
        uses.map_or(0.0, |uses| 100.0 * metrics[uses].value / metrics[turns].value)
    }
}

/// Those where the action is used most steadily come first.
fn workshops_using(action: ActionKind, among: &'static [Trial]) -> Vec<&'static Trial> {
    let rate = |trial| (PILOT.map(rates(trial, action)).map(f64::sqrt).sum::<f64>(), trial);
    let mut rated: Vec<_> = among.iter().map(rate).filter(|&(used, _)| used > 0.0).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    rated.into_iter().map(|(_, trial)| trial).collect()
}

/// A workshop in which the lever clearly cuts the action's use, and the games that it took to show that.
/// After each look, the more promising half of the workshops goes on.
fn proof(
    action: ActionKind,
    lever: &Lever,
    looks: &[u64],
    among: &'static [Trial],
) -> Option<(Pair<'static>, u64)> {
    let pairs =
        workshops_using(action, among).into_iter().map(move |workshop| Pair::new(action, lever, workshop));
    let mut pairs: Box<dyn Iterator<Item = Pair>> = Box::new(pairs);
    for &games in looks {
        let mut unproven = Vec::new();
        for pair in pairs {
            let evidence = pair.evidence(games);
            if evidence > MARGIN {
                return Some((pair, games));
            }
            unproven.push((evidence, pair));
        }
        unproven.sort_by(|a, b| b.0.total_cmp(&a.0));
        unproven.truncate(unproven.len() / 2 + 1);
        pairs = Box::new(unproven.into_iter().map(|(_, pair)| pair));
    }
    None
}

fn all_levers() -> Vec<(ActionKind, Lever)> {
    ActionKind::ALL.iter().flat_map(|&action| levers(action).into_iter().map(move |l| (action, l))).collect()
}

#[test]
fn every_action_is_used_less_when_it_is_dearer_hopeless_or_pointless() {
    assert!(ActionKind::ALL.iter().all(|&action| !levers(action).is_empty()));
    let is_ignored = |(action, lever): &(ActionKind, Lever)| match proof(*action, lever, &LOOKS, &BALANCED) {
        Some((pair, games @ 64..)) => {
            println!(
                "{}, {}: took {games} games of {}",
                action.name(),
                lever.words(),
                pair.before.scenario.name()
            );
            false
        }
        proof => proof.is_none(),
    };
    let ignored: Vec<_> = all_levers().into_par_iter().with_max_len(1).filter(is_ignored).collect();
    assert!(ignored.is_empty(), "the players ignore these, or no workshop has them in use: {ignored:#?}");
}

#[test]
#[ignore = "checks the method, at length"]
fn a_change_that_only_stirs_the_luck_is_no_response() {
    for action in [ActionKind::Attack, ActionKind::Vassal] {
        assert!(
            proof(action, &Lever::Futile(&["run.seed=2"]), &LOOKS[..1], &BALANCED).is_none(),
            "{}",
            action.name()
        );
    }
}

#[test]
#[ignore = "prints the full table: see docs/methods.md"]
fn response_in_full() {
    let row = |(action, lever): &(ActionKind, Lever)| {
        let (pair, needed) = proof(*action, lever, &LOOKS, &BALANCED).expect("the quick check passes");
        // Fresh luck: these games had no part in picking the workshop.
        let games = PILOT.end..PILOT.end + 3 * needed;
        let used = estimate(MetricKind::Mean, games.clone().map(rates(pair.before, *action)));
        let fall = pair.fall(games);
        let text = format!(
            "| {} | {} | {} | {} | {:.2} | {:.2} | {:.2} to {:.2} |",
            action.name(),
            lever.words(),
            pair.before.scenario.name(),
            fall.n,
            used.mean,
            (used.mean - fall.mean).abs(),
            fall.low,
            fall.high
        );
        (text, fall.low > 0.0, fall.mean / used.mean)
    };
    let rows: Vec<_> = all_levers().par_iter().with_max_len(1).map(row).collect();
    println!(
        "| Action | Lever | Workshop | Paired games | Uses per 100 turns | With the lever | Fall, 95% interval |"
    );
    println!("|---|---|---|---|---|---|---|");
    rows.iter().for_each(|(text, ..)| println!("{text}"));
    let clear = rows.iter().filter(|&&(_, clear, _)| clear).count();
    let halved = rows.iter().filter(|&&(.., share)| share >= 0.5).count();
    println!("{clear} of {} levers cut use, {halved} by half or more", rows.len());
    assert_eq!(clear, rows.len());
}

#[test]
#[ignore = "the same where every faction chooses: see docs/methods.md"]
fn response_by_choice() {
    use ActionKind::*;

    // Mercy can be refused and so earns no honor, the clergy sway nobody, and no price follows from a valuation.
    let is_moot = |(action, lever): &(ActionKind, Lever)| {
        [FreePrisoners, ReturnLeader, ClericalPressure, MeetPrice].contains(action)
            || matches!(lever, Lever::Never(keys) if keys.iter().all(|key| is_for_formula(key)))
    };
    let levers: Vec<_> = all_levers().into_iter().filter(|lever| !is_moot(lever)).collect();
    let ignored: Vec<_> = levers
        .par_iter()
        .with_max_len(1)
        .filter(|(action, lever)| proof(*action, lever, &LOOKS, &BY_CHOICE).is_none())
        .collect();
    println!("{} of {} levers cut use", levers.len() - ignored.len(), levers.len());
    assert!(ignored.is_empty(), "{ignored:?}");
}
