// Profiler.takeTypeProfile where V8's answers are defects, and on a real library.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { attach, IDLE, inspect, listen } from "../support/inspector.mjs";

const require = createRequire(import.meta.url);
const ECHO = `globalThis.echo = function (value) { return value; };\n${IDLE}`;

async function profileRun(t, source) {
  const client = await attach(t, await listen(t, source, { flags: ["--inspect-wait=0"] }));
  for (const method of ["Runtime.enable", "Profiler.startTypeProfile", "Runtime.runIfWaitingForDebugger"]) await client.send(method);
  await client.waitFor("Runtime.executionContextDestroyed");
  return (await client.send("Profiler.takeTypeProfile")).result;
}

const namesOf = (entry) => entry.types.map(({ name }) => name).join(" ");

/** Each entry as the word or the character that it lies on, and its names. */
const spell = (source, { entries }) => entries.map((entry) => `${/^(\w+|.)/s.exec(source.slice(entry.offset))[0]} ${namesOf(entry)}`);

async function takeEcho(client) {
  const { result } = await client.send("Profiler.takeTypeProfile");
  return result.filter(({ url }) => url === client.target.fileUrl()).flatMap(({ entries }) => namesOf(entries[0]));
}

const CASES = [
  ["a default parameter lies on its name, with the value it got", "function f(a = 1 + 2) {} f(); f('x');", ["a number string", "} undefined"]],
  ["destructured and rest parameters have an entry on each name", "function f({ a, b: [c] }, ...d) {} f({ a: 1, b: ['x'] });", ["a number", "c string", "d Array", "} undefined"]],
  ["two parameters of one name have an entry each", "function f(a, a) {} f(1, 'x');", ["a number", "a string", "} undefined"]],
  ["a constructor returns what its body does", "class A { constructor() {} } class B extends A { constructor() { super(); } } new B();", ["} undefined", "} undefined"]],
  ["code that nobody wrote has no entry", "class A { x = 1; static y = 2; } class B extends A {} new B(); (function () {})(); return 1;", ["} undefined"]],
  ["an async generator returns as a generator", "async function* f() { yield 1; return 'x'; } (async () => { for await (const x of f()); })();", ["} string", "} Promise"]],
];

for (const [title, source, expected] of CASES) {
  test(title, async (t) => {
    const scripts = await profileRun(t, source);
    assert.equal(scripts.length, 1, "only the program's scripts are listed");
    assert.deepEqual(spell(source, scripts[0]), expected);
  });
}

test("objects are named without V8's slips", async (t) => {
  const values = {
    "(function* count() {})()": "Generator",
    "[].values()": "Array Iterator",
    "new Map().keys()": "Map Iterator",
    "new ns.Foo()": "Foo",
    "{ [Symbol.toStringTag]: 'Math' }": "Object",
    "new Tagged()": "Tagged",
    "Object.setPrototypeOf(new Base(), Other.prototype)": "Other",
  };
  const source = `const ns = {}; ns.Foo = function () {}; class Base {} class Other {}
    class Tagged extends Base { get [Symbol.toStringTag]() { return 'Tag'; } }
    function f(value) {} [${Object.keys(values)}].forEach(f);`;
  const [script] = await profileRun(t, source);
  assert.ok(spell(source, script).includes(`value ${Object.values(values).join(" ")}`), spell(source, script).join("\n"));
});

test("a function that has already run is profiled from the start on, and nothing while stopped", async (t) => {
  const client = await inspect(t, ECHO);
  await client.valueOf("new Promise((done) => setTimeout(done)).then(() => echo(1))", { awaitPromise: true });
  await client.send("Profiler.startTypeProfile");
  await client.valueOf("echo('a')");
  assert.deepEqual(await takeEcho(client), ["string"]);
  await client.send("Profiler.stopTypeProfile");
  await client.valueOf("echo(true)");
  await client.send("Profiler.startTypeProfile");
  await client.valueOf("echo(null)");
  assert.deepEqual(await takeEcho(client), ["null"]);
});

test("each client has its own view, in its own order", async (t) => {
  const first = await inspect(t, ECHO);
  const second = await attach(t, first.target);
  for (const client of [first, second]) await client.send("Profiler.startTypeProfile");
  await first.valueOf("new Promise((done) => setTimeout(done)).then(() => [1, 'a'].map(echo))", { awaitPromise: true });
  assert.deepEqual(await takeEcho(first), ["number string"]);
  await first.valueOf("[true, 'a', 1].map(echo)");
  assert.deepEqual(await takeEcho(first), ["boolean string number"]);
  await first.send("Profiler.stopTypeProfile");
  await first.valueOf("echo(null)");
  assert.deepEqual(await takeEcho(second), ["number string boolean null"]);
});

test("semver's profile has the types that its source says", async (t) => {
  const scripts = await profileRun(
    t,
    `const semver = require(${JSON.stringify(require.resolve("semver"))});
     semver.valid('1.2.3'); semver.valid('junk');
     semver.compare(new semver.SemVer('1.0.0'), '2.0.0');
     semver.satisfies('1.2.3', '^1.0.0', { includePrerelease: true });`,
  );
  const entriesOf = (file) => {
    const path = require.resolve(`semver/functions/${file}.js`);
    return spell(fs.readFileSync(path, "utf8"), scripts.find(({ url }) => url === pathToFileURL(path).href));
  };
  // `v ? v.version : null`, and `parse` gives a SemVer, or null where its constructor throws.
  assert.deepEqual(entriesOf("valid"), ["version string", "options undefined", "} string null"]);
  assert.deepEqual(entriesOf("parse"), ["version string", "options undefined", "throwErrors boolean", "} SemVer null"]);
  assert.deepEqual(entriesOf("satisfies"), ["version string", "range string", "options Object", "} boolean"]);
  // A comparator compares two SemVers, and passes its options on.
  assert.deepEqual(entriesOf("compare"), ["a SemVer", "b string SemVer", "loose undefined Object", "\n number"]);
});
