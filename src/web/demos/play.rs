//! Play the moving peak by hand, against EDO and QBEA.

use super::demo::{Answer, Demo, Gesture, button, score};
use crate::classroom::game::{Game, MOVES, Opponent};
use crate::companion::peak_result;
use crate::experiment::Report;
use crate::figure::format::number;
use crate::figure::{Panel, Style};
use crate::link::{Kind, Link, LinkError, Options, Setting};
use crate::web::browser::dom::Node;

static BIAS: Setting =
    Setting::new("bias", "Bias θb", Kind::Number { min: 0.0, max: 100.0 }).default("15").slider(0.0, 100.0);
static HISTORY: Setting = Setting::new("play.moves", "", Kind::Text(Options::Fixed(&[])));
static SETTINGS: [&Setting; 2] = [&BIAS, &HISTORY];
const CHOICES: std::ops::RangeInclusive<i8> = -10..=10;

#[derive(Default)]
struct Play {
    bias: f64,
    moves: Vec<i8>,
}

pub(crate) fn play() -> Box<dyn Demo> {
    Box::<Play>::default()
}

fn parse_move(text: &str) -> Option<i8> {
    text.trim().parse().ok().filter(|choice| CHOICES.contains(choice))
}

impl Play {
    fn game(&self) -> Game {
        Game::replay(self.bias, &self.moves.iter().copied().map(f64::from).collect::<Vec<_>>())
    }
}

impl Demo for Play {
    fn settings(&self) -> &'static [&'static Setting] {
        &SETTINGS
    }

    fn read(&mut self, link: &Link) -> Result<String, LinkError> {
        let texts = HISTORY.optional_text(link)?.into_iter().flat_map(|list| list.split(','));
        let moves = texts.map(parse_move).collect::<Option<Vec<_>>>().filter(|moves| moves.len() <= MOVES);
        let refusal = || HISTORY.error(format!("it must be up to {MOVES} whole numbers from -10 to 10"));
        *self = Self { bias: BIAS.number(link)?, moves: moves.ok_or_else(refusal)? };
        Ok(format!(
            "problem=moving-peak&bias={}&steps={MOVES}&learner=edo&learner=qbea&repeats=100",
            self.bias
        ))
    }

    fn question(&self, view: &Node) -> Option<Panel> {
        let (pad, left) = (view.find(".moves"), MOVES - self.moves.len());
        if pad.try_find("button").is_none() {
            for choice in CHOICES {
                let key = Node::new("button").attr("data-action", "demo").attr("value", &choice.to_string());
                pad.child(&key.text(&number(choice.into())));
            }
        }
        pad.all("button").iter().for_each(|key| drop(key.flag("disabled", left == 0)));
        button(view, "undo").flag("disabled", self.moves.is_empty());
        Some(self.game().landscape().caption(format!("Moves left: {left}.")))
    }

    fn answer(&mut self, report: &Report) -> Option<Answer> {
        let opponent = |key, name: &str, style| {
            let totals = peak_result(report, key)?.accumulated_reward.to_vec();
            Some(Opponent { name: name.to_owned(), style, totals })
        };
        let opponents = [opponent("edo", "EDO", Style::Nth(2))?, opponent("qbea", "QBEA", Style::Nth(0))?];
        let (game, left) = (self.game(), MOVES - self.moves.len());
        let remark = match game.last_reward() {
            None => format!("You have {MOVES} moves."),
            Some(reward) if left > 0 => format!("That move paid {}. Moves left: {left}.", number(reward)),
            Some(_) => format!(
                "The game is over. The most that anyone can collect is {}.",
                number(peak_result(report, "exact")?.total_reward?)
            ),
        };
        Some(Answer { panels: game.panels(&opponents), display: score(&number(game.total()), &remark) })
    }

    fn respond(&mut self, gesture: Gesture, link: &mut Link) -> bool {
        let mut moves = self.moves.clone();
        match gesture {
            Gesture::Button("reset") => moves.clear(),
            Gesture::Button("undo") => drop(moves.pop()),
            Gesture::Button(choice) => moves.extend(parse_move(choice)),
            Gesture::Tap((x, _)) => moves.push(x.round().clamp(-10.0, 10.0) as i8),
            _ => return false,
        }
        let list = moves.iter().take(MOVES).map(i8::to_string).collect::<Vec<_>>().join(",");
        link.set_all(HISTORY.key, Some(list.as_str()).filter(|list| !list.is_empty()));
        true
    }
}
