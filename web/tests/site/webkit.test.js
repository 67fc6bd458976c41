// The static site in WebKit, which every browser on an iPhone uses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { StaticHost } from "../support/static-host.js";
import { playInWebKit } from "../support/webkit.js";

test("Battleship is played from the lobby to its review, and the adviser takes a mark", async (t) => {
  const host = await new StaticHost().open();
  t.after(() => host.close());
  const { status } = await playInWebKit(t, `${host.origin}/`);
  assert.match(status, /^You (win|lose)/);
  assert.deepEqual(host.missing, []);
});
