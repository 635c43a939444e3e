// The link is the whole state of the page.

import { expect, flipwise, test } from "./support/fixtures.js";

test("the empty link opens on the paper's finished experiment", async ({ app, page }) => {
  await app.open("");
  for (const id of ["value", "policy"])
    await expect(app.panel(id).locator("canvas")).toBeInViewport();
  await expect(app.panel("summary")).toContainText(/443\.19.*427\.38/s);
  await expect(app.panel("summary")).toContainText("412.03");
  await app.matches("");
  expect(await page.evaluate(() => performance.getEntriesByName("experiment").length)).toBe(1);
});

test("after a change of controls, the JSON is the command line's", async ({ app, page }) => {
  await app.open("n=30&actions=paper&policy=1/(s+1)&runs=200&learner=q-learning&budget=1e5");
  await app.type("n", "41");
  await app.field("actions").selectOption("log:1/n:1:8");
  await app.field("actions").selectOption("auto");
  await app.type("policy", "2/N");
  await app.matches(page.url());
  const json = JSON.parse(await app.json());
  expect(json.link).toContain("n=41");
  expect(json.results.map((/** @type {{name: string}} */ r) => r.name)).toEqual(
    expect.arrayContaining(["exact", "1/(s+1)", "2/N", "q-learning"]),
  );
});

test("a fresh browser restores every control and number", async ({ app, page }) => {
  await app.open("view=lab");
  await page.getByRole("slider", { name: /bits/i }).press("ArrowRight");
  await page.locator("[data-key=policy] input[value='1/n']").uncheck();
  await app.type("runs", "1e2");
  await app.button("New seed").click();
  await app.is("done");
  const fields = () =>
    page
      .locator("main :is(input, select)")
      .evaluateAll((/** @type {HTMLInputElement[]} */ all) => all.map((f) => [f.value, f.checked]));
  const [before, json, link] = [await fields(), await app.json(), page.url().split("#")[1]];
  expect(link).toMatch(/^v=2&[^()]*seed=\d+/);
  await app.open(link);
  expect(await fields()).toEqual(before);
  expect(await app.json()).toBe(json);
});

test("a pasted link, Back and Forward each show their result", async ({ app, page }) => {
  await app.open("n=12");
  await app.paste("n=13&policy=1/(s+1)");
  await app.matches("n=13&policy=1/(s+1)");
  await app.type("n", "14");
  await app.matches("n=14&policy=1/(s+1)");
  await page.goBack();
  await expect(app.field("n")).toHaveValue("13");
  await page.goBack();
  await expect(app.field("n")).toHaveValue("12");
  await app.matches("n=12");
  await page.goForward();
  await expect(app.field("n")).toHaveValue("13");
});

test("a drag is one step for Back", async ({ app, page }) => {
  await app.open("n=12");
  const box = await page.getByRole("slider", { name: /bits/i }).boundingBox();
  if (!box) throw new Error("no slider");
  await page.mouse.move(box.x + 20, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 25 });
  await page.mouse.up();
  await expect(page).toHaveURL(/n=2000/);
  await page.goBack();
  await expect(app.field("n")).toHaveValue("12");
});

test("Copy link copies what is shown", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open("n=12&policy=1/(s+1)");
  await app.button("Copy link").click();
  await expect(page.locator("#toast")).toHaveText("Link copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe(`${app.site}#v=2&n=12&policy=1/%28s+1%29`);
});

test("a bad value is named with its range, and the other settings stay", async ({ app, page }) => {
  await app.open("n=0&policy=2/n&seed=7", "error");
  await expect(page.getByRole("alert")).toContainText(/^n: .*from 1 to/);
  await expect(app.field("n")).toHaveAttribute("aria-invalid", "true");
  await expect(app.button("Download JSON")).toBeDisabled();
  await app.type("n", "20");
  await app.matches("n=20&policy=2/n&seed=7");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.type("n", "many");
  await app.is("error");
  await expect(app.panel("value")).toBeHidden();
});

for (const [link, key] of [
  ["n=12&colour=red", "colour"],
  ["n=12&view=attic", "view"],
  ["n=12&attic.n=3", "attic.n"],
  ["n=12&panel=attic", "panel"],
  ["n=12&theme=pink", "theme"],
]) {
  test(`${link} names ${key}, and offers to remove it`, async ({ app, page }) => {
    await app.open(link, "error");
    await expect(page.getByRole("alert")).toContainText(`${key}:`);
    await app.button(`Remove ${key}`).click();
    await app.matches("n=12");
  });
}

test("a link of a later version is refused, and the settings stay", async ({ app, page }) => {
  await app.open("n=12");
  await app.paste("v=3&n=13");
  await expect(page.getByRole("alert")).toContainText(/^v: /);
  await expect(app.field("n")).toHaveValue("12");
  await page.goBack();
  await app.matches("n=12");
});

test("saved JSON opens again, and a file that is not JSON is named", async ({ app, page }) => {
  const saved = flipwise("run", "n=17&policy=1/(s+1)&runs=50&seed=18446744073709551615");
  await app.open("n=12");
  /** @param {string} text */
  const open = (text) =>
    page
      .getByLabel("Open JSON")
      .setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from(text) });
  await open("{ not json");
  await expect(page.getByRole("alert")).toContainText("a.json");
  await open(saved);
  await expect(app.field("n")).toHaveValue("17");
  expect((await app.json()).trim()).toBe(saved.trim());
});

test("text from a link stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  const text = encodeURIComponent(markup);
  await app.open(`title=${text}&note=${text}&policy=${text}`, "error");
  await expect(page.locator("#lesson h2")).toHaveText(markup);
  await expect(page.getByRole("alert")).toContainText("<img");
  await expect(page.locator("img[src=x], b")).toHaveCount(0);
});
