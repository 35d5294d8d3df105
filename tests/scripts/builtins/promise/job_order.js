// Each reaction takes one turn, and adopting a promise takes two more.
const assert = require("node:assert");
const log = [];
const note = (name) => () => log.push(name);

new Promise((resolve) => resolve(Promise.resolve())).then(note("adopted"));
Promise.resolve({ then: (resolve) => resolve() }).then(note("thenable"));
Promise.resolve().finally(note("finally")).then(note("after finally"));
Promise.resolve().then(note(1)).then(note(2)).then(note(3)).then(note(4));

let settle;
const pending = new Promise((resolve) => (settle = resolve));
for (const name of "abc") pending.then(note(name));
settle();

process.on("exit", () =>
  assert.deepStrictEqual(log, ["finally", 1, "a", "b", "c", "thenable", 2, "adopted", 3, "after finally", 4]),
);
