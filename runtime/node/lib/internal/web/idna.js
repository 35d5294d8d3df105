// Stands before the package tr46, whose large tables only a host name outside plain ASCII needs.
// @ts-nocheck
"use strict";

/**
 * @param {string} domain
 * @param {object} options
 * @returns {string | null}
 */
exports.toASCII = (domain, options) =>
  /[^\0-\x7f]|xn--/i.test(domain) ? require("internal/packages/tr46").toASCII(domain, options) : domain.toLowerCase();
