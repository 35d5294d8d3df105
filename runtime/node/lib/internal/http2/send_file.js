// respondWithFile and respondWithFD.
"use strict";

const { Buffer } = require("buffer");
const fs = /** @type {any} */ (require("fs"));
const { invalidArgType, invalidArgValue } = require("internal/errors");
const { constants } = require("internal/http2/constants");
const { http2Error } = require("internal/http2/errors");
const { HeaderBlock } = require("internal/http2/headers");
const { BODILESS_STATUSES, prepareResponse, sendResponse } = require("internal/http2/server_stream");
const { coreOf } = require("internal/http2/stream");

const PIECE_SIZE = 64 * 1024;
const OPTION_TYPES = { offset: "number", length: "number", statCheck: "function" };

/**
 * @param {any} stream
 * @param {object | undefined} headers
 * @param {Record<string, any>} options
 * @returns {HeaderBlock}
 */
function prepare(stream, headers, options) {
  const block = prepareResponse(stream, headers, options);
  for (const [name, type] of Object.entries(OPTION_TYPES)) {
    if (options[name] !== undefined && typeof options[name] !== type)
      throw invalidArgValue(`options.${name}`, options[name]);
  }
  const status = Number(block.get(":status"));
  if (BODILESS_STATUSES.includes(status) || stream.headRequest) throw http2Error("PAYLOAD_FORBIDDEN", status);
  return block;
}

/**
 * Sends the headers, and then the file a piece at a time, as fast as flow control allows.
 * @param {any} stream
 * @param {number} descriptor
 * @param {HeaderBlock} block
 * @param {Record<string, any>} options A negative offset means the file's own position, and a negative length all.
 * @param {() => void} release
 */
function send(stream, descriptor, block, { offset = -1, length = -1, waitForTrailers }, release) {
  const core = coreOf(stream);
  try {
    if (stream.destroyed || stream.closed || !sendResponse(stream, block, { waitForTrailers })) return release();
  } catch (error) {
    release();
    return stream.destroy(error);
  }
  core.isSendingFile = true;
  stream.end();
  const finish = (/** @type {unknown} */ error) => {
    release();
    core.isSendingFile = false;
    if (error) return stream.close(constants.NGHTTP2_INTERNAL_ERROR);
    core.endBody();
    return core.destroyIfDone();
  };
  const next = (/** @type {number} */ sent) => {
    const size = length < 0 ? PIECE_SIZE : Math.min(PIECE_SIZE, length - sent);
    if (size === 0 || stream.destroyed || core.isGone) return finish(null);
    const piece = /** @type {any} */ (Buffer.allocUnsafe(size));
    const onRead = (/** @type {unknown} */ error, /** @type {number} */ count) =>
      error || count === 0 ? finish(error) : core.write(piece.subarray(0, count), count, () => next(sent + count));
    try {
      return fs.read(descriptor, piece, 0, size, offset < 0 ? null : offset + sent, onRead);
    } catch (error) {
      return finish(error);
    }
  };
  return next(0);
}

/**
 * @param {any} stream
 * @param {HeaderBlock} block
 * @param {object} stats
 * @param {Record<string, any>} options
 * @returns {HeaderBlock | undefined} The headers as `statCheck` leaves them, unless it calls the response off.
 */
function consult(stream, block, stats, { statCheck, offset = 0, length = -1 }) {
  if (!statCheck) return block;
  const headers = block.toObject();
  const isCalledOff = statCheck.call(stream, stats, headers, { offset, length }) === false || stream.headersSent;
  return isCalledOff ? undefined : new HeaderBlock(headers);
}

/**
 * @param {any} stream
 * @param {any} file
 * @param {object | undefined} headers
 * @param {Record<string, any>} options
 */
function respondWithDescriptor(stream, file, headers, options) {
  const block = prepare(stream, headers, options);
  const descriptor = typeof file?.createReadStream === "function" ? file.fd : file;
  if (typeof descriptor !== "number") throw invalidArgType("fd", ["number", "FileHandle"], file);
  const start = (/** @type {HeaderBlock | undefined} */ checked) =>
    checked && send(stream, descriptor, checked, { ...options, offset: options.offset ?? 0 }, () => {});
  if (!options.statCheck) {
    start(block);
    return;
  }
  fs.fstat(descriptor, (/** @type {any} */ error, /** @type {any} */ stats) => {
    if (error) stream.destroy(error);
    else if (!stream.destroyed && !stream.closed) start(consult(stream, block, stats, options));
  });
}

/**
 * @param {any} stats
 * @param {Record<string, any>} options
 * @returns {Error | undefined}
 */
function whyUnsendable(stats, { offset = -1, length = -1 }) {
  if (stats.isDirectory()) return http2Error("SEND_FILE");
  return !stats.isFile() && (offset >= 0 || length >= 0) ? http2Error("SEND_FILE_NOSEEK") : undefined;
}

/**
 * @param {any} stream
 * @param {any} path
 * @param {object | undefined} headers
 * @param {Record<string, any>} options
 */
function respondWithPath(stream, path, headers, options) {
  const block = prepare(stream, headers, options);
  const fail = (/** @type {Error} */ error) => (options.onError ? options.onError(error) : stream.destroy(error));
  fs.open(path, "r", (/** @type {any} */ openError, /** @type {number} */ descriptor) => {
    if (openError) return fail(openError);
    const release = () => fs.close(descriptor, () => {});
    return fs.fstat(descriptor, (/** @type {any} */ statError, /** @type {any} */ stats) => {
      const error = statError ?? whyUnsendable(stats, options);
      let checked;
      try {
        if (!error && !stream.destroyed && !stream.closed) checked = consult(stream, block, stats, options);
      } finally {
        if (!checked) release();
      }
      if (!checked) return error && fail(error);
      if (!stats.isFile()) return send(stream, descriptor, checked, options, release);
      const offset = Math.max(options.offset ?? 0, 0);
      const length = Math.max(Math.min(stats.size - offset, options.length >= 0 ? options.length : Infinity), 0);
      checked.set("content-length", length);
      return send(stream, descriptor, checked, { ...options, offset, length }, release);
    });
  });
}

module.exports = { respondWithDescriptor, respondWithPath };
