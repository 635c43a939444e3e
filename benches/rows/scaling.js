// Larger problems, more cores, longer runs, and the page against the command line.

import { timeAndMemory } from "../memory.js";
import { megabytes, rounded, time } from "../row.js";
import { nativeTime } from "../tab.js";

/** @type {import("../row.js").Bench} */
export async function million(open) {
  const { ms, memory } = await timeAndMemory(open, "n=1000000&actions=continuous");
  const [job, measured] = [
    "Continuous optimum, n = 1,000,000",
    `${time(ms)}; ${megabytes(memory)}`,
  ];
  return [{ job, measured, target: "6.75 s; 200 MB", met: ms < 6750 && memory < 200e6 }];
}

/** @type {import("../row.js").Bench} */
export async function growth(open) {
  const rows = [];
  for (const actions of ["continuous", "auto"]) {
    const small = await timeAndMemory(open, `n=10000&actions=${actions}`);
    const large = await timeAndMemory(open, `n=100000&actions=${actions}`);
    const [slower, larger] = [large.ms / small.ms, large.memory / small.memory];
    rows.push({
      job: `From n = 10,000 to 100,000, ${actions}`,
      measured: `${rounded(slower)} times the time (to ${time(large.ms)}), ${rounded(larger)} times the memory (to ${megabytes(large.memory)})`,
      target: "15 and 10 times",
      met: slower <= 15 && larger <= 10,
    });
  }
  return rows;
}

/** @type {import("../row.js").Bench} */
export async function cores(open) {
  const rows = [];
  for (const [what, link] of [
    ["seeds", "actions=paper&learner=q-learning&budget=5e6&repeats=8"],
    ["runs", "n=200&policy=1/n&runs=20000"],
  ]) {
    const page = [];
    for (const workers of [1, 2]) {
      page.push((await (await open({ workers })).best(link, { enoughMs: 4000 })).result);
    }
    const gains = [page[0] / page[1], nativeTime(link, 1) / nativeTime(link, 2)];
    rows.push({
      job: `Many ${what}, two cores against one`,
      measured: `${rounded(gains[0])} times in the page, ${rounded(gains[1])} on the command line`,
      target: "1.8 times",
      met: Math.min(...gains) >= 1.8,
    });
  }
  return rows;
}

/** @type {import("../row.js").Bench} */
export async function native(open) {
  const tab = await open({ workers: 1 });
  const rows = [];
  for (const [what, link] of [
    ["continuous optimum, n = 100,000", "n=100000&actions=continuous"],
    ["Q-learning", "actions=paper&learner=q-learning&budget=2e7"],
    ["simulation", "n=200&runs=10000"],
  ]) {
    const [wasm, machine] = [(await tab.best(link)).result, nativeTime(link, 1)];
    rows.push({
      job: `WebAssembly against native: ${what}`,
      measured: `${rounded(wasm / machine)} times (${time(wasm)} against ${time(machine)})`,
      target: "1.5 times",
      met: wasm <= 1.5 * machine,
    });
  }
  return rows;
}

/** @type {import("../row.js").Bench} */
export async function soak(open) {
  const tab = await open();
  await tab.page.evaluate(() => (location.hash = "learner=q-learning&budget=1e10&repeats=8"));
  await tab.page.waitForTimeout(60_000);
  const early = await tab.memory();
  await tab.page.waitForTimeout(540_000);
  const late = await tab.memory();
  const status = await tab.page.getAttribute("html", "data-status");
  if (status !== "running") throw new Error(`the run's status is ${status}`);
  const measured = `${megabytes(early)} after one minute, ${megabytes(late)} after ten`;
  return [{ job: "A ten-minute run", measured, target: "flat", met: late < 1.2 * early }];
}
