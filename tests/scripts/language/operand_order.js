// A variable is used in its register, so an assignment later in the same expression must not change it.
const assert = require("node:assert");
const list = (...values) => values;

(function () {
  var x = 1;
  assert.strictEqual(x + (x = 10), 11);
  assert.strictEqual(x - x++ - x, -11);
  x = 1;
  x += (x = 5);
  assert.strictEqual(x, 6);
  x = x++;
  assert.strictEqual(x, 6);
  assert.deepStrictEqual(list(x, x++, x, ([x] = [0])[0], x), [6, 6, 7, 0, 0]);
  assert.deepStrictEqual([x, ++x, { a: x, b: ({ x } = { x: 9 }).x, c: x }], [0, 1, { a: 1, b: 9, c: 9 }]);
  assert.strictEqual(x < (x = 100), true);
  assert.strictEqual(`${x}${(x = 1)}${x}`, "10011");
  switch (x) {
    case (x = 2):
      assert.fail("the discriminant was read too late");
  }

  var object = { name: "first", get: function () { return this.name; } };
  const first = object;
  assert.strictEqual(object.get((object = {})), "first");
  object = first;
  object.other = object = {};
  assert.strictEqual(first.other, object);

  var index = 0;
  const array = [];
  array[index] = index = 3;
  assert.deepStrictEqual(array, [3]);

  var callee = () => "old";
  assert.strictEqual(callee((callee = () => "new")), "old");

  var source = { source: 1, after: 2 };
  var { source, after } = source;
  assert.deepStrictEqual([source, after], [1, 2]);
})();

// The same when the assignment is too far away to be searched for.
assert.strictEqual(Function(`var x = 1; return x + [${"0,".repeat(500)} x = 2].length`)(), 502);

// A key is converted once, and not at all if the base is null.
let conversions = 0;
const key = { toString: () => (conversions++, "count") };
const counter = { count: 1 };
counter[key] += 1;
counter[key]++;
assert.strictEqual(counter.count, 3);
if (process.versions.typescope) {
  assert.throws(() => (null[key] += 1), TypeError);
  assert.strictEqual(conversions, 2);
}
