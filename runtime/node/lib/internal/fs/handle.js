// The FileHandle of node:fs/promises.
"use strict";

const native = require("native:fs");
/** @type {any} */
const EventEmitter = require("events");
const { contents, writingWholeFile } = require("internal/fs/contents");
const { operations } = require("internal/fs/operations");
const { runPromise } = require("internal/fs/steps");
const { toSwitch } = require("internal/fs/arguments");
const { validateObject } = require("internal/validate");

const WEB_CHUNK_SIZE = 16384;

// Each method, the system call that it names when the file is closed, and what it does with the descriptor.
/** @type {Record<string, [string, Function]>} */
const METHODS = {
  appendFile: ["writeFile", writingWholeFile("a", true)],
  chmod: ["fchmod", operations.fchmod],
  chown: ["fchown", operations.fchown],
  datasync: ["fdatasync", operations.fdatasync],
  read: ["read", contents.read],
  readFile: ["readFile", contents.readFile],
  readv: ["readv", contents.readv],
  stat: ["fstat", operations.fstat],
  sync: ["fsync", operations.fsync],
  truncate: ["ftruncate", operations.ftruncate],
  utimes: ["futimes", operations.futimes],
  write: ["write", contents.write],
  writeFile: ["writeFile", writingWholeFile("w", true)],
  writev: ["writev", contents.writev],
};

/** @type {WeakSet<object>} */
const transferred = new WeakSet();

const abandoned = new FinalizationRegistry((/** @type {number} */ fd) => {
  native.close(undefined, fd);
  process.emitWarning(`Closing file descriptor ${fd} on garbage collection`);
  require("internal/deprecated_call").warnOnce(
    "DEP0137",
    "Closing a FileHandle object on garbage collection is deprecated. Please close FileHandle objects explicitly " +
      "using FileHandle.prototype.close(). In the future, an error will be thrown if a file descriptor is closed " +
      "during garbage collection.",
  );
});

/**
 * @param {string} reason
 * @returns {Error}
 */
const invalidState = (reason) =>
  require("internal/errors").codedError(Error, "ERR_INVALID_STATE", `Invalid state: The FileHandle is ${reason}`);

class FileHandle extends EventEmitter {
  #fd;
  #users = 0; // Calls in progress and streams. Closing waits for them, or they would use another file's descriptor.
  /** @type {(() => void) | undefined} */
  #onUnused;
  /** @type {Promise<void> | undefined} */
  #closing;
  #hasWebStream = false;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
    abandoned.register(this, fd, this);
  }

  /** @returns {number} */
  get fd() {
    return this.#fd;
  }

  /**
   * Keeps a handle's descriptor open.
   * @param {FileHandle} handle
   * @returns {() => void} Lets it go. To be called once.
   */
  static hold(handle) {
    handle.#users++;
    return () => --handle.#users === 0 && handle.#onUnused?.();
  }

  /**
   * @param {FileHandle} handle
   * @returns {boolean}
   */
  static isIdle(handle) {
    return handle.#users === 0 && handle.#fd >= 0;
  }

  /**
   * @param {FileHandle} handle
   * @returns {number} Its descriptor, which is now the caller's.
   */
  static surrender(handle) {
    return handle.#takeDescriptor();
  }

  /** @returns {number} */
  #takeDescriptor() {
    const fd = this.#fd;
    this.#fd = -1;
    abandoned.unregister(this);
    return fd;
  }

  // It is bound, since programs pass it on alone.
  close = () => {
    if (this.#closing || this.#fd < 0) return this.#closing?.catch(() => {}) ?? Promise.resolve();
    this.#closing = new Promise((resolve) => {
      this.#onUnused = () => this.#fd >= 0 && resolve(runPromise(operations.close(this.#takeDescriptor())));
    });
    if (this.#users === 0) this.#onUnused?.();
    this.emit("close");
    return this.#closing;
  };

  /** @returns {Promise<void>} */
  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /**
   * @param {object} [options]
   * @returns {object}
   */
  createReadStream(options) {
    return require("internal/fs/streams").ReadStream(undefined, { ...options, fd: this });
  }

  /**
   * @param {object} [options]
   * @returns {object}
   */
  createWriteStream(options) {
    return require("internal/fs/streams").WriteStream(undefined, { ...options, fd: this });
  }

  /**
   * @param {object} [options]
   * @returns {object}
   */
  readLines(options) {
    return require("readline").createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  /**
   * @param {{autoClose?: boolean, type?: string}} [options]
   * @returns {object}
   */
  readableWebStream(options = {}) {
    if (this.#closing || this.#fd < 0) throw invalidState(this.#fd < 0 ? "closed" : "closing");
    if (this.#hasWebStream) throw invalidState("locked");
    validateObject(options, "options");
    const autoClose = toSwitch(options, "autoClose");
    if ((options.type ?? "bytes") !== "bytes") {
      // The misspelling is Node's, and programs filter warnings by their text.
      process.emitWarning(
        'A non-"bytes" options.type has no effect. A byte-oriented steam is always created.',
        "ExperimentalWarning",
      );
    }
    this.#hasWebStream = true;
    const release = FileHandle.hold(this);
    let isOver = false;
    /** @param {any} [controller] Of a stream that is still open. */
    const finish = (controller) => {
      if (isOver) return undefined;
      isOver = true;
      controller?.close();
      controller?.byobRequest?.respond(0);
      release();
      return autoClose ? this.close() : undefined;
    };
    const { ReadableStream } = /** @type {any} */ (require("stream/web"));
    return new ReadableStream({
      type: "bytes",
      autoAllocateChunkSize: WEB_CHUNK_SIZE,
      start: (/** @type {any} */ controller) => void this.once("close", () => finish(controller)),
      pull: async (/** @type {any} */ controller) => {
        const { bytesRead } = await this.read(controller.byobRequest.view).catch(async (/** @type {Error} */ error) => {
          await finish();
          throw error;
        });
        if (bytesRead === 0) await finish(controller);
        else if (!isOver) controller.byobRequest.respond(bytesRead);
      },
      cancel: () => finish(),
    });
  }
}

for (const [method, [syscall, operation]] of Object.entries(METHODS)) {
  const { [method]: implementation } = {
    /** @param {...unknown} parameters */
    async [method](...parameters) {
      const handle = /** @type {any} */ (this);
      if (handle.fd < 0) {
        const message = transferred.has(handle) ? "The FileHandle has been transferred" : "file closed";
        throw Object.assign(new Error(message), { code: "EBADF", syscall });
      }
      const release = FileHandle.hold(handle);
      try {
        return await runPromise(operation(handle.fd, ...parameters));
      } finally {
        release();
      }
    },
  };
  require("internal/lazy").defineHidden(FileHandle.prototype, method, implementation);
}

Object.defineProperty(FileHandle.prototype, Symbol.for("typescope.clone"), {
  value: {
    module: "internal/fs/handle",
    name: "reviveFileHandle",
    /** @param {FileHandle} handle */
    checkTransfer(handle) {
      if (FileHandle.isIdle(handle)) return;
      throw require("internal/worker/clone").cloneError("Cannot transfer FileHandle while in use");
    },
    /** @param {FileHandle} handle */
    transfer(handle) {
      transferred.add(handle);
      // In a parcel, the descriptor is closed if nobody receives it, and is not if the sending worker ends.
      return { data: require("native:clone").wrapDescriptor(FileHandle.surrender(handle)) };
    },
  },
});

/** @param {object} parcel */
const reviveFileHandle = (parcel) => new FileHandle(require("native:clone").unwrapDescriptor(parcel));

module.exports = { FileHandle, reviveFileHandle };
