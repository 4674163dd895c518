//! Everything that is written for the user: a file per format, and the folder that holds them.

mod addition;
mod chronicle;
pub mod csv;
mod exact_json;
mod folder;
mod guard;
mod job;
mod job_folder;
pub mod junit;
mod manifest;
mod markdown;
mod ownership;
mod run;
mod saved;
mod screen;
mod shards;
mod staging;
#[cfg(test)]
mod tests;

pub use addition::Addition;
pub use chronicle::{ChronicleFilter, render_chronicle};
pub use folder::{Committed, Destination, ResultFolder};
pub use job::{BUILD, Job, Settings, flag};
pub use job_folder::{JobFolder, SoFar};
pub use manifest::{MANIFEST_FILE, Manifest, Provenance, REPORT_FILES, SCENARIO_FILE};
pub use markdown::render_markdown;
pub use run::{CsvChunk, FOUND_FILE, GAMES_FILE, RunFiles};
pub use saved::SavedFolder;
pub use screen::render_sections;
pub use shards::{Shards, TALLIES_FILE};
