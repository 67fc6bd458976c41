// Runs nginx with the configuration in docs/server.md and a certificate from a temporary CA.
// Clients reach it through a TCP relay that the test can cut.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { until } from "./until.js";

function makeCertificates(folder) {
  const request = (options) => {
    const common = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    execFileSync("openssl", `${common} ${options}`.split(" "), { cwd: folder, stdio: "pipe" });
  };
  request("-subj /CN=test-ca -keyout ca.key -out ca.pem");
  request(
    "-subj /CN=games -keyout privkey.pem -out fullchain.pem -CA ca.pem -CAkey ca.key " +
      "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
  );
}

function configuration(folder, socket, upstream) {
  const docs = readFileSync(new URL("../../../docs/server.md", import.meta.url), "utf8");
  const recipe = /^ {4}limit_req_zone.*\n(?: {4}.*\n|\n)+/m
    .exec(docs)[0]
    .replace("listen 443", `listen unix:${socket}`)
    .replace("games.example.org", "127.0.0.1")
    .replaceAll("/etc/ssl/games", folder)
    .replaceAll("http://127.0.0.1:8080", upstream);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  return `daemon off; master_process off; pid ${folder}/pid; error_log ${folder}/errors; events {}
    http { access_log off; ${scratch.join(" ")}\n${recipe} }`;
}

/** Relays TCP to `socket`, unless it is cut. */
async function startRelay(t, socket) {
  const connections = new Set();
  let isCut = false;
  const relay = createServer((client) => {
    if (isCut) return client.destroy();
    connections.add(client);
    pipeline(client, connect(socket), client, () => connections.delete(client));
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  function cut() {
    isCut = true;
    connections.forEach((connection) => connection.destroy());
  }
  t.after(() => {
    cut();
    relay.close();
  });
  return {
    origin: `https://127.0.0.1:${relay.address().port}`,
    cut,
    restore: () => (isCut = false),
  };
}

export async function startNginx(t, upstream) {
  const folder = mkdtempSync(join(tmpdir(), "battleship-"));
  const socket = join(folder, "socket");
  const file = join(folder, "nginx.conf");
  makeCertificates(folder);
  writeFileSync(file, configuration(folder, socket, upstream));
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-e", join(folder, "errors"), "-c", file], {
    env,
    stdio: "inherit",
  });
  const exited = once(nginx, "exit");
  t.after(async () => {
    nginx.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true });
  });
  await until(() => existsSync(socket));
  const log = () => readFileSync(join(folder, "errors"), "utf8");
  return { ...(await startRelay(t, socket)), authority: join(folder, "ca.pem"), log };
}
