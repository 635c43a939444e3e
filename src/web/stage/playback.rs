//! Play, pause, step, reset and stop.

use super::{Phase, Stage};
use crate::web::clock::now;
use crate::web::workers::{Pool, Tempo};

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
                (self.report, self.has_news, self.read_at) = (Some(session.run.report()), true, None);
                self.enter(Phase::Stopped, pool);
            }
            (_, Phase::Refused(_)) => {}
            ("play", _) => self.start(Tempo::Playing, now(), pool),
            ("step" | "reset", _) => self.start(Tempo::Paused, now(), pool),
            ("again", _) => self.start(Tempo::Full, now(), pool),
            _ => {}
        }
    }

    pub(super) fn show_transport(&self, pool: &Pool) {
        let is_whole = self.finished_report().is_some();
        for button in self.node.all("[data-action=download]") {
            button.flag("disabled", !is_whole);
        }
        let Some(bar) = self.node.try_find(".transport") else { return };
        let session = if let Phase::Running(session) = &self.phase { Some(session) } else { None };
        let tempo = session.map(|session| session.tempo);
        let progress = session.map_or(0.0, |session| session.run.progress());
        let is_parked = session.is_some_and(|session| !pool.is_working(session.id));
        let state = match self.phase {
            Phase::Running(_) if tempo == Some(Tempo::Paused) && is_parked => "Paused".to_owned(),
            Phase::Running(_) => format!("{}%", (100.0 * progress) as u32),
            Phase::Stopped => "Stopped: these results are incomplete".to_owned(),
            _ => String::new(),
        };
        bar.find(".state").text(&state);
        bar.find("progress").attr("value", &progress.to_string());
        let is_watched = self.experiment.as_ref().is_some_and(|experiment| experiment.is_watched());
        bar.find(".frames").flag("hidden", !is_watched || matches!(self.phase, Phase::Refused(_)));
        let is_moving = matches!(tempo, Some(Tempo::Full | Tempo::Playing));
        let (label, icon) = if is_moving { ("Pause", "#icon-pause") } else { ("Play", "#icon-play") };
        bar.find("[data-action=play] span").text(label);
        bar.find("[data-action=play] use").attr("href", icon);
        bar.find("[data-action=finish]").flag("disabled", matches!(tempo, None | Some(Tempo::Full)));
        bar.find("[data-action=again]").flag("hidden", !matches!(self.phase, Phase::Stopped | Phase::Failed));
    }
}
