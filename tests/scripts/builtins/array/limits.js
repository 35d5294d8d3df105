// Cycles, deep nesting and huge lengths end in a result or an error.
// gc-stress: 5000
const assert = require("node:assert");

const cyclic = [1];
cyclic.push([2, cyclic]);
assert.strictEqual(cyclic.join(";"), "1;2,");
assert.throws(() => cyclic.flat(Infinity), RangeError);

assert.throws(() => new Array(2 ** 32), { name: "RangeError", message: "Invalid array length" });
assert.throws(() => new Array(2 ** 31).join("ab"), { name: "RangeError", message: "Invalid string length" });
assert.throws(() => Array.prototype.push.call({ length: 2 ** 53 - 1 }, 1), TypeError);
assert.throws(() => Array.prototype.map.call(null), { message: "Array.prototype.map called on null or undefined" });
assert.throws(() => [].reduce(() => {}), { message: "Reduce of empty array with no initial value" });
assert.throws(() => Object.freeze([1]).pop(), TypeError);
