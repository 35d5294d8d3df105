// Moves a web stream to another thread: the stream stays, and is piped through a port to a twin on the other side.
// The reading end asks for each chunk, so that backpressure crosses too.
"use strict";

const { MessageChannel } = require("internal/web/messaging");
const { ReadableStream, TransformStream, WritableStream } = /** @type {any} */ (require("internal/web/streams"));
const { cloneError } = require("internal/worker/clone");

/**
 * @param {any} port
 * @param {"error" | "close"} kind
 * @param {unknown} [value]
 */
function sendLast(port, kind, value) {
  try {
    port.postMessage({ kind, value });
  } catch (error) {
    port.postMessage({ kind, value: error });
  }
  // The other end closes the channel, so that a program cannot end while the last word is on its way.
  port.ref();
}

/**
 * @param {any} port
 * @param {boolean} keepsAlive Whether a read that waits for the writer keeps the program alive.
 * @returns {ReadableStream}
 */
function readableFromPort(port, keepsAlive = true) {
  /** @type {UnderlyingDefaultSource} */
  const source = {
    start(controller) {
      port.on("message", (/** @type {any} */ { kind, value }) => {
        port.unref();
        if (kind === "chunk") {
          port.postMessage({ kind: "receipt" });
          return controller.enqueue(value);
        }
        port.close();
        if (kind === "close") controller.close();
        else controller.error(value);
      });
      port.on(
        "messageerror",
        (/** @type {unknown} */ error) => (controller.error(error), sendLast(port, "error", error)),
      );
      port.on("close", () => controller.error(cloneError("The other side of the stream is gone")));
      port.unref();
    },
    pull() {
      if (keepsAlive) port.ref();
      port.postMessage({ kind: "pull" });
    },
    cancel(reason) {
      sendLast(port.removeAllListeners("message"), "error", reason);
      port.close();
    },
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}

/**
 * @param {any} port
 * @param {boolean} keepsAlive Whether a write that waits for the reader keeps the program alive.
 * @returns {WritableStream}
 */
function writableFromPort(port, keepsAlive = true) {
  /** @type {PromiseWithResolvers<void>} */
  let wanted = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} */
  let received = Promise.withResolvers();
  let isBroken = false;
  /** @type {UnderlyingSink} */
  const sink = {
    start(controller) {
      /** @param {unknown} error */
      const fail = (error) => {
        isBroken = true;
        controller.error(error);
        wanted.resolve();
        received.resolve();
      };
      port.on("message", (/** @type {any} */ { kind, value }) => {
        if (kind === "pull") return wanted.resolve();
        if (kind === "receipt") return received.resolve();
        port.close();
        fail(value);
      });
      port.on("messageerror", fail);
      port.on("close", () => fail(cloneError("The other side of the stream is gone")));
      port.unref();
    },
    async write(value) {
      if (keepsAlive) port.ref();
      await wanted.promise;
      if (isBroken) return;
      wanted = Promise.withResolvers();
      received = Promise.withResolvers();
      try {
        port.postMessage({ kind: "chunk", value });
      } catch (error) {
        sendLast(port, "error", error);
        throw error;
      }
      await received.promise;
      port.unref();
    },
    close: () => sendLast(port, "close"),
    abort: (reason) => sendLast(port, "error", reason),
  };
  return new WritableStream(sink);
}

/**
 * @param {any} stream
 * @returns {{data: unknown, transfer: object[]}}
 */
function transfer(stream) {
  if (stream instanceof TransformStream) {
    const sides = [stream.readable, stream.writable];
    return { data: sides, transfer: sides };
  }
  const { port1, port2 } = new MessageChannel();
  const isReadable = stream instanceof ReadableStream;
  const piping = isReadable
    ? stream.pipeTo(writableFromPort(port1, false))
    : readableFromPort(port1, false).pipeTo(stream);
  // The failure reaches the other side through the port.
  piping.catch(() => {});
  return { data: port2, transfer: [port2] };
}

/** @param {any} stream */
function checkTransfer(stream) {
  const isLocked = stream instanceof TransformStream ? stream.readable.locked || stream.writable.locked : stream.locked;
  if (isLocked) throw cloneError("Cannot transfer a locked stream");
}

/**
 * @param {[ReadableStream, WritableStream]} sides
 * @returns {TransformStream}
 */
function transformFromSides([readable, writable]) {
  return Object.defineProperties(new TransformStream(), {
    readable: { value: readable },
    writable: { value: writable },
  });
}

module.exports = { checkTransfer, readableFromPort, transfer, transformFromSides, writableFromPort };
