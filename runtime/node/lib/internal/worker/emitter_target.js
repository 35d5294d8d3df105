// An EventTarget that also has the methods of an EventEmitter. Listeners added that way get the event's value alone.
"use strict";

const { CustomEvent, EventTarget, dispatch, findRegistry } = require("internal/web/event_target");
const { validateFunction, validateNumber, validateString } = require("internal/validate");

/** @type {WeakMap<object, Function>} The listener inside each wrapper that `on` has made. */
const wrapped = new WeakMap();
/** @type {WeakMap<object, unknown>} The value behind each event that was emitted. */
const values = new WeakMap();

/**
 * @param {object} target
 * @param {string} type
 * @returns {any[]}
 */
function entriesOf(target, type) {
  return findRegistry(target)?.entries.get(`${type}`) ?? [];
}

/**
 * @param {object} target
 * @param {string} type
 * @param {unknown} listener
 * @returns {Function | undefined}
 */
function findWrapper(target, type, listener) {
  return entriesOf(target, type).find((entry) => wrapped.get(entry.listener) === listener)?.listener;
}

/**
 * @param {any} target
 * @param {string} type
 * @param {Function} listener
 * @param {boolean} once
 * @returns {any}
 */
function add(target, type, listener, once) {
  validateFunction(listener, "listener");
  if (findWrapper(target, type, listener)) return target;
  const wrapper = (/** @type {object} */ event) => listener.call(target, values.has(event) ? values.get(event) : event);
  wrapped.set(wrapper, listener);
  target.addEventListener(type, wrapper, { once });
  return target;
}

/**
 * @param {any} target
 * @param {string} type
 * @param {unknown} value
 * @param {() => object} makeEvent Most often there is one listener, for the value, and no event need be made.
 */
function emitValue(target, type, value, makeEvent) {
  const entries = entriesOf(target, type);
  const listener = entries.length === 1 && !entries[0].once ? wrapped.get(entries[0].listener) : undefined;
  if (listener !== undefined) {
    try {
      listener.call(target, value);
    } catch (error) {
      process.nextTick(() => {
        throw error;
      });
    }
  } else if (entries.length > 0) {
    const event = makeEvent();
    values.set(event, value);
    dispatch(target, event);
  }
}

class NodeEventTarget extends EventTarget {
  /**
   * @param {string} type
   * @param {unknown} listener
   * @param {any} [options]
   */
  removeEventListener(type, listener, options = undefined) {
    super.removeEventListener(type, (listener && findWrapper(this, type, listener)) ?? listener, options);
  }

  /**
   * @param {string} type
   * @param {Function} listener
   * @returns {this}
   */
  on(type, listener) {
    return add(this, type, listener, false);
  }

  /**
   * @param {string} type
   * @param {Function} listener
   * @returns {this}
   */
  addListener(type, listener) {
    return add(this, type, listener, false);
  }

  /**
   * @param {string} type
   * @param {Function} listener
   * @returns {this}
   */
  once(type, listener) {
    return add(this, type, listener, true);
  }

  /**
   * @param {string} type
   * @param {Function} listener
   * @param {object} [options]
   * @returns {this}
   */
  off(type, listener, options = undefined) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /**
   * @param {string} type
   * @param {Function} listener
   * @param {object} [options]
   * @returns {this}
   */
  removeListener(type, listener, options = undefined) {
    return this.off(type, listener, options);
  }

  /**
   * @param {string} [type]
   * @returns {this}
   */
  removeAllListeners(type = undefined) {
    for (const each of type === undefined ? this.eventNames() : [type]) {
      for (const { listener, capture } of entriesOf(this, each)) this.removeEventListener(each, listener, { capture });
    }
    return this;
  }

  /**
   * @param {string} type
   * @param {unknown} value
   * @returns {boolean}
   */
  emit(type, value) {
    validateString(type, "type");
    const isHeard = this.listenerCount(type) > 0;
    emitValue(this, type, value, () =>
      type === "message" || type === "messageerror"
        ? require("internal/web/message_event").createMessageEvent(value, [], type)
        : new CustomEvent(type, { detail: value }),
    );
    return isHeard;
  }

  /** @returns {string[]} */
  eventNames() {
    return [...(findRegistry(this)?.entries.keys() ?? [])];
  }

  /**
   * @param {string} type
   * @returns {number}
   */
  listenerCount(type) {
    return entriesOf(this, type).length;
  }

  /** @returns {number} */
  getMaxListeners() {
    return require("internal/event_helpers").getMaxListeners(this);
  }

  /** @param {number} count */
  setMaxListeners(count) {
    validateNumber(count, "n");
    require("internal/event_helpers").setMaxListeners(count, this);
  }
}

module.exports = { NodeEventTarget, emitValue };
