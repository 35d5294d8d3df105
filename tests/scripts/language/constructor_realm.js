// A derived constructor's result is checked after it has returned, and so in its caller's realm.
// gc-stress: 50
const assert = require("node:assert");
const { runInNewContext } = require("node:vm");

const derived = (body) => runInNewContext(`(class extends Object { constructor() { ${body} } })`);
const errorOf = (Class) => {
  try {
    new Class();
  } catch (error) {
    return [error.name, error instanceof Error];
  }
};

assert.deepStrictEqual(errorOf(derived("return null")), ["TypeError", true]);
assert.deepStrictEqual(errorOf(derived("this.early = 1")), ["ReferenceError", false]);
// V8 has this one wrong.
if (process.versions.typescope) assert.deepStrictEqual(errorOf(derived("")), ["ReferenceError", true]);
