// Requests for snapshots that wait together share one, and the program runs between those that cannot.
import assert from "node:assert/strict";
import test from "node:test";
import { attach, listen } from "../support/inspector.mjs";
import { functionOf } from "../support/profiles.mjs";

const BALLAST = Array.from({ length: 3000 }, (_, n) => `function f${n}(x) { return { k${n}: x }; } f${n}(${n});\n`).join("");
const BUSY = `${BALLAST} function step() {} globalThis.mark = function mark(x) {}; console.log('ready'); for (;;) step();`;

async function busyClient(t) {
  const target = await listen(t, BUSY, { flags: ["serve"] });
  await target.printed("stdout", /ready/);
  return attach(t, target);
}

const callsIn = (name) => ({ profile }) => functionOf(profile, name).invocations;

test("requests that wait together share a result, and a later one gets a new one", async (t) => {
  const client = await busyClient(t);
  const counts = (await Promise.all(Array.from({ length: 20 }, () => client.send("Feedback.takeSnapshot")))).map(callsIn("step"));
  assert.ok(new Set(counts).size <= 10, counts.join());
  await client.send("Feedback.getState");
  assert.ok(callsIn("step")(await client.send("Feedback.takeSnapshot")) > counts.at(-1));
});

test("a shared result hides no command that came before it, and no parameter", async (t) => {
  const client = await busyClient(t);
  const replies = [1, 2, 3].flatMap(() => [client.send("Runtime.evaluate", { expression: "mark(1)" }), client.send("Feedback.takeSnapshot")]);
  const [bare, whole] = await Promise.all([client.send("Feedback.takeSnapshot", { includeSource: false }), client.send("Feedback.takeSnapshot")]);
  assert.deepEqual((await Promise.all(replies)).filter((reply) => reply.profile).map(callsIn("mark")), [1, 2, 3]);
  assert.deepEqual([bare, whole].map(({ profile }) => profile.scripts.some(({ source }) => source === BUSY)), [false, true]);
});
