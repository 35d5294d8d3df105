// The context of a REPLServer, and its default way to evaluate in it.
"use strict";

const vm = /** @type {any} */ (require("vm"));
const { evaluateEntry, isUnfinished, readings } = require("internal/repl/evaluate");

const REPL_MODE_SLOPPY = Symbol("repl-sloppy");
const REPL_MODE_STRICT = Symbol("repl-strict");

/** An evaluator gives this for an entry that the next line may complete. */
class Recoverable extends SyntaxError {
  /** @param {Error} err */
  constructor(err) {
    super();
    this.err = err;
  }
}

/**
 * @param {any} server
 * @returns {object}
 */
function createContext(server) {
  const context = server.useGlobal ? globalThis : vm.createContext();
  if (!server.useGlobal) {
    const { defineLazy } = require("internal/lazy");
    const ownNames = new Set(vm.runInContext("Object.getOwnPropertyNames(globalThis)", context));
    for (const name of Object.getOwnPropertyNames(globalThis))
      if (!ownNames.has(name)) defineLazy(context, name, () => Reflect.get(globalThis, name), false);
    context.global = context;
    context.console = new /** @type {any} */ (require("console")).Console(server.output);
  }
  require("internal/evaluate").exposeModuleScope("<repl>", context);
  return context;
}

/**
 * @this {any}
 * @param {string} code
 * @param {object} context
 * @param {string} filename
 * @param {(error: unknown, result?: unknown) => void} callback
 */
function evaluate(code, context, filename, callback) {
  const prologue = this.replMode === REPL_MODE_STRICT ? "'use strict'; void 0;" : "";
  /** @type {any} */
  let failure;
  for (const source of readings(code)) {
    let script;
    let result;
    try {
      script = new vm.Script(prologue + source, {
        filename,
        importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
      });
      result = this.useGlobal
        ? script.runInThisContext({ displayErrors: false })
        : script.runInContext(context, { displayErrors: false });
    } catch (error) {
      if (script) return callback(error ?? new Error(`${error}`));
      failure = error;
      continue;
    }
    return callback(null, result);
  }
  if (isUnfinished(failure, code)) return callback(new Recoverable(failure));
  if (!/\bawait\b/.test(code) || !/await/.test(failure.message)) return callback(failure);
  if (!this.useGlobal)
    return callback(require("internal/errors").notSupported("Top-level await in a REPL without useGlobal"));
  /** @type {(outcome: any) => void} */
  const settle = (outcome) => (outcome ? callback(null, outcome.value) : callback(new Recoverable(failure)));
  return void evaluateEntry(code).then(settle, callback);
}

module.exports = { REPL_MODE_SLOPPY, REPL_MODE_STRICT, Recoverable, createContext, evaluate };
