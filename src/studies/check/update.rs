//! What `--update` says of the figures that it records.

use super::{
    Baseline, Check, Compiled, Options, Verdict,
    screen::{self, Checked},
};
use crate::{
    batch::Progress,
    error::{Error, Result},
    stats::Tally,
    table::Section,
};

pub struct Update<'a> {
    pub baseline: Baseline,
    checked: Checked<'a>,
}

impl<'a> Update<'a> {
    pub fn new(
        compiled: &'a Compiled,
        tally: &Tally,
        earlier: Option<&'a Baseline>,
        progress: &Progress,
    ) -> Result<Self> {
        let Compiled { scenario, model, .. } = compiled;
        let earlier = earlier.filter(|earlier| earlier.model == scenario.model());
        let outcome = Check::of(compiled, earlier, &Options::default())?.review(tally, progress)?;
        Ok(Self {
            baseline: Baseline::record(scenario, model.metrics(), tally),
            checked: Checked::new(scenario, String::new(), earlier, outcome),
        })
    }

    pub fn sections(&self) -> Result<Vec<Section>> {
        Ok(self.checked.update_sections())
    }

    /// The failure if an expectation is broken. A drift is none, since `--update` accepts it.
    pub fn failure(updates: Vec<Self>) -> Option<Error> {
        let mut all: Vec<Checked> = updates.into_iter().map(|update| update.checked).collect();
        all.iter_mut()
            .for_each(|checked| checked.outcome.findings.retain(|finding| finding.test.is_expected()));
        let is_broken = all.iter().any(|checked| checked.outcome.verdict() == Verdict::Fail);
        is_broken.then(|| Error::CheckFailed(screen::metrics_with(&all, Verdict::Fail)))
    }
}
