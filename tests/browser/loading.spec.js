// The first figure needs only part of the program, and the rest may come late or not at all.

import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures.js";

const MOST_BYTES = 300_000;

/**
 * Holds back every chunk but those named, until `release` is called. `bytes` counts all else, gzipped.
 * @param {import("@playwright/test").Page} page
 * @param {string[]} allowed
 */
async function holdChunks(page, allowed) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(undefined)));
  /** @type {Map<string, number>} */
  const sizes = new Map();
  await page.route(/^http/, async (route) => {
    const url = route.request().url();
    const chunk = url.match(/(\w+)\.wasm$/)?.[1] ?? "core";
    if (chunk !== "core" && !allowed.includes(chunk)) await released;
    const response = await route.fetch();
    sizes.set(url, gzipSync(await response.body()).length);
    await route.fulfill({ response });
  });
  return { release, bytes: () => [...sizes.values()].reduce((sum, size) => sum + size, 0) };
}

test.afterEach(({ page }) => page.unrouteAll({ behavior: "ignoreErrors" }));

for (const [link, ...chunks] of [
  ["", "bits"],
  ["view=lab", "bits"],
  ["problem=jump:3", "bits", "others"],
  ["view=qbea", "peak"],
  ["view=watch", "bits", "watch"],
  ["view=backup", "bits", "backup"],
  ["view=beat", "bits", "beat"],
  ["view=play&play.moves=3,-4", "peak", "play"],
]) {
  test(`“${link}” draws its first figure from at most 300 kB`, async ({ app, page }) => {
    const { bytes } = await holdChunks(page, chunks);
    await app.open(link);
    await expect(page.locator("canvas[width]").first()).toBeVisible();
    await page.locator(".plot").first().click();
    await page.keyboard.press("ArrowRight");
    await app.is("done");
    expect(bytes()).toBeGreaterThan(MOST_BYTES / 2);
    expect(bytes()).toBeLessThanOrEqual(MOST_BYTES);
  });
}

const POLICIES = "policy=best-constant&policy=drift&policy=one-fifth&runs=5&starts=2,3";
/** Every path that the keys of some chunks open, with the status that it ends in. */
const PATHS = {
  "bits others": [
    [`n=12&lambda=3&mutation=shift&actions=log:1/n:1:5&policy=back&${POLICIES}`, "done"],
    [`n=80&problem=leadingones&mutation=flips&actions=all&${POLICIES}`, "done"],
    ["n=9&problem=jump:2&mutation=resampling&actions=continuous&policy=sin(s)^2/2+0.1", "done"],
    ["n=9&problem=custom:max(s,n-s)&lambda=2&actions=list:0&policy=0&runs=2&seed=4", "done"],
    ["n=12&embed=n&panel=value&title=A&theme=dark", "done"],
    ["n=12&policy=2.5", "error"],
    ["n=100000&policy=if(s=7,2,1/n)", "error"],
    ["n=x&view=nowhere", "error"],
    ["n=12&panel=nothing", "error"],
    ["problem=jump:99", "error"],
    ["problem=custom:1/s", "error"],
    ["actions=linear:2:1:0", "error"],
  ],
  peak: [
    ["problem=moving-peak&steps=20", "done"],
    ["problem=moving-peak&bias=3&learner=edo&learner=qbea&repeats=2&seed=9", "done"],
    ["problem=moving-peak&learner=q-learning&steps=0", "error"],
  ],
};

for (const [chunks, paths] of Object.entries(PATHS)) {
  test(`“${chunks}” can run its links alone`, async ({ app, page }) => {
    const { release } = await holdChunks(page, chunks.split(" "));
    for (const [link, status] of paths) {
      await app.open(link, status);
      await expect(page.locator("body")).not.toContainText(/worker stopped|has failed/);
    }
    await app.paste(paths[1][0]);
    await app.is("done");
    release();
    await app.matches(paths[1][0]);
  });
}

test("links and input that come before their code wait for it", async ({ app, page }) => {
  const { release } = await holdChunks(page, ["bits"]);
  await app.open("n=12");
  await app.paste("n=12&learner=sarsa&budget=1000");
  await app.is("running");
  await app.field("actions").selectOption("paper");
  release();
  await app.matches("n=12&learner=sarsa&budget=1000&actions=paper");
});

test("a bad key of a later figure is refused from the start", async ({ app, page }) => {
  await page.addInitScript(() => {
    const note = () => (window.name += ` ${document.documentElement.dataset.status}`);
    new MutationObserver(note).observe(document, {
      attributeFilter: ["data-status"],
      subtree: true,
    });
  });
  await app.open("view=onemax&learners.budget=0", "error");
  await expect(page.getByRole("alert")).toContainText("budget");
  expect(await page.evaluate(() => window.name)).not.toContain("done");
});

test("a chunk that cannot be loaded gets a message, and is tried again", async ({ app, page }) => {
  await page.route(/rest\.wasm$/, (route) => route.abort());
  await app.open("n=12", "error");
  await expect(page.getByRole("alert")).toContainText("Part of Flipwise could not be loaded");
  await page.unrouteAll();
  await app.type("n", "13");
  await app.matches("n=13");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
