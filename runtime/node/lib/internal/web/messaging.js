// MessageChannel, between two ends on one thread.
// @ts-nocheck
"use strict";

const { EventTarget, Event, MessageEvent, defineEventHandler } = require("internal/web/event_target");
const { structuredClone } = require("internal/web/structured_clone");
const { exposeInterfaces } = require("internal/web/interface");
const { setImmediate } = require("timers");

/**
 * The other end of each open port.
 * @type {WeakMap<MessagePort, MessagePort>}
 */
const peers = new WeakMap();

class MessagePort extends EventTarget {
  #unread = [];
  #isStarted = false;
  #isRefed = true;
  #wrappers = new WeakMap();

  /**
   * Messages wait until there is a listener.
   * @returns {void}
   */
  #deliverSoon() {
    if (!this.#isStarted || this.#unread.length === 0) return;
    const delivery = setImmediate(() => {
      for (const data of this.#unread.splice(0)) this.dispatchEvent(new MessageEvent("message", { data }));
    });
    if (!this.#isRefed) delivery.unref();
  }

  /**
   * @param {unknown} value
   * @param {ArrayBuffer[] | {transfer?: ArrayBuffer[]}} [options]
   */
  postMessage(value, options) {
    const copy = structuredClone(value, Array.isArray(options) ? { transfer: options } : options);
    const peer = peers.get(this);
    if (peer && peer.#unread.push(copy) === 1) peer.#deliverSoon();
  }

  /** @returns {void} */
  start() {
    this.#isStarted = true;
    this.#deliverSoon();
  }

  /** @returns {void} */
  close() {
    const peer = peers.get(this);
    for (const port of peer ? [this, peer] : []) {
      peers.delete(port);
      setImmediate(() => port.dispatchEvent(new Event("close")));
    }
  }

  /**
   * @param {string} type
   * @param {...unknown} rest
   */
  addEventListener(type, ...rest) {
    super.addEventListener(type, ...rest);
    if (type === "message") this.start();
  }

  /**
   * As on an EventEmitter, the listener gets the data itself.
   * @param {string} type
   * @param {Function} listener
   * @param {{once?: boolean}} [options]
   * @returns {this}
   */
  on(type, listener, options) {
    if (!this.#wrappers.has(listener)) this.#wrappers.set(listener, (event) => listener.call(this, event.data));
    this.addEventListener(type, this.#wrappers.get(listener), options);
    return this;
  }

  /**
   * @param {string} type
   * @param {Function} listener
   * @returns {this}
   */
  once(type, listener) {
    return this.on(type, listener, { once: true });
  }

  /**
   * @param {string} type
   * @param {Function} listener
   * @returns {this}
   */
  removeListener(type, listener) {
    this.removeEventListener(type, this.#wrappers.get(listener));
    return this;
  }

  /** @returns {void} */
  ref() {
    this.#isRefed = true;
  }

  /** @returns {void} */
  unref() {
    this.#isRefed = false;
  }
}
MessagePort.prototype.off = MessagePort.prototype.removeListener;
defineEventHandler(MessagePort, "message");

class MessageChannel {
  /** Makes both ends. */
  constructor() {
    this.port1 = new MessagePort();
    this.port2 = new MessagePort();
    peers.set(this.port1, this.port2).set(this.port2, this.port1);
  }
}

module.exports = exposeInterfaces({ MessageChannel, MessagePort });
