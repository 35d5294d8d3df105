// The three standard streams. Output is synchronous, as it is in Node on Linux.
// @ts-nocheck
"use strict";

const native = require("native:process");
const process = require("process");
const { defineLazy } = require("internal/lazy");

const DESCRIPTORS = { stdout: 1, stderr: 2 };
const unopened = { stdout: true, stderr: true };

/**
 * @param {"stdout" | "stderr"} name
 * @returns {object}
 */
function openOutput(name) {
  unopened[name] = false;
  const fd = DESCRIPTORS[name];
  const Stream =
    native.handleType(fd) === "tty" ? require("tty").WriteStream : require("internal/process/output_stream");
  return new Stream(fd);
}

/** @returns {object} */
function openInput() {
  const type = native.handleType(0);
  // What comes on the channel to a parent is messages, not input.
  const isStream = ["tty", "pipe", "tcp"].includes(type) && process.channel?.fd !== 0;
  if (isStream) return require("internal/process/input_stream").openStreamInput();
  if (type === "file") return require("fs").createReadStream(null, { fd: 0, autoClose: false });
  return Object.assign(require("stream").Readable.from([], { objectMode: false }), { fd: 0 });
}

defineLazy(exports, "stdout", () => openOutput("stdout"));
defineLazy(exports, "stderr", () => openOutput("stderr"));
defineLazy(exports, "stdin", openInput);

const lazyGetters = {
  stdout: Object.getOwnPropertyDescriptor(process, "stdout")?.get,
  stderr: Object.getOwnPropertyDescriptor(process, "stderr")?.get,
};

/**
 * Whether the program has yet to touch the stream. Until then nobody can tell a write to the descriptor from one
 * through the stream, and the stream library need not load.
 * @param {"stdout" | "stderr"} name
 * @returns {boolean}
 */
function isUntouched(name) {
  return unopened[name] && lazyGetters[name] !== undefined && process.__lookupGetter__(name) === lazyGetters[name];
}

/** @returns {void} */
function ignoreError() {}

/** @type {WeakMap<object, (error: unknown) => void>} One callback for each stream, so that its writes share a tick. */
const afterWrites = new WeakMap();

/**
 * Writes to a stream, and keeps a failure such as a closed pipe from ending the program.
 * @param {object} stream
 * @param {string} text
 */
exports.writeQuietly = (stream, text) => {
  if (!afterWrites.has(stream)) {
    afterWrites.set(
      stream,
      (error) => error && stream.listenerCount?.("error") === 0 && stream.once("error", ignoreError),
    );
  }
  try {
    stream.write(text, afterWrites.get(stream));
  } catch (error) {
    if (error instanceof RangeError && error.message === "Maximum call stack size exceeded") throw error;
  }
};

/**
 * @param {"stdout" | "stderr"} name
 * @param {string} text
 */
exports.print = (name, text) => {
  if (isUntouched(name)) native.writeAll(DESCRIPTORS[name], text);
  else exports.writeQuietly(process[name], text);
};

/**
 * @param {object} stream
 * @returns {boolean}
 */
exports.streamWantsColor = (stream) => {
  if (native.getEnvironmentVariable("FORCE_COLOR") !== undefined) return require("internal/util/color_depth")() > 2;
  return Boolean(stream?.isTTY) && (typeof stream.getColorDepth !== "function" || stream.getColorDepth() > 2);
};

const isTerminal = { stdout: native.handleType(1) === "tty", stderr: native.handleType(2) === "tty" };

/**
 * @param {"stdout" | "stderr"} name
 * @returns {boolean}
 */
exports.wantsColor = (name) =>
  exports.streamWantsColor(isTerminal[name] || !isUntouched(name) ? process[name] : undefined);
