//! The jobs of an experiment on bit strings.

use super::{BitsReport, BitsStudy, MAX_WORK, Setup, Source, Sweeps, cost::Cost, report, simulation::Share};
use crate::{
    experiment::{Study, learning::LearningPart},
    link::LinkError,
    mdp::Actions,
    numbers::{Numbers, spread_over},
    problems::{BitModel, grid},
    simulate::{Control, Simulation},
    solve::{self, Detail, Distribution, Solution, paced},
    task::{self, Meter, Task, coroutine},
};
use serde::{Deserialize, Serialize};

/// The heat map's greatest number of states and of actions.
const HEAT_STATES: usize = 240;
const HEAT_ACTIONS: usize = 120;

/// A number in a job is that of a contender, or of a point of the sweep.
#[derive(Clone, Debug)]
pub enum Job {
    Solve(usize),
    Iterate(usize),
    /// One of the learners' own jobs.
    Learn(usize),
    /// Picks a learner's median repeat.
    Median(usize),
    /// The optimum over every action of the operator.
    Unrestricted,
    Choices,
    Grade(usize),
    Loss(usize),
    Distribution(usize),
    SweepPoint(usize),
    Simulate(usize, Share),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BitsPart {
    Solved(Solution),
    Iterated(Solution, Sweeps),
    Learning(LearningPart),
    /// Times, grades or losses, as the job has it.
    Values(Numbers),
    Choices(Choices),
    Distribution(Distribution),
    Simulated(Simulation),
    /// The job has no result, for this reason.
    Skipped(String),
    /// The link turned out to be bad.
    Refused(LinkError),
}

/// The loss from each action in each state, state by state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choices {
    pub states: Numbers,
    pub actions: Numbers,
    pub losses: Numbers,
}

impl Job {
    /// The contender whose policy the job starts from.
    pub fn analysed(&self) -> Option<usize> {
        match *self {
            Self::Choices => Some(0),
            Self::Grade(index) | Self::Loss(index) | Self::Distribution(index) | Self::Simulate(index, _) => {
                Some(index)
            }
            _ => None,
        }
    }
}

impl BitsPart {
    pub(super) fn learning(&self) -> Option<&LearningPart> {
        if let Self::Learning(part) = self { Some(part) } else { None }
    }

    fn solution(&self) -> Solution {
        match self {
            Self::Solved(solution) | Self::Iterated(solution, _) => solution.clone(),
            _ => unreachable!("a job that analyses a policy is given solutions"),
        }
    }
}

impl BitsStudy {
    /// A job that needs the exact model.
    fn exact(
        &self,
        body: impl AsyncFnOnce(&BitModel, &Setup, &Meter) -> BitsPart + 'static,
    ) -> Box<dyn Task<BitsPart>> {
        let setup = self.setup.clone();
        coroutine(async move |meter| {
            meter.plan(setup.process.n() as f64);
            body(&BitModel::new(&setup.process), &setup, meter).await
        })
    }
}

impl Study for BitsStudy {
    type Part = BitsPart;
    type Report = BitsReport;

    fn job_count(&self) -> usize {
        self.jobs.len()
    }

    fn needs(&self, job: usize) -> Vec<usize> {
        match &self.jobs[job] {
            Job::Median(_) => (0..job).filter(|&other| matches!(self.jobs[other], Job::Learn(_))).collect(),
            Job::Loss(index) => vec![self.sources[*index], self.sources[0]],
            job => job.analysed().map(|index| self.sources[index]).into_iter().collect(),
        }
    }

    fn is_watched(&self, job: usize) -> bool {
        match self.jobs[job] {
            Job::Learn(job) => self.learning.is_watched(job),
            ref job => matches!(job, Job::Iterate(_)),
        }
    }

    fn start(&self, job: usize, inputs: &[&BitsPart]) -> Box<dyn Task<BitsPart>> {
        match self.jobs[job].clone() {
            Job::Solve(index) => {
                let contender = self.contenders[index].clone();
                self.exact(async move |model, setup, meter| {
                    let cost = Cost::of(setup);
                    meter.plan(cost.n * cost.solution(&contender.source).0);
                    contender
                        .solve(model, setup, meter)
                        .await
                        .map_or_else(BitsPart::Refused, BitsPart::Solved)
                })
            }
            Job::Iterate(_) => {
                let plan = self.iteration.as_ref().expect("the job is listed only with a plan");
                task::map(plan.start(&self.setup), |(solution, sweeps)| BitsPart::Iterated(solution, sweeps))
            }
            Job::Learn(job) => task::map(self.learning.start(job, &[]), BitsPart::Learning),
            Job::Median(index) => {
                let learners =
                    self.learning.report(&inputs.iter().map(|part| part.learning()).collect::<Vec<_>>());
                let learner =
                    learners.results.into_iter().find(|learner| learner.name == self.contenders[index].name);
                let median = learner.and_then(|learner| learner.median).expect("its repeats have finished");
                coroutine(async |_| BitsPart::Solved(median))
            }
            Job::Unrestricted => self.exact(async |model, setup, meter| {
                BitsPart::Solved(paced::optimise(model, &setup.all_actions(), meter).await)
            }),
            Job::Choices => {
                let best = inputs[0].solution();
                self.exact(async move |model, setup, meter| choices(model, setup, &best, meter).await)
            }
            Job::Grade(_) => {
                let solution = inputs[0].solution();
                self.exact(async move |model, setup, meter| grades(model, setup, &solution, meter).await)
            }
            Job::Loss(_) => {
                let (best, solution) = (inputs[1].solution(), inputs[0].solution());
                self.exact(async move |model, _, meter| loss(model, &best, &solution, meter).await)
            }
            Job::Distribution(_) => {
                let solution = inputs[0].solution();
                self.exact(async move |model, _, meter| distribution(model, &solution, meter).await)
            }
            Job::SweepPoint(index) => {
                let sweep = self.sweep.clone().expect("the job is listed only with a sweep");
                coroutine(async move |meter| {
                    sweep
                        .solve(sweep.values[index], meter)
                        .await
                        .map_or_else(BitsPart::Refused, |times| BitsPart::Values(times.into()))
                })
            }
            Job::Simulate(index, share) => {
                let (contender, guide) = (&self.contenders[index], inputs[0].solution());
                let is_rule = matches!(contender.source, Source::OneFifth);
                let control = if is_rule { Control::OneFifth } else { Control::Policy(guide.policy.clone()) };
                let (plan, setup, name) =
                    (self.simulation.clone(), self.setup.clone(), contender.name.clone());
                coroutine(async move |meter| {
                    let runs = plan.run(&setup, &name, &share, control, &guide, meter).await;
                    runs.map_or_else(BitsPart::Skipped, BitsPart::Simulated)
                })
            }
        }
    }

    fn report(&self, parts: &[Option<&BitsPart>]) -> BitsReport {
        report::gather(self, parts)
    }
}

async fn choices(model: &BitModel, setup: &Setup, best: &Solution, meter: &Meter) -> BitsPart {
    let (n, operator) = (setup.process.n(), setup.process.operator);
    let states: Vec<usize> = spread_over(n + 1, HEAT_STATES).collect();
    let mut actions: Vec<f64> = match &setup.actions {
        Actions::Listed(list) => spread_over(list.len(), HEAT_ACTIONS).map(|index| list[index]).collect(),
        _ => {
            let flips =
                grid(true, if operator.takes_rate() { 0.25 } else { 1.0 }, n as f64, HEAT_ACTIONS as f64);
            flips.into_iter().flatten().map(|flips| operator.action_for(flips, n)).collect()
        }
    };
    actions.dedup();
    meter.plan((states.len() * actions.len()) as f64);
    let losses =
        solve::loss_of_choices(model, &best.evaluation.time_from_state, &states, &actions, meter).await;
    BitsPart::Choices(Choices {
        states: states.iter().map(|&state| state as f64).collect(),
        actions: actions.into(),
        losses: losses.into(),
    })
}

async fn grades(model: &BitModel, setup: &Setup, solution: &Solution, meter: &Meter) -> BitsPart {
    meter.plan(Cost::of(setup).grading_passes() * setup.process.n() as f64);
    let mut grades = Vec::new();
    for &(_, objective) in &setup.objectives {
        grades.push(paced::evaluate_for(model, &solution.policy, objective, meter).await);
    }
    BitsPart::Values(grades.into())
}

async fn loss(model: &BitModel, best: &Solution, solution: &Solution, meter: &Meter) -> BitsPart {
    if best.evaluation.failure.or(solution.evaluation.failure).is_some() {
        BitsPart::Skipped("it or the optimum has no finite expected time".into())
    } else if !solution.policy.opening.is_empty() {
        BitsPart::Skipped("its actions depend on the time left, not on the state alone".into())
    } else {
        let losses =
            solve::loss_by_state(model, &best.evaluation.time_from_state, &solution.policy.actions, meter);
        BitsPart::Values(losses.await.into())
    }
}

async fn distribution(model: &BitModel, solution: &Solution, meter: &Meter) -> BitsPart {
    if solution.evaluation.failure.is_some() {
        return BitsPart::Skipped("it has no finite expected time".into());
    }
    let detail = Detail { points: 300.0, coverage: 0.999, max_work: MAX_WORK };
    let too_long = || BitsPart::Skipped(format!("it would take more than {} minutes", MAX_WORK / 60e9));
    solve::distribution(model, solution, detail, meter).await.map_or_else(too_long, BitsPart::Distribution)
}
