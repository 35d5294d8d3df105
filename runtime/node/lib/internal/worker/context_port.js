// moveMessagePortToContext. The port, its events and its messages are all objects of the context, which has no
// EventTarget: so the port has only `onmessage` and `onmessageerror`, and must be started.
"use strict";

const native = require("native:port");
const { hooksOf, pack, unpack, unpackTransfers } = require("internal/worker/clone");

/**
 * Its source is compiled in the context.
 * @param {Record<string, Function>} operations Each takes the port first.
 * @returns {any}
 */
function defineClasses(operations) {
  class DOMException extends Error {}
  class MessagePort {}
  for (const [name, operate] of Object.entries(operations)) {
    Reflect.set(MessagePort.prototype, name, function (/** @type {unknown[]} */ ...values) {
      try {
        // @ts-expect-error The receiver is whatever the caller gives.
        return operate(this, ...values);
      } catch (/** @type {any} */ error) {
        if (error?.name !== "DataCloneError") throw error;
        throw Object.assign(new DOMException(error.message), { name: error.name, code: error.code });
      }
    });
  }
  const makeEvent = (/** @type {object} */ fields, /** @type {object[]} */ ports) => ({ ...fields, ports: [...ports] });
  return { MessagePort, makeEvent };
}

/** @type {WeakMap<object, any>} */
const classesByContext = new WeakMap();
const { isPort, otherHandles, takeEnd, transfersOf } = require("internal/web/messaging");

/** @type {Record<string, (port: any, ...values: any[]) => unknown>} */
const OPERATIONS = {
  postMessage: (port, value, options) => native.post(otherHandles.get(port), pack(value, transfersOf(options))),
  start: (port) => native.setStarted(otherHandles.get(port), true),
  close: (port) => native.close(otherHandles.get(port)),
  ref: (port) => native.setRef(otherHandles.get(port), true),
  unref: (port) => native.setRef(otherHandles.get(port), false),
};

/**
 * @param {object} object One that was transferred, and now belongs to the main context.
 * @param {any} classes
 * @returns {object}
 */
function bringIn(object, classes) {
  if (isPort(object)) return openIn(takeEnd(object), classes);
  if (hooksOf(object)?.name === "adoptBuffer") return unpack(pack(object), undefined, classes.makeEvent);
  const message = "A message object could not be deserialized successfully in the target vm.Context";
  throw require("internal/errors").codedError(Error, "ERR_MESSAGE_TARGET_CONTEXT_UNAVAILABLE", message);
}

/**
 * @param {object} message
 * @param {any} classes
 * @returns {[string, unknown, object[]]} The event's type, its data and its ports.
 */
function read(message, classes) {
  try {
    const transferred = unpackTransfers(message)?.map((/** @type {object} */ each) => bringIn(each, classes)) ?? [];
    const ports = transferred.filter((/** @type {object} */ each) => otherHandles.has(each));
    return ["message", unpack(message, transferred, classes.makeEvent), ports];
  } catch (error) {
    return ["messageerror", error, []];
  }
}

/**
 * @param {object} end
 * @param {any} classes
 * @returns {object}
 */
function openIn(end, classes) {
  const port = new classes.MessagePort();
  const handle = native.open(end, (/** @type {object | undefined} */ message) => {
    if (message === undefined) return;
    const [type, data, ports] = read(message, classes);
    port[`on${type}`]?.(classes.makeEvent({ data, target: port, type }, ports));
  });
  native.setRef(handle, true);
  otherHandles.set(port, handle);
  return port;
}

/**
 * @param {any} port
 * @param {object} context
 * @returns {object}
 */
exports.moveMessagePortToContext = (port, context) => {
  const { codedError } = require("internal/errors");
  const vm = /** @type {any} */ (require("vm"));
  if (!isPort(port)) {
    throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", 'The "port" argument must be a MessagePort instance');
  }
  try {
    hooksOf(port)?.checkTransfer?.(port);
  } catch {
    throw codedError(Error, "ERR_CLOSED_MESSAGE_PORT", "Cannot send data on closed MessagePort");
  }
  if (Object(context) !== context || !vm.isContext(context)) {
    throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", "Invalid context argument");
  }
  if (!classesByContext.has(context)) {
    classesByContext.set(context, vm.runInContext(`"use strict"; (${defineClasses})`, context)(OPERATIONS));
  }
  return openIn(takeEnd(port), classesByContext.get(context));
};
