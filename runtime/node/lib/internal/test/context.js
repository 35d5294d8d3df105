// What a test or a suite gets as its argument.
// @ts-nocheck
"use strict";

const { validateFunction, validateInteger } = require("internal/validate");

const HOOK_KINDS = ["before", "after", "beforeEach", "afterEach"];
const ASSERTIONS = [
  "ok",
  "equal",
  "notEqual",
  "strictEqual",
  "notStrictEqual",
  "deepEqual",
  "notDeepEqual",
  "deepStrictEqual",
  "notDeepStrictEqual",
  "match",
  "doesNotMatch",
  "throws",
  "doesNotThrow",
  "rejects",
  "doesNotReject",
  "ifError",
  "fail",
];

/**
 * @param {any[]} parameters A name, options and a function, each optional.
 * @returns {object}
 */
function readDefinition(parameters) {
  const ofType = (type) => parameters.find((each) => typeof each === type);
  const body = ofType("function");
  return { ...ofType("object"), name: ofType("string") || body?.name || "<anonymous>", body: body ?? (() => {}) };
}

/**
 * @param {object} test
 * @param {string} kind
 * @param {Function} action
 * @param {{timeout?: number}} [options]
 */
function addHook(test, kind, action, options) {
  validateFunction(action, "fn");
  test.hooks[kind].push({ action, timeout: options?.timeout });
  if (kind === "before" && !test.isSuite) test.prepare();
}

class SuiteContext {
  #test;

  /** @param {object} test */
  constructor(test) {
    this.#test = test;
  }

  /** @returns {string} */
  get name() {
    return this.#test.name;
  }

  /** @returns {string} */
  get fullName() {
    const { parent, name } = this.#test;
    return parent?.parent ? `${parent.context.fullName} > ${name}` : name;
  }

  /** @returns {AbortSignal} */
  get signal() {
    return this.#test.signal;
  }
}

class TestContext extends SuiteContext {
  #test;
  #mocks;
  #assertionCount = 0;

  /** @param {object} test */
  constructor(test) {
    super(test);
    this.#test = test;
  }

  /** @returns {object} Undone when the test ends. */
  get mock() {
    return (this.#mocks ??= new (require("internal/test/mock").MockTracker)());
  }

  /** @returns {Record<string, Function>} Those of node:assert, counted towards the plan. */
  get assert() {
    const counted =
      (name) =>
      (...parameters) => (this.#assertionCount++, require("assert")[name](...parameters));
    return Object.fromEntries(ASSERTIONS.map((name) => [name, counted(name)]));
  }

  /**
   * @param {...unknown} parameters
   * @returns {Promise<void>}
   */
  test(...parameters) {
    this.#assertionCount++;
    return this.#test.add(readDefinition(parameters));
  }

  /** @param {number} count */
  plan(count) {
    validateInteger(count, "count", 0);
    this.#test.plan = count;
  }

  /** @param {string} message */
  diagnostic(message) {
    this.#test.diagnostics.push(`${message}`);
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /** @param {boolean} isOnly */
  runOnly(isOnly) {
    this.#test.runsOnly = isOnly && require("internal/flags").hasFlag("--test-only");
  }

  /**
   * For the runner.
   * @returns {void}
   */
  checkPlan() {
    const { plan } = this.#test;
    if (plan !== undefined && plan !== this.#assertionCount)
      throw new Error(`plan expected ${plan} assertions but received ${this.#assertionCount}`);
  }

  /**
   * For the runner.
   * @returns {void}
   */
  restoreMocks() {
    this.#mocks?.reset();
  }

  static {
    for (const kind of HOOK_KINDS) {
      this.prototype[kind] = function (action, options) {
        addHook(this.#test, kind, action, options);
      };
    }
  }
}

module.exports = { HOOK_KINDS, SuiteContext, TestContext, addHook, readDefinition };
