//! Beat the optimum: a constant rate or a drawn policy, scored exactly.

use super::{Demo, Gesture, button, show_score};
use crate::classroom::sketch::{BITS, LOWEST_RATE, Sketch};
use crate::companion::solution;
use crate::experiment::Report;
use crate::figure::draw::Point;
use crate::figure::format::{fixed, percent, significant};
use crate::figure::{Cell, Panel, Series, Style, Table};
use crate::link::{Kind, Link, LinkError, Options, Setting};
use crate::web::dom::Node;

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
    is_revealed: bool,
    /// Where the stroke in progress has got to.
    pen: Point,
    /// The state that the arrow keys change, once they are in use.
    caret: Option<usize>,
}

pub fn beat() -> Box<dyn Demo> {
    Box::new(Beat { sketch: Sketch::flat(1.0), is_revealed: false, pen: (0.0, 1.0), caret: None })
}

impl Demo for Beat {
    fn settings(&self) -> &'static [&'static Setting] {
        &SETTINGS
    }

    fn read(&mut self, link: &Link) -> Result<String, LinkError> {
        // Drawing removes the constant from the link, so one that is there has been chosen since.
        self.sketch = match DRAWING.optional_text(link)?.filter(|_| link.get(RATE.key).is_none()) {
            Some(text) => Sketch::parse(text).map_err(|cause| DRAWING.error(cause))?,
            None => Sketch::flat(RATE.number(link)?),
        };
        self.is_revealed = REVEAL.integer(link)? == 1;
        let table = self.sketch.written();
        Ok(format!("n={BITS}&actions=continuous&policy={CONSTANT}&table={table}"))
    }

    fn show(&mut self, stage: &Node, report: &Report) -> Option<Vec<Panel>> {
        let [own, constant, exact] = [DRAWN, CONSTANT, "exact"].map(|name| solution(report, name));
        let (own, constant, exact) = (own?.evaluation.expected_time, constant?, exact?);
        let gap = |time: f64| time / exact.evaluation.expected_time - 1.0;
        let remark = match gap(own) {
            f64::INFINITY => "This policy may never finish: at some fitness its rate cannot gain.".to_owned(),
            gap => format!("iterations on average, which is {} more than the optimum.", percent(gap)),
        };
        show_score(stage, &fixed(own, 1), &remark);
        button(stage, "reveal").text(if self.is_revealed {
            "Hide the optimum"
        } else {
            "Reveal the optimum"
        });

        let mut figure = self.sketch.figure();
        let mut caption = "Drag across the figure to draw, or use the arrow keys.".to_owned();
        if let Some(state) = self.caret {
            let rate = self.sketch.rates()[state];
            figure = figure.with(Series::points("Yours", Style::Nth(0), [rate]).at([state as f64]));
            caption = format!(
                "At fitness {state} your rate is {rate}. Up and down change it; left and right move."
            );
        }
        stage.find("[data-caret]").text(if self.caret.is_some() { &caption } else { "" });
        let mut panels = Vec::new();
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
        panels.push(Panel::figure("drawing", "Your policy", figure).caption(caption));
        Some(panels)
    }

    fn respond(&mut self, gesture: Gesture, link: &mut Link) -> bool {
        let (before, state) = (self.sketch.clone(), self.caret.unwrap_or(BITS - 1));
        let rate = self.sketch.rates()[state];
        match gesture {
            Gesture::Button("reveal") => link.set_all(REVEAL.key, (!self.is_revealed).then_some("1")),
            Gesture::Button(_) => SETTINGS.iter().for_each(|setting| link.remove(setting.key)),
            Gesture::Touch(at) | Gesture::Drag(at) | Gesture::Release(at) => {
                self.sketch.stroke(if matches!(gesture, Gesture::Touch(_)) { at } else { self.pen }, at);
                (self.pen, self.caret) = (at, None);
            }
            Gesture::Key(key @ ("ArrowUp" | "ArrowDown")) => {
                self.sketch.set(state, if key == "ArrowUp" { rate * NUDGE } else { rate / NUDGE });
                self.caret = Some(state);
            }
            Gesture::Key("ArrowLeft") => self.caret = Some(state.saturating_sub(1)),
            Gesture::Key("ArrowRight") => self.caret = Some((state + 1).min(BITS - 1)),
            Gesture::Key(_) | Gesture::Tick => return false,
        }
        if self.sketch != before {
            link.remove(RATE.key);
            link.set(DRAWING.key, &self.sketch.written());
        }
        true
    }
}
