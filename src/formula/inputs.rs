//! The typed inputs of a formula, so that a caller cannot pass them in the wrong order.

pub trait Inputs: Copy {
    const NAMES: &'static [&'static str];
    /// An array with one number for each name.
    type Values: AsRef<[f64]> + AsMut<[f64]> + Copy + Default + Send + Sync;

    fn values(self) -> Self::Values;
}

/// For a formula that reads only the game.
#[derive(Clone, Copy, Debug)]
pub struct NoInputs;

impl Inputs for NoInputs {
    const NAMES: &'static [&'static str] = &[];
    type Values = [f64; 0];

    fn values(self) -> Self::Values {
        []
    }
}

/// Declares structs of `f64` fields that implement [`Inputs`]: `inputs!(pub Level { level });`.
macro_rules! inputs {
    ($($(#[$meta:meta])* $vis:vis $name:ident { $($(#[$field_meta:meta])* $field:ident),* $(,)? } $(;)? $(,)?)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $name { $($(#[$field_meta])* pub $field: f64),* }

        impl $crate::formula::Inputs for $name {
            const NAMES: &'static [&'static str] = &[$(stringify!($field)),*];
            type Values = [f64; <[&str]>::len(&[$(stringify!($field)),*])];

            #[inline]
            fn values(self) -> Self::Values {
                [$(self.$field),*]
            }
        }
    )+};
}
pub(crate) use inputs;
