// The messages between a parent and a forked child. Those whose `cmd` begins with NODE_ are the library's own, and
// are 'internalMessage' events. A message with a handle holds back all later ones until its receipt has come.
"use strict";

const { createFraming } = require("internal/child_process/framing");
const { DONE_AT_ONCE, Pipe, STATUS } = require("internal/net/handles");
const { nextTick } = require("internal/ticks");
const { refuseType, validateObject } = require("internal/validate");

const MESSAGE_TYPES = ["string", "object", "number", "boolean"];
const BACKLOG_LIMIT = 128 * 1024; // Beyond this many unsent bytes, `send` asks its caller to slow down.
const MOST_ATTEMPTS = 4;

/** @typedef {(error: Error | null) => void} Callback */
/** @typedef {{message: unknown, handle?: any, options: Record<string, any>, callback?: Callback}} Outgoing */

/**
 * @param {string} code
 * @param {string} message
 * @returns {Error}
 */
function channelError(code, message) {
  return require("internal/errors").codedError(Error, code, message);
}

/** `process.channel`. It keeps the program alive while anything counts on it, unless told otherwise. */
class Control {
  #pipe;
  #count = 0;
  #isOverruled = false;

  /** @param {any} pipe */
  constructor(pipe) {
    this.#pipe = pipe;
    pipe.unref();
  }

  /** @returns {void} */
  refCounted() {
    if (++this.#count === 1 && !this.#isOverruled) this.#pipe.ref();
  }

  /** @returns {void} */
  unrefCounted() {
    if (--this.#count === 0 && !this.#isOverruled) this.#pipe.unref();
  }

  /** @returns {void} */
  ref() {
    this.#isOverruled = true;
    this.#pipe.ref();
  }

  /** @returns {void} */
  unref() {
    this.#isOverruled = true;
    this.#pipe.unref();
  }

  /** @returns {number} */
  get fd() {
    return this.#pipe.fd;
  }
}

class Channel {
  #target;
  #pipe;
  /** @type {any} */
  #framing;
  #onClosed;
  #isClosing = false;
  #isClosed = false;
  #writeCount = 0;
  /** @type {number[]} Those that have come ahead of their messages. */
  #descriptors = [];
  /** @type {unknown[][]} Messages wait here for a first listener. */
  #unheard = [];
  /** @type {{parcel: any, attempts: number} | null} The handle whose receipt is awaited. */
  #inTransit = null;
  /** @type {Outgoing[]} */
  #heldBack = [];

  /**
   * @param {any} target The child, or `process`.
   * @param {any} pipe
   * @param {string | undefined} mode
   * @param {() => void} [onClosed]
   */
  constructor(target, pipe, mode, onClosed) {
    this.#target = target;
    this.#pipe = pipe;
    this.#framing = createFraming(mode);
    this.#onClosed = onClosed;
    this.control = new Control(pipe);
    pipe.onread = this.#read.bind(this);
    if (pipe.readStart() < 0) nextTick(() => this.#close());
    target.on("newListener", (/** @type {unknown} */ event) => {
      if (event === "message" && this.#unheard.length > 0) nextTick(() => this.#deliverUnheard());
    });
  }

  /**
   * @param {number} status
   * @param {Buffer} bytes
   * @param {number} [fd]
   */
  #read(status, bytes, fd) {
    if (status < 0) return this.#close();
    if (fd !== undefined) this.#descriptors.push(fd);
    // Each has a tick of its own, so a listener that throws costs no other message.
    for (const frame of this.#framing.split(bytes)) nextTick(() => this.#receive(frame));
  }

  /** @param {unknown} frame */
  #receive(frame) {
    let message;
    try {
      message = this.#framing.decode(frame);
    } catch (cause) {
      const error = channelError("ERR_IPC_INVALID_MESSAGE", "The other process sent something that is not a message");
      return void this.#target.emit("error", Object.assign(error, { cause }));
    }
    if (message?.cmd === "NODE_HANDLE") this.#receiveHandle(message);
    else if (message?.cmd === "NODE_HANDLE_ACK") this.#endTransit();
    else if (message?.cmd === "NODE_HANDLE_NACK") this.#sendHandleAgain();
    else this.#deliver(message);
  }

  /** @param {any} envelope */
  #receiveHandle(envelope) {
    const fd = this.#descriptors.shift();
    this.#write({ cmd: fd === undefined ? "NODE_HANDLE_NACK" : "NODE_HANDLE_ACK" }, { swallowErrors: true });
    if (fd === undefined) return;
    const deliver = (/** @type {unknown} */ handle) => this.#deliver(envelope.msg, handle);
    require("internal/child_process/passing").unpack(this.#target, envelope, fd, deliver);
  }

  /**
   * @param {any} message
   * @param {unknown} [handle]
   */
  #deliver(message, handle) {
    const target = this.#target;
    const isInternal = typeof message?.cmd === "string" && /^NODE_./.test(message.cmd);
    if (isInternal) target.emit("internalMessage", message, handle);
    else if (this.#unheard.length > 0 || target.listenerCount("message") === 0) this.#unheard.push([message, handle]);
    else target.emit("message", message, handle);
  }

  /** @returns {void} */
  #deliverUnheard() {
    if (this.#unheard.length === 0 || this.#target.listenerCount("message") === 0) return;
    nextTick(() => this.#deliverUnheard());
    this.#target.emit("message", .../** @type {unknown[]} */ (this.#unheard.shift()));
  }

  /**
   * @param {Error} error
   * @param {Record<string, any>} options
   * @param {Callback} [callback]
   */
  #fail(error, options, callback) {
    if (callback) nextTick(callback, error);
    else if (!options.swallowErrors) nextTick(() => this.#target.emit("error", error));
  }

  /**
   * @param {unknown} message
   * @param {Record<string, any>} options
   * @param {Callback} [callback]
   * @param {number} [fd]
   * @returns {boolean} Whether it is on its way.
   */
  #write(message, options, callback, fd) {
    const onWritten = (/** @type {number} */ status) => {
      this.#writeCount--;
      this.#closeIfDrained();
      callback?.(status < 0 ? require("internal/errors").errnoError(status, "write") : null);
    };
    const status = this.#pipe.write(this.#framing.encode(message), onWritten, fd);
    // The other end has gone, but what it sent before is still read. A program that reports a failed send by
    // sending would never get that far.
    if (status === STATUS.EPIPE) this.#target.connected = false;
    if (status < 0) this.#fail(require("internal/errors").errnoError(status, "write"), options, callback);
    else if (status !== DONE_AT_ONCE) this.#writeCount++;
    else if (callback) nextTick(callback, null);
    return status >= 0;
  }

  /** @param {Outgoing} outgoing */
  #dispatch({ message, handle, options, callback }) {
    const parcel = handle && require("internal/child_process/passing").pack(this.#target, message, handle, options);
    if (!parcel) return void this.#write(message, options, callback);
    if (!this.#write(parcel.envelope, options, callback, parcel.fd)) return void parcel.release();
    this.#inTransit = { parcel, attempts: 1 };
    this.control.refCounted();
  }

  /** @returns {void} */
  #sendHandleAgain() {
    const transit = this.#inTransit;
    if (transit === null) return;
    const { envelope, fd } = transit.parcel;
    if (transit.attempts++ < MOST_ATTEMPTS && this.#write(envelope, { swallowErrors: true }, undefined, fd)) return;
    const message = "Handle did not reach the receiving process correctly";
    require("process").emitWarning(message, "SentHandleNotReceivedWarning");
    this.#endTransit();
  }

  /** @returns {void} */
  #endTransit() {
    if (this.#inTransit === null) return;
    this.#inTransit.parcel.release();
    this.#inTransit = null;
    this.control.unrefCounted();
    while (this.#inTransit === null && this.#heldBack.length > 0) {
      const outgoing = /** @type {Outgoing} */ (this.#heldBack.shift());
      try {
        if (this.#isClosed) throw channelError("ERR_IPC_CHANNEL_CLOSED", "Channel closed");
        this.#dispatch(outgoing);
      } catch (error) {
        this.#fail(error, { swallowErrors: this.#isClosed }, outgoing.callback);
      }
    }
    this.#closeIfDrained();
  }

  /**
   * @param {unknown} message
   * @param {any} handle
   * @param {any} options
   * @param {any} callback
   * @returns {boolean}
   */
  send(message, handle, options, callback) {
    if (typeof handle === "function") [handle, options, callback] = [undefined, undefined, handle];
    else if (typeof options === "function") [options, callback] = [undefined, options];
    if (options !== undefined) validateObject(options, "options");
    const outgoing = { message, handle, options: options ?? {}, callback: undefined };
    if (typeof callback === "function") outgoing.callback = callback;
    if (!this.#target.connected) {
      this.#fail(channelError("ERR_IPC_CHANNEL_CLOSED", "Channel closed"), outgoing.options, outgoing.callback);
      return false;
    }
    if (message === undefined) throw require("internal/errors").missingArguments("message");
    if (!MESSAGE_TYPES.includes(typeof message)) refuseType("message", MESSAGE_TYPES, message);
    if (handle) require("internal/child_process/passing").kindOf(handle);
    if (this.#inTransit !== null) return this.#heldBack.push(outgoing) === 1;
    this.#dispatch(outgoing);
    return this.#pipe.writeQueueSize < BACKLOG_LIMIT;
  }

  /** @returns {void} */
  disconnect() {
    if (!this.#target.connected) {
      const error = channelError("ERR_IPC_DISCONNECTED", "IPC channel is already disconnected");
      return void this.#target.emit("error", error);
    }
    this.#target.connected = false;
    this.#isClosing = true;
    this.#closeIfDrained();
  }

  /**
   * What was sent before `disconnect` still arrives.
   * @returns {void}
   */
  #closeIfDrained() {
    if (this.#isClosing && this.#writeCount === 0 && this.#inTransit === null) this.#close();
  }

  /** @returns {void} */
  #close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#target.connected = false;
    this.#target.channel = null;
    this.#pipe.close();
    this.#endTransit();
    nextTick(() => {
      for (const fd of this.#descriptors.splice(0)) /** @type {any} */ (require("fs")).closeSync(fd);
      this.#target.emit("disconnect");
    });
    if (this.#onClosed) nextTick(this.#onClosed);
  }
}

/**
 * Gives `target` its `send`, `disconnect` and 'message'.
 * @param {any} target
 * @param {any} pipe
 * @param {string | undefined} mode
 * @param {() => void} [onClosed]
 * @returns {Control}
 */
function attachChannel(target, pipe, mode, onClosed) {
  const channel = new Channel(target, pipe, mode, onClosed);
  Object.assign(target, {
    channel: channel.control,
    connected: true,
    /** @type {(message: unknown, handle?: unknown, options?: unknown, callback?: unknown) => boolean} */
    send: (message, handle, options, callback) => channel.send(message, handle, options, callback),
    disconnect: () => channel.disconnect(),
  });
  // The old name of `channel`.
  Object.defineProperty(target, "_channel", { configurable: true, get: () => target.channel });
  return channel.control;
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
  const pipe = new Pipe(true);
  pipe.open(Number(fd));
  const control = attachChannel(process, pipe, mode);
  const counts = (/** @type {unknown} */ event) => event === "message" || event === "disconnect";
  process.on("newListener", (/** @type {unknown} */ event) => counts(event) && control.refCounted());
  process.on("removeListener", (/** @type {unknown} */ event) => counts(event) && control.unrefCounted());
  if (Object.hasOwn(process.env, "NODE_UNIQUE_ID")) require("cluster");
}

module.exports = { attachChannel, connectToParent };
