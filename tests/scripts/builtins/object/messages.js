// Misuse is reported in V8's words.
const assert = require("node:assert");

const child = Object.create({});
for (const [misuse, message] of [
  [() => Object.keys(null), "Cannot convert undefined or null to object"],
  [() => Object.create(1), "Object prototype may only be an Object or null: 1"],
  [() => Object.defineProperty(1), "Object.defineProperty called on non-object"],
  [() => Object.defineProperty({}, "a", 1), "Property description must be an object: 1"],
  [() => Object.defineProperty({}, "a", { get: 1 }), "Getter must be a function: 1"],
  [() => Object.setPrototypeOf(Object.getPrototypeOf(child), child), "Cyclic __proto__ value"],
  [() => Object.setPrototypeOf(Object.freeze({}), null), "#<Object> is not extensible"],
  [() => Object.fromEntries([1]), "Iterator value 1 is not an entry object"],
  [() => Reflect.ownKeys(1), "Reflect.ownKeys called on non-object"],
  [() => Map.prototype.get.call({}), "Method Map.prototype.get called on incompatible receiver #<Object>"],
  [() => Reflect.apply(Set, null, []), "Constructor Set requires 'new'"],
  [() => new WeakMap().set(1), "Invalid value used as weak map key"],
  [() => Symbol.keyFor("a"), "a is not a symbol"],
]) {
  assert.throws(misuse, { name: "TypeError", message });
}
