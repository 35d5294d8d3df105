// The `blob:nodedata:` URLs of URL.createObjectURL, which buffer.resolveObjectURL and fetch look up.
"use strict";

const { isBlob } = require("internal/web/blob");
const { refuseType } = require("internal/validate");

/** @type {Map<string, Blob>} */
const blobs = new Map();

/**
 * @param {unknown} url
 * @returns {string}
 */
function keyOf(url) {
  return `${url}`.replace(/[?#].*/s, "");
}

/**
 * @param {Blob} blob
 * @returns {string}
 */
function createObjectURL(blob) {
  if (!isBlob(blob)) refuseType("obj", "Blob", blob);
  const url = `blob:nodedata:${/** @type {any} */ (require("crypto")).randomUUID()}`;
  blobs.set(url, blob);
  return url;
}

/** @param {string} url */
function revokeObjectURL(url) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("url");
  blobs.delete(keyOf(url));
}

/**
 * @param {string} url
 * @returns {Blob | undefined}
 */
function resolveObjectURL(url) {
  const blob = blobs.get(keyOf(url));
  return blob?.slice(0, blob.size, blob.type);
}

module.exports = { createObjectURL, resolveObjectURL, revokeObjectURL };
