//! The page as one HTML file. Its words are plain markup, and its scripts draw the figures from JSON.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use super::{
    Appendix, BRACKETS, Report,
    readings::{Readings, Texts},
};
use crate::model::page::{Figure, Page, Panel, View, chart::Chart};

const STYLE: &str = include_str!("assets/report.css");
const LICENCES: &str = include_str!("assets/vendor/LICENSES.txt");
const SCRIPTS: [&str; 11] = [
    include_str!("assets/vendor/d3.min.js"),
    include_str!("assets/vendor/plot.umd.min.js"),
    include_str!("assets/text.js"),
    include_str!("assets/tooltip.js"),
    include_str!("assets/charts.js"),
    include_str!("assets/rows.js"),
    include_str!("assets/lines.js"),
    include_str!("assets/heat.js"),
    include_str!("assets/tables.js"),
    include_str!("assets/lookup.js"),
    include_str!("assets/report.js"),
];

/// The browser itself then refuses any request.
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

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

fn figure_data<'a>(figure: &'a Figure, texts: &mut Texts) -> FigureData<'a> {
    let Figure { id, title, caption, views } = figure;
    let mut panel =
        |Panel { title, chart }: &'a Panel| PanelData { title, chart, readings: Readings::of(chart, texts) };
    let views = views.iter().map(|View { name, square, panels }| ViewData {
        name,
        square,
        panels: panels.iter().map(&mut panel).collect(),
    });
    FigureData { id, title, caption, views: views.collect() }
}

pub fn render(Report { frame, page }: &Report) -> String {
    let mut texts = Texts::default();
    let figures = page.figures.iter().map(|figure| figure_data(figure, &mut texts)).collect();
    let data = Data { figures, texts: texts.into_list(), tables: &frame.tables, scenarios: &frame.scenarios };
    let json = serde_json::to_string(&data).expect("a page has only text keys");
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (frame.title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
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
                // With no `<` in it, no text of the user's can close the element.
                script #data type="application/json" { (PreEscaped(json.replace('<', "\\u003c"))) }
                (PreEscaped(format!("<!--\n{LICENCES}-->")))
                @for source in SCRIPTS { script { (PreEscaped(source)) } }
            }
        }
    };
    markup.into_string()
}

fn findings(page: &Page) -> Markup {
    html! {
        section #findings {
            h2 { "Findings" }
            p.caption { (BRACKETS) }
            ul {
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
