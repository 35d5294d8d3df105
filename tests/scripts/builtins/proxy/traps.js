// Each operation reaches its trap, and a trap cannot lie about what is fixed.
// gc-stress: 500
const assert = require("node:assert");

const heard = [];
const spy = new Proxy({}, { get: (target, name) => (...parameters) => (heard.push(name), Reflect[name](...parameters)) });
const watched = new Proxy(function () {}, spy);
watched.a = 1;
delete watched.a;
new watched();
watched();
Reflect.ownKeys(watched);
assert.strictEqual(heard.join(" "), "set getOwnPropertyDescriptor defineProperty deleteProperty construct get apply ownKeys");

const frozen = Object.freeze({ a: 1 });
for (const [trap, answer, ...parameters] of [
  ["get", 2, "a"],
  ["set", true, "a", 2],
  ["has", false, "a"],
  ["deleteProperty", true, "a"],
  ["defineProperty", true, "b", {}],
  ["getOwnPropertyDescriptor", undefined, "a"],
  ["ownKeys", []],
  ["ownKeys", ["a", "a"]],
  ["ownKeys", ["a", "b"]],
  ["getPrototypeOf", null],
  ["setPrototypeOf", true, null],
  ["isExtensible", true],
]) {
  const liar = new Proxy(frozen, { [trap]: () => answer });
  assert.throws(() => Reflect[trap](liar, ...parameters), { name: "TypeError", message: new RegExp(`^'${trap}' on proxy`) });
}

const { proxy, revoke } = Proxy.revocable({}, {});
revoke();
assert.throws(() => proxy.a, { message: "Cannot perform 'get' on a proxy that has been revoked" });

let deep = {};
for (let depth = 0; depth < 30000; depth++) deep = new Proxy(deep, frozen);
assert.throws(() => deep.a, RangeError);
assert.throws(() => Object.keys(deep), RangeError);

const ring = {};
Object.setPrototypeOf(ring, new Proxy(ring, {}));
assert.throws(() => ring.a, RangeError);
assert.throws(() => "a" in ring, RangeError);
assert.throws(() => (ring.a = 1), RangeError);
