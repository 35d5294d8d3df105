// Http2Stream: what the streams of clients and servers have in common.
"use strict";

const { Buffer } = require("buffer");
const { Duplex } = /** @type {any} */ (require("stream"));
const { deprecate, inspect } = /** @type {any} */ (require("util"));
const { constants } = require("internal/http2/constants");
const { http2Error, libraryError } = require("internal/http2/errors");
const { HeaderBlock } = require("internal/http2/headers");
const { StreamCore, toBytes } = require("internal/http2/stream_core");
const { BLOCK, BODY, CORE } = require("internal/http2/transport");
const { validateFunction, validateInteger, validateObject } = require("internal/validate");

/** @type {(stream: any) => StreamCore} */
const coreOf = (stream) => stream[CORE];

class Http2Stream extends Duplex {
  /**
   * @param {any} session
   * @param {Record<string, any>} [options]
   */
  constructor(session, { highWaterMark, readableHighWaterMark, writableHighWaterMark } = {}) {
    const sizes = { highWaterMark, readableHighWaterMark, writableHighWaterMark };
    super({ ...sizes, allowHalfOpen: true, decodeStrings: false, autoDestroy: false });
    const stream = /** @type {any} */ (this);
    const core = (stream[CORE] = new StreamCore(this, session[CORE]));
    // Nothing is read ahead until the program reads, which is how a server tells a body that nobody wants.
    stream._readableState.readingMore = true;
    stream.cork(); // Until it has an id.
    stream.once("finish", () => core.destroyIfDone());
  }

  /** @returns {void} */
  _read() {
    const core = coreOf(this);
    if (!core.didRead) this._readableState.readingMore = false;
    core.didRead = true;
    core.read();
  }

  /**
   * @param {any} chunk
   * @param {string} encoding
   * @param {Function} callback
   */
  _write(chunk, encoding, callback) {
    this.#send(toBytes(chunk, encoding), chunk.length, callback, { writev: false, data: chunk, encoding });
  }

  /**
   * @param {{chunk: any, encoding: string}[]} writes
   * @param {Function} callback
   */
  _writev(writes, callback) {
    const bytes = Buffer.concat(writes.map(({ chunk, encoding }) => toBytes(chunk, encoding)));
    const length = writes.reduce((total, { chunk }) => total + chunk.length, 0);
    const data = writes.every(({ chunk }) => typeof chunk !== "string") ? writes.map(({ chunk }) => chunk) : writes;
    this.#send(bytes, length, callback, { writev: true, data, encoding: "" });
  }

  /**
   * @param {Buffer} bytes
   * @param {number} length
   * @param {Function} callback
   * @param {object} description For the diagnostics channel.
   */
  #send(bytes, length, callback, description) {
    const core = coreOf(this);
    if (core.id === undefined) {
      this.once("ready", () => this.#send(bytes, length, callback, description));
      return;
    }
    if (!core.sentHeaders && !core.isClosed) /** @type {any} */ (this).respond?.();
    if (!core.session.isServer) core.publish("bodyChunkSent", description);
    core.write(bytes, length, callback);
  }

  /** @param {Function} callback */
  _final(callback) {
    const core = coreOf(this);
    if (core.id === undefined) {
      this.once("ready", () => this._final(callback));
      return;
    }
    if (!core.isSendingFile) core.endBody();
    if (!core.session.isServer) core.publish("bodySent");
    callback();
  }

  /**
   * @param {Error | null} error
   * @param {Function} callback
   */
  _destroy(error, callback) {
    callback(coreOf(this).destroy(error));
  }

  /**
   * @param {...any} parameters
   * @returns {this}
   */
  end(...parameters) {
    super.end(...parameters);
    coreOf(this).endBodyIfLast();
    return this;
  }

  /**
   * @param {number} [code]
   * @param {Function} [callback]
   */
  close(code = constants.NGHTTP2_NO_ERROR, callback = undefined) {
    validateInteger(code, "code", 0, 2 ** 32 - 1);
    if (callback !== undefined) validateFunction(callback, "callback");
    if (coreOf(this).isClosed) return;
    if (callback) this.once("close", callback);
    coreOf(this).close(code);
  }

  /** @param {object} [headers] */
  sendTrailers(headers = {}) {
    const core = coreOf(this);
    if (this.destroyed || core.isGone) throw http2Error("INVALID_STREAM");
    if (core.sentTrailers) throw http2Error("TRAILERS_ALREADY_SENT");
    if (!core.wantsTrailers) throw http2Error("TRAILERS_NOT_READY");
    validateObject(headers, "headers");
    const block = new HeaderBlock(headers);
    const encoded = encodeFor(core, block, []);
    core.sentTrailers = block.toObject();
    core.owesTrailers = false;
    if (submitBlock(core, BLOCK.TRAILERS, encoded) >= 0) core.destroyIfDone();
  }

  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {this}
   */
  setTimeout(delay, listener) {
    coreOf(this).timer.set(delay, listener);
    return this;
  }

  /**
   * @this {any}
   * @param {number} depth
   * @param {object} options
   * @returns {unknown}
   */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options) {
    if (depth < 0) return this;
    const { id = "<pending>", closed, destroyed, state, _readableState, _writableState } = this;
    const shown = { id, closed, destroyed, state, readableState: _readableState, writableState: _writableState };
    return `Http2Stream ${inspect(shown, { ...options, depth })}`;
  }
}

/** @type {any} */ (Http2Stream.prototype).priority = deprecate(
  /** @this {any} */
  function priority() {
    if (this.destroyed) throw http2Error("INVALID_STREAM");
  },
  "http2Stream.priority is longer supported after priority signalling was deprecated in RFC 9113",
  "DEP0194",
);

/**
 * @param {StreamCore} core
 * @param {HeaderBlock} block
 * @param {string[]} pseudoHeaders
 * @returns {unknown[]}
 */
function encodeFor(core, block, pseudoHeaders) {
  return block.encode(pseudoHeaders, core.session.options.strictSingleValueFields);
}

/**
 * @param {StreamCore} core
 * @param {number} kind
 * @param {unknown[]} encoded
 * @param {number} [body]
 * @returns {number} Negative if it failed, which destroys the stream.
 */
function submitBlock(core, kind, encoded, body = BODY.NONE) {
  core.touch();
  const result = core.transport.submit("headers", core.id, kind, ...encoded, body);
  if (result < 0) core.owner.destroy(libraryError(result));
  return result;
}

/** @type {Record<string, (core: StreamCore) => unknown>} */
const PROPERTIES = {
  id: (core) => core.id,
  pending: (core) => core.id === undefined,
  session: (core) => (core.owner.destroyed ? undefined : core.session.session),
  aborted: (core) => core.isAborted,
  closed: (core) => core.isClosed,
  rstCode: (core) => core.rstCode,
  bufferSize: (core) => core.owner.writableLength,
  endAfterHeaders: (core) => core.endAfterHeaders,
  headRequest: (core) => core.isHeadRequest,
  headersSent: (core) => core.sentHeaders !== undefined,
  sentHeaders: (core) => core.sentHeaders?.toObject(),
  sentInfoHeaders: (core) => core.sentInfoHeaders,
  sentTrailers: (core) => core.sentTrailers,
  state(core) {
    const numbers = core.id === undefined || core.owner.destroyed ? undefined : core.transport.stateOf(core.id);
    if (!numbers) return {};
    const [state, localClose, remoteClose, localWindowSize] = numbers;
    // RFC 9113 did away with priorities, so every stream has the default one.
    const priority = { weight: constants.NGHTTP2_DEFAULT_WEIGHT, sumDependencyWeight: 0 };
    return { state, ...priority, localClose, remoteClose, localWindowSize };
  },
};
for (const [name, read] of Object.entries(PROPERTIES)) {
  Object.defineProperty(Http2Stream.prototype, name, {
    configurable: true,
    get() {
      return read(this[CORE]);
    },
  });
}

module.exports = { Http2Stream, coreOf, encodeFor, submitBlock };
