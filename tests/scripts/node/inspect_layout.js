// util.inspect breaks lines and obeys its options as Node does.
// gc-stress: 500
const record = require("./fixtures/transcript")(__filename);
const { inspect } = require("node:util");

const range = (length, make) => Array.from({ length }, (_, index) => make(index));
const nested = { name: "nested", list: [1, [2, [3, [4]]]], text: "x".repeat(60), map: new Map([["k", { a: [1] }]]) };

for (const value of [
  range(6, Number), range(7, Number), range(30, (n) => n * n * n), range(120, Number), range(26, (n) => "ab".repeat(n % 4)),
  range(9, (n) => "漢".repeat(n)), range(8, (n) => ({ n })), range(8, (n) => `${n}`.repeat(30)), new Uint16Array(20), new Set(range(30, Number)),
  ...[70, 71, 72].map((length) => ({ a: "x".repeat(length - 9) })), { text: "line one is long enough\n".repeat(5) }, nested,
]) {
  record(inspect(value));
}
for (const options of [
  { depth: 0 }, { depth: null }, { compact: false }, { compact: true }, { compact: 1 }, { breakLength: Infinity }, { colors: true },
  { sorted: true }, { maxArrayLength: 1 }, { maxStringLength: 3 },
]) {
  record(inspect(nested, options));
}
record(inspect([1234567.12345, -1000, 10n ** 9n], { numericSeparator: true }));
record(inspect({ get a() { return { b: 1 }; }, get c() { return 2; } }, { getters: true }));
record(inspect([1], { showHidden: true }), inspect(new Proxy({}, {}), { showProxy: true }), inspect({ a: { b: 1 } }, false, 0));
