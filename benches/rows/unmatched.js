// Features that have no peer. Each is timed at two sizes, to show how its cost grows.

import { rounded, time } from "../row.js";

const PEAK = "problem=moving-peak&bias=15&repeats=30";
const LEARNERS = "q-learning sarsa double-q qbea model-based flip-model policy-gradient".split(" ");

/** Each job's link, and the two sizes that stand for `#`. @type {[string, string, number, number][]} */
const JOBS = [
  ["LeadingOnes, n", "problem=leadingones&actions=continuous&n=#", 1000, 10_000],
  ["LeadingOnes with λ = 8, n", "problem=leadingones&lambda=8&n=#", 100, 1000],
  ["Jump₃, n", "problem=jump:3&actions=continuous&n=#", 100, 1000],
  ["A custom function, n", "problem=custom:abs(s-n/3)&n=#", 100, 1000],
  ["Flip counts, n", "mutation=flips&actions=all&n=#", 10_000, 100_000],
  ["Target fitness, n", "objective=target:0.9*n&n=#", 1000, 10_000],
  ["Discounted gain, n", "objective=discounted:0.9&n=#", 1000, 10_000],
  ["Fixed budget of 2n, n", "objective=budget:2*n&n=#", 30, 300],
  ["Run-time distribution, n", "show=distribution&n=#", 100, 1000],
  ["Heat map of choices, n", "show=choices&n=#", 100, 10_000],
  ["Sweep over n, to", "policy=1/n&sweep=n:10:#", 1000, 10_000],
  [
    "QBEA, 20 evaluations of 2,001, steps",
    `${PEAK}&learner=qbea;search:ea:20&actions=linear:-10:10:2001&steps=#`,
    300,
    3000,
  ],
  [
    "QBEA, estimated transitions, steps",
    `${PEAK}&learner=qbea;transitions:estimated&steps=#`,
    300,
    3000,
  ],
  [
    "QBEA, all three extensions, steps",
    `${PEAK}&noise=1&actions=continuous&learner=qbea;search:ea:20;transitions:estimated;values:tiles:32&steps=#`,
    100,
    1000,
  ],
];
for (const learner of LEARNERS) {
  JOBS.push([
    `${learner}, samples`,
    `actions=paper&learner=${learner}&budget=#`,
    200_000,
    2_000_000,
  ]);
}

/** @type {import("../row.js").Bench} */
export async function features(open) {
  const tab = await open();
  const rows = [];
  for (const [name, link, ...sizes] of JOBS) {
    const times = [];
    for (const size of sizes)
      times.push((await tab.best(link.replace("#", String(size)), { enoughMs: 200 })).result);
    rows.push({
      job: `${name} = ${sizes.map(rounded).join("; ")}`,
      measured: times.map(time).join("; "),
    });
  }
  return rows;
}

/** @type {import("../row.js").Bench} */
export async function files(open) {
  const tab = await open();
  const rows = [];
  for (const [name, selector] of [
    ["JSON", "[data-file='results.json']"],
    ["IOHprofiler data", "[data-file='ioh.zip']"],
    ["SVG", "[data-format=svg]"],
    ["PNG", "[data-format=png]"],
    ["CSV", "[data-format=csv]"],
    ["LaTeX", "[data-format=tex]"],
  ]) {
    rows.push({ name, selector, times: /** @type {number[]} */ ([]) });
  }
  for (const link of ["n=50&policy=1/n&runs=2000", "n=100000&actions=list:1/n&policy=2/n&runs=2"]) {
    await tab.run(link);
    for (const row of rows) {
      const ms = await tab.page
        .locator(row.selector)
        .first()
        .evaluate((/** @type {HTMLElement} */ button) => {
          const start = performance.now();
          // The file is ready when the page clicks the link that saves it.
          return new Promise((resolve) => {
            HTMLAnchorElement.prototype.click = () => resolve(performance.now() - start);
            button.click();
          });
        });
      row.times.push(ms);
    }
  }
  return rows.map(({ name, times }) => ({
    job: `Saving ${name}, n = 50; 100,000`,
    measured: times.map(time).join("; "),
  }));
}
