//! Writes a file to start from.

use std::path::Path;

use crate::{
    error::{Error, Result},
    files::{Claims, OutputFile},
    model::Compiler,
    scenario::Scenario,
    stats::MetricKind,
};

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
    write_new(&file, &starter, force).map(|()| !file.is_stream())
}

/// Replaces a file that exists only with `force`.
pub fn write_new(file: &OutputFile, text: &str, force: bool) -> Result<()> {
    if force {
        return file.replace(text.as_bytes());
    }
    file.create(text.as_bytes())?.then_some(()).ok_or_else(|| {
        let name = file.name().display();
        Error::Input(format!("{name} already exists: name another file, or add --force to replace it"))
    })
}
