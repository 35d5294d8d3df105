// A kill at any moment leaves a profile, or an annotated source, old or new, and whole. KILLS=100 runs the long version.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folderWith, run, start } from "../support/inspector.mjs";

const KILLS = Number(process.env.KILLS ?? 12);
const OLD = '{"format":"typescope-profile"';
const PROGRAM = Array.from({ length: 1500 }, (_, n) => `function f${n}(x) { return { k${n}: x }; } f${n}(${n});\n`).join("");

for (const [written, old, ...args] of [
  ["out.json", OLD, "record", "-o", "out.json", "main.js"],
  ["out.json", OLD, "merge", "-o", "out.json", "a.json", "a.json"],
  ["main.js", PROGRAM, "annotate", "--write", "a.json"],
]) {
  test(`${args[0]} under kills`, async (t) => {
    const cwd = folderWith(t, { "main.js": PROGRAM });
    const options = { cwd, env: { ...process.env, TMPDIR: cwd } };
    const out = path.join(cwd, written);
    await run(t, ["record", "-o", "a.json", "main.js"], options);
    const began = performance.now();
    assert.equal((await run(t, args, options)).status, 0);
    const duration = performance.now() - began;
    const whole = fs.readFileSync(out, "utf8");
    assert.notEqual(whole, old);

    let killed = 0;
    for (let round = 0, seed = 1; round < KILLS; round++) {
      fs.writeFileSync(out, old);
      const target = start(t, args, options);
      await sleep(((seed = (seed * 48271) % 2147483647) / 2147483647) * duration * 1.1);
      target.child.kill("SIGKILL");
      killed += (await target.ended) === "SIGKILL";
      assert.ok([old, whole].includes(fs.readFileSync(out, "utf8")));
    }
    assert.ok(killed > 0);
  });
}
