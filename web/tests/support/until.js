import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 30000;

/** Waits for what no locator can: `check`'s first true result. */
export async function until(check) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(25)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`never true: ${check}`);
}
