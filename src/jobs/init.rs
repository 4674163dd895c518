//! Writes a scenario file to start from.

use crate::{
    error::{Error, Result},
    files::Claims,
    model::Compiler,
    scenario::Scenario,
    stats::MetricKind,
};
use std::path::Path;

/// Returns whether `path` is now a file that can be edited, and not a stream such as standard output.
pub fn write_starter(compiler: &Compiler, defaults: &Scenario, path: &Path, force: bool) -> Result<bool> {
    let model = compiler.compile(defaults)?;
    let rate = model.metrics().iter().find(|metric| metric.kind == MetricKind::Rate);
    let starter = defaults.starter(rate.map(|rate| rate.name.as_str()));
    let name = path.display();
    if path.is_dir() {
        return Err(Error::Input(format!("{name} is a folder: name the file to write")));
    }
    let file = Claims::default().file("init", path)?;
    if force {
        file.replace(starter.as_bytes())?;
    } else if !file.create(starter.as_bytes())? {
        return Err(Error::Input(format!(
            "{name} already exists: name another file, or add --force to replace it"
        )));
    }
    Ok(!file.is_stream())
}
