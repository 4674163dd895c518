//! The first view of each figure as a native chart, with its numbers on a sheet of their own.

use rust_xlsxwriter::{
    Chart as Native, ChartAxisLabelPosition, ChartErrorBars, ChartErrorBarsType, ChartFont,
    ChartLegendPosition, ChartLine, ChartMarker, ChartMarkerType, ChartPoint, ChartRange, ChartSolidFill,
    ChartType, ConditionalFormat2ColorScale, ConditionalFormat3ColorScale, ConditionalFormatType, Format,
    FormatAlign, Worksheet, XlsxError,
};

use super::{fitted, header, named};
use crate::{
    model::page::{
        Page,
        chart::{Chart, Heat, Intervals, LineStyle, Lines, Point, Series, Stacks},
    },
    report::INTERVAL,
    table::Unit,
};

type Result<T> = std::result::Result<T, XlsxError>;

const DATA: &str = "Chart data";
/// In pixels, as is the height of a row.
const WIDTH: u32 = 900;
const ROW_HEIGHT: u32 = 20;
/// What fits on a printed page.
const PAGE_ROWS: u32 = 62;

struct Sheets {
    charts: Worksheet,
    data: Worksheet,
    /// The first free row of each.
    chart_row: u32,
    data_row: u32,
    page_breaks: Vec<u32>,
}

pub fn sheets(page: &Page) -> Result<[Worksheet; 2]> {
    let mut sheets = Sheets {
        charts: named("Charts")?,
        data: named(DATA)?,
        chart_row: 0,
        data_row: 0,
        page_breaks: Vec::new(),
    };
    sheets.charts.set_screen_gridlines(false).set_portrait().set_column_width(0, 24)?;
    sheets.data.set_column_width(0, 60)?.set_column_range_width(1, 30, 20)?;
    // A square of small charts has no counterpart in Excel.
    for figure in page.figures.iter().filter(|figure| figure.views[0].square.is_empty()) {
        let view = &figure.views[0];
        for panel in &view.panels {
            let names = [&figure.title, &view.name, &panel.title];
            let title =
                names.into_iter().filter(|name| !name.is_empty()).cloned().collect::<Vec<_>>().join(" · ");
            match &panel.chart {
                Chart::Intervals(chart) => sheets.intervals(&title, chart)?,
                Chart::Lines(chart) => sheets.lines(&title, chart)?,
                Chart::Stacks(chart) => sheets.stacks(&title, chart)?,
                Chart::Heat(chart) => sheets.heat(&title, chart)?,
                Chart::Table(_) => {}
            }
        }
    }
    sheets.charts.set_page_breaks(&sheets.page_breaks)?;
    Ok([sheets.charts, sheets.data])
}

fn number_format(unit: Unit) -> &'static str {
    if unit == Unit::Plain { "General" } else { "0.0%" }
}

/// With as many places as the page gives this figure.
fn cell_format(unit: Unit, value: f64) -> Format {
    let shown = unit.bare(value);
    let places =
        shown.split_once('.').map_or(0, |(_, rest)| rest.chars().take_while(char::is_ascii_digit).count());
    let (point, percent) = (if places > 0 { "." } else { "" }, if unit == Unit::Plain { "" } else { "%" });
    Format::new().set_num_format(format!("#,##0{point}{}{percent}", "0".repeat(places)))
}

/// The rows that a series takes: for each, its x and the place of the point there.
///
/// Excel labels every series with the categories of the first. So each gets the same rows, as many for a
/// category as any series has points in it, and leaves blank those where it has none.
fn series_rows(chart: &Lines, series: &Series) -> Vec<(f64, Option<usize>)> {
    if chart.categories.is_empty() {
        return series.points.iter().enumerate().map(|(place, point)| (point.0, Some(place))).collect();
    }
    let mut rows = Vec::new();
    for x in (0..chart.categories.len()).map(|category| category as f64) {
        let places = |Series { points, .. }: &Series| {
            points.partition_point(|point| point.0 < x)..points.partition_point(|point| point.0 <= x)
        };
        let most = chart.series.iter().map(|series| places(series).len()).fold(1, usize::max);
        let mut own = places(series);
        rows.extend((0..most).map(|_| (x, own.next())));
    }
    rows
}

/// Where a block of the data sheet lies, below its header.
#[derive(Clone, Copy)]
struct Block {
    first: u32,
    last: u32,
}

impl Block {
    fn column(self, column: u16) -> (&'static str, u32, u16, u32, u16) {
        (DATA, self.first, column, self.last, column)
    }

    /// A name is taken from a cell, where no text of the user's can pass for a formula.
    fn heading(self, column: u16) -> (&'static str, u32, u16) {
        (DATA, self.first - 1, column)
    }

    fn error_bars(self, plus: u16, minus: u16) -> ChartErrorBars {
        let [plus, minus] = [plus, minus]
            .map(|column| ChartRange::new_from_range(DATA, self.first, column, self.last, column));
        let mut bars = ChartErrorBars::new();
        bars.set_type(ChartErrorBarsType::Custom(plus, minus))
            .set_format(ChartLine::new().set_color("#444444"));
        bars
    }
}

impl Sheets {
    /// Writes columns of numbers, after one that the caller fills with labels.
    fn block(&mut self, title: &str, unit: Unit, columns: &[(&str, Vec<f64>)]) -> Result<Block> {
        let top = self.data_row;
        self.data.write_string_with_format(top, 0, fitted(title), &header())?;
        for (column, (name, values)) in (1..).zip(columns) {
            self.data.write_string_with_format(top, column, fitted(name), &header())?;
            for (row, &value) in (top + 1..).zip(values).filter(|(_, value)| value.is_finite()) {
                self.data.write_number_with_format(row, column, value, &cell_format(unit, value))?;
            }
        }
        let last = top + columns.first().map_or(0, |(_, values)| values.len()).max(1) as u32;
        self.data_row = last + 2;
        Ok(Block { first: top + 1, last })
    }

    /// Takes `rows` rows of the chart sheet under a heading, and returns the first.
    fn room(&mut self, title: &str, rows: u32) -> Result<u32> {
        let top = self.chart_row;
        if top > 0 && top + rows - self.page_breaks.last().unwrap_or(&0) > PAGE_ROWS {
            self.page_breaks.push(top);
        }
        self.charts.write_string_with_format(
            top,
            0,
            fitted(title),
            &Format::new().set_bold().set_font_size(13),
        )?;
        self.chart_row += rows + 2;
        Ok(top + 1)
    }

    fn place(&mut self, title: &str, chart: &mut Native, rows: u32, has_legend: bool) -> Result<()> {
        chart.title().set_hidden();
        chart.legend().set_position(ChartLegendPosition::Bottom);
        if !has_legend {
            chart.legend().set_hidden();
        }
        chart.x_axis().set_label_position(ChartAxisLabelPosition::Low);
        chart.y_axis().set_label_position(ChartAxisLabelPosition::Low);
        let grid = ChartLine::new().set_color("#e3e6ec").clone();
        chart.x_axis().set_major_gridlines_line(&grid).set_name_font(ChartFont::new().unset_bold());
        chart.y_axis().set_major_gridlines_line(&grid).set_name_font(ChartFont::new().unset_bold());
        let top = self.room(title, rows)?;
        self.charts.insert_chart(
            top,
            0,
            chart.set_width(WIDTH).set_height(rows * ROW_HEIGHT).set_alt_text(title),
        )?;
        Ok(())
    }

    fn intervals(&mut self, title: &str, chart: &Intervals) -> Result<()> {
        let rows = &chart.rows;
        let mut columns = vec![
            ("value", rows.iter().map(|row| row.value).collect()),
            ("whisker up", rows.iter().map(|row| row.high - row.value).collect()),
            ("whisker down", rows.iter().map(|row| row.value - row.low).collect()),
        ];
        let has_other = rows.iter().any(|row| row.other.is_some_and(f64::is_finite));
        if has_other {
            columns.push((chart.other, rows.iter().map(|row| row.other.unwrap_or(f64::NAN)).collect()));
        }
        let block = self.block(title, chart.unit, &columns)?;
        self.data.write_column(block.first, 0, rows.iter().map(|row| fitted(&row.label)))?;

        let mut native = Native::new(ChartType::Bar);
        let fill = |colour: &str| ChartSolidFill::new().set_color(colour).set_transparency(25).clone();
        let points: Vec<ChartPoint> =
            rows.iter().map(|row| ChartPoint::new().set_format(&mut fill(row.colour))).collect();
        let series = native.add_series().set_name(block.heading(1)).set_gap(50);
        series
            .set_categories(block.column(0))
            .set_values(block.column(1))
            .set_format(&mut fill(rows[0].colour));
        series.set_points(&points).set_x_error_bars(&block.error_bars(2, 3));
        if has_other {
            let series = native.add_series().set_name(block.heading(4)).set_format(&mut fill("#d3d7df"));
            series.set_categories(block.column(0)).set_values(block.column(4));
        }
        Self::sideways(&mut native, chart.unit, &chart.axis);
        // Left to itself, Excel may start the bars above zero.
        if !rows.iter().any(|row| row.value.min(row.low) < 0.0) {
            native.x_axis().set_min(0);
        }
        self.place(title, &mut native, rows.len() as u32 + 7, has_other)
    }

    fn sideways(native: &mut Native, unit: Unit, axis: &str) {
        native.y_axis().set_reverse().set_label_interval(1);
        native.x_axis().set_num_format(number_format(unit)).set_name(axis);
    }

    fn stacks(&mut self, title: &str, chart: &Stacks) -> Result<()> {
        let columns: Vec<_> = chart.parts.iter().map(|part| (&*part.name, part.values.clone())).collect();
        let block = self.block(title, chart.unit, &columns)?;
        self.data.write_column(block.first, 0, chart.categories.iter().map(|name| fitted(name)))?;
        let mut native =
            Native::new(if chart.along.is_some() { ChartType::ColumnStacked } else { ChartType::BarStacked });
        for (column, part) in (1..).zip(&chart.parts) {
            let series = native.add_series().set_name(block.heading(column)).set_gap(30);
            series.set_categories(block.column(0)).set_values(block.column(column));
            series.set_format(ChartSolidFill::new().set_color(part.colour));
        }
        let Some(along) = chart.along else {
            Self::sideways(&mut native, chart.unit, &chart.axis);
            return self.place(title, &mut native, chart.categories.len() as u32 + 7, true);
        };
        native.x_axis().set_name(along);
        native.y_axis().set_num_format(number_format(chart.unit)).set_name(&*chart.axis);
        self.place(title, &mut native, 17, true)
    }

    fn lines(&mut self, title: &str, chart: &Lines) -> Result<()> {
        let is_numeric = chart.categories.is_empty();
        let mut native =
            Native::new(if is_numeric { ChartType::ScatterStraightWithMarkers } else { ChartType::Line });
        for series in chart.series.iter().filter(|series| !series.points.is_empty()) {
            let rows = series_rows(chart, series);
            let column = |figure: fn(Point) -> f64| {
                rows.iter()
                    .map(|(_, place)| place.map_or(f64::NAN, |place| figure(series.points[place])))
                    .collect()
            };
            let columns = [
                (&*series.name, column(|point| point.1)),
                (chart.band.unwrap_or(INTERVAL), column(|point| point.2)),
                ("to", column(|point| point.3)),
            ];
            let block = self.block(title, chart.unit, &columns)?;
            for (row, &(x, place)) in (block.first..).zip(&rows) {
                match chart.categories.get(x as usize) {
                    Some(name) => self.data.write_string(row, 0, fitted(name))?,
                    None => self.data.write_number(row, 0, x)?,
                };
                self.data.write_string(row, 4, fitted(place.map_or("", |place| &series.notes[place])))?;
            }
            let has_band = chart.series.len() == 1
                && chart.style != LineStyle::Scatter
                && series.points.iter().any(|point| point.2.is_finite());
            for column in 1..=if has_band { 3 } else { 1 } {
                let (mut line, mut marker) = (ChartLine::new(), ChartMarker::new());
                line.set_color(series.colour).set_width(if column == 1 { 2.0 } else { 0.5 });
                line.set_hidden(chart.style == LineStyle::Scatter);
                if column == 1 && chart.style != LineStyle::Line {
                    marker
                        .set_type(ChartMarkerType::Circle)
                        .set_format(ChartSolidFill::new().set_color(series.colour));
                } else {
                    marker.set_none();
                }
                let drawn = native
                    .add_series()
                    .set_name(block.heading(column))
                    .set_format(&mut line)
                    .set_marker(&marker);
                drawn.set_categories(block.column(0)).set_values(block.column(column));
            }
        }
        native.x_axis().set_name(&*chart.x);
        native.y_axis().set_num_format(number_format(chart.unit)).set_name(&*chart.y);
        self.place(title, &mut native, 17, chart.series.len() > 1)
    }

    /// Excel draws a heat map as cells under a colour scale.
    fn heat(&mut self, title: &str, chart: &Heat) -> Result<()> {
        let top = self.room(title, chart.rows.len() as u32 + 2)?;
        let heading =
            Format::new().set_bold().set_font_size(8).set_text_wrap().set_align(FormatAlign::Center);
        self.charts.set_row_height_pixels(top, 2 * ROW_HEIGHT)?;
        self.charts.write_string_with_format(top, 0, format!("{} ↓  {} →", chart.y, chart.x), &heading)?;
        self.charts.write_row_with_format(top, 1, chart.columns.iter().map(|name| fitted(name)), &heading)?;
        self.charts.write_column(top + 1, 0, chart.rows.iter().map(|name| fitted(name)))?;
        for cell in &chart.cells {
            self.charts.write_number_with_format(
                top + 1 + cell.row as u32,
                1 + cell.column as u16,
                cell.value,
                &cell_format(chart.unit, cell.value),
            )?;
        }
        let (bottom, right) = (top + chart.rows.len() as u32, chart.columns.len() as u16);
        match chart.centre {
            Some(centre) => {
                let scale =
                    ConditionalFormat3ColorScale::new().set_midpoint(ConditionalFormatType::Number, centre);
                let scale = scale
                    .set_minimum_color("#e8a06a")
                    .set_midpoint_color("#ffffff")
                    .set_maximum_color("#6aaed6");
                self.charts.add_conditional_format(top + 1, 1, bottom, right, &scale)?
            }
            None => {
                let scale = ConditionalFormat2ColorScale::new()
                    .set_minimum_color("#ffffff")
                    .set_maximum_color("#6aaed6");
                self.charts.add_conditional_format(top + 1, 1, bottom, right, &scale)?
            }
        };
        Ok(())
    }
}
