// Workers that fail, users who hurry, and browsers that withhold things.

import { expect, test } from "./support/fixtures.js";

const LONG = "n=60&learner=q-learning&budget=1e10&repeats=4";

/** What to run in a worker to break it, and what the page must then say. */
const BREAKAGES = {
  "runs out of memory": [
    `const { memory } = wasm_bindgen.initSync({});
     for (let pages = 1 << 15; pages >= 1; pages >>= 1) try { for (;;) memory.grow(pages); } catch {}`,
    "memory",
  ],
  // A job that does not exist is an index out of bounds.
  panics: [
    `const data = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data").get;
     Object.defineProperty(MessageEvent.prototype, "data", {
       get() {
         const order = data.call(this);
         if (order.Start) order.Start.job[0] = 99;
         return order;
       },
     });`,
    "panicked",
  ],
};

for (const [fault, [script, cause]] of Object.entries(BREAKAGES)) {
  test(`a worker that ${fault} gets a message, and the next run works`, async ({ app, page }) => {
    await page.addInitScript(() =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }),
    );
    await app.open("n=12");
    await page.workers()[0].evaluate(`{ ${script} }`);
    await app.paste("n=100000&policy=1/n");
    await app.is("error");
    await expect(page.getByRole("alert")).toContainText(
      new RegExp(`A worker stopped.*${cause}`, "s"),
    );
    await expect(app.field("n")).toHaveValue("100000");
    await app.type("n", "20");
    await app.matches("n=20&policy=1/n");
  });
}

test("a worker that fails to load gets a message, and Run again works", async ({ app, page }) => {
  await page.addInitScript(() => {
    const Real = Worker;
    window.Worker = class extends Real {
      constructor() {
        super("no-such-file.js");
      }
    };
    addEventListener("mend", () => (window.Worker = Real));
  });
  await app.open("view=onemax&n=12", "error");
  await expect(page.getByRole("alert").first()).toContainText("could not be loaded");
  await expect(page.locator("[data-stage]:not([data-status=error])")).toHaveCount(0);
  await page.evaluate(() => dispatchEvent(new Event("mend")));
  await expect.poll(() => page.workers().length).toBe(0);
  await app.button("Run again").click();
  await app.allDone();
  await app.matches("n=12");
});

test("a file whose worker fails gets a message, and can be saved again", async ({ app, page }) => {
  await app.open("n=12");
  await page.evaluate(() => {
    const Real = Worker;
    window.Worker = class extends Real {
      constructor() {
        super("no-such-file.js");
        window.Worker = Real;
      }
    };
  });
  await app.button("Download JSON").click();
  await expect(page.locator("#toast")).toContainText("results.json was not saved");
  await app.matches("n=12");
});

test("a worker that hangs is replaced when its run is cancelled", async ({ app, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }),
  );
  await app.open("n=12");
  await page.workers()[0].evaluate("void (performance.now = () => { for (;;); })");
  await app.paste("n=13");
  await app.paste("n=14");
  await app.matches("n=14");
});

test("a long run shows progress and Stop, and says that it was stopped", async ({ app, page }) => {
  await app.open(LONG, "running");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(app.button("Download JSON")).toBeDisabled();
  await app.button("Stop").click();
  await expect(page.locator(".transport")).toContainText("incomplete");
  await app.paste("n=12");
  await app.matches("n=12");
});

test("after 500 hurried changes the last link is shown, and nothing is left over", async ({
  app,
  page,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }),
  );
  await app.open("n=12");
  const session = await page.context().newCDPSession(page);
  const gauges = async () => {
    await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    const bytes = Number(await page.evaluate("wasm_bindgen.initSync({}).memory.buffer.byteLength"));
    return { nodes, jsEventListeners, bytes };
  };
  const before = await gauges();
  await page.evaluate(async (long) => {
    let state = 1;
    /** @template T @param {ArrayLike<T>} items */
    const any = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
    const views = ["onemax", "qbea", "lab", "watch", "backup", "beat", "play"].map(
      (v) => `view=${v}`,
    );
    const links = [...views, long, "n=300000", "n=0", "problem=leadingones&runs=500"];
    // Back must never leave the page.
    for (let n = 20; n < 30; n++) location.hash = `n=${n}`;
    const edit = () => {
      const field = any(
        document.querySelectorAll("main :is([type=range], select[name], .chip input)"),
      );
      if (field instanceof HTMLSelectElement) field.value = any(field.options).value;
      else if (!(field instanceof HTMLInputElement)) return;
      else if (field.type === "range")
        field.value = String(any([0, 0.3, 0.6, 1]) * Number(field.max));
      else field.checked = !field.checked;
      for (const kind of ["input", "change"])
        field.dispatchEvent(new Event(kind, { bubbles: true }));
    };
    /** @param {number} steps */
    const travel = (steps) =>
      new Promise((resolve) => {
        addEventListener("popstate", resolve, { once: true });
        history.go(steps);
        setTimeout(resolve, 200);
      });
    const paste = () => (location.hash = any(links));
    const backAndForth = () => travel(-1).then(() => travel(1));
    for (let change = 0; change < 500; change++) {
      await any([edit, edit, edit, edit, paste, paste, backAndForth])();
      await new Promise((resolve) => setTimeout(resolve, any([0, 0, 0, 10])));
    }
  }, LONG);
  await page.goto(`${app.site}#n=33&policy=1/n`);
  await expect(app.field("n")).toHaveValue("33");
  await app.matches("n=33&policy=1/n");
  await expect.poll(() => page.workers().length).toBe(2);
  const after = await gauges();
  expect(after.nodes).toBeLessThan(2 * before.nodes);
  expect(after.jsEventListeners).toBeLessThan(before.jsEventListeners + 30);
  expect(after.bytes).toBeLessThan(100e6);
});

test("the app works in a sandboxed frame", async ({ app, page }) => {
  await page.goto(`${app.site}manifest.webmanifest`);
  await page.setContent(
    `<iframe sandbox="allow-scripts" width="1200" height="700" src="${app.site}#n=12"></iframe>`,
  );
  const frame = page.frameLocator("iframe");
  await frame.locator("[name=n]").fill("50");
  await frame.locator("[name=actions]").selectOption("paper");
  await expect(frame.locator("[data-id=summary]")).toContainText("412.03");
  await frame.getByRole("button", { name: "Copy link" }).click();
  await expect(frame.getByRole("dialog")).toContainText("no clipboard");
  await expect(frame.locator("#share-link")).toHaveValue(/n=50&actions=paper/);
});

test("a browser with no WebAssembly gets a plain message", async ({ app, page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  await app.open("", "error");
  await expect(page.getByRole("alert")).toContainText("WebAssembly, which this browser lacks");
});

test("the content security policy stops inline scripts", async ({ page, site }) => {
  await page.goto(site);
  const ran = await page.evaluate(() => {
    const script = Object.assign(document.createElement("script"), { text: "window.ran = true" });
    document.body.append(script);
    return "ran" in window;
  });
  expect(ran).toBe(false);
});
