// Requests, pushes, trailers, files and resets, between a client and a server.
// gc-stress: 100
const assert = require("node:assert");
const { once } = require("node:events");
const fs = require("node:fs");
const http2 = require("node:http2");
const net = require("node:net");
const { buffer, text } = require("node:stream/consumers");

const routes = {
  "/echo": (request, response) => request.pipe(response),
  "/file": ({ stream }) => stream.respondWithFile(__filename, {}, { offset: 3, length: 8 }),
  "/reset": ({ stream }) => stream.close(http2.constants.NGHTTP2_REFUSED_STREAM),
  "/push": (request, response) => {
    response.createPushResponse({ ":path": "/pushed" }, (_error, pushed) => pushed.end("extra"));
    response.setTrailer("secrets", request.headers[http2.sensitiveHeaders].join());
    response.end("main");
  },
};
const options = { maxHeaderListPairs: 8, settings: { maxConcurrentStreams: 2 } };
const server = http2.createServer(options, (request, response) => routes[request.url](request, response));

async function main() {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const client = http2.connect(`http://127.0.0.1:${port}`);
  assert.strictEqual((await once(client, "remoteSettings"))[0].maxConcurrentStreams, 2);

  // Each is larger than a window, and one must wait for a stream.
  const bodies = ["a", "b", "c"].map((letter) => Buffer.alloc(150000, letter));
  const echo = (body) => buffer(client.request({ ":method": "POST", ":path": "/echo" }).end(body));
  assert.deepStrictEqual(await Promise.all(bodies.map(echo)), bodies);

  const pushed = once(client, "stream").then(async ([stream, headers]) => [headers[":path"], await text(stream)]);
  const request = client.request({ ":path": "/push", token: "1", [http2.sensitiveHeaders]: ["token"] });
  const [[trailers], body] = await Promise.all([once(request, "trailers"), text(request)]);
  assert.deepStrictEqual([body, trailers.secrets, await pushed], ["main", "token", ["/pushed", "extra"]]);

  const part = fs.readFileSync(__filename, "utf8").slice(3, 11);
  assert.strictEqual(await text(client.request({ ":path": "/file" })), part);
  await assert.rejects(text(client.request({ ":path": "/reset" })), /NGHTTP2_REFUSED_STREAM/);
  await assert.rejects(text(client.request({ many: [1, 2, 3, 4, 5] })), /NGHTTP2_ENHANCE_YOUR_CALM/);
  assert.throws(() => client.request({ connection: "close" }), { code: "ERR_HTTP2_INVALID_CONNECTION_HEADERS" });
  assert.throws(() => client.settings({ maxFrameSize: 1 }), { code: "ERR_HTTP2_INVALID_SETTING_VALUE" });

  const answer = await new Promise((resolve) => client.ping(Buffer.from("12345678"), (...all) => resolve(all[2])));
  assert.strictEqual(answer.toString(), "12345678");

  // A peer that does not speak HTTP/2 loses its own session only.
  net.connect(port, "127.0.0.1").on("error", () => {}).resume().write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  assert.strictEqual((await once(server, "sessionError"))[0].code, "ERR_HTTP2_ERROR");

  server.close();
  assert.strictEqual((await once(client, "goaway"))[0], 0);
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
