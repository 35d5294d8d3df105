// process.report: its settings, and when and where a diagnostic report is written.
"use strict";

const { writeAll } = require("native:process");
const process = require("process");
const uncaught = require("internal/process/uncaught");
const { codedError, notSupported } = require("internal/errors");
const { flagValues, hasFlag } = require("internal/flags");
const { validateBoolean, validateObject, validateString } = require("internal/validate");

/** @type {any} */
const settings = {
  directory: flagValues("--report-dir", "--report-directory").at(-1) ?? flagValues("--diagnostic-dir").at(-1) ?? "",
  filename: flagValues("--report-filename").at(-1) ?? "",
  compact: hasFlag("--report-compact"),
  excludeNetwork: hasFlag("--report-exclude-network"),
  signal: flagValues("--report-signal").at(-1) ?? "SIGUSR2",
  reportOnFatalError: false,
  reportOnSignal: false,
  reportOnUncaughtException: false,
  excludeEnv: hasFlag("--report-exclude-env"),
};
let writtenCount = 0;

/**
 * @param {string} event
 * @param {string} trigger
 * @param {string | null} filename
 * @param {unknown} error
 * @returns {object}
 */
function build(event, trigger, filename, error = codedError(Error, "ERR_SYNTHETIC", "JavaScript Callstack")) {
  return require("internal/process/report_content").buildReport({ event, trigger, filename, error }, settings);
}

/** @returns {string} Such as report.20260131.235959.812.0.001.json. */
function nextFilename() {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString();
  const time = local.slice(0, 19).replace(/[-:]/g, "").replace("T", ".");
  const sequence = String(++writtenCount).padStart(3, "0");
  return `report.${time}.${process.pid}.${/** @type {any} */ (require("worker_threads")).threadId}.${sequence}.json`;
}

/**
 * @param {string} event
 * @param {string} trigger
 * @param {string} [file]
 * @param {unknown} [error]
 * @returns {string} The file's name, which is empty if it could not be written.
 */
function write(event, trigger, file, error) {
  const filename = file || settings.filename || nextFilename();
  const text = `${JSON.stringify(build(event, trigger, filename, error), null, settings.compact ? 0 : 2)}\n`;
  if (filename === "stdout" || filename === "stderr") {
    writeAll(filename === "stdout" ? 1 : 2, text);
    return filename;
  }
  try {
    /** @type {any} */ (require("fs")).writeFileSync(require("path").resolve(settings.directory, filename), text);
  } catch (failure) {
    writeAll(2, `\nFailed to open Node.js report file: ${filename} (${failure.message})\n`);
    return "";
  }
  writeAll(2, `\nWriting Node.js report to file: ${filename}\nNode.js report completed\n`);
  return filename;
}

/** @param {string} signal */
function onSignal(signal) {
  write(signal, "Signal");
}

/**
 * @param {string} name
 * @param {any} value
 */
function changeSetting(name, value) {
  (typeof settings[name] === "boolean" ? validateBoolean : validateString)(value, name);
  if (name === "signal") require("internal/process/signals").signalNumber(value);
  if (name === "reportOnFatalError" && value) throw notSupported("process.report.reportOnFatalError");
  process.off(settings.signal, onSignal);
  settings[name] = value;
  if (settings.reportOnSignal) process.on(settings.signal, onSignal);
  /** @type {(error: any) => void} */
  const onUncaught = (error) => void write(String(error?.message ?? error), "Exception", undefined, error);
  uncaught.writeReport = settings.reportOnUncaughtException ? onUncaught : null;
}

exports.report = {
  /**
   * @param {any} [file] Or the error.
   * @param {Error} [error]
   * @returns {string}
   */
  writeReport(file, error) {
    if (typeof file === "object" && file !== null) [file, error] = [undefined, file];
    if (file !== undefined) validateString(file, "file");
    if (error !== undefined) validateObject(error, "err");
    return write("JavaScript API", "API", file, error);
  },

  /**
   * @param {Error} [error]
   * @returns {object}
   */
  getReport(error) {
    if (error !== undefined) validateObject(error, "err");
    return build("JavaScript API", "GetReport", null, error);
  },
};

for (const name of Object.keys(settings)) {
  Object.defineProperty(exports.report, name, {
    enumerable: true,
    configurable: true,
    get: () => settings[name],
    set(value) {
      changeSetting(name, value);
    },
  });
}
