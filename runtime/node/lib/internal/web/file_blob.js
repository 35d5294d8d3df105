// fs.openAsBlob: a Blob whose bytes stay in a file. Reading it fails once the file has changed.
"use strict";

const fs = /** @type {any} */ (require("fs"));
const { blobFromPieces } = require("internal/web/blob");
const { validateObject, validateString } = require("internal/validate");

const CHUNK_SIZE = 64 * 1024;

/**
 * @param {{path: string, stats: any}} file The stats are those at the time of opening.
 * @param {number} start
 * @param {number} end
 * @returns {AsyncGenerator<Uint8Array>}
 */
async function* readRange({ path, stats }, start, end) {
  let handle;
  try {
    handle = await fs.promises.open(path);
    let position = start;
    do {
      const chunk = new Uint8Array(Math.min(CHUNK_SIZE, end - position));
      const { bytesRead } = await handle.read(chunk, 0, chunk.length, position);
      const now = await handle.stat();
      if (now.size !== stats.size || now.mtimeMs !== stats.mtimeMs || bytesRead < chunk.length) {
        throw new Error("The file has changed");
      }
      position += bytesRead;
      if (bytesRead > 0) yield chunk;
    } while (position < end);
  } catch (cause) {
    const { DOMException } = require("internal/web/dom_exception");
    throw new DOMException("The blob could not be read", { name: "NotReadableError", cause });
  } finally {
    await handle?.close();
  }
}

/**
 * @param {{path: string, stats: any}} file
 * @param {number} start
 * @param {number} end
 * @returns {import("internal/web/blob").Remote}
 */
function pieceOf(file, start, end) {
  return {
    length: end - start,
    subarray: (from, to) => pieceOf(file, start + from, start + to),
    read: () => readRange(file, start, end),
  };
}

/**
 * @param {string | Buffer | URL} path
 * @param {{type?: string}} [options]
 * @returns {Promise<object>}
 */
exports.openAsBlob = function openAsBlob(path, options = {}) {
  validateObject(options, "options");
  const type = options.type ?? "";
  validateString(type, "options.type");
  const file = { path: fs.realpathSync(path), stats: fs.statSync(path) };
  return Promise.resolve(blobFromPieces([pieceOf(file, 0, file.stats.size)], type));
};
