//! Lists of names that a scenario can add to, such as the actions, and tables with a place for each.

use std::{
    marker::PhantomData,
    ops::{Index, IndexMut},
};

/// An enum that [`open_enums!`] declared.
pub trait OpenEnum: Copy + PartialEq + 'static {
    const BUILT_IN: &[Self];

    fn declared(place: u8) -> Self;

    /// The built-in ones come first.
    fn index(self) -> usize;

    /// A built-in one's name, or else its place among those that the scenario declares.
    fn name_or_place(self) -> Result<&'static str, usize>;

    /// The built-in ones and so many declared ones.
    fn with_declared(count: usize) -> impl Iterator<Item = Self> + Clone {
        Self::BUILT_IN.iter().copied().chain((0..count as u8).map(Self::declared))
    }
}

/// Declares enums with one more variant, `Declared`, and for each the type of a table by it.
macro_rules! open_enums {
    ($($(#[$meta:meta])* pub enum $name:ident in $table:ident { $($variant:ident),* $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub enum $name {
            $($variant,)*
            /// One of the scenario's own. The rulebook has its name.
            Declared(u8),
        }

        #[allow(dead_code, reason = "not every list has tables")]
        pub type $table<V> = super::OpenMap<$name, V, { $name::ALL.len() }>;

        impl $name {
            /// The built-in ones.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl super::OpenEnum for $name {
            const BUILT_IN: &[Self] = Self::ALL;

            fn declared(place: u8) -> Self {
                Self::Declared(place)
            }

            #[inline(always)]
            fn index(self) -> usize {
                #[allow(clippy::enum_variant_names, reason = "they are the other enum's")]
                enum Place { $($variant),* }
                match self {
                    $(Self::$variant => Place::$variant as usize,)*
                    Self::Declared(place) => Self::ALL.len() + usize::from(place),
                }
            }

            #[inline]
            fn name_or_place(self) -> Result<&'static str, usize> {
                if let Self::Declared(place) = self { Err(place.into()) } else { Ok(self.into()) }
            }
        }

        #[cfg(test)]
        #[allow(dead_code, reason = "not every list is named in a test")]
        impl $name {
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        #[cfg(test)]
        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }
    )+};
}
pub(super) use open_enums;

/// It allocates only for declared names.
#[derive(Clone)]
pub struct OpenMap<K, V, const N: usize> {
    built_in: [V; N],
    declared: Vec<V>,
    keys: PhantomData<K>,
}

impl<K, V: Copy + Default, const N: usize> Default for OpenMap<K, V, N> {
    fn default() -> Self {
        Self { built_in: [V::default(); N], declared: Vec::new(), keys: PhantomData }
    }
}

impl<K: OpenEnum, V: Copy + Default, const N: usize> OpenMap<K, V, N> {
    pub fn make_room(&mut self, declared: usize) {
        self.declared.resize(declared, V::default());
    }

    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.built_in.iter().chain(&self.declared)
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        let declared =
            self.declared.iter().enumerate().map(|(place, value)| (K::declared(place as u8), value));
        K::BUILT_IN.iter().copied().zip(&self.built_in).chain(declared)
    }
}

impl<K: OpenEnum, V, const N: usize> Index<K> for OpenMap<K, V, N> {
    type Output = V;

    #[inline(always)]
    fn index(&self, key: K) -> &V {
        let index = key.index();
        if index < N { &self.built_in[index] } else { &self.declared[index - N] }
    }
}

impl<K: OpenEnum, V, const N: usize> IndexMut<K> for OpenMap<K, V, N> {
    #[inline(always)]
    fn index_mut(&mut self, key: K) -> &mut V {
        let index = key.index();
        if index < N { &mut self.built_in[index] } else { &mut self.declared[index - N] }
    }
}
