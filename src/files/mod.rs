//! Reading and writing the user's files without losing any.
//!
//! A command lists what it reads in [`Claims`], and can write only what it has claimed there.

mod claims;
mod lock;
mod output_file;
mod paths;
mod pattern;
mod text;

pub use claims::Claims;
pub use lock::Lock;
pub use output_file::{OutputFile, copy_permissions, refuse_if_open};
pub use paths::{relative, resolve};
pub use pattern::expand;
pub use text::TextFile;
