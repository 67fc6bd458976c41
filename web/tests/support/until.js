import { setTimeout as sleep } from "node:timers/promises";

const MAX_WAIT_MS = 30000;

/** Calls `check` until it returns a truthy value. Use it where a locator cannot do the waiting. */
export async function until(check) {
  for (const end = Date.now() + MAX_WAIT_MS; Date.now() < end; await sleep(25)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`never true: ${check}`);
}
