//! Rows as structs. A column's name, kind and description are declared once, with its field.

use std::{marker::PhantomData, slice};

use super::{Cell, Column, ColumnKind, Table};
use crate::{named::Named, stats::Interval};

/// A table's name and meaning, and the type of its rows.
pub struct Schema<R> {
    pub name: &'static str,
    about: &'static str,
    row: PhantomData<R>,
}

impl<R: Row> Schema<R> {
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, row: PhantomData }
    }

    pub fn file_name(&self) -> String {
        self.blank().file_name()
    }

    pub fn blank(&self) -> Table {
        self.table(&[])
    }

    pub fn table(&self, rows: &[R]) -> Table {
        self.table_with_keys(&[], rows)
    }

    /// `keys` head the columns of the rows' [`KeyValues`].
    pub fn table_with_keys(&self, keys: &[&str], rows: &[R]) -> Table {
        let mut table = Table {
            name: self.name,
            about: self.about,
            columns: spread(R::columns(), keys),
            rows: Vec::new(),
        };
        table.extend(rows);
        table
    }
}

impl Table {
    pub fn extend<R: Row>(&mut self, rows: &[R]) {
        for row in rows {
            let mut cells = Vec::with_capacity(self.columns.len());
            row.write(&mut cells);
            assert_eq!(cells.len(), self.columns.len(), "a row of {}.csv", self.name);
            self.rows.push(cells);
        }
    }
}

/// With a column for each key in place of the one that stands for them.
pub(super) fn spread(mut columns: Vec<Column>, keys: &[&str]) -> Vec<Column> {
    if let Some(place) = columns.iter().position(|column| column.kind == ColumnKind::Keys) {
        let about = columns[place].about.clone();
        columns.splice(place..=place, keys.iter().map(|&key| Column::new(key, ColumnKind::Value, &about)));
    }
    columns
}

/// A struct that [`rows!`] declared.
pub trait Row: Sized {
    fn columns() -> Vec<Column>;
    fn write(&self, cells: &mut Vec<Cell>);
    fn read(cells: &mut Cells) -> Result<Self, Misfit>;
}

/// Declares rows. Each field is `name: Type = "description"`, with `as Kind` after the type if its usual
/// [`ColumnKind`] does not fit.
macro_rules! rows {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($field:ident: $type:ty $(as $kind:ident)? = $about:literal),* $(,)?
    })+) => {$(
        $(#[$meta])*
        $vis struct $name { $(#[doc = $about] pub $field: $type),* }

        impl $crate::table::Row for $name {
            fn columns() -> Vec<$crate::table::Column> {
                use $crate::table::{Column, Field};
                let mut columns = Vec::new();
                $(
                    let kind = [$($crate::table::ColumnKind::$kind,)? <$type as Field>::KIND][0];
                    let name = stringify!($field).trim_start_matches("r#");
                    <$type as Field>::declare(Column::new(name, kind, $about), &mut columns);
                )*
                columns
            }

            fn write(&self, cells: &mut Vec<$crate::table::Cell>) {
                $($crate::table::Field::write(&self.$field, cells);)*
            }

            fn read(cells: &mut $crate::table::Cells) -> std::result::Result<Self, $crate::table::Misfit> {
                Ok(Self { $($field: $crate::table::Field::read(cells)?),* })
            }
        }
    )+};
}
pub(crate) use rows;

/// What the last cell that was read should have been, as in "a whole number".
pub struct Misfit(pub &'static str);

/// The cells of a saved row, in the order of its type's columns. One is `None` if the table lacks the column.
pub struct Cells<'a> {
    pub(super) rest: slice::Iter<'a, Option<&'a Cell>>,
    pub(super) key_count: usize,
}

impl<'a> Cells<'a> {
    fn take(&mut self) -> &'a Cell {
        self.rest.next().copied().flatten().unwrap_or(&Cell::Empty)
    }
}

/// A value that fills one column, or several in a row.
pub trait Field: Sized {
    const KIND: ColumnKind;

    /// `own` is the column as the field declares it.
    fn declare(own: Column, columns: &mut Vec<Column>) {
        columns.push(own);
    }

    fn write(&self, cells: &mut Vec<Cell>);
    fn read(cells: &mut Cells) -> Result<Self, Misfit>;
}

impl Field for Cell {
    const KIND: ColumnKind = ColumnKind::Value;

    fn write(&self, cells: &mut Vec<Cell>) {
        cells.push(self.clone());
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        Ok(cells.take().clone())
    }
}

impl Field for String {
    const KIND: ColumnKind = ColumnKind::Text;

    fn write(&self, cells: &mut Vec<Cell>) {
        cells.push(self.as_str().into());
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        Ok(cells.take().to_string())
    }
}

/// NaN is an empty cell.
impl Field for f64 {
    const KIND: ColumnKind = ColumnKind::Number;

    fn write(&self, cells: &mut Vec<Cell>) {
        cells.push((*self).into());
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        Ok(cells.take().number())
    }
}

impl Field for u64 {
    const KIND: ColumnKind = ColumnKind::Count;

    fn write(&self, cells: &mut Vec<Cell>) {
        cells.push((*self).into());
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        match *cells.take() {
            Cell::Integer(whole @ 0..) => Ok(whole as u64),
            Cell::Number(number @ 0.0..) if number.fract() == 0.0 => Ok(number as u64),
            _ => Err(Misfit("a whole number")),
        }
    }
}

impl Field for bool {
    const KIND: ColumnKind = ColumnKind::Count;

    fn write(&self, cells: &mut Vec<Cell>) {
        cells.push(u32::from(*self).into());
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        u64::read(cells).ok().filter(|&flag| flag <= 1).map(|flag| flag == 1).ok_or(Misfit("1 or 0"))
    }
}

impl<E: Named> Field for E {
    const KIND: ColumnKind = ColumnKind::Text;

    fn declare(own: Column, columns: &mut Vec<Column>) {
        columns.push(Column { choices: E::VARIANTS.iter().map(|&variant| variant.into()).collect(), ..own });
    }

    fn write(&self, cells: &mut Vec<Cell>) {
        cells.push(crate::named::name(*self).into());
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        Self::from_name(&String::read(cells)?).ok_or(Misfit("one of the names that candlesim writes there"))
    }
}

/// For a field of one column.
impl<T: Field> Field for Option<T> {
    const KIND: ColumnKind = T::KIND;

    fn declare(own: Column, columns: &mut Vec<Column>) {
        T::declare(own, columns);
    }

    fn write(&self, cells: &mut Vec<Cell>) {
        match self {
            Some(value) => value.write(cells),
            None => cells.push(Cell::Empty),
        }
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        if let [Some(Cell::Empty), ..] = cells.rest.as_slice() {
            cells.take();
            return Ok(None);
        }
        T::read(cells).map(Some)
    }
}

/// The field's own column, then `ci_low` and `ci_high`.
impl Field for Interval {
    const KIND: ColumnKind = ColumnKind::Number;

    fn declare(own: Column, columns: &mut Vec<Column>) {
        let end = |end| {
            Column::new(
                format!("ci_{end}"),
                own.kind,
                format!("The {end} end of the 95% interval of {}.", own.name),
            )
        };
        let ends = ["low", "high"].map(end);
        columns.push(own);
        columns.extend(ends);
    }

    fn write(&self, cells: &mut Vec<Cell>) {
        cells.extend([self.mean, self.low, self.high].map(Cell::from));
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        Ok(Self { mean: f64::read(cells)?, low: f64::read(cells)?, high: f64::read(cells)? })
    }
}

/// A value for each key that a study varied, in a column named after the key.
pub struct KeyValues(pub Vec<Cell>);

impl Field for KeyValues {
    const KIND: ColumnKind = ColumnKind::Keys;

    fn write(&self, cells: &mut Vec<Cell>) {
        cells.extend_from_slice(&self.0);
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        Ok(Self((0..cells.key_count).map(|_| cells.take().clone()).collect()))
    }
}

/// A field that was added after a release. It is `None` only when read from a folder of that release.
pub struct Added<T>(pub Option<T>);

impl<T: Field> Added<T> {
    fn width() -> usize {
        let mut columns = Vec::new();
        T::declare(Column::new("", T::KIND, ""), &mut columns);
        columns.len()
    }
}

impl<T: Field> Field for Added<T> {
    const KIND: ColumnKind = T::KIND;

    fn declare(own: Column, columns: &mut Vec<Column>) {
        let first = columns.len();
        T::declare(own, columns);
        columns[first..].iter_mut().for_each(|column| column.is_added = true);
    }

    fn write(&self, cells: &mut Vec<Cell>) {
        match &self.0 {
            Some(value) => value.write(cells),
            None => cells.resize(cells.len() + Self::width(), Cell::Empty),
        }
    }

    fn read(cells: &mut Cells) -> Result<Self, Misfit> {
        if let [None, ..] = cells.rest.as_slice() {
            cells.rest.nth(Self::width() - 1);
            return Ok(Self(None));
        }
        T::read(cells).map(|value| Self(Some(value)))
    }
}
