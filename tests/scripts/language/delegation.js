// yield* and for-await pass on what they are sent, and close what they leave.
const assert = require("node:assert");

function* inner() {
  try {
    yield 1;
  } catch (error) {
    return yield error;
  }
}
const outer = (function* () {
  return yield* inner();
})();
assert.deepStrictEqual([outer.next().value, outer.throw(2).value, outer.next(3)], [1, 2, { value: 3, done: true }]);

const log = [];
async function* source() {
  try {
    yield* [Promise.resolve("a"), "b"];
  } finally {
    await null;
    log.push("closed");
  }
}
async function first() {
  for await (const letter of source()) return letter;
}
process.exitCode = 1;
first().then((letter) => {
  assert.deepStrictEqual([letter, ...log], ["a", "closed"]);
  process.exitCode = 0;
});
