// The limits of a server and of an agent have their effect.
// gc-stress: 1000
const assert = require("node:assert");
const { once } = require("node:events");
const http = require("node:http");
const net = require("node:net");
const { text } = require("node:stream/consumers");

/**
 * @param {object} options
 * @param {Function} listener
 * @param {(port: number, server: object) => Promise<void>} action
 */
async function withServer(options, listener, action) {
  const server = http.createServer(options, listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  await action(server.address().port, server);
  server.close().closeAllConnections();
}

/** @type {(port: number, request: string) => Promise<string[]>} The status of each answer. */
const statusesOf = async (port, request) => {
  const socket = net.connect(port, "127.0.0.1");
  socket.write(request);
  return (await text(socket)).match(/(?<=HTTP\/1.1 )\d+/g);
};
/** @type {(options: object) => Promise<string>} */
const get = async (options) => text((await once(http.get({ host: "127.0.0.1", ...options }), "response"))[0]);
const hello = (_request, response) => response.end("hello");
const head = "GET / HTTP/1.1\r\nHost: a\r\n";

async function main() {
  await withServer({ headersTimeout: 1, connectionsCheckingInterval: 5 }, hello, async (port) => {
    assert.deepStrictEqual(await statusesOf(port, ""), ["408"]);
  });
  await withServer({ maxHeaderSize: 64 }, hello, async (port, server) => {
    assert.deepStrictEqual(await statusesOf(port, `${head}A: ${"a".repeat(64)}\r\n\r\n`), ["431"]);
    server.maxRequestsPerSocket = 1;
    assert.deepStrictEqual(await statusesOf(port, `${head}\r\n${head}Connection: close\r\n\r\n`), ["200", "503"]);
  });

  const tellPort = (request, response) => response.end(`${request.socket.remotePort}`);
  await withServer({}, tellPort, async (port) => {
    const agent = new http.Agent({ keepAlive: true, maxTotalSockets: 1 });
    const ports = await Promise.all([1, 2, 3].map(() => get({ port, agent })));
    assert.strictEqual(new Set(ports).size, 1);
  });

  const describe = (request, response) => response.end(`${request.url} ${request.headers["proxy-authorization"]}`);
  await withServer({}, describe, async (port) => {
    const proxyEnv = { HTTP_PROXY: `http://a:b@127.0.0.1:${port}` };
    const proxied = await get({ port, path: "/x", agent: new http.Agent({ proxyEnv }) });
    assert.strictEqual(proxied, `http://127.0.0.1:${port}/x Basic YTpi`);
    const spared = new http.Agent({ proxyEnv: { ...proxyEnv, NO_PROXY: "127.0.0.0-127.0.0.9" } });
    assert.strictEqual(await get({ port, path: "/x", agent: spared }), "/x undefined");
  });

  // An https request asks its proxy for a tunnel.
  await withServer({}, hello, async (port, server) => {
    const asked = once(server, "connect").then(([request, socket]) => {
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
      return request.url;
    });
    const https = require("node:https");
    const agent = new https.Agent({ proxyEnv: { HTTPS_PROXY: `http://127.0.0.1:${port}` } });
    const [error] = await once(https.get({ host: "127.0.0.1", port, agent }), "error");
    assert.deepStrictEqual([await asked, error.code, error.statusCode], [`127.0.0.1:${port}`, "ERR_PROXY_TUNNEL", 403]);
  });

  const proxyEnv = { HTTP_PROXY: "http://127.0.0.1\n:1" };
  assert.throws(() => new http.Agent({ proxyEnv }), { code: "ERR_PROXY_INVALID_CONFIG" });
  assert.throws(() => http.createServer({ requestTimeout: 1, headersTimeout: 2 }), { code: "ERR_OUT_OF_RANGE" });
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
