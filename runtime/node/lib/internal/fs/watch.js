// fs.watch, which the kernel tells of changes, and fs.watchFile, which polls.
// @ts-nocheck
"use strict";

const native = require("native:watch");
const handles = require("native:handle");
const EventEmitter = require("events");
const path = require("path");
const { setInterval } = require("timers");
const { statSync } = require("fs");
const { encodeName, toOptions, toPath } = require("internal/fs/arguments");
const { makeStats } = require("internal/fs/stats");
const { notSupported, systemError } = require("internal/errors");
const { nextTick } = require("internal/ticks");
const { validateFunction } = require("internal/validate");

class FSWatcher extends EventEmitter {
  #handle;

  /**
   * @param {string} file
   * @param {{encoding?: string}} options
   */
  constructor(file, options) {
    super();
    this.#handle = native.start(file, (type, status, name) => {
      if (type === "closed") return;
      if (status < 0) this.emit("error", systemError(status, "watch", file));
      else this.emit("change", type, name === undefined ? null : encodeName(name, options));
    });
    if (typeof this.#handle === "number") throw systemError(this.#handle, "watch", file);
  }

  /** @returns {void} */
  close() {
    if (this.#handle !== null) nextTick(() => this.emit("close"));
    handles.close(this.#handle);
    this.#handle = null;
  }

  /** @returns {this} */
  ref() {
    handles.ref(this.#handle);
    return this;
  }

  /** @returns {this} */
  unref() {
    handles.unref(this.#handle);
    return this;
  }
}

/**
 * @param {unknown} file
 * @param {string | object | Function} [given]
 * @param {Function} [listener]
 * @returns {FSWatcher}
 */
exports.watch = (file, given, listener = typeof given === "function" ? given : undefined) => {
  const options = toOptions(given);
  if (options.recursive) throw notSupported("fs.watch with `recursive`");
  const watcher = new FSWatcher(toPath(file, "filename"), options);
  if (listener) watcher.on("change", listener);
  if (options.signal) EventEmitter.addAbortListener(options.signal, () => watcher.close());
  return options.persistent === false ? watcher.unref() : watcher;
};

/** @type {Map<string, EventEmitter & {timer: object}>} */
const polled = new Map();

/**
 * @param {string} file
 * @param {{interval?: number, persistent?: boolean, bigint?: boolean}} options
 * @returns {EventEmitter}
 */
function startPolling(file, options) {
  const look = () => {
    try {
      return statSync(file, options);
    } catch {
      return makeStats(new Array(18).fill(0), options); // As Node shows a file that is not there.
    }
  };
  let previous = look();
  const timer = setInterval(() => {
    const [before, now] = [previous, (previous = look())];
    if (["mtimeMs", "ctimeMs", "size", "ino", "mode"].some((field) => before[field] !== now[field]))
      poller.emit("change", now, before);
  }, options.interval ?? 5007);
  const poller = Object.assign(new EventEmitter(), {
    timer,
    ref: () => timer.ref() && poller,
    unref: () => timer.unref() && poller,
  });
  return options.persistent === false ? poller.unref() : poller;
}

/**
 * @param {unknown} given
 * @param {object | Function} options
 * @param {Function} [listener]
 * @returns {EventEmitter}
 */
exports.watchFile = (given, options, listener = options) => {
  validateFunction(listener, "listener");
  const file = path.resolve(toPath(given, "filename"));
  if (!polled.has(file)) polled.set(file, startPolling(file, toOptions(options)));
  return polled.get(file).on("change", listener);
};

/**
 * @param {unknown} given
 * @param {Function} [listener] All of them, if none is given.
 */
exports.unwatchFile = (given, listener) => {
  const file = path.resolve(toPath(given, "filename"));
  const poller = polled.get(file);
  if (!poller || (listener && poller.off("change", listener).listenerCount("change") > 0)) return;
  poller.timer.close();
  polled.delete(file);
};
