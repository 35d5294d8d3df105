// fs.openAsBlob: a Blob whose bytes stay in a file, and which cannot be read once that file has changed.
"use strict";

const { codedError } = require("internal/errors");
const { toPath } = require("internal/fs/arguments");
const { makeStats } = require("internal/fs/stats");
const { attempt, call, runPromise, runSync } = require("internal/fs/steps");
const { look } = require("internal/fs/trees");
const { validateObject, validateString } = require("internal/validate");

const CHUNK_SIZE = 64 * 1024;

/**
 * The file is open only meanwhile, so a reader that stops half way leaves nothing behind.
 * @param {string} path
 * @param {any} stats As they were when the Blob was made.
 * @param {Uint8Array} chunk To be filled.
 * @param {number} position
 * @returns {import("./steps").Steps} Whether it was filled from the unchanged file.
 */
function* readChunk(path, stats, chunk, position) {
  const fd = yield attempt("open", path, 0, 0);
  if (fd < 0) return false;
  try {
    const count = yield attempt("read", fd, chunk, 0, chunk.length, position);
    const now = makeStats(yield call("fstat", fd));
    return count === chunk.length && now.size === stats.size && now.mtimeMs === stats.mtimeMs;
  } finally {
    yield call("close", fd);
  }
}

/**
 * @param {string} path
 * @param {any} stats
 * @param {number} start
 * @param {number} end
 * @returns {import("../web/blob").Remote}
 */
function pieceOf(path, stats, start, end) {
  return {
    length: end - start,
    subarray: (from, to) => pieceOf(path, stats, start + from, start + to),
    async *read() {
      let position = start;
      do {
        const chunk = new Uint8Array(Math.min(CHUNK_SIZE, end - position));
        if (!(await runPromise(readChunk(path, stats, chunk, position))))
          throw new (require("internal/web/dom_exception").DOMException)(
            "The blob could not be read",
            "NotReadableError",
          );
        position += chunk.length;
        if (chunk.length > 0) yield chunk;
      } while (position < end);
    },
  };
}

/**
 * @param {unknown} given
 * @param {{type?: string}} [options]
 * @returns {Promise<Blob>}
 */
exports.openAsBlob = function openAsBlob(given, options = {}) {
  validateObject(options, "options");
  validateString(options.type || "", "options.type");
  const path = require("path").resolve(toPath(given));
  const stats = runSync(look("stat", path));
  if (!stats) throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", "Unable to open file as blob");
  const { blobFromPieces } = require("internal/web/blob");
  return Promise.resolve(blobFromPieces([pieceOf(path, stats, 0, stats.size)], options.type || ""));
};
