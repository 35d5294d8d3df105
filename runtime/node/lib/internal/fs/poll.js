// fs.watchFile, which looks at a file again and again.
"use strict";

const native = require("native:fs");
/** @type {any} */
const EventEmitter = require("events");
const path = require("path");
const { clearInterval, setInterval } = require("timers");
const { toOptions, toPath } = require("internal/fs/arguments");
const { makeStats } = require("internal/fs/stats");
const { nextTick } = require("internal/ticks");
const { validateFunction, validateInteger } = require("internal/validate");

const ABSENT = new Array(18).fill(0); // As Node shows a file that is not there.
const COMPARED = ["mtimeMs", "ctimeMs", "birthtimeMs", "size", "ino", "dev", "mode", "uid", "gid"];

/** @type {Map<string, StatWatcher>} */
const polled = new Map();

class StatWatcher extends EventEmitter {
  #file;
  /** @type {any} */
  #timer;

  /**
   * @param {string} file
   * @param {{interval?: number, bigint?: boolean}} options
   */
  constructor(file, options) {
    super();
    const { interval = 5007 } = options;
    validateInteger(interval, "interval", 0, 2 ** 32 - 1);
    this.#file = file;
    const first = native.stat(undefined, file);
    let wasPresent = typeof first !== "number";
    let previous = makeStats(wasPresent ? first : ABSENT, options); // As it was when last seen.
    if (!wasPresent)
      nextTick(() => this.#timer && this.emit("change", makeStats(ABSENT, options), makeStats(ABSENT, options)));
    this.#timer = setInterval(
      () => {
        const values = native.stat(undefined, file);
        const isPresent = typeof values !== "number";
        const [before, now] = [previous, makeStats(isPresent ? values : ABSENT, options)];
        const hasChanged =
          isPresent !== wasPresent || (isPresent && COMPARED.some((field) => before[field] !== now[field]));
        wasPresent = isPresent;
        if (isPresent) previous = now;
        if (hasChanged) this.emit("change", now, before);
      },
      Math.min(interval, 2 ** 31 - 1),
    );
  }

  /** @returns {void} */
  stop() {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = null;
    polled.delete(this.#file);
    nextTick(() => this.emit("stop"));
  }

  /** @returns {this} */
  ref() {
    this.#timer?.ref();
    return this;
  }

  /** @returns {this} */
  unref() {
    this.#timer?.unref();
    return this;
  }
}

/**
 * @param {unknown} given
 * @param {any} givenOptions
 * @param {Function} [listener]
 * @returns {StatWatcher}
 */
exports.watchFile = function watchFile(given, givenOptions, listener = givenOptions) {
  const file = path.resolve(toPath(given, "filename"));
  validateFunction(listener, "listener");
  let watcher = polled.get(file);
  if (!watcher) {
    const options = toOptions(givenOptions);
    watcher = new StatWatcher(file, options);
    polled.set(file, options.persistent === false ? watcher.unref() : watcher);
  }
  return watcher.on("change", listener);
};

/**
 * @param {unknown} given
 * @param {Function} [listener] All of them, if none is given.
 */
exports.unwatchFile = function unwatchFile(given, listener) {
  const watcher = polled.get(path.resolve(toPath(given, "filename")));
  if (typeof listener === "function") watcher?.off("change", listener);
  else watcher?.removeAllListeners("change");
  if (watcher?.listenerCount("change") === 0) watcher.stop();
};
