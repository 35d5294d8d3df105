// readline.emitKeypressEvents: turns what a terminal sends into 'keypress' events.
// @ts-nocheck
"use strict";

const { StringDecoder } = require("string_decoder");

/** @typedef {{sequence: string, name?: string, ctrl: boolean, meta: boolean, shift: boolean, code?: string}} Key */

const SEQUENCE = /\x1b?\x1b(?:\[[\d;]*[~A-Za-z]|O[A-Z])|\x1b?[^]/gu;
const FINAL_NAMES = {
  A: "up",
  B: "down",
  C: "right",
  D: "left",
  E: "clear",
  F: "end",
  H: "home",
  P: "f1",
  Q: "f2",
  R: "f3",
  S: "f4",
  Z: "tab",
};
const NUMBERED_NAMES = {
  1: "home",
  2: "insert",
  3: "delete",
  4: "end",
  5: "pageup",
  6: "pagedown",
  7: "home",
  8: "end",
  15: "f5",
  17: "f6",
  18: "f7",
  19: "f8",
  20: "f9",
  21: "f10",
  23: "f11",
  24: "f12",
  200: "paste-start",
  201: "paste-end",
};
const CHARACTER_NAMES = {
  "\r": "return",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
  "\x1b": "escape",
  " ": "space",
};
const decodedStreams = new WeakSet();

/**
 * @param {string} sequence
 * @returns {Key}
 */
function decodeKey(sequence) {
  const control = /^(\x1b?)\x1b([[O])(\d*)(?:;(\d+))?(.)$/.exec(sequence);
  if (control) {
    const [, alt, introducer, number, modifierDigits, final] = control;
    const modifiers = (modifierDigits ?? 1) - 1;
    const name = (final === "~" ? NUMBERED_NAMES[number] : FINAL_NAMES[final]) ?? "undefined";
    const code = `${introducer}${final === "~" ? number : ""}${final}`;
    return {
      sequence,
      name,
      ctrl: Boolean(modifiers & 4),
      meta: Boolean(modifiers & 10 || alt),
      shift: Boolean(modifiers & 1) || final === "Z",
      code,
    };
  }
  const meta = sequence[0] === "\x1b";
  const character = sequence.slice(meta && sequence.length > 1 ? 1 : 0);
  const key = { sequence, name: CHARACTER_NAMES[character], ctrl: false, meta, shift: /^[A-Z]$/.test(character) };
  if (key.name === undefined && character <= "\x1a")
    Object.assign(key, { name: String.fromCharCode(character.charCodeAt(0) + 96), ctrl: true });
  else if (/^[a-z\d]$/i.test(character)) key.name = character.toLowerCase();
  return key;
}

/** @param {object} stream */
exports.emitKeypressEvents = (stream) => {
  if (decodedStreams.has(stream)) return;
  decodedStreams.add(stream);
  const decoder = new StringDecoder();
  const onData = (data) => {
    for (const sequence of decoder.write(data).match(SEQUENCE) ?? []) {
      stream.emit("keypress", sequence[0] === "\x1b" ? undefined : sequence, decodeKey(sequence));
    }
  };
  // The stream must not flow before somebody listens.
  const onNewListener = (event) => event === "keypress" && stream.off("newListener", onNewListener).on("data", onData);
  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
};
