// One tab of the lab, and the clocks and gauges that the rows read from it.

import { spawnSync } from "node:child_process";

/** @typedef {{workers?: number, link?: string, isSlow?: boolean}} Options */

/** A link that leaves the workers idle at once. */
const IDLE = "n=2&actions=paper";
/** A job is repeated until it has taken this long, up to `MOST_REPEATS` times. */
const ENOUGH_MS = 2000;
const MOST_REPEATS = 9;
/** Time for the browser to finish painting the link before, which is no part of the job. */
const SETTLE_MS = 100;
/** 10 Mbit/s, and 40 ms for each request. */
const SLOW_NETWORK = {
  offline: false,
  latency: 40,
  downloadThroughput: 1.25e6,
  uploadThroughput: 1.25e6,
};
/** wasm-bindgen's initialiser returns the running instance when there is one. */
const MEMORY = "wasm_bindgen.initSync({}).memory.buffer.byteLength";

export class Tab {
  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {import("@playwright/test").Browser} browser
   * @param {string} site
   * @param {Options} [options]
   */
  static async open(browser, site, { workers, link = "n=4", isSlow } = {}) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    page.setDefaultTimeout(300_000);
    if (workers) {
      await page.addInitScript((value) => {
        Object.defineProperty(navigator, "hardwareConcurrency", { value });
      }, workers);
    }
    if (isSlow) {
      const session = await page.context().newCDPSession(page);
      await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      await session.send("Network.enable");
      await session.send("Network.emulateNetworkConditions", SLOW_NETWORK);
      await page.addInitScript(() => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector("canvas[width]")) return;
          performance.mark("first figure");
          observer.disconnect();
        });
        observer.observe(document, { attributeFilter: ["width"], subtree: true });
      });
    }
    await page.goto(`${site}#${link}`);
    await page.waitForSelector("html[data-status=done]", { state: "attached" });
    // The page is still fetching a copy for offline use.
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    return new Tab(page);
  }

  /**
   * Milliseconds from the link being read to its result, and from there to its last figure.
   * @param {string} link
   * @returns {Promise<{result: number, drawing: number}>}
   */
  run(link) {
    return this.page.evaluate((fragment) => {
      performance.clearMeasures();
      return new Promise((resolve, reject) => {
        const html = document.documentElement;
        const observer = new MutationObserver(() => {
          if (html.dataset.status === "running") return;
          observer.disconnect();
          const [result, whole] = ["result", "experiment"].map(
            (name) => performance.getEntriesByName(name)[0]?.duration,
          );
          if (whole) resolve({ result, drawing: whole - result });
          else reject(new Error(document.querySelector("[role=alert]")?.textContent ?? fragment));
        });
        observer.observe(html, { attributeFilter: ["data-status"] });
        setTimeout(reject, 120_000, new Error(`${fragment} did not finish`));
        location.hash = fragment;
      });
    }, link);
  }

  /** The best of several runs, each entered from the link `from`. @param {string} link */
  async best(link, { enoughMs = ENOUGH_MS, from = IDLE } = {}) {
    const best = { result: Infinity, drawing: Infinity };
    for (let repeat = 0, spent = 0; repeat < MOST_REPEATS && spent < enoughMs; repeat++) {
      await this.run(from);
      await this.page.waitForTimeout(SETTLE_MS);
      const { result, drawing } = await this.run(link);
      best.result = Math.min(best.result, result);
      best.drawing = Math.min(best.drawing, drawing);
      spent += result + drawing;
    }
    return best;
  }

  /** Stops the page from ending workers, so that their memory can still be read after a run. */
  async keepWorkers() {
    await this.page.evaluate(() => void (Worker.prototype.terminate = () => {}));
  }

  /** Bytes of WebAssembly memory in the page and its workers. It never shrinks, so this is the peak. */
  async memory() {
    const sizes = this.page.workers().map((worker) => worker.evaluate(MEMORY).catch(() => 0));
    const all = await Promise.all([this.page.evaluate(MEMORY), ...sizes]);
    return all.reduce((/** @type {number} */ sum, size) => sum + Number(size), 0);
  }
}

/**
 * The command line's best time of three, in milliseconds, with its output thrown away.
 * @param {string} link
 * @param {number} threads
 */
export function nativeTime(link, threads) {
  const once = () => {
    const start = performance.now();
    const args = ["run", link, "--threads", String(threads)];
    const { status } = spawnSync("target/release/flipwise", args, { stdio: "ignore" });
    if (status !== 0) throw new Error(`flipwise refused ${link}`);
    return performance.now() - start;
  };
  return Math.min(once(), once(), once());
}

/** The command line's results, which the page's equal. @param {string} link */
export function nativeResults(link) {
  const options = { encoding: /** @type {const} */ ("utf8"), maxBuffer: 1 << 28 };
  return JSON.parse(spawnSync("target/release/flipwise", ["run", link], options).stdout).results;
}
