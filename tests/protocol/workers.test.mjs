// The types of Worker threads, in the Feedback domain.
import assert from "node:assert/strict";
import test from "node:test";
import { checked, countsOf, siteOf } from "../support/profiles.mjs";
import { attach, inspect, listen, until } from "../support/inspector.mjs";

const FILES = {
  "main.js": `globalThis.worker = new (require('worker_threads').Worker)('./worker.js');
    globalThis.send = (value) => new Promise((resolve) => worker.once('message', resolve).postMessage(value));
    setInterval(() => {}, 1000); worker.on('online', () => console.log('ready'));`,
  "lib.js": "module.exports = function echo(x) { return x; };",
  "worker.js": `const { parentPort } = require('worker_threads');
    parentPort.on('message', (value) => { parentPort.postMessage(require('./lib')(value)); while (value === 'spin'); });`,
};

async function ready(t) {
  const client = await inspect(t, FILES);
  await client.target.printed("stdout", /ready/);
  return client;
}

const finish = (client, expression) => client.send("Runtime.evaluate", { expression, awaitPromise: true });
const snapshot = async (client, parameters) => checked((await client.send("Feedback.takeSnapshot", parameters)).profile);
const echoCounts = async (client) => countsOf(siteOf(await snapshot(client), "echo", "x"));

test("a snapshot has the types of a worker that is idle, busy or gone", async (t) => {
  const client = await ready(t);
  await client.send("Feedback.start");
  await finish(client, "send(1)");
  assert.deepEqual(await echoCounts(client), { number: 1 });
  await finish(client, "send('spin')");
  assert.deepEqual(await echoCounts(client), { number: 1, string: 1 });
  await finish(client, "worker.terminate()");
  assert.deepEqual(await echoCounts(client), { number: 1, string: 1 });
  const { scripts } = await snapshot(client, { url: "lib.js", includeSource: false });
  assert.deepEqual(scripts.map((script) => [script.path, script.source]), [["lib.js", undefined]]);
});

test("each client's reset and stop reach the worker, and leave the other's alone", async (t) => {
  const a = await ready(t);
  const b = await attach(t, a.target);
  await a.send("Feedback.start", { shared: true });
  await finish(a, "send(1)");
  await a.send("Feedback.reset");
  await finish(a, "send(null)");
  await a.send("Feedback.stop");
  await finish(a, "send(true)");
  await finish(a, "worker.terminate()");
  assert.deepEqual([await echoCounts(a), await echoCounts(b)], [{ null: 1 }, { number: 1, null: 1, boolean: 1 }]);
});

test("under `serve`, a subscriber hears of what only a worker ran", async (t) => {
  const target = await listen(t, FILES, { flags: ["serve"] });
  await target.printed("stdout", /ready/);
  const client = await attach(t, target);
  await client.send("Feedback.subscribe");
  await finish(client, "send('text')");
  const update = await until("the worker's update", async () => {
    const { profile } = await client.waitFor("Feedback.updated");
    return profile.scripts.some(({ path, functions }) => path === "lib.js" && functions.some(({ sites }) => sites?.[0].name === "x")) && profile;
  });
  assert.deepEqual(countsOf(siteOf(update, "echo", "x")), { string: 1 });
});
