// fs.glob in its three forms, on the npm package glob.
"use strict";

const { fs: constants } = require("native:constants");
const { Dirent, direntType } = require("internal/fs/stats");
const { toPath } = require("internal/fs/arguments");
const { nextTick } = require("internal/ticks");
const { refuseType, validateFunction, validateObject, validateString } = require("internal/validate");

/**
 * @param {any} found A Path of the package.
 * @returns {object}
 */
function toDirent(found) {
  if (found.isUnknown()) found.lstatSync();
  return new Dirent(found.name, found.isUnknown() ? constants.UV_DIRENT_UNKNOWN : direntType(found), found.parentPath);
}

/**
 * @param {any} options
 * @returns {unknown} What the package is to ignore. All that lies below an excluded folder is excluded too.
 */
function toIgnored({ exclude, withFileTypes }) {
  if (exclude === undefined || exclude === null) return undefined;
  if (Array.isArray(exclude)) {
    exclude.forEach((pattern, index) => validateString(pattern, `options.exclude[${index}]`));
    return exclude.flatMap((pattern) => [pattern, `${pattern}/**`]);
  }
  if (typeof exclude !== "function") refuseType("options.exclude", ["string[]", "function"], exclude);
  /** @param {any} found */
  const isExcluded = (found) => {
    if (found.isCWD) return false;
    if (withFileTypes) return exclude(toDirent(found));
    // Node asks with the path in some places and with the name in others, so programs test for either.
    return exclude(found.relative()) || (found.name !== found.relative() && exclude(found.name));
  };
  return { ignored: isExcluded, childrenIgnored: isExcluded };
}

/**
 * @param {string | string[]} pattern
 * @param {any} [options]
 * @returns {[any, (found: any) => unknown]} The search, and what makes a result of each find.
 */
function prepare(pattern, options = {}) {
  validateObject(options, "options");
  const patterns = Array.isArray(pattern) ? pattern : [pattern];
  for (const each of patterns) validateString(each, "patterns");
  const withFileTypes = Boolean(options.withFileTypes);
  const cwd = toPath(options.cwd ?? ".", "options.cwd");
  const settings = {
    cwd,
    withFileTypes,
    ignore: toIgnored(options),
    follow: options.followSymlinks,
    windowsPathsNoEscape: true,
  };
  return [
    new (require("internal/packages/glob").Glob)(patterns, settings),
    withFileTypes ? toDirent : (found) => found,
  ];
}

/**
 * @param {string | string[]} pattern
 * @param {object} [options]
 * @returns {unknown[]}
 */
exports.globSync = function globSync(pattern, options) {
  const [search, present] = prepare(pattern, options);
  return search.walkSync().map(present);
};

/**
 * @param {string | string[]} pattern
 * @param {any} options
 * @param {any} [callback]
 */
exports.glob = function glob(pattern, options, callback = options) {
  validateFunction(callback, "cb");
  const [search, present] = prepare(pattern, options === callback ? undefined : options);
  search.walk().then(
    (/** @type {unknown[]} */ found) => nextTick(callback, null, found.map(present)),
    (/** @type {unknown} */ error) => nextTick(callback, error),
  );
};

/**
 * @param {string | string[]} pattern
 * @param {object} [options]
 * @returns {AsyncGenerator<unknown>}
 */
exports.iterate = async function* (pattern, options) {
  const [search, present] = prepare(pattern, options);
  for await (const found of search) yield present(found);
};
