// ServerHttp2Session.
"use strict";

const { Buffer } = require("buffer");
const { codedError, invalidArgType } = require("internal/errors");
const { http2Error } = require("internal/http2/errors");
const { ServerHttp2Stream } = require("internal/http2/server_stream");
const { Http2Session } = require("internal/http2/session");
const { CORE } = require("internal/http2/transport");
const { refuseRange, validateString } = require("internal/validate");

const LARGEST_PAYLOAD = 16382;

/**
 * @param {any} given A URL, as text or as an object.
 * @returns {unknown}
 */
function originOf(given) {
  return typeof given === "string" ? new URL(given).origin : typeof given === "object" && given ? given.origin : given;
}

class ServerHttp2Session extends Http2Session {
  #server;

  /**
   * @param {Record<string, any>} options
   * @param {any} socket
   * @param {object} [server]
   */
  constructor(options, socket, server) {
    super(true, options, socket);
    this.#server = server;
    /** @type {(id: number, headers: object, flags: number) => object} */
    const accept = (id, headers, flags) => new ServerHttp2Stream(this, id, headers, flags);
    /** @type {any} */ (this)[CORE].acceptStream = accept;
  }

  /** @returns {object | undefined} */
  get server() {
    return this.#server;
  }

  /**
   * @param {string} alt
   * @param {any} originOrStream
   */
  altsvc(alt, originOrStream) {
    const core = /** @type {any} */ (this)[CORE];
    core.use();
    validateString(alt, "alt");
    if (!/^[\t\x20-\x5b\x5d-\x7e\x80-\xff]*$/.test(alt))
      throw codedError(TypeError, "ERR_INVALID_CHAR", "Invalid character in alt");
    const isStream = typeof originOrStream === "number";
    const origin = isStream ? "" : originOf(originOrStream);
    if (isStream && (originOrStream >>> 0 !== originOrStream || originOrStream === 0))
      refuseRange("originOrStream", `> 0 && < ${2 ** 32}`, originOrStream);
    if (typeof origin !== "string")
      throw invalidArgType("originOrStream", ["string", "number", "URL", "object"], originOrStream);
    if (!isStream && (origin === "null" || origin === "")) throw http2Error("ALTSVC_INVALID_ORIGIN");
    if (alt.length + origin.length > LARGEST_PAYLOAD) throw http2Error("ALTSVC_LENGTH");
    const stream = isStream ? originOrStream : 0;
    core.transport.submit("altsvc", stream, Buffer.from(origin, "latin1"), Buffer.from(alt, "latin1"));
  }

  /** @param {...any} given */
  origin(...given) {
    const core = /** @type {any} */ (this)[CORE];
    core.use();
    const origins = given.map(originOf).map((origin) => {
      validateString(origin, "origin");
      if (origin === "null") throw http2Error("INVALID_ORIGIN");
      return Buffer.from(String(origin), "latin1");
    });
    if (origins.reduce((total, { length }) => total + length + 2, 0) > LARGEST_PAYLOAD + 2)
      throw http2Error("ORIGIN_LENGTH");
    if (origins.length > 0) core.transport.submit("origin", ...origins);
  }
}

module.exports = { ServerHttp2Session };
