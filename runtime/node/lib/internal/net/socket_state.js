// What a net.Socket keeps to itself, and how the bytes of its handle reach its stream.
"use strict";

const { errnoError } = require("internal/errors");
const { STATUS } = require("internal/net/handles");
const { nextTick } = require("internal/ticks");

const STATE = Symbol("state");

/** @typedef {{buffer: Uint8Array | (() => Uint8Array), callback: (size: number, buffer: Uint8Array) => any}} OnRead */

class SocketState {
  isRefed = true;
  isEndedByPeer = false;
  resets = false;
  /** @type {number[]} The seconds between keep-alive probes and their count, if they were given. */
  probes = [];
  /** @type {any} */
  timer = null;
  lastQueueSize = 0;
  /** @type {Uint8Array | string} A write that waits for the connection. */
  unsent = "";
  // These two take over from the handle's own when it closes.
  bytesRead = 0;
  bytesWritten = 0;
  /** @type {import("./handles").Place | null | undefined} */
  local = null;
  /** @type {import("./handles").Place | null | undefined} */
  peer = null;
  /** @type {object | null} Stands for the latest call of `connect`. */
  attempt = null;

  /**
   * @param {Record<string, any>} options
   * @param {number} keepAliveDelay
   */
  constructor({ noDelay, keepAlive, typeOfService, blockList, onread }, keepAliveDelay) {
    this.noDelay = Boolean(noDelay);
    this.keepAlive = Boolean(keepAlive);
    this.keepAliveDelay = keepAliveDelay;
    this.typeOfService = typeOfService;
    this.blockList = blockList;
    const hasBuffer = onread?.buffer instanceof Uint8Array || typeof onread?.buffer === "function";
    this.onread = hasBuffer && typeof onread.callback === "function" ? new DirectReader(onread) : null;
  }
}

/** Serves the `onread` option: bytes go to the program's buffer, and not through the stream. */
class DirectReader {
  /** @type {Uint8Array} What came while the program had paused. */
  rest = new Uint8Array(0);
  /** @type {Uint8Array} */
  #buffer = new Uint8Array(0);
  #source;
  #callback;

  /** @param {OnRead} onread */
  constructor({ buffer, callback }) {
    this.#source = buffer;
    this.#callback = callback;
    this.#takeBuffer();
  }

  #takeBuffer() {
    const buffer = typeof this.#source === "function" ? this.#source() : this.#source;
    if (buffer instanceof Uint8Array) this.#buffer = buffer;
  }

  /** @param {any} socket */
  deliver(socket) {
    while (this.rest.length > 0 && socket._handle?.reading) {
      const size = Math.min(this.rest.length, this.#buffer.length);
      if (size === 0) return void socket.destroy(errnoError(STATUS.ENOBUFS, "read"));
      this.#buffer.set(this.rest.subarray(0, size));
      this.rest = this.rest.subarray(size);
      if (this.#callback.call(socket, size, this.#buffer) === false && socket._handle) stopReading(socket);
      this.#takeBuffer();
    }
  }
}

/** @param {any} socket */
function startReading(socket) {
  const { _handle: handle, [STATE]: state } = socket;
  if (handle.reading) return;
  handle.reading = true;
  if (state.onread?.rest.length > 0) return nextTick(catchUp, socket);
  const status = handle.readStart();
  if (status < 0) socket.destroy(errnoError(status, "read"));
}

/**
 * Hands over what a DirectReader holds, and only then reads on.
 * @param {any} socket
 */
function catchUp(socket) {
  socket[STATE].onread.deliver(socket);
  if (socket._handle?.reading) socket._handle.readStart();
}

/** @param {any} socket */
function stopReading(socket) {
  socket._handle.reading = false;
  socket._handle.readStop();
}

/**
 * @param {any} socket
 * @param {number} status
 * @param {any} bytes
 */
function receive(socket, status, bytes) {
  socket._unrefTimer();
  if (status === STATUS.EOF) {
    socket.push(null);
    socket.read(0); // 'end' comes even if nobody reads, as long as nothing is left unread.
  } else if (status < 0) socket.destroy(errnoError(status, "read"));
  else if (socket[STATE].onread) {
    socket[STATE].onread.rest = bytes;
    socket[STATE].onread.deliver(socket);
  } else if (!socket.push(bytes) && socket._handle) stopReading(socket);
}

/**
 * @param {any} socket
 * @param {any} handle
 */
function adoptHandle(socket, handle) {
  socket._handle = handle;
  handle.owner = socket;
  handle.onread = (/** @type {number} */ status, /** @type {Buffer} */ bytes) => receive(socket, status, bytes);
  if (!socket[STATE].isRefed) handle.unref();
}

module.exports = { STATE, SocketState, adoptHandle, startReading, stopReading };
