//! Enums whose variants users see by name.

/// A fieldless enum that [`named!`] declared.
pub trait Named: Copy + Into<&'static str> + 'static {
    const VARIANTS: &[Self];

    fn from_name(text: &str) -> Option<Self> {
        all().find(|&variant| name(variant) == text)
    }
}

/// Declares fieldless enums whose variants go by their names in snake case. They index an `EnumMap`, and can be
/// read from a key or from a table's cell. `#[strum(serialize = "...")]` gives a variant another name.
macro_rules! named {
    ($($(#[$meta:meta])* $vis:vis enum $name:ident { $($variants:tt)* })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(enum_map::Enum, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "snake_case")]
        $(#[$meta])*
        $vis enum $name { $($variants)* }

        #[allow(dead_code, reason = "not every enum is both listed and named")]
        impl $name {
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            pub fn name(self) -> &'static str {
                self.into()
            }

            /// The name as prose.
            pub fn words(self) -> String {
                $crate::named::spoken(self)
            }
        }

        impl $crate::named::Named for $name {
            const VARIANTS: &[Self] = Self::ALL;
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }
    )+};
}
pub(crate) use named;

/// Every variant, in order.
pub fn all<E: Named>() -> impl DoubleEndedIterator<Item = E> + Clone {
    E::VARIANTS.iter().copied()
}

pub fn name(variant: impl Into<&'static str>) -> &'static str {
    variant.into()
}

/// A variant's name as prose.
pub fn spoken(variant: impl Into<&'static str>) -> String {
    crate::wording::spaced(name(variant))
}
