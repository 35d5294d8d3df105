// Measures the server, beside Node in the same run. docs/limits.md and docs/protocol.md quote it.
//
//   node tests/bench/server.mjs BINARY latency | overhead | connections | snapshots | soak [SECONDS]
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { attach, folderWith, inspect, listen, run } from "../support/inspector.mjs";

const [binary, measurement, seconds = "300"] = process.argv.slice(2);
const program = path.resolve(binary);
const cleanups = [];
const scope = { after: (cleanup) => cleanups.push(cleanup) };
const cleanUp = () => cleanups.splice(0).forEach((cleanup) => cleanup());
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

const IDLE = "setInterval(() => {}, 1000); console.log('ready');";
const STEP = "function step(point, n) { return { x: (point.x + n) % 1000, y: point.x, label: n % 2 ? 'odd' : null }; }";
const BUSY = `${STEP} console.log('ready'); for (let point = { x: 0 }, n = 0; ; n = (n + 1) % 1000) point = step(point, n);`;
const TIMED = `${STEP}
  const before = process.cpuUsage();
  for (let point = { x: 0 }, n = 0; n < 1e8; n++) point = step(point, n);
  const { user, system } = process.cpuUsage(before);
  console.log(user + system);`;

async function roundTrip(engine, source) {
  const client = await inspect(scope, source, { program: engine });
  await client.target.printed("stdout", /ready/);
  const socket = new WebSocket(client.target.url);
  await once(socket, "open");
  const times = [];
  for (let id = 0; id < 2000; id++) {
    const start = performance.now();
    socket.send(JSON.stringify({ id, method: "Runtime.evaluate", params: { expression: "1 + 1" } }));
    await once(socket, "message");
    times.push((performance.now() - start) * 1000);
  }
  socket.terminate();
  cleanUp();
  return median(times);
}

async function timeWithDebugger() {
  const client = await attach(scope, await listen(scope, TIMED, { program, flags: ["--inspect-wait=0"] }));
  await client.send("Runtime.enable");
  await client.send("Debugger.enable");
  await client.send("Debugger.setAsyncCallStackDepth", { maxDepth: 32 });
  await client.send("Runtime.runIfWaitingForDebugger");
  return Number((await client.target.printed("stdout", /\d+\n/))[0]);
}

const residentMiB = ({ child }) => /VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] / 1024;
const descriptors = ({ child }) => fs.readdirSync(`/proc/${child.pid}/fd`).length;

// Keeps several commands in flight, and counts the replies, which must come in order.
async function hammer(target, isOver) {
  const socket = new WebSocket(target.url);
  await once(socket, "open");
  const commands = [{ method: "Feedback.takeSnapshot" }, { method: "Runtime.evaluate", params: { expression: "[1, 2].map((n) => n * 2).length" } }];
  let sent = 0;
  let received = 0;
  const send = () => socket.send(JSON.stringify({ id: sent, ...commands[sent++ % 2] }));
  socket.on("message", (data) => {
    const { id, result } = JSON.parse(data);
    assert.ok(id === received++ && (id % 2 ? result.result.value === 2 : result.profile));
    if (!isOver()) setTimeout(send, 100);
    else if (received === sent) socket.close();
  });
  for (let count = 0; count < 4; count++) send();
  await once(socket, "close");
  assert.ok(isOver());
  return received;
}

const measurements = {
  async latency() {
    for (const [name, source] of Object.entries({ idle: IDLE, busy: BUSY })) {
      const [ours, nodes] = [[], []];
      for (let round = 0; round < 5; round++) {
        ours.push(await roundTrip(program, source));
        nodes.push(await roundTrip(process.execPath, source));
      }
      const [a, b] = [median(ours), median(nodes)];
      console.log(`${name}: ${a.toFixed(0)} µs, Node ${b.toFixed(0)} µs, ratio ${(a / b).toFixed(2)}`);
    }
  },

  async overhead() {
    const [alone, attached] = [[], []];
    for (let round = 0; round < 9; round++) {
      alone.push(Number((await run(scope, ["main.js"], { program, cwd: folderWith(scope, { "main.js": TIMED }) })).stdout));
      attached.push(await timeWithDebugger());
      cleanUp();
    }
    console.log(`CPU time with a debugger attached, best of 9: ${(Math.min(...attached) / Math.min(...alone)).toFixed(3)} of that without`);
  },

  async connections() {
    const target = await listen(scope, IDLE, { program });
    for (let count = 0; count <= 10000; count++) {
      const socket = new WebSocket(target.url);
      await once(socket, "open");
      socket.send('{"id":1,"method":"Runtime.evaluate","params":{"expression":"({})"}}');
      await once(socket, "message");
      socket.close();
      await once(socket, "close");
      if (count % 2500) continue;
      await sleep(100);
      console.log(`after ${count}: ${descriptors(target)} descriptors, ${residentMiB(target).toFixed(1)} MiB`);
    }
  },

  // The program notes its longest stall, and the time that it lost in all.
  async snapshots() {
    const ballast = Array.from({ length: 30000 }, (_, n) => `function f${n}(x) { return { k${n}: x }; } f${n}(${n});\n`).join("");
    const source = `${ballast} globalThis.stalls = []; console.log('ready');
      for (let last = Date.now(), now; ; last = now) if ((now = Date.now()) - last > 20) stalls.push(now - last);`;
    for (const [clients, each] of [[1, 1], [1, 20], [20, 1]]) {
      const target = await listen(scope, source, { program, flags: ["serve"] });
      await target.printed("stdout", /ready/);
      const sockets = Array.from({ length: clients }, () => new WebSocket(target.url, { maxPayload: 0, skipUTF8Validation: true }));
      await Promise.all(sockets.map((socket) => once(socket, "open")));
      let size = 0;
      await Promise.all(sockets.map((socket) => new Promise((resolve) => {
        for (let id = 0; id < each; id++) socket.send(JSON.stringify({ id, method: "Feedback.takeSnapshot" }));
        let left = each;
        socket.on("message", ({ length }) => ((size = length), --left || resolve()));
      })));
      const peak = /VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${target.child.pid}/status`, "utf8"))[1] / 1024;
      const { value } = (await (await attach(scope, target)).send("Runtime.evaluate", { expression: "stalls", returnByValue: true })).result;
      const stalls = `longest stall ${Math.max(...value)} ms, ${value.reduce((a, b) => a + b, 0)} ms in all`;
      console.log(`${clients} clients, ${each} each, of ${(size / 2 ** 20).toFixed(0)} MiB: ${stalls}, peak ${peak.toFixed(0)} MiB`);
      cleanUp();
    }
  },

  async soak() {
    const target = await listen(scope, BUSY, { program, flags: ["serve"] });
    await target.printed("stdout", /ready/);
    let isOver = false;
    const clients = Array.from({ length: 50 }, () => hammer(target, () => isOver));
    for (let tenth = 1; tenth <= 10; tenth++) {
      await sleep(seconds * 100);
      console.log(`after ${(seconds * tenth) / 10} s: ${residentMiB(target).toFixed(1)} MiB`);
    }
    isOver = true;
    console.log(`${(await Promise.all(clients)).reduce((a, b) => a + b)} replies, all in order`);
  },
};

try {
  await measurements[measurement]();
} finally {
  cleanUp();
}
process.exit();
