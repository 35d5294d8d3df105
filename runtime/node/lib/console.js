// node:console, and the global console. The formatter loads only when something other than plain text is printed.
// @ts-nocheck
"use strict";

const { isLoaded } = require("native:library");
const native = require("native:process");
const stdio = require("internal/process/stdio");

const STATE = Symbol("state");

// What the debugger's protocol calls each method.
const PROTOCOL_TYPES = {
  warn: "warning",
  group: "startGroup",
  groupCollapsed: "startGroupCollapsed",
  groupEnd: "endGroup",
};
const UNREPORTED = ["time", "timeLog", "countReset", "assert"];

/**
 * Where a console writes. `streams` is null for the global one, which follows process.stdout and process.stderr.
 * @typedef {{streams: object | null, options: object, indent: string, counts: Map<string, number>, times: Map<string,
 *   number>}} State
 * @typedef {"stdout" | "stderr"} Channel
 */

/**
 * @param {State} state
 * @param {Channel} channel
 * @returns {object}
 */
function inspectOptions(state, channel) {
  const { colorMode = "auto", inspectOptions: all } = state.options;
  const given = all instanceof Map ? all.get(state.streams[channel]) : all;
  let colors = colorMode;
  if (colorMode === "auto")
    colors = state.streams ? stdio.streamWantsColor(state.streams[channel]) : stdio.wantsColor(channel);
  return given || colors ? { colors, ...given } : undefined;
}

/**
 * @param {State} state
 * @param {Channel} channel
 * @param {unknown[]} values
 * @returns {string}
 */
function format(state, channel, values) {
  if (values.length === 1 && typeof values[0] === "string") return values[0];
  return require("internal/util/format").formatValues(values, inspectOptions(state, channel));
}

/**
 * @param {State} state
 * @param {Channel} channel
 * @param {string} text
 */
function writeLine(state, channel, text) {
  const line = `${state.indent === "" ? text : state.indent + text.replaceAll("\n", `\n${state.indent}`)}\n`;
  if (state.streams === null) stdio.print(channel, line);
  else if (state.options.ignoreErrors === false) state.streams[channel].write(line);
  else stdio.writeQuietly(state.streams[channel], line);
}

/**
 * @param {number} milliseconds
 * @returns {string}
 */
function formatDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const minutes = Math.floor(milliseconds / 60000);
  const seconds = ((milliseconds % 60000) / 1000).toFixed(3).padStart(6, "0");
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${seconds} (h:mm:ss.mmm)`;
}

/**
 * @param {Console} console
 * @param {string} method
 * @param {string} label
 * @param {unknown[]} values
 */
function logElapsed(console, method, label, values) {
  const start = console[STATE].times.get(label);
  if (start === undefined) require("process").emitWarning(`No such label '${label}' for console.${method}()`);
  else methods.log.call(console, "%s: %s", label, formatDuration(native.elapsed() - start), ...values);
}

/**
 * A method that prints its arguments, after publishing them on its diagnostics channel.
 * @param {string} name
 * @param {Channel} channel
 * @returns {Record<string, Function>}
 */
function printing(name, channel) {
  return {
    [name](...values) {
      // Nobody can have subscribed before the module is loaded.
      if (isLoaded("diagnostics_channel")) require("diagnostics_channel").channel(`console.${name}`).publish(values);
      writeLine(this[STATE], channel, format(this[STATE], channel, values));
    },
  };
}

const methods = {
  ...printing("log", "stdout"),
  ...printing("info", "stdout"),
  ...printing("debug", "stdout"),
  ...printing("warn", "stderr"),
  ...printing("error", "stderr"),

  /**
   * @param {unknown} value
   * @param {object} [options]
   */
  dir(value, options) {
    const merged = { customInspect: false, ...inspectOptions(this[STATE], "stdout"), ...options };
    writeLine(this[STATE], "stdout", require("internal/util/inspect").inspect(value, merged));
  },

  /** @param {unknown} [label] */
  time(label = "default") {
    const { times } = this[STATE];
    if (times.has(`${label}`)) require("process").emitWarning(`Label '${label}' already exists for console.time()`);
    else times.set(`${label}`, native.elapsed());
  },

  /** @param {unknown} [label] */
  timeEnd(label = "default") {
    logElapsed(this, "timeEnd", `${label}`, []);
    this[STATE].times.delete(`${label}`);
  },

  /**
   * @param {unknown} [label]
   * @param {...unknown} values
   */
  timeLog(label = "default", ...values) {
    logElapsed(this, "timeLog", `${label}`, values);
  },

  /** @param {...unknown} values */
  trace(...values) {
    const trace = { name: "Trace", message: format(this[STATE], "stderr", values) };
    Error.captureStackTrace(trace);
    methods.error.call(this, trace.stack);
  },

  /**
   * @param {unknown} condition
   * @param {...unknown} values
   */
  assert(condition, ...values) {
    if (condition) return;
    if (this[STATE].streams === null) native.consoleCalled("assert", values);
    const [first, ...rest] = values;
    if (typeof first === "string") methods.warn.call(this, `Assertion failed: ${first}`, ...rest);
    else methods.warn.call(this, "Assertion failed", ...values);
  },

  /** @returns {void} */
  clear() {
    const stream = this._stdout;
    if (stream.isTTY && native.getEnvironmentVariable("TERM") !== "dumb") stream.write("\x1b[1;1H\x1b[0J");
  },

  /** @param {unknown} [label] */
  count(label = "default") {
    const { counts } = this[STATE];
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    methods.log.call(this, `${label}: ${count}`);
  },

  /** @param {unknown} [label] */
  countReset(label = "default") {
    if (!this[STATE].counts.delete(`${label}`)) require("process").emitWarning(`Count for '${label}' does not exist`);
  },

  /** @param {...unknown} values */
  group(...values) {
    if (values.length > 0) methods.log.apply(this, values);
    this[STATE].indent += " ".repeat(this[STATE].options.groupIndentation ?? 2);
  },

  /** @returns {void} */
  groupEnd() {
    this[STATE].indent = this[STATE].indent.slice(this[STATE].options.groupIndentation ?? 2);
  },

  /**
   * @param {unknown} data
   * @param {string[]} [columns]
   */
  table(data, columns) {
    if (columns !== undefined) require("internal/validate").validateArray(columns, "properties");
    if (data === null || typeof data !== "object") return void methods.log.call(this, data);
    methods.log.call(this, require("internal/util/table")(data, columns, inspectOptions(this[STATE], "stdout")));
  },
};
Object.assign(methods, { dirxml: methods.log, groupCollapsed: methods.group });

/**
 * @param {object} console
 * @param {object | null} streams
 * @param {object} options
 */
function attachState(console, streams, options) {
  const value = { streams, options, indent: "", counts: new Map(), times: new Map() };
  Object.defineProperties(console, { [STATE]: { value }, _times: { value: value.times, configurable: true } });
}

/** @param {object} options */
function checkOptions({ colorMode, groupIndentation, inspectOptions: given }) {
  const { refuseValue, validateInteger, validateObject } = require("internal/validate");
  if (![undefined, "auto", true, false].includes(colorMode)) {
    refuseValue("colorMode", colorMode, "must be one of: 'auto', true, false");
  }
  if (groupIndentation !== undefined) validateInteger(groupIndentation, "groupIndentation", 0, 1000);
  if (given === undefined) return;
  validateObject(given, "options.inspectOptions");
  const all = given instanceof Map ? [...given.values()] : [given];
  if (colorMode === undefined || all.every((each) => each.colors === undefined)) return;
  const message = 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
  throw require("internal/errors").codedError(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
}

/**
 * @constructor
 * @param {object} stdout A stream, or all the options.
 * @param {object} [stderr]
 * @param {boolean} [ignoreErrors]
 */
function Console(stdout, stderr, ignoreErrors) {
  if (!new.target && !(this instanceof Console)) return new Console(stdout, stderr, ignoreErrors);
  const options = !stdout || typeof stdout.write === "function" ? { stdout, stderr, ignoreErrors } : stdout;
  const streams = { stdout: options.stdout, stderr: options.stderr ?? options.stdout };
  for (const [name, stream] of Object.entries(streams)) {
    if (typeof stream?.write === "function") continue;
    const message = `Console expects a writable stream instance for ${name}`;
    throw require("internal/errors").codedError(TypeError, "ERR_CONSOLE_WRITABLE_STREAM", message);
  }
  checkOptions(options);
  attachState(this, streams, options);
  for (const name of Object.keys(methods))
    this[name] = Object.defineProperty(this[name].bind(this), "name", { value: name });
}
Object.assign(Console.prototype, methods);

/**
 * @param {Channel} channel
 * @returns {PropertyDescriptor}
 */
function streamAccessor(channel) {
  return {
    configurable: true,
    get() {
      return (this[STATE].streams ?? require("process"))[channel];
    },
    set(stream) {
      this[STATE].streams = { stdout: this._stdout, stderr: this._stderr, [channel]: stream };
    },
  };
}
Object.defineProperties(Console.prototype, { _stdout: streamAccessor("stdout"), _stderr: streamAccessor("stderr") });

const globalConsole = Object.create(Console.prototype, {
  [Symbol.toStringTag]: { value: "console", configurable: true },
});
attachState(globalConsole, null, {});
for (const name in methods) {
  const type = UNREPORTED.includes(name) ? null : (PROTOCOL_TYPES[name] ?? name);
  globalConsole[name] = {
    [name](...values) {
      if (type !== null) native.consoleCalled(type, values);
      Reflect.apply(methods[name], globalConsole, values);
    },
  }[name];
}
// As in Node, these print nothing: they only mean something to a debugger.
for (const name of ["profile", "profileEnd", "timeStamp"]) globalConsole[name] = () => {};
globalConsole.Console = Console;

module.exports = globalConsole;
