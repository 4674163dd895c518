//! How often a check is wrong. The ignored tests are the full-size ones behind the figures in docs/methods.md, and
//! each has a small form that always runs.

use super::*;

/// How many checks passed, were inconclusive and failed, and the games that they played.
#[derive(Debug, Default)]
struct Count {
    passed: u64,
    inconclusive: u64,
    failed: u64,
    games: u64,
}

impl Count {
    fn add(&mut self, verdict: Verdict, games: u64) {
        self.games += games;
        *match verdict {
            Verdict::Pass => &mut self.passed,
            Verdict::Inconclusive => &mut self.inconclusive,
            Verdict::Fail => &mut self.failed,
        } += 1;
    }
}

/// Each trial records a fresh baseline with the favourite at `before`, then checks each of `afters` on another
/// seed. With unchanged rules the whole verdict is counted, and otherwise only that on the favourite's win rate.
///
/// `shrink` times the tolerances, on `shrink` squared times fewer games, is the same problem in small.
fn drift_trials<const N: usize>(trials: u64, shrink: u64, before: f64, afters: [f64; N]) -> [Count; N] {
    let usual = Tolerances::default();
    let tolerances = Tolerances { rate: usual.rate * shrink as f64, spread: usual.spread * shrink as f64 };
    let options = Options { tolerances, ..Options::default() };
    let mut counts = afters.map(|_| Count::default());
    for trial in 0..trials {
        let baseline = record(&Synthetic::new(before), 2 * trial, BASELINE_GAMES / shrink.pow(2));
        for (count, after) in counts.iter_mut().zip(afters) {
            // Stopping at the first failure saves time, and can only lose catches.
            let options = Options { fail_fast: after != before, ..options.clone() };
            let outcome =
                check(&Synthetic::new(after), &scenario(2 * trial + 1, ""), Some(&baseline), &options);
            let verdict =
                if after == before { outcome.verdict() } else { finding(&outcome, "win_rate.0").verdict };
            count.add(verdict, outcome.games);
        }
    }
    afters.iter().zip(&counts).for_each(|(after, count)| println!("{before} to {after}: {count:?}"));
    counts
}

/// Every metric whose truth is known is expected to be at least that, or at most: the worst case for each.
fn edge_trials(trials: u64, cap: u64) -> Count {
    let model = Synthetic::new(0.2);
    let mut truths =
        vec![("win_rate.*".into(), 0.2), ("seat_win_rate.*".into(), 0.2), ("battles.0".into(), 4.0 / 3.0)];
    truths.extend((0..36).map(|rank| (format!("mission_success.{rank}"), model.mission_chance(rank))));
    truths.extend((0..113).map(|rank| (format!("action_uses.{rank}"), model.action_uses(rank))));
    let expect = |(metric, truth): &(String, f64)| {
        format!("[[expect]]\nmetric = '{metric}'\nmin = {truth:e}\nmax = {:e}\n", truth * (1.0 + 1e-6))
    };
    let expectations: String = truths.iter().map(expect).collect();
    let options = Options { fail_fast: true, ..capped(cap) };
    let mut count = Count::default();
    for seed in 0..trials {
        let outcome = check(&model, &scenario(seed, &expectations), None, &options);
        count.add(outcome.verdict(), outcome.games);
    }
    println!("on the edge: {count:?}");
    count
}

#[test]
fn in_small_unchanged_rules_pass_and_twice_the_tolerance_is_caught() {
    for before in [0.2, 0.5] {
        let [unchanged, moved] = drift_trials(15, 4, before, [before, before + 0.12]);
        assert!(unchanged.passed >= 14 && unchanged.failed == 0, "{unchanged:?}");
        assert!(moved.failed >= 13 && moved.passed == 0, "{moved:?}");
    }
}

/// Each action is used twice as often as its expectation allows, and most are never seen.
#[test]
fn a_rare_action_that_breaks_its_expectation_does_not_pass_for_being_unseen() {
    let model = Synthetic::new(0.2);
    let expect = |rank| {
        format!("[[expect]]\nmetric = 'action_uses.{rank}'\nmax = {:e}\n", model.action_uses(rank) / 2.0)
    };
    let expectations: String = (0..113).map(expect).collect();
    for (seed, cap) in (0..10).zip([100, 1000].into_iter().cycle()) {
        let outcome = check(&model, &scenario(seed, &expectations), None, &capped(cap));
        assert!(outcome.findings.iter().any(|finding| finding.value == Some(0.0)));
        assert!(outcome.findings.iter().all(|finding| finding.verdict != Verdict::Pass), "seed {seed}");
    }
}

#[test]
fn in_small_truths_on_the_edge_of_their_ranges_rarely_fail() {
    assert!(edge_trials(40, 4000).failed <= 3);
}

#[test]
#[ignore = "plays 30 million games"]
fn at_the_defaults_with_an_even_field() {
    let [unchanged, moved] = drift_trials(200, 1, 0.2, [0.2, 0.23]);
    assert!(unchanged.passed >= 190 && unchanged.failed <= 2 && moved.failed >= 190);
}

#[test]
#[ignore = "plays 30 million games"]
fn at_the_defaults_with_the_noisiest_win_rate() {
    let [unchanged, moved] = drift_trials(200, 1, 0.5, [0.5, 0.53]);
    assert!(unchanged.passed >= 190 && unchanged.failed <= 2 && moved.failed >= 190);
}

#[test]
#[ignore = "plays 6 million games"]
fn truths_on_the_edge_of_their_ranges_rarely_fail() {
    assert!(edge_trials(400, 16_000).failed <= 20);
}
