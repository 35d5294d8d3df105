// Windows PowerShell saves files as UTF-16. Wherever one is read, the message says so.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { folderWith, run } from "../support/inspector.mjs";
import { record } from "../support/profiles.mjs";

const SOURCE = "exports.f = function f(x) {};\r\nexports.f(1);\r\n";
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test("the loaders name the file and the cause", async (t) => {
  const files = { "a.js": SOURCE, "b.mjs": "export {};", "c.json": "{}", "d/package.json": "{}" };
  const encoded = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, utf16(text)]));
  const cwd = folderWith(t, { ...encoded, "big-endian.js": utf16(SOURCE).swap16() });
  for (const [args, name] of [
    [["a.js"], "a.js"],
    [["b.mjs"], "b.mjs"],
    [["big-endian.js"], "big-endian.js"],
    [["record", "a.js"], "a.js"],
    [["-e", "require('./a')"], "a.js"],
    [["-e", "import('./a.js')"], "a.js"],
    [["-e", "import('./b.mjs')"], "b.mjs"],
    [["-e", "require('./c')"], "c.json"],
    [["-e", "import('./c.json', { with: { type: 'json' } })"], "c.json"],
    [["-e", "require('./d')"], "d/package.json"],
  ]) {
    const { status, stderr } = await run(t, args, { cwd });
    assert.equal(status, 1, args.join(" "));
    assert.match(stderr, new RegExp(`${name}[^]*the file is UTF-16`), args.join(" "));
    assert.ok(!stderr.includes("\0"), args.join(" "));
  }
});

test("the subcommands do, for a source and for a profile, and change nothing", async (t) => {
  const { folder: cwd, profile } = await record(t, SOURCE, { flags: ["--no-source"] });
  fs.writeFileSync(path.join(cwd, "main.js"), utf16(SOURCE));
  fs.writeFileSync(path.join(cwd, "wide.json"), utf16(JSON.stringify(profile)));
  for (const args of [["report"], ["declare"], ["annotate", "--write"], ["check"]]) {
    assert.match((await run(t, [...args, "typescope-profile.json"], { cwd })).stderr, /main\.js.*the file is UTF-16/, args[0]);
  }
  for (const args of [["report"], ["declare"], ["annotate"], ["check"], ["view"], ["diff", "wide.json"], ["merge", "-o", "out.json"]]) {
    assert.match((await run(t, [...args, "wide.json"], { cwd })).stderr, /wide\.json: the file is UTF-16/, args[0]);
  }
  assert.deepEqual(fs.readFileSync(path.join(cwd, "main.js")), utf16(SOURCE));
});
