// Workers share a port under both policies, take turns under round-robin, and learn when a port is taken.
// gc-stress: 500
const assert = require("node:assert");
const { fork } = require("node:child_process");
const cluster = require("node:cluster");
const { once } = require("node:events");
const net = require("node:net");

async function primary(policy) {
  const listening = [cluster.fork(), cluster.fork()].map((worker) => once(worker, "listening"));
  const [[{ port }], [other]] = await Promise.all(listening);
  assert.strictEqual(other.port, port);
  const served = [];
  while (served.length < 4) served.push(String(await once(net.connect(port, "127.0.0.1"), "data")));
  assert.match(served.join(""), policy === "rr" ? /^(1212|2121)$/ : /^[12]{4}$/);

  const taken = net.createServer().listen(0, "127.0.0.1");
  await once(taken, "listening");
  assert.strictEqual((await once(cluster.fork({ PORT: taken.address().port }), "message"))[0], "EADDRINUSE");
  taken.close();
  await new Promise((resolve) => cluster.disconnect(resolve));
  process.exitCode = 0;
}

const policy = process.env.NODE_CLUSTER_SCHED_POLICY;
if (cluster.isWorker) {
  const server = net.createServer((socket) => socket.end(String(cluster.worker.id)));
  server.listen(Number(process.env.PORT ?? 0), "127.0.0.1").on("error", (error) => process.send(error.code));
} else if (policy) {
  process.exitCode = 1;
  primary(policy);
} else {
  for (const each of ["rr", "none"]) {
    const env = { ...process.env, NODE_CLUSTER_SCHED_POLICY: each };
    fork(__filename, { env }).on("exit", (status) => assert.strictEqual(status, 0, each));
  }
}
