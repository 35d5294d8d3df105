// The terminal codes that turn each colour on and off, and the colour of each kind of value.
"use strict";

const HUES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const ALIASES = {
  grey: "gray",
  blackBright: "gray",
  bgGrey: "bgGray",
  bgBlackBright: "bgGray",
  faint: "dim",
  crossedout: "strikethrough",
  strikeThrough: "strikethrough",
  crossedOut: "strikethrough",
  conceal: "hidden",
  swapColors: "inverse",
  swapcolors: "inverse",
  doubleUnderline: "doubleunderline",
};

/**
 * @param {number} first The code of black.
 * @param {boolean} isBackground
 * @param {boolean} isBright
 * @returns {Record<string, number[]>}
 */
function palette(first, isBackground, isBright) {
  const names = HUES.map((hue, index) => (!isBright ? hue : index === 0 ? "gray" : `${hue}Bright`));
  /** @param {string} name */
  const keyOf = (name) => (isBackground ? `bg${name[0].toUpperCase()}${name.slice(1)}` : name);
  return Object.fromEntries(names.map((name, index) => [keyOf(name), [first + index, isBackground ? 49 : 39]]));
}

/** @type {Record<string, number[]>} */
const colors = Object.assign(Object.create(null), {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  ...palette(30, false, false),
  ...palette(40, true, false),
  framed: [51, 54],
  overlined: [53, 55],
  ...palette(90, false, true),
  ...palette(100, true, true),
});
for (const [alias, name] of Object.entries(ALIASES)) {
  Object.defineProperty(colors, alias, {
    configurable: true,
    get: () => colors[name],
    set(codes) {
      colors[name] = codes;
    },
  });
}

const styles = Object.assign(Object.create(null), {
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
  module: "underline",
});

module.exports = { colors, styles };
