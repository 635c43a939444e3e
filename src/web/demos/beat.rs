//! Beat the optimum: a constant rate or a drawn policy, scored exactly.

use super::demo::{Answer, Demo, Gesture, button, score};
use crate::classroom::sketch::{BITS, LOWEST_RATE, Sketch};
use crate::companion::solution;
use crate::experiment::Report;
use crate::figure::format::{fixed, percent, significant};
use crate::figure::{Cell, Figure, Panel, Series, Style, Table};
use crate::link::{Kind, Link, LinkError, Options, Setting};
use crate::web::browser::dom::Node;
use crate::web::widgets::control::Effective;

/// What an arrow key multiplies or divides a rate by.
const NUDGE: f64 = 1.2;
/// The names that the report gives to the drawing, and to the best constant rate.
const DRAWN: &str = "table";
const CONSTANT: &str = "best-constant";

static RATE: Setting =
    Setting::new("beat.rate", "One rate for every fitness", Kind::Number { min: LOWEST_RATE, max: 1.0 })
        .default("0.1")
        .slider(LOWEST_RATE, 1.0);
static DRAWING: Setting = Setting::new("beat.drawing", "", Kind::Text(Options::Fixed(&[])));
static REVEAL: Setting = Setting::new("beat.reveal", "", Kind::Integer { min: 0, max: 1 }).default("0");
static SETTINGS: [&Setting; 3] = [&RATE, &DRAWING, &REVEAL];

struct Beat {
    sketch: Sketch,
    is_drawn: bool,
    is_revealed: bool,
    /// The state that the arrow keys change, once they are in use.
    caret: Option<usize>,
    /// The link before each change that Undo can take back, the latest last.
    earlier: Vec<Link>,
}

pub(crate) fn beat() -> Box<dyn Demo> {
    Box::new(Beat {
        sketch: Sketch::flat(1.0),
        is_drawn: false,
        is_revealed: false,
        caret: None,
        earlier: Vec::new(),
    })
}

fn is_policy(key: &str) -> bool {
    key == RATE.key || key == DRAWING.key
}

impl Beat {
    fn caret_remark(&self) -> Option<String> {
        let (state, rate) = self.caret.map(|state| (state, self.sketch.rates()[state]))?;
        Some(format!("At fitness {state} your rate is {rate}. Up and down change it; left and right move."))
    }

    fn drawing(&self, mut figure: Figure) -> Panel {
        if let Some(state) = self.caret {
            figure = figure.with(
                Series::points("Yours", Style::Nth(0), [self.sketch.rates()[state]]).at([state as f64]),
            );
        }
        let usual = || "Drag sideways across the figure to draw, or use the arrow keys.".to_owned();
        Panel::figure("drawing", "Your policy", figure).caption(self.caret_remark().unwrap_or_else(usual))
    }

    fn remember(&mut self, link: &Link) {
        let mut policy = link.clone();
        policy.retain(is_policy);
        if self.earlier.last() != Some(&policy) {
            self.earlier.push(policy);
        }
    }

    fn undo(&mut self, link: &mut Link) {
        if let Some(policy) = self.earlier.pop() {
            link.retain(|key| !is_policy(key));
            policy.pairs().for_each(|(key, value)| link.push(key, value));
        }
    }

    fn draw(&mut self, link: &mut Link, is_new: bool, change: impl FnOnce(&mut Sketch)) {
        if is_new {
            self.remember(link);
        }
        change(&mut self.sketch);
        link.remove(DRAWING.key);
        link.push(DRAWING.key, &self.sketch.written());
    }
}

impl Demo for Beat {
    fn settings(&self) -> &'static [&'static Setting] {
        &SETTINGS
    }

    fn read(&mut self, link: &Link) -> Result<String, LinkError> {
        // Of a constant and a drawing, the later in the link counts.
        self.is_drawn =
            link.pairs().map(|(key, _)| key).filter(|key| is_policy(key)).last() == Some(DRAWING.key);
        let rate = RATE.number(link)?;
        self.sketch = match DRAWING.optional_text(link)?.filter(|_| self.is_drawn) {
            Some(text) => Sketch::parse(text).map_err(|cause| DRAWING.error(cause))?,
            None => Sketch::flat(rate),
        };
        self.is_revealed = REVEAL.integer(link)? == 1;
        let table = self.sketch.written();
        Ok(format!("n={BITS}&actions=continuous&policy={CONSTANT}&table={table}"))
    }

    fn question(&self, view: &Node) -> Option<Panel> {
        button(view, "reveal").text(if self.is_revealed { "Hide the optimum" } else { "Reveal the optimum" });
        button(view, "undo").flag("disabled", self.earlier.is_empty());
        view.find("[data-caret]").text(&self.caret_remark().unwrap_or_default());
        Some(self.drawing(self.sketch.figure()))
    }

    fn answer(&mut self, report: &Report) -> Option<Answer> {
        let [own, constant, exact] = [DRAWN, CONSTANT, "exact"].map(|name| solution(report, name));
        let (own, constant, exact) = (own?.evaluation.expected_time, constant?, exact?);
        let gap = |time: f64| time / exact.evaluation.expected_time - 1.0;
        let remark = match gap(own) {
            f64::INFINITY => "This policy may never finish: at some fitness its rate cannot gain.".to_owned(),
            gap => format!("iterations on average, which is {} more than the optimum.", percent(gap)),
        };
        let (mut figure, mut panels) = (self.sketch.figure(), Vec::new());
        if self.is_revealed {
            let mut table = Table::new(["Policy", "Time", "Gap"]);
            let best = format!("Best constant, {}", significant(constant.policy.actions[0], 2));
            table.push([Cell::name("Yours", Style::Nth(0)), Cell::fixed(own, 1), Cell::percent(gap(own))]);
            for (name, style, result) in
                [(&*best, Style::Nth(1), constant), ("Optimum", Style::Optimum, exact)]
            {
                let time = result.evaluation.expected_time;
                table.push([Cell::name(name, style), Cell::fixed(time, 1), Cell::percent(gap(time))]);
                figure = figure.with(Series::steps(name, style, &result.policy.actions[..BITS]));
            }
            panels.push(Panel::table("scores", "Scores", table));
        }
        panels.push(self.drawing(figure));
        Some(Answer { panels, display: score(&fixed(own, 1), &remark) })
    }

    fn effective(&self, key: &str) -> Effective {
        match key == RATE.key && self.is_drawn {
            true => Effective::Overruled("Drawn"),
            false => Effective::AsGiven,
        }
    }

    fn respond(&mut self, gesture: Gesture, link: &mut Link) -> bool {
        let state = self.caret.unwrap_or(BITS - 1);
        match gesture {
            Gesture::Button("reveal") => link.set_all(REVEAL.key, (!self.is_revealed).then_some("1")),
            Gesture::Reveal => link.set(REVEAL.key, "1"),
            Gesture::Button("undo") | Gesture::CancelStroke => self.undo(link),
            Gesture::Button(_) => {
                self.remember(link);
                SETTINGS.iter().for_each(|setting| link.remove(setting.key));
                self.caret = None;
            }
            Gesture::Edit(key) if key == RATE.key => {
                self.remember(link);
                link.remove(DRAWING.key);
            }
            Gesture::Tap(at) => {
                return self.respond(Gesture::Stroke { from: at, to: at, is_first: true }, link);
            }
            Gesture::Stroke { from, to, is_first } => {
                self.draw(link, is_first, |sketch| sketch.stroke(from, to));
                self.caret = None;
            }
            Gesture::Key(key @ ("ArrowUp" | "ArrowDown")) => {
                let rate = self.sketch.rates()[state] * if key == "ArrowUp" { NUDGE } else { 1.0 / NUDGE };
                self.draw(link, true, |sketch| sketch.set(state, rate));
                self.caret = Some(state);
            }
            Gesture::Key("ArrowLeft") => self.caret = Some(state.saturating_sub(1)),
            Gesture::Key("ArrowRight") => self.caret = Some((state + 1).min(BITS - 1)),
            Gesture::Key(_) | Gesture::Edit(_) | Gesture::Tick => return false,
        }
        true
    }
}
