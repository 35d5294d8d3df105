// A result goes straight to its variable, which must keep its old value until the expression is complete.
const assert = require("node:assert");
const fail = () => {
  throw new Error("stop");
};

for (const expression of [
  "1 + 2 + fail()",
  "Math.abs(1).toFixed(fail())",
  "0 || fail()",
  "x && 1 + 2 + fail()",
  "`a${1}${fail()}`",
  "[...[1], fail()]",
  "({ a: 1, [fail()]: 2 })",
  "class { static [fail()]() {} }",
  "-{ valueOf: fail }",
  "Math?.abs(fail())",
]) {
  const run = Function("fail", `var x = "old"; try { x = ${expression}; } catch {} return x;`);
  assert.strictEqual(run(fail), "old", expression);
}

(function () {
  var x = 5;
  x = 0 || x;
  x = x || fail();
  x = 1 + 2 + x;
  assert.strictEqual(x, 8);
  x = { a: 1, ["b"]: x };
  assert.deepStrictEqual(x, { a: 1, b: 8 });
  x = 1;
  x = [...[0], x];
  assert.deepStrictEqual(x, [0, 1]);
  x = "kept";
  [x = x] = [];
  ({ missing: x = x } = {});
  assert.strictEqual(x, "kept");
  x = x === "kept" && x;
  assert.strictEqual(x, "kept");
})();
