// Performance entries of the type "http".
"use strict";

/**
 * @param {string} _name
 * @returns {((request: any, response: any) => void) | undefined}
 */
exports.startTiming = (_name) => undefined;
