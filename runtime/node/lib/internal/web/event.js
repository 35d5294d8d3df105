// Event and CustomEvent.
"use strict";

const { elapsed } = require("native:process");
const { exposeInterfaces, findBehindProxy, refuseReceiver, showInInspect } = require("internal/web/interface");
const { validateObject } = require("internal/validate");

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {boolean} bubbles
 * @property {boolean} cancelable
 * @property {boolean} composed
 * @property {number} timeStamp
 * @property {object | null} target
 * @property {object | null} currentTarget Set while the event is being dispatched.
 * @property {boolean} defaultPrevented
 * @property {boolean} cancelBubble
 * @property {boolean} isTrusted
 * @property {boolean} isStopped No more listeners hear of the event.
 * @property {boolean} isPassive The listener that is running may not prevent the default.
 */

/** @type {(value: any) => EventState | undefined} */
let findState;

/**
 * @param {unknown} event
 * @returns {EventState}
 */
function stateOf(event) {
  return findState(event) ?? refuseReceiver("Event");
}

/**
 * @param {Function} Class
 * @param {Record<string, (event: any) => unknown>} readers
 */
function defineReaders(Class, readers) {
  for (const [key, read] of Object.entries(readers)) {
    Object.defineProperty(Class.prototype, key, {
      configurable: true,
      get() {
        return read(this);
      },
    });
  }
}

class Event {
  /** @type {EventState} */
  #state;

  static {
    findState = (value) =>
      typeof value === "object" && value !== null && #state in value ? value.#state : findBehindProxy(value, findState);
  }

  /**
   * @param {string} type
   * @param {{bubbles?: boolean, cancelable?: boolean, composed?: boolean}} [options]
   */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw require("internal/errors").missingArguments("type");
    if (options !== undefined && options !== null) validateObject(options, "options");
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      timeStamp: elapsed(),
      target: null,
      currentTarget: null,
      defaultPrevented: false,
      cancelBubble: false,
      isTrusted: false,
      isStopped: false,
      isPassive: false,
    };
  }

  /**
   * @param {string} type
   * @param {boolean} [bubbles]
   * @param {boolean} [cancelable]
   */
  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw require("internal/errors").missingArguments("type");
    const state = stateOf(this);
    if (state.currentTarget) return;
    Object.assign(state, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }

  /** @returns {void} */
  preventDefault() {
    const state = stateOf(this);
    if (state.cancelable && !state.isPassive) state.defaultPrevented = true;
  }

  /** @returns {void} */
  stopPropagation() {
    stateOf(this).cancelBubble = true;
  }

  /** @returns {void} */
  stopImmediatePropagation() {
    Object.assign(stateOf(this), { cancelBubble: true, isStopped: true });
  }

  /** @returns {object[]} */
  composedPath() {
    const { currentTarget } = stateOf(this);
    return currentTarget ? [currentTarget] : [];
  }

  /** @returns {boolean} */
  get cancelBubble() {
    return stateOf(this).cancelBubble;
  }

  /** @param {boolean} value */
  set cancelBubble(value) {
    stateOf(this).cancelBubble ||= Boolean(value);
  }
}
for (const [name, value] of Object.entries(PHASES)) Object.defineProperty(Event, name, { value, enumerable: true });
defineReaders(Event, {
  type: (event) => stateOf(event).type,
  bubbles: (event) => stateOf(event).bubbles,
  cancelable: (event) => stateOf(event).cancelable,
  composed: (event) => stateOf(event).composed,
  timeStamp: (event) => stateOf(event).timeStamp,
  target: (event) => stateOf(event).target,
  srcElement: (event) => stateOf(event).target,
  currentTarget: (event) => stateOf(event).currentTarget,
  eventPhase: (event) => (stateOf(event).currentTarget ? PHASES.AT_TARGET : PHASES.NONE),
  defaultPrevented: (event) => stateOf(event).defaultPrevented,
  returnValue: (event) => !stateOf(event).defaultPrevented,
  isTrusted: (event) => stateOf(event).isTrusted,
});
showInInspect(Event, ["type", "defaultPrevented", "cancelable", "timeStamp"]);

class CustomEvent extends Event {
  #detail;

  /**
   * @param {string} type
   * @param {any} [options]
   */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw require("internal/errors").missingArguments("type");
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  /** @returns {unknown} */
  get detail() {
    return this.#detail;
  }
}

module.exports = { ...exposeInterfaces({ CustomEvent, Event }), findState };
