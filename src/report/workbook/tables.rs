//! A sheet for each table, and one that explains their columns and metrics.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{Failure, fitted, header, named, wrapped};
use crate::{
    model::MetricIndex,
    report::{Appendix, Frame},
    stats::Role,
    table::{Cell, Column, ColumnKind, TableSource, Unit},
    wording::capitalised,
};

/// How many rows decide the widths of the columns.
const SAMPLE: usize = 300;

struct Formats {
    text: Format,
    general: Format,
    count: Format,
    number: Format,
    rate: Format,
}

pub fn glossary(frame: &Frame) -> Result<Worksheet, XlsxError> {
    let mut sheet = named("Columns")?;
    sheet.write_row_with_format(0, 0, ["sheet", "column", "meaning"], &header())?;
    sheet
        .set_column_width(0, 20)?
        .set_column_width(1, 28)?
        .set_column_width(2, 110)?
        .set_freeze_panes(1, 0)?;
    let mut row = 0;
    for table in &frame.tables {
        row += 1;
        sheet.write_row_with_format(row, 0, [&*table.name, "", table.about], &wrapped().set_bold())?;
        for column in &table.columns {
            row += 1;
            sheet.write_row_with_format(row, 0, [&table.name, &column.name, &column.about], &wrapped())?;
        }
    }
    row += 1;
    sheet.write_row_with_format(
        row,
        0,
        ["metrics", "", "What each outcome measures."],
        &wrapped().set_bold(),
    )?;
    for metric in frame.metrics.iter().filter(|metric| metric.role == Role::Outcome) {
        row += 1;
        let unit = if metric.unit.is_empty() { String::new() } else { format!(" ({})", metric.unit) };
        let about = format!("{}{unit}.", capitalised(&metric.about()));
        sheet.write_row_with_format(row, 0, ["metrics", &metric.name, &about], &wrapped())?;
    }
    sheet.autofilter(0, 0, row, 2)?;
    Ok(sheet)
}

/// A table of more than `sheet_rows` rows goes on in `name (2)` and so on.
pub fn copy(
    workbook: &mut Workbook,
    source: &dyn TableSource,
    table: &Appendix,
    metrics: &MetricIndex,
    sheet_rows: u32,
) -> Result<(), Failure> {
    let open = || source.open_table(&table.name)?.checked(&table.columns);
    let sample: Vec<Vec<Cell>> = open()?.take(SAMPLE).collect::<Result<_, _>>()?;
    let mut stream = open()?;
    let metric = table.columns.iter().position(|column| column.kind == ColumnKind::Metric);
    let style = |code| Format::new().set_num_format(code);
    let formats = Formats {
        text: Format::new().set_indent(1),
        general: Format::new(),
        count: style("#,##0"),
        number: style("#,##0.000"),
        rate: style("0.00%"),
    };
    let mut left = table.rows;
    for part in 1..=table.rows.div_ceil(sheet_rows as usize).max(1) {
        let rows = left.min(sheet_rows as usize);
        left -= rows;
        let sheet = workbook.add_worksheet_with_constant_memory()?;
        sheet.set_name(if part == 1 { table.name.clone() } else { format!("{} ({part})", table.name) })?;
        begin(sheet, &stream.columns, &sample, rows as u32)?;
        for number in 1..=rows as u32 {
            let Some(row) = stream.next().transpose()? else { break };
            let is_rate = metric.is_some_and(|place| metrics.unit(&row[place].to_string()) == Unit::Percent);
            for ((place, cell), column) in (0..).zip(&row).zip(&stream.columns) {
                let format = match column.kind {
                    ColumnKind::Rate => &formats.rate,
                    ColumnKind::Measure if is_rate => &formats.rate,
                    ColumnKind::Number | ColumnKind::Measure => &formats.number,
                    ColumnKind::Count => &formats.count,
                    ColumnKind::Text | ColumnKind::Metric | ColumnKind::Value | ColumnKind::Keys => {
                        &formats.general
                    }
                };
                match cell {
                    Cell::Empty => continue,
                    Cell::Text(text) => {
                        sheet.write_string_with_format(number, place, fitted(text), &formats.text)?
                    }
                    // Excel keeps 15 digits, and a seed may have more.
                    Cell::Integer(long) if long.unsigned_abs() >= 10_u64.pow(15) => {
                        sheet.write_string(number, place, long.to_string())?
                    }
                    Cell::Integer(integer) => {
                        sheet.write_number_with_format(number, place, *integer as f64, format)?
                    }
                    Cell::Number(value) => sheet.write_number_with_format(number, place, *value, format)?,
                };
            }
        }
    }
    Ok(())
}

fn begin(
    sheet: &mut Worksheet,
    columns: &[Column],
    sample: &[Vec<Cell>],
    rows: u32,
) -> Result<(), XlsxError> {
    for (place, column) in (0..).zip(columns) {
        let lengths = sample.iter().map(|row| row[usize::from(place)].to_string().chars().count());
        // The header leaves room for its filter's button, and a number for its separators.
        let width = (lengths.max().unwrap_or(0) + 3).max(column.name.len() + 4).clamp(11, 70);
        sheet.set_column_width(place, width as f64)?.write_string_with_format(
            0,
            place,
            &column.name,
            &header(),
        )?;
    }
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, rows, columns.len().saturating_sub(1) as u16)?;
    sheet.set_repeat_rows(0, 0)?.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}
