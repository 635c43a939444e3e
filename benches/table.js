// The table of results, as Markdown, and its page in the docs.

import { readFileSync, writeFileSync } from "node:fs";

const PAGE = "docs/benchmarks.md";
const INTRODUCTION = `# Benchmarks

\`./dev bench\` writes this page, and \`./dev bench NAME\` measures some of it again. [Performance](performance.md) has
the method.`;

export const HEADER = "| Job | Measured | Target | Met | Name |\n|---|---|---|---|---|";

/** @param {string} name @param {import("./row.js").Row} row */
export function line(name, { job, measured, target = "", met }) {
  const verdict = met === undefined ? "" : met ? "yes" : "**no**";
  return `| ${job} | ${measured} | ${target} | ${verdict} | \`${name}\` |`;
}

/**
 * Writes new lines into the page. It holds one machine's results, so only a whole run may change the machine.
 * @param {string} machine
 * @param {string[]} names every name, in order
 * @param {Map<string, string[]>} lines
 * @param {boolean} isWhole
 */
export function record(machine, names, lines, isWhole) {
  const page = readFileSync(PAGE, "utf8").split("\n");
  const isSameMachine = page.includes(machine);
  if (!isWhole && !isSameMachine) return;
  const kept = (/** @type {string} */ name) =>
    page.filter((old) => isSameMachine && old.endsWith(`\`${name}\` |`));
  const table = names.flatMap((name) => lines.get(name) ?? kept(name));
  writeFileSync(PAGE, `${INTRODUCTION}\n\n${machine}\n\n${HEADER}\n${table.join("\n")}\n`);
  console.log(`\nWritten to ${PAGE}.`);
}
