// Each turn of a loop has its own variables, whether they lie in registers or in a context.
const assert = require("node:assert");
const callAll = (closures) => closures.splice(0).map((closure) => closure());
const closures = [];

for (let index = 0, first = () => index; index < 3; closures.push(() => index), index++) closures.push(first);
assert.deepStrictEqual(callAll(closures), [0, 1, 0, 2, 0, 3]);

for (const [key, value = key] of [["a"], ["b", "c"]]) closures.push(() => key + value);
for (let key in { d: 0, e: 0 }) closures.push(() => key);
assert.deepStrictEqual(callAll(closures), ["aa", "bc", "d", "e"]);

for (let turn = 0; turn < 2; turn++) {
  let unset;
  assert.strictEqual(unset, undefined);
  unset = turn;
  try {
    early;
    assert.fail("read before its declaration");
  } catch (error) {
    assert.strictEqual(error.message, "Cannot access 'early' before initialization");
  }
  const early = turn;
}

assert.throws(() => {
  for (const own of [own]);
}, ReferenceError);
