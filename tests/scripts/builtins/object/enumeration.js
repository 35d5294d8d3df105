// keys, entries and assign follow the object as getters change it.
const assert = require("node:assert");

const symbol = Symbol("s");
const make = () => ({
  get a() {
    delete this.b;
    Object.defineProperty(this, "c", { enumerable: false });
    this.e = 5;
    return 1;
  },
  b: 2,
  c: 3,
  d: 4,
  [symbol]: 6,
});
assert.deepStrictEqual(Object.keys(make()), ["a", "b", "c", "d"]);
assert.deepStrictEqual(Object.entries(make()), [["a", 1], ["d", 4]]);
assert.deepStrictEqual(Object.assign({}, make(), null, "x"), { 0: "x", a: 1, d: 4, [symbol]: 6 });
assert.deepStrictEqual(Object.keys({ b: 1, 2: 1, a: 1, 1: 1 }), ["1", "2", "b", "a"]);

const point = { x: 1 };
Object.keys(point).push("y");
assert.deepStrictEqual(Object.keys(point), ["x"]);
