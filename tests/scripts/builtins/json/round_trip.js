// What stringify writes, parse reads back.
// gc-stress: 100
const assert = require("node:assert");
const random = require("../fixtures/seeded.js")(3);

const texts = ["", "a", "b", "0", "7", "__proto__", 'q"\\', "\n\u0001", "é", "→", "😀", "\ud800"];
const pick = (choices) => choices[random(choices.length)];
function value(depth) {
  const kind = random(depth ? 5 : 2);
  if (kind < 2) return pick(kind ? texts : [null, true, false, 0, -7, 2 ** 53, 1e21, 0.1, -1.5e-9, 1234567890123456]);
  const members = Array.from({ length: random(5) }, () => value(depth - 1));
  return kind === 2 ? members : Object.fromEntries(members.map((member) => [pick(texts), member]));
}
for (let round = 0; round < 200; round++) {
  const original = value(3);
  const text = JSON.stringify(original, null, random(3));
  assert.ok(text.isWellFormed());
  assert.deepStrictEqual(JSON.parse(text), original);
  assert.deepStrictEqual(JSON.parse(text, (key, member) => member), original);
}

const wide = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`key${index}`, index]));
assert.deepStrictEqual(JSON.parse(JSON.stringify(wide)), wide);
assert.deepStrictEqual(Object.entries(JSON.parse('{"a":1,"b":2,"\\u0061":-0}')), [["a", -0], ["b", 2]]);
assert.strictEqual(JSON.stringify({ a: [undefined, NaN], b: () => {}, c: {} }, null, 1), '{\n "a": [\n  null,\n  null\n ],\n "c": {}\n}');
assert.strictEqual(JSON.stringify({ a: 1, b: Object("x"), c: { toJSON: (key) => key } }, ["c", "b", "c"]), '{"c":"c","b":"x"}');
