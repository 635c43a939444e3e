//! The tasks of an experiment on the moving peak.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::learner::PeakLearner;
use crate::env::{State, landscape_of, observe};
use crate::learn::training::{History, Recorder, TrainingRun};
use crate::mdp::Actions;
use crate::peak::{Peak, PeakModel};
use crate::solve::horizon::Horizon;
use crate::support::numbers::Numbers;
use crate::support::random::Generator;
use crate::support::task::{Pace, Task};

/// A close-up keeps about this many values of Q over all its snapshots.
const KEPT_VALUES: u64 = 200_000;
const MOST_SNAPSHOTS: u64 = 1000;

/// A close-up keeps at most this many of the actions evaluated in a step, evenly spaced.
const KEPT_EVALUATIONS: usize = 41;

/// What one job yields: runs of one learner, or the optimum as a single run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PeakPart {
    /// Accumulated reward at each mark, run after run. The last run may be under way.
    pub(super) accumulated: Numbers,
    /// The calls of the reward model in each finished run.
    pub(super) model_calls: Numbers,
    /// The action in each landscape: the optimum's first, or a learner's latest.
    pub(super) policy: Numbers,
    pub(super) close_up: Option<CloseUp>,
}

/// The first repeat of a learner. Each array has an entry for each snapshot of `history`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CloseUp {
    pub history: History,
    /// The step before each snapshot: the peak's position, 1 if it was raised, and the action.
    pub centres: Numbers,
    pub raised: Numbers,
    pub actions: Numbers,
    /// The actions evaluated in that step, equally many for each.
    pub evaluated: Numbers,
    /// The learner's discount, and the optimal value of each landscape under it.
    pub discounted: Option<(f64, Numbers)>,
}

/// What all runs of a job have in common.
pub struct PeakConfig {
    pub peak: Peak,
    pub steps: u64,
    pub seed: u64,
    pub marks: Vec<u64>,
}

impl PeakConfig {
    pub fn optimum(self, actions: Actions) -> Box<dyn Task<PeakPart>> {
        Box::new(Solving { config: self, actions, part: None })
    }

    pub(super) fn repeats(self, learner: Arc<PeakLearner>, repeats: Range<u64>) -> Box<dyn Task<PeakPart>> {
        Box::new(Running::new(self, learner, repeats))
    }

    pub(super) fn close_up(self, learner: Arc<PeakLearner>) -> Box<dyn Task<PeakPart>> {
        let mut running = Running::new(self, learner, 0..1);
        running.snapshots = Some(SnapshotRecorder::new(&running.config, &running.learner, &mut running.run));
        Box::new(running)
    }

    fn start(&self, learner: &PeakLearner, repeat: u64) -> TrainingRun {
        learner.start(self.peak, learner.seed(self.seed, repeat))
    }
}

struct Solving {
    config: PeakConfig,
    actions: Actions,
    part: Option<PeakPart>,
}

impl Task<PeakPart> for Solving {
    fn advance(&mut self) -> Pace {
        let PeakConfig { peak, steps, marks, .. } = &self.config;
        let model = PeakModel::new(*peak, &self.actions);
        let optimum = model.solve(*steps, 1.0);
        let sums = model.accumulated(&optimum);
        self.part = Some(PeakPart {
            accumulated: marks.iter().map(|&mark| sums[mark as usize - 1]).collect(),
            model_calls: vec![0.0].into(),
            policy: peak.landscapes().into_iter().map(|landscape| model.at(&optimum, landscape).1).collect(),
            close_up: None,
        });
        Pace::Done
    }

    fn progress(&self) -> f64 {
        f64::from(self.part.is_some())
    }

    fn part(&self) -> Option<PeakPart> {
        self.part.clone()
    }
}

/// Repeats of one learner, one after another.
struct Running {
    config: PeakConfig,
    learner: Arc<PeakLearner>,
    repeats: Range<u64>,
    run: TrainingRun,
    accumulated: Vec<f64>,
    model_calls: Vec<f64>,
    snapshots: Option<SnapshotRecorder>,
}

impl Running {
    fn new(config: PeakConfig, learner: Arc<PeakLearner>, repeats: Range<u64>) -> Self {
        let run = config.start(&learner, repeats.start);
        Self {
            config,
            learner,
            repeats,
            run,
            accumulated: Vec::new(),
            model_calls: Vec::new(),
            snapshots: None,
        }
    }
}

impl Task<PeakPart> for Running {
    fn advance(&mut self) -> Pace {
        let marks = &self.config.marks;
        let pause = self.run.environment.samples() + self.run.slice();
        let mut pace = Pace::Working;
        while pace == Pace::Working && self.run.environment.samples() < pause {
            let mark = marks[self.accumulated.len() % marks.len()];
            let snapshot = self.snapshots.as_ref().map_or(u64::MAX, SnapshotRecorder::next_snapshot);
            self.run.train_towards(mark.min(snapshot));
            let steps = self.run.environment.samples();
            if steps == mark {
                self.accumulated.push(self.run.environment.total_reward());
            }
            if let Some(snapshots) = self.snapshots.as_mut().filter(|_| steps == snapshot) {
                snapshots.record(&mut self.run);
                pace = Pace::Frame;
            }
            if steps == self.config.steps {
                self.model_calls.push(self.run.environment.model_calls() as f64);
                let next = self.repeats.start + self.model_calls.len() as u64;
                if next == self.repeats.end {
                    return Pace::Done;
                }
                self.run = self.config.start(&self.learner, next);
                break;
            }
        }
        pace
    }

    fn progress(&self) -> f64 {
        let runs = (self.repeats.end - self.repeats.start) as f64;
        self.accumulated.len() as f64 / (runs * self.config.marks.len() as f64)
    }

    fn part(&self) -> Option<PeakPart> {
        let close_up = self.snapshots.as_ref().and_then(SnapshotRecorder::close_up);
        let latest = |close_up: &CloseUp| close_up.history.policy(close_up.actions.len() - 1).into();
        Some(PeakPart {
            accumulated: self.accumulated[..].into(),
            model_calls: self.model_calls[..].into(),
            policy: close_up.as_ref().map(latest).unwrap_or_default(),
            close_up,
        })
    }
}

/// Takes the snapshots of a [`CloseUp`].
struct SnapshotRecorder {
    recorder: Recorder,
    states: Vec<State>,
    /// Breaks ties, so that looking on never changes what the learner does.
    ties: Generator,
    steps: u64,
    snapshots: u64,
    centres: Vec<f64>,
    raised: Vec<f64>,
    actions: Vec<f64>,
    evaluated: Vec<f64>,
    discounted: Option<(f64, Numbers)>,
}

impl SnapshotRecorder {
    fn new(config: &PeakConfig, learner: &PeakLearner, run: &mut TrainingRun) -> Self {
        let PeakConfig { peak, steps, .. } = *config;
        let landscapes = peak.landscapes();
        let states: Vec<_> = landscapes.iter().map(|&landscape| observe(peak, landscape)).collect();
        let ties = learner.seed(config.seed, 0).stream("ties");
        let recorder = Recorder::new(&mut run.environment, &states, false);
        let discounted = learner.gamma().map(|gamma| {
            let model = PeakModel::new(peak, &learner.actions);
            let optimum = model.solve(Horizon::effective_steps(steps, gamma, f64::EPSILON), gamma);
            (gamma, landscapes.iter().map(|&landscape| model.at(&optimum, landscape).0).collect())
        });
        let snapshots = (KEPT_VALUES / recorder.size() as u64).clamp(100, MOST_SNAPSHOTS).min(steps);
        let [centres, raised, actions, evaluated] = Default::default();
        Self { recorder, states, ties, steps, snapshots, centres, raised, actions, evaluated, discounted }
    }

    /// The first half of the snapshots follow every step, and the rest are spread over what remains.
    fn next_snapshot(&self) -> u64 {
        let (number, half) = (self.actions.len() as u64 + 1, self.snapshots / 2);
        if number <= half {
            number
        } else {
            half + (number - half) * (self.steps - half) / (self.snapshots - half)
        }
    }

    fn record(&mut self, run: &mut TrainingRun) {
        let TrainingRun { learner, environment, .. } = run;
        let greedy = |&state: &State| learner.greedy(environment.spaces(), state, &mut self.ties).value;
        let policy: Vec<f64> = self.states.iter().map(greedy).collect();
        self.recorder.record(environment.samples(), learner.as_ref(), environment, &policy);
        let Some((log, sample)) = environment.log().and_then(|log| Some((log, log.last?))) else {
            return;
        };
        let landscape = landscape_of(sample.from);
        self.centres.push(landscape.centre);
        self.raised.push(f64::from(landscape.raised));
        self.actions.push(sample.action.value);
        let stride = log.evaluated.len().div_ceil(KEPT_EVALUATIONS).max(1);
        self.evaluated.extend(log.evaluated.iter().step_by(stride));
    }

    fn close_up(&self) -> Option<CloseUp> {
        Some(CloseUp {
            history: self.recorder.history()?,
            centres: self.centres[..].into(),
            raised: self.raised[..].into(),
            actions: self.actions[..].into(),
            evaluated: self.evaluated[..].into(),
            discounted: self.discounted.clone(),
        })
    }
}
