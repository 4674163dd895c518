//! Short ways for tests of any layer to load and compile a scenario, of the real models or of those made for tests.

use std::sync::LazyLock;

use include_dir::Dir;

use super::KINDS;
use crate::{
    error::Result,
    model::{Compiler, Model, ModelKind, testing::testbed},
    scenario::{Library, ModelFiles, Scenario},
};

static TEST_KINDS: &[ModelKind] = &[testbed::KIND];

/// It has keys but no game.
const SAMPLE: ModelFiles = ModelFiles {
    vocabulary: &crate::formula::Vocabulary::NONE,
    name: "sample",
    catalogue: &[include_str!("../scenario/tests/sample.toml")],
    scenarios: &Dir::new("", &[]),
};

pub static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::new(KINDS.iter().chain(TEST_KINDS).map(ModelKind::files).chain([SAMPLE])));

/// For the scenarios of [`testbed`].
pub fn compiler() -> Compiler {
    Compiler::new(TEST_KINDS)
}

impl Scenario {
    pub fn load(name_or_path: &str, sets: &[String]) -> Result<Self> {
        LIBRARY.load(name_or_path, None, sets)
    }

    pub fn from_text(label: &str, toml: &str) -> Result<Self> {
        LIBRARY.parse(label, toml)
    }

    pub fn defaults(model: Option<&str>) -> Result<Self> {
        LIBRARY.defaults(model)
    }

    pub fn compile(&self) -> Result<Box<dyn Model>> {
        Compiler::new(if self.model() == testbed::KIND.name { TEST_KINDS } else { KINDS }).compile(self)
    }
}
