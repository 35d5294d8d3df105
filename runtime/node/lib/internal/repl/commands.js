// The commands that every REPLServer starts with.
"use strict";

/** @type {Record<string, {help: string, action: (this: any, argument: string) => void}>} */
module.exports = {
  break: {
    help: "Abandon the entry in progress",
    action() {
      this.clearBufferedCommand();
      this.displayPrompt();
    },
  },
  clear: {
    help: "Abandon the entry, and start a new context unless it is the global one",
    action() {
      this.clearBufferedCommand();
      if (!this.useGlobal) {
        this.output.write("Clearing context...\n");
        this.resetContext();
      }
      this.displayPrompt();
    },
  },
  exit: {
    help: "Exit the REPL",
    action() {
      this.close();
    },
  },
  help: {
    help: "Print this help message",
    action() {
      const names = Object.keys(this.commands).sort();
      const width = Math.max(...names.map((name) => name.length)) + 3;
      for (const name of names)
        this.output.write(`${`.${name.padEnd(width)}${this.commands[name].help ?? ""}`.trimEnd()}\n`);
      this.displayPrompt();
    },
  },
  load: {
    help: "Run a file here",
    action(file) {
      this.emit("line", `${/** @type {any} */ (require("fs")).readFileSync(file, "utf8")}\n`);
    },
  },
  save: {
    help: "Save the entries so far to a file",
    action(file) {
      /** @type {any} */ (require("fs")).writeFileSync(file, this.lines.join("\n"));
      this.output.write(`Session saved to: ${file}\n`);
      this.displayPrompt();
    },
  },
};
