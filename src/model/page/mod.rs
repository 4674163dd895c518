//! What a report says and shows, as plain data.

pub mod chart;
pub mod outcomes;

use chart::Chart;

use crate::named::named;

#[derive(Default)]
pub struct Page {
    pub findings: Vec<Finding>,
    pub figures: Vec<Figure>,
    /// The figures that the workbench shows first, and the view that each opens on.
    pub watched: Vec<Link>,
}

pub struct Finding {
    pub tone: Tone,
    /// One plain sentence.
    pub headline: String,
    pub evidence: String,
    pub link: Link,
}

/// Where a finding is shown. It is made from a figure's id, or from that and a subject.
pub struct Link {
    figure: &'static str,
    /// The name of a view, or the label of a row in one. Without it, the link is to the first view.
    subject: Option<String>,
}

impl From<&'static str> for Link {
    fn from(figure: &'static str) -> Self {
        Self { figure, subject: None }
    }
}

impl From<(&'static str, &str)> for Link {
    fn from((figure, subject): (&'static str, &str)) -> Self {
        Self { figure, subject: Some(subject.into()) }
    }
}

named! {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Tone {
        Problem,
        Good,
        /// The games are too few to tell.
        Unsure,
        Fact,
    }
}

impl Tone {
    pub fn label(self) -> &'static str {
        match self {
            Self::Problem => "Look into",
            Self::Good => "Good",
            Self::Unsure => "Undecided",
            Self::Fact => "Finding",
        }
    }
}

pub struct Figure {
    pub id: &'static str,
    pub title: String,
    pub caption: String,
    /// The reader picks one. The first is shown at first, and is the one in the workbook.
    pub views: Vec<View>,
}

pub struct View {
    pub name: String,
    /// If there are any, the panels are a square with these names down the side and along the top.
    /// They run row by row, and leave out the diagonal.
    pub square: Vec<String>,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub title: String,
    pub chart: Chart,
}

impl Panel {
    pub fn new(title: impl Into<String>, chart: Chart) -> Self {
        Self { title: title.into(), chart }
    }
}

impl View {
    /// Leaves out the panels that have nothing to show.
    pub fn new(name: impl Into<String>, panels: impl IntoIterator<Item = Panel>) -> Self {
        let panels = panels.into_iter().filter(|panel| !panel.chart.is_empty()).collect();
        Self { name: name.into(), square: Vec::new(), panels }
    }

    pub fn of(name: impl Into<String>, chart: Chart) -> Self {
        Self::new(name, [Panel::new("", chart)])
    }

    fn has_row(&self, label: &str) -> bool {
        self.panels.iter().any(|panel| match &panel.chart {
            Chart::Intervals(chart) => chart.rows.iter().any(|row| row.label == label),
            _ => false,
        })
    }
}

/// What some results come to. It is worded once, for the closing screen and for the page.
pub struct Conclusion {
    pub tone: Tone,
    /// One plain sentence.
    pub headline: String,
    /// Whole sentences.
    pub evidence: Vec<String>,
}

impl Conclusion {
    pub fn new(tone: Tone, headline: impl Into<String>) -> Self {
        Self { tone, headline: headline.into(), evidence: Vec::new() }
    }

    pub fn because(mut self, evidence: impl Into<String>) -> Self {
        self.evidence.push(evidence.into());
        self
    }

    /// The headline, then the evidence.
    pub fn lines(self) -> Vec<String> {
        [vec![self.headline], self.evidence].concat()
    }
}

impl Page {
    pub fn conclude(&mut self, link: impl Into<Link>, conclusion: Conclusion) {
        self.find(conclusion.tone, link, conclusion.headline, conclusion.evidence.join(" "));
    }

    pub fn find(&mut self, tone: Tone, link: impl Into<Link>, headline: impl Into<String>, evidence: String) {
        self.findings.push(Finding { tone, headline: headline.into(), evidence, link: link.into() });
    }

    /// The figure that a link leads to, and the place of its view. `None` if the page draws no such thing.
    pub fn follow(&self, link: &Link) -> Option<(&Figure, usize)> {
        let figure = self.figures.iter().find(|figure| figure.id == link.figure)?;
        let Some(subject) = &link.subject else { return Some((figure, 0)) };
        let named = figure.views.iter().position(|view| view.name == *subject);
        Some((figure, named.or_else(|| figure.views.iter().position(|view| view.has_row(subject)))?))
    }

    pub fn show(&mut self, id: &'static str, title: &str, caption: &str, chart: Chart) {
        self.show_views(id, title, caption, [View::of("", chart)]);
    }

    /// A figure with nothing to show is left out.
    pub fn show_views(
        &mut self,
        id: &'static str,
        title: &str,
        caption: &str,
        views: impl IntoIterator<Item = View>,
    ) {
        let views: Vec<View> = views.into_iter().filter(|view| !view.panels.is_empty()).collect();
        if !views.is_empty() {
            let (title, caption) = (title.into(), caption.into());
            self.figures.push(Figure { id, title, caption, views });
        }
    }
}
