// An https request checks its server, and an agent resumes its sessions.
// gc-stress: 2000
const assert = require("node:assert");
const https = require("node:https");
const { once } = require("node:events");
const { text } = require("node:stream/consumers");
const { identity, read, run } = require("./fixtures/peers");

run(async () => {
  const server = https.createServer(identity("server"), ({ url, socket }, response) => {
    response.end(`${url} ${socket.isSessionReused()}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `https://127.0.0.1:${server.address().port}/page`;
  const get = async (...parameters) => text((await once(https.get(...parameters), "response"))[0]);

  const agent = new https.Agent({ ca: read("authority.pem") });
  assert.strictEqual(await get(url, { agent }), "/page false");
  assert.strictEqual(await get(new URL(url), { agent, path: "/again" }), "/again true");
  await assert.rejects(get(url), { code: "UNABLE_TO_VERIFY_LEAF_SIGNATURE" });
  assert.throws(() => https.get("http://127.0.0.1/"), { code: "ERR_INVALID_PROTOCOL" });
  await once(server.close(), "close");
});
