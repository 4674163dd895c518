//! The page as one HTML file. Its words are plain markup, and its scripts draw the figures from JSON.

use std::io::{self, Write};

use quick_xml::escape::escape;
use serde::Serialize;

use super::{
    frame::{Appendix, BRACKETS, Frame},
    page::{Figure, Page},
};

const STYLE: &str = include_str!("assets/report.css");
const LICENCES: &str = include_str!("assets/vendor/LICENSES.txt");
const SCRIPTS: [&str; 9] = [
    include_str!("assets/vendor/d3.min.js"),
    include_str!("assets/vendor/plot.umd.min.js"),
    include_str!("assets/text.js"),
    include_str!("assets/charts.js"),
    include_str!("assets/rows.js"),
    include_str!("assets/lines.js"),
    include_str!("assets/heat.js"),
    include_str!("assets/tables.js"),
    include_str!("assets/report.js"),
];

/// The browser itself then refuses any request.
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

#[derive(Serialize)]
struct Data<'a> {
    figures: &'a [Figure],
    tables: &'a [Appendix],
    scenarios: &'a [(String, String)],
}

pub fn write(out: &mut impl Write, frame: &Frame, page: &Page) -> io::Result<()> {
    let title = escape(&frame.title);
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{STYLE}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p class="description">{}</p>
<p class="facts">{}</p>"#,
        escape(&frame.description),
        escape(frame.facts.join(" · "))
    )?;
    for caution in &frame.cautions {
        writeln!(out, r#"<p class="caution">{}</p>"#, escape(caution))?;
    }
    writeln!(out, "</header>\n<main>")?;
    write_findings(out, page)?;
    writeln!(
        out,
        r#"<div id="figures"><noscript><p>The charts need JavaScript: open this file in a browser.</p></noscript></div>
<section id="tables"><h2>Tables</h2></section>
<section id="reproduce">
<h2>Reproduce it</h2>
<p class="caption">{}</p>
<pre><code>{}</code></pre>
</section>
</main>"#,
        escape(&frame.reproduction.note),
        escape(&frame.reproduction.command)
    )?;

    let data = Data { figures: &page.figures, tables: &frame.tables, scenarios: &frame.scenarios };
    // With no `<` in it, no text of the user's can close the element.
    let json = serde_json::to_string(&data)?.replace('<', "\\u003c");
    writeln!(out, r#"<script id="data" type="application/json">{json}</script>"#)?;
    writeln!(out, "<!--\n{LICENCES}-->")?;
    SCRIPTS.iter().try_for_each(|script| writeln!(out, "<script>{script}</script>"))?;
    writeln!(out, "</body>\n</html>")
}

fn write_findings(out: &mut impl Write, page: &Page) -> io::Result<()> {
    if page.findings.is_empty() {
        return Ok(());
    }
    writeln!(out, r#"<section id="findings"><h2>Findings</h2><p class="caption">{BRACKETS}</p><ul>"#)?;
    for finding in &page.findings {
        let figure = page.figures.iter().find(|figure| figure.id == finding.figure);
        let link =
            figure.map(|figure| format!(r##" <a href="#{}">{}</a>"##, figure.id, escape(&figure.title)));
        writeln!(
            out,
            r#"<li class="{}"><span class="tone">{}</span><h3>{}</h3><p>{}{}</p></li>"#,
            <&str>::from(finding.tone),
            finding.tone.label(),
            escape(&finding.headline),
            escape(&finding.evidence),
            link.unwrap_or_default()
        )?;
    }
    writeln!(out, "</ul></section>")
}
