// A plain static host for the site that `web/build` wrote. Set SITE to choose that folder.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const SITE =
  process.env.SITE ?? fileURLToPath(new URL("../../../target/site", import.meta.url));
const SUB_PATH = "/some/one's games";
/** It knows no type for WebAssembly, as older hosts do not. */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class StaticHost {
  folder = SITE;
  isOnline = true;
  bytesSent = 0;
  /** The addresses that were asked for and do not exist. */
  missing = [];
  #listener = createServer((request, response) => this.#serve(request, response));

  async open() {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#listener.address().port}${encodeURI(SUB_PATH)}`;
    return this;
  }

  close() {
    this.#listener.close();
    this.#listener.closeAllConnections();
  }

  async #serve(request, response) {
    if (!this.isOnline) return response.destroy();
    const path = decodeURI(request.url).replace(/\/$/, "/index.html");
    const file = join(this.folder, path.slice(SUB_PATH.length));
    const body = path.startsWith(SUB_PATH) && (await readFile(file).then(gzipSync, () => null));
    if (!body) {
      this.missing.push(path);
      return response.writeHead(404).end();
    }
    this.bytesSent += body.length;
    response.writeHead(200, {
      "content-type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream",
      "content-encoding": "gzip",
      // GitHub Pages sends this.
      "cache-control": "max-age=600",
    });
    response.end(body);
  }
}

/** Sends a request as the client does. Returns the status, and the body with a byte in each character. */
export function ask(page, method, path, fields) {
  return page.evaluate(
    async (call) => {
      const main = document.querySelector("script").src;
      const { send } = await import(new URL("requests/connection.js", main));
      const response = await send(call);
      const bytes = new Uint8Array(await response.arrayBuffer());
      return [response.status, Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")];
    },
    { method, path, fields },
  );
}
