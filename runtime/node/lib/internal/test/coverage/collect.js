// Gathers the coverage of a test run: that of the processes it starts, which write it to a folder as they end,
// and that of this process, if tests run here.
"use strict";

const fs = require("fs");
const path = require("path");
const process = require("process");

/** @typedef {import("../settings").Settings} Settings */

/** @type {(() => any[]) | undefined} Takes this process's own. */
let takeOwn;

/**
 * To count blocks, this must come before the files are compiled.
 * @returns {void}
 */
function startCounting() {
  if (takeOwn !== undefined) return;
  const session = new (require("inspector").Session)();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  takeOwn = () => {
    /** @type {any[]} */
    let scripts = [];
    session.post("Profiler.takePreciseCoverage", (/** @type {unknown} */ error, /** @type {any} */ reply) => {
      if (error) throw error;
      scripts = reply.result;
    });
    return scripts;
  };
}

class Collector {
  #settings;
  #wanted = process.env.NODE_V8_COVERAGE;
  #folder = fs.mkdtempSync(path.join(require("os").tmpdir(), "node-coverage-"));
  #countsHere;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#countsHere = settings.isolation === "none" && !settings.watch;
    settings.coverageFolder = this.#folder;
    process.on("exit", () => this.discard());
    if (!this.#countsHere) return;
    startCounting();
    process.env.NODE_V8_COVERAGE = this.#folder;
  }

  /** @returns {void} */
  discard() {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  /** @returns {object} The `summary` of the event test:coverage. */
  summarize() {
    const names = fs.readdirSync(this.#folder).filter((/** @type {string} */ name) => name.endsWith(".json"));
    const reports = names.sort().map((/** @type {string} */ name) => {
      const file = path.join(this.#folder, name);
      const text = fs.readFileSync(file, "utf8");
      if (this.#wanted) {
        fs.mkdirSync(this.#wanted, { recursive: true });
        fs.writeFileSync(path.join(this.#wanted, name), text);
      }
      fs.rmSync(file);
      return JSON.parse(text);
    });
    if (this.#countsHere) {
      const maps = require("internal/source_maps/cache").serializeCache();
      reports.unshift({ result: takeOwn?.(), "source-map-cache": maps && JSON.parse(maps) });
      if (this.#wanted) process.env.NODE_V8_COVERAGE = this.#wanted;
      else delete process.env.NODE_V8_COVERAGE;
    }
    return require("internal/test/coverage/summary").summarize(reports, this.#settings);
  }
}

/** @type {Collector | undefined} */
let collector;

module.exports = {
  /** @type {(settings: Settings) => Collector} */
  coverageOfRun: (settings) => new Collector(settings),
  /** @type {(settings: Settings) => Collector} That which the flags ask for. */
  coverageOfProcess: (settings) => (collector ??= new Collector(settings)),
};
