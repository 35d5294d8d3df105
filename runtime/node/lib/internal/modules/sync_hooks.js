// module.registerHooks: hooks that run on this thread, for `import` and `require` alike.
"use strict";

const Module = require("internal/modules/commonjs");
const { checkResult, refuseProperty } = require("internal/modules/hook_results");
const { validateFunction } = require("internal/validate");

/** @typedef {(subject: string, context: any) => any} Step */

/** @type {{resolve?: Function, load?: Function}[]} The newest is last, and runs first. */
let registered = [];

/**
 * @param {"resolve" | "load"} step
 * @param {string} subject A specifier or a URL.
 * @param {object} context What a hook passes on is merged into it.
 * @param {Step} last
 * @returns {any}
 */
function runChain(step, subject, context, last) {
  const hooks = registered.map((each) => each[step]).filter((hook) => hook !== undefined);
  /** @type {(index: number, subject: string) => any} */
  const runFrom = (index, current) => {
    if (index < 0) return last(current, context);
    let hasPassedOn = false;
    /** @type {Step} */
    const next = (passed, changes) => {
      hasPassedOn = true;
      Object.assign(context, changes);
      return runFrom(index - 1, passed);
    };
    const result = (0, hooks[index])(current, context, next);
    checkResult(step, result, step);
    if (!hasPassedOn && !result.shortCircuit) refuseProperty(step, "shortCircuit", "true", result.shortCircuit);
    return result;
  };
  return runFrom(hooks.length - 1, subject);
}

/** @param {typeof registered} hooks */
function setRegistered(hooks) {
  registered = hooks;
  require("internal/modules/steps").active.sync = hooks.length > 0 ? module.exports : null;
  Module._loader.hooks = hooks.length > 0 ? require("internal/modules/require_hooks") : null;
}

/**
 * @param {{resolve?: Function, load?: Function}} hooks
 * @returns {{resolve?: Function, load?: Function, deregister: () => void}}
 */
function registerHooks({ resolve, load }) {
  if (resolve !== undefined) validateFunction(resolve, "hooks.resolve");
  if (load !== undefined) validateFunction(load, "hooks.load");
  const added = Object.freeze({
    resolve,
    load,
    deregister: () => setRegistered(registered.filter((each) => each !== added)),
  });
  setRegistered([...registered, added]);
  return added;
}

module.exports = {
  registerHooks,
  /** @type {(specifier: string, context: object, last: Step) => any} */
  resolve: (specifier, context, last) => runChain("resolve", specifier, context, last),
  /** @type {(url: string, context: object, last: Step) => any} */
  load: (url, context, last) => runChain("load", url, context, last),
};
