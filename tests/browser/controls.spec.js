// A control shows the value in force, nothing on offer is an error, and no slip loses work.

import { expect, flipwise, test } from "./support/fixtures.js";

test("controls show the learners' own values, and say where those differ", async ({
  app,
  page,
}) => {
  await app.open("problem=moving-peak&steps=20&learner=qbea&learner=q-learning");
  await expect(app.field("gamma")).toHaveValue("0.7");
  await app.open("n=8&learner=q-learning&budget=500");
  await expect(app.field("local")).toHaveValue("0.7");
  await app.open("n=8&learner=q-learning;budget:500&learner=sarsa;budget:700");
  await expect(app.field("budget")).toHaveValue("");
  await expect(page.locator("[data-key=budget] .detail")).toHaveText(/: 500\s.*: 700/);
});

test("Start from names a preset only while the link is that preset", async ({ app, page }) => {
  await app.open("n=5");
  const chosen = page.locator("#preset option:checked");
  await page.getByLabel("Start from").selectOption({ label: "Jump" });
  await app.type("n", "21");
  await expect(chosen).toHaveText("Choose an experiment…");
  await page.goBack();
  await expect(chosen).toHaveText("Jump");
  await page.goBack();
  await expect(chosen).toHaveText("Choose an experiment…");
});

test("menus and sliders offer only what can run", async ({ app, page }) => {
  const offered = () => app.field("actions").locator("option").allTextContents();
  await app.open("n=12");
  expect(await offered()).toContain("Continuous rate");
  expect(await offered()).not.toContain("Every flip count");
  await app.open("n=12&mutation=flips");
  expect(await offered()).toContain("Every flip count");
  expect(await offered()).not.toContain("Continuous rate");
  await app.open("n=20000&actions=paper");
  await expect(page.getByLabel("Value iteration")).toBeDisabled();
});

test("unticking a learner keeps the close-up in range", async ({ app, page }) => {
  await app.open("n=8&learner=q-learning&learner=sarsa&budget=500&watch=2");
  await page.locator("[data-key=learner] [value=sarsa]").uncheck();
  await app.matches("n=8&learner=q-learning&budget=500");
});

test("a typo among policies is shown at its control, and can be mended or removed alone", async ({
  app,
  page,
}) => {
  await app.open("n=12&policy=1/n&policy=2/n");
  await app.type("policy", "3/m");
  await expect(page.locator("[data-key=policy]").getByRole("alert")).toBeInViewport();
  await expect(app.field("policy")).toHaveValue("3/m");
  await app.type("policy", "3/n");
  await app.matches("n=12&policy=1/n&policy=2/n&policy=3/n");
  await app.paste("n=12&policy=1/n&policy=3/m&policy=2/n");
  await app.button("Remove “3/m”").click();
  await app.matches("n=12&policy=1/n&policy=2/n");
});

test("another operator keeps what still applies", async ({ app, page }) => {
  await app.open("n=12&mutation=shift&policy=1/n&policy=drift&learner=sarsa&budget=500");
  await app.field("mutation").selectOption("flips");
  await expect(page.locator("#toast")).toContainText("policy=1/n");
  await app.matches("n=12&mutation=flips&policy=drift&learner=sarsa&budget=500");
});

test("a number that is typed leaves no trace of the numbers on its way", async ({ app }) => {
  await app.open("n=30&runs=5&starts=25");
  await app.field("n").clear();
  await app.field("n").pressSequentially("40");
  await app.field("n").press("Enter");
  await app.matches("n=40&runs=5&starts=25");
});

test("tabs and the logo lead back to what was there, in the same theme", async ({ app, page }) => {
  const follow = (/** @type {string} */ name) =>
    page.getByRole("link", { name, exact: true }).click();
  await app.open("n=13&policy=2/n&theme=dark");
  await follow("Lab");
  await follow("Classroom");
  await follow("Play the peak");
  await app.button("5").click();
  await follow("Play the peak");
  await follow("Flipwise");
  await expect(page.locator(".article")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await follow("Classroom");
  await expect(app.panel("scores")).toContainText("After 1 of 30");
  await follow("Lab");
  await app.matches("n=13&policy=2/n");
});

test("a refused file is named at its control until the next change, and others in their rows", async ({
  app,
  page,
}) => {
  await app.open("n=2&actions=paper");
  await page.getByText("Analysis", { exact: true }).click();
  // In UTF-16, as Excel saves “Unicode text”.
  const load = (/** @type {string} */ name, /** @type {string} */ text) =>
    page
      .getByLabel("Add a policy file")
      .setInputFiles({ name, mimeType: "", buffer: Buffer.from(`\ufeff${text}`, "utf16le") });
  await load("good.csv", "state,action\n0,1\n1,0.25\n");
  await expect(app.panel("summary")).toContainText("good");
  const alert = page.locator("[data-key=table]").getByRole("alert");
  for (const text of ["no numbers here", "state,action\n0,1\n1,7\n"]) {
    await load(`bad${text.length}.csv`, text);
    await expect(alert).toContainText(`bad${text.length}.csv was not opened`);
    await expect(alert).toBeInViewport();
    await expect(app.panel("summary")).toContainText("good");
  }
  await app.field("actions").selectOption("auto");
  await expect(alert).toHaveCount(0);
});

test("a control may take away the one panel that a link shows", async ({ app, page }) => {
  await app.open("n=8&learner=sarsa&budget=500&panel=learning");
  await page.locator("[data-key=learner] [value=sarsa]").uncheck();
  await expect(app.panel("value")).toBeVisible();
  await app.matches(page.url());
});

test("settings after a question mark are read, and move into the fragment", async ({
  app,
  page,
}) => {
  await page.goto(`${app.site}?n=13&policy=2/n`);
  await app.is("done");
  await expect(page).toHaveURL(`${app.site}#v=2&n=13&policy=2/n`);
  expect((await app.json()).trim()).toBe(flipwise("run", "n=13&policy=2/n").trim());
});
