// The operations of node:fs on folders and whole trees. See steps.js for how they run.
// @ts-nocheck
"use strict";

const { errno, fs: constants } = require("native:constants");
const path = require("path");
const { lstat, stat, exists, realpath } = require("internal/fs/operations");
const { attempt, call, waitFor } = require("internal/fs/steps");
const { Dirent, direntType } = require("internal/fs/stats");
const { encodeName, toMode, toOptions, toPath } = require("internal/fs/arguments");

/**
 * @typedef {import("./steps").Steps} Steps
 * @typedef {string | Uint8Array | URL} Path
 */

const IF_PRESENT = { throwIfNoEntry: false };

/**
 * @param {string} code
 * @param {string} message
 * @param {string} file
 * @returns {Error}
 */
function refusal(code, message, file) {
  return Object.assign(require("internal/errors").codedError(Error, code, `${message} ${file}`), { path: file });
}

/**
 * @param {string} folder
 * @param {object} [options]
 * @returns {Steps} An array of Dirent.
 */
function* listEntries(folder, options = {}) {
  const listing = yield call("scandir", folder); // Names and types in turn.
  const entries = [];
  for (let index = 0; index < listing.length; index += 2) {
    const name = listing[index];
    const isUnknown = listing[index + 1] === constants.UV_DIRENT_UNKNOWN;
    entries.push(
      new Dirent(
        encodeName(name, options),
        isUnknown ? direntType(yield* lstat(`${folder}/${name}`)) : listing[index + 1],
        folder,
      ),
    );
  }
  return entries;
}

/**
 * @param {Path} given
 * @param {string | object} [givenOptions]
 * @returns {Steps}
 */
function* readdir(given, givenOptions) {
  const options = toOptions(givenOptions);
  const root = toPath(given);
  const results = [];
  const folders = [""];
  for (const below of folders) {
    for (const entry of yield* listEntries(below === "" ? root : path.join(root, below), options)) {
      const name = below === "" ? entry.name : `${below}/${entry.name}`;
      results.push(options.withFileTypes ? entry : name);
      if (options.recursive && entry.isDirectory()) folders.push(`${name}`);
    }
  }
  return results;
}

/**
 * @param {string} folder
 * @param {number} mode
 * @returns {Steps} The first folder that had to be made.
 */
function* makeWithParents(folder, mode) {
  const status = yield attempt("mkdir", folder, mode);
  if (status === 0) return path.resolve(folder);
  if (status === -errno.ENOENT && path.dirname(folder) !== folder) {
    const first = yield* makeWithParents(path.dirname(folder), mode);
    if (first !== undefined) return yield* makeWithParents(folder, mode), first;
  }
  if (!(yield* stat(folder, IF_PRESENT))?.isDirectory()) yield call("mkdir", folder, mode);
  return undefined;
}

/**
 * @param {Path} folder
 * @param {number | string | {recursive?: boolean, mode?: number | string}} [options]
 * @returns {Steps}
 */
function* mkdir(folder, options) {
  const mode = toMode((typeof options === "object" ? options?.mode : options) ?? 0o777);
  if (options?.recursive) return yield* makeWithParents(toPath(folder), mode);
  yield call("mkdir", toPath(folder), mode);
  return undefined;
}

/**
 * Never follows a link.
 * @param {string} file
 * @param {boolean} isFolder
 * @returns {Steps}
 */
function* removeTree(file, isFolder) {
  if (isFolder)
    for (const entry of yield* listEntries(file)) yield* removeTree(`${file}/${entry.name}`, entry.isDirectory());
  yield call(isFolder ? "rmdir" : "unlink", file);
}

/**
 * @param {Path} given
 * @param {{recursive?: boolean, force?: boolean}} [options]
 * @returns {Steps}
 */
function* rm(given, options) {
  const file = toPath(given);
  const stats = yield* lstat(file, options?.force ? IF_PRESENT : undefined);
  if (stats?.isDirectory() && !options?.recursive)
    throw refusal("ERR_FS_EISDIR", "Path is a directory: rm returned EISDIR (is a directory)", file);
  if (stats) yield* removeTree(file, stats.isDirectory());
}

/**
 * @param {Path} folder
 * @param {{recursive?: boolean}} [options]
 * @returns {Steps}
 */
function* rmdir(folder, options) {
  if (options?.recursive && (yield* lstat(folder)).isDirectory()) yield* removeTree(toPath(folder), true);
  else yield call("rmdir", toPath(folder));
}

/**
 * @param {string} source
 * @param {string} destination
 * @param {Record<string, any>} options
 * @returns {Steps}
 */
function* copyTree(source, destination, options) {
  if (options.filter && !(yield waitFor(options.filter(source, destination)))) return;
  const stats = yield* (options.dereference ? stat : lstat)(source);
  const existing = yield* lstat(destination, IF_PRESENT);
  if (stats.isDirectory()) {
    if (!options.recursive) throw refusal("ERR_FS_EISDIR", "Recursive option is required to copy a directory:", source);
    if (existing && !existing.isDirectory())
      throw refusal("ERR_FS_CP_DIR_TO_NON_DIR", "Cannot overwrite with a directory:", destination);
    if (!existing) yield call("mkdir", destination, 0o777);
    for (const { name } of yield* listEntries(source))
      yield* copyTree(path.join(source, name), path.join(destination, name), options);
    if (!existing) yield call("chmod", destination, stats.mode);
    return;
  }
  if (existing?.isDirectory()) throw refusal("ERR_FS_CP_NON_DIR_TO_DIR", "Cannot overwrite a directory:", destination);
  if (existing && options.force === false) {
    if (options.errorOnExist) throw refusal("ERR_FS_CP_EEXIST", "Target already exists:", destination);
    return;
  }
  if (existing) yield call("unlink", destination);
  if (stats.isSymbolicLink()) {
    const target = yield call("readlink", source);
    yield call("symlink", options.verbatimSymlinks ? target : path.resolve(path.dirname(source), target), destination);
  } else {
    yield call("copyfile", source, destination, options.mode ?? 0);
    if (options.preserveTimestamps) yield call("utime", destination, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  }
}

/**
 * With the links among its folders resolved.
 * @param {string} file
 * @returns {Steps}
 */
function* locate(file) {
  const folder = path.dirname(path.resolve(file));
  return path.join(
    (yield* exists(folder)) ? yield* realpath(folder) : yield* locate(folder),
    path.basename(path.resolve(file)),
  );
}

/**
 * @param {Path} from
 * @param {Path} to
 * @param {object} [options]
 * @returns {Steps}
 */
function* cp(from, to, options = {}) {
  const [source, destination] = [toPath(from, "src"), toPath(to, "dest")];
  if (`${yield* locate(destination)}/`.startsWith(`${yield* locate(source)}/`)) {
    throw refusal("ERR_FS_CP_EINVAL", `Cannot copy ${source} onto or into itself:`, destination);
  }
  yield* makeWithParents(path.dirname(destination), 0o777);
  yield* copyTree(source, destination, options);
}

/**
 * @param {Path} folder
 * @param {object} [options]
 * @returns {Steps}
 */
function* opendir(folder, options) {
  const entries = yield* readdir(folder, { ...toOptions(options), withFileTypes: true });
  return new (require("internal/fs/dir").Dir)(toPath(folder), entries);
}

module.exports = { cp, mkdir, opendir, readdir, rm, rmdir };
