import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools", "dist", "target", "fuzz", "test-results"] },
  js.configs.recommended,
  // Tests and benchmarks run under Node, and hand functions to the browser.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["www/*.js"], languageOptions: { globals: { wasm_bindgen: "readonly" } } },
];
