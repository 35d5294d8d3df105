// Array.fromAsync awaits each item, and closes the iterator when the mapper throws.
const assert = require("node:assert");

let finished = false;
process.on("exit", () => assert.ok(finished));

(async () => {
  assert.deepStrictEqual(await Array.fromAsync([Promise.resolve(1), 2], async (value, index) => value + index), [1, 3]);
  assert.deepStrictEqual(await Array.fromAsync({ length: 1, 0: Promise.resolve("a") }), ["a"]);
  let closed = false;
  async function* source() {
    try {
      yield 1;
    } finally {
      closed = true;
    }
  }
  await assert.rejects(Array.fromAsync(source(), () => Promise.reject(new RangeError())), RangeError);
  assert.ok(closed);
  await assert.rejects(Array.fromAsync(null), TypeError);
  finished = true;
})();
