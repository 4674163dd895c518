//! One game on its map: as data for the workbench, and as one HTML file.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use maud::html;
use serde::Serialize;

use super::document::{BASICS, Document, OFFLINE};
use crate::model::{Chronicle, page::chart::Colour, playback::Playback};

pub const STYLE: &str = include_str!("assets/viewer.css");
pub const SCRIPTS: &[&str] = &[
    include_str!("assets/layout.js"),
    include_str!("assets/board.js"),
    include_str!("assets/timeline.js"),
    include_str!("assets/standings.js"),
    include_str!("assets/story.js"),
    include_str!("assets/viewer.js"),
];

/// Small enough to send by mail.
const MOST_BYTES: usize = 2_000_000;

#[derive(Serialize)]
pub struct Showing {
    pub title: String,
    /// One for each faction.
    pub colours: Vec<Colour>,
    pub playback: Playback,
    pub chronicle: Chronicle,
}

/// The page and, for a game too long or a map too large to fit, what it lacks.
pub fn render(mut showing: Showing) -> (String, Option<String>) {
    let whole = page(&showing);
    if whole.len() <= MOST_BYTES {
        return (whole, None);
    }
    let choice = showing.playback.choice_kind;
    showing.chronicle.entries.retain(|entry| entry.kind != choice);
    showing.playback.frames.iter_mut().for_each(|frame| frame.beliefs.clear());
    let shorter = page(&showing);
    let still = if shorter.len() > MOST_BYTES { ", and is still over 2 MB" } else { " to stay under 2 MB" };
    (
        shorter,
        Some(format!(
            "this game is so large that the page leaves out the options weighed and the fog{still}"
        )),
    )
}

fn page(showing: &Showing) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let json = serde_json::to_vec(showing).expect("a game has only text keys");
    let packed = packer.write_all(&json).and_then(|()| packer.finish()).expect("memory takes any write");
    let body = html! {
        main #game.alone {
            h1 { (showing.title) }
            noscript { p { "The map needs JavaScript: open this file in a browser." } }
        }
    };
    let json = serde_json::json!({ "packed": STANDARD.encode(packed) }).to_string();
    let scripts = &[BASICS, SCRIPTS, &[include_str!("assets/replay.js")]].concat();
    Document { title: &showing.title, policy: OFFLINE, styles: &[STYLE], body, json, scripts }.render()
}
