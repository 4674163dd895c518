//! What every study says of the games that it did not play, on the screen and on the page.

use super::*;

/// Each varies a key that the Council overrides.
const STUDIES: [&str; 4] = [
    "compare baseline --set-b=honor.drift=0.011",
    "sweep baseline --vary=honor.drift=0,0.01",
    "sensitivity baseline --vary=honor.drift=0..0.01 --metric=win_rate.fury --method=morris --samples=2",
    "tune baseline --vary=honor.drift=0..0.01 --expect=win_rate.fury=0.95.. --rounds=1 --seed=4",
];
const EXPLOIT: &str = "exploit baseline --player=fury --mechanic=march --rounds=1";

/// What the terminal and the page say.
fn said(study: &str, games: u64) -> [String; 2] {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run(&words(&format!("{study} --set=run.turns=1 --games={games} --out=out")));
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    sandbox.ok(&words("report out"));
    [outcome.stderr + &outcome.stdout, sandbox.read("out/report.html")]
}

#[test]
fn with_too_few_games_every_study_says_so() {
    for (study, games) in STUDIES.into_iter().chain([EXPLOIT]).zip([1, 2, 5, 1, 2]) {
        said(study, games).iter().for_each(|text| assert_mentions(text, &["Too few games to tell"]));
    }
}

#[test]
fn a_study_that_finds_nothing_says_what_it_could_have_missed_and_passes_on_its_notes() {
    for text in STUDIES[1..].iter().flat_map(|study| said(study, 30)) {
        assert_mentions(&text, &["could have missed", "factions.council.honor.drift"]);
    }
    for text in [STUDIES[0], EXPLOIT].into_iter().flat_map(|study| said(study, 30)) {
        assert_mentions(&text, &["could have missed"]);
    }
}
