// The terminal codes that turn each colour on and off, and the colour of each kind of value.
// @ts-nocheck
"use strict";

const HUES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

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
  framed: [51, 54],
  overlined: [53, 55],
  gray: [90, 39],
  grey: [90, 39],
  bgGray: [100, 49],
  bgGrey: [100, 49],
});
HUES.forEach((hue, index) => {
  const background = `bg${hue[0].toUpperCase()}${hue.slice(1)}`;
  colors[hue] = [30 + index, 39];
  colors[background] = [40 + index, 49];
  colors[`${hue}Bright`] = [90 + index, 39];
  colors[`${background}Bright`] = [100 + index, 49];
});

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
