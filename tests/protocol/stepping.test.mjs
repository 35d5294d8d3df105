// Replays the same steps on Node and on typescope, and compares where they pause.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { debug, placeOf } from "../support/inspector.mjs";

const folder = new URL("fixtures/stepping/", import.meta.url);
const STEP_LIMIT = 150;
const walks = {
  over: ["stepOver"],
  into: ["stepInto"],
  mixed: ["stepInto", "stepInto", "stepOver", "stepInto", "stepOut", "stepOver", "stepInto"],
};

async function pausesOf(t, source, steps, options) {
  const client = await debug(t, source, options);
  await client.send("Debugger.setBlackboxPatterns", { patterns: ["^node:"] });
  const ended = client.waitFor("Runtime.executionContextDestroyed").then(() => null);
  const places = [];
  for (let pause = client.first; pause && places.length < STEP_LIMIT; ) {
    const own = pause.callFrames.filter(({ location }) => location.scriptId === client.scriptId);
    const wanted = steps[places.length % steps.length];
    const step = wanted === "stepOut" && own.length === 1 ? "stepOver" : wanted;
    places.push(`${placeOf(pause)} at depth ${own.length}, ${step}`);
    const next = client.pauseAfter(`Debugger.${step}`);
    next.catch(() => {});
    pause = await Promise.race([next, ended]);
  }
  return places;
}

for (const name of fs.readdirSync(folder)) {
  for (const [walk, steps] of Object.entries(walks)) {
    test(`${name}, ${walk}`, async (t) => {
      const source = fs.readFileSync(new URL(name, folder), "utf8");
      const expected = await pausesOf(t, source, steps, { program: process.execPath });
      assert.ok(expected.length > 1);
      assert.deepEqual(await pausesOf(t, source, steps), expected);
    });
  }
}
