// Starts the WebAssembly program, which does everything else.

/** The whole of a worker's script, after the bindings. Its first message is the compiled program. */
function workerMain() {
  const start = (/** @type {MessageEvent} */ event) => {
    wasm_bindgen.initSync({ module: event.data });
    wasm_bindgen.run_worker();
  };
  addEventListener("message", start, { once: true });
}

/** @param {string} message */
function giveUp(message) {
  const alert = /** @type {HTMLElement} */ (document.getElementById("fatal"));
  alert.textContent = message;
  alert.setAttribute("role", "alert");
  document.documentElement.dataset.status = "error";
}

async function boot() {
  const bindings = /** @type {HTMLScriptElement} */ (document.getElementById("bindings"));
  // Workers are made from code that the page holds, so the two are always of one version, and a
  // worker starts with no request, even offline or after a redeploy.
  const [source] = await Promise.all([
    fetch(bindings.src, { cache: "force-cache" }).then((response) => response.text()),
    wasm_bindgen({ module_or_path: bindings.dataset.wasm }),
  ]);
  const script = new Blob([source, `\n(${workerMain})();`], { type: "text/javascript" });
  wasm_bindgen.run_page(URL.createObjectURL(script));
  keepForOffline();
}

async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Sandboxed frames and plain HTTP have no service workers. All else works without one.
  }
}

addEventListener("DOMContentLoaded", () => {
  if (typeof WebAssembly !== "object") {
    giveUp("Flipwise computes in WebAssembly, which this browser lacks or has turned off.");
    return;
  }
  boot().catch((error) => {
    giveUp(`Flipwise could not start. It needs WebAssembly with SIMD, and its files. (${error})`);
  });
});
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) {
    giveUp("The page has failed. Its address holds your settings: reload it to carry on.");
  }
});
