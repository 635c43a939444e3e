// The page in the hand: fingers, held keys, scrolling and paper.

import { expect, test } from "./support/fixtures.js";

/** @typedef {import("@playwright/test").Locator} Locator */

/** @param {Locator} element */
const topOf = (element) => element.evaluate((it) => Math.round(it.getBoundingClientRect().top));

/** Moves a finger from the middle of an element, in five steps. @param {Locator} element @param {number} across @param {number} down */
async function swipe(element, across, down) {
  const box = await element.boundingBox();
  if (!box) throw new Error("nothing to touch");
  const session = await element.page().context().newCDPSession(element.page());
  for (let step = 0; step <= 5; step++) {
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const touchPoints = [{ x: x + (across * step) / 5, y: y + (down * step) / 5 }];
    await session.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 600 }, hasTouch: true, isMobile: true });

  for (const view of ["beat", "play"]) {
    test(`a swipe over ${view} scrolls, and edits nothing`, async ({ app, page }) => {
      await app.open(`view=${view}`);
      await swipe(page.locator("[data-playable] .plot"), 15, -100);
      await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(20);
      await expect(page).toHaveURL(new RegExp(`view=${view}$`));
    });
  }

  test("a sideways stroke draws, and Undo takes it back", async ({ app, page }) => {
    await app.open("view=beat");
    const score = page.locator(".score strong");
    const before = await score.innerText();
    await swipe(page.locator("[data-playable] .plot"), 150, -70);
    await expect.poll(() => new Set(page.url().split(",")).size).toBeGreaterThan(10);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await expect(app.field("beat.rate")).toHaveValue("");
    await expect(app.field("beat.rate")).toHaveAttribute("placeholder", "Drawn");
    await app.button("Undo").click();
    await expect(score).toHaveText(before);
    await expect(app.field("beat.rate")).toHaveValue("0.1");
  });

  for (const link of [
    "view=watch&n=64&seed=18446744073709551615",
    "view=onemax&learners.budget=1e4&learners.seed=18446744073709551615",
    "n=8&runs=9&show=distribution&seed=18446744073709551615&budget=900&learner=sarsa&learner=q-learning;q0:0;backup:standard;alpha:0.1;epsilon:0.1;local:0",
    "problem=moving-peak&steps=30&learner=edo&learner=qbea;search:ea:20;transitions:estimated&repeats=2",
  ]) {
    test(`nothing of ${link} is cut off`, async ({ app, page }) => {
      await app.open(link);
      await app.allDone();
      const cut = await page
        .locator("main :is(.panel, .scroll, .bits, .control, .transport, [type=text])")
        .evaluateAll((all) =>
          all
            .filter(
              (it) =>
                it.scrollWidth > it.clientWidth + 9 * Number(it.matches(".panel")) + 1 ||
                it.getBoundingClientRect().right > 360,
            )
            .map((it) => it.outerHTML.slice(0, 150)),
        );
      expect(cut).toEqual([]);
    });
  }

  test("the playback bar stays in sight", async ({ app, page }) => {
    await app.open("n=8&learner=sarsa&budget=500");
    await page.locator(".panel").last().scrollIntoViewIfNeeded();
    await expect(app.button("Play")).toBeInViewport();
    await app.open("view=qbea");
    await app.panel("reward-by-calls").scrollIntoViewIfNeeded();
    await expect(app.button("Play")).toBeInViewport();
  });

  test("a control stays under the finger while the bit strings above it grow", async ({
    app,
    page,
  }) => {
    await app.open("view=watch");
    const control = page.locator("[data-key=n]");
    await control.scrollIntoViewIfNeeded();
    // Safari does not anchor the scrolling by itself.
    await page.evaluate(() =>
      document.documentElement.style.setProperty("overflow-anchor", "none"),
    );
    const [before, scrolled] = [await topOf(control), await page.evaluate(() => scrollY)];
    await control.locator("[type=range]").press("End");
    await expect(page.locator(".lane[data-long]")).toHaveCount(2);
    expect(await page.evaluate(() => scrollY)).not.toBe(scrolled);
    expect(Math.abs((await topOf(control)) - before)).toBeLessThanOrEqual(1);
  });
});

test("the lab's settings stay in sight, and a jump leads to a heading", async ({ app, page }) => {
  await app.open("n=8&learner=sarsa&learner=q-learning&budget=500&show=loss");
  const jump = page.getByRole("group", { name: "Jump to" }).getByRole("button").last();
  await jump.click();
  await expect(
    page.getByRole("heading", { name: await jump.innerText(), exact: true }),
  ).toBeInViewport();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(700);
  await expect(app.field("n")).toBeInViewport();
  await page.locator("[data-key=learner] [value=double-q]").check();
  await expect(app.panel("learning")).toBeInViewport();
});

test("a key that is held down makes one step for Back, and few changes of address", async ({
  app,
  page,
}) => {
  await app.open("n=12");
  await page.getByRole("slider", { name: /bits/i }).focus();
  const before = await page.evaluate(() => history.length);
  for (let repeat = 0; repeat < 20; repeat++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  await expect(page).toHaveURL(/n=44/);
  expect(await page.evaluate(() => history.length)).toBe(before + 1);
  await page.goBack();
  await expect(app.field("n")).toHaveValue("12");
});

test("Reload, Back and a tab keep the reader's place, for the keyboard too", async ({
  app,
  page,
}) => {
  await app.open("view=onemax&learners.budget=1e4");
  await app.allDone();
  const section = page.locator("#grid");
  await section.evaluate((it) => scrollBy(0, it.getBoundingClientRect().top + 40));
  const expectPlace = async () => {
    await expect(section).toBeVisible();
    await app.is("done");
    await app.allDone();
    expect(Math.abs((await topOf(section)) + 40)).toBeLessThanOrEqual(3);
  };
  const follow = (/** @type {string} */ views) =>
    page
      .locator(`nav [data-views=${views}]`)
      .evaluate((/** @type {HTMLElement} */ tab) => tab.click());
  await page.reload();
  await expectPlace();
  await follow("lab");
  await expect(page.locator(".lab")).toBeVisible();
  await page.goBack();
  await expectPlace();
  await follow("lab");
  await expect(page.locator(".lab")).toBeVisible();
  await follow("onemax");
  await expectPlace();
  await page.keyboard.press("Tab");
  await expect(section.locator(":focus")).toHaveCount(1);
});

test("the dark theme is printed dark on white", async ({ app, page }) => {
  const look = () =>
    page.evaluate(() => [
      getComputedStyle(document.body).color,
      document.querySelector("canvas")?.toDataURL(),
    ]);
  await page.emulateMedia({ media: "print" });
  await app.open("view=backup&theme=light");
  const light = await look();
  await page.emulateMedia({ media: "screen" });
  await app.open("view=backup&theme=dark");
  expect((await look())[0]).not.toBe(light[0]);
  await page.emulateMedia({ media: "print" });
  await expect.poll(look).toEqual(light);
});

test("no style needs light-dark(), which Safari lacks before 17.5", async ({ app, page }) => {
  await app.open("view=watch");
  const styles = await page.evaluate(
    () =>
      [...document.styleSheets]
        .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText))
        .join() + document.body.innerHTML,
  );
  expect(styles).toContain("--accent");
  expect(styles).not.toContain("light-dark(");
});
