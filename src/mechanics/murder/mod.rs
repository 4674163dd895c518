//! One attempt at murder in person: who takes part, the chances, and how a scene plays out.

pub mod character;
pub mod rules;
pub mod scene;

/// The keys of [`rules::Rules`], declared under `$table`.
macro_rules! keys {
    ($table:literal) => {
        concat!(
            "[",
            $table,
            "]\n",
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mechanics/murder/rules.toml"))
        )
    };
}
pub(crate) use keys;
