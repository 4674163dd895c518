//! Expectations of the difference that a change makes, on a model in which half of a pair's luck is shared.

use super::*;
use crate::{
    model::testing::testbed,
    models::testing::compiler,
    studies::{check::finding::Test, study::trial::assert_refused},
};

fn compiled(rules: &str) -> Result<Compiled> {
    let scenario = Scenario::from_text("test", &format!("model = 'testbed'\n{rules}"))?;
    Ok(compile_all(&compiler(), vec![scenario])?.remove(0))
}

fn on_seed(compiled: &Compiled, seed: u64, options: &Options) -> Outcome {
    let scenario = compiled.scenario.with(&[format!("run.seed={seed}")]).unwrap();
    let check = Check::new(&scenario, &*compiled.model, &compiled.changed, None, options).unwrap();
    check.play(&Progress::hidden(), &Journal::default(), 0).unwrap()
}

/// How many passed and how many failed, where a chance of 20% becomes `chance` and may move by 5 points.
fn trials(count: u64, cap: u64, chance: f64) -> [usize; 2] {
    let rules =
        format!("[[expect]]\nmetric = 'wins'\nwith = 'truth.chance={chance}'\nmin = -0.05\nmax = 0.05");
    let compiled = compiled(&rules).unwrap();
    let verdicts: Vec<_> = (0..count).map(|seed| on_seed(&compiled, seed, &capped(cap)).verdict()).collect();
    let counts =
        [Verdict::Pass, Verdict::Fail].map(|wanted| verdicts.iter().filter(|&&one| one == wanted).count());
    println!(
        "{count} checks of a chance that becomes {chance}, with a cap of {cap}: [passed, failed] = {counts:?}"
    );
    counts
}

#[test]
fn in_small_a_difference_on_its_limit_is_rarely_decided_and_others_are() {
    assert!(trials(40, 2000, 0.25).iter().all(|&wrong| wrong <= 3));
    assert_eq!(trials(10, 4000, 0.201), [10, 0]);
    assert_eq!(trials(10, 4000, 0.3), [0, 10]);
}

#[test]
#[ignore = "plays 18 million games"]
fn error_rates_of_a_difference() {
    assert!(trials(2000, 4000, 0.25).iter().all(|&wrong| wrong <= 60));
    assert!(trials(200, 4000, 0.201)[0] >= 196 && trials(200, 4000, 0.3)[1] >= 196);
}

/// Each scenario has luck of its own, which is the worst case. Undivided, the error would fail about 40 of the grids.
#[test]
fn scenarios_across_share_one_chance_of_a_false_failure() {
    let compiled = compiled("[[expect]]\nmetric = 'wins'\nmax = 0.2").unwrap();
    let options = Options { across: Some(19), ..capped(100) };
    let fails = |grid: &u64| {
        (0..20).any(|row| on_seed(&compiled, 20 * grid + row, &options).verdict() == Verdict::Fail)
    };
    let failed = (0..100).filter(fails).count();
    println!("{failed} of 100 grids failed");
    assert!(failed <= 6);
}

#[test]
fn a_difference_is_the_changed_less_the_usual_and_is_no_bound_on_either() {
    let rules = "truth.level = 10\nexpect = [
        { metric = 'level', with = ['truth.level=7'], max = -2 },
        { metric = 'level', with = ['truth.level=12'], max = 1 },
        { metric = 'never_seen', with = ['truth.level=7'], max = 0.5 },
        { metric = 'level', min = 9 },
    ]";
    let outcome = on_seed(&compiled(rules).unwrap(), 1, &capped(2000));
    let found: Vec<_> = outcome.findings.iter().map(|one| (one.test, one.value, one.verdict)).collect();
    assert_eq!(
        found,
        [
            (Test::Expect, Some(10.0), Verdict::Pass),
            (Test::Difference, Some(-3.0), Verdict::Pass),
            (Test::Difference, None, Verdict::Inconclusive),
            (Test::Difference, Some(2.0), Verdict::Fail),
        ]
    );
    // One change is decided by 1,000 pairs and the other plays 2,000. The plain bound plays none of its own.
    assert_eq!((outcome.games, outcome.played), (2000, 6000));
}

#[test]
fn named_expectations_of_one_metric_get_a_verdict_each() {
    let rules = "expect = [{ name = 'loose', metric = 'wins', max = 0.5 }, { name = 'tight', metric = 'wins', max = 0.1 }]";
    let outcome = on_seed(&compiled(rules).unwrap(), 1, &capped(1000));
    let found: Vec<_> = outcome.findings.iter().map(|one| (one.name().unwrap(), one.verdict)).collect();
    assert_eq!(found, [("loose", Verdict::Pass), ("tight", Verdict::Fail)]);
}

#[test]
fn a_difference_that_cannot_have_been_meant_is_refused() {
    for (fields, cause) in [
        ("with = 'truth.chance=0.3', min = -5, max = 0.05", "for -5%, write -0.05"),
        ("with = 'truth.chance=0.3', min = -1, max = 1", "could never fail"),
        ("with = 'truth.chance=0.3', min = 0, max = 0", "the change in `wins` can never be as expected"),
        ("with = 'truth.chance=0.2', max = 0.1", "changes no game"),
        ("with = 'truth.chanse=0.3', max = 0.1", "did you mean `truth.chance`?"),
        ("with = 'params.stray=1', max = 0.1", "stray"),
        ("with = 'knob.floor=11', max = 0.1", "above the ceiling"),
        ("with = 'run.seed=2', max = 0.1", "same games"),
        ("with = [], max = 0.1", "KEY=VALUE"),
        ("with = ['knob.a'], max = 0.1", "KEY=VALUE"),
        ("with = ['knob.a=1', 'knob.a=2'], max = 0.1", "is undone"),
    ] {
        let rules = format!("expect = [{{ metric = 'wins', {fields} }}]");
        assert_refused(compiled(&rules), cause);
        assert_refused(compiled(&rules), "test:2:");
    }
    assert!(
        testbed::scenario("expect = [{ metric = 'wins', with = 'knob.a=1', max = 0 }]")
            .expectations()
            .is_empty()
    );
}
