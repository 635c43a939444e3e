//! Reset, play, pause, step and finish. They only move the link's `step`, so nothing is ever discarded.

use crate::experiment::STEP;
use crate::experiment::learning::HISTORY;
use crate::link::Link;
use crate::views::Timeline;
use crate::web::browser::clock::now;

const BEAT_MS: f64 = 110.0;
/// A beat covers one more step for every so many behind it, so that a thousand take seconds.
const QUICKENING: usize = 20;

#[derive(Clone, Copy)]
pub(crate) enum PlaybackButton {
    Reset,
    PlayOrPause,
    Step,
    Finish,
}

impl PlaybackButton {
    pub(crate) fn named(action: &str) -> Option<Self> {
        let all = [
            ("reset", Self::Reset),
            ("play", Self::PlayOrPause),
            ("step", Self::Step),
            ("finish", Self::Finish),
        ];
        all.into_iter().find(|(name, _)| *name == action).map(|(_, button)| button)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Still,
    Playing {
        next_beat: f64,
    },
    /// The workers wait too.
    Paused,
}

/// The steps that a run has so far, and its link.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub timeline: Option<&'a Timeline>,
    pub link: &'a Link,
    pub is_running: bool,
}

impl Position<'_> {
    /// Whether figures show the latest step, whichever that comes to be.
    pub(crate) fn follows_run(self) -> bool {
        self.link.get(STEP.key).or(self.link.get(HISTORY.key)).is_none()
    }

    /// Whether nothing is left to move on to.
    pub(crate) fn is_at_end(self) -> bool {
        !self.is_running && self.timeline.is_none_or(|timeline| timeline.index + 1 == timeline.steps.len())
    }

    fn index(self) -> usize {
        self.timeline.map_or(0, |timeline| timeline.index)
    }

    /// The link at the step with this index. Past the last, it asks a run under way for one more.
    pub(crate) fn at(self, index: usize) -> Link {
        let steps = self.timeline.map_or(&[][..], |timeline| &timeline.steps);
        self.with(match steps.get(index) {
            _ if !self.is_running && index + 1 >= steps.len() => None,
            Some(&step) => Some(step),
            None => Some(steps.last().map_or(0, |last| last + 1)),
        })
    }

    fn with(self, step: Option<u64>) -> Link {
        let mut link = self.link.clone();
        link.remove(HISTORY.key);
        link.set_all(STEP.key, step.map(|step| step.to_string()).as_deref());
        link
    }

    /// Whether the run has come as far as the link asks.
    fn is_reached(self) -> bool {
        let asked = STEP.optional_integer(self.link).ok().flatten();
        asked.is_none_or(|asked| self.timeline.is_some_and(|timeline| timeline.steps.last() >= Some(&asked)))
    }
}

#[derive(Default)]
pub(crate) struct Playback(Mode);

impl Playback {
    /// Returns the view's link after the press.
    pub(crate) fn press(&mut self, button: PlaybackButton, position: Position) -> Link {
        let (mode, link) = match button {
            PlaybackButton::Reset => (self.at_rest(), position.at(0)),
            PlaybackButton::Step => (self.at_rest(), position.at(position.index() + 1)),
            PlaybackButton::Finish => (Mode::Still, position.with(None)),
            PlaybackButton::PlayOrPause if self.is_moving(position) => {
                (Mode::Paused, position.with(position.timeline.map(Timeline::step)))
            }
            PlaybackButton::PlayOrPause => {
                let from = if position.is_at_end() { 0 } else { position.index() };
                (Mode::Playing { next_beat: now() + BEAT_MS }, position.at(from))
            }
        };
        self.0 = mode;
        link
    }

    fn at_rest(&self) -> Mode {
        if self.0 == Mode::Paused { Mode::Paused } else { Mode::Still }
    }

    pub(crate) fn stop_playing(&mut self) {
        self.0 = self.at_rest();
    }

    /// The view's next link, if it plays and the time has come.
    pub(crate) fn tick(&mut self, position: Position) -> Option<Link> {
        self.next_beat().filter(|&beat| now() >= beat)?;
        self.0 = Mode::Playing { next_beat: now() + BEAT_MS };
        let next = position.index() + 1 + position.index() / QUICKENING;
        let last = position.timeline.map_or(0, |timeline| timeline.steps.len() - 1);
        if next >= last && !position.is_running {
            self.0 = Mode::Still;
        }
        Some(position.at(next.min(last)))
    }

    pub(crate) fn next_beat(&self) -> Option<f64> {
        if let Mode::Playing { next_beat } = self.0 { Some(next_beat) } else { None }
    }

    /// Whether the figures move by themselves.
    pub(crate) fn is_moving(&self, position: Position) -> bool {
        match self.0 {
            Mode::Still => position.is_running && position.follows_run(),
            Mode::Playing { .. } => true,
            Mode::Paused => false,
        }
    }

    /// Whether the workers should wait.
    pub(crate) fn holds_run(&self, position: Position) -> bool {
        self.0 == Mode::Paused && position.is_running && position.is_reached()
    }
}
