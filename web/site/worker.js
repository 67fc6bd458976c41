// Runs the Rust code, off the page's thread. Its first message brings the compiled module.

import { answer, initSync } from "./battleship.js";

addEventListener("message", ({ data, ports: [port] }) => {
  if (data.module) return initSync({ module: data.module });
  try {
    const reply = answer(JSON.stringify(data));
    port.postMessage({ ...JSON.parse(reply.head), body: reply.body });
    reply.free();
  } catch (error) {
    port.postMessage({ crash: String(error) });
  }
});
