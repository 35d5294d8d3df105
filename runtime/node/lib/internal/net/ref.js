// `ref` and `unref`, for a socket or a server, which may not have its handle yet.
// @ts-nocheck
"use strict";

const handles = require("native:handle");

/**
 * @param {symbol} stateKey Where the owner keeps `isRefed`, for the handles that it gets later.
 * @returns {{ref: Function, unref: Function}}
 */
exports.refMethods = (stateKey) => {
  const method = (name) =>
    function () {
      this[stateKey].isRefed = name === "ref";
      handles[name](this._handle);
      return this;
    };
  return { ref: method("ref"), unref: method("unref") };
};
