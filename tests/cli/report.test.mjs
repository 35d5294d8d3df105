// `typescope report` and `typescope merge`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import typescript from "typescript";
import { countsOf, functionOf, readProfile, record, siteOf } from "../support/profiles.mjs";
import { root } from "../support/suites.mjs";
import { binary, folderWith, run } from "../support/inspector.mjs";

const PROFILE = "typescope-profile.json";
const SOURCE = `function label(item) {
  const text = String(item);
  return text;
}
function unused() {}
const both = (a) => label(a) + label(null);
both(1);
`;
const REPORT = `main.js
    1        2× │ function label(item ‹number | null›) {
    2           │   const text ‹string› = String(item);
    3           │   return ‹string› text;
    4           │ }
    5        0× │ function unused() {}
    6        1× │ const both ‹(a: number) => string› = (a ‹number›) => label(a) + label(null) ‹→ string›;
    7           │ both(1);

Hottest calls (1 of 4)
  main.js:2:16  String: 2 calls, 1 for each call of label

Sites that saw several types
  main.js:1:16  parameter item: number | null  (null 1, number 1)

Functions never run
  main.js:5:1  unused
`;

const report = (t, cwd, ...args) => run(t, ["report", "--top", "1", PROFILE, ...args], { cwd });

test("a report is the source with its types, and then the findings", async (t) => {
  for (const source of [SOURCE, `\ufeff${SOURCE.replaceAll("\n", "\r\n")}`]) {
    const { folder } = await record(t, source);
    assert.deepEqual(await report(t, folder), { status: 0, stdout: REPORT, stderr: "" });
  }
});

test("a profile of the first release still opens", async (t) => {
  const { stdout } = await run(t, ["report", "--top", "1", path.join(root, "tests/cli/fixtures/version-1.json")]);
  assert.equal(stdout, REPORT);
});

test("colour needs a terminal or the option, and control characters stay text", async (t) => {
  const { folder } = await record(t, "function f(x) {} f({ '\x1b[2J': 1 }); // \x1b]0;title\x07\n");
  assert.ok(!(await report(t, folder)).stdout.includes("\x1b"));
  const { stdout } = await report(t, folder, "--color", "always");
  assert.ok(stdout.includes("\x1b[36m ‹") && stdout.includes("\\u001b]0;title\\u0007"));
});

test("a terminal gets colour, unless NO_COLOR is set", async (t) => {
  const { folder } = await record(t, SOURCE);
  for (const [NO_COLOR, expected] of [["", true], ["1", false]]) {
    const env = { ...process.env, NO_COLOR, TERM: "xterm", SHELL: "/bin/sh", BINARY: binary };
    const { stdout } = await run(t, ["-qec", `"$BINARY" report ${PROFILE}`, "/dev/null"], { program: "script", cwd: folder, env });
    assert.match(stdout, /Functions never run/);
    assert.equal(stdout.includes("\x1b["), expected);
  }
});

test("without the source in the profile, only a file with the same hash is shown", async (t) => {
  const { folder, profile } = await record(t, SOURCE, { flags: ["--no-source"] });
  assert.equal(profile.scripts[0].source, undefined);
  assert.equal((await report(t, folder)).stdout, REPORT);
  fs.appendFileSync(path.join(folder, "main.js"), "// changed");
  assert.match((await report(t, folder)).stdout, /^main.js \(its source is not in the profile.*\n {2}@15 parameter item: number \| null\n/);
});

test("source that was edited inside the profile gives way to the file, with a message", async (t) => {
  const { folder, profile } = await record(t, SOURCE);
  profile.scripts[0].source = `// moved\n${SOURCE}`;
  fs.writeFileSync(path.join(folder, PROFILE), JSON.stringify(profile));
  const stderr = "typescope: main.js: its source in the profile was edited after recording, and is not used\n";
  assert.deepEqual(await report(t, folder), { status: 0, stdout: REPORT, stderr });
});

test("paths choose files and folders, and one that matches nothing is an error", async (t) => {
  const { folder } = await record(t, { "main.js": "require('./lib/a');", "lib/a.js": SOURCE });
  for (const wanted of ["lib", "./lib/a.js", path.join(folder, "lib/")]) {
    assert.equal((await report(t, folder, wanted)).stdout, REPORT.replaceAll("main.js", "lib/a.js"));
  }
  assert.deepEqual(await report(t, folder, "li"), { status: 1, stdout: "", stderr: "typescope: li: no such file in the profile\n" });
});

test("with a source map, types stand in the original source", async (t) => {
  const original = "interface Unused { id: number }\n\nexport function idOf(item: any): any {\n  return item.id;\n}\nidOf({ id: 1 });\n";
  for (const compilerOptions of [{ sourceMap: true }, { inlineSourceMap: true, inlineSources: true }]) {
    const { outputText, sourceMapText = "" } = typescript.transpileModule(original, { fileName: "a.ts", compilerOptions });
    const { folder } = await record(t, { "a.js": outputText, "a.js.map": sourceMapText, "a.ts": original });
    const { stdout } = await report(t, folder, "a.ts");
    assert.match(stdout, /^a.ts\n(.*\n){2} +3 +1× │ export function idOf\(item ‹\{ id: number \}›: any\): any \{\n.* return ‹number› item.id;/);
    assert.match((await report(t, folder, "--generated")).stdout, /^a.js\n/);
  }
});

test("a broken source map is ignored", async (t) => {
  for (const map of ["{", '{"sources":["a.ts"],"mappings":"ACAA"}', '{"sources":["a.ts"],"mappings":"gggggggggg!"}']) {
    const { profile } = await record(t, { "main.js": `${SOURCE}//# sourceMappingURL=map`, map });
    assert.equal(profile.scripts[0].originals, undefined);
  }
});

test("a file that is no good profile is refused with its name and the cause", async (t) => {
  const { folder, profile } = await record(t, SOURCE);
  const text = JSON.stringify(profile);
  for (const [contents, cause] of [
    [text.slice(0, -100), "the file is truncated"],
    ["", "the file is empty"],
    ['{"name":"app"}', "not a typescope profile"],
    ["function f() {}", "not a typescope profile"],
    [JSON.stringify({ ...profile, version: 2 }), "the profile has a newer version"],
    [JSON.stringify({ ...profile, types: [] }), "the profile is damaged: scripts[0]"],
    [JSON.stringify({ ...profile, types: [{ kind: "array", element: 0 }] }), 'the profile is damaged: types[0] has no valid "element"'],
  ]) {
    fs.writeFileSync(path.join(folder, "bad.json"), contents);
    for (const args of [["report", "bad.json"], ["merge", "-o", PROFILE, PROFILE, "bad.json"]]) {
      const { status, stderr } = await run(t, args, { cwd: folder });
      assert.ok(status === 1 && stderr.startsWith(`typescope: bad.json: ${cause}`), stderr);
    }
  }
  assert.deepEqual(readProfile(folder), profile);
});

test("a profile that another tool has reformatted reads the same", async (t) => {
  const { folder, profile } = await record(t, SOURCE);
  const reordered = Object.fromEntries([...Object.entries(profile).reverse(), ["later", { key: ["}"] }]]);
  fs.writeFileSync(path.join(folder, PROFILE), `\ufeff${JSON.stringify(reordered, null, 2).replaceAll("\n", "\r\n")}`);
  assert.equal((await report(t, folder)).stdout, REPORT);
});

test("merging two runs in different checkouts gives the counts of one run of both", async (t) => {
  const files = {
    "main.js": `const { f, Dog } = require('./lib'); const values = [1, 'a', null, { a: 1 }, [1], new Dog(), NaN, undefined];
      for (let seed of process.argv.slice(2)) for (let n = 0; n < 2000; n++) f(values[(seed = (seed * 48271) % 2147483647) % 8]);`,
    "lib.js": "exports.Dog = class Dog {}; exports.f = function f(x = true) { const y = x || [x]; return String(y); };",
  };
  const [first, second, both] = await Promise.all([["1"], ["2"], ["1", "2"]].map((args) => record(t, files, { args })));
  const outcome = await run(t, ["merge", "-o", PROFILE, PROFILE, path.join(second.folder, PROFILE)], { cwd: first.folder });
  assert.deepEqual(outcome, { status: 0, stdout: "", stderr: "" });
  const exact = ({ invocations, sites, calls }) => [invocations, sites.map((s) => [countsOf(s), s.nan, s.defaulted]), calls.map((c) => c.count)];
  assert.deepEqual(exact(functionOf(readProfile(first.folder), "f")), exact(functionOf(both.profile, "f")));
  assert.equal(Object.keys(countsOf(siteOf(both.profile, "f", "x"))).length, 7);
});

test("merge keeps two versions of a file apart, and says so", async (t) => {
  const runs = await Promise.all([SOURCE, `${SOURCE}both('a');`].map((source) => record(t, source)));
  const folder = folderWith(t);
  const { stderr } = await run(t, ["merge", "-o", PROFILE, ...runs.map((r) => path.join(r.folder, PROFILE))], { cwd: folder });
  assert.equal(stderr, "typescope: main.js has 2 versions with different hashes, which are kept apart\n");
  assert.deepEqual(readProfile(folder).scripts.map((script) => script.path), ["main.js", "main.js"]);
});

test("each command has help, and names a wrong option", async (t) => {
  for (const command of ["record", "report", "merge", "attach"]) {
    const help = await run(t, [command, "--help"]);
    assert.ok(help.status === 0 && help.stdout.startsWith(`Usage: typescope ${command} `));
    const wrong = await run(t, [command, "--wrong"]);
    assert.ok(wrong.status !== 0 && wrong.stderr.startsWith("typescope: bad option: --wrong"), wrong.stderr);
    assert.match((await run(t, [command])).stderr, new RegExp(`^typescope: ${command} needs `));
  }
});
