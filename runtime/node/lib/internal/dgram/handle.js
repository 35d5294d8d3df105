// A datagram socket without its events: what a Socket holds, and what goes to other processes.
"use strict";

const control = require("native:handle");
const native = require("native:udp");
const { nextTick } = require("internal/ticks");

const DONE_AT_ONCE = 1;

class DatagramHandle {
  /** @type {((bytes: Uint8Array, address: string, port: number) => void) | null} */
  onmessage = null;
  /** @type {((status: number) => void) | null} */
  onerror = null;
  /** @type {(((status: number) => void) | undefined)[]} For the datagrams that wait, in order. */
  #senders = [];
  /** @type {(() => void) | undefined} */
  #onClosed;
  native = native.create(this.#onEvent.bind(this));

  /**
   * @param {string} event
   * @param {any} value
   * @param {string} address
   * @param {number} port
   */
  #onEvent(event, value, address, port) {
    if (event === "message") this.onmessage?.(value, address, port);
    else if (event === "sent") this.#senders.shift()?.(value);
    else if (event === "error") this.onerror?.(value);
    else this.#onClosed?.();
  }

  /** @returns {number} */
  get fd() {
    return native.descriptor(this.native);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {string | undefined} address
   * @param {number | undefined} port
   * @param {boolean} isIpv6
   * @param {(status: number) => void} [onSent]
   */
  send(bytes, address, port, isIpv6, onSent) {
    const status = native.send(this.native, address, port, isIpv6, bytes);
    if (status === 0) this.#senders.push(onSent);
    else if (onSent) nextTick(onSent, status === DONE_AT_ONCE ? 0 : status);
  }

  /** @param {() => void} [callback] */
  close(callback) {
    this.#onClosed ??= callback;
    control.close(this.native);
  }

  /** @returns {void} */
  ref() {
    control.ref(this.native);
  }

  /** @returns {void} */
  unref() {
    control.unref(this.native);
  }
}

module.exports = { DatagramHandle };
