//! Tiny worlds whose every number can be worked out by hand.

use std::cell::RefCell;
use std::rc::Rc;

use flipwise::experiment::learning::LearnerResult;
use flipwise::experiment::{Experiment, Report};
use flipwise::learn::{
    Action, Brief, Evolution, Family, Outcome, Roster, Rules, SHARED, Seed, Spaces, State, Trainee, World,
};
use flipwise::link::{Kind, Link, Options, Setting};
use flipwise::problems::Operator;
use flipwise::random::Generator;

/// The reward and the next cell of a cell and an action. `None` is the goal.
pub type Law = fn(usize, usize, &mut Generator) -> (f64, Option<usize>);

/// Every (cell, action) that a world was asked about, in order.
pub type Log = Rc<RefCell<Vec<(usize, usize)>>>;

struct Tiny {
    law: Law,
    cells: usize,
    cell: usize,
    log: Log,
}

impl World for Tiny {
    fn starts(&self) -> usize {
        self.cells
    }

    fn restart(&mut self, start: Option<usize>, _: &mut Generator) -> State {
        self.cell = start.unwrap_or(0);
        State::of(self.cell)
    }

    fn step(&mut self, action: Action, random: &mut Generator) -> Outcome {
        let outcome = self.trial(action, random);
        self.cell = outcome.to.map_or(0, |to| to.cell);
        outcome
    }

    fn trial(&mut self, action: Action, random: &mut Generator) -> Outcome {
        self.log.borrow_mut().push((self.cell, action.index));
        let (reward, to) = (self.law)(self.cell, action.index, random);
        Outcome { reward, to: to.map(State::of) }
    }
}

/// A learner, named as in a link, in a world of its own.
pub struct Bench {
    pub trainee: Trainee,
    pub log: Log,
}

impl Bench {
    pub fn new(learner: &str, cells: usize, actions: usize, law: Law, rules: Rules, seed: u64) -> Self {
        let log = Log::default();
        let world = Box::new(Tiny { law, cells, cell: 0, log: log.clone() });
        let spaces = Spaces::new(cells, (0..actions).map(|action| action as f64).collect());
        Self { trainee: trainee(learner, Family::Bits, world, spaces, rules, seed), log }
    }

    pub fn until(&mut self, samples: u64) -> &mut Self {
        while !self.trainee.work_towards(samples) {}
        self.trainee.learner.conclude(self.trainee.environment.spaces());
        self
    }

    pub fn q(&self, cell: usize, action: usize) -> f64 {
        self.trainee.learner.q(State::of(cell), self.trainee.environment.spaces().action(action)).unwrap()
    }
}

pub fn trainee(
    name: &str,
    family: Family,
    world: Box<dyn World>,
    spaces: Spaces,
    rules: Rules,
    seed: u64,
) -> Trainee {
    static LEARNER: Setting = Setting::new("learner", "", Kind::Many(Options::Fixed(&[])));
    let roster = Roster { family, setting: &LEARNER, shared: &SHARED, others: &[] };
    let entry = roster.read(&Link::parse(&format!("learner={name}")).unwrap(), &[]).unwrap().remove(0);
    let evolution = Evolution { n: 10, operator: Operator::Standard, offspring: 1, fitness: None };
    let brief = Brief {
        evolution: (family == Family::Bits).then_some(&evolution),
        samples: 10_000_000,
        spaces: &spaces,
    };
    let recipe = (entry.kind.read)(&entry.settings, &brief).unwrap();
    Trainee::new(&recipe, world, spaces, rules, Seed { seed, learner: entry.kind.key, repeat: 0 })
}

pub fn run(link: &str) -> Report {
    Experiment::parse(link)
        .and_then(|experiment| experiment.run())
        .unwrap_or_else(|error| panic!("{link}: {error}"))
}

/// The learners' results of a link on bit strings.
pub fn learned(link: &str) -> Vec<LearnerResult> {
    run(link).bits().unwrap().learning.results.clone()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} ± {tolerance}");
}
