//! The keys of an experiment on bit strings.

use super::contender::RULES;
use crate::experiment::learning::{
    LEARNER, VALUE_ITERATION, {self},
};
use crate::experiment::{PROBLEM, SEED, STEP};
use crate::fitness::Problem;
use crate::link::{Choice, Group, Kind, Link, Options, Preset, Setting};
use crate::mutation::Operator;
use crate::support::text::same_name;
use std::sync::LazyLock;

pub static N: Setting = Setting::new("n", "Bits, n", Kind::Integer { min: 1, max: 2_000_000 })
    .help("The length of the bit string.")
    .default("50")
    .slider(10.0, 2000.0);

impl Problem {
    pub(crate) fn choices() -> Vec<Choice> {
        static EXAMPLES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| Problem::examples().collect());
        EXAMPLES.iter().map(|(text, name)| Choice::new(text, name)).collect()
    }
}

impl Operator {
    pub(crate) const ALL: [Self; 4] = [Self::Standard, Self::Resampling, Self::Shift, Self::Flips];

    pub(crate) const fn choice(self) -> Choice {
        match self {
            Self::Standard => Choice::new("standard", "Standard bit mutation"),
            Self::Resampling => Choice::new("resampling", "Resample until a bit flips"),
            Self::Shift => Choice::new("shift", "One flip in place of none"),
            Self::Flips => Choice::new("flips", "Exactly k flips"),
        }
    }
}

pub static MUTATION: Setting = Setting::new(
    "mutation",
    "Mutation",
    Kind::Choice(Options::Listed(|| Operator::ALL.map(Operator::choice).to_vec())),
)
.help("How an offspring is made. With exactly k flips, an action is k; otherwise it is a rate.")
.default("standard");

pub static LAMBDA: Setting = Setting::new("lambda", "Offspring, λ", Kind::Integer { min: 1, max: 65_536 })
    .help(
        "The best of λ offspring replaces the parent if it is strictly fitter. λ may be an expression in n.",
    )
    .default("1")
    .slider(1.0, 4096.0);

const ACTION_SETS: &[Choice] = &[
    Choice::new("auto", "Automatic, follows n"),
    Choice::new("paper", "The paper's: 0.01, 0.02, …, 1"),
    Choice::new("continuous", "Continuous rate"),
    Choice::new("log:1/n:1:8", "8 rates from 1/n to 1"),
    Choice::new("linear:0.1:1:10", "0.1, 0.2, …, 1"),
    Choice::new("all", "Every flip count"),
    Choice::new("list:1,2,4,8", "1, 2, 4 or 8 flips"),
];

pub static ACTIONS: Setting =
    Setting::new("actions", "Discretization", Kind::Text(Options::Fixed(ACTION_SETS)))
        .help("The actions to choose from. Also linear:LO:HI:COUNT, log:LO:HI:COUNT or list:A,B,C.")
        .default("auto");

pub static POLICY: Setting =
    Setting::new("policy", "Policies to compare", Kind::Many(Options::Listed(policies))).help(
        "An expression in n and s, or a named rule. It is used as is, not rounded to the discretization.",
    );

pub static TABLE: Setting = Setting::new("table", "Policy table", Kind::Table)
    .help("A column of actions, or rows of state and action such as the CSV of the policy figure.");

const OBJECTIVES: &[Choice] = &[
    Choice::new("target:0.9*n", "Time to fitness 0.9 n"),
    Choice::new("discounted:0.9", "Gain, discounted by 0.9"),
    Choice::new("budget:2*n", "Fitness after 2n iterations"),
];

pub static OBJECTIVE: Setting =
    Setting::new("objective", "Other objectives", Kind::Many(Options::Fixed(OBJECTIVES)))
        .help("Each adds its own optimal policy, and every policy is graded on it.");

pub static SWEEPS: Setting =
    Setting::new("sweeps", "Most sweeps", Kind::Integer { min: 1, max: 1_000_000_000 })
        .help("Value iteration stops here, and says so, if it has not converged.");

pub static TOLERANCE: Setting = Setting::new("tolerance", "Tolerance", Kind::Number { min: 0.0, max: 0.5 })
    .help("Value iteration has converged once no value can be wrong by more than this share.")
    .default("1e-9");

pub static RUNS: Setting = Setting::new("runs", "Simulated runs", Kind::Integer { min: 0, max: 10_000_000 })
    .help("Runs of each policy on real bit strings.")
    .default("0");

const START_SETS: &[Choice] =
    &[Choice::new("random", "Random only"), Choice::new("paper", "The paper's four states")];

pub static STARTS: Setting =
    Setting::new("starts", "Simulate also from", Kind::Text(Options::Fixed(START_SETS)))
        .help("States, as in 5,10,n-1. The paper's are 5, 10, 22 and 45 of 50, scaled to n.")
        .default("random");

pub const DISTRIBUTION: Choice = Choice::new("distribution", "Run-time distribution");
pub const CHOICES: Choice = Choice::new("choices", "Loss of every choice");
pub const LOSS: Choice = Choice::new("loss", "Where time is lost");

pub static SHOW: Setting =
    Setting::new("show", "More views", Kind::Many(Options::Fixed(&[DISTRIBUTION, CHOICES, LOSS])))
        .help("Further exact results.");

const SWEEP_RANGES: &[Choice] = &[
    Choice::new("none", "None"),
    Choice::new("n:10:1000", "n from 10 to 1,000"),
    Choice::new("lambda:1:4096", "λ from 1 to 4,096"),
    Choice::new("actions:2:64", "2 to 64 actions"),
];

pub static SWEEP: Setting = Setting::new("sweep", "Sweep", Kind::Text(Options::Fixed(SWEEP_RANGES)))
    .help("Solves again at 13 values from LO to HI. Write n:LO:HI:COUNT for another number of them.")
    .default("none");

const SCALES: Kind =
    Kind::Choice(Options::Fixed(&[Choice::new("linear", "Linear"), Choice::new("log", "Log")]));

pub static ACTION_AXIS: Setting = Setting::new("action-axis", "Axis", SCALES)
    .help("The scale on which actions are drawn.")
    .default("log")
    .drawing_only();

pub static TIME_AXIS: Setting = Setting::new("time-axis", "Axis", SCALES)
    .help("Values on a linear scale, or times on a log scale.")
    .default("linear")
    .drawing_only();

pub static BARS: Setting = Setting::new("bars", "Bars of policy", Kind::Integer { min: 1, max: 40 })
    .help("Whose simulated runs the histogram shows, counted from 1. The last, if there are fewer.")
    .default("1")
    .drawing_only();

const UNITS: &[Choice] =
    &[Choice::new("iterations", "Iterations"), Choice::new("evaluations", "Evaluations")];

pub static UNIT: Setting = Setting::new("unit", "Time in", Kind::Choice(Options::Fixed(UNITS)))
    .help("T iterations take 1 + λT evaluations.")
    .default("iterations")
    .drawing_only();

const DIVISORS: &[Choice] = &[
    Choice::new("1", "T"),
    Choice::new("n*ln(n)", "T / (n ln n)"),
    Choice::new("n^2", "T / n²"),
    Choice::new("best", "T / optimum"),
];

pub static PER: Setting = Setting::new("per", "Show", Kind::Choice(Options::Fixed(DIVISORS)))
    .help("What the sweep divides each time by.")
    .default("1")
    .drawing_only();

fn policies() -> Vec<Choice> {
    let mut choices = vec![Choice::new("1/n", "1/n"), Choice::new("1/(s+1)", "1/(s+1)")];
    choices.extend(RULES.iter().map(|rule| rule.0));
    choices
}

pub fn lists_value_iteration(link: &Link) -> bool {
    LEARNER.values(link).into_iter().any(|learner| same_name(learner, VALUE_ITERATION.value))
}

/// The settings that apply to a link on bit strings.
pub fn groups(link: &Link) -> Vec<Group> {
    let group =
        |title, settings: &[&'static Setting], open| Group { title, settings: settings.to_vec(), open };
    let mut groups = vec![group("Experiment", &[&PROBLEM, &N, &ACTIONS, &POLICY], true)];
    groups.extend(learning::groups(link));
    groups.extend(
        lists_value_iteration(link)
            .then(|| group(VALUE_ITERATION.label, &[&TOLERANCE, &SWEEPS, &STEP], false)),
    );
    groups.extend([
        group("Algorithm", &[&MUTATION, &LAMBDA, &UNIT], false),
        group("Simulation", &[&RUNS, &STARTS, &SEED], false),
        group("Analysis", &[&SHOW, &OBJECTIVE, &SWEEP, &TABLE], false),
        group("Figures", &[&ACTION_AXIS, &TIME_AXIS, &BARS, &PER], false),
    ]);
    groups
}

/// The experiment of Mossina, Rachelson and Delahaye, which an empty link stands for.
pub const PAPER: &str = "n=50&actions=paper&policy=1/n&policy=1/(s+1)&runs=2000&starts=paper";

pub static PRESETS: &[Preset] = &[
    Preset { title: "The OneMax paper", link: PAPER },
    Preset { title: "Value iteration, sweep by sweep", link: "actions=paper&learner=value-iteration" },
    Preset {
        title: "The paper's grid fails as n grows",
        link: "actions=paper&policy=1/n&sweep=n:10:400&per=n*ln(n)",
    },
    Preset {
        title: "Rules against the optimum",
        link: "n=100&actions=continuous&policy=best-constant&policy=drift&policy=back&policy=one-fifth&runs=2000&show=loss",
    },
    Preset {
        title: "The spread of run times",
        link: "actions=paper&policy=1/n&runs=20000&show=distribution",
    },
    Preset { title: "The price of every choice", link: "n=100&actions=continuous&show=choices" },
    Preset {
        title: "LeadingOnes",
        link: "problem=leadingones&actions=continuous&policy=1/n&policy=best-constant",
    },
    Preset {
        title: "Jump",
        link: "problem=jump:3&n=20&actions=continuous&policy=1/n&policy=best-constant&show=choices",
    },
    Preset {
        title: "Randomised local search",
        link: "n=1000&mutation=flips&actions=all&policy=1&policy=drift",
    },
    Preset {
        title: "More offspring",
        link: "n=100&actions=continuous&lambda=8&policy=1/n&sweep=lambda:1:4096",
    },
    Preset {
        title: "Four objectives",
        link: "objective=target:40&objective=discounted:0.9&objective=budget:100",
    },
    Preset { title: "A million bits", link: "n=1000000&actions=continuous&policy=1/n" },
];
