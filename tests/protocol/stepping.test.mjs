// Replays the same steps on Node and on typescope, and compares where they pause. Columns are left
// out, because V8 moves a statement's to whichever of its instructions first has an effect.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { debug } from "../support/inspector.mjs";

const folder = new URL("fixtures/stepping/", import.meta.url);
const STEP_LIMIT = 150;
const walks = {
  over: ["stepOver"],
  into: ["stepInto"],
  mixed: ["stepInto", "stepInto", "stepOver", "stepInto", "stepOut", "stepOver", "stepInto"],
};

async function pausesOf(t, source, steps, options) {
  const client = await debug(t, source, options);
  const ended = client.waitFor("Runtime.executionContextDestroyed").then(() => null);
  const places = [];
  for (let pause = client.first; pause && places.length < STEP_LIMIT; ) {
    const own = pause.callFrames.filter(({ location }) => location.scriptId === client.scriptId);
    const wanted = steps[places.length % steps.length];
    const inOwnCode = wanted === "stepOut" && own.length === 1 ? "stepOver" : wanted;
    const step = own.length ? inOwnCode : "resume"; // Node goes on into its own library.
    if (own.length) places.push(`${own[0].functionName}:${own[0].location.lineNumber + 1} at depth ${own.length}, ${step}`);
    const next = client.pauseAfter(`Debugger.${step}`);
    next.catch(() => {});
    pause = await Promise.race([next, ended]);
  }
  return places;
}

for (const name of fs.readdirSync(folder)) {
  for (const [walk, steps] of Object.entries(walks)) {
    const skip = name === "coroutines.js" && parseInt(process.versions.node) < 20 && "this Node also stops as it makes a generator";
    test(`${name}, ${walk}`, { skip }, async (t) => {
      const source = fs.readFileSync(new URL(name, folder), "utf8");
      const expected = await pausesOf(t, source, steps, { program: process.execPath });
      assert.ok(expected.length > 1);
      assert.deepEqual(await pausesOf(t, source, steps), expected);
    });
  }
}
