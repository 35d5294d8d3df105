// MessageEvent.
"use strict";

const { Event } = require("internal/web/event_target");

/**
 * @param {string} field
 * @param {unknown} value
 * @returns {unknown}
 */
function checkPort(field, value) {
  if (require("internal/web/messaging").isPort(value)) return value;
  const shown = require("internal/util/inspect").inspect(value);
  throw new TypeError(
    `MessageEvent constructor: Expected eventInitDict.${field} ("${shown}") to be an instance of MessagePort.`,
  );
}

/**
 * @param {any} ports
 * @returns {unknown[]}
 */
function checkPorts(ports) {
  if (typeof ports !== "object" || typeof ports?.[Symbol.iterator] !== "function") {
    const shown = require("internal/util/inspect").inspect(ports);
    throw new TypeError(`MessageEvent constructor: eventInitDict.ports (${shown}) is not iterable.`);
  }
  return Array.from(ports, (port, index) => checkPort(`ports[${index}]`, port));
}

/** @type {(data: unknown, ports?: object[], type?: string) => object} Keeps an undefined `data` as it is. */
let createMessageEvent;

class MessageEvent extends Event {
  #data;
  #origin;
  #lastEventId;
  #source;
  #ports;

  static {
    createMessageEvent = (data, ports = [], type = "message") => {
      const event = new MessageEvent(type);
      event.#data = data;
      event.#ports = Object.freeze(ports);
      return event;
    };
  }

  /**
   * @param {string} type
   * @param {any} [options]
   */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw new TypeError("MessageEvent constructor: 1 argument required, but 0 found.");
    super(type, options);
    const { data = null, origin = "", lastEventId = "", source = null, ports } = options ?? {};
    this.#data = data;
    this.#origin = `${origin}`;
    this.#lastEventId = `${lastEventId}`;
    this.#source = source === null ? null : checkPort("source", source);
    this.#ports = Object.freeze(ports === undefined ? [] : checkPorts(ports));
  }

  /** @returns {unknown} */
  get data() {
    return this.#data;
  }

  /** @returns {string} */
  get origin() {
    return this.#origin;
  }

  /** @returns {string} */
  get lastEventId() {
    return this.#lastEventId;
  }

  /** @returns {unknown} */
  get source() {
    return this.#source;
  }

  /** @returns {readonly unknown[]} */
  get ports() {
    return this.#ports;
  }
}

module.exports = { ...require("internal/web/interface").exposeInterfaces({ MessageEvent }), createMessageEvent };
