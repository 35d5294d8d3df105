// Each file operation is written once, as a generator that yields system calls. The drivers here run one
// to its end at once or through the event loop, which gives its Sync, callback and promise forms.
// @ts-nocheck
"use strict";

const native = require("native:fs");
const { nextTick } = require("internal/ticks");

/**
 * @typedef {{name: string, parameters: unknown[], mayFail: boolean}} Step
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
 * Not a system call: waits for what a function of the program returned, unless the operation is Sync.
 * @param {unknown} value
 * @returns {Step}
 */
function waitFor(value) {
  return { name: "wait", parameters: [value], mayFail: true };
}

/**
 * @param {Steps} steps
 * @param {Step} step
 * @param {unknown} result
 * @returns {IteratorResult<Step>}
 */
function resume(steps, step, result) {
  if (typeof result !== "number" || result >= 0 || step.mayFail) return steps.next(result);
  const [path, destination] = step.parameters.filter((parameter) => typeof parameter === "string");
  return steps.throw(require("internal/errors").systemError(result, step.name, path, destination));
}

/**
 * @param {Steps} steps
 * @returns {any}
 */
function runSync(steps) {
  let state = steps.next();
  while (!state.done) {
    const { name, parameters } = state.value;
    state = resume(steps, state.value, name === "wait" ? parameters[0] : native[name](undefined, ...parameters));
  }
  return state.value;
}

/**
 * What is thrown before the first call, which is a bad argument, is thrown from here.
 * @param {Steps} steps
 * @param {(error: Error | null, result?: unknown) => void} finish
 */
function runAsync(steps, finish) {
  const start = (step) => {
    const done = (result) => proceed(step, result);
    if (step.name === "wait")
      Promise.resolve(step.parameters[0]).then(
        (value) => nextTick(done, value),
        (error) => nextTick(finish, error),
      );
    else native[step.name](done, ...step.parameters);
  };
  const proceed = (step, result) => {
    let state;
    try {
      state = resume(steps, step, result);
    } catch (error) {
      return finish(error);
    }
    return state.done ? finish(null, state.value) : start(state.value);
  };
  const first = steps.next();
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

module.exports = { attempt, call, runAsync, runPromise, runSync, waitFor };
