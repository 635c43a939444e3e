//! The shape that every kind of experiment has.

use crate::support::task::Task;

/// An experiment as numbered jobs, whose parts add up to a report.
///
/// Every worker reads the same link, so a job's number is all it needs to be told.
pub trait Study {
    /// What one job yields. It crosses from a worker to the page.
    type Part;
    type Report;

    /// Jobs start in order, so the quick and the essential come first.
    fn job_count(&self) -> usize;

    /// How many of the first jobs make a picture that is worth showing before the others have begun.
    fn leading_jobs(&self) -> usize {
        self.job_count()
    }

    /// The jobs whose finished parts this one takes as inputs.
    fn needs(&self, _job: usize) -> Vec<usize> {
        Vec::new()
    }

    /// Whether play, pause and step apply to the job.
    fn is_watched(&self, _job: usize) -> bool {
        false
    }

    fn start(&self, job: usize, inputs: &[&Self::Part]) -> Box<dyn Task<Self::Part>>;

    /// The report so far, from the latest part of each job. It runs on the page, so it only gathers.
    fn report(&self, parts: &[Option<&Self::Part>]) -> Self::Report;
}
