// The GA, rules with memory, mixtures and the best sets, each against its target.

import { megabytes, perSecond, rounded, time } from "../row.js";
import { nativeResults } from "../tab.js";
import { timeAndMemory } from "../memory.js";

const SIZES = "1,2,4,8,16,32,64";
const FACTORS = "0.25,0.542,0.833,1.125,1.417,1.708,2";
const GRID = `from=n/2&actions=mutants:${SIZES};alpha:${FACTORS};children:${SIZES};beta:${FACTORS}`;
const RULE = "policy=sqrt(n/(n-s))";
/** Chen, Buzdalov, Doerr and Dang's solver at n = 300, on one core of a two-core AMD EPYC machine. */
const SCALA_MS = 200_000;

/**
 * @param {import("../row.js").Open} open
 * @param {[job: string, link: string, targetMs: number][]} jobs
 */
async function within(open, jobs) {
  const tab = await open();
  const rows = [];
  for (const [job, link, target] of jobs) {
    const ms = (await tab.best(link)).result;
    rows.push({ job, measured: time(ms), target: time(target), met: ms <= target });
  }
  return rows;
}

/** @type {import("../row.js").Bench} */
export async function ga(open) {
  const real = (/** @type {number} */ n) =>
    timeAndMemory(open, `algorithm=ga&actions=continuous&n=${n}`);
  const [small, middle, large] = [await real(300), await real(10_000), await real(100_000)];
  return [
    {
      job: "GA, optimal real λ, n = 300",
      measured: `${time(small.ms)}: ${rounded(SCALA_MS / small.ms)} times Chen et al., stated`,
      target: "5,000 times",
      met: SCALA_MS / small.ms >= 5000,
    },
    {
      job: "GA, optimal real λ, n = 100,000",
      measured: `${time(large.ms)}, ${rounded(large.ms / middle.ms)} times n = 10,000; ${megabytes(large.memory)}`,
      target: "15 s, 20 times; 200 MB",
      met: large.ms <= Math.min(15_000, 20 * middle.ms) && large.memory <= 200e6,
    },
    ...(await within(open, [
      ["GA, 2,401 actions, n = 100", `algorithm=ga&n=100&${GRID}`, 100],
      ["GA, 2,401 actions, n = 2,000", `algorithm=ga&n=2000&${GRID}`, 5000],
    ])),
  ];
}

/** Every link solves its optimum too, so a policy's own time is what it adds. @type {import("../row.js").Bench} */
export async function gaPolicy(open) {
  const tab = await open({ workers: 1 });
  const added = async (/** @type {string} */ link, /** @type {string} */ more) =>
    (await tab.best(`${link}&${more}`)).result - (await tab.best(link)).result;
  const grading = await added("algorithm=ga&n=2000&actions=list:1", RULE);
  const speeds = [];
  for (const link of [`algorithm=ga&n=1000&actions=list:1&${RULE}`, "n=1000&policy=1/n"]) {
    /** @type {{expected_evaluations: number}[]} */
    const results = nativeResults(link);
    const evaluations =
      1000 * results.reduce((sum, result) => sum + result.expected_evaluations, 0);
    speeds.push((1000 * evaluations) / (await added(link, "runs=1000")));
  }
  return [
    {
      job: "GA, grading one policy, n = 2,000",
      measured: time(grading),
      target: time(20),
      met: grading <= 20,
    },
    {
      job: "GA, bit-string evaluations, one worker, n = 1,000",
      measured: `${perSecond(speeds[0])}: ${rounded(speeds[0] / speeds[1])} times the EA's`,
      target: "0.5 times",
      met: speeds[0] >= speeds[1] / 2,
    },
  ];
}

/** @type {import("../row.js").Bench} */
export function textbook(open) {
  return within(open, [
    ["The one-fifth rule, exactly, n = 10,000", "n=10000&policy=one-fifth", 1000],
    [
      "The best 8 flip counts on LeadingOnes, n = 1,000",
      "problem=leadingones&n=1000&mutation=flips&actions=best:8",
      100,
    ],
    [
      "The best mix of flip counts, λ = 8, n = 100",
      "n=100&lambda=8&mutation=flips&policy=best-mix",
      1000,
    ],
  ]);
}

/** @type {import("../row.js").Bench} */
export async function plateau(open) {
  const [tab, link] = [await open(), "problem=plateau:10&n=10000&policy=1/n&accept="];
  const [strict, ties] = [await tab.best(`${link}better`), await tab.best(`${link}equal`)];
  const ratio = ties.result / strict.result;
  return [
    {
      job: "A plateau of width 10 with ties accepted, n = 10,000",
      measured: `${time(ties.result)}: ${rounded(ratio)} times strict selection`,
      target: "2 times",
      met: ratio <= 2,
    },
  ];
}

/** A tenth of what the first release took. @type {import("../row.js").Bench} */
export function hard(open) {
  return within(open, [
    [
      "Best constant flip count on Jump₃, n = 6,000",
      "problem=jump:3&n=6000&mutation=flips&policy=best-constant",
      2000,
    ],
    ["Distribution on Jump₃, n = 1,500", "problem=jump:3&n=1500&show=distribution", 90],
    [
      "Distribution on LeadingOnes, n = 2,500",
      "problem=leadingones&n=2500&show=distribution",
      3500,
    ],
  ]);
}
