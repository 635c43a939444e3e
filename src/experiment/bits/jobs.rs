//! The jobs of an experiment on bit strings.

use super::cost::Cost;
use super::simulation::Share;
use super::{BitsReport, BitsStudy, Choices, Setup, Source, Sweeps, report};
use crate::experiment::Study;
use crate::experiment::learning::LearningPart;
use crate::link::LinkError;
use crate::problems::BitModel;
use crate::simulate::{Control, Simulation};
use crate::solve::{Distribution, Solution, paced};
use crate::support::numbers::Numbers;
use crate::support::task::{
    Meter, Task, coroutine, {self},
};
use serde::{Deserialize, Serialize};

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
    pub(super) fn exact(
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

    fn leading_jobs(&self) -> usize {
        self.jobs.iter().take_while(|job| matches!(job, Job::Solve(_) | Job::Unrestricted)).count()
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
            Job::Choices => self.choices(inputs[0].solution()),
            Job::Grade(_) => self.grades(inputs[0].solution()),
            Job::Loss(_) => self.loss(inputs[1].solution(), inputs[0].solution()),
            Job::Distribution(_) => self.distribution(inputs[0].solution()),
            Job::SweepPoint(index) => self.sweep_point(index),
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
