//! An experiment under way: jobs out to workers, updates back.

use super::bits::BitsPart;
use super::peak::PeakPart;
use super::{AnyStudy, Experiment, Findings, Report, Study};
use crate::link::LinkError;
use crate::support::task::{Pace, Task, map};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Part {
    Bits(BitsPart),
    Peak(PeakPart),
}

/// All that a worker needs, beside the link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    index: usize,
    inputs: Vec<Part>,
}

/// A worker's news of one job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    index: usize,
    progress: f64,
    is_done: bool,
    part: Option<Part>,
}

impl Update {
    /// Whether it holds something to show, and not progress alone.
    pub fn has_part(&self) -> bool {
        self.part.is_some()
    }
}

/// A job in a worker's hands.
pub struct Work {
    index: usize,
    task: Box<dyn Task<Part>>,
    is_watched: bool,
    is_done: bool,
    /// Whether it has passed a frame since its last update.
    has_frame: bool,
}

impl Experiment {
    /// Takes up a job from a [`Run`] of this experiment.
    pub fn start(&self, job: Job) -> Work {
        let task = self.study.start(job.index, &job.inputs.iter().collect::<Vec<_>>());
        let is_watched = self.study.is_watched(job.index);
        Work { index: job.index, task, is_watched, is_done: false, has_frame: false }
    }
}

impl Work {
    /// Does about a millisecond of work at most.
    pub fn advance(&mut self) -> Pace {
        let pace = if self.is_done { Pace::Done } else { self.task.advance() };
        self.is_done = pace == Pace::Done;
        self.has_frame |= pace != Pace::Working;
        pace
    }

    /// Whether play, pause and step apply to it.
    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    /// Its progress, and what it has to show. A watched job has nothing new between its frames.
    pub fn update(&mut self) -> Update {
        let is_new = std::mem::take(&mut self.has_frame) || !self.is_watched;
        Update {
            index: self.index,
            progress: self.task.progress(),
            is_done: self.is_done,
            part: is_new.then(|| self.task.part()).flatten(),
        }
    }
}

/// The state of every job of an experiment. It computes nothing itself.
pub struct Run {
    experiment: Experiment,
    /// The jobs not yet handed out, each with the jobs that it still needs.
    waiting: VecDeque<(usize, Vec<usize>)>,
    latest: Vec<Update>,
    unfinished: usize,
    refusal: Option<LinkError>,
}

impl Run {
    pub fn new(experiment: Experiment) -> Self {
        let jobs = 0..experiment.study.job_count();
        Self {
            waiting: jobs.clone().map(|index| (index, experiment.study.needs(index))).collect(),
            unfinished: jobs.len(),
            latest: jobs.map(|index| Update { index, progress: 0.0, is_done: false, part: None }).collect(),
            refusal: None,
            experiment,
        }
    }

    /// The first job whose inputs are ready, if there is one now.
    pub fn next_job(&mut self) -> Option<Job> {
        let is_ready = |(_, needs): &mut (usize, Vec<usize>)| {
            while needs.pop_if(|need| self.latest[*need].is_done).is_some() {}
            needs.is_empty()
        };
        let place = self.waiting.iter_mut().position(is_ready).filter(|_| self.refusal.is_none())?;
        let (index, _) = self.waiting.remove(place)?;
        let inputs =
            self.experiment.study.needs(index).into_iter().filter_map(|need| self.latest[need].part.clone());
        Some(Job { index, inputs: inputs.collect() })
    }

    /// Whether some of the jobs that give the first picture, such as exact curves, are still to be handed out.
    pub fn has_leading_job(&self) -> bool {
        self.waiting.front().is_some_and(|(index, _)| *index < self.experiment.study.leading_jobs())
    }

    /// Whether all of those jobs have finished.
    pub fn has_picture(&self) -> bool {
        self.latest[..self.experiment.study.leading_jobs()].iter().all(|latest| latest.is_done)
    }

    pub fn accept(&mut self, update: Update) {
        if let Some(Part::Bits(BitsPart::Refused(error))) = &update.part {
            self.refusal.get_or_insert_with(|| error.clone());
        }
        let latest = &mut self.latest[update.index];
        if !latest.is_done {
            self.unfinished -= usize::from(update.is_done);
            *latest = Update { part: update.part.or(latest.part.take()), ..update };
        }
    }

    /// Whether every job has finished, or one has found the link to be bad.
    pub fn is_done(&self) -> bool {
        self.unfinished == 0 || self.refusal.is_some()
    }

    /// A fault in the link that only a job could find, such as a bad rate in one of a million states.
    pub fn refusal(&self) -> Option<&LinkError> {
        self.refusal.as_ref()
    }

    /// From 0 to 1, with every job weighing the same.
    pub fn progress(&self) -> f64 {
        let shares = self.latest.iter().map(|latest| if latest.is_done { 1.0 } else { latest.progress });
        shares.sum::<f64>() / self.latest.len() as f64
    }

    /// The latest update of each job. Another run that accepts them has the same report.
    pub fn updates(&self) -> &[Update] {
        &self.latest
    }

    /// What is known so far.
    pub fn report(&self) -> Report {
        let parts: Vec<Option<&Part>> = self.latest.iter().map(|latest| latest.part.as_ref()).collect();
        Report { link: self.experiment.link.clone(), findings: self.experiment.study.report(&parts) }
    }
}

impl Part {
    fn bits(&self) -> Option<&BitsPart> {
        if let Self::Bits(part) = self { Some(part) } else { None }
    }

    fn peak(&self) -> Option<&PeakPart> {
        if let Self::Peak(part) = self { Some(part) } else { None }
    }
}

impl Study for AnyStudy {
    type Part = Part;
    type Report = Findings;

    fn job_count(&self) -> usize {
        match self {
            Self::Bits(study) => study.job_count(),
            Self::Peak(study) => study.job_count(),
        }
    }

    fn leading_jobs(&self) -> usize {
        match self {
            Self::Bits(study) => study.leading_jobs(),
            Self::Peak(study) => study.leading_jobs(),
        }
    }

    fn needs(&self, job: usize) -> Vec<usize> {
        match self {
            Self::Bits(study) => study.needs(job),
            Self::Peak(study) => study.needs(job),
        }
    }

    fn is_watched(&self, job: usize) -> bool {
        match self {
            Self::Bits(study) => study.is_watched(job),
            Self::Peak(study) => study.is_watched(job),
        }
    }

    fn start(&self, job: usize, inputs: &[&Part]) -> Box<dyn Task<Part>> {
        let inputs = inputs.iter().copied();
        match self {
            Self::Bits(study) => {
                map(study.start(job, &inputs.filter_map(Part::bits).collect::<Vec<_>>()), Part::Bits)
            }
            Self::Peak(study) => {
                map(study.start(job, &inputs.filter_map(Part::peak).collect::<Vec<_>>()), Part::Peak)
            }
        }
    }

    fn report(&self, parts: &[Option<&Part>]) -> Findings {
        let parts = parts.iter().copied();
        match self {
            Self::Bits(study) => {
                Findings::Bits(Box::new(study.report(&parts.map(|part| part?.bits()).collect::<Vec<_>>())))
            }
            Self::Peak(study) => {
                Findings::Peak(study.report(&parts.map(|part| part?.peak()).collect::<Vec<_>>()))
            }
        }
    }
}
