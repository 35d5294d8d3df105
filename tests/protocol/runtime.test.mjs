import assert from "node:assert/strict";
import test from "node:test";
import { IDLE, attach, inspect, listen } from "../support/inspector.mjs";

const withoutId = ({ objectId: _objectId, ...rest }) => rest;
const byName = (list) => Object.fromEntries(list.map((property) => [property.name, property]));

async function propertiesOf(client, expression, params = { ownProperties: true }) {
  const { objectId } = (await client.evaluate(expression)).result;
  return client.send("Runtime.getProperties", { objectId, ...params });
}

test("primitives are sent by value, or as text where JSON has none", async (t) => {
  const client = await inspect(t);
  for (const [expression, expected] of [
    ["undefined", { type: "undefined" }],
    ["null", { type: "object", subtype: "null", value: null }],
    ["true", { type: "boolean", value: true }],
    ["0.1 + 0.2", { type: "number", value: 0.1 + 0.2, description: "0.30000000000000004" }],
    ["-0", { type: "number", unserializableValue: "-0", description: "-0" }],
    ["0 / 0", { type: "number", unserializableValue: "NaN", description: "NaN" }],
    ["-1 / 0", { type: "number", unserializableValue: "-Infinity", description: "-Infinity" }],
    ["2n ** 64n", { type: "bigint", unserializableValue: `${2n ** 64n}n`, description: `${2n ** 64n}n` }],
    ["'a\0\ud800é😀'", { type: "string", value: "a\0\ud800é😀" }],
    ["Symbol('s')", { type: "symbol", description: "Symbol(s)" }],
  ]) {
    assert.deepEqual(withoutId((await client.evaluate(expression)).result), expected, expression);
  }
});

test("each kind of object has V8's subtype, class and description", async (t) => {
  const client = await inspect(t);
  for (const [expression, ...expected] of [
    ["({})", undefined, "Object", "Object"],
    ["Object.create(null)", undefined, "Object", "Object"],
    ["new (class Dog {})()", undefined, "Dog", "Dog"],
    ["[1, 2]", "array", "Array", "Array(2)"],
    ["(function () { return arguments; })(1)", "array", "Arguments", "Arguments(1)"],
    ["(a) => a", undefined, "Function", "(a) => a"],
    ["(async function f() {})", undefined, "AsyncFunction", "async function f() {}"],
    ["/a/gi", "regexp", "RegExp", "/a/gi"],
    ["new Date(NaN)", "date", "Date", "Invalid Date"],
    ["new Map([[1, 2]])", "map", "Map", "Map(1)"],
    ["new Set()", "set", "Set", "Set(0)"],
    ["new WeakMap()", "weakmap", "WeakMap", "WeakMap"],
    ["new WeakSet()", "weakset", "WeakSet", "WeakSet"],
    ["Promise.resolve()", "promise", "Promise", "Promise"],
    ["new Proxy({}, {})", "proxy", "Object", "Proxy(Object)"],
    ["new Uint8Array(3)", "typedarray", "Uint8Array", "Uint8Array(3)"],
    ["new ArrayBuffer(4)", "arraybuffer", "ArrayBuffer", "ArrayBuffer(4)"],
    ["new DataView(new ArrayBuffer(4))", "dataview", "DataView", "DataView(4)"],
    ["new Number(1)", undefined, "Number", "Number"],
    ["Math", undefined, "Math", "Math"],
  ]) {
    const { subtype, className, description } = (await client.evaluate(expression)).result;
    assert.deepEqual([subtype, className, description], expected, expression);
  }
  const error = (await client.evaluate("new TypeError('no')")).result;
  assert.deepEqual([error.subtype, error.className], ["error", "TypeError"]);
  assert.match(error.description, /^TypeError: no\n {4}at /);
  assert.equal((await client.evaluate("(function* () {})()")).result.subtype, "generator");
});

test("a preview shows the first few members, and runs no getter", async (t) => {
  const client = await inspect(t);
  const preview = async (expression) => (await client.evaluate(expression, { generatePreview: true })).result.preview;
  assert.deepEqual(await preview("({ a: 1, b: 'x', c: [1], d() {}, get e() { throw 1; }, f: 6 })"), {
    type: "object",
    description: "Object",
    overflow: true,
    properties: [
      { name: "a", type: "number", value: "1" },
      { name: "b", type: "string", value: "x" },
      { name: "c", type: "object", subtype: "array", value: "Array(1)" },
      { name: "d", type: "function", value: "" },
      { name: "e", type: "accessor" },
    ],
  });
  const long = await preview("new Array(1e6).fill(0)");
  assert.deepEqual([long.properties.length, long.overflow], [100, true]);
  const [{ key, value }] = (await preview("new Map([['k', { v: 1 }]])")).entries;
  assert.deepEqual([key.description, value.properties], ["k", [{ name: "v", type: "number", value: "1" }]]);
  const brief = ({ description, properties }) => `${description} {${properties.map((p) => `${p.name}: ${p.value}`)}}`;
  for (const [expression, text] of [
    ["new Proxy(new Proxy({ a: 1 }, {}), { get() { throw 1; }, ownKeys() { throw 1; } })", "Proxy(Object) {a: 1}"],
    ["new DataView(new ArrayBuffer(4), 1)", "DataView(3) {byteLength: 3}"],
    ["(function* count() {})()", "count {[[GeneratorState]]: suspended}"],
    ["new Set().values()", "SetIterator {}"],
    ["new WeakRef(Math)", "WeakRef {[[WeakRefTarget]]: Math}"],
    ["new Float16Array([0.5])", "Float16Array(1) {0: 0.5}"],
    ["[1n]", "Array(1) {0: 1n}"],
  ])
    assert.equal(brief(await preview(expression)), text);
  assert.deepEqual((await preview("Promise.resolve(3)")).properties, [
    { name: "[[PromiseState]]", type: "string", value: "fulfilled" },
    { name: "[[PromiseResult]]", type: "number", value: "3" },
  ]);
});

test("getProperties gives data, accessors, symbols, private and internal members", async (t) => {
  const client = await inspect(t);
  const instance = "new (class A { #secret = 1; open = 2; [Symbol.iterator] = 3; get size() { throw 1; } })()";
  const own = await propertiesOf(client, instance);
  assert.deepEqual(Object.keys(byName(own.result)), ["open", "Symbol(Symbol.iterator)"]);
  assert.deepEqual(own.result[0], {
    name: "open",
    value: { type: "number", value: 2, description: "2" },
    writable: true,
    configurable: true,
    enumerable: true,
    isOwn: true,
  });
  assert.equal(own.result[1].symbol.type, "symbol");
  assert.equal(byName(own.privateProperties)["#secret"].value.value, 1);
  assert.equal(byName(own.internalProperties)["[[Prototype]]"].value.className, "Object");

  const { size } = byName((await propertiesOf(client, instance, { accessorPropertiesOnly: true })).result);
  assert.deepEqual([size.get.type, size.set.type, size.isOwn], ["function", "undefined", false]);
  const named = await propertiesOf(client, "[1, 2]", { ownProperties: true, nonIndexedPropertiesOnly: true });
  assert.deepEqual(Object.keys(byName(named.result)), ["length"]);
});

test("internal properties open collections, proxies, boxes and functions", async (t) => {
  const client = await inspect(t);
  const internal = async (expression) => byName((await propertiesOf(client, expression)).internalProperties);
  const open = async ({ objectId }) =>
    byName((await client.send("Runtime.getProperties", { objectId, ownProperties: true })).result);

  const entry = await open((await open((await internal("new Map([['k', 7]])"))["[[Entries]]"].value))[0].value);
  assert.deepEqual([entry.key.value.value, entry.value.value.value], ["k", 7]);
  const trapped = "new Proxy([], { ownKeys() { globalThis.trapped = true; return []; } })";
  assert.equal((await internal(trapped))["[[Target]]"].value.className, "Array");
  assert.equal(await client.valueOf("globalThis.trapped"), undefined);
  assert.equal((await internal("new String('s')"))["[[PrimitiveValue]]"].value.value, "s");
  assert.equal((await internal("Math.max.bind(5, 1)"))["[[BoundThis]]"].value.value, 5);
  const closure = await internal("\n((kept) => () => kept)(1)");
  assert.equal(closure["[[FunctionLocation]]"].value.value.lineNumber, 1);
});

test("returnByValue copies, and refuses what cannot be copied", async (t) => {
  const client = await inspect(t);
  assert.deepEqual(await client.valueOf("({ a: [1, undefined, 'x'], b: undefined, c: { d: null } })"), {
    a: [1, null, "x"],
    c: { d: null },
  });
  const cyclic = { expression: "(() => { const a = {}; return (a.a = a); })()", returnByValue: true };
  assert.equal((await client.errorOf("Runtime.evaluate", cyclic)).message, "Object reference chain is too long");
});

test("an exception is a result, with its place", async (t) => {
  const client = await inspect(t);
  const { result, exceptionDetails } = await client.evaluate("\n  throw new RangeError('far')");
  assert.equal(result.className, "RangeError");
  assert.deepEqual([exceptionDetails.text, exceptionDetails.lineNumber], ["Uncaught", 1]);
  const syntax = await client.send("Runtime.compileScript", { expression: "1 +* 2", sourceURL: "", persistScript: false });
  assert.deepEqual([syntax.exceptionDetails.exception.className, syntax.exceptionDetails.columnNumber], ["SyntaxError", 3]);
});

test("objects live until their id or group is released", async (t) => {
  const client = await inspect(t);
  const kept = (await client.evaluate("({ n: 1 })")).result.objectId;
  const grouped = (await client.evaluate("({ inner: {} })", { objectGroup: "g" })).result.objectId;
  const inner = (await client.send("Runtime.getProperties", { objectId: grouped })).result[0].value.objectId;
  await client.send("Runtime.releaseObjectGroup", { objectGroup: "g" });
  await client.send("HeapProfiler.collectGarbage");
  assert.equal((await client.send("Runtime.getProperties", { objectId: kept })).result[0].value.value, 1);
  await client.send("Runtime.releaseObject", { objectId: kept });
  for (const objectId of [kept, grouped, inner]) {
    const stale = { code: -32000, message: "Could not find object with given id" };
    assert.deepEqual(await client.errorOf("Runtime.getProperties", { objectId }), stale);
  }
  assert.equal((await client.errorOf("Runtime.getProperties", { objectId: "x" })).message, "Invalid remote object id");
});

test("callFunctionOn takes every kind of argument", async (t) => {
  const client = await inspect(t);
  const { objectId } = (await client.evaluate("({ n: 1 })")).result;
  const { result } = await client.send("Runtime.callFunctionOn", {
    objectId,
    functionDeclaration: "function (a, b, c, d, e) { return [this.n, a, Object.is(b, -0), typeof c, d === this, typeof e]; }",
    arguments: [{ value: { x: ["\0"] } }, { unserializableValue: "-0" }, { unserializableValue: "5n" }, { objectId }, {}],
    returnByValue: true,
  });
  assert.deepEqual(result.value, [1, { x: ["\0"] }, true, "bigint", true, "undefined"]);
  const { message } = await client.errorOf("Runtime.callFunctionOn", { objectId, functionDeclaration: "1" });
  assert.equal(message, "Given expression does not evaluate to a function");
});

test("promises are awaited", async (t) => {
  const client = await inspect(t);
  assert.equal(await client.valueOf("new Promise((done) => setTimeout(done, 5, 4))", { awaitPromise: true }), 4);
  assert.equal(await client.valueOf("5", { awaitPromise: true }), 5);
  const { exceptionDetails } = await client.evaluate("(async () => { await 0; throw 6; })()", { awaitPromise: true });
  assert.deepEqual([exceptionDetails.text, exceptionDetails.exception.value], ["Uncaught (in promise)", 6]);
  const promiseObjectId = (await client.evaluate("Promise.resolve(7)")).result.objectId;
  assert.equal((await client.send("Runtime.awaitPromise", { promiseObjectId })).result.value, 7);
});

test("replMode awaits at the top, and lets a name be declared again", async (t) => {
  const client = await inspect(t);
  const replMode = true;
  assert.equal(await client.valueOf("let a = 1; const b = await Promise.resolve(2); a + b", { replMode }), 3);
  assert.equal(await client.valueOf("let a = 10; const b = 20; a + b", { replMode }), 30);
  assert.equal((await client.evaluate("Promise.resolve(1)", { replMode })).result.subtype, "promise");
  assert.deepEqual((await client.send("Runtime.globalLexicalScopeNames")).names.sort(), ["a", "b"]);
});

test("the command line API is there only when asked for", async (t) => {
  const client = await inspect(t);
  const asConsole = { includeCommandLineAPI: true, objectGroup: "console" };
  assert.equal(await client.valueOf("require('node:path').sep", asConsole), "/");
  assert.deepEqual(await client.valueOf("[$_, keys({ a: 1 }), values({ a: 1 })]", asConsole), ["/", ["a"], [1]]);
  assert.equal(await client.valueOf("typeof console.log", { ...asConsole, throwOnSideEffect: true }), "function");
  assert.equal(await client.valueOf("typeof keys"), "undefined");
  assert.equal(await client.valueOf("var keys = 1; keys", asConsole), 1);
  assert.equal(await client.valueOf("keys", asConsole), 1);
});

async function checkSideEffects(t, flags) {
  const client = await inspect(
    t,
    `Object.assign(globalThis, { list: [3, 1, 2], map: new Map([[1, 2]]), counter: 0, pattern: /a/g, moved: /(m)/g });
     moved.test("mm");
     globalThis.box = { get sneaky() { return ++counter; }, get fair() { return 1; } };
     globalThis.bump = (() => { let hidden = 0; return () => ++hidden; })();
     globalThis.steps = (function* () { yield 1; yield 2; })();
     globalThis.cursor = list.values();
     globalThis.grow = (array) => array.push(0);
     for (let round = 0; round < 5000; round++) grow([]);
     console.log("ready"); ${IDLE}`,
    { flags: ["--inspect-wait=0", ...flags] },
  );
  await client.target.printed("stdout", /ready/);
  const throwOnSideEffect = true;
  for (const [expression, expected] of [
    ["box.fair + list.length + map.get(1)", 6],
    ["list.map((n) => n * 2).join()", "6,2,4"],
    ["JSON.stringify({ a: Math.max(...list) })", '{"a":3}'],
    ["'a-b'.split('-')[1].toUpperCase()", "B"],
    ["(() => { const own = []; let sum = 0; for (const n of list) own.push(sum += n); return own[2]; })()", 6],
    ["(() => { const own = {}; own.a = 1; return Object.keys(own).length; })()", 1],
    ["'banana'.replace(pattern, 'o') + /(z)/.test('z') + RegExp.$1", "bononotruez"],
    ["RegExp.$1", "m"],
    ["new (class { constructor() { this.a = 2; } })().a", 2],
  ]) {
    assert.equal(await client.valueOf(expression, { throwOnSideEffect }), expected, expression);
  }
  for (const expression of [
    "counter = 1", "counter++", "list[0] = 9", "list.length = 0", "delete box.fair", "box.sneaky", "bump()",
    "list.push(1)", "list.sort()", "map.clear()", "steps.next()", "cursor.next()", "[...cursor]", "pattern.test('a')",
    "'m'.replace(moved, '')", "'m'.match(moved)", "'m'.replaceAll(moved, '')",
    "var fresh", "let fresh", "function fresh() {}", "Object.assign(box, { a: 1 })", "Object.freeze(list)",
    "list.forEach(bump)", "[1].forEach(list.push, list)", "Reflect.apply(list.pop, list, [])", "eval('counter = 1')",
    "try { counter++; } catch {}", "process.exit()", "console.log(1)", "setTimeout(bump)", "Promise.resolve().then(bump)",
    "import('node:fs')", "grow(list)", "[...{ [Symbol.iterator]: () => cursor }]", "new Proxy(list, {})[0] = 1", "(async () => { await 0; counter++; })()",
  ]) {
    const { exceptionDetails } = await client.evaluate(expression, { throwOnSideEffect });
    assert.match(exceptionDetails?.exception.description ?? "", /^EvalError: Possible side-effect in debug-evaluate/, expression);
  }
  const state = "[list, map.size, counter, bump(), steps.next().value, cursor.next().value, pattern.lastIndex, moved.lastIndex, 'fresh' in globalThis]";
  assert.deepEqual(await client.valueOf(state), [[3, 1, 2], 1, 0, 1, 1, 3, 0, 1, false]);
}

for (const flags of [[], ["--jit-always"]]) {
  test(`throwOnSideEffect allows what only reads, and stops all else before it acts ${flags}`, (t) => checkSideEffects(t, flags));
}

test("a timeout and terminateExecution end an endless evaluation", async (t) => {
  const client = await inspect(t);
  const endless = "for (;;) try { for (;;); } catch {}";
  const terminated = { code: -32000, message: "Execution was terminated" };
  assert.deepEqual(await client.errorOf("Runtime.evaluate", { expression: endless, timeout: 20 }), terminated);
  const running = client.errorOf("Runtime.evaluate", { expression: `console.log("looping"); ${endless}` });
  await client.target.printed("stdout", /looping/);
  await client.send("Runtime.terminateExecution");
  assert.deepEqual(await running, terminated);
  assert.equal(await client.valueOf("1 + 1"), 2);
});

test("terminateExecution ends the program's script, and its timers go on", async (t) => {
  const client = await inspect(t, "setTimeout(() => console.log('after')); console.log('up'); try { for (;;); } finally { console.log('no'); }");
  await client.target.printed("stdout", /up/);
  await client.send("Runtime.terminateExecution");
  await client.target.printed("stdout", /^up\nafter\n/);
});

test("commands are answered in a busy loop", async (t) => {
  const client = await inspect(t, "console.log('busy'); while (!globalThis.done); console.log('free');");
  await client.target.printed("stdout", /busy/);
  const { usedSize, totalSize } = await client.send("Runtime.getHeapUsage");
  assert.ok(usedSize > 0 && usedSize <= totalSize);
  assert.match((await client.send("Runtime.getIsolateId")).id, /^[0-9a-f]+$/);
  await client.evaluate("done = true");
  await client.target.printed("stdout", /free/);
});

test("console calls come with a stack, and a late client gets the earlier ones", async (t) => {
  const target = await listen(t, `function say() {\n  console.warn("early", { a: 1 });\n}\nsay();\n${IDLE}`);
  await target.printed("stderr", /early/);
  const client = await attach(t, target);
  await client.send("Runtime.enable");
  const { type, args, stackTrace } = await client.waitFor("Runtime.consoleAPICalled");
  assert.deepEqual([type, args[0].value, args[1].className], ["warning", "early", "Object"]);
  const { functionName, url, lineNumber, columnNumber } = stackTrace.callFrames[0];
  assert.deepEqual([functionName, url, lineNumber, columnNumber], ["say", target.fileUrl(), 1, 10]);

  await client.send("Runtime.discardConsoleEntries");
  const later = await attach(t, target);
  await later.send("Runtime.enable");
  assert.deepEqual(later.events.map(({ method }) => method), ["Runtime.executionContextCreated"]);
});

test("an uncaught exception is reported, and the process waits for its client", async (t) => {
  const client = await inspect(t, "function fail() {\n  throw new Error('lost');\n}\nsetTimeout(fail);\n");
  const { exceptionDetails } = await client.waitFor("Runtime.exceptionThrown");
  assert.deepEqual([exceptionDetails.lineNumber, exceptionDetails.stackTrace.callFrames[0].functionName], [1, "fail"]);
  await client.waitFor("Runtime.executionContextDestroyed");
  await client.target.printed("stderr", /Waiting for the debugger to disconnect/);
  assert.equal((await client.errorOf("Runtime.evaluate", { expression: "1" })).code, -32000);
  client.disconnect();
  assert.equal(await client.target.ended, 1);
});

test("a context is named by either of its ids", async (t) => {
  const client = await inspect(t);
  const { context } = await client.waitFor("Runtime.executionContextCreated");
  assert.equal(await client.valueOf("1", { contextId: context.id }), 1);
  assert.equal(await client.valueOf("1", { uniqueContextId: context.uniqueId }), 1);
  const { message } = await client.errorOf("Runtime.evaluate", { expression: "1", contextId: 99 });
  assert.equal(message, "Cannot find context with specified id");
});
