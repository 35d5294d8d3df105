// Every way out of a statement runs each finally block and closes each iterator once, from the inside out.
const assert = require("node:assert");
let log;
const watched = (name) => ({
  [Symbol.iterator]: () => ({ next: () => ({ value: 0 }), return: () => (log.push(name), {}) }),
});

function leave(how) {
  log = [];
  outer: for (const turn of [0, 1]) {
    if (turn) return "continued";
    try {
      for (const a of watched("a")) {
        try {
          for (const b of watched("b")) {
            if (how === "break") break outer;
            if (how === "continue") continue outer;
            if (how === "return") return "returned";
            throw "thrown";
          }
        } finally {
          log.push("inner");
        }
      }
    } catch (error) {
      return error;
    } finally {
      log.push("outer");
    }
  }
  return "broke";
}

for (const [how, result] of Object.entries({ break: "broke", continue: "continued", return: "returned", throw: "thrown" })) {
  assert.strictEqual(leave(how), result);
  assert.deepStrictEqual(log, ["b", "inner", "a", "outer"]);
}

// A return that is cancelled leaves an earlier one in force.
function cancelled() {
  let value = "first";
  try {
    return value;
  } finally {
    value = "changed";
    inner: try {
      return "second";
    } finally {
      break inner;
    }
  }
}
assert.strictEqual(cancelled(), "first");

// What `return` throws is not caught inside the loop that it ends.
const refusing = { [Symbol.iterator]: () => ({ next: () => ({}), return: () => assert.fail("refused") }) };
assert.throws(() => {
  for (const each of refusing) {
    try {
      return;
    } catch {}
  }
}, /refused/);

// A generator that is ended in the middle of a pattern closes the pattern's iterator.
log = [];
const suspended = (function* () {
  [{}[yield]] = watched("pattern");
})();
suspended.next();
assert.deepStrictEqual(suspended.return(1), { value: 1, done: true });
assert.deepStrictEqual(log, ["pattern"]);
