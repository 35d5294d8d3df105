// The life of a stream: its bytes in both directions, and how it closes. The program's Duplex is its `owner`.
"use strict";

const { AsyncResource } = require("async_hooks");
const { Buffer } = require("buffer");
const { channel } = require("diagnostics_channel");
const { setImmediate } = require("timers");
const { ERROR_NAMES, constants } = require("internal/http2/constants");
const { http2Error } = require("internal/http2/errors");
const { IdleTimer } = require("internal/http2/idle_timer");
const { StreamStatistics } = require("internal/http2/statistics");
const { BODY } = require("internal/http2/transport");
const { nextTick } = require("internal/ticks");

const { NGHTTP2_CANCEL, NGHTTP2_FLAG_END_STREAM, NGHTTP2_INTERNAL_ERROR, NGHTTP2_NO_ERROR } = constants;

/**
 * @param {string} side
 * @returns {Record<string, any>}
 */
function channelsOf(side) {
  const names = ["created", "start", "error", "finish", "close", "bodyChunkSent", "bodySent"];
  return Object.fromEntries(names.map((name) => [name, channel(`http2.${side}.stream.${name}`)]));
}
const CHANNELS = [channelsOf("client"), channelsOf("server")];

class StreamCore {
  /** @type {number | undefined} */
  id;
  /** @type {any} The HeaderBlock of the request or the response. */
  sentHeaders;
  /** @type {object[] | undefined} */
  sentInfoHeaders;
  /** @type {object | undefined} */
  sentTrailers;
  /** @type {any} Of the compatibility API. */
  request;
  /** @type {{length: number, callback: Function} | undefined} The write whose bytes have yet to leave. */
  writing;
  rstCode = NGHTTP2_NO_ERROR;
  unconsumedSize = 0;
  endAfterHeaders = false;
  isHeadRequest = false;
  isAborted = false;
  isClosed = false;
  /** The library has let go of it. */
  isGone = false;
  isReading = false;
  didRead = false;
  isBodyEnded = false;
  /** Something other than the Duplex is sending the body. */
  isSendingFile = false;
  hasResponse = false;
  owesTrailers = false;
  wantsTrailers = false;
  statistics = new StreamStatistics();
  scope = new AsyncResource("HTTP2STREAM");

  /**
   * @param {any} owner
   * @param {any} session Its SessionCore.
   */
  constructor(owner, session) {
    this.owner = owner;
    this.session = session;
    this.transport = session.transport;
    this.timer = new IdleTimer(owner);
    session.pendingStreams.add(this);
  }

  /**
   * @param {string} name Of a diagnostics channel.
   * @param {object} [details]
   */
  publish(name, details) {
    const target = CHANNELS[Number(this.session.isServer)][name];
    if (target.hasSubscribers) target.publish({ stream: this.owner, ...details });
  }

  /**
   * The same, with the headers that it has sent.
   * @param {string} name
   * @param {object} [details]
   */
  publishSent(name, details) {
    if (CHANNELS[Number(this.session.isServer)][name].hasSubscribers)
      this.publish(name, { headers: this.sentHeaders.toObject(), ...details });
  }

  /** @param {number} id */
  open(id) {
    this.id = id;
    this.session.pendingStreams.delete(this);
    this.session.streams.set(id, this);
    this.transport.statistics.addStream(this.session.streams.size);
    this.owner.uncork();
    this.owner.emit("ready");
  }

  /** @returns {void} */
  touch() {
    this.timer.touch();
    this.session.timer.touch();
  }

  /**
   * @param {{endStream?: unknown, waitForTrailers?: unknown}} options
   * @returns {number} The kind of body that they ask for.
   */
  chooseBody({ endStream, waitForTrailers }) {
    this.owesTrailers = Boolean(waitForTrailers && !endStream);
    return endStream ? BODY.NONE : waitForTrailers ? BODY.WITH_TRAILERS : BODY.PLAIN;
  }

  /**
   * Those that follow the block that opened it.
   * @param {Record<string, any>} headers
   * @param {number} flags
   * @param {string[]} raw
   */
  onHeaders(headers, flags, raw) {
    this.statistics.note("timeToFirstHeader");
    const status = headers[":status"];
    const isPushed = Number(this.id) % 2 === 0;
    let event = "trailers";
    if (!this.session.isServer && !this.hasResponse) event = status < 200 ? "headers" : isPushed ? "push" : "response";
    if (event === "response" || event === "push") {
      this.hasResponse = true;
      this.endAfterHeaders = Boolean(flags & NGHTTP2_FLAG_END_STREAM);
      this.publish("finish", { headers, flags });
    }
    if (status === 421 && this.session.origins) {
      const origin = `${this.sentHeaders?.get(":scheme")}://${this.sentHeaders?.get(":authority")}`;
      this.session.origins.delete(origin);
    }
    if (status === 100) this.owner.emit("continue");
    this.owner.emit(event, headers, flags, raw);
  }

  /** @param {Buffer} bytes */
  onData(bytes) {
    this.statistics.note("timeToFirstByte");
    this.statistics.counts.bytesRead += bytes.length;
    this.unconsumedSize += bytes.length;
    if (this.owner._readableState.ended) return;
    if (!this.scope.runInAsyncScope(this.owner.push, this.owner, bytes)) this.isReading = false;
    else if (this.isReading) this.read();
  }

  /** Opens the window by as much as has arrived. */
  read() {
    this.isReading = true;
    if (this.unconsumedSize > 0) this.transport.submit("consume", this.id, this.unconsumedSize);
    this.unconsumedSize = 0;
  }

  /** @returns {void} */
  onEnd() {
    this.scope.runInAsyncScope(this.owner.push, this.owner, null);
  }

  /**
   * @param {Buffer} bytes
   * @param {number} length As the Duplex counts it.
   * @param {Function} callback
   */
  write(bytes, length, callback) {
    this.touch();
    if (this.isGone || bytes.length === 0 || !this.transport.submit("write", this.id, bytes, false)) {
      nextTick(callback);
      return;
    }
    this.statistics.note("timeToFirstByteSent");
    this.statistics.counts.bytesWritten += bytes.length;
    this.writing = { length, callback };
    this.endBodyIfLast();
  }

  /** The last write then carries the flag END_STREAM, which saves a frame. */
  endBodyIfLast() {
    const { owner } = this;
    if (!this.isSendingFile && owner.writableEnded && owner.writableLength === this.writing?.length) this.endBody();
  }

  /** @returns {void} */
  endBody() {
    if (this.isBodyEnded) return;
    this.isBodyEnded = true;
    // A body that is cut short must not look whole.
    if (!this.isAborted || this.rstCode === NGHTTP2_NO_ERROR) this.transport.submit("write", this.id, undefined, true);
  }

  /** @param {Error} [error] */
  onWritten(error) {
    const { writing } = this;
    this.writing = undefined;
    writing?.callback(error);
  }

  /** @returns {void} */
  onWantTrailers() {
    if (this.isClosed && this.isAborted) return;
    this.wantsTrailers = true;
    if (!this.owner.emit("wantTrailers")) this.owner.sendTrailers({});
  }

  /** @param {number} code */
  markClosed(code) {
    const { owner } = this;
    this.isClosed = true;
    this.rstCode = code;
    this.timer.stop();
    owner.removeAllListeners("timeout");
    if (!owner.writableEnded) {
      this.isAborted = true;
      owner.emit("aborted");
      owner.end();
    }
    this.publish("close");
  }

  /** @param {number} code */
  close(code) {
    const { owner } = this;
    const letsWritesFinish = code === NGHTTP2_NO_ERROR && owner.writableEnded && !owner.writableFinished;
    this.markClosed(code);
    if (letsWritesFinish) {
      owner.once("finish", () => this.reset());
    } else if (this.id === undefined) {
      owner.push(null);
      owner.once("ready", () => this.reset());
    } else {
      this.reset();
    }
  }

  /** @returns {void} */
  reset() {
    if (this.isGone || this.id === undefined) return;
    // The library drops what a stream has queued once it is reset.
    this.transport.flush();
    this.transport.submit("reset", this.id, this.rstCode);
  }

  /** @param {number} code */
  onClose(code) {
    const { owner } = this;
    this.isGone = true;
    if (!this.isClosed) this.markClosed(code);
    if (!owner.readable || code !== NGHTTP2_NO_ERROR) {
      owner.destroy();
      return;
    }
    this.onWritten();
    owner.once("end", () => this.destroyIfDone());
    this.onEnd();
    if (this.isIgnored) owner.resume();
    else owner.read(0);
  }

  /** @returns {boolean} Whether it is a request whose body the server has shown no interest in. */
  get isIgnored() {
    return this.session.isServer && !this.didRead && this.owner.readableFlowing === null;
  }

  /** @returns {void} */
  destroyIfDone() {
    const { owner } = this;
    if (!owner.writableFinished || owner.destroyed) return;
    if (this.isGone && !owner.readable) owner.destroy();
    else if (this.sentHeaders && !this.owesTrailers && !this.isSendingFile && this.isIgnored)
      setImmediate(() => this.isIgnored && owner.close());
  }

  /**
   * @param {any} error
   * @returns {Error | null} The one to emit.
   */
  destroy(error) {
    const { session } = this;
    const ofSession = session.goawayCode || session.destroyCode;
    const ofError = error?.name === "AbortError" ? NGHTTP2_CANCEL : NGHTTP2_INTERNAL_ERROR;
    const code = error ? ofSession || ofError : this.isClosed ? this.rstCode : ofSession;
    if (!this.isClosed) this.markClosed(code);
    if (!session.isDestroyed) this.reset();
    this.owner.push(null);
    if (this.writing) nextTick(() => this.onWritten(canceledWrite()));
    if (!session.isDestroyed) this.transport.submit("forget", this.id);
    session.streams.delete(this.id);
    session.pendingStreams.delete(this);
    this.timer.stop();
    this.scope.emitDestroy();
    if (this.id !== undefined) this.statistics.publish(this.id, this.transport.statistics);
    const isClean = code === NGHTTP2_NO_ERROR || code === NGHTTP2_CANCEL;
    const outcome = error ?? (isClean ? null : http2Error("STREAM_ERROR", ERROR_NAMES[code] ?? code));
    if (outcome) this.publish("error", { error: outcome });
    nextTick(() => session.destroyIfDone());
    return outcome;
  }
}

/** @returns {Error} */
function canceledWrite() {
  return Object.assign(new Error("write ECANCELED"), { code: "ECANCELED", syscall: "write" });
}

/**
 * @param {any} chunk
 * @param {string} encoding
 * @returns {Buffer}
 */
function toBytes(chunk, encoding) {
  return typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk;
}

module.exports = { StreamCore, toBytes };
