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

function hot(run) {
  for (let i = 0; i < 400; i++) run();
  return run;
}

class Base {
  size() { return 1; }
  get area() { return this.side; }
  set area(side) { this.side = side; }
}
class Square extends Base {
  size() { return super.size(); }
}
const square = new Square();
const throughAccessor = hot(() => ((square.area = 1.5), square.side * 2 + square.area));
const throughSuper = hot(() => square.size());
assert.strictEqual(throughAccessor(), 4.5);
Object.defineProperty(Base.prototype, "area", { get: () => 7 });
assert.strictEqual(throughAccessor(), 10);
Object.defineProperty(Base.prototype, "area", { get: undefined, set: Math.abs });
assert.strictEqual(throughAccessor(), NaN);
Object.defineProperty(Square.prototype, "area", { set: () => assert.fail("thrown by the setter") });
assert.throws(throughAccessor, /thrown by the setter/);
Base.prototype.size = () => 2;
assert.strictEqual(throughSuper(), 2);
Object.setPrototypeOf(Square.prototype, { get size() { return () => this === square; } });
assert.strictEqual(throughSuper(), true);
Object.setPrototypeOf(Square.prototype, null);
assert.throws(throughSuper, TypeError);

const arrayIterators = Object.getPrototypeOf([].values());
function withPatch(holder, key, value, run) {
  const original = Object.getOwnPropertyDescriptor(holder, key);
  hot(run);
  holder[key] = value;
  const result = run();
  if (original) Object.defineProperty(holder, key, original);
  else delete holder[key];
  return result;
}
const first = () => { const [item] = [1, 2]; return item; };
assert.strictEqual(withPatch(Array.prototype, Symbol.iterator, function* () { yield 3; }, first), 3);
assert.strictEqual(withPatch(arrayIterators, "next", () => ({ value: 4 }), first), 4);
let closed = 0;
withPatch(Object.prototype, "return", () => ({ closed: closed++ }), first);
assert.strictEqual(closed, 1);
