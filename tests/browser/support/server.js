// A plain static server on loopback, for tests and benchmarks.

import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves a folder as GitHub Pages would: to any origin, with ten minutes of caching, and
 * compressed if a file has a `.gz` beside it.
 * @param {string} folder
 * @param {string} [prefix] the path under which the folder appears, such as `some/path/`
 */
export async function serve(folder, prefix = "") {
  const files = sirv(folder, {
    dev: true,
    gzip: true,
    setHeaders: (response) => {
      response.setHeader("Access-Control-Allow-Origin", "*");
      response.setHeader("Cache-Control", "max-age=600");
    },
  });
  let isDown = false;
  const server = createServer((request, response) => {
    if (isDown) return response.writeHead(503).end("Service unavailable");
    if (!request.url?.startsWith(`/${prefix}`)) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length);
    return files(request, response);
  });
  server.listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/${prefix}`,
    /** Makes it answer as an overloaded host does. */
    goDown: () => void (isDown = true),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
