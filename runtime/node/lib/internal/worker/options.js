// Checks the arguments of `new Worker`.
"use strict";

const native = require("native:worker");
const nativeProcess = require("native:process");
const { codedError, describeReceived } = require("internal/errors");
const { refuseType, refuseValue, validateArray } = require("internal/validate");

const SHARE_ENV = Symbol.for("nodejs.worker_threads.SHARE_ENV");
const MEGABYTE = 2 ** 20;

// The command line reads these itself, and they mean something to one thread.
const OWN_FLAGS = { "-r": "with value", "--require": "with value", "--expose-gc": "alone" };
const PROCESS_FLAGS = ["--title", "--abort-on-uncaught-exception"];

/**
 * @param {string} filename
 * @returns {Error}
 */
function pathError(filename) {
  const scheme = ["file://", "data:"].find((each) => filename.startsWith(each));
  const hint = scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : "";
  const rule = "must be an absolute path or a relative path starting with './' or '../'.";
  const message = `The worker script or module filename ${rule}${hint} Received "${filename}"`;
  return codedError(TypeError, "ERR_WORKER_PATH", message);
}

/**
 * @param {any} filename
 * @param {any} options
 * @returns {{kind: "eval" | "url" | "file", text: string}}
 */
exports.entryOf = (filename, options) => {
  if (options.eval) {
    if (typeof filename === "string") return { kind: "eval", text: filename };
    refuseValue("options.eval", options.eval, "must be false when 'filename' is not a string");
  }
  if (typeof filename === "string") {
    if (!/^\.{0,2}\//.test(filename)) throw pathError(filename);
    return { kind: "file", text: require("path").resolve(filename) };
  }
  if (!filename?.href || !filename.protocol) refuseType("filename", ["string", "URL"], filename);
  if (filename.protocol === "data:") return { kind: "url", text: filename.href };
  return { kind: "file", text: require("url").fileURLToPath(filename) };
};

/**
 * @param {any} env
 * @returns {string[] | undefined} Names and values in turn, or undefined to share this thread's.
 */
exports.variablesOf = (env) => {
  if (env === SHARE_ENV) return undefined;
  if (env !== undefined && typeof env !== "object") {
    const expected = "of type object or one of undefined, null, or worker_threads.SHARE_ENV";
    const message = `The "options.env" property must be ${expected}. Received ${describeReceived(env)}`;
    throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
  }
  return Object.entries(env ?? process.env).flatMap(([name, value]) => [name, `${value}`]);
};

/**
 * @param {string[]} words
 * @param {string} source
 */
function checkFlags(words, source) {
  const refused = [];
  for (let index = 0; index < words.length && words[index].startsWith("-") && words[index] !== "--"; index++) {
    const word = words[index];
    const name = word.split("=")[0].replaceAll("_", "-");
    const kind = PROCESS_FLAGS.includes(name) ? "unknown" : (Reflect.get(OWN_FLAGS, name) ?? native.flagKind(name));
    const takesNext = kind === "with value" && !word.includes("=");
    if (takesNext && ++index === words.length) refused.push(`${word} requires an argument`);
    else if (kind === "unavailable") refused.push(`${word} is not available in typescope`);
    // Tools pass on the flags that the process was started with.
    else if (kind === "unknown" && !nativeProcess.launch.execArgv.includes(word)) refused.push(word);
  }
  if (refused.length === 0) return;
  const message = `Initiated Worker with invalid ${source}: ${refused.join(", ")}`;
  throw codedError(Error, "ERR_WORKER_INVALID_EXEC_ARGV", message);
}

/**
 * @param {any} options
 * @returns {{execArgv: string[], preloads: string[]}}
 */
exports.flagsOf = ({ execArgv, env }) => {
  const flags = require("internal/flags");
  const inherited = typeof env === "object" ? env?.NODE_OPTIONS : undefined;
  if (inherited !== undefined && inherited !== nativeProcess.getEnvironmentVariable("NODE_OPTIONS")) {
    checkFlags(flags.splitWords(`${inherited}`), "NODE_OPTIONS env variable");
  }
  if (!execArgv) return { execArgv: nativeProcess.launch.execArgv, preloads: nativeProcess.launch.preloads };
  validateArray(execArgv, "options.execArgv");
  const words = Array.from(execArgv, String).filter((word) => word !== "--");
  checkFlags(words, "execArgv flags");
  return { execArgv: words, preloads: flags.valuesAmong(words, ["-r", "--require"]) };
};

/**
 * @param {any} wanted
 * @returns {Record<string, number>}
 */
exports.limitsOf = (wanted) => {
  const limits = {
    maxYoungGenerationSizeMb: 256,
    maxOldGenerationSizeMb: nativeProcess.memoryUsage()[3] / MEGABYTE,
    codeRangeSizeMb: 256,
    stackSizeMb: 4,
  };
  for (const name of Object.keys(limits)) {
    if (typeof wanted?.[name] === "number" && wanted[name] >= 0) Reflect.set(limits, name, wanted[name]);
  }
  return limits;
};
