const assert = require("node:assert");
const cells = new Int32Array(new SharedArrayBuffer(8));

assert.deepStrictEqual([Atomics.store(cells, 0, 5.9), Atomics.sub(cells, 0, 7), cells[0]], [5, 5, -2]);
assert.deepStrictEqual([Atomics.compareExchange(cells, 0, 1, 9), Atomics.compareExchange(cells, 0, -2, 0), cells[0]], [-2, -2, 0]);
assert.deepStrictEqual([Atomics.wait(cells, 0, 1), Atomics.wait(cells, 0, 0, 1)], ["not-equal", "timed-out"]);
assert.throws(() => Atomics.load(cells, 2), { message: "Invalid atomic access index" });
assert.throws(() => Atomics.wait(new Int32Array(1), 0, 0), TypeError);

// The oldest waiter is woken first. A wait does not keep the process alive, so a timer has to.
process.exitCode = 1;
const alive = setInterval(() => {}, 1000);
const waits = [Infinity, 5].map((limit) => Atomics.waitAsync(cells, 1, 0, limit).value);
assert.deepStrictEqual([Atomics.notify(cells, 0), Atomics.notify(cells, 1, 1)], [0, 1]);
Promise.all(waits).then((outcomes) => {
  assert.deepStrictEqual(outcomes, ["ok", "timed-out"]);
  clearInterval(alive);
  process.exitCode = 0;
});
