//! What `--update` says of the figures that it records.

use super::{
    Baseline, Check, Options, Verdict,
    finding::Test,
    screen::{self, Checked},
};
use crate::{
    error::{Error, Result},
    model::Model,
    scenario::Scenario,
    stats::Tally,
    table::Section,
};

/// A scenario whose games were recorded, and the baseline that they replace.
pub struct Update<'a> {
    pub scenario: &'a Scenario,
    pub model: &'a dyn Model,
    pub tally: Tally,
    pub earlier: Option<&'a Baseline>,
}

/// What moved in each, and the failure if an expectation is broken. A drift is none, since `--update` accepts it.
pub fn review(updates: &[Update]) -> Result<(Vec<Vec<Section>>, Option<Error>)> {
    let (options, mut all) = (Options::default(), Vec::new());
    for Update { scenario, model, tally, earlier } in updates {
        let earlier = earlier.filter(|earlier| earlier.model == scenario.model());
        let outcome = Check::of_any(scenario, *model, earlier, &options)?.judge_once(tally);
        all.push(Checked::new(scenario, String::new(), earlier, outcome));
    }
    let sections = all.iter().map(Checked::update_sections).collect();
    all.iter_mut()
        .for_each(|checked| checked.outcome.findings.retain(|finding| finding.test == Test::Expect));
    let is_broken = all.iter().any(|checked| checked.outcome.verdict() == Verdict::Fail);
    Ok((sections, is_broken.then(|| Error::CheckFailed(screen::metrics_with(&all, Verdict::Fail)))))
}
