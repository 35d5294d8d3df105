// A jump table matches only numbers, and behaves as tests in order would.
const assert = require("node:assert");

function dense(value) {
  let path = "";
  switch (value) {
    case -1:
      path += "a";
    case 0:
      path += "b";
      break;
    default:
      path += "d";
    case 2:
      path += "c";
      break;
    case 0:
      path += "never";
    case 3:
      return "e";
  }
  return path;
}

const cases = [[-1, "ab"], [0, "b"], [-0, "b"], [1, "dc"], [Math.sqrt(4), "c"], [3, "e"], [4, "dc"], [2.5, "dc"]];
for (const [value, path] of cases) assert.strictEqual(dense(value), path);
for (const other of ["0", null, false, NaN, 2n, 2 ** 32, Object(2)]) assert.strictEqual(dense(other), "dc");

// A case can jump over a declaration.
assert.throws(() => {
  for (const turn of [0, 1]) {
    switch (turn) {
      case 0:
        let skipped = 1;
      case 1:
        skipped++;
    }
  }
}, /Cannot access 'skipped' before initialization/);
