// Leaving a loop over an array calls a `return` that array iterators gained while it ran.
const assert = require("node:assert");

const prototype = Object.getPrototypeOf([].values());

function leaveEarly(change) {
  for (const element of [1, 2, 3]) {
    change();
    return element;
  }
}

for (let round = 0; round < 200; round++) assert.strictEqual(leaveEarly(Object), 1);

let next;
leaveEarly(() => {
  prototype.return = function () {
    next = this.next().value;
    return {};
  };
});
delete prototype.return;
assert.strictEqual(next, 2);
