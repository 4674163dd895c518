//! The page as one HTML file. Its words are plain markup, and its scripts draw the figures from JSON.

use maud::{Markup, html};
use serde::Serialize;

use super::{
    Appendix, BRACKETS, Report,
    document::{CHARTS, Document, OFFLINE},
    readings::{Readings, Texts},
};
use crate::model::page::{Figure, Page, Panel, View, chart::Chart};

const HOW_TO_READ: &str =
    "To read a chart's values, point at it, tap it, or tab to it and use the arrow keys.";

#[derive(Serialize)]
struct Data<'a> {
    figures: Vec<FigureData<'a>>,
    texts: Vec<String>,
    tables: &'a [Appendix],
    scenarios: &'a [(String, String)],
}

#[derive(Serialize)]
struct FigureData<'a> {
    id: &'a str,
    title: &'a str,
    caption: &'a str,
    views: Vec<ViewData<'a>>,
}

#[derive(Serialize)]
struct ViewData<'a> {
    name: &'a str,
    square: &'a [String],
    panels: Vec<PanelData<'a>>,
}

#[derive(Serialize)]
struct PanelData<'a> {
    title: &'a str,
    chart: &'a Chart,
    readings: Readings,
}

/// A view that is not `wanted` has only its name.
fn figure_data<'a>(figure: &'a Figure, texts: &mut Texts, wanted: impl Fn(usize) -> bool) -> FigureData<'a> {
    let Figure { id, title, caption, views } = figure;
    let mut panel =
        |Panel { title, chart }: &'a Panel| PanelData { title, chart, readings: Readings::of(chart, texts) };
    let views = views.iter().enumerate().map(|(place, View { name, square, panels })| ViewData {
        name,
        square,
        panels: panels.iter().filter(|_| wanted(place)).map(&mut panel).collect(),
    });
    FigureData { id, title, caption, views: views.collect() }
}

pub fn render(Report { frame, page }: &Report) -> String {
    let mut texts = Texts::default();
    let figures = page.figures.iter().map(|figure| figure_data(figure, &mut texts, |_| true)).collect();
    let data = Data { figures, texts: texts.into_list(), tables: &frame.tables, scenarios: &frame.scenarios };
    let json = serde_json::to_string(&data).expect("a page has only text keys");
    let body = html! {
        header {
            h1 { (frame.title) }
            p.description { (frame.description) }
            p.facts { (frame.facts.join(" · ")) }
            @for caution in &frame.cautions { p.caution { (caution) } }
            @for note in &frame.notes { p.note { b { "Note: " } (note) } }
        }
        main {
            @if !page.findings.is_empty() { (findings(page)) }
            div #figures {
                @if !page.figures.is_empty() { p.caption.hint { (HOW_TO_READ) } }
                noscript { p { "The charts need JavaScript: open this file in a browser." } }
            }
            section #tables { h2 { "Tables" } }
            section #reproduce {
                h2 { "Reproduce it" }
                p.caption { (frame.reproduction.note) }
                pre { code { (frame.reproduction.command) } }
            }
        }
    };
    let scripts = [CHARTS, &[include_str!("assets/report.js")]].concat();
    let styles = &[include_str!("assets/report.css")];
    Document { title: &frame.title, policy: OFFLINE, styles, body, json, scripts: &scripts }.render()
}

/// Figures for a page that draws them as they arrive. `wanted` is given a figure, and the place of one of its views.
pub fn figures_to_json(figures: &[Figure], wanted: &dyn Fn(&Figure, usize) -> bool) -> serde_json::Value {
    let mut texts = Texts::default();
    let each = |figure| figure_data(figure, &mut texts, |place| wanted(figure, place));
    let figures: Vec<FigureData> = figures.iter().map(each).collect();
    serde_json::json!({ "figures": figures, "texts": texts.into_list() })
}

fn findings(page: &Page) -> Markup {
    html! {
        section #findings {
            h2 { "Findings" }
            p.caption { (BRACKETS) }
            ul.findings {
                @for finding in &page.findings {
                    li class=(finding.tone.name()) {
                        span.tone { (finding.tone.label()) }
                        h3 { (finding.headline) }
                        p {
                            (finding.evidence)
                            @if let Some((figure, view)) = page.follow(&finding.link) {
                                " " a href={ "#" (figure.id) } data-view=(view) { (figure.title) }
                            }
                        }
                    }
                }
            }
        }
    }
}
