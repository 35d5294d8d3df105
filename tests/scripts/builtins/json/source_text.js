// A reviver sees the source of each primitive, and rawJSON writes it back.
const assert = require("node:assert");

const text = '{"big":12345678901234567890,"list":[1.0,"a"]}';
const kept = JSON.parse(text, (key, value, { source }) => (source ? JSON.rawJSON(source) : value));
assert.strictEqual(JSON.stringify(kept), text);
assert.ok(JSON.isRawJSON(kept.big));
assert.throws(() => JSON.rawJSON("{}"), SyntaxError);
assert.throws(() => JSON.rawJSON(" 1"), SyntaxError);

const sources = [];
JSON.parse("[1,2]", function (key, value, { source }) {
  this[1] = 3;
  sources.push(source);
});
assert.deepStrictEqual(sources, ["1", undefined, undefined]);
