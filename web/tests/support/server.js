// Runs a server for the tests. Set BATTLESHIP to choose the binary.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.BATTLESHIP ??
  fileURLToPath(new URL("../../../target/debug/battleship", import.meta.url));

export class Server {
  #folder = mkdtempSync(join(tmpdir(), "battleship-"));
  #process;
  origin = "http://127.0.0.1:0";

  /** After `kill`, the server starts again on the same port with the same games. */
  async start() {
    const address = new URL(this.origin).host;
    const data = join(this.#folder, "games.sqlite");
    this.#process = spawn(BINARY, ["serve", "--listen", address, "--data", data]);
    await once(this.#process, "spawn");
    const [line] = await once(this.#process.stdout, "data");
    this.origin = String(line).trim().split(" ").pop();
  }

  async kill() {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async close() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  /** Creates a game with a fixed seed, and plays `moves` in it. */
  async create(fields, ...moves) {
    return this.play(await this.#call("POST", "games", { seed: 1, ...fields }), ...moves);
  }

  async play(game, ...moves) {
    for (const move of moves) game = await this.#call("POST", `games/${game.id}/moves`, { move });
    return game;
  }

  fetch({ id }) {
    return this.#call("GET", `games/${id}`);
  }

  delete({ id }) {
    return this.#call("DELETE", `games/${id}`);
  }

  /** Creates a match, and returns it as seat 1 sees it. */
  host(fields) {
    return this.#call("POST", "matches", { name: "Ana", ...fields });
  }

  join({ id, invite }, name = "Ben") {
    return this.#call("POST", `matches/${id}/join`, { invite, name });
  }

  async playSeat({ id, key }, ...moves) {
    for (const move of moves) await this.#call("POST", `matches/${id}/moves`, { move }, key);
  }

  /** Fetches the match as a player if there is a key, and otherwise as a spectator. */
  fetchMatch({ id, key }) {
    return this.#call("GET", `matches/${id}`, undefined, key);
  }

  async #call(method, path, fields, key) {
    const headers = key ? { authorization: `Bearer ${key}` } : {};
    const body = JSON.stringify(fields);
    const response = await fetch(`${this.origin}/api/${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }
}
