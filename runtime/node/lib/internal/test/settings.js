// The settings of a test run, from the options of run() or from the flags.
"use strict";

const process = require("process");
const { flagValues, hasFlag } = require("internal/flags");
const { validateOptions } = require("internal/test/definition");
const validate = require("internal/validate");

/** @typedef {Record<string, any>} Settings The options of run(), each with a value. */

const THRESHOLD_FLAGS = {
  lineCoverage: "--test-coverage-lines",
  branchCoverage: "--test-coverage-branches",
  functionCoverage: "--test-coverage-functions",
};

/**
 * @param {any} patterns One or several, each a RegExp or its text, with or without the slashes.
 * @param {string} name
 * @returns {RegExp[]}
 */
function toPatterns(patterns, name) {
  return [patterns ?? []].flat().map((pattern, index) => {
    if (/** @type {any} */ (require("util/types")).isRegExp(pattern)) return pattern;
    if (typeof pattern !== "string") validate.refuseType(`${name}[${index}]`, ["string", "RegExp"], pattern);
    const [, source = pattern, flags = ""] = /^\/(.*)\/([a-z]*)$/.exec(pattern) ?? [];
    try {
      return new RegExp(source, flags);
    } catch (error) {
      return validate.refuseValue(name, pattern, `is an invalid regular expression. ${error.message}`);
    }
  });
}

/**
 * @param {any} strings
 * @param {string} name
 * @returns {string[]}
 */
function toStrings(strings, name) {
  validate.validateArray(strings, name);
  for (const [index, string] of strings.entries()) validate.validateString(string, `${name}[${index}]`);
  return strings;
}

/** @param {Settings} settings */
function validateCombination({ files, globPatterns, watch, forceExit, shard }) {
  if (forceExit && watch) validate.refuseValue("options.forceExit", watch, "is not supported with watch mode");
  if (files !== undefined && globPatterns.length > 0) {
    validate.refuseValue("options.globPatterns", globPatterns, "is not supported when specifying 'options.files'");
  }
  if (shard === undefined) return;
  validate.validateObject(shard, "options.shard");
  validate.validateInteger(shard.total, "options.shard.total", 1);
  validate.validateInteger(shard.index, "options.shard.index", 1, shard.total);
  if (watch) validate.refuseValue("options.shard", watch, "shards not supported with watch mode");
}

/**
 * @param {any} options
 * @returns {Settings}
 */
function readOptions(options) {
  validate.validateObject(options, "options");
  /** @type {Settings} */
  const settings = { ...options };
  for (const key of ["watch", "forceExit", "only", "coverage"]) {
    validate.validateBoolean((settings[key] ??= false), `options.${key}`);
  }
  for (const key of ["globPatterns", "execArgv", "argv"]) toStrings((settings[key] ??= []), `options.${key}`);
  for (const key of ["coverageIncludeGlobs", "coverageExcludeGlobs"]) {
    settings[key] = toStrings(
      Array.isArray(settings[key]) ? settings[key] : [settings[key] ?? []].flat(),
      `options.${key}`,
    );
  }
  for (const key of ["testNamePatterns", "testSkipPatterns"])
    settings[key] = toPatterns(settings[key], `options.${key}`);
  for (const key in THRESHOLD_FLAGS) validate.validateInteger((settings[key] ??= 0), `options.${key}`, 0, 100);
  for (const key of ["rerunFailuresFilePath", "randomize", "randomSeed"]) {
    if (options[key]) throw require("internal/errors").notSupported(`The option ${key} of node:test`);
  }
  settings.files ??= undefined;
  settings.shard ??= undefined;
  if (settings.files !== undefined) toStrings(settings.files, "options.files");
  validate.validateString((settings.cwd ??= process.cwd()), "options.cwd");
  if (options.globalSetupPath !== undefined)
    validate.validateString(options.globalSetupPath, "options.globalSetupPath");
  if (options.setup !== undefined) validate.validateFunction(options.setup, "options.setup");
  if (options.env !== undefined) validate.validateObject(options.env, "options.env");
  if (!["process", "none"].includes((settings.isolation ??= "process"))) {
    validate.refuseValue("options.isolation", settings.isolation, "must be one of: 'process', 'none'");
  }
  if (options.env !== undefined && settings.isolation === "none") {
    validate.refuseValue("options.env", options.env, "is not supported with isolation='none'");
  }
  validateOptions(settings);
  validateCombination(settings);
  settings.timeout ??= Infinity;
  if (settings.isolation === "none") settings.concurrency = 1;
  // Where one process sees every test, an `only` anywhere is enough to ask for it.
  settings.obeysOnly = settings.only || settings.isolation === "none";
  return settings;
}

/**
 * @param {string | undefined} text
 * @returns {{index: number, total: number} | undefined}
 */
function parseShard(text) {
  if (text === undefined) return undefined;
  const [, index, total] =
    /^(\d+)\/(\d+)$/.exec(text) ?? validate.refuseValue("--test-shard", text, "must be in the form of <index>/<total>");
  return { index: Number(index), total: Number(total) };
}

/**
 * @param {"runner" | "child" | "alone"} role This process's: --test, one that it started, or a test file run by itself.
 * @returns {Settings}
 */
function readFlags(role) {
  /** @type {(...names: string[]) => string | undefined} */
  const last = (...names) => flagValues(...names).at(-1);
  /** @type {Settings} */
  const options = {
    concurrency: Number(last("--test-concurrency")) || true,
    timeout: Number(last("--test-timeout")) || Infinity,
    isolation: role === "alone" ? "none" : last("--test-isolation", "--experimental-test-isolation"),
    only: hasFlag("--test-only"),
    watch: role === "runner" && hasFlag("--watch"),
    forceExit: hasFlag("--test-force-exit"),
    shard: parseShard(last("--test-shard")),
    globalSetupPath: role === "child" ? undefined : last("--test-global-setup"),
    testNamePatterns: toPatterns(flagValues("--test-name-pattern"), "--test-name-pattern"),
    testSkipPatterns: toPatterns(flagValues("--test-skip-pattern"), "--test-skip-pattern"),
    coverage: role !== "child" && hasFlag("--experimental-test-coverage"),
    excludesTests: true, // From coverage, unless other files are named.
    coverageIncludeGlobs: flagValues("--test-coverage-include"),
    coverageExcludeGlobs: flagValues("--test-coverage-exclude"),
  };
  for (const [key, flag] of Object.entries(THRESHOLD_FLAGS)) {
    validate.validateInteger((options[key] = Number(last(flag) ?? 0)), flag, 0, 100);
  }
  const settings = readOptions(options);
  if (process.env.NODE_DEBUG) require("util").debuglog("test_runner")("test runner configuration: %o", settings);
  return settings;
}

module.exports = { readFlags, readOptions };
