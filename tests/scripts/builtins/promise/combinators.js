const assert = require("node:assert");
const late = (value) => Promise.resolve().then(() => value);
process.exitCode = 1;

(async () => {
  assert.deepStrictEqual(await Promise.all([late(1), 2, new Set([3]).size]), [1, 2, 1]);
  assert.deepStrictEqual(await Promise.allSettled([late(1), Promise.reject(2)]), [
    { status: "fulfilled", value: 1 },
    { status: "rejected", reason: 2 },
  ]);
  assert.strictEqual(await Promise.race([late(1), 2]), 2);
  assert.strictEqual(await Promise.any([Promise.reject(1), late(2)]), 2);
  await assert.rejects(Promise.any([Promise.reject(1)]), { message: "All promises were rejected", errors: [1] });
  await assert.rejects(Promise.all(5), TypeError);

  const cycle = late().then(() => cycle);
  await assert.rejects(cycle, { message: "Chaining cycle detected for promise #<Promise>" });

  class Derived extends Promise {}
  assert.ok(Derived.all([]).then() instanceof Derived);
  assert.throws(() => new Promise(1), { message: "Promise resolver 1 is not a function" });
  process.exitCode = 0;
})();
