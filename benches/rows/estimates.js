// The estimates of work by which links are refused, against the time that the jobs take natively.

import { execFileSync } from "node:child_process";
import { quantile, rounded } from "../row.js";

/** A limit of ten minutes means little if a job may take more than this many times its estimate. */
const MOST_OVERRUN = 10;

/** @type {import("../row.js").Bench} */
export async function estimates() {
  // src/algorithms/work_bench.rs draws the links, since the estimates are not public.
  const args = "test --locked --release --lib estimates_of_work -- --ignored --nocapture".split(
    " ",
  );
  const output = execFileSync("cargo", args, { encoding: "utf8", stdio: "pipe" });
  const timings = [...output.matchAll(/work\t(.*)\t(\d+)\t(\d+)\t(.*)/g)].map(
    ([, kind, estimate, taken, link]) => ({ kind, link, ratio: Number(taken) / Number(estimate) }),
  );
  if (timings.length === 0) throw new Error("no job was timed");
  return [...new Set(timings.map(({ kind }) => kind))].map((kind) => {
    const jobs = timings.filter((timing) => timing.kind === kind);
    const ratios = jobs.map(({ ratio }) => ratio);
    const [least, median, most] = [0, 0.5, 1].map((share) => quantile(ratios, share));
    if (most > MOST_OVERRUN) console.error(`Underestimated: ${jobs[ratios.indexOf(most)].link}`);
    return {
      job: `Time over its estimate on ${jobs.length} random links: ${kind}`,
      measured: `median ${rounded(median)}, from ${rounded(least)} to ${rounded(most)}`,
      target: `at most ${MOST_OVERRUN}`,
      met: most <= MOST_OVERRUN,
    };
  });
}
