//! A scenario with every model that its check plays.

use super::paired::Changed;
use crate::{
    error::{Error, Result},
    model::{Compiler, Model, expected_ranges},
    scenario::Scenario,
    wording::quoted,
};

pub struct Compiled {
    pub scenario: Scenario,
    pub model: Box<dyn Model>,
    pub(super) changed: Vec<Changed>,
}

impl Compiled {
    /// Refuses expectations that could never fail or never pass.
    pub(super) fn new(compiler: &Compiler, scenario: Scenario) -> Result<Self> {
        let model = compiler.compile(&scenario)?;
        expected_ranges(&scenario, &*model)?;
        let changed = Changed::compile_all(compiler, &scenario, &*model)?;
        Ok(Self { scenario, model, changed })
    }

    /// How many times a game may be played for the differences: twice for each change.
    pub fn paired_sides(&self) -> u64 {
        2 * self.changed.len() as u64
    }

    /// How many times a check may play a game. Those of a pair also serve the other verdicts.
    pub(super) fn sides(&self) -> u64 {
        self.paired_sides().max(1)
    }

    fn refuse_idle_changes(&self) -> Result<()> {
        self.changed.iter().try_for_each(|changed| match &changed.why_idle {
            Some(why) => Err(changed.bounds[0].expectation.refusal(format!("`with` changes no game: {why}"))),
            None => Ok(()),
        })
    }
}

pub fn compile_all(compiler: &Compiler, scenarios: Vec<Scenario>) -> Result<Vec<Compiled>> {
    refuse_namesakes(&scenarios.iter().map(Scenario::name).collect::<Vec<_>>())?;
    let compile = |scenario| {
        let compiled = Compiled::new(compiler, scenario)?;
        compiled.refuse_idle_changes().map(|()| compiled)
    };
    scenarios.into_iter().map(compile).collect()
}

pub(super) fn refuse_namesakes(names: &[&str]) -> Result<()> {
    let repeated = names.iter().enumerate().find(|&(place, name)| names[..place].contains(name));
    repeated.map_or(Ok(()), |(_, name)| {
        Err(Error::Input(format!(
            "two scenarios are called {}, and verdicts and baselines go by name; rename one, tell them apart with \
             --name, or check them apart",
            quoted(name)
        )))
    })
}
