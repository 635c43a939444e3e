// Keeps one whole build for offline use. scripts/list-site.sh fills in the two placeholders.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share one origin, and with it one set of caches.
const PREFIX = `flipwise ${service.registration.scope} `;
const CACHE = `${PREFIX}BUILD_ID`;
const FILES = "BUILD_FILES".split(" ").map((name) => (name === "index.html" ? "./" : name));
/** On a crowded network, the kept page opens after this long without an answer. */
const PATIENCE_MS = 3000;

async function keepBuild() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
  // An open page has all its code in memory, so it needs nothing more of its own build.
  await service.skipWaiting();
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/**
 * The page comes from the network if it can, so that a new build shows at once. It names its other
 * files by their hashes, so those are the same wherever they come from.
 * @param {Request} request
 */
async function answer(request) {
  const isPage = request.mode === "navigate";
  const kept = await caches.match(isPage ? "./" : request, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  if (!isPage) return kept;
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 400 ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, patience]);
}

service.addEventListener("install", (event) => event.waitUntil(keepBuild()));
service.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
service.addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].slice(service.registration.scope.length);
  if (["", "index.html", ...FILES].includes(name)) event.respondWith(answer(event.request));
});
