//! The keys that choose learners on bit strings, and links that show what each setting does.

use crate::experiment::STEP;
use crate::learn::{
    BINS, BUDGET, CAP, Family, NEAR, PRIOR, REPEATS, Roster, SAMPLING, SHARED, WARMUP, WATCH, choices,
};
use crate::link::{Choice, Group, Kind, Link, Options, Preset, Setting};

/// It is offered beside the learners, but it takes the model and is a solver.
pub const VALUE_ITERATION: Choice = Choice::new("value-iteration", "Value iteration");

pub static LEARNER: Setting = Setting::new(
    "learner",
    "Learners",
    Kind::Many(Options::Listed(|| [VALUE_ITERATION].into_iter().chain(choices(Family::Bits)).collect())),
)
.help("A learner may carry its own settings, as in q-learning;epsilon:0.1.");

pub static HISTORY: Setting = Setting::new("history", "History, %", Kind::Number { min: 0.0, max: 100.0 })
    .help("Another way to give the step: as a share of the checkpoints.")
    .default("100")
    .drawing_only();

pub static ROSTER: Roster =
    Roster { family: Family::Bits, setting: &LEARNER, shared: &SHARED, others: &[VALUE_ITERATION.value] };

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Seven learners, graded exactly",
        link: "actions=paper&learner=flip-model&learner=policy-gradient&learner=model-based&learner=q-learning\
               &learner=sarsa&learner=double-q&learner=qbea&repeats=5",
    },
    Preset {
        title: "Why textbook Q-learning fails",
        link: "actions=paper&learner=q-learning;q0:0;backup:standard;alpha:0.1;epsilon:0.1;local:0&learner=q-learning&repeats=5",
    },
    Preset {
        title: "The consistent backup",
        link: "actions=paper&learner=q-learning&learner=q-learning;backup:standard&repeats=9",
    },
    Preset {
        title: "Expert knowledge: start from a prior",
        link: "actions=paper&learner=q-learning&learner=q-learning;prior:1/n&learner=q-learning;prior:1/n;near:4\
               &learner=q-learning;prior:learned:10&budget=3e6&repeats=9",
    },
    Preset {
        title: "Sampling at will",
        link: "actions=paper&learner=model-based&learner=model-based;sampling:exploring-starts\
               &learner=model-based;sampling:sweeps&repeats=9",
    },
    Preset {
        title: "Seeing fitness only in bins",
        link: "actions=paper&learner=flip-model;bins:5&learner=flip-model;bins:10&learner=flip-model\
               &repeats=9",
    },
    Preset {
        title: "Discounting",
        link: "actions=paper&learner=flip-model;gamma:0.5&learner=flip-model;gamma:0.9&learner=flip-model&repeats=9",
    },
];

/// The `learner` key, and the settings of the learners that the link lists.
pub fn groups(link: &Link) -> Vec<Group> {
    if !ROSTER.lists_any(link) {
        return vec![Group { title: "Learning", settings: vec![&LEARNER], open: true }];
    }
    vec![
        Group { title: "Learning", settings: vec![&LEARNER, &BUDGET, &REPEATS], open: true },
        Group { title: "Learner settings", settings: ROSTER.settings(link), open: false },
        Group {
            title: "Sampling and advice",
            settings: vec![&SAMPLING, &CAP, &BINS, &PRIOR, &NEAR, &WARMUP],
            open: false,
        },
        Group { title: "Close-up", settings: vec![&STEP, &HISTORY, &WATCH], open: false },
    ]
}
