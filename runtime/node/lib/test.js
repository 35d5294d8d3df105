// node:test. Nothing is reported, and no listener added, until the first test or hook is declared.
// @ts-nocheck
"use strict";

const { HOOK_KINDS, addHook, readDefinition } = require("internal/test/context");
const { defineLazy } = require("internal/lazy");

/** @returns {object} */
function currentTest() {
  return require("internal/test/harness").currentTest();
}

/**
 * @param {boolean} isSuite
 * @returns {Function} With its `skip`, `todo` and `only`.
 */
function declaring(isSuite) {
  const variant =
    (settings) =>
    (...parameters) => {
      const parent = currentTest();
      const ended = parent.add({ ...readDefinition(parameters), isSuite, ...settings });
      // A suite's tests start only when its function has returned, so waiting for one there would never end.
      return parent.isSuite ? Promise.resolve() : ended;
    };
  return Object.assign(variant({}), {
    skip: variant({ skip: true }),
    todo: variant({ todo: true }),
    only: variant({ only: true }),
  });
}

const test = declaring(false);
const suite = declaring(true);

module.exports = Object.assign(test, {
  test,
  it: test,
  suite,
  describe: suite,
  run: (options) => require("internal/test/main").run(options),
});
for (const kind of HOOK_KINDS) test[kind] = (action, options) => addHook(currentTest(), kind, action, options);
defineLazy(test, "mock", () => new (require("internal/test/mock").MockTracker)());
