//! HTTP: the page, its one address for questions, and downloads.

use std::{fs::File, io::Read};

use serde_json::json;
use tiny_http::{Header, Method, Request, Response, ResponseBox};

use super::{Workbench, api, locked, page};
use crate::{
    error::{Error, Result},
    report::viewer,
};

/// More than the longest value that a key takes.
const MOST_BYTES: u64 = 1 << 20;

const TEXT: &str = "text/plain; charset=utf-8";
const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";

pub fn answer(bench: &Workbench, mut request: Request) {
    let given = |name: &'static str| {
        request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
    };
    let method = request.method().clone();
    let path = bench
        .guard
        .admit(request.url(), given("Host"), given("Origin"), method != Method::Get)
        .map(String::from);
    let mut response = match (method, path.as_deref()) {
        (_, None) => {
            reply(403, TEXT, "Open the whole address that candlesim serve printed. It is new each time.")
        }
        (Method::Get, Some("")) => reply(200, HTML, page::render()),
        // A refusal is an answer too, and a browser would log any other status as a fault.
        (Method::Post, Some("api")) => {
            let answer =
                ask(bench, &mut request).unwrap_or_else(|error| json!({ "refusal": message(&error) }));
            reply(200, JSON, answer.to_string())
        }
        (Method::Get, Some(path)) => {
            download(bench, path).unwrap_or_else(|error| reply(404, TEXT, message(&error)))
        }
        _ => reply(405, TEXT, "The workbench has no such request."),
    };
    for (name, value) in [
        ("Cache-Control", "no-store"),
        ("Content-Security-Policy", "frame-ancestors 'none'"),
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ] {
        response.add_header(header(name, value));
    }
    // The tab may have been closed.
    drop(request.respond(response));
}

/// As the terminal would have it, but for the heading.
pub fn message(error: &Error) -> String {
    match error {
        Error::Interrupted => "Stopped.".into(),
        _ => error.report().trim_start_matches("error: ").into(),
    }
}

fn ask(bench: &Workbench, request: &mut Request) -> Result<serde_json::Value> {
    let mut body = Vec::new();
    request.as_reader().take(MOST_BYTES).read_to_end(&mut body).map_err(Error::io("read", "the request"))?;
    let question = serde_json::from_slice(&body);
    api::answer(
        bench,
        question.map_err(|error| Error::Input(format!("the workbench cannot read that request: {error}")))?,
    )
}

fn download(bench: &Workbench, path: &str) -> Result<ResponseBox> {
    let game = path.strip_prefix("game-").and_then(|rest| rest.strip_suffix(".html")?.parse().ok());
    let response = if let Some(game) = game {
        reply(200, HTML, viewer::render(api::show(bench, game)?).0)
    } else {
        let (folder, files) = &*locked(&bench.downloads);
        let listed = files.iter().find(|file| path.strip_prefix("results/") == Some(file));
        let file = folder.join(listed.ok_or_else(|| Error::Input("The workbench has no such file.".into()))?);
        let opened = File::open(&file).map_err(Error::io("read", &file))?;
        Response::from_file(opened).with_header(header("Content-Type", "application/octet-stream")).boxed()
    };
    Ok(response.with_header(header("Content-Disposition", "attachment")))
}

fn reply(status: u16, kind: &str, body: impl Into<Vec<u8>>) -> ResponseBox {
    let response = Response::from_data(body).with_chunked_threshold(usize::MAX).with_status_code(status);
    response.with_header(header("Content-Type", kind)).boxed()
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("every header is a constant")
}
