// Partial comparison, the Assert class, and diffs.
const assert = require("node:assert");

assert.partialDeepStrictEqual(
  { list: [1, 2, 3], set: new Set([{ a: 1, b: 2 }]), more: 1 },
  { list: [1, 3], set: new Set([{ a: 1 }]) },
);
assert.throws(() => assert.partialDeepStrictEqual([1, 2, 3], [3, 1]), { operator: "partialDeepStrictEqual" });
assert.notDeepStrictEqual(new WeakMap(), new WeakMap());

class Point {
  x = 1;
}
new assert.Assert({ skipPrototype: true }).deepEqual(new Point(), { x: 1 });
assert.throws(() => new assert.Assert().deepEqual(new Point(), { x: 1 }), { operator: "deepStrictEqual" });
assert.throws(() => new assert.Assert({ diff: "some" }), { code: "ERR_INVALID_ARG_VALUE" });

assert.throws(() => assert.deepStrictEqual([1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 9], "lists"), {
  message:
    "lists\n+ actual - expected\n... Skipped lines\n\n" +
    "  [\n    1,\n    2,\n    3,\n    4,\n...\n    7,\n+   8\n-   9\n  ]\n",
});

// A thenable that is fulfilled has not rejected, whatever its `then` returns.
process.exitCode = 1;
assert.rejects({ then: (fulfil) => void fulfil(), catch() {} }).catch((error) => {
  assert.strictEqual(error.message, "Missing expected rejection.");
  process.exitCode = 0;
});
