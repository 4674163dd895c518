//! An HTML file that holds its own styles, data and scripts.

use maud::{DOCTYPE, Markup, PreEscaped, html};

const D3: &str = include_str!("assets/vendor/d3.min.js");
const TEXT: &str = include_str!("assets/text.js");

/// What draws a page's figures.
pub const CHARTS: &[&str] = &[
    D3,
    include_str!("assets/vendor/plot.umd.min.js"),
    TEXT,
    include_str!("assets/tooltip.js"),
    include_str!("assets/charts.js"),
    include_str!("assets/rows.js"),
    include_str!("assets/lines.js"),
    include_str!("assets/heat.js"),
    include_str!("assets/tables.js"),
    include_str!("assets/lookup.js"),
    include_str!("assets/figures.js"),
];

/// The part of those that the map viewer needs.
pub const BASICS: &[&str] = &[D3, TEXT];

/// The browser itself then refuses any request.
pub const OFFLINE: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

pub struct Document<'a> {
    pub title: &'a str,
    pub policy: &'a str,
    pub styles: &'a [&'a str],
    pub body: Markup,
    /// The scripts read it as `DATA`.
    pub json: String,
    pub scripts: &'a [&'a str],
}

impl Document<'_> {
    pub fn render(self) -> String {
        let markup = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(self.policy);
                    link rel="icon" href="data:,";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("assets/common.css"))) (PreEscaped(self.styles.concat())) }
                }
                body {
                    (self.body)
                    // With no `<` in it, no text of the user's can close the element.
                    script #data type="application/json" { (PreEscaped(self.json.replace('<', "\\u003c"))) }
                    (PreEscaped(format!("<!--\n{}-->", include_str!("assets/vendor/LICENSES.txt"))))
                    @for source in self.scripts { script { (PreEscaped(source)) } }
                }
            }
        };
        markup.into_string()
    }
}
