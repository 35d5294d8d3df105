// spawnSync. Its pipes and its child are on a loop of their own, so nothing of the program's runs meanwhile.
// @ts-nocheck
"use strict";

const sockets = require("native:socket");
const handles = require("native:handle");
const { errno } = require("native:constants");
const { elapsed } = require("native:process");
const { Buffer } = require("buffer");
const { toBuffer } = require("internal/buffer/input");
const { kill, launch, readCommand, spawnError } = require("internal/child_process/launch");

// JavaScript runs this often while it waits, so that a signal or a debugger is heard.
const LONGEST_WAIT = 100;

/**
 * @param {string} file
 * @param {string[] | object} [args]
 * @param {object} [given]
 * @returns {object}
 */
exports.spawnSync = function spawnSync(file, args, given) {
  const command = readCommand(file, args, given);
  const { encoding, killSignal, timeout, maxBuffer = 1024 * 1024 } = command;
  const input = command.input ?? undefined;
  if (command.stdio.includes("ipc"))
    throw require("internal/errors").codedError(
      Error,
      "ERR_IPC_SYNC_FORK",
      "IPC cannot be used with synchronous forks",
    );
  const bytes = input === undefined ? undefined : toBuffer(input, "options.input", encoding);
  if (bytes) command.stdio[0] = "pipe";

  const result = { status: null, signal: null };
  const chunks = command.stdio.map(() => []);
  let size = 0;
  const giveUp = (error) => {
    result.error ??= error;
    kill(child.handle, killSignal);
    for (const pipe of stdio) handles.close(pipe);
  };
  const listenerFor = (index) => (event, data) => {
    if (event !== "data") return handles.close(stdio[index]);
    chunks[index].push(data);
    return (size += data.length) > maxBuffer && giveUp(spawnError(-errno.ENOBUFS, command, true));
  };
  const stdio = command.stdio.map((each, index) =>
    each === "pipe" ? sockets.create(false, listenerFor(index), true) : each,
  );
  const child = launch(command, stdio, true, (status, signal) => Object.assign(result, { status, signal }));

  if (child.error) giveUp(child.error);
  if (!bytes || sockets.write(stdio[0], bytes) !== 0) handles.close(stdio[0]);
  for (const pipe of stdio.slice(1)) sockets.startReading(pipe);
  let deadline = timeout > 0 ? elapsed() + timeout : Infinity;
  while (handles.waitForSync(Math.min(deadline - elapsed(), LONGEST_WAIT))) {
    if (elapsed() < deadline) continue;
    deadline = Infinity;
    giveUp(spawnError(-errno.ETIMEDOUT, command, true));
  }

  const decode = (buffer) => (encoding && encoding !== "buffer" ? buffer.toString(encoding) : buffer);
  const output = child.error
    ? null
    : chunks.map((list, index) => (index > 0 && command.stdio[index] === "pipe" ? decode(Buffer.concat(list)) : null));
  return Object.assign(result, {
    output,
    pid: child.pid ?? 0,
    stdout: output && output[1],
    stderr: output && output[2],
  });
};
