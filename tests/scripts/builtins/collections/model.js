// A Map, and iterators that are open over it, agree with a list while it grows and shrinks.
// gc-stress: 200
const assert = require("node:assert");
const random = require("../fixtures/seeded.js")(4);

const map = new Map();
const log = []; // Every entry that was ever added.
const readers = [];
const keyOf = (number) => [number, `k${number}`, number + 0.5, BigInt(number)][number % 4];
for (let round = 0; round < 4000; round++) {
  const key = keyOf(random(120));
  const entry = log.find((row) => row.live && row.key === key);
  assert.strictEqual(map.get(key), entry?.value);
  if (random(10) < (round % 1000 < 400 ? 9 : 0)) {
    map.set(key, round);
    if (entry) entry.value = round;
    else log.push({ key, value: round, live: true });
  } else {
    assert.strictEqual(map.delete(key), Boolean(entry));
    if (entry) entry.live = false;
  }
  if (round === 2300) {
    map.clear();
    for (const row of log) row.live = false;
  }
  const reader = (readers[random(30)] ??= { iterator: map.keys(), position: 0 });
  while (reader.position < log.length && !log[reader.position].live) reader.position++;
  if (reader.position < log.length) assert.strictEqual(reader.iterator.next().value, log[reader.position++].key);
}
assert.deepStrictEqual([...map], log.filter((row) => row.live).map((row) => [row.key, row.value]));

assert.deepStrictEqual([...new Set([-0, 0, NaN, 0 / 0, 1, 0.5 * 2, "ab", "a".concat("b"), 2n ** 70n, 2n ** 70n])], [0, NaN, 1, "ab", 2n ** 70n]);
