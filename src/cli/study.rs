//! The flags that every study shares, and how it is started.

use clap::Args;

use super::{close, print, simulate::SimulateFlags};
use crate::{
    error::Result,
    jobs::{self, Output},
    model::Compiler,
    scenario::Scenario,
    studies::study::Study,
    wording::printable,
};

#[derive(Args)]
pub struct StudyFlags {
    #[command(flatten)]
    pub simulate: SimulateFlags,
    /// Check everything and say how many games it would take, but play none
    #[arg(long)]
    dry_run: bool,
}

impl StudyFlags {
    pub fn load(&self, name_or_path: &str) -> Result<Scenario> {
        self.simulate.load(name_or_path, &[])
    }

    /// Runs the study that `prepare` makes.
    pub fn run<S: Study + Send>(&self, prepare: impl FnOnce(&Compiler) -> Result<S> + Send) -> Result<()> {
        self.run_into(&self.simulate.output(), prepare)
    }

    pub fn run_into<S: Study + Send>(
        &self,
        output: &Output,
        prepare: impl FnOnce(&Compiler) -> Result<S> + Send,
    ) -> Result<()> {
        let context = self.simulate.start()?;
        let study = jobs::study::prepare(&context, prepare)?;
        if self.dry_run {
            let intent = jobs::study::announce(&context, &study.plan());
            return print(&format!("This would play {}.\n", printable(&intent)));
        }
        close(jobs::study::conduct(&context, &study, output)?, self.simulate.quiet)
    }
}
