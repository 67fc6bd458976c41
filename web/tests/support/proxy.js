// A proxy between the browser and the server. A test can make it fail as a network does. If CLIENT
// names a folder, the proxy serves the client from there instead of from the binary.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";

const MEDIA_TYPES = { css: "text/css", js: "text/javascript", svg: "image/svg+xml" };

export class FaultyProxy {
  /** The moves that reached the server. */
  moves = [];
  created = new Set();
  /** The long polls that are open. */
  polls = new Set();
  /** The status of each answer to a request for one of the client's files. */
  fileStatuses = [];
  #fault = null;
  #held = [];
  #upstream;
  #listener = createServer((request, response) =>
    this.#serve(request, response).catch(() => response.destroy()),
  );

  async open(upstream) {
    this.#upstream = upstream;
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#listener.address().port}`;
  }

  close() {
    this.#listener.close();
    this.#listener.closeAllConnections();
  }

  /**
   * Makes every later request to the API fail in one of these ways:
   * - "drop": they fail at once.
   * - "hang": they are never answered.
   * - "lose": they reach the server, but the answer is lost.
   * - "hold": they wait for `restore`.
   * - `{status, json}`: they get this answer.
   * The promise resolves when the first request has failed.
   */
  fail(how) {
    return new Promise((onFault) => (this.#fault = { how, onFault }));
  }

  /** Drops later requests, and closes the connections that are already open. */
  cut() {
    this.fail("drop");
    this.#listener.closeAllConnections();
  }

  restore() {
    this.#fault = null;
    this.#held.splice(0).forEach((release) => release());
  }

  async #serve(request, response) {
    const body = await text(request);
    // The server is also reachable under /under/, to test a proxy's sub-path.
    request.url = request.url.replace(/^\/under\//, "/");
    const isApi = request.url.startsWith("/api/");
    const { how, onFault } = (isApi && this.#fault) || {};
    if (how !== "lose") onFault?.();
    if (how === "hang") return;
    if (how === "drop") return response.destroy();
    if (how?.status) return response.writeHead(how.status).end(JSON.stringify(how.json));
    if (how === "hold") await new Promise((release) => this.#held.push(release));

    const isPoll = request.url.includes("?since=");
    const signal = isPoll ? this.#whileOpen(response) : null;
    const answer = await (isApi ? this.#forward(request, body, signal) : this.#clientFile(request));
    if (isPoll && this.#fault?.how === "hang") return;
    if (how === "lose") {
      onFault();
      return response.destroy();
    }
    response.writeHead(answer.status, answer.headers).end(answer.bytes);
  }

  /**
   * Returns a signal that aborts when the browser closes a long poll. The proxy must then close its
   * own request, or the server would show the player as online.
   */
  #whileOpen(poll) {
    const closed = new AbortController();
    this.polls.add(poll);
    poll.on("close", () => {
      this.polls.delete(poll);
      closed.abort();
    });
    return closed.signal;
  }

  async #forward({ url, method, headers }, body, signal) {
    const answer = await fetch(this.#upstream + url, {
      method,
      headers,
      body: body || null,
      signal,
    });
    const bytes = Buffer.from(await answer.arrayBuffer());
    if (url.endsWith("/moves")) this.moves.push(JSON.parse(body).move);
    if (url === "/api/games" && answer.ok) this.created.add(JSON.parse(bytes).id);
    return { status: answer.status, headers: Object.fromEntries(answer.headers), bytes };
  }

  /** Avoids `fetch`, which would decompress the body before the browser got it. */
  async #forwardUnchanged({ url, headers }) {
    const [answer] = await once(get(this.#upstream + url, { headers }), "response");
    this.fileStatuses.push(answer.statusCode);
    return { status: answer.statusCode, headers: answer.headers, bytes: await buffer(answer) };
  }

  async #clientFile(request) {
    if (!process.env.CLIENT) return this.#forwardUnchanged(request);
    const { headers } = await this.#forwardUnchanged({ url: "/" });
    delete headers.etag;
    const name = request.url.slice(1) || "index.html";
    const bytes = await readFile(join(process.env.CLIENT, name));
    const type = MEDIA_TYPES[name.split(".").pop()] ?? "text/html";
    Object.assign(headers, { "content-type": type, "content-length": bytes.length });
    return { status: 200, headers, bytes };
  }
}
