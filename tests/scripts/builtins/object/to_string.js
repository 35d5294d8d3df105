// Object.prototype.toString names each kind of value.
const assert = require("node:assert");

const values = [undefined, null, 1, "", true, Symbol(), 1n, [], new Proxy([], {}), () => {}, new Error(), new Date(), /a/];
values.push(new Map(), Object.create(null), { [Symbol.toStringTag]: "Mine" }, new Proxy(new Date(), {}));
assert.strictEqual(
  values.map((value) => Object.prototype.toString.call(value).slice(8, -1)).join(" "),
  "Undefined Null Number String Boolean Symbol BigInt Array Array Function Error Date RegExp Map Object Mine Object",
);
