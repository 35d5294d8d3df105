// Helpers are lazy, and close their sources when they stop early.
const assert = require("node:assert");

let open = 0;
function* counting() {
  open++;
  try {
    for (let number = 0; ; number++) yield number;
  } finally {
    open--;
  }
}
const check = (iterator, expected) => assert.deepStrictEqual([[...iterator], open], [expected, 0]);

check(counting().drop(1).filter((number) => number % 2).map((number, index) => number * index).take(3), [0, 3, 10]);
check(counting().flatMap(counting).take(2), [0, 1]);
check(counting().take(5).chunks(2), [[0, 1], [2, 3], [4]]);
check(counting().take(3).windows(2), [[0, 1], [1, 2]]);
check(counting().take(1).windows(2, "allow-partial"), [[0]]);
check(Iterator.concat(["a"], counting()).take(2), ["a", 0]);
check(Iterator.zip([counting(), ["a", "b"]]), [[0, "a"], [1, "b"]]);
check(Iterator.zip([[1], []], { mode: "longest", padding: [0, "-"] }), [[1, "-"]]);
check(Iterator.zipKeyed({ x: [1], y: counting() }).map((row) => ({ ...row })), [{ x: 1, y: 0 }]);
check(Iterator.from({ next: () => ({ value: 7 }) }).take(1), [7]);
check([counting().find((number) => number > 2), counting().includes(4), counting().take(4).reduce((a, b) => a + b)], [3, true, 6]);

assert.throws(() => Iterator.zip([counting(), []], { mode: "strict" }).next(), TypeError);
assert.throws(() => counting().map(() => assert.fail()).next(), assert.AssertionError);
assert.strictEqual(open, 0);

const reentrant = counting().map(() => reentrant.next());
assert.throws(() => reentrant.next(), TypeError);
