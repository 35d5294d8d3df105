// util.inspect writes each kind of value as Node does.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const { inspect } = require("node:util");

class Point {
  constructor() {
    this.x = 1;
  }
}
class Tagged extends Point {
  get [Symbol.toStringTag]() {
    return "tag";
  }
}
const withStack = (error, stack) => Object.assign(error, { stack });
const cycle = { name: "outer", inner: {} };
cycle.inner.back = cycle;
const rejected = Promise.reject(1);
rejected.catch(() => {});
const revoked = Proxy.revocable({}, {});
revoked.revoke();

for (const value of [
  undefined, null, -0, 1e21, 10n, Symbol("s"), "it's", `"it's"`, "\"'`", "\n\t\0\x7f\\\ud800", "é漢😀",
  {}, [], [[]], { "a-b": 1, _c: 2, $d: 3, [Symbol("e")]: 4, 5: 6 }, JSON.parse('{"__proto__":1}'),
  { a: { b: { c: { d: 1 } } } }, [[[[1]]]], { a: { b: { c: {}, d: [], e: new Point(), f: () => {}, g: new Map([[1, 2]]) } } },
  [1, , 3], new Array(5), Object.assign([1], { extra: 2 }), Object.assign([], { 500: 1 }), new (class List extends Array {})(2).fill(0),
  new Point(), new Tagged(), Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create({ a: 1 }),
  Object.create(Object.create(null)), Point, Tagged, class {}, function () {}, async function named() {}, function* steps() {},
  async function* both() {}, Object.assign(() => {}, { a: 1 }), Math.max, Point.bind(null),
  new Map([[{ a: 1 }, new Set([1, "2"])]]), new Map(), new Set(), new WeakMap(), new WeakSet(),
  new Map([[1, 2]]).entries(), new Map([[1, 2]]).keys(), new Set([1]).values(), [][Symbol.iterator](), (function* () {})(),
  new Date(0), new Date(NaN), /a\/b/gi, Object.assign(/x/, { a: 1 }), Object(1), Object("ab"), Object(true), Object(1n), Object(Symbol("b")),
  new Uint8Array(3), new Float64Array([1.5, -0]), new BigInt64Array(1), new ArrayBuffer(2), new DataView(new ArrayBuffer(1)),
  Buffer.from("abc"), Buffer.alloc(60), Promise.resolve(4), new Promise(() => {}), rejected,
  new Proxy({ a: 1 }, { get: () => record("a trap ran") }), revoked.proxy, cycle, (function () { return arguments; })(1, 2),
  { get a() { return 1; }, set b(_) {}, get c() { return 1; }, set c(_) {} },
  { [inspect.custom]: () => "custom\ntext", a: 1 }, [{ [inspect.custom]: (depth) => ({ depth }) }], Math, JSON,
  withStack(new Error("plain"), "Error: plain"),
  { error: withStack(Object.assign(new TypeError("t"), { code: 1 }), "TypeError: t\n    at f (a.js:1:1)") },
  withStack(new (class NotFoundError extends Error {})("n"), "Error: n\n    at f (a.js:1:1)"),
  withStack(new (class Oops extends RangeError {})("n"), "RangeError: n\n    at f (a.js:1:1)"),
  withStack(new Error("outer", { cause: withStack(new Error("inner"), "") }), "Error: outer\n    at f (a.js:1:1)"),
  withStack(new AggregateError([1], "many"), "AggregateError: many\n    at f (a.js:1:1)"),
]) {
  record(inspect(value));
}
