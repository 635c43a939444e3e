// Starts the core of the WebAssembly program and fetches its chunks. They do everything else.

/** The whole of a worker's script, after the bindings. Its first message is the compiled core. */
function workerMain() {
  /** @type {WebAssembly.Exports | undefined} */
  let core;
  addEventListener("message", (event) => {
    if (!(event.data instanceof WebAssembly.Module)) return;
    event.stopImmediatePropagation();
    if (core) return void new WebAssembly.Instance(event.data, { core });
    core = wasm_bindgen.initSync({ module: event.data });
    wasm_bindgen.run_worker();
  });
}

/** @param {string} message */
function giveUp(message) {
  const alert = /** @type {HTMLElement} */ (document.getElementById("fatal"));
  alert.textContent = message;
  alert.setAttribute("role", "alert");
  document.documentElement.dataset.status = "error";
}

/** @param {string} url */
async function compile(url) {
  return WebAssembly.compile(await (await fetch(url)).arrayBuffer());
}

async function boot() {
  const bindings = /** @type {HTMLScriptElement} */ (document.getElementById("bindings"));
  const coreUrl = String(bindings.dataset.wasm);
  const compileChunk = (/** @type {string} */ name) =>
    compile(coreUrl.replace(/core(?=.wasm$)/, name));
  // Only the core knows which chunks a link needs. This guess spares most links a round trip.
  const guess = /view=(qbea|play)|moving-peak/.test(location.hash) ? "peak" : "bits";
  const early = compileChunk(guess).catch(() => undefined);
  // Workers are made from code that the page holds, so the two are always of one version, and a
  // worker starts with no request, even offline or after a redeploy.
  const [source, core] = await Promise.all([
    fetch(bindings.src, { cache: "force-cache" }).then((response) => response.text()),
    wasm_bindgen({ module_or_path: coreUrl }),
  ]);
  const script = new Blob([source, `\n(${workerMain})();`], { type: "text/javascript" });
  wasm_bindgen.run_page(URL.createObjectURL(script), async (name) => {
    const chunk = (name === guess && (await early)) || (await compileChunk(name));
    await WebAssembly.instantiate(chunk, { core });
    // The service worker fetches every file, so it waits until the page has asked for them all.
    if (name === "rest") keepForOffline();
    return chunk;
  });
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
