/**
 * @typedef {object} Route
 * @property {string} path
 * @property {Route[]} [children]
 */

/**
 * Aligns a text.
 * @param {string} text
 * @param {'left' | 'right'} [side] - where it goes
 * @param width how wide
 */
function align(text, side, width = 8) {
  return side === 'right' ? text.padStart(width) : text.padEnd(width);
}

/**
 * @param {Route} route
 * @param {function(string): boolean} accept
 * @returns {?Array.<string>}
 */
function match(route, accept) {
  return accept(route.path) ? [route.path] : null;
}

/** Counts the keys. */
const count = (table) => table.size;

module.exports = { align, match, count };
