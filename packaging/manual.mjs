// Prints the manual page. Its usage lines, commands and options are the program's own --help.
//
//   node manual.mjs BINARY
import { execFileSync } from "node:child_process";
import fs from "node:fs";

const binary = process.argv[2];

/**
 * @param {...string} args
 * @returns {string}
 */
function outputOf(...args) {
  return execFileSync(binary, args, { encoding: "utf8" }).trimEnd();
}

/**
 * @param {string} text
 * @returns {string} The same, as a line of roff.
 */
function escape(text) {
  const names = { "\\": "\\e", "-": "\\-", "'": "\\(aq", "`": "\\(ga" };
  return text.replace(/[\\'`-]/g, (character) => names[character]).replace(/^\./, "\\&.");
}

/**
 * @param {string} line
 * @returns {string} A row of a list, which has two columns, as a tagged paragraph; or else running text.
 */
function formatLine(line) {
  const [, term, meaning] = /^ +(\S.*?) {2,}(\S.*)$/.exec(line) ?? [];
  if (term) return `.TP\n\\fB${escape(term)}\\fR\n${escape(meaning)}`;
  return line ? escape(line.trim()) : ".PP";
}

/**
 * @param {string} help
 * @returns {{ usage: string, rest: string }} Its first paragraph, and the others.
 */
function formatHelp(help) {
  const [usage, ...paragraphs] = help.split("\n\n");
  const forms = usage.replace(/^Usage:/, "").split("\n");
  return {
    usage: forms.map((form) => `\\fB${escape(form.trim())}\\fR`).join("\n.br\n"),
    rest: paragraphs.join("\n\n").split("\n").map(formatLine).join("\n"),
  };
}

const help = outputOf("--help");
const main = formatHelp(help);
const commands = [...help.matchAll(/^ {2}([a-z]+) {2}/gm)].map(([, name]) => {
  const { usage, rest } = formatHelp(outputOf(name, "--help"));
  return `.SS ${name}\n${usage}\n.PP\n${rest}`;
});
const parts = { VERSION: outputOf("--version"), USAGE: main.usage, HELP: main.rest, COMMANDS: commands.join("\n") };
const template = fs.readFileSync(new URL("typescope.1.in", import.meta.url), "utf8");
process.stdout.write(template.replace(/@(\w+)@/g, (_, name) => parts[name]));
