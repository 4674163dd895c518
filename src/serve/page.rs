//! The page's fixed parts. Its scripts fill them.

use maud::{Markup, html};

use crate::report::{
    document::{CHARTS, Document, OFFLINE},
    viewer,
};

const SCRIPTS: &[&str] = &[
    include_str!("assets/client.js"),
    include_str!("assets/cards.js"),
    include_str!("assets/curve.js"),
    include_str!("assets/knobs.js"),
    include_str!("assets/changes.js"),
    include_str!("assets/results.js"),
    include_str!("assets/games.js"),
    include_str!("assets/sweep.js"),
    include_str!("assets/files.js"),
    include_str!("assets/workbench.js"),
];

pub fn render() -> String {
    let body = html! {
        header.bar {
            h1 { span #title { "candlesim" } " " span #name {} }
            div role="tablist" aria-label="What to show" {
                @for (id, label) in [("results", "Results"), ("map", "Map"), ("sweep", "Sweep")] {
                    button role="tab" id={ (id) "-tab" } aria-controls=(id) { (label) }
                }
            }
            div #pace { progress #played max="1" value="0" aria-label="Games played" {} span #games {} }
            div.actions {
                button #export { "Download" }
                button #save-as { "Save as…" }
                button #save.primary title="Ctrl+S" { "Save" }
            }
        }
        div #messages role="alert" {}
        div.desk {
            (knobs())
            main { (results()) (map()) (sweep()) }
        }
        (dialogs())
    };
    Document {
        title: "candlesim",
        policy: &format!("{OFFLINE}; connect-src 'self'; form-action 'none'"),
        styles: &[viewer::STYLE, include_str!("assets/workbench.css")],
        body,
        json: r#"{"texts":[]}"#.into(),
        scripts: &[CHARTS, viewer::SCRIPTS, SCRIPTS].concat(),
    }
    .render()
}

fn knobs() -> Markup {
    html! {
        aside aria-label="Knobs" {
            form #finder role="search" {
                input #query type="search" placeholder="Find a key  ( / )" aria-label="Find a key, or type KEY=VALUE" autocomplete="off" spellcheck="false";
                select #topic aria-label="Topic" {}
            }
            div #knob-list {
                div #knobs {}
                p #found.caption role="status" {}
                button #more hidden { "Show more" }
            }
            section #changes aria-labelledby="changes-title" {
                div.heading {
                    h2 #changes-title { "Changes" }
                    button #undo title="Ctrl+Z" { "Undo" }
                    button #redo title="Ctrl+Shift+Z" { "Redo" }
                    button #pin title="Compare later changes with the rules as they are now" { "Pin" }
                }
                ul #changed {}
            }
        }
    }
}

fn results() -> Markup {
    html! {
        div #results role="tabpanel" aria-labelledby="results-tab" {
            div.heading { p #verdict {} select #jump aria-label="Go to a figure" {} }
            pre #failure.refusal hidden {}
            div #live {
                div #cards.cards {}
                section #findings hidden { h2 { "Findings" } ul.findings {} }
                section #reproduce hidden { h2 { "Reproduce it" } div #command {} }
            }
        }
    }
}

fn map() -> Markup {
    html! {
        div #map role="tabpanel" aria-labelledby="map-tab" hidden {
            div.heading {
                label { "Game " input #game-number type="number" min="0" value="0"; }
                select #game-list aria-label="Choose a game by its result" {}
                span.spacer {}
                button #play-on { "Play on from here" }
                a #game-file.button download { "Download game" }
            }
            pre #game-failure.refusal hidden {}
            div #game {}
        }
    }
}

fn sweep() -> Markup {
    html! {
        div #sweep role="tabpanel" aria-labelledby="sweep-tab" hidden {
            p #no-sweep.caption { "Press Sweep on any knob to play it at several values, and see how the outcomes move." }
            form #sweep-form.heading hidden {
                h2 #swept {}
                label { span #values-label {} " " input #sweep-values required spellcheck="false"; }
                label { "Games at each " input #sweep-games type="number" min="1" required; }
                button.primary { "Sweep" }
            }
            div #sweep-results {}
        }
    }
}

fn dialogs() -> Markup {
    html! {
        dialog #naming aria-labelledby="naming-title" {
            form {
                h2 #naming-title { "Save as a new scenario" }
                p.caption { "It holds your changes, and goes in the folder where the workbench was started." }
                label { "File name " input #new-name value="mine.toml" required spellcheck="false"; }
                pre.refusal role="alert" hidden {}
                div.actions { button.close type="button" { "Cancel" } button.primary { "Save" } }
            }
        }
        @for (id, title) in [("downloads", "Download the results"), ("odds", "Play on from here")] {
            dialog id=(id) aria-labelledby={ (id) "-title" } {
                h2 id={ (id) "-title" } { (title) }
                div.content {}
                div.actions { button.close { "Close" } }
            }
        }
    }
}
