// v8.getHeapSnapshot and v8.writeHeapSnapshot.
"use strict";

const native = require("native:v8");

let lastNumber = 0;

/** @param {any} options */
function checkOptions(options = {}) {
  require("internal/validate").validateObject(options, "options");
  // The engine's own cells are always shown, and numbers have no cells.
  if (options.exposeNumericValues) throw require("internal/errors").notSupported("options.exposeNumericValues");
}

/**
 * @param {ArrayBuffer} snapshot
 * @returns {object}
 */
function streamOf(snapshot) {
  const stream = new (require("stream").Readable)({ read() {} });
  stream.push(require("buffer").Buffer.from(snapshot));
  stream.push(null);
  return stream;
}

/** @returns {string} As Node's: the local time, the process, the thread and a count. */
function defaultName() {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const time = local.slice(0, 19).replace(/[-:]/g, "").replace("T", ".");
  const threadId = require("native:process").launch.thread?.id ?? 0;
  const number = `${++lastNumber}`.padStart(3, "0");
  return `Heap.${time}.${process.pid}.${threadId}.${number}.heapsnapshot`;
}

/**
 * @param {object} [options]
 * @returns {object}
 */
function getHeapSnapshot(options) {
  checkOptions(options);
  return streamOf(native.heapSnapshot());
}

/**
 * @param {string | URL} [filename]
 * @param {object} [options]
 * @returns {string | URL}
 */
function writeHeapSnapshot(filename = defaultName(), options = undefined) {
  checkOptions(options);
  const fs = /** @type {any} */ (require("fs"));
  const fd = fs.openSync(filename, "w", 0o600); // It holds all of the program's data.
  try {
    fs.writeFileSync(fd, new Uint8Array(native.heapSnapshot()));
  } finally {
    fs.closeSync(fd);
  }
  return filename;
}

module.exports = { checkOptions, getHeapSnapshot, streamOf, writeHeapSnapshot };
