// ServerHttp2Stream: answers a request, and promises others.
"use strict";

const { currentDate } = require("internal/http/syntax");
const { constants } = require("internal/http2/constants");
const { http2Error, libraryError } = require("internal/http2/errors");
const { HeaderBlock, PSEUDO_HEADERS } = require("internal/http2/headers");
const { Http2Stream, coreOf, encodeFor, submitBlock } = require("internal/http2/stream");
const { BLOCK, BODY } = require("internal/http2/transport");
const { nextTick } = require("internal/ticks");
const { validateFunction, validateObject } = require("internal/validate");

const BODILESS_STATUSES = [204, 205, 304];

/**
 * @param {any} stream
 * @param {object | undefined} headers
 * @param {Record<string, any>} options
 * @returns {HeaderBlock} With a status and a date.
 */
function prepareResponse(stream, headers, options) {
  if (stream.destroyed || stream.closed) throw http2Error("INVALID_STREAM");
  if (stream.headersSent) throw http2Error("HEADERS_SENT");
  validateObject(options, "options");
  const block = new HeaderBlock(headers ?? undefined);
  const status = block.get(":status") | 0 || 200;
  if (!block.isList || block.get(":status") === undefined) block.set(":status", status);
  if (status < 200 || status > 599) throw http2Error("STATUS_INVALID", status);
  if ((options.sendDate ?? true) && (block.get("date") ?? null) === null) block.set("date", currentDate());
  return block;
}

/**
 * @param {any} stream
 * @param {HeaderBlock} block
 * @param {Record<string, any>} options
 * @returns {boolean} Whether a body is to follow.
 */
function sendResponse(stream, block, { endStream, waitForTrailers }) {
  const core = coreOf(stream);
  const encoded = encodeFor(core, block, [":status"]);
  const isBodiless = endStream || core.isHeadRequest || BODILESS_STATUSES.includes(Number(block.get(":status")));
  const body = core.chooseBody({ endStream: isBodiless, waitForTrailers });
  core.sentHeaders = block;
  if (submitBlock(core, BLOCK.RESPONSE, encoded, body) < 0) return false;
  if (body === BODY.NONE) stream.end();
  else if (core.isBodyEnded) core.transport.submit("write", core.id, undefined, true);
  if (stream.writableFinished) core.destroyIfDone();
  core.publishSent("finish", { flags: body === BODY.NONE ? constants.NGHTTP2_FLAG_END_STREAM : 0 });
  return body !== BODY.NONE;
}

class ServerHttp2Stream extends Http2Stream {
  #request;

  /**
   * @param {any} session
   * @param {number} id
   * @param {Record<string, any>} headers Of the request.
   * @param {number} flags
   */
  constructor(session, id, headers, flags) {
    super(session);
    const core = coreOf(this);
    this.#request = { scheme: headers[":scheme"], authority: headers[":authority"] ?? headers.host };
    core.isHeadRequest = headers[":method"] === "HEAD";
    core.endAfterHeaders = Boolean(flags & constants.NGHTTP2_FLAG_END_STREAM);
    core.open(id);
    if (core.endAfterHeaders) this.push(null);
    if (core.isHeadRequest) this.end();
    core.publish("created", { headers });
    core.publish("start", { headers });
  }

  /** @returns {boolean} */
  get pushAllowed() {
    const { session, isClosed } = coreOf(this);
    return !this.destroyed && !isClosed && !session.isClosed && session.remoteSettings.enablePush;
  }

  /**
   * @param {object} [headers]
   * @param {Record<string, any>} [options]
   */
  respond(headers, options = {}) {
    sendResponse(this, prepareResponse(this, headers, options), options);
  }

  /**
   * @param {any} file A descriptor or a FileHandle.
   * @param {object} [headers]
   * @param {Record<string, any>} [options]
   */
  respondWithFD(file, headers, options = {}) {
    require("internal/http2/send_file").respondWithDescriptor(this, file, headers, options);
  }

  /**
   * @param {any} path
   * @param {object} [headers]
   * @param {Record<string, any>} [options]
   */
  respondWithFile(path, headers, options = {}) {
    require("internal/http2/send_file").respondWithPath(this, path, headers, options);
  }

  /** @param {object} [headers] */
  additionalHeaders(headers) {
    const core = coreOf(this);
    if (this.destroyed || core.isClosed) throw http2Error("INVALID_STREAM");
    if (core.sentHeaders) throw http2Error("HEADERS_AFTER_RESPOND");
    const block = new HeaderBlock(headers);
    if ((block.get(":status") ?? null) !== null) {
      const status = block.get(":status") | 0;
      if (status === 101) throw http2Error("STATUS_101");
      if (status < 100 || status > 199) throw http2Error("INVALID_INFO_STATUS", status);
      block.set(":status", status);
    }
    const encoded = encodeFor(core, block, [":status"]);
    (core.sentInfoHeaders ??= []).push(block.toObject());
    submitBlock(core, BLOCK.INFORMATION, encoded);
  }

  /**
   * @param {object} headers
   * @param {any} options
   * @param {any} [callback]
   */
  pushStream(headers, options, callback) {
    const core = coreOf(this);
    if (!this.pushAllowed) throw http2Error("PUSH_DISABLED");
    if (Number(core.id) % 2 === 0) throw http2Error("NESTED_PUSH");
    if (typeof options === "function") [options, callback] = [undefined, options];
    validateFunction(callback, "callback");
    if (options !== undefined) validateObject(options, "options");
    const block = new HeaderBlock(headers);
    block.ensure(":method", "GET");
    if (block.get("host") === undefined) block.ensure(":authority", this.#request.authority);
    block.ensure(":scheme", this.#request.scheme);
    block.ensure(":path", "/");
    core.touch();
    const id = core.transport.submit("headers", core.id, BLOCK.PROMISE, ...encodeFor(core, block, PSEUDO_HEADERS));
    if (id < 0) {
      nextTick(callback, libraryError(id));
      return;
    }
    const promised = block.toObject();
    const stream = new ServerHttp2Stream(core.session.session, id, promised, constants.NGHTTP2_FLAG_END_STREAM);
    if (options?.endStream) stream.end();
    nextTick(callback, null, stream, promised, 0);
  }
}

module.exports = { BODILESS_STATUSES, ServerHttp2Stream, prepareResponse, sendResponse };
