//! Links on bit strings that each show one effect.

use crate::link::Preset;

/// The experiment of Mossina, Rachelson and Delahaye, which an empty link stands for.
pub(crate) const PAPER: &str = "n=50&actions=paper&policy=1/n&policy=1/(s+1)&runs=2000&starts=paper";

pub(crate) static PRESETS: &[Preset] = &[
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
    Preset {
        title: "The GA: the optimal λ",
        link: "algorithm=ga&n=500&actions=continuous&policy=square-root&policy=best-constant&policy=one-fifth\
               &state-axis=distance",
    },
    Preset {
        title: "The GA: 2,401 actions of four parameters",
        link: "algorithm=ga&n=100&from=n/2&actions=published&policy=square-root&state-axis=distance",
    },
    Preset {
        title: "The GA takes linear time",
        link: "algorithm=ga&n=100&actions=continuous&policy=square-root&policy=1&sweep=n:10:3000&per=n",
    },
    Preset {
        title: "A plateau: a random walk on ties",
        link: "problem=plateau:3&n=20&policy=1/n&policy=best-constant&show=loss",
    },
    Preset {
        title: "Comma selection crosses a cliff",
        link: "problem=cliff:6&n=30&accept=always&lambda=6&policy=1/n&time-axis=log",
    },
    Preset {
        title: "The least λ at which comma selection works",
        link: "n=100&accept=always&lambda=5&actions=list:1/n&unit=evaluations&sweep=lambda:3:16:14",
    },
    Preset {
        title: "Heavy tails on Jump",
        link: "problem=jump:4&n=50&mutation=heavy-tailed&policy=1.5&policy=3&time-axis=log",
    },
    Preset {
        title: "The best mix of flip counts",
        link: "n=100&lambda=64&mutation=flips&actions=all&policy=best-mix&policy=mix:1,2,3&policy=1",
    },
    Preset {
        title: "A rule that adjusts itself",
        link: "n=200&lambda=8&actions=continuous&policy=one-fifth&policy=1/n&sweep=F:1.1:10",
    },
    Preset {
        title: "The best few flip counts",
        link: "problem=leadingones&n=100&mutation=flips&actions=best:8",
    },
    Preset { title: "A million bits", link: "n=1000000&actions=continuous&policy=1/n" },
];
