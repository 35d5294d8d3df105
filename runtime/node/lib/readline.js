// node:readline: reads a stream line by line. On a terminal, internal/readline/editor.js edits each line.
// The members that begin with an underscore are those that prompting packages call or replace, as to hide a password.
"use strict";

const EventEmitter = /** @type {any} */ (require("events"));
const { StringDecoder } = require("string_decoder");
const { AbortError, abortedBy, codedError } = require("internal/errors");
const { defineHidden, defineLazy, defineLazyExports } = require("internal/lazy");
const validate = require("internal/validate");

const STATE = Symbol("state");
const LINE_END = /\r\n|[\r\n\u2028\u2029]/;
const LEAST_CRLF_DELAY = 100;
const MOST_UNREAD_LINES = 1024;

/**
 * @param {any} reader
 * @returns {any} The question that was open.
 */
function endQuestion(reader) {
  const { question } = reader[STATE];
  reader[STATE].question = null;
  reader.setPrompt(question.outerPrompt);
  question.abortWatch?.[Symbol.dispose]();
  return question;
}

/**
 * @param {any} reader
 * @param {string} line
 */
function deliver(reader, line) {
  if (reader[STATE].question === null) reader.emit("line", line);
  else endQuestion(reader).answer(line);
}

/**
 * @param {any} reader
 * @param {Buffer | string} data
 */
function splitLines(reader, data) {
  const state = reader[STATE];
  let text = state.decoder.write(data);
  if (text === "") return;
  const endsCrlf = text[0] === "\n" && state.returnTime > 0 && Date.now() - state.returnTime <= reader.crlfDelay;
  if (endsCrlf) text = text.slice(1);
  state.returnTime = text.endsWith("\r") ? Date.now() : 0;
  const lines = text.split(LINE_END);
  lines[0] = state.unfinished + lines[0];
  state.unfinished = lines.pop();
  for (const line of lines) deliver(reader, line);
}

/**
 * @param {any} reader
 * @returns {any}
 */
function editorOf(reader) {
  /** @param {string} letter */
  const interrupt = (letter) => {
    const { question } = reader[STATE];
    reader.close();
    question?.fail?.(new AbortError(`Aborted with Ctrl+${letter}`));
  };
  const { Editor } = require("internal/readline/editor");
  return (reader[STATE].editor ??= new Editor(
    reader,
    (/** @type {string} */ line) => deliver(reader, line),
    interrupt,
  ));
}

/** @param {any} reader */
function listen(reader) {
  const { input, output, [STATE]: state } = reader;
  const onEnd = () => {
    const rest = reader.terminal ? reader.line : state.unfinished + state.decoder.end();
    if (rest !== "") reader.emit("line", rest);
    reader.close();
  };
  state.links.push(
    [input, "end", onEnd],
    [input, "error", (/** @type {Error} */ error) => reader.emit("error", error)],
  );
  if (reader.terminal) {
    require("internal/readline/keys").emitKeypressEvents(input, reader);
    state.links.push([input, "keypress", (/** @type {unknown[]} */ ...press) => reader._ttyWrite(...press)]);
    if (output?.on) state.links.push([output, "resize", () => reader._refreshLine()]);
    reader._setRawMode(true);
  } else {
    state.links.push([input, "data", (/** @type {Buffer} */ data) => splitLines(reader, data)]);
  }
  for (const [emitter, event, listener] of state.links) emitter.on(event, listener);
  input.resume();
}

/**
 * @param {any} options
 * @returns {object} The fields of an Interface that they set.
 */
function readOptions(options) {
  const { input, output, completer, history = [], historySize = 30, tabSize = 8, escapeCodeTimeout = 500 } = options;
  if (completer !== undefined && typeof completer !== "function") validate.refuseValue("completer", completer);
  if (!Number.isFinite(escapeCodeTimeout)) validate.refuseValue("input.escapeCodeTimeout", escapeCodeTimeout);
  validate.validateArray(history, "history");
  validate.validateNumber(historySize, "historySize");
  if (!(historySize >= 0)) validate.refuseRange("historySize", ">= 0", historySize);
  validate.validateInteger(tabSize, "tabSize", 1, 2 ** 32 - 1);
  validate.validateAbortSignal(options.signal, "options.signal");
  return {
    input,
    output,
    completer,
    history,
    historySize,
    tabSize,
    escapeCodeTimeout,
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    crlfDelay: Math.max(options.crlfDelay || 0, LEAST_CRLF_DELAY),
    terminal: Boolean(options.terminal ?? output?.isTTY),
    _prompt: options.prompt ?? "> ",
  };
}

/**
 * @this {any}
 * @param {any} input Or all the options.
 * @param {object} [output]
 * @param {Function} [completer]
 * @param {boolean} [terminal]
 * @returns {any}
 */
function Interface(input, output, completer, terminal) {
  if (!(this instanceof Interface)) return Reflect.construct(Interface, arguments);
  EventEmitter.call(this);
  const options = input?.input ? input : { input, output, completer, terminal };
  const progress = {
    line: "",
    cursor: 0,
    prevRows: 0,
    historyIndex: -1,
    isCompletionEnabled: true,
    paused: false,
    closed: false,
  };
  /** @type {any} */
  const reader = Object.assign(this, readOptions(options), progress);
  const abortWatch = options.signal && EventEmitter.addAbortListener(options.signal, () => reader.close());
  defineHidden(this, STATE, {
    decoder: new StringDecoder(),
    unfinished: "",
    returnTime: 0,
    question: null,
    links: [],
    abortWatch,
  });
  listen(this);
  return this;
}
Object.setPrototypeOf(Interface.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Interface, EventEmitter);

/** @param {any} reader */
function refuseIfClosed(reader) {
  if (reader.closed) throw codedError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
}

/**
 * @param {any} reader
 * @param {string} query
 * @param {AbortSignal | undefined} signal
 * @param {(line: string) => void} answer
 * @param {(error: Error) => void} [fail]
 */
function ask(reader, query, signal, answer, fail) {
  validate.validateAbortSignal(signal, "options.signal");
  if (signal?.aborted) return fail?.(abortedBy(signal));
  refuseIfClosed(reader);
  if (reader[STATE].question === null) {
    const cancel = () => {
      endQuestion(reader);
      reader.clearLine();
      fail?.(abortedBy(/** @type {AbortSignal} */ (signal)));
    };
    const abortWatch = signal && EventEmitter.addAbortListener(signal, cancel);
    reader[STATE].question = { answer, fail, abortWatch, outerPrompt: reader.getPrompt() };
    reader.setPrompt(query);
  }
  reader.prompt();
}

/** @type {Record<string | symbol, any> & ThisType<any>} */
const methods = {
  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  },

  /** @returns {string} */
  getPrompt() {
    return this._prompt;
  },

  /** @param {boolean} [keepsCursor] */
  prompt(keepsCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || require("process").env.TERM === "dumb") return void this._writeToOutput(this._prompt);
    if (!keepsCursor) this.cursor = 0;
    this._refreshLine();
  },

  /**
   * @param {string} query
   * @param {any} options Or the callback.
   * @param {(line: string) => void} [answer]
   */
  question(query, options, answer) {
    const callback = typeof options === "function" ? options : answer;
    if (typeof callback === "function") ask(this, query, options?.signal, callback);
  },

  /**
   * @param {string | Buffer | null} data
   * @param {object} [key]
   */
  write(data, key) {
    refuseIfClosed(this);
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data?.toString(), key);
    else if (data) splitLines(this, data);
  },

  /** @returns {void} */
  clearLine() {
    if (this.terminal) editorOf(this).moveTo(Infinity);
    this._writeToOutput("\r\n");
    Object.assign(this, { line: "", cursor: 0, prevRows: 0 });
  },

  /** @returns {{cols: number, rows: number}} */
  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  },

  /** @returns {any} */
  pause() {
    refuseIfClosed(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  },

  /** @returns {any} */
  resume() {
    refuseIfClosed(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  },

  /** @returns {void} */
  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    for (const [emitter, event, listener] of this[STATE].links) emitter.removeListener(event, listener);
    this[STATE].abortWatch?.[Symbol.dispose]();
    this.closed = true;
    this.emit("close");
  },

  /** @returns {void} */
  [Symbol.dispose]() {
    this.close();
  },

  /** @returns {AsyncIterableIterator<string>} */
  [Symbol.asyncIterator]() {
    const options = { close: ["close"], highWaterMark: MOST_UNREAD_LINES };
    const { iterateEvents } = require("internal/event_helpers");
    return (this[STATE].lines ??= iterateEvents(this, "line", options, (/** @type {unknown[]} */ [line]) => line));
  },

  /** @param {string} text */
  _writeToOutput(text) {
    validate.validateString(text, "stringToWrite");
    this.output?.write(text);
  },

  /**
   * @param {string | undefined} text
   * @param {object} [key]
   */
  _ttyWrite(text, key) {
    editorOf(this).press(text, key ?? {});
  },

  /** @param {string} text */
  _insertString(text) {
    editorOf(this).insert(text);
  },

  /** @param {number} distance */
  _moveCursor(distance) {
    editorOf(this).moveTo(Math.max(this.cursor + distance, 0));
  },

  /** @returns {void} */
  _refreshLine() {
    require("internal/readline/screen").redraw(this);
  },

  /**
   * @param {string} text
   * @returns {{cols: number, rows: number}}
   */
  _getDisplayPos(text) {
    return require("internal/readline/screen").positionAfter(this, text);
  },

  /** @param {boolean} isRaw */
  _setRawMode(isRaw) {
    this.input.setRawMode?.(isRaw);
  },
};
Object.assign(Interface.prototype, methods, { _getCursorPos: methods.getCursorPos });
Object.defineProperty(Interface.prototype, "columns", {
  enumerable: true,
  configurable: true,
  /** @this {any} */
  get() {
    return this.output?.columns || Infinity;
  },
});

/**
 * @this {any}
 * @param {string} query
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<string>}
 */
methods.question[Symbol.for("nodejs.util.promisify.custom")] = function question(query, options) {
  return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
};

module.exports = {
  Interface,
  createInterface: (/** @type {unknown[]} */ ...parameters) => Reflect.construct(Interface, parameters),
  ...require("internal/readline/cursor"),
};
defineLazyExports(module.exports, "internal/readline/keys", ["emitKeypressEvents"]);
defineLazy(module.exports, "promises", () => require("readline/promises"));
