//! The flags that every study shares, and how it is started.

use clap::Args;

use super::{close, simulate::SimulateFlags};
use crate::{
    error::Result,
    jobs::{self, Output},
    model::Compiler,
    scenario::Scenario,
    studies::study::Study,
};

#[derive(Args)]
pub struct StudyFlags {
    #[command(flatten)]
    pub simulate: SimulateFlags,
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
        close(jobs::study::conduct(&context, &study, output)?, self.simulate.quiet)
    }
}
