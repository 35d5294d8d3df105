// readline.emitKeypressEvents: turns what a terminal sends into 'keypress' events.
"use strict";

const { StringDecoder } = require("string_decoder");

/** @typedef {{sequence: string, name?: string, ctrl: boolean, meta: boolean, shift: boolean, code?: string}} Key */

const SEQUENCE = /\x1b{1,2}(?:\[\[?\d{0,3}(?:;\d?)?|O\d?)[^]|\x1b{0,2}[^]/gu;
// The start of a sequence whose rest may still be on its way.
const UNFINISHED = /^\x1b{1,2}(?:\[\[?\d{0,3}(?:;\d?)?|O\d?)?$/;
const CONTROL = /^(\x1b?)\x1b(\[\[?|O)(\d*)(?:;(\d?))?([^])$/u;
const [SHIFT, ALT, CTRL, META] = [1, 2, 4, 8];

/**
 * @param {string} pairs Such as "A=up B=down".
 * @returns {Record<string, string>}
 */
function table(pairs) {
  return Object.fromEntries(pairs.split(" ").map((pair) => pair.split("=")));
}

const BY_LETTER = table("A=up B=down C=right D=left E=clear F=end H=home P=f1 Q=f2 R=f3 S=f4 Z=tab");
const BY_LINUX_LETTER = table("A=f1 B=f2 C=f3 D=f4 E=f5");
const BY_NUMBER = table(
  "1=home 2=insert 3=delete 4=end 5=pageup 6=pagedown 7=home 8=end 11=f1 12=f2 13=f3 14=f4 15=f5 17=f6 18=f7 19=f8 " +
    "20=f9 21=f10 23=f11 24=f12 200=paste-start 201=paste-end",
);
/** @type {Record<string, number>} rxvt says which modifier is down by how a number ends. */
const NUMBER_ENDINGS = { "~": 0, $: SHIFT, "^": CTRL };
/** @type {Record<string, string>} */
const BY_CHARACTER = {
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
 * @param {RegExpExecArray} match Of CONTROL.
 * @returns {Key}
 */
function decodeControl([sequence, alt, introducer, number, modifier, final]) {
  const isNumbered = final in NUMBER_ENDINGS;
  const namesKey = isNumbered || number.length > 1;
  let held = Number(modifier || (namesKey ? 1 : number) || 1) - 1;
  let name;
  if (isNumbered) {
    name = BY_NUMBER[number];
    held |= NUMBER_ENDINGS[final];
  } else if (/[a-e]/.test(final) && !namesKey) {
    name = BY_LETTER[final.toUpperCase()];
    held |= introducer === "O" ? CTRL : SHIFT;
  } else if (!namesKey) {
    name = (introducer === "[[" ? BY_LINUX_LETTER : BY_LETTER)[final];
    if (name === "tab") held |= SHIFT;
  }
  return {
    sequence,
    name: name ?? "undefined",
    ctrl: Boolean(held & CTRL),
    meta: Boolean(held & (ALT | META) || alt),
    shift: Boolean(held & SHIFT),
    code: introducer + (namesKey ? number : "") + final,
  };
}

/**
 * @param {string} sequence
 * @returns {Key}
 */
function decodeKey(sequence) {
  const control = CONTROL.exec(sequence);
  if (control) return decodeControl(control);
  const character = sequence.replace(/^\x1b+(?=[^])/, "");
  const ctrl = !(character in BY_CHARACTER) && character <= "\x1a";
  const letter = ctrl ? String.fromCharCode(character.charCodeAt(0) + 96) : /^[a-z\d]$/i.exec(character)?.[0];
  const name = BY_CHARACTER[character] ?? letter?.toLowerCase();
  return { sequence, name, ctrl, meta: sequence[0] === "\x1b", shift: /^[A-Z]$/.test(character) };
}

/**
 * @param {any} stream
 * @param {{escapeCodeTimeout?: number, isCompletionEnabled?: boolean}} [reader]
 */
exports.emitKeypressEvents = function emitKeypressEvents(stream, reader = {}) {
  if (decodedStreams.has(stream)) return;
  decodedStreams.add(stream);
  const decoder = new StringDecoder();
  let held = "";
  /** @type {any} */
  let timer;

  /** @param {string} sequence */
  const emit = (sequence) =>
    stream.emit("keypress", sequence[0] === "\x1b" ? undefined : sequence, decodeKey(sequence));
  // Only time tells the Escape key from the start of a sequence.
  const release = () => {
    const sequence = held;
    held = "";
    emit(sequence);
  };
  /** @param {Buffer | string} data */
  const onData = (data) => {
    if (stream.listenerCount("keypress") === 0)
      return void stream.removeListener("data", onData).on("newListener", onNewListener);
    const text = held + decoder.write(data);
    const sequences = text.match(SEQUENCE) ?? [];
    const timers = require("timers");
    timers.clearTimeout(timer);
    held = UNFINISHED.test(sequences.at(-1) ?? "") ? (sequences.pop() ?? "") : "";
    if (held.endsWith("\x1b")) timer = timers.setTimeout(release, reader.escapeCodeTimeout ?? 500);
    sequences.forEach((sequence, index) => {
      // A tab in the middle of pasted text is no request to complete.
      reader.isCompletionEnabled = index === sequences.length - 1;
      emit(sequence);
    });
  };
  // The stream must not flow before somebody listens.
  /** @param {string} event */
  const onNewListener = (event) =>
    event === "keypress" && stream.removeListener("newListener", onNewListener).on("data", onData);
  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
};
