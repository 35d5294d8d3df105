// Completion for bash, against the binary's own --help.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import test from "node:test";
import { binary, folderWith } from "../support/inspector.mjs";
import { root } from "../support/suites.mjs";
import { commands, optionsOf } from "./help.mjs";

/** What bash is offered for the last word. With nothing, it completes file names. */
function complete(cwd, ...words) {
  const script = `. "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _typescope "$1" "\${!#}"; printf '%s\\n' "\${COMPREPLY[@]}"`;
  const args = ["-c", script, path.join(root, "packaging/completion.bash"), binary, ...words];
  return execFileSync("bash", args, { cwd, encoding: "utf8" }).split("\n").filter(Boolean);
}

test("offers every command, and every option of each", (t) => {
  const folder = folderWith(t);
  assert.deepEqual(complete(folder, ""), commands);
  for (const command of [[], ...commands.map((name) => [name])]) {
    assert.deepEqual(complete(folder, ...command, "--"), optionsOf(...command));
  }
});

test("knows what may stand where", (t) => {
  const folder = folderWith(t, { "recent work.js": "" });
  assert.deepEqual(complete(folder, "rec"), ["recent work.js", "record"]);
  assert.deepEqual(complete(folder, "attach", "1", "st"), ["start", "stop"]);
  assert.deepEqual(complete(folder, "report", "p.json", "--su"), ["--summary"]);
  for (const before of [["-o", "p.json"], ["--include", "lib"], ["--exhaustive"], ["--inspect", "=", "0"]]) {
    assert.deepEqual(complete(folder, "record", ...before, "--no-so"), ["--no-source"], String(before));
  }
  for (const before of [["main.js"], ["--exhaustive", "main.js"], ["--inspect", "main.js"], ["--", "npm"], ["-o"]]) {
    assert.deepEqual(complete(folder, "record", ...before, "--no-so"), [], String(before));
  }
});
