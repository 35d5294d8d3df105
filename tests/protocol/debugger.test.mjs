import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";
import { IDLE, attach, debug, inspect, placeOf } from "../support/inspector.mjs";

const LOOP = `function square(n) {
  const result = n * n;
  return result;
}
let total = 0;
for (let i = 0; i < 4; i++) {
  total += square(i);
}
console.log(total);
`;

const evaluateIn = async (client, { callFrameId }, expression, params) =>
  (await client.send("Debugger.evaluateOnCallFrame", { callFrameId, expression, ...params })).result;

async function variablesOf(client, { object: { objectId } }) {
  const { result } = await client.send("Runtime.getProperties", { objectId });
  return Object.fromEntries(result.map(({ name, value }) => [name, value?.value ?? value?.type]));
}

async function finish(client) {
  await client.send("Debugger.resume");
  await client.waitFor("Runtime.executionContextDestroyed");
}

test("scripts are announced with their hash, comments and source, and again after disable", async (t) => {
  const source = "\uFEFF// A comment.\r\nlet é = '😀';\r\n//# sourceMappingURL=main.js.map";
  const client = await debug(t, source);
  const isMain = ({ url }) => url === client.target.fileUrl();
  const script = await client.waitFor("Debugger.scriptParsed", isMain);
  assert.equal(client.first.reason, "Break on start");
  assert.deepEqual([script.endLine, script.length, script.sourceMapURL], [2, source.length, "main.js.map"]);
  assert.equal(script.hash, createHash("sha256").update(source).digest("hex"));
  assert.equal((await client.send("Debugger.getScriptSource", script)).scriptSource, source);
  const { result } = await client.send("Debugger.searchInContent", { scriptId: script.scriptId, query: "LET" });
  assert.deepEqual(result, [{ lineNumber: 1, lineContent: "let é = '😀';" }]);

  await client.evaluate("1\n//# sourceURL=named.js");
  assert.equal((await client.waitFor("Debugger.scriptParsed", ({ url }) => url === "named.js")).hasSourceURL, true);
  await client.send("Debugger.disable");
  await client.send("Debugger.enable");
  await client.waitFor("Debugger.scriptParsed", isMain);
});

test("a breakpoint stops each time until it is removed", async (t) => {
  const client = await debug(t, LOOP);
  const url = client.target.fileUrl();
  const { breakpointId, locations } = await client.send("Debugger.setBreakpointByUrl", { url, lineNumber: 1 });
  assert.deepEqual(locations, [{ scriptId: client.scriptId, lineNumber: 1, columnNumber: 17 }]);
  const again = await client.errorOf("Debugger.setBreakpointByUrl", { url, lineNumber: 1 });
  assert.equal(again.message, "Breakpoint at specified location already exists.");
  for (const n of [0, 1]) {
    const pause = await client.pauseAfter("Debugger.resume");
    assert.deepEqual([placeOf(pause), pause.hitBreakpoints], ["square 1:17", [breakpointId]]);
    assert.equal((await evaluateIn(client, pause.callFrames[0], "n")).value, n);
  }
  await client.send("Debugger.removeBreakpoint", { breakpointId });
  await finish(client);
});

test("a condition is evaluated in the frame, and one that throws does not stop", async (t) => {
  const client = await debug(t, LOOP);
  const at = (lineNumber) => ({ scriptId: client.scriptId, lineNumber });
  await client.send("Debugger.setBreakpoint", { location: at(1), condition: "missing.field" });
  await client.send("Debugger.setBreakpoint", { location: at(2), condition: "result > 4" });
  const pause = await client.pauseAfter("Debugger.resume");
  assert.equal((await evaluateIn(client, pause.callFrames[0], "result")).value, 9);
  assert.equal((await evaluateIn(client, pause.callFrames[1], "total + i")).value, 8);
  await finish(client);
});

test("a breakpoint by pattern waits for its script", async (t) => {
  const client = await debug(t, { "main.js": "require('./later.js')(1);\n", "later.js": "module.exports = (a) => {\n\n  return a;\n};\n" });
  const { breakpointId, locations } = await client.send("Debugger.setBreakpointByUrl", { urlRegex: "late.\\.js$", lineNumber: 1 });
  assert.deepEqual(locations, []);
  const pause = await client.pauseAfter("Debugger.resume");
  const resolved = await client.waitFor("Debugger.breakpointResolved");
  assert.deepEqual(resolved, { breakpointId, location: pause.callFrames[0].location });
  assert.equal(resolved.location.lineNumber, 2);
});

test("inactive breakpoints and skipped pauses do not stop", async (t) => {
  for (const [method, params] of [["setBreakpointsActive", { active: false }], ["setSkipAllPauses", { skip: true }]]) {
    const client = await debug(t, `${LOOP}debugger;\n`);
    await client.send("Debugger.setBreakpoint", { location: { scriptId: client.scriptId, lineNumber: 1 } });
    await client.send(`Debugger.${method}`, params);
    await finish(client);
  }
});

test("possible breakpoints include those of functions that have not run", async (t) => {
  const client = await debug(t, "let a = 1;\nfunction f() {\n  debugger;\n  return () => a + g();\n}\n");
  const { scriptId } = client;
  const { locations } = await client.send("Debugger.getPossibleBreakpoints", {
    start: { scriptId, lineNumber: 2 },
    end: { scriptId, lineNumber: 4 },
  });
  assert.deepEqual(
    locations.map(({ lineNumber, columnNumber, type }) => `${lineNumber}:${columnNumber} ${type ?? ""}`.trim()),
    ["2:2 debuggerStatement", "3:2", "3:17", "3:19 call", "3:22 return", "3:23 return"],
  );
});

test("continueToLocation stops once", async (t) => {
  const client = await debug(t, LOOP);
  const location = { scriptId: client.scriptId, lineNumber: 1 };
  assert.equal(placeOf(await client.pauseAfter("Debugger.continueToLocation", { location })), "square 1:17");
  await finish(client);
});

test("a frame has its scopes, `this` and return value", async (t) => {
  const client = await debug(
    t,
    `function outer(kept) {
      return { tag: "receiver", method(argument) {
        var local = 2;
        try { throw 3; } catch (caught) {
          with ({ member: 4 }) { let inner = 5; debugger; }
        }
        return kept;
      } };
    }
    outer(0).method(1);`,
  );
  const [frame] = (await client.pauseAfter("Debugger.resume")).callFrames;
  const scopes = frame.scopeChain.filter(({ name }) => name !== "Observed types");
  assert.deepEqual(scopes.map(({ type }) => type), ["block", "with", "catch", "local", "closure", "global"]);
  const variables = await Promise.all([0, 2, 3, 4].map((index) => variablesOf(client, scopes[index])));
  assert.deepEqual(variables, [{ inner: 5 }, { caught: 3 }, { argument: 1, local: 2 }, { kept: 0 }]);
  const everything = "[kept, argument, local, caught, member, inner, this.tag, arguments.length].join()";
  assert.equal((await evaluateIn(client, frame, everything)).value, "0,1,2,3,4,5,receiver,1");
  await client.pauseAfter("Debugger.stepOver");
  assert.equal((await client.pauseAfter("Debugger.stepOver")).callFrames[0].returnValue.value, 0);
});

test("a module's frame has its imports, private names and top-level variables", async (t) => {
  const client = await debug(t, {
    "main.mjs": "import { a } from './a.mjs';\nconst b = 2;\nnew (class { #c = 3; m() { debugger; return a + b; } })().m();\n",
    "a.mjs": "export const a = 1;\n",
  });
  const [frame] = (await client.pauseAfter("Debugger.resume")).callFrames;
  assert.deepEqual(await variablesOf(client, frame.scopeChain.find(({ type }) => type === "module")), { a: 1, b: 2 });
  assert.equal((await evaluateIn(client, frame, "a + b + this.#c")).value, 6);
});

test("variables are changed by setVariableValue and by evaluation", async (t) => {
  const client = await debug(
    t,
    "let shared = 1;\nfunction f(a) {\n  let b = 1;\n  debugger;\n  return [a, b, shared].join();\n}\nconsole.log(f(1));\n",
  );
  const [frame] = (await client.pauseAfter("Debugger.resume")).callFrames;
  const set = (scopeNumber, variableName) => ({ ...frame, scopeNumber, variableName, newValue: { value: 7 } });
  await client.send("Debugger.setVariableValue", set(0, "a"));
  await client.send("Debugger.setVariableValue", set(1, "shared"));
  assert.equal((await client.errorOf("Debugger.setVariableValue", set(0, "none"))).code, -32603);
  assert.equal((await evaluateIn(client, frame, "b = 9", { throwOnSideEffect: true })).className, "EvalError");
  await evaluateIn(client, frame, "b += a");
  await finish(client);
  await client.target.printed("stdout", /^7,8,7\n/);
});

test("pausing on exceptions tells caught from uncaught", async (t) => {
  const source = `try { throw 1; } catch {}
try { [0].forEach(() => { null.x; }); } catch {}
(async () => { try { await Promise.reject(2); } catch {} })();
function last() { try { throw 3; } finally { console.log("cleanup"); } }
setTimeout(last);
`;
  const all = await debug(t, source);
  await all.send("Debugger.setPauseOnExceptions", { state: "all" });
  const first = await all.pauseAfter("Debugger.resume");
  assert.deepEqual([first.reason, first.data.value, first.data.uncaught, placeOf(first)], ["exception", 1, false, "0:6"]);
  assert.equal((await all.pauseAfter("Debugger.resume")).data.className, "TypeError");

  const uncaught = await debug(t, source);
  await uncaught.send("Debugger.setPauseOnExceptions", { state: "uncaught" });
  const pause = await uncaught.pauseAfter("Debugger.resume");
  assert.deepEqual([pause.data.value, pause.data.uncaught, placeOf(pause)], [3, true, "last 3:24"]);
  assert.equal(uncaught.target.stdout, "");
  assert.equal((await uncaught.errorOf("Debugger.setPauseOnExceptions", { state: "some" })).code, -32000);
});

test("a throw in an async function is uncaught only if nothing handles its promise", async (t) => {
  const client = await debug(
    t,
    `async function fail(value) { await 0; throw value; }
     fail(1).catch(() => {});
     (async () => { try { await fail(2); } catch {} await fail(3); })();`,
  );
  await client.send("Debugger.setPauseOnExceptions", { state: "uncaught" });
  const pause = await client.pauseAfter("Debugger.resume");
  assert.deepEqual([pause.reason, pause.data.value, pause.callFrames[0].functionName], ["promiseRejection", 3, "fail"]);
});

test("pause stops a busy loop, and an idle program when it next runs", async (t) => {
  for (const source of ["console.log('up'); (function work() { for (;;); })();", "console.log('up'); setInterval(function work() { Date.now(); }, 5);"]) {
    const client = await inspect(t, source);
    await client.target.printed("stdout", /up/);
    await client.send("Debugger.enable");
    await client.send("Debugger.setBlackboxPatterns", { patterns: ["^node:"] });
    assert.equal((await client.pauseAfter("Debugger.pause")).callFrames[0].functionName, "work");
  }
});

test("blackboxed scripts are stepped through", async (t) => {
  const client = await debug(t, {
    "main.js": "const apply = require('./library.js');\napply(() => {\n  return 1;\n});\n",
    "library.js": "module.exports = (callback) => {\n  debugger;\n  return callback();\n};\n",
  });
  await client.send("Debugger.setBlackboxPatterns", { patterns: ["library\\.js$", "^node:"] });
  assert.equal(placeOf(await client.pauseAfter("Debugger.stepOver")), "1:0");
  assert.equal(placeOf(await client.pauseAfter("Debugger.stepInto")), "2:2");
  assert.match(placeOf(await client.pauseAfter("Debugger.stepOut")), /^[34]:/);
  assert.equal((await client.errorOf("Debugger.setBlackboxPatterns", { patterns: ["("] })).code, -32000);
});

test("async stack traces lead back through await, then and timers", async (t) => {
  const client = await debug(
    t,
    `async function third() { await 0; debugger; }
     function second() { Promise.resolve().then(function reaction() { third(); }); }
     function first() { setTimeout(second); }
     first();`,
  );
  await client.send("Debugger.setAsyncCallStackDepth", { maxDepth: 32 });
  const parents = [];
  for (let trace = (await client.pauseAfter("Debugger.resume")).asyncStackTrace; trace; trace = trace.parent) {
    parents.push([trace.description, trace.callFrames.find(({ url }) => url.startsWith("file:")).functionName]);
  }
  assert.deepEqual(parents, [["await", "reaction"], ["Promise.then", "second"], ["Timeout", "first"]]);
});

test("stale ids and commands out of turn get V8's errors", async (t) => {
  const client = await debug(t, `debugger;\n${IDLE}`);
  const messageOf = async (method, params) => (await client.errorOf(`Debugger.${method}`, params)).message;
  assert.equal(await messageOf("getScriptSource", { scriptId: "99999" }), "No script for id: 99999");
  assert.equal(await messageOf("setBreakpoint", { location: { scriptId: "99999", lineNumber: 0 } }), "Could not resolve breakpoint");
  assert.equal(await messageOf("evaluateOnCallFrame", { callFrameId: "x", expression: "1" }), "Invalid call frame id");
  const { objectId } = client.first.callFrames[0].scopeChain[0].object;
  await client.send("Debugger.resume");
  await client.waitFor("Debugger.resumed");
  assert.equal(await messageOf("stepOver"), "Can only perform operation while paused.");
  assert.equal((await client.errorOf("Runtime.getProperties", { objectId })).message, "Could not find object with given id");
  await client.send("Debugger.disable");
  assert.equal(await messageOf("pause"), "Debugger agent is not enabled");
});

test("several clients share a pause, and it ends when the last of them leaves", async (t) => {
  const first = await debug(t, LOOP);
  await first.send("Debugger.setBreakpoint", { location: { scriptId: first.scriptId, lineNumber: 1 } });
  const second = await attach(t, first.target);
  await second.pauseAfter("Debugger.enable");
  const [seen, other] = await Promise.all([first.waitFor("Debugger.paused"), second.pauseAfter("Debugger.resume")]);
  assert.deepEqual([seen.hitBreakpoints.length, other.hitBreakpoints.length], [1, 0]);
  first.disconnect();
  assert.equal((await evaluateIn(second, other.callFrames[0], "n")).value, 0);
  second.disconnect();
  assert.equal(await first.target.ended, 0);
  assert.equal(first.target.stdout, "14\n");
});

test("a client may leave while its own evaluation is paused", async (t) => {
  const client = await inspect(t);
  await client.send("Debugger.enable");
  client.evaluate("debugger; globalThis.went = 'on'; ({})").catch(() => {});
  await client.waitFor("Debugger.paused");
  client.disconnect();
  const next = await attach(t, client.target);
  assert.equal(await next.valueOf("new Promise((done) => setTimeout(() => done(went), 20))", { awaitPromise: true }), "on");
});

test("types show in the console and in a paused frame", async (t) => {
  const client = await debug(t, "function twice(x) {\n  if (x === null && twice) debugger;\n  return x + x;\n}\n[1, 'a', null].map(twice);\n");
  await client.send("Feedback.start");
  const [frame] = (await client.pauseAfter("Debugger.resume")).callFrames;
  const scope = frame.scopeChain.find(({ name }) => name === "Observed types");
  assert.equal(scope.type, "closure");
  assert.match((await variablesOf(client, scope)).x, /^(number \| string|string \| number) \| null$/);
  const { value } = await evaluateIn(client, frame, "types(twice)", { includeCommandLineAPI: true, returnByValue: true });
  assert.match(value.return, /^(number \| string|string \| number)$/);
  assert.ok((await client.send("Feedback.takeSnapshot")).profile.scripts.length);
});

test("breakpoints, steps and variables work in a loop that is running as machine code", async (t) => {
  const source = `function leaf(n) {
  const next = n + 1;
  return next;
}
function hot() {
  for (let turns = 0; ; ) {
    turns = leaf(turns);
    if (turns === 3e6) console.log("hot");
  }
}
hot();
`;
  const client = await inspect(t, source);
  await client.target.printed("stdout", /hot/);
  await client.send("Debugger.enable");
  const { breakpointId } = await client.send("Debugger.setBreakpointByUrl", { url: client.target.fileUrl(), lineNumber: 1 });
  const { callFrames } = await client.waitFor("Debugger.paused");
  const { value } = await evaluateIn(client, callFrames[0], "n");
  assert.ok(value >= 3e6);
  assert.equal((await evaluateIn(client, callFrames[1], "turns")).value, value);
  await client.send("Debugger.removeBreakpoint", { breakpointId });
  const [caller] = (await client.pauseAfter("Debugger.stepOut")).callFrames;
  assert.deepEqual([caller.location.lineNumber, (await evaluateIn(client, caller, "turns")).value], [7, value + 1]);
  await evaluateIn(client, caller, "turns = 0");
  client.target.stdout = "";
  await client.send("Debugger.resume");
  await client.target.printed("stdout", /hot/);

  // Paused from the interrupt, with no breakpoint to take the function out of machine code.
  const frame = (await client.pauseAfter("Debugger.pause")).callFrames.find(({ functionName }) => functionName === "hot");
  assert.ok((await evaluateIn(client, frame, "turns")).value >= 3e6);
});

test("a frame of a node:vm context sees that context's globals", async (t) => {
  const client = await debug(t, `require("node:vm").runInNewContext("var a = 1; debugger;", { given: 2 });`);
  const [frame] = (await client.pauseAfter("Debugger.resume")).callFrames;
  assert.equal((await evaluateIn(client, frame, "a + given")).value, 3);
});

test("a variable whose declaration has not run has no value", async (t) => {
  const client = await debug(t, "function f(early) {\n  if (early) return 1 + early;\n  const late = {};\n  return late;\n}\nf(0);\nf(1);\n");
  await client.send("Debugger.setBreakpoint", { location: { scriptId: client.scriptId, lineNumber: 1, columnNumber: 13 } });
  await client.pauseAfter("Debugger.resume");
  const [frame] = (await client.pauseAfter("Debugger.stepOver")).callFrames;
  assert.deepEqual(await variablesOf(client, frame.scopeChain[0]), { early: 1, late: undefined });
  assert.equal((await evaluateIn(client, frame, "late")).className, "ReferenceError");
});

test("a skip list and blackboxed ranges are stepped past", async (t) => {
  const client = await debug(t, "let a = 1;\na++;\na++;\na++;\na++;\n");
  const { scriptId } = client;
  const line = (lineNumber) => ({ lineNumber, columnNumber: 0 });
  assert.equal(placeOf(await client.pauseAfter("Debugger.stepOver", { skipList: [{ scriptId, start: line(1), end: line(2) }] })), "2:0");
  await client.send("Debugger.setBlackboxedRanges", { scriptId, positions: [line(3), line(4)] });
  assert.equal(placeOf(await client.pauseAfter("Debugger.stepOver")), "4:0");
});

test("the first use of types() starts the recording", async (t) => {
  const client = await inspect(t);
  await client.evaluate("function id(x) { return x; }");
  const types = () => client.valueOf("types(id)", { includeCommandLineAPI: true });
  assert.match(await types(), /recorded from now on/);
  await client.evaluate("id([1])");
  assert.deepEqual(await types(), { x: "number[]", return: "number[]" });
});
