/** What wasm-bindgen's script defines, with the two functions that src/bin/page.rs exports. */
declare const wasm_bindgen: {
  (options: { module_or_path?: string }): Promise<WebAssembly.Exports>;
  initSync(options: { module: WebAssembly.Module }): WebAssembly.Exports;
  run_page(workerUrl: string): void;
  run_worker(): void;
};
