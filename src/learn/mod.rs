//! Learners, and the environment that is all they see of a problem.

mod bits;
mod environment;
mod evolution;
mod experience;
mod exploration;
mod grade;
mod history;
mod horizon;
mod learner;
mod learners;
mod plan;
mod roster;
mod schedule;
mod search;
mod spaces;
mod table;
mod tiles;
mod trainee;
mod training;
mod tuning;
mod values;

pub use environment::{Environment, Offspring, Outcome, Rules, Sample, Sampling, World};
pub use evolution::Evolution;
pub use grade::grade;
pub use history::{History, Recorder};
pub use horizon::{Horizon, Move};
pub use learner::{Brief, Family, Learner, LearnerKind, Recipe, Support, word_and_count};
pub use learners::LEARNERS;
pub use roster::{Entry, MAX_LEARNERS, REPEATS, Roster, WATCH, choices, values_in_force};
pub use search::MAX_EVALUATIONS;
pub use spaces::{Action, Spaces, State, best_of, nearest, normal};
pub use trainee::{MAX_TABLE, MAX_WORK, Seed, Trainee, check_work};
pub use training::{
    BINS, BUDGET, CAP, MAX_BUDGET, MAX_LEARNING_BITS, NEAR, PRIOR, Prior, Resize, SAMPLING, SHARED, Subject,
    Training, WARMUP,
};
pub use tuning::{BACKUP, GAMMA, Q0};
