import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browser/support/browsers.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // These only end a test that hangs. No test judges speed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: chromiumOptions(),
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
  },
});
