// node:inspector: speaks the DevTools protocol to the process itself, and opens or closes its port.
// @ts-nocheck
"use strict";

const native = require("native:inspector");
const EventEmitter = require("events");
const process = require("process");
const { codedError } = require("internal/errors");
const { defineLazy } = require("internal/lazy");
const { validateFunction, validateInteger, validateObject, validateString } = require("internal/validate");

const PUBLIC_PORT =
  "Binding the inspector to a public IP with an open port is insecure, as it allows external hosts to connect to the " +
  "inspector and perform a remote code execution attack. Documentation can be found at " +
  "https://nodejs.org/api/cli.html#--inspecthostport";

class Session extends EventEmitter {
  #connection;
  #lastId = 0;
  #callbacks = new Map();

  /** @returns {void} */
  connect() {
    this.#connectBy(require("internal/worker/inspection").connectHere);
  }

  /** @returns {void} */
  connectToMainThread() {
    if (require("worker_threads").isMainThread)
      throw codedError(Error, "ERR_INSPECTOR_NOT_WORKER", "Current thread is not a worker");
    this.#connectBy((receive) => require("internal/worker/inspection").connectToThread(0, receive));
  }

  /** @param {(receive: (text: string) => void) => object | undefined} connect */
  #connectBy(connect) {
    if (this.#connection)
      throw codedError(Error, "ERR_INSPECTOR_ALREADY_CONNECTED", "The inspector session is already connected");
    this.#connection = connect((text) => this.#receive(JSON.parse(text)));
    if (!this.#connection) throw codedError(Error, "ERR_INSPECTOR_NOT_AVAILABLE", "Inspector is not available");
  }

  /**
   * A listener's error is a warning, since the program may be paused.
   * @param {{id?: number, method?: string, result?: object, error?: object}} message
   */
  #receive(message) {
    const { id, method, result, error } = message;
    const callback = this.#callbacks.get(id);
    this.#callbacks.delete(id);
    try {
      if (id === undefined) for (const event of [method, "inspectorNotification"]) this.emit(event, message);
      else if (error)
        callback?.(codedError(Error, "ERR_INSPECTOR_COMMAND", `Inspector error ${error.code}: ${error.message}`));
      else callback?.(null, result);
    } catch (failure) {
      process.emitWarning(failure instanceof Error ? failure : String(failure));
    }
  }

  /**
   * @param {string} method
   * @param {object | Function} [params]
   * @param {Function} [callback]
   */
  post(method, params, callback) {
    validateString(method, "method");
    if (typeof params === "function" && !callback) [params, callback] = [undefined, params];
    if (params) validateObject(params, "params");
    if (callback) validateFunction(callback, "callback");
    if (!this.#connection) throw codedError(Error, "ERR_INSPECTOR_NOT_CONNECTED", "Session is not connected");
    const id = ++this.#lastId;
    this.#callbacks.set(id, callback);
    this.#connection.dispatch(JSON.stringify({ id, method, params: params ?? undefined }));
  }

  /** @returns {void} */
  disconnect() {
    this.#connection?.disconnect();
    this.#connection = undefined;
    for (const callback of this.#callbacks.values()) {
      if (callback) process.nextTick(callback, codedError(Error, "ERR_INSPECTOR_CLOSED", "Session was closed"));
    }
    this.#callbacks.clear();
  }
}

/** @returns {void} */
function waitForDebugger() {
  if (native.url() === undefined) throw codedError(Error, "ERR_INSPECTOR_NOT_ACTIVE", "Inspector is not active");
  native.wait();
}

/**
 * @param {number} [port]
 * @param {string} [host]
 * @param {boolean} [wait]
 * @returns {Disposable}
 */
function open(port, host, wait = false) {
  if (native.url() !== undefined)
    throw codedError(Error, "ERR_INSPECTOR_ALREADY_ACTIVATED", "Inspector is already activated");
  if (port != null) validateInteger(port, "port", 0, 65535);
  if (host) validateString(host, "host");
  if (host && !/^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host)) process.emitWarning(PUBLIC_PORT, "SecurityWarning");
  if (native.open(host || undefined, port) && wait) waitForDebugger();
  return { [Symbol.dispose]: native.close };
}

module.exports = { open, close: native.close, url: native.url, waitForDebugger, Session };
defineLazy(module.exports, "console", () => require("internal/inspector/console"));
defineLazy(module.exports, "Network", () => require("internal/inspector/network").Network);
