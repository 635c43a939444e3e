// The text comes before the program, and the whole site stays small.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures.js";

/** Holds the program back, until the function that is returned is called. @param {import("@playwright/test").Page} page */
async function holdProgram(page) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(undefined)));
  await page.route(/\.wasm$/, (route) => released.then(() => route.continue()));
  return release;
}

test("the whole site is under 900 kB gzipped", () => {
  const sizes = readdirSync("dist").map((name) => gzipSync(readFileSync(`dist/${name}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(900_000);
});

for (const [link, heading] of [
  ["", /How many bits/],
  ["v=1&view=qbea&theme=dark", /one step ahead/],
]) {
  for (const width of [1366, 390]) {
    test(`“${link}” can be read at ${width} pixels before the program arrives, and stays put`, async ({
      app,
      page,
    }) => {
      const release = await holdProgram(page);
      await page.setViewportSize({ width, height: 768 });
      await page.goto(`${app.site}#${link}`, { waitUntil: "domcontentloaded" });
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
      await expect(page.locator("main section > p").first()).toBeVisible();
      const signs = await page
        .locator("[data-panel]:not(.short)")
        .evaluateAll((slots) => slots.map((slot) => getComputedStyle(slot, "::before").content));
      expect(new Set(signs)).toEqual(new Set(['"Loading…"']));
      release();
      await app.is("done");
      const shifts = await page.evaluate(() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        return observer.takeRecords().map((entry) => entry.toJSON().value);
      });
      expect(shifts.reduce((sum, shift) => sum + shift, 0)).toBeLessThan(0.01);
    });
  }
}

test("a program that cannot be loaded gets a message, and the text stays", async ({
  app,
  page,
}) => {
  await page.route(/\.wasm$/, (route) => route.abort());
  await app.open("", "error");
  await expect(page.getByRole("alert")).toContainText("could not start");
  await expect(page.locator("main section > p").first()).toBeVisible();
});
