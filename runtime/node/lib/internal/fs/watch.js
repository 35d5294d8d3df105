// fs.watch, which the kernel tells of changes.
"use strict";

const native = require("native:watch");
const handles = require("native:handle");
const { errno, fs: constants } = require("native:constants");
/** @type {any} */
const EventEmitter = require("events");
const { checkAborted, encodeName, toOptions, toPath, toSwitch } = require("internal/fs/arguments");
const { failure, runSync } = require("internal/fs/steps");
const { listEntries, look } = require("internal/fs/trees");
const { nextTick } = require("internal/ticks");
const { refuseType, refuseValue, validateBoolean, validateInteger, validateObject } = require("internal/validate");

/**
 * @param {any} ignore A glob, a RegExp or a function, or a list of them.
 * @returns {(name: string) => boolean}
 */
function toFilter(ignore) {
  const tests = [ignore ?? []].flat().map((rule) => {
    if (typeof rule === "function") return rule;
    if (require("native:engine").classOf(rule) === "RegExp") return (/** @type {string} */ name) => rule.test(name);
    if (typeof rule !== "string") refuseType("options.ignore", ["string", "RegExp", "Function"], rule);
    if (rule === "") refuseValue("options.ignore", rule, "must be a non-empty string");
    return require("internal/packages/minimatch").filter(rule, { matchBase: true, nonegate: true, nocomment: true });
  });
  return (name) => tests.some((test) => test(name));
}

class FSWatcher extends EventEmitter {
  /** @type {Map<string, unknown>} Linux watches one folder at a time. The key is its path below the root. */
  #handles = new Map();
  #root;
  #options;
  #isIgnored;
  #isClosed = false;
  #keepsAlive = true;

  /**
   * @param {string} root
   * @param {Record<string, any>} options
   */
  constructor(root, options) {
    super();
    this.#root = root;
    this.#isIgnored = toFilter(options.ignore);
    this.#options = {
      encoding: options.encoding,
      recursive: options.recursive && runSync(look("stat", root))?.isDirectory(),
    };
    try {
      this.#add("", false);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /**
   * @param {string} below
   * @param {boolean} isNew Then what it holds already came too early for the kernel to tell of it.
   */
  #add(below, isNew) {
    const path = below ? `${this.#root}/${below}` : this.#root;
    const handle = native.start(
      path,
      (/** @type {string} */ type, /** @type {number} */ status, /** @type {string} */ name) => {
        if (type === "closed" || this.#handles.get(below) !== handle) return;
        if (status < 0) this.emit("error", failure(status, "watch", path));
        else this.#onChange(type, below, name);
      },
    );
    if (below && handle === -errno.ENOENT) return;
    if (typeof handle === "number") throw Object.assign(failure(handle, "watch", path), { filename: path });
    this.#handles.set(below, handle);
    if (!this.#keepsAlive) handles.unref(handle);
    for (const [name, type] of this.#options.recursive ? entriesIfPresent(path) : []) {
      const relative = below ? `${below}/${name}` : name;
      if (isNew) nextTick(() => this.#report("rename", relative));
      if (type === constants.UV_DIRENT_DIR && !this.#isIgnored(relative)) this.#add(relative, isNew);
    }
  }

  /**
   * @param {string} type
   * @param {string} below
   * @param {string | undefined} name
   */
  #onChange(type, below, name) {
    if (name === undefined) return void this.emit("change", type, null);
    const relative = below ? `${below}/${name}` : name;
    if (this.#options.recursive && type === "rename") {
      // A folder also tells of its own removal, which its parent reports under the right name.
      if (below && !runSync(look("lstat", `${this.#root}/${below}`)) && `/${below}`.endsWith(`/${name}`))
        return undefined;
      try {
        this.#follow(relative);
      } catch (error) {
        this.emit("error", error);
      }
    }
    return this.#report(type, relative);
  }

  /** @param {string} relative A name that has come or gone. */
  #follow(relative) {
    const wasWatched = this.#handles.has(relative);
    for (const [below, handle] of wasWatched ? this.#handles : []) {
      if (!`${below}/`.startsWith(`${relative}/`)) continue;
      handles.close(handle);
      this.#handles.delete(below);
    }
    if (runSync(look("lstat", `${this.#root}/${relative}`))?.isDirectory() && !this.#isIgnored(relative))
      this.#add(relative, !wasWatched);
  }

  /**
   * @param {string} type
   * @param {string} relative
   */
  #report(type, relative) {
    if (!this.#isClosed && !this.#isIgnored(relative)) this.emit("change", type, encodeName(relative, this.#options));
  }

  /** @returns {void} */
  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const handle of this.#handles.values()) handles.close(handle);
    this.#handles.clear();
    nextTick(() => this.emit("close"));
  }

  /** @returns {this} */
  ref() {
    this.#keepsAlive = true;
    for (const handle of this.#handles.values()) handles.ref(handle);
    return this;
  }

  /** @returns {this} */
  unref() {
    this.#keepsAlive = false;
    for (const handle of this.#handles.values()) handles.unref(handle);
    return this;
  }
}

/**
 * @param {string} folder
 * @returns {[string, number][]}
 */
function entriesIfPresent(folder) {
  try {
    return runSync(listEntries(folder));
  } catch (/** @type {any} */ error) {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
    throw error;
  }
}

/**
 * @param {unknown} file
 * @param {any} [given]
 * @param {any} [listener]
 * @returns {FSWatcher}
 */
function watch(file, given, listener = typeof given === "function" ? given : undefined) {
  const options = toOptions(given);
  validateBoolean(options.recursive ?? false, "options.recursive");
  const watcher = new FSWatcher(toPath(file, "filename"), options);
  if (listener) watcher.on("change", listener);
  if (options.signal) {
    const listening = EventEmitter.addAbortListener(options.signal, () => watcher.close());
    watcher.once("close", () => listening[Symbol.dispose]());
  }
  return options.persistent === false ? watcher.unref() : watcher;
}

/**
 * The form of node:fs/promises.
 * @param {unknown} file
 * @param {any} [options]
 * @returns {AsyncGenerator<{eventType: string, filename: string}>}
 */
async function* iterate(file, options = {}) {
  toPath(file, "filename");
  validateObject(options, "options");
  const { maxQueue = 2048, overflow = "ignore" } = toOptions(options);
  toSwitch(options, "persistent");
  validateInteger(maxQueue, "options.maxQueue");
  if (!["ignore", "error", "throw"].includes(overflow)) refuseValue("options.overflow", overflow);
  checkAborted(options);

  /** @type {any[]} Events, and perhaps an error at the end. */
  const queue = [];
  let wake = () => {};
  const watcher = watch(file, options, (/** @type {string} */ eventType, /** @type {string} */ filename) => {
    if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename });
    else if (overflow === "ignore") process.emitWarning("fs.watch maxQueue exceeded");
    else
      queue.splice(
        0,
        Infinity,
        require("internal/errors").codedError(
          Error,
          "ERR_FS_WATCH_QUEUE_OVERFLOW",
          `fs.watch() queued more than ${maxQueue} events`,
        ),
      );
    wake();
  });
  watcher.on("error", (/** @type {Error} */ error) => queue.push(error) && wake()).on("close", () => wake());
  try {
    for (;;) {
      checkAborted(options);
      if (queue.length === 0) await new Promise((resolve) => (wake = () => resolve(undefined)));
      else if (queue[0] instanceof Error) throw queue[0];
      else yield queue.shift();
    }
  } finally {
    watcher.close();
  }
}

module.exports = { iterate, watch };
