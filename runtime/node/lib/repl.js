// node:repl: a REPL that a program runs on streams of its choice. The command line's own is internal/repl/main.js.
"use strict";

const { Interface } = /** @type {any} */ (require("readline"));
const { notSupported } = require("internal/errors");
const { defineHidden, defineLazy } = require("internal/lazy");
const scope = require("internal/repl/context");
const { inspect } = require("internal/util/inspect");
const { validateFunction } = require("internal/validate");

const { REPL_MODE_SLOPPY, REPL_MODE_STRICT, Recoverable } = scope;

/** @type {any} */
const writer = (/** @type {unknown} */ value) => inspect(value, writer.options);
writer.options = { showProxy: true };

class REPLServer extends Interface {
  #entry = "";
  #entryCount = 0;
  #ownPrompt = "";
  #sawInterrupt = false;
  /** @type {string[] | undefined} The lines that have come while an entry is being evaluated. */
  #waiting;

  /** @param {any} [given] The options, or the prompt. */
  constructor(given = {}) {
    const options = typeof given === "string" ? { prompt: given } : given;
    if (options.breakEvalOnSigint) throw notSupported("The breakEvalOnSigint option of a REPL");
    if (options.preview) throw notSupported("The preview option of a REPL");
    const { stream = options.socket, prompt = "> ", historySize } = options;
    const { input = stream?.stdin ?? stream ?? process.stdin, output = stream?.stdout ?? stream ?? process.stdout } =
      options;
    /** @type {(line: string, callback: Function) => void} */
    const complete = (line, callback) => callback(null, require("internal/repl/complete").complete(line, this.context));
    super({ input, output, prompt, historySize, terminal: options.terminal, completer: options.completer ?? complete });
    this.#ownPrompt = prompt;
    this.useGlobal = Boolean(options.useGlobal);
    this.useColors = Boolean(options.useColors ?? (this.terminal && output.hasColors?.()));
    this.ignoreUndefined = Boolean(options.ignoreUndefined);
    this.replMode = options.replMode ?? REPL_MODE_SLOPPY;
    this.eval = options.eval ?? scope.evaluate;
    const colored = (/** @type {unknown} */ value) => inspect(value, { ...writer.options, colors: true });
    this.writer = options.writer ?? (this.useColors ? colored : writer);
    this.commands = Object.assign(Object.create(null), require("internal/repl/commands"));
    this.resetContext();
    this.on("line", (/** @type {string} */ line) => this.#take(line));
    this.on("SIGINT", () => this.#interrupt());
    this.on("close", () => this.emit("exit"));
    this.displayPrompt();
  }

  /** @returns {object} */
  createContext() {
    return scope.createContext(this);
  }

  /** @returns {void} */
  resetContext() {
    const context = (this.context = this.createContext());
    /** @type {string[]} */
    this.lines = [];
    for (const [name, field] of Object.entries({ _: "last", _error: "lastError" })) {
      const set = (/** @type {unknown} */ value) => defineHidden(context, name, value);
      Object.defineProperty(context, name, { get: () => this[field], set, configurable: true });
    }
    this.emit("reset", this.context);
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    // Interface's constructor may call this before the fields exist.
    if (#ownPrompt in this) this.#ownPrompt = prompt;
    super.setPrompt(prompt);
  }

  /** @param {boolean} [preserveCursor] */
  displayPrompt(preserveCursor) {
    super.setPrompt(this.#entry === "" ? this.#ownPrompt : "| ");
    if (!this.closed) this.prompt(preserveCursor);
  }

  /** @returns {void} */
  clearBufferedCommand() {
    this.#entry = "";
  }

  /** @type {(keyword: string, command: any) => void} */
  defineCommand(keyword, command) {
    if (typeof command !== "function") validateFunction(command?.action, "cmd.action");
    this.commands[keyword] = typeof command === "function" ? { action: command } : command;
  }

  /** @type {(line: string, callback: Function) => void} */
  complete(line, callback) {
    if (this.completer.length === 2) this.completer(line, callback);
    else callback(null, this.completer(line));
  }

  /** @type {(config: any, callback?: Function) => void} */
  setupHistory(config, callback = config.onHistoryFileLoaded) {
    const fs = /** @type {any} */ (require("fs"));
    const {
      filePath,
      size = this.historySize,
      removeHistoryDuplicates,
    } = typeof config === "string" ? { filePath: config } : config;
    Object.assign(this, { historySize: size, removeHistoryDuplicates });
    if (!filePath) return void process.nextTick(() => callback?.(null, this));
    return fs.readFile(filePath, { encoding: "utf8", flag: "r" }, (/** @type {any} */ error, text = "") => {
      if (error && error.code !== "ENOENT") return callback?.(error);
      this.history = text.split(/\r?\n/).filter(Boolean).slice(0, size);
      this.on("history", (/** @type {string[]} */ lines) =>
        fs.writeFileSync(filePath, lines.join("\n"), { mode: 0o600 }),
      );
      return callback?.(null, this);
    });
  }

  /** @returns {void} */
  #interrupt() {
    const isIdle = this.#entry === "" && this.line === "";
    this.clearLine();
    if (isIdle && this.#sawInterrupt) return this.close();
    if (isIdle) this.output.write("(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n");
    this.#sawInterrupt = isIdle;
    this.#entry = "";
    return this.displayPrompt();
  }

  /** @param {any} error */
  #printError(error) {
    this.lastError = error;
    // The frames from the entry down say nothing new.
    if (typeof error?.stack === "string") {
      const frames = error.name === "SyntaxError" ? /\n {4}at [^]*/ : /\n {4}at REPL\d+:[^]*/;
      Reflect.set(error, "stack", error.stack.replace(/^REPL\d+:.*\n.*\n.*\n\n/, "").replace(frames, ""));
    }
    const text = `${this.writer(error)}`.replace(`[${error?.stack}]`, () => error.stack);
    this.output.write(`Uncaught ${text}\n`);
  }

  /** @param {string} line */
  #take(line) {
    if (this.#waiting) return void this.#waiting.push(line);
    this.#sawInterrupt = false;
    const [, keyword, argument = ""] = /^\s*\.([a-z]\S*)(?:\s+(.*?))?\s*$/i.exec(line) ?? [];
    if (keyword === undefined || (this.#entry !== "" && !this.commands[keyword])) return this.#evaluate(line);
    try {
      if (this.commands[keyword]) return this.commands[keyword].action.call(this, argument);
      this.output.write("Invalid REPL keyword\n");
    } catch (error) {
      this.#printError(error);
    }
    return this.displayPrompt();
  }

  /** @param {string} line */
  #evaluate(line) {
    const code = `${this.#entry}${line}\n`;
    if (code.trim() === "") return this.displayPrompt();
    /** @type {string[]} */
    const waiting = (this.#waiting = []);
    /** @type {(error: unknown, ...results: unknown[]) => void} */
    const finish = (error, ...results) => {
      this.#waiting = undefined;
      this.#entry = error instanceof Recoverable ? code : "";
      if (this.#entry === "") this.lines?.push(code.trimEnd());
      if (error && this.#entry === "") this.#printError(error);
      if (!error && results.length > 0 && (results[0] !== undefined || !this.ignoreUndefined)) {
        this.last = results[0];
        this.output.write(`${this.writer(results[0])}\n`);
      }
      this.displayPrompt();
      for (const each of waiting.splice(0)) this.#take(each);
    };
    try {
      return this.eval(code, this.context, `REPL${++this.#entryCount}`, finish);
    } catch (error) {
      return finish(error);
    }
  }
}

module.exports = {
  REPLServer,
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  start: (/** @type {object | string | undefined} */ options) => new REPLServer(options),
  writer,
};
for (const name of ["builtinModules", "_builtinLibs"]) {
  const isPlain = (/** @type {string} */ id) => !id.startsWith("_") && !id.startsWith("node:");
  defineLazy(module.exports, name, () => /** @type {any} */ (require("module")).builtinModules.filter(isPlain), false);
}
