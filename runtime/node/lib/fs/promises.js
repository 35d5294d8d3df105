// node:fs/promises: the promise forms of the operations in internal/fs, and FileHandle.
// @ts-nocheck
"use strict";

const { fs: constants } = require("native:constants");
const EventEmitter = require("events");
const operations = require("internal/fs/operations");
const trees = require("internal/fs/trees");
const { runPromise } = require("internal/fs/steps");
const { toOptions } = require("internal/fs/arguments");

const PATH_OPERATIONS = [
  "access",
  "chmod",
  "chown",
  "copyFile",
  "lchown",
  "link",
  "lstat",
  "lutimes",
  "mkdtemp",
  "readFile",
  "readlink",
  "realpath",
  "rename",
  "stat",
  "statfs",
  "symlink",
  "truncate",
  "unlink",
  "utimes",
];
// Each method of a FileHandle, and the operation that it applies to its descriptor.
const HANDLE_OPERATIONS = {
  chmod: "fchmod",
  chown: "fchown",
  datasync: "fdatasync",
  read: "read",
  readFile: "readFile",
  readv: "readv",
  stat: "fstat",
  sync: "fsync",
  truncate: "ftruncate",
  utimes: "futimes",
  write: "write",
  writev: "writev",
};

/**
 * Unlike the other forms, this one takes iterables and streams too.
 * @param {"writeFile" | "appendFile"} name
 * @returns {Function}
 */
function writingPieces(name) {
  return async (file, data, given) => {
    const isPieces =
      typeof data !== "string" &&
      !ArrayBuffer.isView(data) &&
      (data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]);
    if (!isPieces) return runPromise(operations[name](file, data, given));
    const options = toOptions(given);
    const handle = file instanceof FileHandle ? file : await exports.open(file, options.flag ?? name[0], options.mode);
    try {
      for await (const piece of data) await runPromise(operations[name](handle, piece, options));
    } finally {
      if (handle !== file) await handle.close();
    }
    return undefined;
  };
}

class FileHandle extends EventEmitter {
  /** @param {number} fd */
  constructor(fd) {
    super();
    this.fd = fd;
  }

  /** @returns {Promise<void>} */
  async close() {
    const { fd } = this;
    if (fd < 0) return;
    this.fd = -1;
    this.emit("close");
    await runPromise(operations.close(fd));
  }

  /**
   * @param {unknown} data
   * @param {string | object} [options]
   * @returns {Promise<void>}
   */
  writeFile(data, options) {
    return exports.writeFile(this, data, options);
  }

  /**
   * @param {object} [options]
   * @returns {object}
   */
  createReadStream(options) {
    return require("fs").createReadStream(null, { ...options, fd: this });
  }

  /**
   * @param {object} [options]
   * @returns {object}
   */
  createWriteStream(options) {
    return require("fs").createWriteStream(null, { ...options, fd: this });
  }

  /**
   * @param {object} [options]
   * @returns {object}
   */
  readLines(options) {
    return require("readline").createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }
}
FileHandle.prototype.appendFile = FileHandle.prototype.writeFile;
FileHandle.prototype[Symbol.asyncDispose] = FileHandle.prototype.close;
for (const [method, name] of Object.entries(HANDLE_OPERATIONS)) {
  FileHandle.prototype[method] = async function (...parameters) {
    if (this.fd < 0) throw Object.assign(new Error("file closed"), { code: "EBADF", syscall: name });
    return runPromise(operations[name](this.fd, ...parameters));
  };
}

for (const name of [...PATH_OPERATIONS, ...Object.keys(trees)]) {
  const operation = operations[name] ?? trees[name];
  exports[name] = { [name]: (...parameters) => runPromise(operation(...parameters)) }[name];
}

Object.assign(exports, {
  constants,
  writeFile: writingPieces("writeFile"),
  appendFile: writingPieces("appendFile"),
  open: async (path, flags, mode) => new FileHandle(await runPromise(operations.open(path, flags, mode))),

  /**
   * @param {string} path
   * @param {object} [options]
   * @returns {AsyncGenerator<{eventType: string, filename: string}>}
   */
  async *watch(path, options) {
    const watcher = require("fs").watch(path, options);
    try {
      for await (const [eventType, filename] of EventEmitter.on(watcher, "change", { signal: options?.signal }))
        yield { eventType, filename };
    } finally {
      watcher.close();
    }
  },
});
