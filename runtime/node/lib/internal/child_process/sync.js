// spawnSync. Its pipes and its child are on a loop of their own, so nothing of the program's runs meanwhile.
"use strict";

const sockets = require("native:socket");
const handles = require("native:handle");
const { errno } = require("native:constants");
const { elapsed } = require("native:process");
const { Buffer } = require("buffer");
const { kill, launch, readStdio, spawnError } = require("internal/child_process/launch");
const { codedError } = require("internal/errors");

/** @typedef {import("./command").Command} Command */
/**
 * @typedef {object} Outcome
 * @property {any} [error] An error number, at first.
 * @property {number | null} status
 * @property {string | null} signal
 * @property {any[] | null} output
 * @property {number} pid
 */

// JavaScript runs this often while it waits, so that a signal or a debugger is heard.
const LONGEST_WAIT = 100;

/**
 * @param {Command} command Its `stdio` and `input` have been read.
 * @returns {Outcome}
 */
function spawn(command) {
  const { input, killSignal, timeout } = command;
  const maxBuffer = command.maxBuffer ?? 1024 * 1024;
  /** @type {any[]} */
  const slots = command.stdio;
  /** @type {Outcome} */
  const outcome = { status: null, signal: null, output: null, pid: 0 };
  /** @type {Uint8Array[][]} */
  const chunks = slots.map(() => []);
  let failure = 0;
  let size = 0;
  const giveUp = (/** @type {number} */ status) => {
    failure ||= status;
    kill(child.handle, killSignal);
    for (const pipe of stdio) handles.close(pipe);
  };
  /** @type {(index: number) => (event: string, data: Uint8Array) => void} */
  const listenerFor = (index) => (event, data) => {
    if (event !== "data") return void handles.close(stdio[index]);
    chunks[index].push(data);
    if ((size += data.length) > maxBuffer && maxBuffer > 0) giveUp(-errno.ENOBUFS);
  };
  /** @type {unknown[]} */
  const stdio = slots.map((slot, index) => (slot === "pipe" ? sockets.create(false, listenerFor(index), true) : slot));
  /** @type {(status: number | null, signal: string | null) => void} */
  const onExit = (status, signal) => void Object.assign(outcome, { status, signal });
  const child = launch(command, stdio, true, onExit);

  if (child.errno) giveUp(child.errno);
  if (!input || sockets.write(stdio[0], input) !== 0) handles.close(stdio[0]);
  for (const pipe of stdio.slice(1)) sockets.startReading(pipe);
  let deadline = timeout > 0 ? elapsed() + timeout : Infinity;
  while (handles.waitForSync(Math.min(deadline - elapsed(), LONGEST_WAIT))) {
    if (elapsed() < deadline) continue;
    deadline = Infinity;
    giveUp(-errno.ETIMEDOUT);
  }

  if (child.pid !== undefined) {
    outcome.pid = child.pid;
    outcome.output = chunks.map((list, index) => (index > 0 && slots[index] === "pipe" ? Buffer.concat(list) : null));
  }
  return failure ? { error: failure, ...outcome } : outcome;
}

/** What process.binding("spawn_sync") gives. */
exports.binding = { spawn };

/**
 * @param {Command} command
 * @returns {object}
 */
exports.runToEnd = (command) => {
  const { encoding, input } = command;
  command.stdio = readStdio(command.stdio);
  if (command.stdio.includes("ipc")) {
    throw codedError(Error, "ERR_IPC_SYNC_FORK", "IPC cannot be used with synchronous forks");
  }
  if (input) {
    command.input = require("internal/buffer/input").toBuffer(input, "options.stdio[0]", encoding);
    command.stdio[0] = "pipe";
  }
  const outcome = exports.binding.spawn(command);
  if (Object.hasOwn(outcome, "error")) outcome.error = spawnError(outcome.error, "spawnSync", command);
  if (outcome.output && encoding && encoding !== "buffer") {
    outcome.output = outcome.output.map((bytes) => bytes && bytes.toString(encoding));
  }
  return Object.assign(outcome, { stdout: outcome.output?.[1], stderr: outcome.output?.[2] });
};
