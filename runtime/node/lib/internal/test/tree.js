// The tree of suites and tests, and how each runs: its turn, its hooks, its body and its subtests.
"use strict";

const { elapsed } = require("native:process");
const { AsyncLocalStorage } = require("async_hooks");
const { clearTimeout, setTimeout } = require("timers");
const { queueMicrotask } = require("internal/ticks");
const { SuiteContext, TestContext } = require("internal/test/context");
const { callerPlace, validateOptions } = require("internal/test/definition");
const { testFailure } = require("internal/test/failure");
const { isSelected } = require("internal/test/filter");
const { validateFunction } = require("internal/validate");
const { addAbortListener } = /** @type {any} */ (require("events"));

const CANCELLED = "test did not finish before its parent and was cancelled";

/**
 * @typedef {import("./definition").Definition} Definition
 * @typedef {{body: Function, kind?: string, place?: object, timeout?: number, signal?: AbortSignal}} Action
 * @typedef {{test: Test, action: Action, isOver: boolean, stop: (error: unknown) => void, timer?: any}} Activity
 *   One call of the program's code.
 */

/** @type {{run: Function, getStore: () => Activity | undefined}} */
const running = /** @type {any} */ (new AsyncLocalStorage());

/**
 * Calls a body or a hook, which may take a callback.
 * @param {Activity} activity
 * @param {object} context
 * @returns {unknown}
 */
function invoke({ action: { body }, test }, context) {
  if (body.length < 2 || (test.isSuite && body === test.body)) return body.call(context, context);
  const { promise, resolve, reject } = Promise.withResolvers();
  let callCount = 0;
  const result = body.call(context, context, (/** @type {unknown} */ error) => {
    if (++callCount === 2) throw testFailure("multipleCallbackInvocations", "callback invoked multiple times");
    if (error) reject(error);
    else resolve(undefined);
  });
  if (!(result instanceof Promise)) return promise;
  for (const ignored of [promise, result]) ignored.catch(() => {});
  throw testFailure("callbackAndPromisePresent", "passed a callback but also returned a Promise");
}

class Test {
  /** @type {Test[]} Without those that a filter has dropped. */
  children = [];
  /** @type {Record<string, Action[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {string[]} */
  diagnostics = [];
  /** @type {import("./failure").Failure | null} */
  error = null;
  /** @type {import("./plan").Plan | undefined} */
  plan;
  /** @type {any} */
  mocks;
  /** @type {Set<Activity>} */
  activities = new Set();
  /** @type {Promise<unknown> | undefined} While a suite's function, or a `before` hook, has yet to finish. */
  preparation;
  isEnqueued = false;
  hasStarted = false;
  isDone = false;
  hasPassed = false;
  hasOnlyInside = false;
  runsOnly = false;
  duration = 0;
  number = 0;
  #startedCount = 0;
  #activeCount = 0;
  #mayStartChildren;
  /** @type {PromiseWithResolvers<void>} */
  #completion = Promise.withResolvers();
  /** @type {AbortController | undefined} */
  #controller;
  #isAborted = false;

  /**
   * @param {any} harness
   * @param {Test | null} parent
   * @param {Definition} definition
   */
  constructor(harness, parent, definition) {
    const { name, body, place, isSuite = false, skip, todo, only, timeout, concurrency, signal } = definition;
    this.harness = harness;
    this.parent = parent;
    this.id = harness.testCount++;
    this.name = name;
    /** @type {string[]} */
    this.names = parent ? [...parent.names, name] : [];
    this.body = body;
    this.place = place;
    /** @type {string | undefined} */
    this.entryFile = parent?.parent ? parent.entryFile : harness.entryFile;
    this.isSuite = isSuite;
    /** @type {string | boolean | undefined} */
    this.skip = skip || undefined;
    /** @type {string | boolean | undefined} */
    this.todo = todo === "" || todo || Boolean(parent?.todo) || undefined;
    /** @type {any} */
    this.expectFailure = definition.expectFailure ?? (parent?.isSuite ? parent.expectFailure : undefined);
    this.only = only;
    this.needsOnly = Boolean(parent?.runsOnly);
    this.outerSignal = signal;
    /** @type {number} The limit for tests inside it. A suite itself has only one that it was given. */
    this.innerTimeout = timeout ?? parent?.innerTimeout ?? harness.settings.timeout;
    this.timeout = isSuite ? (timeout ?? Infinity) : this.innerTimeout;
    /** @type {number} */
    this.concurrency = concurrency === true ? Infinity : Number(concurrency ?? parent?.concurrency) || 1;
    this.#mayStartChildren = !isSuite && parent !== null;
    /** @type {any} */
    this.context = isSuite ? new SuiteContext(this) : new TestContext(this);
    if (definition.plan !== undefined && !isSuite) this.context.plan(definition.plan);
  }

  /** @returns {AbortSignal} */
  get signal() {
    this.#controller ??= new AbortController();
    if (this.#isAborted) this.#controller.abort();
    return this.#controller.signal;
  }

  /** @returns {boolean} */
  get isIdle() {
    return this.#activeCount === 0 && this.#startedCount === this.children.length;
  }

  /**
   * @param {string} failureType
   * @param {unknown} cause
   */
  fail(failureType, cause) {
    this.error ??= testFailure(failureType, cause);
  }

  /**
   * Fails it, and stops waiting for its code and its subtests.
   * @param {string} failureType
   * @param {unknown} cause
   */
  interrupt(failureType, cause) {
    if (this.isDone) return;
    const error = testFailure(failureType, cause);
    this.error ??= error;
    for (const activity of this.activities) activity.stop(error);
    this.#abort();
    this.#cancelChildren();
  }

  /** @returns {void} */
  #abort() {
    this.#isAborted = true;
    this.#controller?.abort();
  }

  /** @returns {void} */
  #cancelChildren() {
    for (const child of this.children) child.interrupt("cancelledByParent", CANCELLED);
  }

  /**
   * @param {Definition} definition
   * @returns {Promise<void>} Settles when the new test has ended.
   */
  add(definition) {
    const isLate = this.isDone && this.parent !== null;
    /** @type {Test} */
    const parent = isLate ? this.harness.root : this;
    const child = new Test(this.harness, parent, definition);
    if (isLate) child.fail("parentAlreadyFinished", "test could not be started because its parent finished");
    parent.children.push(child);
    if (child.only && !this.harness.settings.obeysOnly) child.diagnostics.push(TestContext.ONLY_NOTICE);
    for (let outer = parent; child.only && (outer.isSuite || outer.parent === null); outer = outer.parent) {
      outer.hasOnlyInside = true;
      if (outer.parent === null) break;
    }
    // A suite's function runs now, and the tests that it declares wait for the suite's turn.
    const isLeftOut = (child.only === false && this.harness.settings.only) || child.outerSignal?.aborted;
    if (child.isSuite && !child.skip && !isLeftOut) child.preparation = child.#attempt(child, "testCodeFailure");
    if (parent.parent === null) queueMicrotask(() => parent.startChildren());
    else parent.startChildren();
    return child.#completion.promise;
  }

  /**
   * @param {string} kind
   * @param {Function} body
   * @param {{timeout?: number, signal?: AbortSignal}} [options]
   */
  addHook(kind, body, options) {
    validateFunction(body, "fn");
    validateOptions(options ?? {});
    this.hooks[kind].push({ kind, body, place: callerPlace(), timeout: options?.timeout, signal: options?.signal });
    if (kind === "before" && !this.isSuite) this.#prepare();
    if (kind === "after" && this.parent === null) queueMicrotask(() => this.harness.onIdle());
  }

  /**
   * Runs the `before` hooks that have not run yet, after what is already under way.
   * @returns {void}
   */
  #prepare() {
    const hooks = this.hooks.before.splice(0);
    if (hooks.length === 0) return;
    const run = () => this.runHooks(hooks, false);
    const preparation = this.preparation?.then(run) ?? run();
    const isOver = hooks.length === 1 && ![...this.activities].some(({ action }) => action === hooks[0]);
    if (isOver && this.preparation === undefined) return;
    this.preparation = preparation;
    preparation.then(() => this.preparation === preparation && (this.preparation = undefined));
  }

  /** @param {boolean} [fromNowOn] */
  startChildren(fromNowOn) {
    this.#mayStartChildren ||= Boolean(fromNowOn);
    if (!this.#mayStartChildren) return;
    let enqueued = this.children.length;
    while (enqueued > 0 && !this.children[enqueued - 1].isEnqueued) enqueued--;
    for (const child of this.children.slice(enqueued)) child.#enqueue();
    while (this.#activeCount < this.concurrency && this.#startedCount < this.children.length) {
      this.#activeCount++;
      this.children[this.#startedCount++].#takeTurn(this).then(() => {
        this.#activeCount--;
        this.startChildren();
        if (this.parent === null) this.harness.onIdle();
      });
    }
  }

  /** @returns {void} */
  #enqueue() {
    this.isEnqueued = true;
    if (isSelected(this)) this.harness.announce("test:enqueue", this);
  }

  /**
   * Runs some of the program's code as part of this test.
   * @param {Action} action
   * @param {string} failureType
   * @param {() => unknown} [follow] What else to wait for, within the same limits.
   * @returns {Promise<void>}
   */
  async #attempt(action, failureType, follow) {
    const { promise: stopped, reject: stop } = Promise.withResolvers();
    /** @type {Activity} */
    const activity = { test: this, action, isOver: false, stop };
    const { timeout = Infinity, signal } = action.kind
      ? action
      : { timeout: follow && this.timeout, signal: undefined };
    /** @type {(type: string, cause: unknown) => void} A hook that is cut short has failed, but is not cancelled. */
    const cutShort = (type, cause) => (action.kind ? stop(this.fail(failureType, cause)) : this.interrupt(type, cause));
    const onTimeout = () => cutShort("testTimeoutFailure", `test timed out after ${timeout}ms`);
    activity.timer = timeout < Infinity ? setTimeout(onTimeout, timeout).unref() : undefined;
    const watch = signal && addAbortListener(signal, () => cutShort("testAborted", signal.reason));
    stopped.catch(() => {});
    this.activities.add(activity);
    try {
      const result = running.run(activity, invoke, activity, this.context);
      if (follow || Object(result) === result) await Promise.race([result, stopped]);
      if (follow) await Promise.race([follow(), stopped]);
    } catch (error) {
      this.fail(failureType, error);
    }
    activity.isOver = true;
    this.activities.delete(activity);
    clearTimeout(activity.timer);
    watch?.[Symbol.dispose]();
  }

  /**
   * @param {Action[]} hooks
   * @param {boolean} isCleanup Whether they run even after a failure.
   * @returns {Promise<void>}
   */
  async runHooks(hooks, isCleanup) {
    for (const hook of hooks) if (isCleanup || this.error === null) await this.#attempt(hook, "hookFailed");
  }

  /**
   * @param {"beforeEach" | "afterEach"} kind
   * @returns {Action[]} Outermost first before a test, and last after it.
   */
  #hooksAround(kind) {
    const lists = [];
    for (let outer = this.parent; outer !== null && !this.isSuite; outer = outer.parent) lists.push(outer.hooks[kind]);
    return (kind === "beforeEach" ? lists.reverse() : lists).flat();
  }

  /** @returns {Promise<void>} */
  async #finishChildren() {
    this.startChildren(true);
    for (let child; (child = this.children.findLast((each) => !each.isDone));) await child.#completion.promise;
  }

  /** @returns {Promise<void>} */
  async #runBody() {
    if (this.isSuite) {
      this.#prepare();
      await this.preparation;
      if (this.error === null) await this.#attempt({ body() {} }, "testCodeFailure", () => this.#finishChildren());
      return;
    }
    await this.#attempt(this, "testCodeFailure", async () => {
      if (this.children.length > 0) await this.#finishChildren();
      if (this.preparation) await this.preparation;
      await this.plan?.check();
    });
    this.plan?.stop();
  }

  /**
   * @param {Test} parent
   * @returns {Promise<void>}
   */
  async #runWithHooks(parent) {
    const { outerSignal } = this;
    const onAbort = () => this.interrupt("testAborted", outerSignal.reason);
    if (outerSignal?.aborted) return onAbort();
    const watch = outerSignal && addAbortListener(outerSignal, onAbort);
    while (parent.preparation !== undefined && !parent.isSuite) await parent.preparation;
    if (parent.error?.failureType === "hookFailed") this.fail("hookFailed", parent.error);
    const beforeEach = this.#hooksAround("beforeEach");
    if (beforeEach.length > 0) await this.runHooks(beforeEach, false);
    if (this.error === null) await this.#runBody();
    if (!this.isIdle) {
      this.#cancelChildren();
      await this.#finishChildren();
    }
    this.#judgeExpectation();
    this.hasPassed = this.error === null;
    const cleanups = [...this.#hooksAround("afterEach"), ...this.hooks.after];
    if (cleanups.length > 0) await this.runHooks(cleanups, true);
    watch?.[Symbol.dispose]();
    return this.mocks?.reset();
  }

  /**
   * The option expectFailure turns the outcome round.
   * @returns {void}
   */
  #judgeExpectation() {
    const { expectFailure: expected, error } = this;
    if (!expected || this.isSuite) return;
    this.error = null;
    if (error === null) return this.fail("expectedFailure", "test was expected to fail but passed");
    const isMatcher = typeof expected === "object" || typeof expected === "function";
    const match = isMatcher && ("match" in expected || "label" in expected) ? expected.match : isMatcher && expected;
    try {
      if (match) require("assert").throws(() => rethrow(error.cause), match);
    } catch (mismatch) {
      this.fail("expectedFailure", mismatch);
    }
  }

  /**
   * @param {Test} parent
   * @returns {Promise<void>}
   */
  async #takeTurn(parent) {
    if (this.isSuite) await this.#declared();
    if (!isSelected(this)) {
      parent.children.splice(parent.children.indexOf(this), 1);
      parent.#startedCount--;
      this.isDone = true;
      this.harness.reportInOrder();
      return this.#completion.resolve();
    }
    this.hasStarted = true;
    this.number = parent.children.lastIndexOf(this) + 1;
    this.harness.announce("test:dequeue", this);
    const start = elapsed();
    const isRunnable = !this.skip && (this.error === null || this.error.failureType === "testCodeFailure");
    if (isRunnable) await this.#runWithHooks(parent);
    if (!this.isIdle) {
      this.#cancelChildren();
      await this.#finishChildren();
    }
    const failures = this.children.filter((child) => child.error !== null && !child.todo && !child.skip).length;
    if (failures > 0) this.fail("subtestsFailed", `${failures} subtest${failures > 1 ? "s" : ""} failed`);
    this.duration = isRunnable || this.skip ? elapsed() - start : 0;
    this.hasPassed = this.error === null;
    this.#abort();
    this.isDone = true;
    this.harness.onComplete(this);
    return this.#completion.resolve();
  }

  /** @returns {Promise<void>} Settles when this suite's function, and those of the suites in it, have. */
  async #declared() {
    await this.preparation;
    this.preparation = undefined;
    for (const child of this.children) if (child.isSuite) await child.#declared();
  }
}

/** @param {unknown} error */
function rethrow(error) {
  throw error;
}

module.exports = { Test, running };
