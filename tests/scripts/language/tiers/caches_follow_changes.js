// A site that is hot for one layout must notice every way in which that layout can change.
// gc-stress: 20
const assert = require("node:assert");

function afterWarming(source, change, expected) {
  const base = Object.create({ inherited: 1 });
  const object = Object.assign(Object.create(base), { own: 1, last: 1 });
  const access = Function("object", source);
  for (let i = 0; i < 400; i++) access(object);
  change(object, base);
  assert.strictEqual(access(object), expected, `${source} after ${change}`);
}

const getter = { get: () => 2, configurable: true };
afterWarming("return object.own", (object) => delete object.own, undefined);
afterWarming("return object.last", (object) => delete object.last, undefined);
afterWarming("return object.own", (object) => Object.defineProperty(object, "own", getter), 2);
afterWarming("return object.inherited", (object) => (object.inherited = 2), 2);
afterWarming("return object.inherited", (_, base) => (base.inherited = 2), 2);
afterWarming("return object.inherited", (_, base) => (Object.getPrototypeOf(base).inherited = 2), 2);
afterWarming("return object.inherited", (_, base) => Object.setPrototypeOf(base, null), undefined);
afterWarming("return object.absent", (_, base) => Object.setPrototypeOf(base, new Proxy({}, getter)), 2);
afterWarming("object.own = 3; return object.own", (object) => ((object.own = 2), Object.freeze(object)), 2);
afterWarming("const made = Object.create(object); made.added = 1; return made.added", (_, base) => Object.defineProperty(base, "added", getter), 2);
afterWarming("return object instanceof Object", (_, base) => Object.setPrototypeOf(base, null), false);
afterWarming("return [0, , 2][1]", () => (Array.prototype[1] = 2), 2);
delete Array.prototype[1];

globalThis.shadowed = 1;
afterWarming("return shadowed", () => require("node:vm").runInThisContext("let shadowed = 2"), 2);

function Made() {}
const make = () => new Made();
for (let i = 0; i < 400; i++) make();
Made.prototype = { replaced: true };
assert.ok(make().replaced);
