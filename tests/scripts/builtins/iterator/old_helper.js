// A helper that has survived collections keeps what it takes on later. It matters under --gc-stress.
const assert = require("node:assert");
const joined = Iterator.concat([], [1], [2, 3]);
const flat = [[1], [2, 3]].values().flatMap((inner) => inner);
const chunks = Array.from({ length: 20 }, (_, index) => [index]).values().chunks(10);

for (const expected of [1, 2, 3, undefined]) assert.deepStrictEqual([joined.next().value, flat.next().value], [expected, expected]);
assert.deepStrictEqual([chunks.next().value.flat().at(-1), chunks.next().value.flat().at(-1)], [9, 19]);
