// The commands and options that the binary's --help lists.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { binary } from "../support/inspector.mjs";

const linesOf = (...command) => execFileSync(binary, [...command, "--help"], { encoding: "utf8" }).split("\n");

/** The long options of a command, or with no argument of a plain run. */
export function optionsOf(...command) {
  const rows = linesOf(...command).filter((line) => /^\s+-/.test(line));
  const options = rows.map((row) => /--[\w-]+/.exec(row)[0]);
  assert.ok(options.includes("--help"));
  return options;
}

const rows = linesOf().slice(linesOf().indexOf("Commands:") + 1);
export const commands = rows.slice(0, rows.indexOf("")).map((row) => row.trim().split(" ")[0]);
assert.ok(commands.includes("record"));
