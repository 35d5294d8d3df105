// node:readline: reads a stream line by line. On a terminal, internal/readline/editor.js edits each line.
// @ts-nocheck
"use strict";

const EventEmitter = require("events");
const { StringDecoder } = require("string_decoder");
const { defineHidden, defineLazy, defineLazyExports } = require("internal/lazy");

const STATE = Symbol("state");

/**
 * @param {Interface} reader
 * @param {string} line
 */
function deliver(reader, line) {
  const { question } = reader[STATE];
  if (question === null) return void reader.emit("line", line);
  endQuestion(reader);
  question.answer(line);
}

/** @param {Interface} reader */
function endQuestion(reader) {
  reader.setPrompt(reader[STATE].question.outerPrompt);
  reader[STATE].question = null;
}

/**
 * @param {Interface} reader
 * @param {string | Uint8Array} data
 */
function splitLines(reader, data) {
  const state = reader[STATE];
  let text = state.decoder.write(data);
  if (text === "") return;
  if (state.sawReturn && text[0] === "\n") text = text.slice(1); // The two halves of a CRLF.
  state.sawReturn = text.endsWith("\r");
  const lines = text.split(/\r\n|[\r\n]/);
  lines[0] = state.unfinished + lines[0];
  state.unfinished = lines.pop();
  for (const line of lines) deliver(reader, line);
}

/** @param {Interface} reader */
function listen(reader) {
  const { input, output, [STATE]: state } = reader;
  const onEnd = () => {
    const rest = reader.terminal ? reader.line : state.unfinished + state.decoder.end();
    if (rest !== "") reader.emit("line", rest);
    reader.close();
  };
  state.links.push([input, "end", onEnd], [input, "error", (error) => reader.emit("error", error)]);
  if (reader.terminal) {
    state.editor = new (require("internal/readline/editor").Editor)(reader, (line) => deliver(reader, line));
    module.exports.emitKeypressEvents(input);
    state.links.push([input, "keypress", (text, key) => state.editor.press(text, key)]);
    if (output?.on) state.links.push([output, "resize", () => state.editor.redraw()]);
    input.setRawMode?.(true);
  } else {
    state.links.push([input, "data", (data) => splitLines(reader, data)]);
  }
  for (const [emitter, event, listener] of state.links) emitter.on(event, listener);
  input.resume();
}

/**
 * @constructor
 * @param {object} input Or all the options.
 * @param {object} [output]
 * @param {Function} [completer]
 * @param {boolean} [terminal]
 */
function Interface(input, output, completer, terminal) {
  if (!(this instanceof Interface)) return new Interface(input, output, completer, terminal);
  EventEmitter.call(this);
  const options = input?.input ? input : { input, output, completer, terminal };
  Object.assign(this, {
    input: options.input,
    output: options.output,
    completer: options.completer,
    terminal: Boolean(options.terminal ?? options.output?.isTTY),
    history: options.history ?? [],
    historySize: options.historySize ?? 30,
    line: "",
    cursor: 0,
    paused: false,
    closed: false,
    _prompt: options.prompt ?? "> ",
  });
  defineHidden(this, STATE, {
    decoder: new StringDecoder(),
    unfinished: "",
    sawReturn: false,
    question: null,
    editor: null,
    links: [],
  });
  if (options.signal) EventEmitter.addAbortListener(options.signal, () => this.close());
  listen(this);
}
Object.setPrototypeOf(Interface.prototype, EventEmitter.prototype);

Object.assign(Interface.prototype, {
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
    this.resume();
    if (!keepsCursor) this.cursor = 0;
    if (this.terminal) this[STATE].editor.redraw();
    else this.output?.write(this._prompt);
  },

  /**
   * @param {string} query
   * @param {{signal?: AbortSignal} | Function} options
   * @param {(answer: string) => void} [answer]
   */
  question(query, options, answer) {
    if (typeof options === "function") [options, answer] = [{}, options];
    if (this.closed) throw require("internal/errors").codedError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
    if (options?.signal?.aborted) return;
    const state = this[STATE];
    if (state.question === null) {
      const question = (state.question = { answer, outerPrompt: this._prompt });
      options?.signal?.addEventListener("abort", () => state.question === question && endQuestion(this), {
        once: true,
      });
      this.setPrompt(query);
    }
    this.prompt();
  },

  /**
   * As if it had been typed.
   * @param {string | null} data
   * @param {object} [key]
   */
  write(data, key) {
    this.resume();
    if (this.terminal) this[STATE].editor.press(data?.toString(), key);
    else if (data) splitLines(this, data);
  },

  /** @returns {void} */
  clearLine() {
    this[STATE].editor?.newLine();
  },

  /** @returns {{rows: number, cols: number}} */
  getCursorPos() {
    const editor = this[STATE].editor ?? new (require("internal/readline/editor").Editor)(this);
    return editor.positionAfter(this.line.slice(0, this.cursor));
  },

  /** @returns {this} */
  pause() {
    if (this.paused) return this;
    this.paused = true;
    this.input.pause();
    this.emit("pause");
    return this;
  },

  /** @returns {this} */
  resume() {
    if (!this.paused) return this;
    this.paused = false;
    this.input.resume();
    this.emit("resume");
    return this;
  },

  /** @returns {void} */
  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this.input.setRawMode?.(false);
    for (const [emitter, event, listener] of this[STATE].links) emitter.removeListener(event, listener);
    this.closed = true;
    this.emit("close");
  },

  /** @returns {AsyncGenerator<string>} */
  [Symbol.asyncIterator]() {
    const events = EventEmitter.on(this, "line", { close: ["close"] });
    return (async function* () {
      for await (const [line] of events) yield line;
    })();
  },
});

/**
 * The promise form of `question`.
 * @this {Interface}
 * @param {string} query
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<string>}
 */
Interface.prototype.question[Symbol.for("nodejs.util.promisify.custom")] = function question(query, options) {
  return new Promise((resolve, reject) => {
    const signal = options?.signal;
    if (signal) EventEmitter.addAbortListener(signal, () => reject(require("internal/errors").abortedBy(signal)));
    Interface.prototype.question.call(this, query, options, resolve);
  });
};

module.exports = {
  Interface,
  createInterface: (...parameters) => new Interface(...parameters),
  ...require("internal/readline/cursor"),
};
defineLazyExports(module.exports, "internal/readline/keys", ["emitKeypressEvents"]);
defineLazy(module.exports, "promises", () => require("readline/promises"));
