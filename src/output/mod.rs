//! Everything that is written for the user: a file per format, and the folder that holds them.

mod chronicle;
pub mod csv;
mod folder;
pub mod junit;
mod loose;
mod manifest;
mod markdown;
mod run;
#[allow(dead_code, reason = "for the commands that read folders")]
mod saved;
mod screen;
mod staging;
#[cfg(test)]
mod tests;

pub use chronicle::{ChronicleFilter, render_chronicle};
pub use folder::{Destination, ResultFolder};
pub use loose::LooseFile;
pub use manifest::Provenance;
pub use markdown::render_markdown;
pub use run::{CsvPage, RunFolder};
#[allow(unused_imports, reason = "for the commands that read folders")]
pub use saved::{SavedFolder, SavedTable};
pub use screen::render_sections;

/// The resolved scenario, in a folder of results.
pub const SCENARIO_FILE: &str = "scenario.toml";
