// Tells observers, which are the hooks of async_hooks and node:domain, of each scope's life: created, entered,
// left, ended. Ticks and timers report here through `execution.hooks`, which is null while nothing observes.
"use strict";

const native = require("native:async");
const { execution } = require("internal/ticks");

/** @typedef {{id: number, triggerId: number, resource?: object, domain?: any}} Scope */
/**
 * @typedef {object} Observer
 * @property {boolean} [skipsPromises]
 * @property {(scope: Scope, type: string) => void} [created]
 * @property {(scope: Scope) => void} [entered]
 * @property {(scope: Scope) => void} [left]
 * @property {(scope: Scope) => void} [resolved]
 * @property {(id: number) => void} [ended]
 */

/** @type {Observer[]} Replaced, never changed, so one that is added during an event does not hear of that event. */
let observers = [];
/** @type {Observer[]} Those of them that follow promises. */
let promiseObservers = [];
let wantsEnded = false;
/** @type {(() => void) | null} */
let stopWatchingPromises = null;
/** @type {{scope: Scope, outer: Scope}[]} The promise jobs that are running. */
const promiseJobs = [];
const collected = new FinalizationRegistry(native.noteEnded);
// The id of a promise that has ended is queued with a minus sign, to tell it from the others.
const collectedPromises = new FinalizationRegistry((/** @type {number} */ id) => native.noteEnded(-id));

/**
 * An observer that throws has left its bookkeeping in an unknown state, so no listener may save the program.
 * @param {any} error
 */
function fail(error) {
  const { inspect } = /** @type {any} */ (require("util"));
  const text = typeof error?.stack === "string" ? error.stack : new Error(inspect(error)).stack;
  require("native:process").writeAll(2, `${text}\n`);
  setObservers([]);
  const process = require("process");
  if (require("internal/flags").hasFlag("--abort-on-uncaught-exception")) process.abort();
  process.exit(1);
}

/**
 * @param {Observer[]} list
 * @param {Exclude<keyof Observer, "skipsPromises">} event
 * @param {any} subject
 * @param {any} [detail]
 */
function notify(list, event, subject, detail) {
  try {
    for (let index = 0; index < list.length; index++) list[index][event]?.(subject, detail);
  } catch (error) {
    fail(error);
  }
}

/**
 * @param {object} resource
 * @param {number} [triggerId]
 * @returns {Scope}
 */
function newScope(resource, triggerId = execution.current.id) {
  return { id: ++execution.lastId, triggerId, resource, domain: undefined };
}

/**
 * For a callback of the loop. If it throws, its scope stays current for the listeners of uncaught exceptions.
 * @param {Scope} scope
 * @param {Function} callback
 * @param {unknown} receiver
 * @param {unknown[]} values
 * @returns {unknown}
 */
function runInScope(scope, callback, receiver, values) {
  const outer = execution.current;
  execution.current = scope;
  notify(observers, "entered", scope);
  const result = Reflect.apply(callback, receiver, values);
  notify(observers, "left", scope);
  execution.current = outer;
  return result;
}

// A subclass of this puts its private fields on any object.
class Passthrough {
  /** @param {object} target */
  constructor(target) {
    return target;
  }
}

class PromiseScope extends Passthrough {
  /** @type {Scope} */
  #scope;

  /**
   * @param {object} promise
   * @param {Scope} scope
   */
  constructor(promise, scope) {
    super(promise);
    this.#scope = scope;
  }

  /**
   * @param {object} promise
   * @returns {Scope | undefined}
   */
  static find(promise) {
    return #scope in promise ? promise.#scope : undefined;
  }

  /**
   * One that is older than the first observer gets its scope late.
   * @param {object} promise
   * @param {number} [triggerId]
   * @returns {Scope}
   */
  static of(promise, triggerId) {
    return #scope in promise ? promise.#scope : new PromiseScope(promise, newScope(promise, triggerId)).#scope;
  }
}

const promiseHooks = {
  /** @type {(promise: object, parent?: object) => void} */
  init(promise, parent) {
    const scope = PromiseScope.of(promise, parent && PromiseScope.of(parent).id);
    if (wantsEnded) collectedPromises.register(promise, scope.id);
    notify(promiseObservers, "created", scope, "PROMISE");
  },
  /** @param {object} promise */
  before(promise) {
    const scope = PromiseScope.of(promise);
    promiseJobs.push({ scope, outer: execution.current });
    execution.current = scope;
    notify(promiseObservers, "entered", scope);
  },
  /** @param {object} promise */
  after(promise) {
    const scope = PromiseScope.of(promise);
    notify(promiseObservers, "left", scope);
    const job = promiseJobs.at(-1);
    if (job?.scope !== scope) return;
    promiseJobs.pop();
    execution.current = job.outer;
  },
  /** @param {object} promise */
  settled(promise) {
    notify(promiseObservers, "resolved", PromiseScope.of(promise));
  },
};

/** @returns {void} */
function reportEnded() {
  for (let ids = native.takeEnded(); ids.length > 0; ids = native.takeEnded()) {
    for (const id of ids) notify(id < 0 ? promiseObservers : observers, "ended", Math.abs(id));
  }
}

/** @param {Observer[]} list */
function setObservers(list) {
  observers = list;
  promiseObservers = list.filter((observer) => !observer.skipsPromises);
  wantsEnded = list.some((observer) => observer.ended);
  native.watchEnded(wantsEnded ? reportEnded : undefined);
  execution.hooks = list.length > 0 ? module.exports : null;
  if (list.length > 0) require("internal/async/native_callbacks").track();
  if (promiseObservers.length > 0) {
    stopWatchingPromises ??= require("internal/async/promise_hooks").createHook(promiseHooks);
  } else {
    stopWatchingPromises?.();
    stopWatchingPromises = null;
    promiseJobs.length = 0;
  }
}

module.exports = {
  newScope,
  reportEnded,
  runInScope,
  scopeOfPromise: PromiseScope.find,
  /** @type {(scope: Scope, type: string) => void} */
  created: (scope, type) => notify(observers, "created", scope, type),
  /** @type {(scope: Scope) => void} */
  entered: (scope) => notify(observers, "entered", scope),
  /** @type {(scope: Scope) => void} */
  left: (scope) => notify(observers, "left", scope),

  /**
   * Observers hear of it on the next turn of the loop, so this may come before the scope's last callback.
   * @param {Scope} scope
   */
  ended(scope) {
    if (!wantsEnded) return;
    collected.unregister(scope);
    native.noteEnded(scope.id);
  },

  /** @param {Scope & {resource: object}} scope */
  endWhenCollected(scope) {
    if (wantsEnded) collected.register(scope.resource, scope.id, scope);
  },

  /**
   * @param {() => void} callback
   * @returns {() => void}
   */
  wrapMicrotask(callback) {
    const scope = newScope({ callback });
    notify(observers, "created", scope, "Microtask");
    return () => {
      native.noteEnded(scope.id);
      runInScope(scope, callback, undefined, []);
    };
  },

  /** @param {Observer} observer */
  add(observer) {
    if (!observers.includes(observer)) setObservers([...observers, observer]);
  },

  /** @param {Observer} observer */
  remove(observer) {
    setObservers(observers.filter((other) => other !== observer));
  },
};
