// What node:assert accepts, and what it says when it does not.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const assert = require("node:assert");
const { isDeepStrictEqual } = require("node:util");

const cyclic = () => {
  const list = [];
  list.push(list);
  return list;
};
const passes = (action) => {
  try {
    action();
    return true;
  } catch {
    return false;
  }
};
for (const [a, b] of [
  [NaN, NaN], [0, -0], [1, "1"], [[1], ["1"]], [[1, , 3], [1, undefined, 3]], [{ a: undefined }, {}], [{ a: 1, b: 2 }, { b: 2, a: 1 }],
  [Object.create(null), {}], [[], {}], [{ [Symbol.iterator]: 1 }, {}], [new Date(1), new Date(2)], [/a/g, /a/i], [Object(1), Object(2)],
  [new Set([{ a: 1 }, { a: 2 }]), new Set([{ a: 2 }, { a: 1 }])], [new Set([1]), new Set(["1"])], [new Map([[{}, 1]]), new Map([[{}, 2]])],
  [new Error("a"), new Error("a")], [new Error("a"), new Error("b")], [Buffer.from("a"), new Uint8Array([97])],
  [new Uint8Array(1).buffer, new Uint8Array([1]).buffer], [cyclic(), cyclic()], [Object.assign([1], { a: 1 }), [1]],
]) {
  record(isDeepStrictEqual(a, b), passes(() => assert.deepEqual(a, b)));
}

const thrower = (error) => () => {
  throw error;
};
for (const action of [
  () => assert(false, "own words"), () => assert.fail(), () => assert.equal(1, 2), () => assert.strictEqual(1, "1"),
  () => assert.strictEqual("first word", "first bird"), () => assert.strictEqual({}, {}), () => assert.notStrictEqual(1, 1),
  () => assert.deepStrictEqual({ a: 1, b: [1] }, { a: 2, b: [1] }), () => assert.notDeepStrictEqual([1], [1]), () => assert.deepEqual([1], [2]),
  () => assert.match("abc", /x/), () => assert.doesNotMatch("abc", /b/), () => assert.ifError(new Error("bad")), () => assert.strictEqual(1),
  () => assert.throws(() => {}), () => assert.throws(() => {}, TypeError, "why"), () => assert.throws(thrower(new Error("e")), TypeError),
  () => assert.throws(thrower(new Error("e")), /x/), () => assert.throws(thrower(new Error("e")), { message: "f" }),
  () => assert.throws(thrower(new Error("e")), () => false), () => assert.throws(thrower(new Error("e")), { message: /e/, name: "Error" }),
  () => assert.doesNotThrow(thrower(new Error("e"))), () => assert.strict.equal(1, "1", new RangeError("mine")),
]) {
  record.attempt(action);
}
assert.throws(() => assert.ok(1 === 2), { code: "ERR_ASSERTION", actual: false, generatedMessage: true });
assert.rejects(async () => {}).catch(record.error).then(() => assert.rejects(Promise.reject(new TypeError()), TypeError)).then(record);
