// A method gives the same on a plain array as through a proxy, which takes the spec's own steps.
// gc-stress: 200
const assert = require("node:assert");
const random = require("../fixtures/seeded.js")(1);

const item = () => [1, -0, NaN, 2.5, "a", undefined, null, 10, 9][random(9)];
const place = () => random(16) - 6;
const items = () => Array.from({ length: random(4) }, item);
const calls = {
  at: () => [place()],
  concat: () => [items(), item(), new Array(random(3))],
  copyWithin: () => [place(), place(), place()],
  fill: () => [item(), place(), place()],
  flat: () => [],
  includes: () => [item(), place()],
  indexOf: () => [item(), place()],
  join: () => ["-"],
  lastIndexOf: () => [item(), place()],
  map: () => [(value, index) => index],
  pop: () => [],
  push: items,
  reverse: () => [],
  shift: () => [],
  slice: () => [place(), place()],
  sort: () => [],
  splice: () => [place(), place(), ...items()],
  toSpliced: () => [place(), place(), ...items()],
  unshift: items,
};
const names = Object.keys(calls);
const show = (value) => (Array.isArray(value) ? [value.length, ...Object.entries(value).flat()] : [value]);

const plain = [];
const proxied = new Proxy([], {});
for (let round = 0; round < 1500; round++) {
  const name = names[random(names.length)];
  const parameters = calls[name]();
  assert.deepStrictEqual(show(plain[name](...parameters)), show(proxied[name](...parameters)), name);
  const hole = random(40);
  delete plain[hole];
  delete proxied[hole];
  if (plain.length > 12) plain.length = proxied.length = 5;
  assert.deepStrictEqual(show(plain), show(proxied), name);
}
