// Times the built site in Chromium, and prints one Markdown table. docs/performance.md has the method.

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../tests/browser/support/browsers.js";
import { serve } from "../tests/browser/support/server.js";
import * as feel from "./rows/feel.js";
import * as peers from "./rows/peers.js";
import * as scaling from "./rows/scaling.js";
import * as unmatched from "./rows/unmatched.js";
import { Tab } from "./tab.js";

/** @type {Record<string, import("./row.js").Bench>} */
const benches = { ...peers, ...scaling, ...feel, ...unmatched };
const ORDER = [peers, scaling, feel, unmatched].flatMap(Object.keys);
/** These take too long to run unasked. */
const ON_REQUEST = ["soak"];

const asked = process.argv.slice(2);
if (asked.some((name) => !(name in benches))) {
  console.log(`Rows: ${ORDER.join(" ")}`);
  process.exit(asked[0] === "--list" ? 0 : 2);
}

const server = await serve("dist");
const browser = await chromium.launch(chromiumOptions());
console.log(`Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0].model}\n`);
console.log("| Job | Measured | Target | Met |\n|---|---|---|---|");
for (const name of asked.length ? asked : ORDER.filter((name) => !ON_REQUEST.includes(name))) {
  try {
    for (const row of await benches[name]((options) => Tab.open(browser, server.url, options))) {
      const verdict = row.met === undefined ? "" : row.met ? "yes" : "**no**";
      console.log(`| ${row.job} | ${row.measured} | ${row.target ?? ""} | ${verdict} |`);
    }
  } catch (error) {
    console.log(`| ${name} | failed: ${String(error).split("\n")[0]} | | **no** |`);
    process.exitCode = 1;
  }
  await Promise.all(browser.contexts().map((context) => context.close()));
}
await browser.close();
server.close();
