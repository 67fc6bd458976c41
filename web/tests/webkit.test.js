// The server's pages in WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FaultyProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";
import { playInWebKit } from "./support/webkit.js";

test("Battleship is played from the lobby to its review, and the adviser takes a mark", async (t) => {
  const server = new Server();
  const proxy = new FaultyProxy();
  await server.start();
  t.after(() => server.close());
  await proxy.open(server.origin);
  t.after(() => proxy.close());
  const { id, status } = await playInWebKit(t, proxy.origin);
  assert.equal(status, (await server.fetch({ id })).status);
});
