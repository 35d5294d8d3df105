// node:test. Nothing is reported, and no listener added, until the first test or hook is declared.
"use strict";

const { defineLazy } = require("internal/lazy");

/** @returns {any} The test or suite to which a new one belongs. */
function currentTest() {
  return require("internal/test/harness").currentTest();
}

/**
 * @param {boolean} isSuite
 * @returns {any} With its `expectFailure`, `skip`, `todo` and `only`.
 */
function declaring(isSuite) {
  /** @type {(settings: object) => (name?: any, options?: any, fn?: any) => Promise<void>} */
  const variant = (settings) => (name, options, fn) => {
    const definition = require("internal/test/definition").readDefinition(name, options, fn);
    const parent = currentTest();
    const ended = parent.add({ ...definition, isSuite, ...settings });
    // A suite's tests start only when its function has returned, so waiting for one there would never end.
    return parent.isSuite ? Promise.resolve() : ended;
  };
  /** @type {any} */
  const declare = variant({});
  for (const key of ["expectFailure", "skip", "todo", "only"]) declare[key] = variant({ [key]: true });
  return declare;
}

const test = declaring(false);
const suite = declaring(true);
module.exports = test;

for (const kind of ["after", "afterEach", "before", "beforeEach"]) {
  test[kind] = (/** @type {Function} */ fn, /** @type {object} */ options) => currentTest().addHook(kind, fn, options);
}
Object.assign(test, {
  describe: suite,
  it: test,
  run: (/** @type {object} */ options) => require("internal/test/main").run(options),
  suite,
  test,
});
defineLazy(test, "mock", () => new (require("internal/test/mock").MockTracker)());
defineLazy(test, "snapshot", () => require("internal/test/snapshots").configuration);
defineLazy(test, "assert", () => ({ register: require("internal/test/assertions").register }));
