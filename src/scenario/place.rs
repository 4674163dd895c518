//! Where something was written, and errors that point there.

use std::{fmt::Display, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{
    error::Error,
    wording::{printable, quoted},
};

#[derive(Debug)]
pub struct Source {
    pub medium: Medium,
    /// `None` for a command-line flag.
    pub path: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    File,
    /// A file that a command wrote with its results, and that nobody has edited.
    Saved,
    Sheet,
    Flag,
}

#[derive(Clone, Debug)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Option<Range<usize>>) -> Self {
        let Range { start, end } = span.unwrap_or_default();
        let span = source.text.floor_char_boundary(start)..source.text.ceil_char_boundary(end);
        Self { source: Arc::clone(source), span }
    }

    /// All of an argument on the command line.
    pub fn of_argument(text: &str) -> Self {
        Self::new(
            &Arc::new(Source { medium: Medium::Flag, path: None, text: text.into() }),
            Some(0..text.len()),
        )
    }

    pub fn is_flag(&self) -> bool {
        self.source.medium == Medium::Flag
    }

    pub fn is_saved(&self) -> bool {
        self.source.medium == Medium::Saved
    }

    /// Whether it was laid over the scenario's files, by a sheet or a flag.
    pub fn is_adjustment(&self) -> bool {
        matches!(self.source.medium, Medium::Sheet | Medium::Flag)
    }

    pub fn is_in_same_text(&self, other: &Self) -> bool {
        self.source.text == other.source.text
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// The part `span` of the string `text` that stands here; all of it, if escapes have moved its characters.
    pub fn within(&self, text: &str, span: &Range<usize>) -> Self {
        match self.source.text[self.span.clone()].find(text).map(|offset| self.span.start + offset) {
            Some(start) => Self::new(&self.source, Some(start + span.start..start + span.end)),
            None => self.clone(),
        }
    }

    /// All of the string `text` that stands here.
    pub fn around(&self, text: &str) -> Self {
        self.within(text, &(0..text.len()))
    }

    /// `file:line`, or the flag.
    pub fn brief(&self) -> String {
        match &self.source.path {
            Some(path) => format!("{}:{}", printable(path), line_at(&self.source.text, self.span.start)),
            None => quoted(&self.source.text),
        }
    }

    /// The whole line on which this starts.
    pub fn line(&self) -> &str {
        let start = self.before().rfind('\n').map_or(0, |newline| newline + 1);
        self.source.text[start..].lines().next().unwrap_or_default()
    }

    /// The cause on one line, then the source with this place underlined.
    pub fn error(&self, cause: impl Display) -> Error {
        // The renderer keeps a record of every line that it is given, so it gets only those nearby.
        const LONGEST_SPAN: usize = 1 << 16;
        let text = &self.source.text;
        let span_end = text.floor_char_boundary(self.span.end.min(self.span.start + LONGEST_SPAN));
        let start = self.before().rmatch_indices('\n').nth(1).map_or(0, |(newline, _)| newline + 1);
        let end = text[span_end..].find('\n').map_or(text.len(), |newline| span_end + newline + 1);
        let snippet = Snippet::source(&text[start..end])
            .line_start(line_at(text, start))
            .path(self.source.path.as_deref().map(printable))
            .line_numbering(!self.is_flag())
            .annotation(AnnotationKind::Primary.span(self.span.start - start..span_end - start));
        let picture = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        let mut lines = vec![printable(&cause.to_string())];
        lines.extend(picture.lines().map(printable));
        Error::Input(lines.join("\n"))
    }

    fn before(&self) -> &str {
        &self.source.text[..self.span.start]
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1
}

/// Gathers mistakes, so that a file with several is mended in one go.
#[derive(Default)]
pub struct Mistakes(Vec<String>);

impl Mistakes {
    const MOST: usize = 10;

    /// Fails at once when there are already enough to report.
    pub fn note<T>(&mut self, outcome: Result<T, Error>) -> Result<(), Error> {
        if let Err(message) = outcome.map_err(|error| error.to_string())
            && !self.0.contains(&message)
        {
            self.0.push(message);
        }
        if self.0.len() < Self::MOST { Ok(()) } else { self.finish() }
    }

    pub fn finish(&self) -> Result<(), Error> {
        if self.0.is_empty() { Ok(()) } else { Err(Error::Input(self.0.join("\n\nerror: "))) }
    }
}
