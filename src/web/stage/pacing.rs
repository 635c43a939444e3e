//! When a stage shows and draws its results, so that the page stays quick and the workers keep their cores.

use super::{Phase, Stage};
use crate::figure::Theme;
use crate::link::Link;
use crate::web::clock::now;
use crate::web::workers::{Pool, Tempo};

/// Results on their way are shown at most this often, and for at most a tenth of the time.
const REFRESH_MS: f64 = 80.0;
const REFRESH_SHARE: f64 = 10.0;
/// Figures in sight may run this far past a turn's deadline, so that they change together.
const OVERTIME_MS: f64 = 16.0;

impl Stage {
    /// Shows what is new and draws what is due, until `deadline`. Returns when to come back.
    pub fn refresh(&mut self, page: &Link, theme: Theme, deadline: f64, pool: &mut Pool) -> Option<f64> {
        let start = now();
        let shows_news = self.has_news && (self.show_from..deadline + OVERTIME_MS).contains(&start);
        if shows_news {
            self.show_news(page, pool);
        }
        let is_drawn = self.draw(theme, deadline);
        if shows_news {
            // A young run is shown sooner, as its exact curves arrive one after another.
            let age = self.read_at.map_or(0.0, |read_at| start - read_at);
            self.show_from = now() + REFRESH_MS.max(REFRESH_SHARE * (now() - start)).min(age);
        }
        if is_drawn && !self.has_news && matches!(self.phase, Phase::Finished) {
            self.measure("experiment");
            self.read_at = None;
        }
        self.show_transport(pool);
        if is_drawn { self.has_news.then_some(self.show_from) } else { Some(start) }
    }

    /// Draws the figures that have changed, those in sight first. Says whether it got through them.
    fn draw(&mut self, theme: Theme, deadline: f64) -> bool {
        // At full speed, a figure out of sight would be out of date before anyone saw it.
        let is_hurrying = matches!(&self.phase, Phase::Running(session) if session.tempo == Tempo::Full);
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
