//! Which column of a policy table holds what.

use super::rows::{Row, is_missing, is_number};
use crate::support::parse::parse_integer;
use crate::support::text::{shorten, spell_out};

/// The number by which a table lists its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index {
    State,
    /// n − s.
    Distance,
    /// On some problems this is the state.
    Fitness,
}

impl Index {
    /// Where a table has several, the first counts.
    pub const ALL: [Self; 3] = [Self::State, Self::Distance, Self::Fitness];

    pub fn name(self) -> &'static str {
        ["state", "distance", "fitness"][self as usize]
    }
}

/// What a heading says of its column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Index(Index),
    Action,
    /// One of the GA's four parameters, by its place. That of the children may also be a plain `k`.
    Parameter(usize),
    /// The chance of a row's action, or the action itself in a table that has no other.
    Chance,
    Name,
    /// The labels that pandas and R give to rows.
    RowLabel,
    /// A heading that a program made up, such as `V2`.
    Default,
    Other,
}

impl Heading {
    pub fn of(title: &str) -> Self {
        // “p(s)” is no state, nor is “time (s)”.
        let title = spell_out(title.split(['(', '[']).next().unwrap_or_default());
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).collect();
        let has = |known: &[&str]| words.iter().any(|word| known.contains(word));
        match words[..] {
            _ if title.contains('=') => Self::Other,
            [] if title.is_empty() => Self::RowLabel,
            ["index" | "unnamed"] => Self::RowLabel,
            [] | ["v" | "var" | "col" | "column"] if title.ends_with(|c: char| c.is_ascii_digit()) => {
                Self::Default
            }
            ["probability" | "probabilities" | "prob" | "chance"] => Self::Chance,
            _ if has(&["mutants"]) || matches!(words[..], ["m"] | ["lambda", "m"]) => Self::Parameter(0),
            _ if has(&["alpha"]) => Self::Parameter(1),
            _ if has(&["children"]) || words == ["lambda", "c"] => Self::Parameter(2),
            _ if has(&["beta"]) => Self::Parameter(3),
            _ if has(&[
                "lambda",
                "action",
                "actions",
                "rate",
                "rates",
                "theta",
                "p",
                "k",
                "flips",
                "probability",
            ]) =>
            {
                Self::Action
            }
            ["d"] | ["n", "s"] => Self::Index(Index::Distance),
            _ if has(&["distance", "dist", "zeros", "zeroes"]) => Self::Index(Index::Distance),
            ["s"] => Self::Index(Index::State),
            _ if has(&["state", "states", "ones"]) => Self::Index(Index::State),
            _ if has(&["fitness"]) => Self::Index(Index::Fitness),
            _ if has(&["series", "name", "policy", "label"]) => Self::Name,
            _ => Self::Other,
        }
    }
}

pub struct Columns {
    pub name: Option<usize>,
    /// Without it, the rows stand in the order of their states.
    pub index: Option<(usize, Index)>,
    /// The action's one parameter, or its four.
    pub actions: Vec<usize>,
    /// In a stochastic policy, which has a row for each state and action.
    pub chance: Option<usize>,
}

impl Columns {
    /// `header` is empty if the table has none.
    pub fn find(header: &[String], body: &[Row]) -> Result<Self, String> {
        let title = |column: usize| header.get(column).map_or("", String::as_str);
        let heading = |column| if header.is_empty() { Heading::Default } else { Heading::of(title(column)) };
        let first = body.iter().find(|row| row.count_numbers() > 1).or(body.first());
        let holds_value = |cell: &str| is_number(cell) || is_missing(cell);
        let width = first.map_or(0, Row::width);
        let used: Vec<usize> = (0..width.max(header.len()))
            .filter(|&column| {
                !title(column).is_empty() || first.is_some_and(|row| holds_value(row.cell(column)))
            })
            .collect();
        let headed = |wanted: Heading| -> Result<Option<usize>, String> {
            match used.iter().filter(|&&column| heading(column) == wanted).collect::<Vec<_>>()[..] {
                [] => Ok(None),
                [&column] => Ok(Some(column)),
                ref several => {
                    let exact = ["state", "action", "name", "series"];
                    let is_exact = |column: &&&usize| exact.contains(&spell_out(title(***column)).as_str());
                    several.iter().find(is_exact).map(|&&column| Some(column)).ok_or_else(|| AMBIGUOUS.into())
                }
            }
        };
        let mut index = None;
        for kind in Index::ALL {
            if index.is_none() {
                index = headed(Heading::Index(kind))?.map(|column| (column, kind));
            }
        }
        let (action, chance) = match (headed(Heading::Action)?, headed(Heading::Chance)?) {
            (None, chance) => (chance, None),
            both => both,
        };
        if header.is_empty() && matches!(used.len(), 4 | 5) {
            let (states, actions) = used.split_at(used.len() - 4);
            return Ok(Self {
                name: None,
                index: states.first().map(|&column| (column, Index::State)),
                actions: actions.to_vec(),
                chance: None,
            });
        }
        if headed(Heading::Parameter(0))?.is_some()
            || action.is_none() && used.iter().any(|&column| matches!(heading(column), Heading::Parameter(_)))
        {
            let column = |place| {
                headed(Heading::Parameter(place))?.or(action.filter(|_| place == 2)).ok_or(FOUR.to_owned())
            };
            let actions: Vec<usize> = (0..4).map(column).collect::<Result<_, _>>()?;
            let labels = used
                .iter()
                .find(|&&column| heading(column) == Heading::RowLabel)
                .map(|&column| (column, Index::State));
            let unclear =
                used.iter().find(|&&column| heading(column) == Heading::Other).filter(|_| index.is_none());
            return match unclear {
                Some(&column) => Err(unknown_heading(title(column))),
                None => {
                    Ok(Self { name: headed(Heading::Name)?, index: index.or(labels), actions, chance: None })
                }
            };
        }
        let name = if action.is_some() { headed(Heading::Name)? } else { None };
        let is_free = |column: &usize| {
            ![action, name, chance].contains(&Some(*column)) && !matches!(heading(*column), Heading::Index(_))
        };
        let (labels, mut rest): (Vec<usize>, Vec<usize>) =
            used.iter().copied().filter(is_free).partition(|&column| heading(column) == Heading::RowLabel);
        let action = match (action, rest.len(), labels.last()) {
            (Some(action), ..) => action,
            (None, 1, _) => rest.remove(0),
            (None, 2, _) if index.is_none() => rest.remove(1),
            (None, 0, Some(&column)) if index.is_some_and(|index| index.0 < column) => column,
            (None, 0, _) => return Err("it has no column of actions; head one with “action”".into()),
            _ => return Err(AMBIGUOUS.into()),
        };
        if index.is_none() {
            let counts = |column: usize| body.iter().all(|row| parse_integer(row.cell(column)).is_ok());
            let state = match rest[..] {
                [column] if heading(column) == Heading::Default => Some(column),
                _ => match rest.iter().find(|&&column| counts(column)) {
                    Some(&column) => return Err(unknown_heading(title(column))),
                    None => labels.first().copied().filter(|&column| column != action),
                },
            };
            let has_numbers = |column: &&usize| first.is_some_and(|row| is_number(row.cell(**column)));
            if let Some(&column) = rest.iter().find(has_numbers).filter(|_| state.is_none()) {
                return Err(unknown_heading(title(column)));
            }
            index = state.map(|column| (column, Index::State));
        }
        Ok(Self { name, index, actions: vec![action], chance })
    }
}

const FOUR: &str =
    "it has only some of the GA's four parameters; give “mutants”, “alpha”, “children” and “beta”";
const AMBIGUOUS: &str = "it has more than two columns; head the two to use with “state” and “action”";

fn unknown_heading(title: &str) -> String {
    format!(
        "it is not clear what the column “{}” counts; head the states with “state”, or n − s with “distance”",
        shorten(title)
    )
}
