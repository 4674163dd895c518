//! What the check of one scenario comes to.

use super::{
    BASELINE_GAMES,
    finding::Verdict,
    tables::{TestRow, VerdictRow},
};
use crate::{
    model::page::{Conclusion, Tone},
    stats::FEWEST_GAMES,
    wording::counted,
};

impl Verdict {
    pub fn tone(self) -> Tone {
        match self {
            Self::Pass => Tone::Good,
            Self::Inconclusive => Tone::Unsure,
            Self::Fail => Tone::Problem,
        }
    }
}

/// `tests` may hold those of other scenarios too.
pub fn conclusion(row: &VerdictRow, tests: &[TestRow], has_changed_keys: bool) -> Conclusion {
    let with =
        |verdict| tests.iter().filter(move |test| test.scenario == row.scenario && test.verdict == verdict);
    let concerns_drift = |verdict| with(verdict).any(|test| !test.test.is_expected());
    let [passed, failed, open] =
        [Verdict::Pass, Verdict::Fail, Verdict::Inconclusive].map(|verdict| with(verdict).count());
    let mut evidence = vec![format!("{passed} passed, {failed} failed, {open} inconclusive.")];
    if row.reproduced == Some(true) {
        evidence.push("The baseline's own games gave the same figures again, so nothing has drifted.".into());
    } else if concerns_drift(Verdict::Fail) {
        if !has_changed_keys {
            evidence
                .push("No key differs from the baseline's, so look for a change in candlesim itself.".into());
        }
        evidence.push("If the change is meant, accept it with --update.".into());
    }
    if row.verdict == Verdict::Inconclusive {
        evidence.push(match row.cap < FEWEST_GAMES {
            true => format!("Under {FEWEST_GAMES} games are too few for a verdict; play more with --games."),
            false if with(row.verdict).all(|test| test.n == 0) => {
                "A metric with no cases cannot pass; see that it can have some, or raise --games.".into()
            }
            false => format!(
                "The cap of {} was too few to decide; raise it with --games.",
                counted(row.cap, "game")
            ),
        });
        if let Some(few) =
            row.baseline_games.filter(|&games| games < BASELINE_GAMES && concerns_drift(row.verdict))
        {
            evidence.push(format!(
                "The baseline's own luck counts too, and it holds only {}; record more with --update.",
                counted(few, "game")
            ));
        }
    }
    let (word, games) = (row.verdict.name().to_uppercase(), counted(row.games, "game"));
    Conclusion {
        tone: row.verdict.tone(),
        headline: format!("{word}: {}, after {games} of seed {}", row.scenario, row.seed),
        evidence,
    }
}
