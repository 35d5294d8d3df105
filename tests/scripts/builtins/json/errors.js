// Bad JSON is reported in V8's words, and deep nesting is an exception.
// gc-stress: 20000
const assert = require("node:assert");

for (const [text, message] of [
  ["", "Unexpected end of JSON input"],
  ["{a", "Expected property name or '}' in JSON at position 1"],
  ['{"a" 1', "Expected ':' after property name in JSON at position 5"],
  ['{"a":1,}', "Expected double-quoted property name in JSON at position 7"],
  ["[1 2", "Expected ',' or ']' after array element in JSON at position 3"],
  ["[1,]", `Unexpected token ']', "[1,]" is not valid JSON`],
  ["1 2", "Unexpected non-whitespace character after JSON at position 2"],
  ["-", "No number after minus sign in JSON at position 1"],
  ["1.", "Unterminated fractional number in JSON at position 2"],
  ["01", "Unexpected number in JSON at position 1"],
  ['"a', "Unterminated string in JSON at position 2"],
  ['"\n"', "Bad control character in string literal in JSON at position 1"],
  ['"\\x"', "Bad escaped character in JSON at position 2"],
  ['"\\u12g"', "Bad Unicode escape in JSON at position 5"],
  [undefined, '"undefined" is not valid JSON'],
  ["[1,2,3,4,5,6,x,7,8,9,10,11,12]", `Unexpected token 'x', ..."2,3,4,5,6,x,7,8,9,10"... is not valid JSON`],
]) {
  assert.throws(() => JSON.parse(text), { name: "SyntaxError", message });
}

const ring = { list: [] };
ring.list.push(ring);
assert.throws(() => JSON.stringify(ring), {
  name: "TypeError",
  message: `Converting circular structure to JSON
    --> starting at object with constructor 'Object'
    |     property 'list' -> object with constructor 'Array'
    --- index 0 closes the circle`,
});
const nest = (value, depth) => (depth ? [nest(value, depth - 1)] : value);
const shared = nest(1, 3);
assert.strictEqual(JSON.stringify(nest([shared, shared], 40)).length, 97);
for (const depth of [30, 31, 32, 33, 50]) assert.throws(() => JSON.stringify(nest(ring, depth)), TypeError);
assert.throws(() => JSON.stringify(1n), TypeError);
assert.throws(() => JSON.parse("[".repeat(1e6)));
assert.throws(() => JSON.stringify(0, () => [0]), RangeError);
