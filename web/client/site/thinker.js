// A worker that runs the Rust code, one request at a time.

/**
 * @typedef {object} Reply
 * @property {number} status
 * @property {string} media_type
 * @property {string} [file_name]
 * @property {import("./store.js").Kept} [game] The game, if the request has changed it.
 * @property {BodyInit} body
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** It does not stream, since that needs the host to send the right media type. */
async function compile() {
  const response = await fetch(new URL("battleship_bg.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Thinker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** Fails if the module cannot be fetched. A later call tries again. */
  async start() {
    compiled ??= compile().catch((error) => {
      compiled = undefined;
      throw error;
    });
    const module = await compiled;
    if (!this.#worker) {
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.addEventListener("error", () => this.#stop());
      worker.postMessage({ module });
      this.#worker = worker;
    }
    return this.#worker;
  }

  /**
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  think(request) {
    const reply = this.#queue.then(() => this.#ask(request));
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /**
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  async #ask(request) {
    const worker = await this.start();
    const { port1, port2 } = new MessageChannel();
    const reply = await new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
      worker.postMessage(request, [port2]);
    });
    port1.close();
    if (!reply.crash) return reply;
    // The module's memory may be broken now, so the next request gets a new one.
    this.#stop();
    const body = JSON.stringify({ error: `the game's code failed (${reply.crash})` });
    return { status: 500, media_type: "application/json", body };
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
