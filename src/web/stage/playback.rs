//! Play, pause, step, reset and stop.

use super::{Phase, Stage};
use crate::web::clock::now;
use crate::web::dom::Node;
use crate::web::workers::{Pool, Tempo};

const PROGRESS_MS: f64 = 500.0;

/// All that the buttons and the progress bar show. They are touched only when it changes.
#[derive(Clone, Copy, PartialEq)]
pub struct Transport {
    is_whole: bool,
    is_watched: bool,
    /// `None` unless a run is under way.
    tempo: Option<Tempo>,
    percent: u8,
    remark: &'static str,
    can_run_again: bool,
}

impl Stage {
    /// Obeys one of the buttons that drive a run.
    pub fn transport(&mut self, action: &str, pool: &mut Pool) {
        match (action, &mut self.phase) {
            ("play", Phase::Running(session)) => {
                let is_paused = session.tempo == Tempo::Paused;
                session.set_tempo(pool, if is_paused { Tempo::Playing } else { Tempo::Paused });
            }
            ("step", Phase::Running(session)) => session.step(pool),
            ("finish", Phase::Running(session)) => session.set_tempo(pool, Tempo::Full),
            ("stop", Phase::Running(session)) => {
                let report = self.demo.is_none().then(|| session.run.report());
                (self.report, self.read_at) = (report, None);
                self.enter(Phase::Stopped, pool);
                self.show_again();
            }
            (_, Phase::Refused(_)) => {}
            ("play", _) => self.start(Tempo::Playing, now(), pool),
            ("step" | "reset", _) => self.start(Tempo::Paused, now(), pool),
            ("again", Phase::Stopped | Phase::Failed) => self.start(Tempo::Full, now(), pool),
            _ => {}
        }
    }

    /// Progress alone is not worth a frame of its own more often than the figures are.
    pub(super) fn show_transport(&mut self, pool: &Pool, has_frame: bool) {
        let session = if let Phase::Running(session) = &self.phase { Some(session) } else { None };
        let is_watched = self.experiment.as_ref().is_some_and(|experiment| experiment.is_watched());
        let transport = Transport {
            is_whole: self.finished_report().is_some(),
            is_watched: is_watched && !matches!(self.phase, Phase::Refused(_)),
            tempo: session.map(|session| session.tempo),
            percent: session.map_or(0, |session| (100.0 * session.run.progress()) as u8),
            remark: match &self.phase {
                Phase::Running(session) if session.tempo == Tempo::Paused && !pool.is_working(session.id) => {
                    "Paused"
                }
                Phase::Stopped => "Stopped: these results are incomplete",
                _ => "",
            },
            can_run_again: matches!(self.phase, Phase::Stopped | Phase::Failed),
        };
        let is_moot = |shown: Transport| {
            let may_wait = !has_frame && now() < self.progress_from;
            shown == transport || may_wait && transport == Transport { percent: transport.percent, ..shown }
        };
        if !self.shown_transport.is_some_and(is_moot) {
            (self.shown_transport, self.progress_from) = (Some(transport), now() + PROGRESS_MS);
            transport.show(&self.node);
        }
    }
}

impl Transport {
    fn show(self, stage: &Node) {
        stage.flag("data-busy", self.tempo.is_some());
        for button in stage.all("[data-action=download]") {
            button.flag("disabled", !self.is_whole);
        }
        let Some(bar) = stage.try_find(".transport") else { return };
        let percent = format!("{}%", self.percent);
        bar.find(".state").text(if self.remark.is_empty() && self.tempo.is_some() {
            &percent
        } else {
            self.remark
        });
        bar.find("progress").attr("value", &self.percent.to_string());
        bar.find(".frames").flag("hidden", !self.is_watched);
        let is_moving = matches!(self.tempo, Some(Tempo::Full | Tempo::Playing));
        let (label, icon) = if is_moving { ("Pause", "#icon-pause") } else { ("Play", "#icon-play") };
        bar.find("[data-action=play] span").text(label);
        bar.find("[data-action=play] use").attr("href", icon);
        bar.find("[data-action=finish]").flag("disabled", matches!(self.tempo, None | Some(Tempo::Full)));
        bar.find("[data-action=again]").flag("hidden", !self.can_run_again);
    }
}
