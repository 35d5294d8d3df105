// The Feedback domain.
import assert from "node:assert/strict";
import test from "node:test";
import { checked, countsOf, functionOf, siteOf } from "../support/profiles.mjs";
import { attach, IDLE, inspect, until } from "../support/inspector.mjs";

const ECHO = "globalThis.echo = function echo(x) { return x; }; globalThis.other = function other(y) {};\n";

async function ready(t, source, ending = IDLE) {
  const files = typeof source === "string" ? { "main.js": source } : source;
  const client = await inspect(t, { ...files, "main.js": `${files["main.js"]}\nconsole.log('ready'); ${ending}` });
  await client.target.printed("stdout", /ready/);
  return client;
}

const snapshot = async (client, parameters) => checked((await client.send("Feedback.takeSnapshot", parameters)).profile);
const echoCounts = async (client) => countsOf(siteOf(await snapshot(client), "echo", "x"));

test("starting in the middle of a running loop records that loop", async (t) => {
  const client = await ready(t, "function spin() { let last; for (let n = 0; ; n++) last = n % 2 ? 'odd' : null; }", "spin();");
  await client.send("Feedback.start");
  const last = await until("the loop's site", async () => {
    const site = siteOf(await snapshot(client), "spin", "last");
    return site?.observed.length === 2 && site;
  });
  assert.equal(last.text, "string | null");
  await client.send("Feedback.stop");
  const stopped = siteOf(await snapshot(client), "spin", "last");
  assert.ok(Math.abs(countsOf(stopped).string - countsOf(stopped).null) <= 1);
  assert.deepEqual(siteOf(await snapshot(client), "spin", "last"), stopped);
});

test("two clients that take, reset and stop in turn lose nothing of each other's", async (t) => {
  const a = await ready(t, ECHO);
  const b = await attach(t, a.target);
  await a.send("Feedback.start");
  await a.valueOf("echo(1)");
  await b.send("Feedback.start");
  await a.valueOf("echo(1), echo('s')");
  await a.send("Feedback.reset");
  await a.valueOf("echo(null)");
  await b.send("Feedback.stop");
  await a.valueOf("echo(true)");
  assert.deepEqual(await echoCounts(a), { null: 1, boolean: 1 });
  assert.deepEqual(await echoCounts(b), { number: 1, string: 1, null: 1 });
  await b.send("Feedback.start");
  a.disconnect();
  await b.valueOf("echo(2)");
  assert.deepEqual(await echoCounts(b), { number: 2, string: 1, null: 1 });
});

test("a client sees the shared recording, and its reset leaves that alone", async (t) => {
  const a = await ready(t, ECHO);
  const b = await attach(t, a.target);
  await a.send("Feedback.start", { shared: true });
  await a.valueOf("echo(1)");
  await a.send("Feedback.reset");
  await a.valueOf("echo('s')");
  assert.deepEqual([await echoCounts(a), await echoCounts(b)], [{ string: 1 }, { number: 1, string: 1 }]);
});

test("a reset forgets structure and samples again, and invocations count from the start of the process", async (t) => {
  const client = await ready(t, `${ECHO}echo();`);
  await client.send("Feedback.start");
  await client.valueOf("for (let n = 0; n < 1000; n++) echo({ v: 1 })");
  await client.send("Feedback.reset");
  await client.valueOf("echo({ v: 's' })");
  const profile = await snapshot(client);
  assert.deepEqual([siteOf(profile, "echo", "x").text, functionOf(profile, "echo").invocations], ["{ v: string }", 1002]);
});

test("evaluated functions are recorded, however many expressions came before", async (t) => {
  const client = await ready(t, "");
  await client.send("Feedback.start");
  await Promise.all(Array.from({ length: 300 }, (_, n) => client.valueOf(`globalThis.n = ${n}`)));
  await client.valueOf("(function late(x) {})(1)");
  const profile = await snapshot(client);
  assert.deepEqual([profile.scripts.length, siteOf(profile, "late", "x").text], [2, "number"]);
});

test("a snapshot can be limited to scripts, and leave out their source", async (t) => {
  const client = await ready(t, { "main.js": "require('./lib');", "lib.js": ECHO });
  const scripts = async (parameters) => (await snapshot(client, parameters)).scripts.map(({ path, source }) => [path, source]);
  assert.deepEqual(await scripts({ urls: [client.target.fileUrl("lib.js")] }), [["lib.js", ECHO]]);
  assert.deepEqual(await scripts({ url: "main.js", includeSource: false }), [["main.js", undefined]]);
  assert.deepEqual(await scripts({ urls: [] }), []);
  assert.equal((await client.errorOf("Feedback.takeSnapshot", { urls: "lib.js" })).code, -32602);
});

test("an update has only what changed, and updates come at most ten times a second", async (t) => {
  const client = await ready(t, ECHO);
  await client.send("Feedback.start");
  await client.send("Feedback.subscribe");
  assert.equal(typeof (await client.waitFor("Feedback.updated")).profile.scripts[0].source, "string");
  const began = performance.now();
  await client.valueOf("(globalThis.timer = setInterval(echo, 1, 'a')), 0");
  for (let count = 0; count < 4; count++) {
    const [script] = checked((await client.waitFor("Feedback.updated")).profile).scripts;
    assert.deepEqual([script.source, script.functions.map(({ name }) => name)], [undefined, ["echo"]]);
  }
  assert.ok(performance.now() - began >= 300);
});

const shapes = (count) => Array.from({ length: count }, (_, n) => `{ k${n}: 0, x: 1 }`);
const functions = (count) => Array.from({ length: count }, (_, n) => `function f${n}() {}`);
const BY_SHAPE = { monomorphic: shapes(1), polymorphic: shapes(2), megamorphic: shapes(12) };
const BY_OPERAND = { monomorphic: ["1"], polymorphic: ["'a'"], megamorphic: ["1.5", "true", "null", "({})", "[]"] };
const BY_KEY = { monomorphic: ["0"], polymorphic: ["'name'"] };

// A slot's kind, a body that has one, and the arguments that take it to each state.
const SLOTS = [
  ["Call", "v();", { monomorphic: functions(1), polymorphic: functions(1), megamorphic: functions(12) }],
  ["LoadProperty", "return v.x;", BY_SHAPE],
  ["LoadGlobal", "return Math;", { monomorphic: ["0"] }],
  ["LoadKeyed", "return [1][v];", BY_KEY],
  ["StoreNamedSloppy", "v.x = 2;", BY_SHAPE],
  ["StoreNamedStrict", "'use strict'; v.x = 2;", BY_SHAPE],
  ["StoreKeyedSloppy", "[1][v] = 2;", BY_KEY],
  ["StoreKeyedStrict", "'use strict'; [1][v] = 2;", BY_KEY],
  ["StoreOwnNamed", "return { ...v, own: 1 };", BY_SHAPE],
  ["StoreDataPropertyInLiteral", "return { [v]: 1 };", BY_KEY],
  ["BinaryOp", "return v + v;", BY_OPERAND],
  ["CompareOp", "return v < v;", BY_OPERAND],
  ["ToBoolean", "return v ? 1 : 2;", BY_OPERAND],
  ["CreateClosure", "return () => {};", { monomorphic: ["0"], polymorphic: ["0"] }],
  ["Literal", "return { a: v };", { monomorphic: ["0"] }],
  ["General", "for (const key in v);", BY_SHAPE],
  ["TypeProfile", "const copy = v;", { monomorphic: ["1", "2"], polymorphic: ["'a'"], megamorphic: ["true", "null", "1n", "[]", "/a/", "new Map()", "new Set()"] }],
];

test("each kind of slot goes through its states", async (t) => {
  // The first call compiles the function and leaves before the slot.
  const declare = ([kind, body]) => `globalThis.${kind} = function ${kind}(v, skip) { ${body.replace(/^('use strict';)?/, "$1 switch (skip) { case undefined: break; default: return; }")} };`;
  const client = await ready(t, SLOTS.map(declare).join("\n"));
  await client.send("Feedback.start");
  for (const [kind, , steps] of SLOTS) {
    const stateNow = async () => {
      const { vector } = await client.send("Feedback.getVector", { url: client.target.fileUrl(), name: kind });
      return vector.slots.findLast((slot) => slot.kind === kind && (kind !== "TypeProfile" || slot.name === "copy"))?.state;
    };
    await client.valueOf(`${kind}(0, true)`);
    const states = [await stateNow()];
    for (const values of Object.values(steps)) {
      await client.valueOf(`for (const value of [${values}]) void ${kind}(value)`);
      states.push(await stateNow());
    }
    assert.deepEqual([kind, ...states], [kind, "uninitialized", ...Object.keys(steps)]);
  }
});

test("getVector finds a function by its start, and says what it cannot find", async (t) => {
  const client = await ready(t, `${ECHO}echo(1);`);
  const url = client.target.fileUrl();
  const { vector } = await client.send("Feedback.getVector", { url, start: ECHO.indexOf("function") });
  assert.deepEqual([vector.name, vector.invocations], ["echo", 1]);
  for (const [parameters, message] of [
    [{ url: "file:///none.js", start: 0 }, "No script with given url"],
    [{ url, start: 1 }, "No such function in the script"],
    [{ url }, "Either start or name must be given"],
  ]) {
    assert.deepEqual(await client.errorOf("Feedback.getVector", parameters), { code: -32000, message });
  }
});
