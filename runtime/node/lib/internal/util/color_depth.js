// How many bits of colour the terminal has, going by the environment.
// @ts-nocheck
"use strict";

const FORCED_DEPTHS = { "": 4, 1: 4, true: 4, 2: 8, 3: 24 };

/**
 * @param {Record<string, string>} [env]
 * @returns {1 | 4 | 8 | 24}
 */
module.exports = function getColorDepth(env = require("process").env) {
  if (env.FORCE_COLOR !== undefined) return FORCED_DEPTHS[env.FORCE_COLOR] ?? 1;
  if (env.NO_COLOR !== undefined || env.NODE_DISABLE_COLORS !== undefined || env.TERM === "dumb") return 1;
  if (env.COLORTERM === "truecolor" || env.COLORTERM === "24bit") return 24;
  if (env.TMUX || /256/.test(env.TERM ?? "")) return 8;
  return env.COLORTERM || /^(xterm|screen|vt[12]|rxvt|linux|konsole|putty)|color|ansi/i.test(env.TERM ?? "") ? 4 : 1;
};
