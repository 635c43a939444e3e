//! The bar that drives a run: the playback buttons, the slider of steps, progress and Stop.

use super::playback::{Playback, Position};
use super::runner::{Phase, Runner};
use crate::web::browser::clock::now;
use crate::web::browser::dom::Node;

/// Progress alone is not worth a frame more often than this.
const PROGRESS_MS: f64 = 500.0;

/// All that the bar shows, but for the progress.
#[derive(Clone, PartialEq)]
struct State {
    has_playback: bool,
    /// The index of the step, the last index, and the step in words.
    step: Option<(usize, usize, String)>,
    is_running: bool,
    is_moving: bool,
    is_at_end: bool,
    can_finish: bool,
    has_ended: bool,
    can_run_again: bool,
    remark: &'static str,
}

/// The page is touched only when what it shows has changed.
#[derive(Default)]
pub(crate) struct Transport {
    shown: Option<(State, u8)>,
    progress_from: f64,
}

impl Transport {
    /// `position` is `None` where the view has no playback.
    pub(crate) fn show(
        &mut self,
        view: &Node,
        runner: &Runner,
        playback: &Playback,
        position: Option<Position>,
    ) {
        let timeline = position.and_then(|position| position.timeline);
        let is_paused = runner.session().is_some_and(|session| session.is_paused());
        let state = State {
            has_playback: position.is_some(),
            step: timeline.map(|timeline| (timeline.index, timeline.steps.len() - 1, timeline.label.clone())),
            is_running: runner.session().is_some(),
            is_moving: position.is_some_and(|position| playback.is_moving(position)),
            is_at_end: position.is_none_or(Position::is_at_end),
            can_finish: is_paused || position.is_some_and(|position| !position.follows_run()),
            has_ended: runner.has_ended(),
            can_run_again: matches!(runner.phase(), Phase::Stopped(_) | Phase::Failed(_)),
            remark: match runner.phase() {
                Phase::Stopped(_) => "Stopped: these results are incomplete",
                _ if is_paused => "Paused",
                _ => "",
            },
        };
        let percent = runner.session().map_or(0, |session| (100.0 * session.run.progress()) as u8);
        let is_current =
            |(shown, then): &(State, u8)| *shown == state && (*then == percent || now() < self.progress_from);
        if !self.shown.as_ref().is_some_and(is_current) {
            state.show(view, percent);
            (self.shown, self.progress_from) = (Some((state, percent)), now() + PROGRESS_MS);
        }
    }
}

impl State {
    fn show(&self, view: &Node, percent: u8) {
        for button in view.all("[data-action=download]") {
            button.flag("disabled", !self.has_ended);
        }
        let Some(bar) = view.try_find(".transport") else { return };
        let has_percent = self.is_running && self.remark.is_empty();
        bar.find(".state").text(&if has_percent { format!("{percent}%") } else { self.remark.to_owned() });
        bar.find("progress").attr("value", &percent.to_string()).flag("hidden", !self.is_running);
        // One button does both, so that the keyboard keeps its place.
        let (label, action) = if self.can_run_again { ("Run again", "again") } else { ("Stop", "stop") };
        bar.find(".stop")
            .text(label)
            .attr("data-action", action)
            .flag("hidden", !self.is_running && !self.can_run_again);

        bar.find(".playback").flag("hidden", !self.has_playback);
        let (label, icon) = if self.is_moving { ("Pause", "#icon-pause") } else { ("Play", "#icon-play") };
        bar.find("[data-action=play] span").text(label);
        bar.find("[data-action=play] use").attr("href", icon);
        bar.find("[data-action=step]").flag("disabled", self.is_at_end);
        bar.find("[data-action=finish]").flag("disabled", !self.can_finish);
        let (index, last, label) = self.step.clone().unwrap_or_default();
        let slider = bar.find("input").attr("max", &last.to_string()).attr("aria-valuetext", &label);
        slider.field().set_value(&index.to_string());
        bar.find(".position").text(&label);
    }
}
