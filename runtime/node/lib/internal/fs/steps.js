// Each file operation is written once, as a generator that yields system calls. The drivers here run one
// to its end at once or through the event loop, which gives its Sync, callback and promise forms.
"use strict";

const native = require("native:fs");
const { nextTick } = require("internal/ticks");

/**
 * @typedef {{name: string, parameters: any[], mayFail: boolean}} Step
 * @typedef {Generator<Step, any, any>} Steps
 */

/**
 * A call that throws if it fails.
 * @param {string} name
 * @param {...unknown} parameters
 * @returns {Step}
 */
function call(name, ...parameters) {
  return { name, parameters, mayFail: false };
}

/**
 * A call that gives a negative error number if it fails.
 * @param {string} name
 * @param {...unknown} parameters
 * @returns {Step}
 */
function attempt(name, ...parameters) {
  return { name, parameters, mayFail: true };
}

/**
 * Not a system call: one function for the Sync form, and another for the rest, whose promise is waited for.
 * @param {() => unknown} now
 * @param {() => unknown} later
 * @returns {Step}
 */
function either(now, later) {
  return { name: "either", parameters: [now, later], mayFail: true };
}

/**
 * @param {number} status
 * @param {string} name
 * @param {...unknown} parameters The strings among them are paths.
 * @returns {Error}
 */
function failure(status, name, ...parameters) {
  const paths = parameters.filter((parameter) => typeof parameter === "string").map((path) => path.toWellFormed());
  return require("internal/errors").systemError(status, name, paths[0], paths[1]);
}

/**
 * @param {Steps} steps
 * @param {Step} step
 * @param {unknown} result
 * @returns {IteratorResult<Step>}
 */
function resume(steps, step, result) {
  if (typeof result !== "number" || result >= 0 || step.mayFail) return steps.next(result);
  return steps.throw(failure(result, step.name, ...step.parameters));
}

/**
 * @param {Steps} steps
 * @param {() => unknown} action
 * @returns {IteratorResult<Step>}
 */
function resumeAfter(steps, action) {
  let result;
  try {
    result = action();
  } catch (error) {
    return steps.throw(error);
  }
  return steps.next(result);
}

/**
 * @param {Steps} steps
 * @returns {any}
 */
function runSync(steps) {
  let state = steps.next();
  while (!state.done) {
    const { name, parameters } = state.value;
    if (name === "either") state = resumeAfter(steps, parameters[0]);
    else state = resume(steps, state.value, native[name](undefined, ...parameters));
  }
  return state.value;
}

/**
 * What is thrown before the first call, which is a bad argument, is thrown from here. An abort is not.
 * @param {Steps} steps
 * @param {(error: any, result?: any) => void} finish
 */
function runAsync(steps, finish) {
  /** @param {Step} step */
  const start = (step) => {
    if (step.name !== "either")
      return native[step.name](
        (/** @type {unknown} */ result) => proceed(() => resume(steps, step, result)),
        ...step.parameters,
      );
    return new Promise((resolve) => resolve(step.parameters[1]())).then(
      (value) => nextTick(proceed, () => steps.next(value)),
      (error) => nextTick(proceed, () => steps.throw(error)),
    );
  };
  /** @param {() => IteratorResult<Step>} advance */
  const proceed = (advance) => {
    let state;
    try {
      state = advance();
    } catch (error) {
      return finish(error);
    }
    return state.done ? finish(null, state.value) : start(state.value);
  };
  let first;
  try {
    first = steps.next();
  } catch (/** @type {any} */ error) {
    if (error?.code !== "ABORT_ERR") throw error;
    nextTick(finish, error);
    return;
  }
  if (first.done) nextTick(finish, null, first.value);
  else start(first.value);
}

/**
 * @param {Steps} steps
 * @returns {Promise<any>}
 */
function runPromise(steps) {
  return new Promise((resolve, reject) =>
    runAsync(steps, (error, result) => (error ? reject(error) : resolve(result))),
  );
}

module.exports = { attempt, call, either, failure, runAsync, runPromise, runSync };
