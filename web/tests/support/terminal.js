// Runs `battleship host` or `battleship join`, with a computer in the seat.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { BINARY } from "./server.js";
import { until } from "./until.js";

export function terminal(t, args, environment) {
  const data = mkdtempSync(join(tmpdir(), "battleship-"));
  const env = { BATTLESHIP_DATA: data, ...environment };
  const child = spawn(BINARY, [...args, "--as", "density", "--name", "Tess", "--json"], { env });
  const output = text(child.stdout);
  const closed = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  t.after(async () => {
    child.kill("SIGKILL");
    await closed;
    rmSync(data, { recursive: true });
  });
  return {
    invitation: () => until(() => /^invite: (\S+)\n/m.exec(stderr)?.[1]),
    /** Waits for the program to end. */
    async result() {
      assert.deepEqual(await closed, [0, null], stderr);
      return JSON.parse(await output);
    },
  };
}
