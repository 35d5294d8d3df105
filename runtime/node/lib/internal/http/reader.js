// Makes IncomingMessages from a connection's bytes.
"use strict";

const { HTTPParser, VERDICT, isLenient, methods } = require("internal/http/parser");

/**
 * @typedef {object} Owner
 * @property {any} Message The class of the messages.
 * @property {() => void} [onStart] The first byte of a message has come.
 * @property {(message: any, keepsAlive: boolean) => number} onHead Gives a verdict on what follows.
 * @property {(message: any) => void} onEnd
 * @property {(message: any, rest: Buffer) => void} onUpgrade The connection now speaks another protocol.
 * @property {(error: any) => void} onParseError
 */

const DEFAULT_MOST_HEADERS = 1000;

class MessageReader extends HTTPParser {
  /** @type {any} */
  socket = null;
  /** @type {any} The latest message. */
  incoming = null;
  /** @type {Owner | null} */
  #owner = null;
  /** @type {Record<string, any>} */
  #options = {};
  #isUpgrading = false;
  /** @type {Buffer[] | null} Set while it is parsing, for bytes that a listener causes to arrive. */
  #backlog = null;

  /**
   * @param {any} socket
   * @param {number} type
   * @param {Owner} owner
   * @param {Record<string, any>} options The server or the request.
   * @returns {this}
   */
  open(socket, type, owner, options) {
    this.initialize(type, undefined, options.maxHeaderSize, Number(options.insecureHTTPParser ?? isLenient()));
    this.socket = socket;
    this.#owner = owner;
    this.#options = options;
    this.#isUpgrading = false;
    socket.parser = this;
    return this;
  }

  /** Lets go of the connection. The reader may then serve another. */
  release() {
    if (this.#owner === null) return;
    this.socket.parser = this.socket = this.incoming = this.#owner = null;
    this.#options = {};
    this.free();
    if (this.#backlog === null) parsers.free(this);
  }

  /** @param {Buffer} bytes */
  feed(bytes) {
    if (this.#backlog !== null) return void this.#backlog.push(bytes);
    const backlog = (this.#backlog = [bytes]);
    try {
      while (this.#owner !== null && backlog.length > 0) this.#parse(/** @type {Buffer} */ (backlog.shift()), backlog);
    } finally {
      this.#backlog = null;
      if (this.#owner === null) parsers.free(this);
    }
    return undefined;
  }

  /**
   * @param {Buffer} bytes
   * @param {Buffer[]} backlog
   */
  #parse(bytes, backlog) {
    const outcome = this.execute(bytes);
    if (typeof outcome !== "number") {
      this.#owner?.onParseError(explainError(outcome, bytes));
    } else if (this.#isUpgrading) {
      const rest = bytes.subarray(outcome);
      this.#owner?.onUpgrade(this.incoming, backlog.length > 0 ? Buffer.concat([rest, ...backlog.splice(0)]) : rest);
    }
  }

  /** @returns {void} */
  [HTTPParser.kOnMessageBegin]() {
    this.#owner?.onStart?.();
  }

  /**
   * @param {number} major
   * @param {number} minor
   * @param {string[]} headers
   * @param {number | undefined} method
   * @param {string | undefined} url
   * @param {number | undefined} status
   * @param {string | undefined} reason
   * @param {boolean} upgrade
   * @param {boolean} keepsAlive
   * @returns {number}
   */
  [HTTPParser.kOnHeadersComplete](major, minor, headers, method, url, status, reason, upgrade, keepsAlive) {
    const owner = /** @type {Owner} */ (this.#owner);
    const message = (this.incoming = new owner.Message(this.socket));
    message.httpVersionMajor = major;
    message.httpVersionMinor = minor;
    message.httpVersion = major === 1 && minor === 1 ? "1.1" : `${major}.${minor}`;
    message.joinDuplicateHeaders = this.#options.joinDuplicateHeaders;
    message.upgrade = upgrade;
    if (method === undefined) {
      message.statusCode = status;
      message.statusMessage = reason;
    } else {
      message.method = methods[method];
      message.url = url;
    }
    const most = 2 * (this.#options.maxHeadersCount ?? DEFAULT_MOST_HEADERS);
    message._addHeaderLines(headers, most > 0 ? Math.min(most, headers.length) : headers.length);
    const verdict = owner.onHead(message, keepsAlive);
    this.#isUpgrading = verdict === VERDICT.UPGRADE;
    return verdict;
  }

  /** @param {Buffer} bytes */
  [HTTPParser.kOnBody](bytes) {
    const { incoming, socket } = this;
    if (!incoming._dumped && !incoming.push(bytes)) socket.pause();
  }

  /** @param {string[]} trailers */
  [HTTPParser.kOnHeaders](trailers) {
    this.incoming.complete = true;
    this.incoming._addHeaderLines(trailers, trailers.length);
  }

  /** @returns {void} */
  [HTTPParser.kOnMessageComplete]() {
    const { incoming, socket } = this;
    incoming.complete = true;
    this.#owner?.onEnd(incoming);
    incoming.push(null);
    if (!this.#isUpgrading) resumeReading(socket);
  }
}

/** Readers that wait for another connection. */
const parsers = {
  max: 1000,
  /** @type {MessageReader[]} */
  list: [],
  alloc: () => parsers.list.pop() ?? new MessageReader(),
  free: (/** @type {MessageReader} */ reader) => parsers.list.length < parsers.max && parsers.list.push(reader) > 0,
};

/**
 * @param {any} error As HTTPParser gives it.
 * @param {Buffer} [bytes]
 * @returns {Error}
 */
function explainError(error, bytes = Buffer.alloc(0)) {
  error.message = `Parse Error: ${error.reason}`;
  error.stack = error.stack?.replace("Parse Error", () => error.message);
  error.rawPacket = bytes;
  return error;
}

/** @param {any} socket Its `_paused` is set while a client is not reading the answers that it asked for. */
function resumeReading(socket) {
  if (socket && !socket._paused && socket.readable) socket.resume();
}

module.exports = { MessageReader, explainError, parsers, resumeReading };
