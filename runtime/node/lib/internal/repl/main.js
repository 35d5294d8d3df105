// The REPL: reads entries, of one line or several, and prints their values.
// @ts-nocheck
"use strict";

const fs = require("fs");
const process = require("process");
const readline = require("readline");
const { inspect } = require("internal/util/inspect");
const { complete } = require("internal/repl/complete");
const { evaluateEntry } = require("internal/repl/evaluate");
const { defineHidden } = require("internal/lazy");

const HISTORY_SIZE = 1000;
// The frames of the entry itself, and of the tick that ran it, say nothing new.
const OWN_FRAMES = /^REPL\d+:.*\n.*\n.*\n\n|\n {4}at (?:REPL\d+:|processTicksAndRejections ).*/g;

const HELP = `.break    Abandon the entry in progress
.exit     Leave
.help     Print this
.load     Run a file here: .load FILE

_ is the last value. Ctrl+C abandons an entry, and Ctrl+D leaves.`;

/** @returns {string | undefined} Where the history is kept, if anywhere. */
function historyFile() {
  return process.stdout.isTTY
    ? (process.env.TYPESCOPE_REPL_HISTORY ?? `${require("os").homedir()}/.typescope_history`) || undefined
    : undefined;
}

class Repl {
  #entry = "";
  #queue = Promise.resolve();
  #sawInterrupt = false;

  /** Starts reading. */
  constructor() {
    const file = historyFile();
    const history = file && fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
    this.colors = require("internal/process/stdio").wantsColor("stdout");
    this.reader = readline.createInterface({
      input: process.stdin,
      output: process.stdout,
      completer: (line) => complete(line),
      history,
      historySize: HISTORY_SIZE,
    });
    // Lines that come while an entry awaits take their turn.
    this.reader.on("line", (line) => (this.#queue = this.#queue.then(() => this.#take(line))));
    this.reader.on("close", () => this.#queue.then(() => this.#leave()));
    this.reader.on("SIGINT", () => this.#interrupt());
    if (file) this.reader.on("history", (lines) => fs.writeFile(file, lines.join("\n"), { mode: 0o600 }, () => {}));
    process.on("uncaughtException", (error) => (this.#printError(error), this.#prompt()));
    this.#print(`Welcome to typescope ${process.versions.typescope}.\nType ".help" for more information.`);
    this.#prompt();
  }

  /** @param {string} text */
  #print(text) {
    process.stdout.write(`${text}\n`);
  }

  /** @param {any} error */
  #printError(error) {
    defineHidden(globalThis, "_error", error);
    if (typeof error?.stack === "string") error.stack = error.stack.replace(OWN_FRAMES, "");
    const text = inspect(error, { colors: this.colors });
    this.#print(`Uncaught ${text.replace(`[${error?.stack}]`, () => error.stack)}`);
  }

  /** @returns {void} */
  #prompt() {
    this.reader.setPrompt(this.#entry === "" ? "> " : "... ");
    if (!this.reader.closed) this.reader.prompt();
  }

  /** @returns {void} */
  #leave() {
    if (this.reader.terminal) this.#print(""); // Or the shell's prompt would follow ours.
    process.exit();
  }

  /** @returns {void} */
  #interrupt() {
    const isIdle = this.#entry === "" && this.reader.line === "";
    this.reader.clearLine();
    if (isIdle && this.#sawInterrupt) process.exit();
    if (isIdle) this.#print("(To exit, press Ctrl+C again or Ctrl+D or type .exit)");
    this.#sawInterrupt = isIdle;
    this.#entry = "";
    this.#queue = Promise.resolve();
    this.#prompt();
  }

  /**
   * @param {string} command
   * @param {string} argument
   * @returns {Promise<void>}
   */
  async #obey(command, argument) {
    if (command === "exit") process.exit();
    else if (command === "break" || command === "clear") this.#entry = "";
    else if (command === "load") await this.#evaluate(fs.readFileSync(argument, "utf8"));
    else this.#print(command === "help" ? HELP : "Invalid REPL keyword");
  }

  /**
   * @param {string} line
   * @returns {Promise<void>}
   */
  async #evaluate(line) {
    const text = `${this.#entry}${line}\n`;
    this.#entry = "";
    if (text.trim() === "") return;
    // While it runs, the terminal turns Ctrl+C into a signal, so that an endless loop can be left.
    process.stdin.setRawMode?.(false);
    const evaluation = evaluateEntry(text);
    process.stdin.setRawMode?.(!this.reader.closed && this.reader.terminal);
    const outcome = await evaluation;
    if (outcome === undefined) return void (this.#entry = text);
    defineHidden(globalThis, "_", outcome.value);
    this.#print(inspect(outcome.value, { colors: this.colors, showProxy: true }));
  }

  /**
   * @param {string} line
   * @returns {Promise<void>}
   */
  async #take(line) {
    const [, command, argument] = /^\s*\.([a-z]+)(?:\s+(.*?))?\s*$/.exec(line) ?? [];
    const isCommand = command !== undefined && (this.#entry === "" || command === "break" || command === "exit");
    this.#sawInterrupt = false;
    try {
      await (isCommand ? this.#obey(command, argument) : this.#evaluate(line));
    } catch (error) {
      this.#printError(error);
    }
    this.#prompt();
  }
}

/** @returns {void} */
exports.start = () => {
  require("internal/evaluate").exposeModuleScope("<repl>");
  new Repl();
};
