// http2.connect, and the session and streams of a client.
"use strict";

const { addAbortListener } = /** @type {any} */ (require("events"));
const net = /** @type {any} */ (require("net"));
const { deprecate, promisify } = /** @type {any} */ (require("util"));
const { abortedBy, invalidArgType } = require("internal/errors");
const { http2Error } = require("internal/http2/errors");
const { HeaderBlock, PSEUDO_HEADERS } = require("internal/http2/headers");
const { Http2Session, validateSessionOptions } = require("internal/http2/session");
const { Http2Stream, coreOf, submitBlock } = require("internal/http2/stream");
const { BLOCK, CORE } = require("internal/http2/transport");
const validate = require("internal/validate");

const BODILESS_METHODS = ["GET", "HEAD", "DELETE"];
const warnOfWeight = deprecate(() => {}, "Priority signaling has been deprecated as of RFC 9113.", "DEP0194");

class ClientHttp2Stream extends Http2Stream {}

/**
 * @param {HeaderBlock} block
 * @param {{authority: string, scheme: string}} target
 * @returns {string} The method.
 */
function completeRequest(block, { authority, scheme }) {
  const method = block.ensure(":method", "GET");
  if (method === "CONNECT" && block.get(":protocol") === undefined) {
    if (block.get(":authority") === undefined) throw http2Error("CONNECT_AUTHORITY");
    if (block.get(":scheme") !== undefined) throw http2Error("CONNECT_SCHEME");
    if (block.get(":path") !== undefined) throw http2Error("CONNECT_PATH");
    return method;
  }
  if (block.get("host") === undefined) block.ensure(":authority", authority);
  block.ensure(":scheme", scheme);
  block.ensure(":path", "/");
  return method;
}

/** @param {Record<string, any>} options */
function validateRequestOptions(options) {
  validate.validateObject(options, "options");
  for (const name of ["endStream", "exclusive", "silent"])
    if (options[name] !== undefined) validate.validateBoolean(options[name], `options.${name}`);
  if (options.parent !== undefined) validate.validateInteger(options.parent, "options.parent", 0);
  if (options.weight !== undefined) warnOfWeight();
  validate.validateAbortSignal(options.signal, "options.signal");
}

/**
 * @param {any} stream
 * @param {AbortSignal} signal
 */
function destroyOnAbort(stream, signal) {
  if (signal.aborted) {
    stream.destroy(abortedBy(signal));
    return;
  }
  const listening = addAbortListener(signal, () => stream.destroy(abortedBy(signal)));
  stream.once("close", () => listening[Symbol.dispose]());
}

class ClientHttp2Session extends Http2Session {
  #target;

  /**
   * @param {Record<string, any>} options
   * @param {any} socket
   * @param {{authority: string, scheme: string}} target
   */
  constructor(options, socket, target) {
    super(false, options, socket);
    this.#target = target;
    /** @type {any} */ (this)[CORE].acceptStream = (/** @type {number} */ id, /** @type {any} */ headers) => {
      const stream = new ClientHttp2Stream(this);
      const core = coreOf(stream);
      core.open(id);
      core.publish("created", { headers });
      core.publish("start", { headers });
      return stream.end();
    };
  }

  /**
   * @param {object} [headers]
   * @param {Record<string, any>} [options]
   * @returns {ClientHttp2Stream}
   */
  request(headers, options = {}) {
    const session = /** @type {any} */ (this)[CORE];
    session.use();
    if (session.isClosed) throw http2Error("GOAWAY_SESSION");
    const block = new HeaderBlock(headers ?? undefined);
    const method = completeRequest(block, this.#target);
    validateRequestOptions(options);
    const encoded = block.encode(PSEUDO_HEADERS, session.options.strictSingleValueFields);
    const { endStream = BODILESS_METHODS.includes(method), waitForTrailers, signal } = options;

    const stream = new ClientHttp2Stream(this);
    const core = coreOf(stream);
    core.sentHeaders = block;
    core.isHeadRequest = method === "HEAD";
    const body = core.chooseBody({ endStream, waitForTrailers });
    if (endStream) stream.end();
    if (signal) destroyOnAbort(stream, signal);
    core.publishSent("created");
    session.whenReady(() => {
      if (stream.destroyed) return;
      if (session.isClosed) {
        stream.destroy(http2Error("GOAWAY_SESSION"));
        return;
      }
      const id = submitBlock(core, BLOCK.REQUEST, encoded, body);
      if (id < 0) return;
      core.open(id);
      core.publishSent("start");
    });
    return stream;
  }
}

/**
 * @param {string} protocol
 * @param {Record<string, any>} options With the host and the port.
 * @returns {any}
 */
function openSocket(protocol, options) {
  if (protocol === "http:") return net.connect(options);
  if (protocol !== "https:") throw http2Error("UNSUPPORTED_PROTOCOL", protocol);
  const servername = options.servername ?? (net.isIP(options.host) ? undefined : options.host);
  const ALPNProtocols = options.allowHTTP1 ? ["h2", "http/1.1"] : ["h2"];
  return /** @type {any} */ (require("tls")).connect({ ...options, servername, ALPNProtocols });
}

/**
 * @param {any} authority
 * @param {any} [given]
 * @param {Function} [listener]
 * @returns {ClientHttp2Session}
 */
function connect(authority, given, listener) {
  if (typeof given === "function") [given, listener] = [undefined, given];
  if (given !== undefined) validate.validateObject(given, "options");
  const options = { ...given };
  validateSessionOptions(options);
  const url = typeof authority === "string" ? new URL(authority) : authority;
  if (url === null || typeof url !== "object") throw invalidArgType("authority", ["string", "Object", "URL"], url);
  const protocol = url.protocol || options.protocol || "https:";
  const port = String(url.port || (protocol === "http:" ? 80 : 443));
  const host = (url.hostname || url.host || "localhost").replace(/^\[(.*)\]$/, "$1");
  const socket =
    typeof options.createConnection === "function"
      ? options.createConnection(url, options)
      : openSocket(protocol, { port, host, ...options });
  const name = options.servername || (net.isIPv6(host) ? `[${host}]` : host);
  const target = { authority: `${name}:${port}`, scheme: protocol.slice(0, -1) };
  const session = new ClientHttp2Session(options, socket, target);
  if (typeof listener === "function") session.once("connect", listener);
  return session;
}

/**
 * @param {any} authority
 * @param {any} [options]
 * @returns {Promise<any>} The session, once it is connected.
 */
function connectWithPromise(authority, options) {
  return new Promise((resolve, reject) => {
    const session = connect(authority, options, () => resolve(session.removeListener("error", reject)));
    session.once("error", reject);
  });
}

Object.defineProperty(connect, promisify.custom, {
  value: Object.defineProperty(connectWithPromise, "name", { value: "connect" }),
});

module.exports = { connect };
