// MessageChannel and MessagePort. A port delivers, and keeps the loop alive, while it has a 'message' listener.
"use strict";

const native = require("native:port");
const { Event, LISTENERS_CHANGED, defineEventHandler } = require("internal/web/event_target");
const { createMessageEvent } = require("internal/web/message_event");
const { HOOKS, cloneError, isObject, pack, unpack, unpackTransfers } = require("internal/worker/clone");
const { NodeEventTarget, emitValue } = require("internal/worker/emitter_target");

/** @typedef {{handle: object | undefined, hasRef: boolean, isHeard: boolean, isClosed: boolean}} PortState */

/** @type {WeakMap<object, PortState>} */
const states = new WeakMap();
/** @type {WeakMap<object, object>} The handles of other objects that receiveMessageOnPort takes. */
const otherHandles = new WeakMap();

/**
 * @param {string} code
 * @param {string} message
 * @returns {Error}
 */
function typeError(code, message) {
  return require("internal/errors").codedError(TypeError, code, message);
}

/**
 * @param {any} port
 * @returns {PortState}
 */
function stateOf(port) {
  const state = states.get(port);
  if (state === undefined) throw new TypeError("Illegal invocation");
  return state;
}

/**
 * @param {any} list
 * @returns {object[] | undefined} Undefined unless it is a proper iterable.
 */
function readIterable(list) {
  if (Array.isArray(list)) return Array.from(list);
  const iterator = isObject(list) && typeof list[Symbol.iterator] === "function" ? list[Symbol.iterator]() : undefined;
  return typeof iterator?.next === "function" ? Array.from({ [Symbol.iterator]: () => iterator }) : undefined;
}

/**
 * @param {any} options A transfer list, or an object with one.
 * @returns {object[] | undefined}
 */
function transfersOf(options) {
  if (options === undefined || options === null) return undefined;
  if (!isObject(options)) throw typeError("ERR_INVALID_ARG_TYPE", "Optional transferList argument must be an iterable");
  const list = readIterable(options);
  const transfer = list ? undefined : options.transfer;
  if (transfer === undefined) return list;
  const inner = readIterable(transfer);
  if (inner) return inner;
  throw typeError("ERR_INVALID_ARG_TYPE", "Optional options.transfer argument must be an iterable");
}

/**
 * @param {any} port
 * @param {object} message
 */
function deliver(port, message) {
  /** @type {object[] | undefined} */
  let transferred;
  /** @type {unknown} */
  let data;
  try {
    transferred = unpackTransfers(message);
    data = unpack(message, transferred);
  } catch (error) {
    return emitValue(port, "messageerror", error, () => createMessageEvent(error, [], "messageerror"));
  }
  emitValue(port, "message", data, () => createMessageEvent(data, transferred?.filter(isPort)));
}

/**
 * @param {object} end A parcel from native:port.
 * @returns {any}
 */
function openPort(end) {
  const port = Reflect.construct(NodeEventTarget, [], MessagePort);
  /** @type {PortState} */
  const state = { handle: undefined, hasRef: false, isHeard: false, isClosed: false };
  states.set(port, state);
  const onMessage = (/** @type {object | undefined} */ message) => {
    if (message !== undefined) return deliver(port, message);
    state.isClosed = true;
    const event = new Event("close");
    emitValue(port, "close", event, () => event);
  };
  onMessage.asyncResource = port;
  state.handle = native.open(end, onMessage);
  return port;
}

/**
 * @param {any} value
 * @returns {boolean}
 */
function isPort(value) {
  return states.has(value);
}

/**
 * @param {PortState} state
 * @param {boolean} keepsAlive
 */
function setRef(state, keepsAlive) {
  state.hasRef = keepsAlive;
  native.setRef(state.handle, keepsAlive);
}

/** Ports come from a MessageChannel. */
function MessagePort() {
  throw typeError("ERR_CONSTRUCT_CALL_INVALID", "Illegal constructor");
}

const methods = {
  /**
   * @param {unknown} value
   * @param {unknown} [options]
   */
  postMessage(value, options = undefined) {
    const { handle } = stateOf(this);
    if (arguments.length === 0) throw typeError("ERR_MISSING_ARGS", "Not enough arguments to MessagePort.postMessage");
    const transfers = transfersOf(options);
    if (transfers === undefined) return native.post(handle, pack(value));
    if (transfers.includes(this) && native.isOpen(handle)) throw cloneError("Transfer list contains source port");
    const losesPeer = transfers.some((each) => native.arePeers(handle, states.get(each)?.handle));
    const message = pack(value, transfers);
    if (!losesPeer) return native.post(handle, message);
    require("native:clone").discard(message);
    process.emitWarning("The target port was posted to itself, and the communication channel was lost");
  },

  /** @returns {void} */
  start() {
    native.setStarted(stateOf(this).handle, true);
  },

  /** @param {() => void} [callback] */
  close(callback = undefined) {
    if (typeof callback === "function") /** @type {any} */ (this).once("close", callback);
    native.close(stateOf(this).handle);
  },

  /** @returns {void} */
  ref() {
    setRef(stateOf(this), true);
  },

  /** @returns {void} */
  unref() {
    setRef(stateOf(this), false);
  },

  /** @returns {boolean} */
  hasRef() {
    return stateOf(this).hasRef && native.isOpen(stateOf(this).handle);
  },
};

const hiddenMethods = {
  /**
   * @param {string} type
   * @param {number} count
   */
  [LISTENERS_CHANGED](type, count) {
    const state = stateOf(this);
    if (type !== "message" || state.isHeard === count > 0) return;
    state.isHeard = count > 0;
    setRef(state, state.isHeard);
    native.setStarted(state.handle, state.isHeard);
  },

  /**
   * @param {number} depth
   * @param {object} options
   * @param {Function} inspect
   * @returns {unknown}
   */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    const state = states.get(this);
    if (state === undefined || depth < 0) return state ? "[MessagePort]" : "MessagePort [EventTarget] {}";
    const fields = state.isClosed ? { active: false } : { active: true, refed: state.hasRef };
    return `MessagePort [EventTarget] ${inspect(fields, options)}`;
  },

  [HOOKS]: {
    module: "internal/web/messaging",
    name: "openPort",
    owns: isPort,
    checkTransfer(/** @type {object} */ port) {
      if (!native.isOpen(stateOf(port).handle)) throw cloneError("MessagePort in transfer list is already detached");
    },
    transfer: (/** @type {object} */ port) => ({ data: takeEnd(port) }),
  },
};

Object.setPrototypeOf(MessagePort, NodeEventTarget);
Object.setPrototypeOf(Object.assign(MessagePort.prototype, methods), NodeEventTarget.prototype);
for (const key of Reflect.ownKeys(hiddenMethods)) {
  require("internal/lazy").defineHidden(MessagePort.prototype, key, Reflect.get(hiddenMethods, key));
}
defineEventHandler(MessagePort, "message");
defineEventHandler(MessagePort, "messageerror");

/**
 * Makes both ends.
 * @constructor
 */
function MessageChannel() {
  if (new.target === undefined) throw typeError("ERR_CONSTRUCT_CALL_REQUIRED", "Cannot call constructor without `new`");
  const ends = native.pair();
  this.port1 = openPort(ends[0]);
  this.port2 = openPort(ends[1]);
}

/**
 * @param {any} port
 * @returns {{message: unknown} | undefined}
 */
function receiveMessageOnPort(port) {
  const handle = states.get(port)?.handle ?? otherHandles.get(port);
  if (!handle) throw typeError("ERR_INVALID_ARG_TYPE", 'The "port" argument must be a MessagePort instance');
  const message = native.receive(handle);
  return message === undefined ? undefined : { message: unpack(message) };
}

/**
 * @param {object} port
 * @returns {object} Its end, in a parcel. The port closes.
 */
function takeEnd(port) {
  return native.detach(stateOf(port).handle);
}

/**
 * Delivers all that is waiting, now.
 * @param {object} port
 */
function drainPort(port) {
  const { handle } = stateOf(port);
  for (let message; (message = native.receive(handle)) !== undefined; ) deliver(port, message);
}

module.exports = {
  MessageChannel,
  MessagePort,
  drainPort,
  isPort,
  openPort,
  otherHandles,
  receiveMessageOnPort,
  takeEnd,
  transfersOf,
};
