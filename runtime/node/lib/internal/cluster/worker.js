// cluster.Worker, as both sides see it. Each side adds its own `disconnect` and `destroy`.
"use strict";

const EventEmitter = require("events");

/**
 * @constructor
 * @this {any}
 * @param {{id?: number, state?: string, process?: any} | null} [options]
 */
function Worker(options) {
  if (!(this instanceof Worker)) return new /** @type {any} */ (Worker)(options);
  const worker = /** @type {any} */ (this);
  EventEmitter.call(worker);
  worker.exitedAfterDisconnect = undefined;
  worker.state = options?.state || "none";
  worker.id = Number(options?.id) | 0;
  if (!options?.process) return worker;
  worker.process = options.process;
  for (const event of ["error", "message"]) {
    worker.process.on(event, (/** @type {unknown[]} */ ...details) => worker.emit(event, ...details));
  }
}
Object.setPrototypeOf(Worker.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Worker, EventEmitter);

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {string} [signal] */
  kill(signal) {
    this.destroy(signal);
  },

  /** @param {...unknown} parameters */
  send(...parameters) {
    return this.process.send(...parameters);
  },

  isDead() {
    return this.state === "dead";
  },

  isConnected() {
    return this.process.connected;
  },
};
Object.assign(Worker.prototype, methods);

exports.Worker = Worker;
