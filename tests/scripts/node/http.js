// An HTTP server and client, and the bytes that pass between them.
// gc-stress: 500
const record = require("./fixtures/transcript")(__filename);
const http = require("node:http");
const net = require("node:net");
const { once } = require("node:events");
const { text } = require("node:stream/consumers");

const routes = {
  "/echo": async (request, response) => response.end(JSON.stringify([request.method, request.headers["x-two"], await text(request), request.trailers])),
  "/chunks": (_, response) => response.writeHead(201, "Made", { "Set-Cookie": ["a=1", "b=2"] }).write("one ", () => response.end("two")),
  "/slow": (_, response) => setTimeout(() => response.end("slow"), 20),
  "/empty": (_, response) => response.writeHead(204).end("dropped"),
  "/cut": (request, response) => response.write("part", () => request.socket.destroy()),
  "/none": (request) => request.socket.destroy(),
};
const server = http.createServer((request, response) => routes[request.url](request, Object.assign(response, { sendDate: false })));
server.on("upgrade", (_, socket, head) => socket.end(`HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n${head}!`));

server.listen(0, "127.0.0.1", async () => {
  const endpoint = { host: "127.0.0.1", port: server.address().port };
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const call = async (path, options, body) => {
    const [response] = await once(http.request({ ...endpoint, agent, path, ...options }).end(body), "response");
    record(response.statusCode, response.statusMessage, response.headers, await text(response), response.req.reusedSocket);
  };
  await call("/echo", { method: "QUERY", headers: { "X-Two": ["a", "b"] } }, "é");
  await call("/chunks");
  await call("/chunks", { method: "HEAD", agent: false });
  await call("/empty", { agent: false });
  await call("/echo", { method: "PUT", headers: { Expect: "100-continue" } }, "later");
  await Promise.all([call("/slow"), call("/empty")]);
  await call("/cut").catch(record.error);
  await call("/none").catch(record.error);
  record.attempt(() => http.get({ ...endpoint, path: "/a b" }));
  record.attempt(() => new http.OutgoingMessage().setHeader("a", "b\r\nc: d"));

  const raw = async (bytes) => {
    const socket = net.connect(endpoint);
    socket.write(bytes);
    record(JSON.stringify(await text(socket)));
  };
  await raw("GET /slow HTTP/1.1\r\nHost: h\r\n\r\nGET /empty HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n");
  await raw("POST /echo HTTP/1.1\r\nHost: h\r\nX-Two:\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\nT: v\r\n\r\n");
  await raw("GET /chunks HTTP/1.0\r\n\r\n");
  await raw("GET / HTTP/1.1\r\nHost: h\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nearly");
  await raw("not HTTP\r\n\r\n");
  await raw(`GET / HTTP/1.1\r\nLong: ${"x".repeat(20000)}\r\n\r\n`);
  server.close(() => record("closed"));
});
