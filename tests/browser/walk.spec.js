// A seeded walk over every view, which sets every control that it finds to everything that the control offers.

import { expect, flipwise, test } from "./support/fixtures.js";

/** Small experiments, so that each of some hundreds of changes is quick. */
const STARTS = [
  "view=onemax&n=12&actions=paper&policy=1/n&learners.budget=1e4",
  "view=qbea&problem=moving-peak&steps=50&learner=qbea&learner=edo&repeats=2",
  "n=12&policy=1/n&runs=20&show=distribution",
  "n=8&mutation=flips&learner=value-iteration",
  "n=8&learner=q-learning&learner=flip-model&budget=2000",
  "n=8&problem=leadingones&learner=policy-gradient&learner=qbea&budget=2000",
  "problem=moving-peak&steps=30&learner=qbea&learner=q-learning",
  "n=8&panel=value&embed=problem,n,mutation,actions,learner,time-axis",
];
const SEED = 2027;
/** A run that takes longer, as some do at the top of a slider, is compared by its controls alone. */
const PATIENCE_MS = 2500;

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Locator} Locator */

/** Every control on the page, as a selector. @param {Page} page */
function controlsOf(page) {
  return page.locator("main [data-key]:not([hidden])").evaluateAll((controls) =>
    controls.map((control) => {
      const stage = control.closest("[data-stage]")?.getAttribute("data-stage");
      return `[data-stage="${stage}"] [data-key="${control.getAttribute("data-key")}"]`;
    }),
  );
}

/** What a reader can read, folded or not, and what each control holds. @param {Page} page */
function contentOf(page) {
  return page.locator("main").evaluate((main) => {
    const copy = /** @type {HTMLElement} */ (main.cloneNode(true));
    copy.querySelectorAll("[hidden]").forEach((hidden) => hidden.remove());
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
      main.querySelectorAll("[name]:not([name=step]), [data-preset], .chips :checked")
    );
    return {
      text: copy.textContent.split(/(?<=\.) |\s{2,}/),
      values: [...fields].map((field) => `${field.name}=${field.value}`),
    };
  });
}

/** Waits until every figure is done, or says that it was not. @param {Page} page */
async function settles(page) {
  const isOver = () =>
    document.documentElement.dataset.status === "error" ||
    !document.querySelector("[data-status=running]");
  await page.waitForSelector("[data-stage][data-status]", { state: "attached" });
  const isDone = await page.waitForFunction(isOver, null, { timeout: PATIENCE_MS }).then(
    () => true,
    () => false,
  );
  expect(await page.getByRole("alert").allTextContents(), page.url()).toEqual([]);
  return isDone;
}

/**
 * Each thing that a control offers: a function that chooses it, and checks that the control then shows it.
 * @param {Locator} control
 * @returns {Promise<(() => Promise<() => Promise<void>>)[]>}
 */
async function offersOf(control) {
  const [menu, slider] = [control.locator("select"), control.locator("[type=range]:enabled")];
  const valuesOf = (/** @type {Locator} */ all) =>
    all.evaluateAll((fields) => fields.map((field) => String(field.getAttribute("value"))));
  const options = await valuesOf(menu.locator("option:enabled:not([value='…'])"));
  const chips = await valuesOf(control.locator(".chip input:enabled"));
  return [
    ...options.map((value) => async () => {
      await menu.selectOption(value);
      // The default has no option of its own: the menu goes on to name the value in force.
      return () => expect(menu).toHaveValue(value || /.*/);
    }),
    ...chips.map((value) => async () => {
      const chip = control.locator(`.chip input[value="${value}"]`);
      const checked = !(await chip.isChecked());
      await chip.click();
      return () => expect(chip).toBeChecked({ checked });
    }),
    ...((await slider.count()) ? ["Home", "End"] : []).map((key) => async () => {
      await slider.press(key);
      return async () =>
        expect(slider).toHaveValue(key === "Home" ? "0" : String(await slider.getAttribute("max")));
    }),
  ];
}

/**
 * The controls show the values in force if writing them all into the link changes no number of the report.
 * @param {Locator} stage
 */
async function expectValuesInForce(stage) {
  const [link, shown] = await stage.evaluate((node) => {
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
      node.querySelectorAll(".control:not(:has(.chips, .detail:not(:empty))) [name]")
    );
    const pairs = [...fields].filter((field) => field.value && field.value !== "…");
    const link = node.querySelector("[data-lab]")?.getAttribute("href") ?? location.hash;
    return /** @type {const} */ ([link.slice(1), pairs.map((field) => [field.name, field.value])]);
  });
  const others = link
    .split("&")
    .filter((pair) => !shown.some(([key]) => pair.startsWith(`${key}=`)));
  const explicit = [...others, ...shown.map((pair) => pair.map(encodeURIComponent).join("="))];
  const [ours, theirs] = [link, explicit.join("&")].map(
    (it) => JSON.parse(flipwise("run", it)).results,
  );
  expect(ours, `${link} shows ${shown.join(" ")}`).toEqual(theirs);
}

/** @param {import("./support/fixtures.js").App} app @param {string} start */
async function walk(app, start) {
  const { page } = app;
  const fresh = await page.context().newPage();
  let state = SEED;
  const below = (/** @type {number} */ count) => (state = (state * 48271) % 2147483647) % count;
  const goTo = async (/** @type {string} */ url) => {
    await page.goto(url);
    await settles(page);
    await page
      .locator("main details")
      .evaluateAll((all) => all.forEach((it) => it.setAttribute("open", "")));
  };
  await app.open(start);
  await app.allDone();
  await goTo(page.url());

  let [base, changes] = [page.url(), 0];
  const left = [...new Set(await controlsOf(page))];
  while (left.length) {
    const [selector] = left.splice(below(left.length), 1);
    const control = page.locator(selector).first();
    const stage = page.locator(selector.split(" ")[0]);
    /** Links that keep every control that is still to come, from which the walk may go on. */
    const onward = [base];
    for (const choose of await offersOf(control)) {
      const expectShown = await choose();
      const isDone = await settles(page);
      await expectShown();
      await fresh.goto("about:blank");
      await fresh.goto(page.url());
      const isFreshDone = await settles(fresh);
      const [ours, theirs] = await Promise.all([page, fresh].map(contentOf));
      if (isDone && isFreshDone) {
        expect(ours, page.url()).toEqual(theirs);
        if (!(await stage.getAttribute("class"))?.includes("demo"))
          await expectValuesInForce(stage);
        const present = await controlsOf(page);
        const isMenu = (await control.locator("select").count()) > 0;
        if (
          isMenu &&
          !/"(sweep|learner)"/.test(selector) &&
          left.every((it) => present.includes(it))
        )
          onward.push(page.url());
      } else {
        const own = (/** @type {Page} */ it) =>
          it.locator(selector).first().locator("[name]").inputValue();
        if (!selector.includes("step")) expect(await own(fresh), page.url()).toBe(await own(page));
      }
      changes += 1;
      await fresh.goto("about:blank");
      await goTo(base);
    }
    base = onward[below(onward.length)];
    await goTo(base);
  }
  expect(changes).toBeGreaterThan(1);
}

for (const start of STARTS) {
  test(`from ${start}`, async ({ app }) => {
    test.slow();
    await walk(app, start);
  });
}

test("from every other view that a tab leads to", async ({ app, page }) => {
  await app.open("view=watch");
  const tabs = await page
    .locator("nav [data-views]")
    .evaluateAll((all) => all.map((it) => it.getAttribute("data-views")));
  const views = new Set(tabs.join(" ").split(" "));
  expect(views.size).toBeGreaterThan(6);
  for (const view of views) {
    const isWalked = view === "lab" || STARTS.some((start) => start.startsWith(`view=${view}&`));
    if (!isWalked) await walk(app, `view=${view}`);
  }
});
