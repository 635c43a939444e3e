//! One card of a view: a figure, a table or a note.

use super::{Figure, Table};

/// A titled figure, table or note.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    /// Stable, lower-case and hyphenated: it names the panel in links and exported files.
    pub id: String,
    pub title: String,
    /// What the panel shows, in a sentence or two. It is also a figure's text alternative.
    pub caption: String,
    pub body: Body,
    /// Keys of the settings that change only how this panel is drawn; their controls sit on it.
    pub controls: Vec<&'static str>,
    /// Whether the panel takes a whole row where two would fit.
    pub wide: bool,
    pub heading: Heading,
    /// The keys that ask for the panel, each with a word of its value, or nothing if any value does.
    answers: Vec<(&'static str, &'static str)>,
}

/// The groups of panels, in their usual order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Heading {
    Results,
    Analysis,
    Learning,
    CloseUp,
}

impl Heading {
    pub(crate) fn title(self) -> &'static str {
        ["Results", "Analysis", "Learning", "Inside a learner"][self as usize]
    }

    pub(crate) fn id(self) -> &'static str {
        ["results", "analysis", "learners", "close-up"][self as usize]
    }
}

/// The content of a [`Panel`]. A note's text is its caption.
#[derive(Clone, Debug)]
pub(crate) enum Body {
    Figure(Box<Figure>),
    Table(Table),
    Note(Tone),
}

/// How much attention a note asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Warning,
}

impl Panel {
    fn new(id: impl Into<String>, title: impl Into<String>, body: Body) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            caption: String::new(),
            body,
            controls: Vec::new(),
            wide: false,
            heading: Heading::Results,
            answers: Vec::new(),
        }
    }

    pub(crate) fn figure(id: impl Into<String>, title: impl Into<String>, figure: Figure) -> Self {
        Self::new(id, title, Body::Figure(Box::new(figure)))
    }

    pub(crate) fn table(id: impl Into<String>, title: impl Into<String>, table: Table) -> Self {
        Self::new(id, title, Body::Table(table)).wide()
    }

    pub(crate) fn note(id: impl Into<String>, title: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(id, title, Body::Note(Tone::Plain)).caption(text).wide()
    }

    pub(crate) fn warning(id: impl Into<String>, title: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(id, title, Body::Note(Tone::Warning)).caption(text).wide()
    }

    pub(crate) fn caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = caption.into();
        self
    }

    /// Puts the control of a drawing-only setting, such as a log axis or a scrubber, on the panel.
    pub(crate) fn control(mut self, key: &'static str) -> Self {
        self.controls.push(key);
        self
    }

    pub(crate) fn under(mut self, heading: Heading) -> Self {
        self.heading = heading;
        self
    }

    /// Says that a link asks for this panel with `key` and a value that holds `word`.
    pub(crate) fn answers(mut self, key: &'static str, word: &'static str) -> Self {
        self.answers.push((key, word));
        self
    }

    pub(crate) fn is_answer_to(&self, key: &str, value: &str) -> bool {
        self.answers.iter().any(|answer| answer.0 == key && value.to_ascii_lowercase().contains(answer.1))
    }

    pub(crate) fn wide(mut self) -> Self {
        self.wide = true;
        self
    }
}
