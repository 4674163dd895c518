use crate::{error::Error, models::ModelKind};

pub const SAMPLE: ModelKind = ModelKind {
    name: "sample",
    catalogue: &[include_str!("sample.toml")],
    compile: |_| Err(Error::Input("the sample has keys but no game".into())),
};
