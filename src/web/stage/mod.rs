//! A part of the page that runs one experiment: the whole lab, or one live figure of a companion.
//!
//! Its element, `[data-stage]`, says in attributes what goes where. The stage whose name is empty
//! runs the page's link. Any other runs its `data-link`, amended by the keys `NAME.key`.

mod display;
mod pacing;
mod playback;

use super::clock::now;
use super::demos::Demo;
use super::dom::Node;
use super::route;
use super::widgets::{Card, Controls};
use super::workers::{Pool, RunId, Session, Tempo};
use crate::experiment::{Experiment, Report, Run, Update};
use crate::link::{Link, LinkError, is_page_key};

const PATIENCE_MS: f64 = 500.0;

enum Phase {
    /// For the stages before it to have their turn.
    Waiting,
    Running(Box<Session>),
    Finished,
    Stopped,
    /// The link cannot be run, because of this key.
    Refused(String),
    /// A worker has failed.
    Failed,
}

pub struct Stage {
    pub name: String,
    pub node: Node,
    /// The stage's own link, as its controls show it.
    pub link: Link,
    pub controls: Controls,
    pub cards: Vec<Card>,
    pub demo: Option<Box<dyn Demo>>,
    experiment: Option<Experiment>,
    /// The link of `experiment`, for the workers.
    source: String,
    phase: Phase,
    /// The latest results of `experiment`, and of no other.
    report: Option<Report>,
    /// The run behind `report`, once it has ended.
    ended: Option<Run>,
    /// When the link was read, until its finished figures have been drawn.
    read_at: Option<f64>,
    /// Whether there is something new to show, and the earliest time to show it.
    has_news: bool,
    show_from: f64,
    /// Whether the controls are behind the link.
    has_new_link: bool,
    /// Whether the link last changed under a finger that may still be moving.
    pub is_dragged: bool,
    shown_transport: Option<playback::Transport>,
    /// The earliest time to move the progress bar.
    progress_from: f64,
}

impl Stage {
    pub fn new(node: Node, demo: Option<Box<dyn Demo>>) -> Self {
        display::furnish(&node);
        Self {
            name: node.get("data-stage").unwrap_or_default(),
            node,
            link: Link::default(),
            controls: Controls::default(),
            cards: Vec::new(),
            demo,
            experiment: None,
            source: String::new(),
            phase: Phase::Waiting,
            report: None,
            ended: None,
            read_at: None,
            has_news: false,
            show_from: 0.0,
            has_new_link: false,
            is_dragged: false,
            shown_transport: None,
            progress_from: 0.0,
        }
    }

    /// The key of the page's link that holds one of this stage's settings.
    pub fn page_key(&self, key: &str) -> String {
        if self.name.is_empty() { key.to_owned() } else { format!("{}.{key}", self.name) }
    }

    fn own_link(&self, page: &Link) -> Link {
        let Some(base) = self.node.get("data-link") else { return page.clone() };
        let (mut link, prefix) = (route::fixed(&base), self.page_key(""));
        for (key, _) in page.pairs() {
            if let Some(own) = key.strip_prefix(&prefix) {
                link.set_all(own, page.values(key).filter(|value| !value.is_empty()));
            }
        }
        link
    }

    /// Takes up the page's link, read at `read_at`, and runs again if its experiment has changed.
    pub fn follow(&mut self, page: &Link, read_at: f64, pool: &mut Pool) {
        let link = self.own_link(page);
        let has_failed = matches!(self.phase, Phase::Refused(_) | Phase::Failed);
        if link != self.link || has_failed {
            self.link = link;
            if !matches!(self.phase, Phase::Waiting) || self.name.is_empty() {
                self.take_up(has_failed, read_at, pool);
            } else if let Err(error) = self.read() {
                self.refuse(&error, pool);
            }
        }
        self.has_new_link = true;
    }

    /// Reads the stage's link, and runs it if it is new or `afresh` is set.
    fn take_up(&mut self, afresh: bool, read_at: f64, pool: &mut Pool) {
        match self.read() {
            Err(error) => self.refuse(&error, pool),
            Ok((experiment, _)) if !afresh && self.experiment.as_ref() == Some(&experiment) => {
                self.show_again()
            }
            Ok((experiment, source)) => {
                (self.experiment, self.source) = (Some(experiment), source.to_string());
                self.start(Tempo::Full, read_at, pool);
            }
        }
    }

    /// Shows the same results afresh, after a change to how they are drawn.
    pub fn show_again(&mut self) {
        if self.report.is_some() {
            (self.has_news, self.show_from) = (true, 0.0);
        }
    }

    fn read(&mut self) -> Result<(Experiment, Link), LinkError> {
        let source = match &mut self.demo {
            Some(demo) => {
                let is_own =
                    |key: &str| is_page_key(key) || demo.settings().iter().any(|setting| setting.key == key);
                if let Some((key, _)) = self.link.pairs().find(|(key, _)| !is_own(key)) {
                    return Err(LinkError::new(key, "is not a key of this demo"));
                }
                Link::parse(&demo.read(&self.link)?)?
            }
            None => self.link.clone(),
        };
        Ok((Experiment::read(&source)?, source))
    }

    /// Drops any run, and starts the experiment from its beginning.
    fn start(&mut self, tempo: Tempo, read_at: f64, pool: &mut Pool) {
        let Some(experiment) = self.experiment.clone() else { return };
        let mut session = Session::new(experiment, self.source.clone(), tempo);
        session.hold_until = read_at + self.hold_ms(tempo);
        self.enter(Phase::Running(Box::new(session)), pool);
        self.discard_report();
        self.show_alert("", None);
        self.read_at = Some(read_at);
        self.show_from = now() + self.grace_ms(tempo);
        self.drive(pool);
    }

    fn enter(&mut self, phase: Phase, pool: &mut Pool) {
        if let Phase::Running(session) = std::mem::replace(&mut self.phase, phase) {
            self.ended = Some(session.end(pool));
        }
    }

    fn discard_report(&mut self) {
        (self.report, self.ended, self.has_news, self.read_at) = (None, None, false, None);
        self.node.flag("data-stale", true);
    }

    pub fn refuse(&mut self, error: &LinkError, pool: &mut Pool) {
        self.enter(Phase::Refused(error.key.clone()), pool);
        self.discard_report();
        self.show_alert(&error.to_string(), Some(&error.key));
    }

    pub fn fail(&mut self, message: &str, pool: &mut Pool) {
        self.enter(Phase::Failed, pool);
        self.discard_report();
        self.show_alert(message, None);
    }

    /// Ends the stage, as its view leaves the page.
    pub fn strike(mut self, pool: &mut Pool) {
        self.enter(Phase::Stopped, pool);
    }

    pub fn owns(&self, run: RunId) -> bool {
        matches!(&self.phase, Phase::Running(session) if session.id == run)
    }

    pub fn accept(&mut self, update: Update, pool: &mut Pool) {
        let Phase::Running(session) = &mut self.phase else { return };
        // A demo is shown only whole.
        self.has_news |= update.has_part() && self.demo.is_none();
        let had_picture = session.run.has_picture();
        session.run.accept(update);
        if self.is_dragged && !had_picture && session.run.has_picture() {
            self.show_from = 0.0;
        }
        if let Some(error) = session.run.refusal().cloned() {
            return self.refuse(&error, pool);
        }
        if session.run.is_done() {
            self.report = Some(session.run.report());
            self.enter(Phase::Finished, pool);
            self.show_again();
            self.measure("result");
        }
    }

    /// Starts a stage that waits for its turn, and says whether the next may start too.
    pub fn take_turn(&mut self, pool: &mut Pool) -> bool {
        if matches!(self.phase, Phase::Waiting) {
            self.take_up(true, now(), pool);
            self.has_new_link = true;
        }
        self.read_at.is_none() || self.is_slow()
    }

    /// Whether the run has gone on too long for the rest of the page to wait for it.
    pub fn is_slow(&self) -> bool {
        self.read_at.is_some_and(|read_at| now() > read_at + PATIENCE_MS)
    }

    /// Keeps the workers supplied. Returns when to come back.
    pub fn drive(&mut self, pool: &mut Pool) -> Option<f64> {
        let Phase::Running(session) = &mut self.phase else { return None };
        let beat = session.drive(pool).unwrap_or_else(|fault| {
            self.fail(&fault, pool);
            None
        });
        beat.or(self.read_at.filter(|_| !self.is_slow()).map(|read_at| read_at + PATIENCE_MS))
    }

    /// The run whose results are shown.
    pub fn run(&self) -> Option<&Run> {
        if let Phase::Running(session) = &self.phase { Some(&session.run) } else { self.ended.as_ref() }
    }

    /// The results, once they are whole.
    pub fn finished_report(&self) -> Option<&Report> {
        self.report.as_ref().filter(|_| matches!(self.phase, Phase::Finished))
    }

    /// The value of `data-status`.
    pub fn status(&self) -> &'static str {
        match self.phase {
            Phase::Refused(_) | Phase::Failed => "error",
            Phase::Finished | Phase::Stopped if self.read_at.is_none() => "done",
            _ => "running",
        }
    }

    /// Adds a User Timing measure for the page's own experiment, from when its link was read.
    fn measure(&self, name: &str) {
        if let Some(read_at) = self.read_at.filter(|_| self.name.is_empty()) {
            super::clock::measure(name, read_at);
        }
    }
}
