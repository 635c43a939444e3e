// The companions' numbers and claims, against the figure of their own section after its control has moved.

import { expect, test } from "./support/fixtures.js";

/** One section of a companion, and the files of its panels. */
class Section {
  /** @param {import("./support/fixtures.js").App} app @param {string} id */
  constructor(app, id) {
    this.app = app;
    this.node = app.page.locator(`section#${id}`);
    const own = this.node.locator("[data-stage]").first();
    this.figure = ["problem", "peak"].includes(id) ? app.page.locator('[data-stage=""]') : own;
  }

  /** @param {string} key @param {string} value */
  async set(key, value) {
    const field = this.figure.locator(`[name="${key}"]`);
    await field.scrollIntoViewIfNeeded();
    await field.fill(value);
    await field.press("Enter");
    await expect(this.app.page).toHaveURL(new RegExp(`${key}=${value}`));
    await expect(this.figure).toHaveAttribute("data-status", "done");
  }

  /** The rows of a panel's CSV file, as a name and its numbers. @param {string} id */
  async rows(id) {
    const button = this.figure.locator(`.panel[data-id="${id}"] [data-format=csv]`);
    const lines = (await this.app.download(button)).bytes.toString().trim().split("\n").slice(1);
    return lines.map((line) => {
      const [, name = "", rest = ""] = line.match(/^"([^"]*)",(.*)$/) ?? [];
      return { name, numbers: rest.split(",").map(Number) };
    });
  }

  /** The points of one series. @param {string} id @param {RegExp} name */
  async series(id, name) {
    const points = (await this.rows(id)).filter((row) => name.test(row.name));
    expect(points.length).toBeGreaterThan(0);
    return points.map(({ numbers: [x = NaN, y = NaN] }) => ({ x, y }));
  }

  /** The first two numbers in a row of the table. @param {RegExp} name */
  async summary(name) {
    const [{ x, y } = { x: NaN, y: NaN }] = await this.series("summary", name);
    return { mean: x, spread: y };
  }

  /**
   * The prose shows this value, to the last digit that it prints.
   * @param {string} question @param {number | undefined} value
   */
  async says(question, value = NaN) {
    const fact = this.node.locator(`[data-fact="${question}"]`);
    await expect(fact).toBeVisible();
    const digits = (await fact.innerText()).replaceAll(",", "").replace("−", "-");
    const decimals = digits.match(/\.(\d+)/)?.[1]?.length ?? 0;
    expect(parseFloat(digits), question).toBeCloseTo(value, decimals);
  }

  /** @param {string} words @param {boolean} isTrue */
  async claims(words, isTrue) {
    const text = (await this.node.locator("> p").allInnerTexts()).join(" ");
    expect(text.includes(words), words).toBe(isTrue);
  }
}

const BEST = /^(Optimum|Best on this grid)$/;

test("the OneMax companion's exact numbers follow n", async ({ app }) => {
  await app.open("view=onemax");
  for (const n of [100, 200]) {
    const opening = new Section(app, "problem");
    await opening.set("n", `${n}`);
    await opening.says("n", n);
    await opening.says("1/n time", (await opening.summary(/^1\/n$/)).mean);

    const rates = new Section(app, "flip-everything");
    await rates.set("n", `${n}`);
    const policy = await rates.series("policy", BEST);
    await rates.says("exact flips-all-until", policy.findIndex(({ y }) => y !== 1) - 1);

    const starts = new Section(app, "worst-start");
    await starts.set("n", `${n}`);
    const times = (await starts.series("value", BEST)).map(({ y }) => -y);
    await starts.says("exact time-from 5", times[5]);
    await starts.says("exact worst-time", Math.max(...times));
    await starts.says("exact worst-start", times.indexOf(Math.max(...times)));

    const spread = new Section(app, "spread");
    await spread.set("n", `${n}`);
    const [best, usual] = [await spread.summary(BEST), await spread.summary(/^1\/n$/)];
    await spread.says("exact time", best.mean);
    await spread.says("1/n time", usual.mean);
    await spread.says("1/n spread", usual.spread);
    await spread.claims("a gain of", n === 100);
    if (n === 100) await spread.says("1/n loss", usual.mean - best.mean);

    const grid = new Section(app, "grid");
    await grid.set("n", `${n + 1}`);
    await grid.says("exact time", (await grid.summary(BEST)).mean);
    await grid.says("1/n time", (await grid.summary(/^1\/n$/)).mean);
    await grid.claims("beats it", n === 200);
  }
});

test("the zero start fails only while it is behind 1/n", async ({ app }) => {
  await app.open("view=onemax");
  const section = new Section(app, "learning");
  for (const budget of [100_000, 10_000_000]) {
    await section.set("budget", `${budget}`);
    const gap = async (/** @type {RegExp} */ name) =>
      (await section.series("learning", name)).at(-1)?.y ?? NaN;
    const zeroStart = await gap(/standard backup/);
    if (zeroStart < 900) await section.says("q-learning;q0:0;backup:standard gap", zeroStart);
    await section.says("q-learning;q0:0;backup:standard samples", budget);
    await section.says("flip-model gap", await gap(/^Flip model$/));
    await section.claims("It fails", budget === 100_000);
    expect(zeroStart < (await gap(/^1\/n$/))).toBe(budget === 10_000_000);
  }
});

test("the QBEA companion's numbers follow the bias", async ({ app }) => {
  await app.open("view=qbea");
  for (const bias of [3, 40]) {
    const opening = new Section(app, "peak");
    await opening.set("bias", `${bias}`);
    await opening.says("bias", bias);
    await opening.says("edo total", (await opening.summary(/EDO/)).mean);
    await opening.says("exact total", (await opening.summary(BEST)).mean);
    await opening.claims("stops at zero", bias === 40);

    const walk = new Section(app, "algorithm");
    await walk.set("bias", `${bias}`);
    await walk.says("qbea total", (await walk.summary(/^QBEA/)).mean);
    await walk.says("q-learning total", (await walk.summary(/^Q-learning/)).mean);
  }
});

test("QBEA leads in the prose only while it does in the figure", async ({ app }) => {
  await app.open("view=qbea");
  const section = new Section(app, "foresight");
  const at15 = async (/** @type {RegExp} */ name) =>
    (await section.series("bias-sweep", name)).find(({ x }) => x === 15)?.y ?? NaN;
  for (const epsilon of ["0.6", "0.05"]) {
    await section.set("epsilon", epsilon);
    const [qbea, edo] = [await at15(/^QBEA/), await at15(/EDO/)];
    await section.says("qbea reward-at 15", qbea);
    await section.says("edo reward-at 15", edo);
    await section.says("q-learning reward-at 15", await at15(/^Q-learning/));
    expect(qbea > edo).toBe(epsilon === "0.05");
    await section.claims("still leads", qbea > edo);
  }
  for (const key of ["search", "transitions", "values"]) {
    await expect(app.page.locator(`#fairness [name=${key}]`)).toBeVisible();
  }
});
