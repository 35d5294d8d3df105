// fs.cp. Each refusal here comes before anything is replaced, since the destination may be the only copy.
"use strict";

const path = require("path");
const { codedError } = require("internal/errors");
const { attempt, call, either } = require("internal/fs/steps");
const { makeStats } = require("internal/fs/stats");
const { listEntries, look, makeWithParents, refusal } = require("internal/fs/trees");
const { toModeBits, toPath } = require("internal/fs/arguments");
const { validateBoolean, validateFunction, validateObject } = require("internal/validate");

/**
 * @typedef {import("./steps").Steps} Steps
 * @typedef {Record<string, any>} Options
 */

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};
const EXACT = { bigint: true };

/** @type {Record<string, string[]>} The summary and the system's code for each refusal. */
const REFUSALS = {
  ERR_FS_CP_DIR_TO_NON_DIR: ["Cannot overwrite non-directory with directory", "EISDIR"],
  ERR_FS_CP_EEXIST: ["Target already exists", "EEXIST"],
  ERR_FS_CP_EINVAL: ["Invalid src or dest", "EINVAL"],
  ERR_FS_CP_FIFO_PIPE: ["Cannot copy a FIFO pipe", "EINVAL"],
  ERR_FS_CP_NON_DIR_TO_DIR: ["Cannot overwrite directory with non-directory", "ENOTDIR"],
  ERR_FS_CP_SOCKET: ["Cannot copy a socket file", "EINVAL"],
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ["Cannot overwrite symlink in subdirectory of self", "EINVAL"],
  ERR_FS_EISDIR: ["Path is a directory", "EISDIR"],
};

/**
 * @param {string} code
 * @param {string} message
 * @param {string} file
 * @returns {never}
 */
function refuse(code, message, file) {
  throw refusal(code, REFUSALS[code][0], { code: REFUSALS[code][1], message, path: file, syscall: "cp" });
}

/**
 * @param {any} given
 * @returns {Options}
 */
function readOptions(given) {
  validateObject(given, "options");
  const options = { ...SWITCHES, ...given };
  for (const name in SWITCHES) validateBoolean(options[name], `options.${name}`);
  if (options.filter !== undefined) validateFunction(options.filter, "options.filter");
  if (options.dereference && options.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
  return { ...options, mode: toModeBits(options.mode) };
}

/**
 * @param {string} source
 * @param {string} destination
 * @param {Options} options
 * @returns {Steps} Whether the program's filter lets it through.
 */
function* isWanted(source, destination, { filter }) {
  if (!filter) return true;
  const ask = () => filter(source, destination);
  return yield either(() => {
    const answer = ask();
    if (typeof answer?.then !== "function") return answer;
    const message = 'Expected boolean to be returned from the "filter" function but got an instance of Promise.';
    throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
  }, ask);
}

/**
 * @param {"stat" | "lstat"} name
 * @param {string} file
 * @returns {Steps} Its Stats, with the exact inode, or undefined.
 */
function* identify(name, file) {
  const values = yield attempt(name, file);
  return typeof values === "number" ? undefined : makeStats(values, EXACT);
}

/** @type {(one: any, other: any) => boolean} */
const isSameFile = (one, other) => Boolean(one && other) && one.ino === other.ino && one.dev === other.dev;
/** @type {(inner: string, outer: string) => boolean} */
const isWithin = (inner, outer) => path.join(inner, "/").startsWith(path.join(outer, "/"));

/**
 * @param {string} source
 * @param {any} stats Of the source.
 * @param {string} destination
 * @returns {Steps}
 */
function* refuseIntoItself(source, stats, destination) {
  let folder = path.dirname(path.resolve(destination));
  while (!(yield* identify("stat", folder))) folder = path.dirname(folder);
  for (folder = yield call("realpath", folder); ; folder = path.dirname(folder)) {
    if (isSameFile(stats, yield* identify("stat", folder)))
      refuse("ERR_FS_CP_EINVAL", `cannot copy ${source} to a subdirectory of self ${destination}`, destination);
    if (folder === "/") return;
  }
}

/**
 * @param {string} source
 * @param {string} destination
 * @param {any} existing The Stats of the destination, if there is one.
 * @param {Options} options
 * @returns {Steps}
 */
function* copyLink(source, destination, existing, options) {
  const text = yield call("readlink", source);
  const target = path.resolve(path.dirname(source), text);
  if (existing?.isSymbolicLink()) {
    const replaced = path.resolve(path.dirname(destination), yield call("readlink", destination));
    if ((yield* look("stat", source))?.isDirectory()) {
      if (isWithin(replaced, target))
        refuse("ERR_FS_CP_EINVAL", `cannot copy ${target} to a subdirectory of self ${replaced}`, destination);
      if (isWithin(target, replaced))
        refuse("ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY", `cannot overwrite ${replaced} with ${target}`, destination);
    }
    yield call("unlink", destination);
  } else if (isSameFile(existing, yield* identify("stat", source))) {
    refuse("ERR_FS_CP_EINVAL", "src and dest cannot be the same", destination);
  }
  yield call("symlink", options.verbatimSymlinks ? text : target, destination);
}

/**
 * @param {string} source
 * @param {string} destination
 * @param {Options} options
 * @param {boolean} isRoot
 * @returns {Steps}
 */
function* copyTree(source, destination, options, isRoot) {
  if (!(yield* isWanted(source, destination, options))) return;
  const lookup = options.dereference ? "stat" : "lstat";
  const stats = makeStats(yield call(lookup, source), EXACT);
  const existing = yield* identify(lookup, destination);
  const isFolder = stats.isDirectory();
  if (isSameFile(stats, existing)) refuse("ERR_FS_CP_EINVAL", "src and dest cannot be the same", destination);
  if (existing && isFolder && !existing.isDirectory())
    refuse(
      "ERR_FS_CP_DIR_TO_NON_DIR",
      `cannot overwrite non-directory ${destination} with directory ${source}`,
      destination,
    );
  if (existing?.isDirectory() && !isFolder)
    refuse(
      "ERR_FS_CP_NON_DIR_TO_DIR",
      `cannot overwrite directory ${destination} with non-directory ${source}`,
      destination,
    );
  if (isRoot && isFolder) yield* refuseIntoItself(source, stats, destination);
  if (isFolder && !options.recursive) refuse("ERR_FS_EISDIR", `${source} is a directory (not copied)`, source);
  if (stats.isSocket()) refuse("ERR_FS_CP_SOCKET", `cannot copy a socket file: ${destination}`, destination);
  if (stats.isFIFO()) refuse("ERR_FS_CP_FIFO_PIPE", `cannot copy a FIFO pipe: ${destination}`, destination);
  if (isRoot) yield* makeWithParents(path.dirname(destination), 0o777);

  if (isFolder) {
    if (!existing) yield call("mkdir", destination, 0o700); // Closed to others until it gets the source's mode.
    for (const [name] of yield* listEntries(source))
      yield* copyTree(path.join(source, name), path.join(destination, name), options, false);
    if (!existing) yield call("chmod", destination, Number(stats.mode));
  } else if (existing && !options.force) {
    if (options.errorOnExist) refuse("ERR_FS_CP_EEXIST", `${destination} already exists`, destination);
  } else if (stats.isSymbolicLink()) {
    yield* copyLink(source, destination, existing, options);
  } else {
    if (existing) yield call("unlink", destination);
    yield call("copyfile", source, destination, options.mode);
    if (!options.preserveTimestamps) return;
    const { atime, mtime } = makeStats(yield call("stat", source));
    yield call("utime", destination, atime / 1000, mtime / 1000);
  }
}

/**
 * @param {unknown} from
 * @param {unknown} to
 * @param {object} [given]
 * @returns {Steps}
 */
exports.cp = function* (from, to, given = {}) {
  const options = readOptions(given);
  yield* copyTree(toPath(from, "src"), toPath(to, "dest"), options, true);
};
