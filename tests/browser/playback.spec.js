// There is one position in time, and a run that is stopped says what it is.

import { expect, flipwise, test } from "./support/fixtures.js";

/** @param {import("@playwright/test").Locator} panel */
const pictureOf = (panel) =>
  panel.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());

for (const [link, figure, atFour, atEnd] of [
  [
    "problem=moving-peak&steps=60&learner=qbea&learner=edo&repeats=30",
    "reward",
    "Step 4",
    "Step 59",
  ],
  ["n=12&learner=q-learning&budget=2e4&repeats=3", "learning", "250 samples", "20,000 samples"],
  ["n=12&learner=value-iteration&sweeps=30", "value", "Sweep 5", "Sweep 30"],
]) {
  test(`buttons, slider and link share the position of ${link}`, async ({ app, page }) => {
    await app.open(link);
    const [position, slider] = [page.locator(".position"), app.field("step")];
    const pictures = new Set([await pictureOf(app.panel(figure))]);
    await expect(position).toHaveText(atEnd);
    await expect(app.button("Step")).toBeDisabled();

    await app.button("Reset").click();
    for (const step of [1, 2, 3, 4]) {
      await app.button("Step").click();
      await expect(page).toHaveURL(new RegExp(`step=${step}$`));
      await expect(slider).toHaveValue(String(step));
      await app.is("done");
      pictures.add(await pictureOf(app.panel(figure)));
    }
    expect(pictures.size).toBe(5);
    await expect(position).toHaveText(atFour);
    expect(await page.evaluate(() => performance.getEntriesByName("result").length)).toBe(1);

    await app.open(page.url().split("#")[1]);
    await expect(position).toHaveText(atFour);
    expect(pictures).toContain(await pictureOf(app.panel(figure)));
    await slider.fill("7");
    await app.button("Step").click();
    await expect(slider).toHaveValue("8");

    // Both presses come from inside the page, so that a slow test cannot let it play to the end.
    await app.button("Play").evaluate(async (/** @type {HTMLElement} */ button) => {
      button.click();
      await new Promise((resolve) => setTimeout(resolve, 300));
      button.click();
    });
    await app.is("done");
    const paused = await slider.inputValue();
    expect(Number(paused)).toBeGreaterThan(8);
    await expect(page).toHaveURL(new RegExp(`step=${paused}$`));
    await app.button("Play").click();
    await expect(position).toHaveText(atEnd);
    await app.matches(link);
    await expect(page).not.toHaveURL(/step=/);
  });
}

test("a link that gives its position in per cent opens there, and moves on from there", async ({
  app,
  page,
}) => {
  await app.open("n=10&learner=q-learning&budget=10000&history=50");
  await expect(page.locator(".position")).toHaveText("1,000 samples");
  await app.button("Step").click();
  await expect(page.locator(".position")).toHaveText("1,250 samples");
  await expect(page).not.toHaveURL(/history/);
});

for (const link of [
  "n=20&learner=q-learning&budget=1e10&repeats=3",
  "problem=moving-peak&steps=1e6&learner=qbea&repeats=300",
]) {
  test(`Pause holds ${link}, and Finish lets it go on`, async ({ app, page }) => {
    await app.open(link, "running");
    await expect(page.locator(".position")).not.toBeEmpty();
    await app.button("Pause").click();
    await expect(page.locator(".transport .state")).toHaveText("Paused");
    // A worker at rest takes no turns, and so never asks for the time.
    const turns = async () => {
      const count = `new Promise((resolve) => {
        let [calls, now] = [0, performance.now.bind(performance)];
        performance.now = () => (calls++, now());
        setTimeout(() => resolve(calls), 300);
      })`;
      const counts = await Promise.all(page.workers().map((worker) => worker.evaluate(count)));
      return counts.some(Boolean);
    };
    await expect.poll(turns).toBe(false);
    const text = await page.locator(".results").innerText();
    expect(await turns()).toBe(false);
    expect(await page.locator(".results").innerText()).toBe(text);
    await app.button("Finish").click();
    await expect.poll(turns).toBe(true);
  });
}

test("a stopped run's figures are the command line's at the same sample count", async ({
  app,
  page,
}) => {
  const link = "n=20&actions=paper&learner=q-learning";
  await app.open(`${link}&repeats=20&budget=1e9`, "running");
  await expect(page.locator(".position")).toHaveText(/\d,\d{3},\d{3} samples/);
  await app.button("Stop").click();
  await app.is("done");
  await expect(page.locator(".transport")).toContainText("incomplete");
  await expect(app.button("Run again")).toBeFocused();

  const json = await app.json();
  expect(json).toMatch(/partial/);
  const stopped = JSON.parse(json).results.at(-1);
  const samples = stopped.curve.samples.at(-1);
  const whole = `${link}&repeats=${stopped.repeats.length}&budget=${samples}`;
  const expected = JSON.parse(flipwise("run", whole)).results.at(-1);
  for (const field of ["curve", "repeats", "expected_time", "policy"])
    expect(stopped[field], field).toEqual(expected[field]);

  const numbers = () => app.panel("samples-needed").locator("tbody .number").allInnerTexts();
  const shown = await numbers();
  expect(shown).toContain(samples.toLocaleString("en-US"));
  await app.open(whole);
  expect(shown).toEqual(await numbers());
});
