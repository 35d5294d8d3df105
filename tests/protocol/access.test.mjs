// Who may reach a server that this test has started.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import test from "node:test";
import { IDLE, attach, listen, run } from "../support/inspector.mjs";

const UPGRADE = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": "dHlwZXNjb3BlIHRlc3RzIQ==",
};

/** The status and body with which the target's port answers. The headers do not change where it is sent. */
function ask(target, path, headers = {}, method = "GET") {
  const { hostname, port } = new URL(target.url);
  return new Promise((resolve, reject) => {
    const request = http.request({ host: hostname.replace(/[[\]]/g, ""), port, path, headers, method, agent: false });
    request.on("upgrade", (_response, socket) => {
      socket.destroy();
      resolve({ status: 101 });
    });
    request.on("response", async (response) => {
      const body = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, body });
    });
    request.on("error", reject).end();
  });
}

const upgrade = async (target, headers, path = new URL(target.url).pathname) =>
  (await ask(target, path, { ...UPGRADE, ...headers })).status;

/** The addresses on which the kernel has a listener for that port, in its hexadecimal. */
function listenersOn(port) {
  const suffix = `:${Number(port).toString(16).toUpperCase().padStart(4, "0")}`;
  return ["tcp", "tcp6"]
    .filter((table) => fs.existsSync(`/proc/net/${table}`))
    .flatMap((table) => fs.readFileSync(`/proc/net/${table}`, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => state === "0A" && local.endsWith(suffix))
    .map(([, local]) => local.slice(0, -suffix.length));
}

test("the server listens on loopback alone, under a random id", async (t) => {
  const [first, second] = [await listen(t, IDLE), await listen(t, IDLE)].map(({ url }) => new URL(url));
  assert.deepEqual(listenersOn(first.port), ["0100007F"]);
  assert.match(first.pathname, /^\/[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/);
  assert.notEqual(first.pathname, second.pathname);
});

test("binding beyond loopback prints a warning", async (t) => {
  assert.match((await run(t, ["--inspect=0.0.0.0:0", "-e", "0"])).stderr, /Warning: .*anyone who can reach/);
  assert.doesNotMatch((await run(t, ["--inspect=localhost:0", "-e", "0"])).stderr, /Warning/);
});

test("a Host must be an address or localhost", async (t) => {
  const target = await listen(t, IDLE);
  const { port } = new URL(target.url);
  for (const Host of [`localhost:${port}`, "LOCALHOST", `[::1]:${port}`, `127.0.0.1:${port}`]) {
    assert.equal(await upgrade(target, { Host }), 101, Host);
    const [{ webSocketDebuggerUrl }] = JSON.parse((await ask(target, "/json", { Host })).body);
    assert.ok(webSocketDebuggerUrl.startsWith(`ws://${Host}/`));
  }
  const foreign = ["other.test", "localhost.other.test", "127.0.0.1.other.test", "127.1", "[::1].other.test", "[::1"];
  for (const Host of [...foreign, "localhost:1@other.test", "x".repeat(600)]) {
    assert.equal(await upgrade(target, { Host }), 403, Host);
    for (const path of ["/json", "/"]) assert.equal((await ask(target, path, { Host })).status, 403, Host);
  }
});

test("an Origin must be the server's own, DevTools' or an allowed one", async (t) => {
  const target = await listen(t, IDLE, { flags: ["--inspect=0", "--allow-origin", "https://tool.test"] });
  const { host } = new URL(target.url);
  for (const Origin of [`http://${host}`, "devtools://devtools", "https://tool.test"]) {
    assert.equal(await upgrade(target, { Origin }), 101, Origin);
  }
  const long = `http://${"x".repeat(600)}.test`;
  for (const Origin of ["http://other.test", "null", "http://127.0.0.1:1", `http://${host}.other.test`, long]) {
    assert.equal(await upgrade(target, { Origin }), 403, Origin);
    assert.equal((await ask(target, "/json", { Origin })).status, 403, Origin);
  }
});

test("only the whole target id opens a WebSocket", async (t) => {
  const target = await listen(t, IDLE);
  const { pathname } = new URL(target.url);
  for (const path of ["/", "/json", "/00000000-0000-4000-8000-000000000000", pathname.slice(0, -1), `${pathname}0`]) {
    assert.equal(await upgrade(target, {}, path), 404, path);
  }
  assert.doesNotMatch(target.stderr, /Debugger attached/);
});

test("no route reaches a file, and only GET is served", async (t) => {
  const target = await listen(t, IDLE);
  for (const path of ["/main.js", "/../main.js", "/json/../../main.js", "/%2e%2e/main.js", "/..%2fmain.js"]) {
    const { status, body } = await ask(target, path);
    assert.ok([403, 404].includes(status) && !body.includes("setInterval"), path);
  }
  assert.equal((await ask(target, "/json", {}, "POST")).status, 405);
  assert.equal(await (await attach(t, target)).valueOf("1"), 1);
});

test("the page comes with a strict Content-Security-Policy", async (t) => {
  const { status, headers } = await ask(await listen(t, IDLE), "/");
  assert.deepEqual([status, headers["content-type"]], [200, "text/html; charset=utf-8"]);
  assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self';/);
});

test("a port in use gets one line, and the program runs as it does on Node", async (t) => {
  const occupant = net.createServer().listen(0, "127.0.0.1");
  t.after(() => occupant.close());
  await new Promise((resolve) => occupant.on("listening", resolve));
  const { port } = occupant.address();
  const line = `Starting inspector on 127.0.0.1:${port} failed: address already in use\n`;
  assert.deepEqual(await run(t, [`--inspect=${port}`, "-p", "1"]), { status: 0, stdout: "1\n", stderr: line });
  assert.deepEqual(await run(t, [`--inspect-brk=${port}`, "-p", "1"]), { status: 12, stdout: "", stderr: line });
  assert.deepEqual(await run(t, ["serve", "--port", `${port}`]), { status: 12, stdout: "", stderr: line });
});
