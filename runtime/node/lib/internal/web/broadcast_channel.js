// BroadcastChannel: each message goes to all the others of the same name, in every thread.
"use strict";

const native = require("native:port");
const { EventTarget, defineEventHandler } = require("internal/web/event_target");
const { createMessageEvent } = require("internal/web/message_event");
const { otherHandles } = require("internal/web/messaging");
const { pack, unpack } = require("internal/worker/clone");
const { codedError, missingArguments } = require("internal/errors");

/**
 * @param {object} channel
 * @returns {object}
 */
function handleOf(channel) {
  const handle = otherHandles.get(channel);
  if (handle) return handle;
  throw codedError(TypeError, "ERR_INVALID_THIS", 'Value of "this" must be of type BroadcastChannel');
}

/**
 * @param {object} message
 * @returns {any}
 */
function eventOf(message) {
  try {
    return createMessageEvent(unpack(message));
  } catch (error) {
    return createMessageEvent(error, [], "messageerror");
  }
}

class BroadcastChannel extends EventTarget {
  #name;

  /** @param {string} name */
  constructor(name) {
    if (arguments.length === 0) throw missingArguments("name");
    super();
    this.#name = `${name}`;
    const handle = native.open(native.join(`broadcast ${this.#name}`), (/** @type {object} */ message) => {
      if (message !== undefined) this.dispatchEvent(eventOf(message));
    });
    otherHandles.set(this, handle);
    native.setRef(handle, true);
    native.setStarted(handle, true);
  }

  /** @returns {string} */
  get name() {
    handleOf(this);
    return this.#name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    const handle = handleOf(this);
    if (arguments.length === 0) throw missingArguments("message");
    if (native.isOpen(handle)) return native.post(handle, pack(message));
    throw new (require("internal/web/dom_exception").DOMException)("BroadcastChannel is closed.", "InvalidStateError");
  }

  /** @returns {void} */
  close() {
    native.setStarted(handleOf(this), false);
    native.close(handleOf(this));
  }

  /** @returns {this} */
  ref() {
    native.setRef(handleOf(this), true);
    return this;
  }

  /** @returns {this} */
  unref() {
    native.setRef(handleOf(this), false);
    return this;
  }

  /**
   * @param {number} depth
   * @param {object} options
   * @param {Function} inspect
   * @returns {string}
   */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    const active = native.isOpen(handleOf(this));
    return depth < 0 ? "BroadcastChannel" : `BroadcastChannel ${inspect({ name: this.#name, active }, options)}`;
  }
}
defineEventHandler(BroadcastChannel, "message");
defineEventHandler(BroadcastChannel, "messageerror");

module.exports = require("internal/web/interface").exposeInterfaces({ BroadcastChannel });
