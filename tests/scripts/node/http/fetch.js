// fetch and WebSocket, whose HTTP is parsed by the native llhttp.
// gc-stress: 5000
const assert = require("node:assert");
const { createHash } = require("node:crypto");
const { once } = require("node:events");
const http = require("node:http");

const large = "abcdefgh".repeat(100000);
const routes = {
  "/echo": (request, response) => request.pipe(response.setHeader("content-type", request.headers["content-type"])),
  "/large": (_request, response) => response.end(large),
  "/moved": (_request, response) => response.writeHead(302, { location: "/headers" }).end(),
  "/headers": (_request, response) => {
    response.writeEarlyHints({ link: "</a>; rel=preload" });
    response.writeHead(201, "Made", { "set-cookie": ["a=1", "b=2"], empty: "" }).end("made");
  },
  "/unframed": ({ socket }) => socket.end("HTTP/1.1 200 OK\r\n\r\nto the end"),
  "/malformed": ({ socket }) => socket.end("HTTP/1.1 200 OK\nContent-Length: 0\n\n"),
  "/cut": ({ socket }) => socket.end("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort"),
};
const server = http.createServer((request, response) => routes[request.url](request, response));
server.on("upgrade", ({ headers }, socket) => {
  const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  const accept = `Sec-WebSocket-Accept: ${createHash("sha1").update(key).digest("base64")}`;
  const head = `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n${accept}\r\n\r\n`;
  socket.write(`${head}\x81\x02hi\x88\x02\x03\xe8`, "latin1");
  socket.once("data", () => socket.end());
});

async function main() {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const base = `http://127.0.0.1:${server.address().port}`;
  const made = await fetch(`${base}/moved`);
  assert.ok(made instanceof Response && made.redirected);
  assert.deepStrictEqual(
    [made.status, made.statusText, made.headers.getSetCookie(), made.headers.get("empty"), await made.text()],
    [201, "Made", ["a=1", "b=2"], "", "made"],
  );
  assert.strictEqual(await (await fetch(`${base}/large`, { method: "HEAD" })).text(), "");
  assert.strictEqual(await (await fetch(`${base}/large`)).text(), large);
  assert.strictEqual(await (await fetch(`${base}/unframed`)).text(), "to the end");

  const body = new FormData();
  body.set("file", new Blob(["é"]), "a.txt");
  const echoed = await (await fetch(new Request(`${base}/echo`, { method: "POST", body }))).formData();
  assert.deepStrictEqual([echoed.get("file").name, await echoed.get("file").text()], ["a.txt", "é"]);

  await assert.rejects(fetch(`${base}/malformed`), ({ cause }) => cause.name === "HTTPParserError");
  await assert.rejects(async () => (await fetch(`${base}/cut`)).text(), TypeError);
  await assert.rejects(fetch(base, { signal: AbortSignal.abort() }), { name: "AbortError" });

  const socket = new WebSocket(base);
  const [[message], [closing]] = await Promise.all([once(socket, "message"), once(socket, "close")]);
  assert.ok(message instanceof MessageEvent && closing instanceof CloseEvent);
  assert.deepStrictEqual([message.data, closing.code], ["hi", 1000]);
  assert.strictEqual(JSON.stringify(made.body), "{}");
  server.close().closeAllConnections();
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
