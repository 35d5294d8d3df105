// EventEmitterAsyncResource: an emitter whose listeners run in the async context in which it was made.
"use strict";

const { AsyncResource } = require("async_hooks");
const EventEmitter = /** @type {any} */ (require("events"));
const { validateString } = require("internal/validate");

class EventEmitterAsyncResource extends EventEmitter {
  /** @type {any} */
  #resource;

  /** @param {any} [options] A name will do. */
  constructor(options = undefined) {
    const settings = typeof options === "string" ? { name: options } : options;
    if (new.target === EventEmitterAsyncResource) validateString(settings?.name, "options.name");
    super(settings);
    this.#resource = new AsyncResource(settings?.name || new.target.name, settings);
    Object.defineProperty(this.#resource, "eventEmitter", { value: this });
  }

  /**
   * @param {string | symbol} type
   * @param {...unknown} parameters
   * @returns {boolean}
   */
  emit(type, ...parameters) {
    return this.#resource.runInAsyncScope(super.emit, this, type, ...parameters);
  }

  /** @returns {void} */
  emitDestroy() {
    this.#resource.emitDestroy();
  }

  /** @returns {number} */
  get asyncId() {
    return this.#resource.asyncId();
  }

  /** @returns {number} */
  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  /** @returns {object} */
  get asyncResource() {
    return this.#resource;
  }
}

module.exports = { EventEmitterAsyncResource };
