use super::{finding::Test, *};
use crate::stats::{Metric, MetricKind, Role};

fn expect(metric: &str, bounds: &str, cap: u64) -> Outcome {
    let scenario = scenario(1, &format!("[[expect]]\nmetric = '{metric}'\n{bounds}"));
    check(&Synthetic::new(0.2), &scenario, None, &capped(cap))
}

#[test]
fn a_clear_case_is_decided_at_the_first_look_and_a_close_one_plays_on() {
    let verdict_and_games = |bounds| {
        let outcome = expect("win_rate.0", bounds, 32_000);
        (outcome.verdict(), outcome.games)
    };
    assert_eq!(verdict_and_games("min = 0.1\nmax = 0.3"), (Verdict::Pass, 1000));
    assert_eq!(verdict_and_games("min = 0.4"), (Verdict::Fail, 1000));
    assert_eq!(verdict_and_games("min = 0.2\nmax = 0.2001"), (Verdict::Inconclusive, 32_000));
    let (verdict, games) = verdict_and_games("max = 0.215");
    assert!(verdict == Verdict::Pass && games > 2000, "{verdict:?} after {games}");
}

#[test]
fn an_expectation_without_data_is_inconclusive() {
    let outcome = expect("mission_success.35", "min = 0.1", 2000);
    assert_eq!(outcome.verdict(), Verdict::Inconclusive);
    assert_eq!(outcome.findings[0].sentence(), "mission_success.35 had no data in any game.");
}

#[test]
fn an_action_that_is_never_seen_is_judged_by_what_could_hide() {
    assert_eq!(expect("action_uses.112", "min = 0.1", 2000).verdict(), Verdict::Fail);
    assert_eq!(expect("action_uses.112", "min = 0.000001", 2000).verdict(), Verdict::Inconclusive);
    assert_eq!(expect("action_uses.112", "min = 0\nmax = 0.1", 2000).verdict(), Verdict::Pass);
}

#[test]
fn a_small_baseline_passes_only_when_its_own_games_come_out_alike() {
    let model = Synthetic::new(0.2);
    let baseline = record(&model, 1, 300);
    let outcome =
        |model: &Synthetic, seed| check(model, &scenario(seed, ""), Some(&baseline), &Options::default());
    let again = outcome(&model, 1);
    assert_eq!((again.verdict(), again.games, again.reproduced), (Verdict::Pass, 300, true));
    assert_eq!(outcome(&model, 2).verdict(), Verdict::Inconclusive);
    // The same keys and seed, played by changed code.
    assert_eq!(outcome(&Synthetic::new(0.21), 1).verdict(), Verdict::Inconclusive);
    assert_eq!(outcome(&Synthetic::new(0.6), 1).verdict(), Verdict::Fail);
}

#[test]
fn changed_rules_pass_if_enough_of_the_baselines_games_come_out_alike() {
    let model = Synthetic::new(0.2);
    let verdict = |games| {
        let mut baseline = record(&model, 1, games);
        baseline.keys.insert("params.unused".into(), "1".into());
        check(&model, &scenario(1, ""), Some(&baseline), &Options::default()).verdict()
    };
    // If 1.5% of games differed, all of 245 would be alike 2.5 times in 100.
    assert_eq!([240, 250].map(verdict), [Verdict::Inconclusive, Verdict::Pass]);
}

#[test]
fn under_thirty_games_give_no_verdict_however_clear() {
    let verdicts = |bounds| [29, 30].map(|games| expect("turns.0", bounds, games).verdict());
    assert_eq!(verdicts("min = 1e6"), [Verdict::Inconclusive, Verdict::Fail]);
    assert_eq!(verdicts("max = 1e6"), [Verdict::Inconclusive, Verdict::Pass]);

    let baseline = record(&Synthetic::new(0.2), 1, 29);
    for favourite in [0.2, 0.99] {
        let outcome = check(&Synthetic::new(favourite), &scenario(1, ""), Some(&baseline), &capped(1000));
        assert!(outcome.findings.iter().all(|finding| finding.verdict == Verdict::Inconclusive));
    }
}

#[test]
fn an_action_unseen_on_both_sides_passes_only_after_enough_games() {
    let model = Synthetic::new(0.2);
    let drift = |games| {
        let outcome = check(&model, &scenario(2, ""), Some(&record(&model, 1, games)), &capped(games));
        let unseen = finding(&outcome, "action_uses.112");
        (unseen.value, unseen.baseline, unseen.verdict)
    };
    assert_eq!(drift(100), (Some(0.0), Some(0.0), Verdict::Inconclusive));
    assert_eq!(drift(400), (Some(0.0), Some(0.0), Verdict::Pass));
}

#[test]
fn only_thin_metrics_get_a_wider_tolerance_and_the_report_says_so() {
    let model = Synthetic::new(0.5);
    let (baseline, rules) = (record(&model, 1, 10_000), scenario(2, ""));
    let outcome = check(&model, &rules, Some(&baseline), &capped(10_000));
    let tolerance = |metric| finding(&outcome, metric).tolerance();
    assert!((tolerance("win_rate.0") - 0.015).abs() < 1e-9);
    assert!((tolerance("mission_success.0") - 0.015).abs() < 1e-9);
    assert!(tolerance("mission_success.8") > 0.05);
    // 100 times one uniform draw and 30 times another have the variance 10,900 / 12.
    assert!((tolerance("standing_final.0") - 0.05 * 30.14).abs() < 0.03);
    assert_eq!(finding(&outcome, "mission_success.30").test, Test::Frequency);

    let screen = format!("{:?}", Checked::new(&rules, String::new(), Some(&baseline), outcome).sections());
    assert!(screen.contains("wider tolerance") && screen.contains("how often they have data"), "{screen}");
}

#[test]
fn a_mean_or_a_thin_share_that_moves_far_fails() {
    let baseline = record(&Synthetic::new(0.2), 1, 10_000);
    let mut changed = Synthetic::new(0.2);
    (changed.bounty, changed.skill) = (2.0, 0.3);
    let outcome = check(&changed, &scenario(2, ""), Some(&baseline), &capped(10_000));
    for metric in ["honor_final.0", "mission_success.0", "mission_success.5"] {
        assert_eq!(finding(&outcome, metric).verdict, Verdict::Fail, "{metric}");
    }
    assert_ne!(finding(&outcome, "honor_final.1").verdict, Verdict::Fail);
}

#[test]
fn a_lost_metric_fails_and_a_new_one_is_only_noted() {
    let mut model = Synthetic::new(0.2);
    let baseline = record(&model, 1, 100);
    model.metrics[0] = Metric::new("win_rate.new", MetricKind::Rate, Role::Outcome);
    let outcome = check(&model, &scenario(1, ""), Some(&baseline), &Options::default());
    let lost = finding(&outcome, "win_rate.0");
    assert_eq!((lost.test, lost.verdict), (Test::Missing, Verdict::Fail));
    assert_eq!(outcome.unrecorded, ["win_rate.new"]);
}

#[test]
fn the_looks_spend_the_chance_of_error_exactly_once() {
    for (cap, also) in [(1, None), (1999, Some(5000)), (100_000, Some(50_000)), (100_000, Some(77))] {
        let looks = looks::schedule(cap, also);
        assert!((looks.iter().map(|look| look.share).sum::<f64>() - 1.0).abs() < 1e-12);
        assert!(looks.is_sorted_by(|a, b| a.games < b.games) && looks.last().unwrap().games == cap);
    }
}
