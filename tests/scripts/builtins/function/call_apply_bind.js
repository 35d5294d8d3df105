// call, apply and bind pass on the receiver and the arguments.
const assert = require("node:assert");

function collect(first, second) {
  "use strict";
  return [this, first, second, ...Array.from(arguments).slice(2)];
}
function forward() {
  arguments.length = 1;
  return collect.apply("this", arguments);
}
const holey = [1, 2, 3];
delete holey[1];

assert.deepStrictEqual(collect.call(), [undefined, undefined, undefined]);
assert.deepStrictEqual(collect.apply(0, holey), [0, 1, undefined, 3]);
assert.deepStrictEqual(collect.apply(0, { length: 2, 1: "b" }), [0, undefined, "b"]);
assert.deepStrictEqual(forward(1, 2), ["this", 1, undefined]);
assert.throws(() => collect.apply(0, { length: 2 ** 26 }), RangeError);

const bound = collect.bind("this", 1);
assert.deepStrictEqual([bound.name, bound.length, bound(2, 3)], ["bound collect", 1, ["this", 1, 2, 3]]);
assert.strictEqual(bound.bind(0, 1, 2).length, 0);
assert.strictEqual(String(bound), "function () { [native code] }");
assert.strictEqual(String(Math.max), "function max() { [native code] }");
assert.strictEqual(forward.caller, null);
assert.throws(() => collect.caller, TypeError);
