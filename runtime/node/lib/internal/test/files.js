// Finds the test files of a run.
"use strict";

const { fileKind } = require("native:fs");
const fs = require("fs");
const path = require("path");
const { stripsTypes } = require("internal/modules/packages");

const SCRIPT_NAME = stripsTypes() ? /\.[cm]?[jt]s$/ : /\.[cm]?js$/;
const TEST_PATH = /(?:^|\/)(?:test\/.*|test\.|test-[^/]*\.|[^/]*[._-]test\.)[cm]?[jt]s$/;

/**
 * Whether a file is a test by the default rules: it is in a folder called test, or its name says so.
 * @param {string} relativePath
 * @returns {boolean}
 */
function looksLikeTest(relativePath) {
  return SCRIPT_NAME.test(relativePath) && TEST_PATH.test(relativePath);
}

/**
 * @param {string} root
 * @param {string} folder Relative to it: empty, or with a slash at its end.
 * @param {(relativePath: string, isFolder: boolean) => void} visit
 */
function walk(root, folder, visit) {
  for (const entry of fs.readdirSync(path.join(root, folder), { withFileTypes: true })) {
    if (entry.name === "node_modules" || entry.name.startsWith(".")) continue;
    visit(folder + entry.name, entry.isDirectory());
    if (entry.isDirectory()) walk(root, `${folder}${entry.name}/`, visit);
  }
}

/**
 * @param {string} pattern
 * @returns {boolean}
 */
function isGlob(pattern) {
  return /[*?[\]{}]|[!+@]\(/.test(pattern);
}

/**
 * @param {string} pattern
 * @param {string} cwd
 * @returns {string[]}
 */
function expand(pattern, cwd) {
  if (fileKind(path.resolve(cwd, pattern)) !== undefined) return [path.normalize(pattern)];
  if (!isGlob(pattern)) return [];
  /** @type {(name: string) => boolean} */
  const exclude = (name) => path.basename(name) === "node_modules";
  return /** @type {any} */ (fs).globSync(pattern, { cwd, exclude });
}

/**
 * @param {import("./settings").Settings} settings
 * @returns {string[]} As they are to be named: relative to `cwd`, unless they were given otherwise.
 */
function findTestFiles({ files, globPatterns, cwd, shard }) {
  /** @type {string[]} */
  let found = files ?? [];
  if (files === undefined && fileKind(cwd) === "folder") {
    if (globPatterns.length > 0) found = globPatterns.flatMap((/** @type {string} */ pattern) => expand(pattern, cwd));
    else walk(cwd, "", (file, isFolder) => !isFolder && looksLikeTest(file) && found.push(file));
    found = [...new Set(found)].sort();
  }
  return shard ? found.filter((_, index) => index % shard.total === shard.index - 1) : found;
}

module.exports = { findTestFiles, isGlob, looksLikeTest, walk };
