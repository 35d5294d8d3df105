// Stacks dispose in reverse order, and lose no error.
const assert = require("node:assert");

const order = [];
const stack = new DisposableStack();
stack.use({ [Symbol.dispose]: () => order.push("used") });
stack.defer(() => assert.fail("second"));
stack.adopt("adopted", (value) => order.push(value));
stack.defer(() => assert.fail("first"));
const moved = stack.move();
assert.throws(() => stack.use(null), ReferenceError);
assert.throws(
  () => moved.dispose(),
  (error) => error instanceof SuppressedError && error.error.message === "second" && error.suppressed.message === "first",
);
assert.deepStrictEqual([order, moved.disposed], [["adopted", "used"], true]);

const later = new AsyncDisposableStack();
later.use({ [Symbol.dispose]: () => order.push("sync") });
later.defer(() => Promise.reject(new RangeError()));
later.use({ [Symbol.asyncDispose]: async () => order.push(await "async") });
assert.rejects(later.disposeAsync(), RangeError).then(() => order.push("done"));
process.on("exit", () => assert.deepStrictEqual(order.slice(2), ["async", "sync", "done"]));
