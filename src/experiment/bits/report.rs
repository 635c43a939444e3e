//! The results of an experiment on bit strings.

use super::jobs::Job;
use super::{BitsPart, BitsStudy, Choices, Setup, Source, Sweeps};
use crate::experiment::Study;
use crate::experiment::learning::LearningReport;
use crate::link::Choice;
use crate::simulate::Simulation;
use crate::solve::{Distribution, Solution};
use crate::support::numbers::Numbers;

/// Whatever is known so far. Times are in iterations.
#[derive(Clone, Debug)]
pub struct BitsReport {
    pub setup: Setup,
    /// `exact`, then the policies, tables, objectives and learners.
    pub results: Vec<PolicyResult>,
    /// The optimal expected time if every action were allowed, where the link lists fewer.
    pub unrestricted_time: Option<f64>,
    /// Whether that is computed; at some sizes it would take far longer than the rest.
    pub seeks_unrestricted: bool,
    /// The further views that the link asks for.
    pub shown: Vec<Choice>,
    pub choices: Option<Choices>,
    pub sweep: Option<SweepResult>,
    pub learning: LearningReport,
}

#[derive(Clone, Debug)]
pub struct PolicyResult {
    pub name: String,
    pub label: String,
    pub source: Source,
    pub solution: Option<Solution>,
    pub sweeps: Option<Sweeps>,
    /// Its value under each of the setup's objectives.
    pub grades: Option<Numbers>,
    pub loss_by_state: Option<Numbers>,
    pub distribution: Option<Distribution>,
    /// Whether the link asks for runs of it.
    pub is_simulated: bool,
    /// The runs from a random start (`None`), and from each given state.
    pub simulations: Vec<(Option<usize>, Simulation)>,
    /// What was left out, and why.
    pub skipped: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug)]
pub struct SweepResult {
    pub key: &'static str,
    pub values: Vec<f64>,
    /// λ at each value.
    pub offspring: Vec<f64>,
    /// For the result with this index, its expected time at each value; NaN until it is known.
    pub times: Vec<(usize, Vec<f64>)>,
}

impl PolicyResult {
    /// The runs from a random start.
    pub fn simulated(&self) -> Option<&Simulation> {
        self.simulations.iter().find(|(start, _)| start.is_none()).map(|(_, simulation)| simulation)
    }

    pub fn expected_time(&self) -> Option<f64> {
        self.solution.as_ref().map(|solution| solution.evaluation.expected_time)
    }

    fn take(&mut self, job: &Job, part: &BitsPart) {
        match (job, part) {
            (_, BitsPart::Solved(solution)) => self.solution = Some(solution.clone()),
            (_, BitsPart::Iterated(solution, sweeps)) => {
                (self.solution, self.sweeps) = (Some(solution.clone()), Some(sweeps.clone()))
            }
            (Job::Grade(_), BitsPart::Values(grades)) => self.grades = Some(grades.clone()),
            (Job::Loss(_), BitsPart::Values(losses)) => self.loss_by_state = Some(losses.clone()),
            (_, BitsPart::Distribution(distribution)) => self.distribution = Some(distribution.clone()),
            (Job::Simulate(_, share), BitsPart::Simulated(runs)) => match self.simulations.last_mut() {
                Some((start, all)) if *start == share.start => all.merge(runs),
                _ => self.simulations.push((share.start, runs.clone())),
            },
            (_, BitsPart::Skipped(reason)) => {
                let what = match job {
                    Job::Loss(_) => "loss",
                    Job::Distribution(_) => "distribution",
                    _ => "simulation",
                };
                if self.skipped.iter().all(|skipped| skipped.0 != what) {
                    self.skipped.push((what, reason.clone()));
                }
            }
            _ => {}
        }
    }
}

pub fn gather(study: &BitsStudy, parts: &[Option<&BitsPart>]) -> BitsReport {
    let learned = study.jobs.iter().zip(parts).filter(|(job, _)| matches!(job, Job::Learn(_)));
    let learning = study.learning.report(&learned.map(|(_, part)| (*part)?.learning()).collect::<Vec<_>>());
    let blank = |(index, contender): (usize, &super::Contender)| PolicyResult {
        name: contender.name.clone(),
        label: if let Source::Learner(index) = contender.source {
            learning.results[index].label.clone()
        } else {
            contender.label.clone()
        },
        source: contender.source.clone(),
        solution: if let Source::Learner(index) = contender.source {
            learning.results[index].median.clone()
        } else {
            None
        },
        sweeps: None,
        grades: None,
        loss_by_state: None,
        distribution: None,
        is_simulated: study.jobs.iter().any(|job| matches!(job, Job::Simulate(other, _) if *other == index)),
        simulations: Vec::new(),
        skipped: Vec::new(),
    };
    let mut report = BitsReport {
        setup: study.setup.clone(),
        results: study.contenders.iter().enumerate().map(blank).collect(),
        unrestricted_time: None,
        seeks_unrestricted: study.jobs.iter().any(|job| matches!(job, Job::Unrestricted)),
        shown: study.shown.clone(),
        choices: None,
        sweep: study.sweep.as_ref().map(|sweep| {
            let index =
                |name: &String| study.contenders.iter().position(|other| other.name == *name).unwrap_or(0);
            let times = sweep.names.iter().map(|name| (index(name), vec![f64::NAN; sweep.values.len()]));
            SweepResult {
                key: sweep.key,
                values: sweep.values.clone(),
                offspring: sweep.offspring.clone(),
                times: times.collect(),
            }
        }),
        learning,
    };
    for (job, part) in study.jobs.iter().zip(parts).filter_map(|(job, part)| Some((job, (*part)?))) {
        match (job, part) {
            (Job::Unrestricted, BitsPart::Solved(best)) => {
                report.unrestricted_time = Some(best.evaluation.expected_time)
            }
            (_, BitsPart::Choices(choices)) => report.choices = Some(choices.clone()),
            (Job::SweepPoint(point), BitsPart::Values(times)) => {
                let curves = report.sweep.iter_mut().flat_map(|sweep| &mut sweep.times);
                curves.zip(times.iter()).for_each(|(curve, &time)| curve.1[*point] = time);
            }
            (
                Job::Solve(index)
                | Job::Iterate(index)
                | Job::Grade(index)
                | Job::Loss(index)
                | Job::Distribution(index)
                | Job::Simulate(index, _),
                _,
            ) => report.results[*index].take(job, part),
            _ => {}
        }
    }
    // The batches that did finish are the lucky ones, so their mean would flatter the policy.
    for result in report
        .results
        .iter_mut()
        .filter(|result| result.skipped.iter().any(|skipped| skipped.0 == "simulation"))
    {
        result.simulations.clear();
    }
    report
}
