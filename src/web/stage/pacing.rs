//! When a stage shows and draws its results, so that the page stays quick and the workers keep their cores.

use super::{Phase, Stage};
use crate::figure::Theme;
use crate::link::Link;
use crate::web::clock::now;
use crate::web::workers::{Pool, Tempo};

/// A run's first picture waits for the run to finish, which spares a flicker: this long on a stage
/// that is empty, and where a picture that grew would move the page; for one frame under a finger.
const FIRST_GRACE_MS: f64 = 250.0;
const GRACE_MS: f64 = 120.0;
const FRAME_MS: f64 = 16.0;
/// The picture of the last link fades if no new one has come by then.
const DIM_MS: f64 = 250.0;
/// Under a finger, the slower jobs wait this long, since its next move would cancel them.
const REST_MS: f64 = 60.0;
/// At full speed, results on their way are shown at most this often, and for a tenth of the time.
const REFRESH_MS: f64 = 150.0;
const REFRESH_SHARE: f64 = 10.0;
/// They wait this many times as long if every worker is busy, since painting then takes a core from one of them.
const CROWDED_FACTOR: f64 = 3.0;
/// Figures in sight may run this far past a turn's deadline, so that they change together.
const OVERTIME_MS: f64 = FRAME_MS;

impl Stage {
    /// Shows what is new and draws what is due, until `deadline`. Returns when to come back.
    pub fn refresh(&mut self, page: &Link, theme: Theme, deadline: f64, pool: &mut Pool) -> Option<f64> {
        let start = now();
        let shows_news = self.has_news && (self.show_from..deadline + OVERTIME_MS).contains(&start);
        if shows_news {
            self.show_news(page, pool);
        }
        let quiet_until = self.quiet_until();
        if self.has_new_link && quiet_until.is_none() {
            self.show_controls(page);
        }
        let is_drawn = self.draw(theme, deadline);
        if shows_news {
            self.show_from = now() + self.rest_ms(now() - start, pool);
        }
        if is_drawn && !self.has_news && matches!(self.phase, Phase::Finished) {
            self.measure("experiment");
            self.read_at = None;
        }
        let dim_from = self.read_at.filter(|_| self.report.is_none()).map(|read_at| read_at + DIM_MS);
        let is_dim = self.report.is_none() && dim_from.is_none_or(|from| start >= from);
        self.node.attr("data-status", self.status()).flag("data-dim", is_dim);
        if quiet_until.is_none() {
            self.show_transport(pool, shows_news);
        }
        let news_due = if is_drawn { self.has_news.then_some(self.show_from) } else { Some(start) };
        news_due.into_iter().chain(quiet_until).chain(dim_from.filter(|_| !is_dim)).reduce(f64::min)
    }

    /// A run that is over within a frame changes the page once, and leaves the cores to the workers until then.
    fn quiet_until(&self) -> Option<f64> {
        let has_nothing_yet = self.is_hurrying() && self.report.is_none() && !self.cards.is_empty();
        self.read_at.map(|read_at| read_at + FRAME_MS).filter(|&end| has_nothing_yet && now() < end)
    }

    pub(super) fn hold_ms(&self, tempo: Tempo) -> f64 {
        if self.is_dragged && tempo == Tempo::Full { REST_MS } else { 0.0 }
    }

    pub(super) fn grace_ms(&self, tempo: Tempo) -> f64 {
        match self.cards.is_empty() {
            true => FIRST_GRACE_MS,
            false if self.is_dragged || tempo != Tempo::Full => FRAME_MS,
            false => GRACE_MS,
        }
    }

    /// How long to leave the workers in peace after a refresh that took `cost_ms`.
    fn rest_ms(&self, cost_ms: f64, pool: &Pool) -> f64 {
        let is_crowded = matches!(&self.phase, Phase::Running(session) if pool.vacancy(session.id).is_none());
        let usual = REFRESH_MS.max(REFRESH_SHARE * cost_ms) * if is_crowded { CROWDED_FACTOR } else { 1.0 };
        match self.read_at {
            _ if !self.is_hurrying() => cost_ms + FRAME_MS,
            // Exact curves arrive one after another, so a young run is looked at again soon.
            Some(read_at) if self.is_dragged => usual.min((now() - read_at) / 2.0),
            _ => usual,
        }
    }

    fn is_hurrying(&self) -> bool {
        matches!(&self.phase, Phase::Running(session) if session.tempo == Tempo::Full)
    }

    /// Draws the figures that have changed, those in sight first. Says whether it got through them.
    fn draw(&mut self, theme: Theme, deadline: f64) -> bool {
        // At full speed, a figure out of sight would be out of date before anyone saw it.
        let is_hurrying = self.is_hurrying();
        for (in_sight, deadline) in [(true, deadline + OVERTIME_MS), (false, deadline)] {
            let due = self.cards.iter_mut().filter(|card| card.needs_drawing());
            for card in due.filter(|card| if in_sight { card.is_in_sight() } else { !is_hurrying }) {
                if now() > deadline {
                    return false;
                }
                card.draw(theme);
            }
        }
        true
    }
}
