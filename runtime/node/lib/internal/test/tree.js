// The tree of suites and tests, and how each runs: its turn, its hooks, its body and its subtests.
// @ts-nocheck
"use strict";

const { callerLocation } = require("native:engine");
const { elapsed } = require("native:process");
const { AsyncLocalStorage } = require("async_hooks");
const { setTimeout } = require("timers");
const { flagValues, hasFlag } = require("internal/flags");
const { SuiteContext, TestContext } = require("internal/test/context");

const obeysOnly = hasFlag("--test-only");
const namePatterns = flagValues("--test-name-pattern").map(
  (text) => new RegExp(...(/^\/(.*)\/([a-z]*)$/.exec(text)?.slice(1) ?? [text])),
);
const defaultTimeout = Number(flagValues("--test-timeout").at(-1) ?? Infinity);

/**
 * The test whose code is running.
 * @type {AsyncLocalStorage<Test>}
 */
const running = new AsyncLocalStorage();

/**
 * @param {string} failureType
 * @param {unknown} cause
 * @returns {Error}
 */
function testFailure(failureType, cause) {
  const error = new Error(
    typeof cause === "string" ? cause : (cause?.message ?? require("internal/util/inspect").inspect(cause)),
  );
  return Object.assign(error, { code: "ERR_TEST_FAILURE", failureType, cause });
}

/**
 * Calls a body or a hook, which may take a callback.
 * @param {Function} action
 * @param {object} context
 * @returns {Promise<void>}
 */
function invoke(action, context) {
  return new Promise((resolve, reject) => {
    if (action.length < 2) return void resolve(action.call(context, context));
    const result = action.call(context, context, (error) => queueMicrotask(() => (error ? reject(error) : resolve())));
    if (result instanceof Promise)
      reject(testFailure("callbackAndPromisePresent", "passed a callback but also returned a Promise"));
  });
}

class Test {
  children = [];
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  diagnostics = [];
  error = null;
  hasStarted = false;
  isDone = false;
  duration = 0;
  #waiting = [];
  #activeCount = 0;
  #interruption = Promise.withResolvers();
  #completion = Promise.withResolvers();
  #controller;

  /**
   * @param {Test | null} parent
   * @param {{name: string, body: Function, isSuite?: boolean} & Record<string, any>} definition
   * @param {() => void} [onProgress] The root's, called whenever a test ends.
   */
  constructor(
    parent,
    { name, body, isSuite = false, skip, todo, only, timeout, concurrency, signal, plan },
    onProgress = parent.onProgress,
  ) {
    Object.assign(this, {
      parent,
      name,
      body,
      isSuite,
      skip,
      todo,
      plan,
      onProgress,
      nesting: parent ? parent.nesting + 1 : -1,
    });
    this.location = callerLocation();
    this.timeout = timeout ?? parent?.timeout ?? defaultTimeout;
    this.concurrency =
      concurrency === true ? Infinity : concurrency === false ? 1 : (concurrency ?? parent?.concurrency ?? 1);
    this.runsOnly = parent === null ? obeysOnly : obeysOnly && isSuite && !only;
    this.isSelected =
      parent !== null &&
      (parent.isSelected || namePatterns.length === 0 || namePatterns.some((pattern) => pattern.test(name)));
    if (parent?.runsOnly && !only && !isSuite) this.skip ||= "'only' option not set";
    if (parent && !this.isSelected && !isSuite) this.skip ||= "test name does not match pattern";
    if (signal) require("events").addAbortListener(signal, () => this.interrupt("testAborted", signal.reason));
    this.context = isSuite ? new SuiteContext(this) : new TestContext(this);
  }

  /** @returns {AbortSignal} */
  get signal() {
    return (this.#controller ??= new (require("internal/web/abort").AbortController)()).signal;
  }

  /** @returns {boolean} */
  get isIdle() {
    return this.#activeCount + this.#waiting.length === 0;
  }

  /** @returns {boolean} */
  get hasFailed() {
    return this.error !== null && !this.todo;
  }

  /**
   * @param {string} failureType
   * @param {unknown} cause
   */
  fail(failureType, cause) {
    this.error ??= cause?.code === "ERR_TEST_FAILURE" ? cause : testFailure(failureType, cause);
  }

  /**
   * Fails it, and stops waiting for its code.
   * @param {string} failureType
   * @param {unknown} cause
   */
  interrupt(failureType, cause) {
    if (this.isDone) return;
    this.fail(failureType, cause);
    this.#interruption.resolve();
    this.#controller?.abort();
  }

  /**
   * @param {object} definition
   * @returns {Promise<void>} Settles when the new test has ended.
   */
  add(definition) {
    if (this.isDone && this.parent) {
      const body = () =>
        Promise.reject(testFailure("parentAlreadyFinished", "test could not be started because its parent finished"));
      return this.parent.add({ name: definition.name, body });
    }
    const child = new Test(this, definition);
    this.children.push(child);
    this.#waiting.push(child);
    // A suite's function runs now, and the tests that it declares wait for the suite's turn.
    if (child.isSuite && !child.skip)
      child.declaration = child.#attempt(() => child.body.call(child.context, child.context));
    if (!this.isSuite) queueMicrotask(() => this.#startWaiting());
    return child.#completion.promise;
  }

  /** @returns {void} */
  #startWaiting() {
    while (this.#activeCount < this.concurrency && this.#waiting.length > 0) {
      this.#activeCount++;
      this.#waiting
        .shift()
        .#run()
        .then(() => {
          this.#activeCount--;
          this.#startWaiting();
          this.onProgress();
        });
    }
  }

  /**
   * Runs some of the program's code as part of this test.
   * @param {() => unknown} action
   * @param {string} [failureType]
   * @param {number} [timeout]
   * @returns {Promise<void>}
   */
  async #attempt(action, failureType = "testCodeFailure", timeout = Infinity) {
    const timer =
      timeout < Infinity
        ? setTimeout(() => this.interrupt("testTimeoutFailure", `test timed out after ${timeout}ms`), timeout)
        : undefined;
    try {
      await Promise.race([running.run(this, action), this.#interruption.promise]);
    } catch (error) {
      this.fail(failureType, error);
    }
    timer?.close();
  }

  /**
   * @param {{action: Function, timeout?: number}[]} hooks
   * @param {boolean} isCleanup Whether they run even after a failure.
   * @returns {Promise<void>}
   */
  async runHooks(hooks, isCleanup) {
    for (const { action, timeout } of hooks) {
      if (isCleanup) this.#interruption = Promise.withResolvers();
      if (isCleanup || this.error === null)
        await this.#attempt(() => invoke(action, this.context), "hookFailed", timeout);
    }
  }

  /**
   * Runs the `before` hooks that have not run yet.
   * @returns {Promise<void>}
   */
  prepare() {
    const hooks = this.hooks.before.splice(0);
    const earlier = this.preparation;
    return (this.preparation =
      hooks.length === 0 ? earlier : (async () => (await earlier, this.runHooks(hooks, false)))());
  }

  /**
   * @param {"beforeEach" | "afterEach"} kind
   * @returns {object[]} Outermost first before a test, and last after it.
   */
  #hooksAround(kind) {
    const lists = [];
    for (let outer = this.parent; outer !== null && !this.isSuite; outer = outer.parent) lists.push(outer.hooks[kind]);
    return (kind === "beforeEach" ? lists.reverse() : lists).flat();
  }

  /** @returns {Promise<void>} */
  async #runBody() {
    if (!this.isSuite) return invoke(this.body, this.context).then(() => this.context.checkPlan());
    this.#startWaiting();
    for (const child of this.children) await child.#completion.promise;
    return undefined;
  }

  /** @returns {Promise<void>} */
  async #runWithHooks() {
    await this.parent.prepare();
    if (this.parent.error?.failureType === "hookFailed") return this.fail("hookFailed", this.parent.error);
    await this.declaration;
    await this.runHooks(this.#hooksAround("beforeEach"), false);
    if (this.isSuite) await this.prepare();
    if (this.error === null) await this.#attempt(() => this.#runBody(), "testCodeFailure", this.timeout);
    await this.cancelChildren("test did not finish before its parent and was cancelled");
    await this.runHooks([...this.#hooksAround("afterEach"), ...this.hooks.after], true);
    return this.context.restoreMocks?.();
  }

  /**
   * @param {string} reason
   * @returns {Promise<void>}
   */
  async cancelChildren(reason) {
    const unfinished = this.children.filter((child) => !child.isDone);
    for (const child of unfinished) child.interrupt("cancelledByParent", reason);
    this.#startWaiting();
    for (const child of unfinished) await child.#completion.promise;
  }

  /** @returns {Promise<void>} */
  async #run() {
    const start = elapsed();
    this.hasStarted = true;
    if (!this.skip && this.error === null) await this.#runWithHooks();
    await this.cancelChildren("test did not finish before its parent and was cancelled");
    const failures = this.children.filter((child) => child.hasFailed).length;
    if (failures > 0) this.fail("subtestsFailed", `${failures} subtest${failures > 1 ? "s" : ""} failed`);
    this.#controller?.abort();
    Object.assign(this, { isDone: true, duration: elapsed() - start });
    this.#completion.resolve();
  }
}

module.exports = { Test, running, testFailure };
