// Watch mode: runs a test file again when it, or a file that it loaded, changes.
"use strict";

const { fileKind } = require("native:fs");
const fs = require("fs");
const path = require("path");
const { clearTimeout, setTimeout } = require("timers");
const { findTestFiles, walk } = require("internal/test/files");
const { runInProcesses } = require("internal/test/processes");
const { addAbortListener } = /** @type {any} */ (require("events"));

// An editor saves in several steps.
const SETTLING_MILLISECONDS = 200;

/** The changes in some folders. A folder is watched, since saving often replaces the file. */
class Changes {
  /** @type {Map<string, any>} */
  #watchers = new Map();
  #changed = new Set();
  /** @type {any} */
  #timer;
  #onSettled = () => {};

  /** @param {string} folder */
  watch(folder) {
    if (this.#watchers.has(folder) || fileKind(folder) !== "folder") return;
    const watcher = fs.watch(folder, (/** @type {string} */ _, /** @type {string} */ name) => {
      this.#changed.add(path.join(folder, name ?? ""));
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#onSettled(), SETTLING_MILLISECONDS);
    });
    this.#watchers.set(
      folder,
      watcher.on("error", () => this.#watchers.delete(folder)),
    );
  }

  /** @returns {Promise<Set<string>>} The files that have changed since the last call. */
  async take() {
    if (this.#changed.size === 0) await new Promise((resolve) => (this.#onSettled = () => resolve(undefined)));
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  /** @returns {void} */
  close() {
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
    clearTimeout(this.#timer);
    this.#onSettled();
  }
}

/**
 * Ends only when the signal aborts.
 * @param {string[]} firstFiles
 * @param {import("./settings").Settings} settings
 * @param {import("./report").Report} report
 * @returns {Promise<void>}
 */
exports.runWatching = async (firstFiles, settings, report) => {
  const { cwd, signal } = settings;
  const changes = new Changes();
  /** @type {Map<string, string[]>} What each test file has loaded, itself included. */
  const dependencies = new Map();
  if (signal) addAbortListener(signal, () => changes.close());
  for (let due = firstFiles, isFirst = true; !signal?.aborted; isFirst = false) {
    changes.watch(cwd);
    if (settings.files === undefined)
      walk(cwd, "", (name, isFolder) => isFolder && changes.watch(path.join(cwd, name)));
    for (const file of due) changes.watch(path.dirname(path.resolve(cwd, file)));
    if (isFirst || due.length > 0) {
      if (!isFirst) report.restart();
      const runs = await runInProcesses(due, settings, report);
      if (signal?.aborted) break;
      for (const { names, dependencies: loaded } of runs) {
        const own = loaded?.filter((file) => !file.includes("/node_modules/"));
        // A file that failed to load has said nothing, and still depends on what it did before.
        for (const name of names)
          dependencies.set(name, [path.resolve(cwd, name), ...(own ?? dependencies.get(name) ?? [])]);
        for (const file of own ?? []) changes.watch(path.dirname(file));
      }
      report.summarize();
      report.add("test:watch:drained", undefined);
    }
    if (signal?.aborted) break;
    const changed = await changes.take();
    const present = findTestFiles(settings).filter((name) => fileKind(path.resolve(cwd, name)) !== undefined);
    due = present.filter((name) => dependencies.get(name)?.some((file) => changed.has(file)) ?? true);
    if (settings.isolation === "none" && due.length > 0) due = present;
  }
  changes.close();
};
