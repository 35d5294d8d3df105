// What exec returns, and what it does to lastIndex.
const assert = require("node:assert");

const match = /(?<year>\d{4})-(\d\d)(x)?/d.exec("in 2024-05");
assert.deepStrictEqual([...match], ["2024-05", "2024", "05", undefined]);
assert.deepStrictEqual(Object.keys(match), ["0", "1", "2", "3", "index", "input", "groups", "indices"]);
assert.strictEqual(match.index, 3);
assert.strictEqual(Object.getPrototypeOf(match.groups), null);
assert.deepStrictEqual([...match.indices], [[3, 10], [3, 7], [8, 10], undefined]);
assert.strictEqual(match.indices.groups.year, match.indices[1]);

const sticky = /a/y;
assert.deepStrictEqual([sticky.test("aba"), sticky.lastIndex, sticky.test("aba"), sticky.lastIndex], [true, 1, false, 0]);

const global = /a/g;
global.lastIndex = "2";
assert.strictEqual(global.exec("aba").index, 2);
global.lastIndex = 2 ** 40;
assert.strictEqual(global.exec("aba"), null);

assert.strictEqual(Object.freeze(/a/).test("a"), true);
assert.throws(() => Object.freeze(/a/g).test("a"), TypeError);
