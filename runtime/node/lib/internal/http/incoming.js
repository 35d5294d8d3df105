// http.IncomingMessage, and the reader that makes such messages from a connection's bytes.
// @ts-nocheck
"use strict";

const native = require("native:http");
const { Readable } = require("stream");

// Of these, only the first counts.
const SINGLE_HEADERS = new Set([
  "age",
  "authorization",
  "content-length",
  "content-type",
  "etag",
  "expires",
  "from",
  "host",
  "if-modified-since",
  "if-unmodified-since",
  "last-modified",
  "location",
  "max-forwards",
  "proxy-authorization",
  "referer",
  "retry-after",
  "server",
  "user-agent",
]);

/**
 * @param {string[]} raw Names and values in turn.
 * @returns {Record<string, string[]>}
 */
function groupHeaders(raw) {
  const groups = Object.create(null);
  for (let index = 0; index < raw.length; index += 2) (groups[raw[index].toLowerCase()] ??= []).push(raw[index + 1]);
  return groups;
}

/**
 * @param {string[]} raw
 * @returns {Record<string, string | string[]>}
 */
function joinHeaders(raw) {
  const join = (name, values) =>
    name === "set-cookie"
      ? values
      : SINGLE_HEADERS.has(name)
        ? values[0]
        : values.join(name === "cookie" ? "; " : ", ");
  return Object.fromEntries(Object.entries(groupHeaders(raw)).map(([name, values]) => [name, join(name, values)]));
}

/**
 * @constructor
 * @param {object} socket
 */
function IncomingMessage(socket) {
  Readable.call(this, { highWaterMark: socket?.readableHighWaterMark });
  Object.assign(this, {
    socket,
    httpVersionMajor: null,
    httpVersionMinor: null,
    httpVersion: null,
    complete: false,
    aborted: false,
    upgrade: null,
    headers: {},
    rawHeaders: [],
    trailers: {},
    rawTrailers: [],
    url: "",
    method: null,
    statusCode: null,
    statusMessage: null,
    _consuming: false,
    _dumped: false,
  });
}
Object.setPrototypeOf(IncomingMessage.prototype, Readable.prototype);
Object.setPrototypeOf(IncomingMessage, Readable);

Object.assign(IncomingMessage.prototype, {
  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {this}
   */
  setTimeout(delay, listener) {
    if (listener) this.on("timeout", listener);
    this.socket.setTimeout(delay);
    return this;
  },

  /** @returns {void} */
  _read() {
    this._consuming = true;
    if (this.socket?.readable && !this.complete) this.socket.resume();
  },

  /**
   * Discards the body, which nobody will read.
   * @returns {void}
   */
  _dump() {
    this._dumped = true;
    this.resume();
  },

  /**
   * @param {Error | null} error
   * @param {Function} callback
   */
  _destroy(error, callback) {
    if (!this.complete || !this.readableEnded) {
      this.aborted = true;
      this.emit("aborted");
      if (!this.complete) this.socket?.destroy();
    }
    callback(this.listenerCount("error") > 0 ? error : null);
  },
});
Object.defineProperties(IncomingMessage.prototype, {
  connection: {
    configurable: true,
    get() {
      return this.socket;
    },
    set(socket) {
      this.socket = socket;
    },
  },
  headersDistinct: {
    get() {
      return groupHeaders(this.rawHeaders);
    },
  },
});

/**
 * @param {string} text
 * @returns {string[]} The URL or reason, then the names and values.
 */
function splitLines(text) {
  return text.split("\n").map((line) => line.replace(/[ \t]+$/, ""));
}

/**
 * @param {string} message
 * @returns {Error}
 */
function connectionReset(message) {
  return Object.assign(new Error(message), { code: "ECONNRESET" });
}

class MessageReader {
  /**
   * The one whose body is being read.
   * @type {IncomingMessage | null}
   */
  message = null;
  expectsNoBody = false;
  isStopped = false;

  /**
   * `onHead` gets each message before its body. If it returns true, the connection now speaks another protocol, and
   * `onUpgrade` gets the bytes that follow.
   * @param {object} socket
   * @param {boolean} readsRequests
   * @param {{Message: Function, onHead: Function, onUpgrade: Function, onEnd?: Function, onError: Function}} owner
   */
  constructor(socket, readsRequests, owner) {
    Object.assign(this, { socket, readsRequests, owner, parser: native.create(readsRequests) });
  }

  /**
   * @param {any[]} head As native:http gives it.
   * @returns {boolean}
   */
  #begin([text, subject, major, minor, keepsAlive, upgrade]) {
    const message = (this.message = new this.owner.Message(this.socket));
    const [start, ...rawHeaders] = splitLines(text);
    Object.assign(message, {
      httpVersionMajor: major,
      httpVersionMinor: minor,
      httpVersion: `${major}.${minor}`,
      upgrade,
      rawHeaders,
    });
    Object.assign(
      message,
      this.readsRequests ? { method: subject, url: start } : { statusCode: subject, statusMessage: start },
    );
    message.headers = joinHeaders(rawHeaders);
    return this.owner.onHead(message, keepsAlive);
  }

  /** @param {string} text Any trailers. */
  #finish(text) {
    const { message } = this;
    this.message = null;
    message.rawTrailers = splitLines(text).slice(1);
    Object.assign(message, { trailers: joinHeaders(message.rawTrailers), complete: true });
    this.socket.resume();
    this.owner.onEnd?.(message);
    message.push(null);
  }

  /** @param {Buffer} bytes None mean that the connection has ended. */
  feed(bytes) {
    do {
      const [used, finding, ...details] = native.advance(this.parser, bytes, this.expectsNoBody);
      if (finding === "error") {
        this.isStopped = true;
        this.owner.onError(
          Object.assign(new Error(`Parse Error: ${details[1]}`), {
            code: details[0],
            reason: details[1],
            rawPacket: bytes,
          }),
        );
      } else if (finding === "head" && this.#begin(details)) {
        // The parser has stopped before the head's last line feed.
        this.isStopped = this.message.complete = true;
        this.message.push(null);
        this.owner.onUpgrade(this.message, bytes.subarray(used + 1));
      } else if (finding === "body" && !this.message._dumped && !this.message.push(bytes.subarray(...details))) {
        this.socket.pause();
      } else if (finding === "end") {
        this.#finish(details[0]);
      }
      bytes = bytes.subarray(used);
    } while (bytes.length > 0 && !this.isStopped);
  }
}

module.exports = { IncomingMessage, MessageReader, connectionReset };
