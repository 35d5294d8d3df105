// The messages between a parent and a forked child: a line of JSON each, as in Node, so either may be Node.
// With `serialization: "advanced"` each line is a serialized value in base 64.
// @ts-nocheck
"use strict";

const { codedError, missingArguments, notSupported } = require("internal/errors");
const { nextTick } = require("internal/ticks");

/**
 * @param {object} target The child, or `process`.
 * @param {object} socket
 * @param {(line: string) => unknown} decode
 */
function receiveMessages(target, socket, decode) {
  const unheard = [];
  const deliver = () => {
    while (unheard.length > 0 && target.listenerCount("message") > 0) target.emit("message", unheard.shift());
  };
  let unfinished = "";
  socket.setEncoding("utf8").on("data", (text) => {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) {
      unheard.push(decode(line));
      nextTick(deliver);
    }
  });
  target.on("newListener", (event) => event === "message" && nextTick(deliver));
}

/**
 * Gives `target` its `send`, `disconnect` and 'message'.
 * @param {object} target
 * @param {object} socket
 * @param {"json" | "advanced"} [mode]
 */
function attachChannel(target, socket, mode) {
  const clone = mode === "advanced" ? require("internal/v8/serialization") : undefined;
  receiveMessages(target, socket, (line) => (clone ? clone.deserialize(require("buffer").Buffer.from(line, "base64")) : JSON.parse(line)));
  socket.on("error", () => {}); // A failed write tells its sender, and 'disconnect' tells the rest.
  socket.on("close", () => Object.assign(target, { channel: null }).emit("disconnect"));

  // Not a field that 'close' clears: a program that reports a failed send by sending would never get that far.
  Object.defineProperty(target, "connected", {
    enumerable: true,
    configurable: true,
    get: () => socket.writable,
    set(value) {
      Object.defineProperty(target, "connected", { value, writable: true });
    },
  });

  Object.assign(target, {
    channel: { ref: () => void socket.ref(), unref: () => void socket.unref() },

    /**
     * @param {unknown} message
     * @param {...unknown} rest Ends with any callback.
     * @returns {boolean}
     */
    send(message, ...rest) {
      if (message === undefined) throw missingArguments("message");
      if (typeof rest[0] === "object" && rest[0] !== null) throw notSupported("Sending a handle to another process");
      const callback =
        rest.findLast((each) => typeof each === "function") ?? ((error) => error && target.emit("error", error));
      if (target.connected)
        return socket.write(`${clone ? clone.serialize(message).toString("base64") : JSON.stringify(message)}\n`, callback);
      nextTick(callback, codedError(Error, "ERR_IPC_CHANNEL_CLOSED", "Channel closed"));
      return false;
    },

    /** @returns {void} */
    disconnect() {
      if (!target.connected)
        return void target.emit(
          "error",
          codedError(Error, "ERR_IPC_DISCONNECTED", "IPC channel is already disconnected"),
        );
      socket.destroySoon();
    },
  });
}

/**
 * In a forked child. The channel keeps it alive only while it listens.
 * @returns {void}
 */
function connectToParent() {
  const process = require("process");
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: mode } = process.env;
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  const socket = new (require("internal/net/socket").Socket)({ fd: Number(fd) }).unref();
  attachChannel(process, socket, mode);
  const events = ["message", "disconnect"];
  process.on("newListener", (event) => events.includes(event) && socket.ref());
  process.on(
    "removeListener",
    (event) => events.includes(event) && events.every((each) => process.listenerCount(each) === 0) && socket.unref(),
  );
}

module.exports = { attachChannel, connectToParent };
