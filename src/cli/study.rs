//! The flags that every study shares, and how it is started.

use clap::Args;

use super::{close, simulate::SimulateFlags};
use crate::{
    error::Result,
    jobs::{self, Context, Output},
    model::Compiler,
    scenario::Scenario,
    studies::study::{Sketch, Study},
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
        self.conduct(&self.simulate.start()?, output, prepare)
    }

    /// For a study that may be slow to prepare: a `sketch` of it gives a first forecast.
    pub fn run_sketched<S: Study + Send>(
        &self,
        sketch: impl FnOnce(&Compiler) -> Option<Sketch>,
        prepare: impl FnOnce(&Compiler) -> Result<S> + Send,
    ) -> Result<()> {
        let (context, output) = (self.simulate.start()?, self.simulate.output());
        if !self.simulate.quiet
            && let Some(sketch) = sketch(&context.compiler)
        {
            context.forecast_before_checks(&sketch, &output)?;
        }
        self.conduct(&context, &output, prepare)
    }

    fn conduct<S: Study + Send>(
        &self,
        context: &Context,
        output: &Output,
        prepare: impl FnOnce(&Compiler) -> Result<S> + Send,
    ) -> Result<()> {
        let study = jobs::study::prepare(context, prepare)?;
        close(jobs::study::conduct(context, &study, output)?, self.simulate.quiet)
    }
}
