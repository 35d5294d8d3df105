// The npm package of clients/npm.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import * as client from "../../clients/npm/index.mjs";
import { folderWith, IDLE, listen } from "../support/inspector.mjs";
import { countsOf, record } from "../support/profiles.mjs";
import { root } from "../support/suites.mjs";

const { connect, findFunction, findSite, readProfile } = client;
const TWICE = "globalThis.twice = function twice(x) { return x + x; };\n";
const seen = (profile) => countsOf(findSite(findFunction(profile, "twice"), "x"));

test("records a whole run, found by its port", async (t) => {
  const target = await listen(t, `${TWICE}twice(1); twice("a");`, { flags: ["--inspect-wait=0"] });
  const session = await connect(Number(new URL(target.url).port));
  await session.start();
  await session.run();
  await session.ended();
  const profile = await session.snapshot({ includeSource: false });
  assert.deepEqual(seen(profile), { number: 1, string: 1 });
  assert.equal(profile.scripts[0].source, undefined);
  await session.close();
  assert.equal(await target.ended, 0);
  await assert.rejects(session.snapshot(), /Feedback.takeSnapshot: the connection is closed/);
});

test("stops, resets and evaluates in a running program", async (t) => {
  const target = await listen(t, `${TWICE}${IDLE}console.log("ready")`);
  await target.printed("stdout", /ready/);
  const session = await connect(new URL(target.url).host);
  await session.start();
  assert.equal(await session.evaluate("twice(2n)"), 4n);
  await session.stop();
  assert.deepEqual(await session.evaluate("Promise.resolve([twice('é')])"), ["éé"]);
  assert.deepEqual(seen(await session.snapshot()), { bigint: 1 });
  await session.reset();
  assert.deepEqual(seen(await session.snapshot()), {});

  assert.equal(await session.evaluate("-0"), -0);
  await assert.rejects(session.evaluate("missing"), /ReferenceError: missing is not defined/);
  await assert.rejects(session.send("No.such"), { name: "ProtocolError", code: -32601 });
  await assert.rejects(connect(`${target.url}0`), /^Error: Cannot connect to ws:/);
  const unanswered = session.evaluate("new Promise(() => {})");
  target.child.kill("SIGKILL");
  await assert.rejects(unanswered, /the connection is closed/);
});

test("reads a saved profile, and names what is wrong with a bad one", async (t) => {
  const { folder, profile } = await record(t, `${TWICE}twice(1);`);
  const saved = await readProfile(path.join(folder, "typescope-profile.json"));
  assert.equal(findSite(findFunction(saved, "twice", "main.js"), "return").text, "number");
  assert.equal(findFunction(saved, "twice", "other.js"), undefined);

  const text = JSON.stringify(profile);
  const newer = JSON.stringify({ ...profile, version: 2 });
  const files = folderWith(t, { marked: `\ufeff${text}`, short: text.slice(0, -9), foreign: "null", newer });
  assert.deepEqual(await readProfile(path.join(files, "marked")), profile);
  await assert.rejects(readProfile(path.join(files, "short")), /short: not JSON, or cut short/);
  await assert.rejects(readProfile(path.join(files, "foreign")), /foreign: not a typescope profile/);
  await assert.rejects(readProfile(path.join(files, "newer")), /newer: version 2 needs a newer/);
});

test("document.d.ts follows the schema", () => {
  assert.equal(
    fs.readFileSync(path.join(root, "clients/npm/document.d.ts"), "utf8"),
    execFileSync(process.execPath, ["scripts/generate-document-types.mjs"], { cwd: root, encoding: "utf8" }),
    "Run: node scripts/generate-document-types.mjs > clients/npm/document.d.ts",
  );
});

test("the declarations have every export, take a real profile, and refuse wrong uses", async (t) => {
  const { profile } = await record(t, `${TWICE}class A { a = [1]; }\ntwice(new A());`);
  const folder = folderWith(t, {
    "use.mts": `import { ${Object.keys(client)}, type Profile } from "typescope-client";
      const profile: Profile = ${JSON.stringify(profile)};
      const session = await connect("address");
      const count: number | undefined = findSite(findFunction(await session.snapshot(), "f"), "x")?.observed[0].count;
      // @ts-expect-error
      await session.snapshot({ urls: "a.js" });
      // @ts-expect-error
      findFunction(profile, "f").name;`,
  });
  fs.cpSync(path.join(root, "clients/npm"), path.join(folder, "node_modules/typescope-client"), { recursive: true });
  const flags = ["--strict", "--noEmit", "--module", "node16", "--target", "es2022", "--skipDefaultLibCheck"];
  const tsc = spawnSync(path.join(root, "node_modules/.bin/tsc"), [...flags, "use.mts"], { cwd: folder });
  assert.equal(tsc.status, 0, String(tsc.stdout));
});
