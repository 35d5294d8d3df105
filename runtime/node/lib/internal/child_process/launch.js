// What starting a child takes, whether or not the program waits for it.
// @ts-nocheck
"use strict";

const native = require("native:child");
const { signals } = require("native:constants");
const process = require("process");
const { errnoError } = require("internal/errors");
const { refuseValue, validateArray, validateObject, validateString } = require("internal/validate");

/**
 * The options, with these added. `args` begins with the program's name. Tools such as nyc rewrite it on its way to
 * ChildProcess's `spawn`, so its fields are Node's.
 * @typedef {{file: string, args: string[], envPairs: string[], stdio: unknown[]} & Record<string, any>} Command
 */

/**
 * @param {unknown} stdio
 * @returns {unknown[]} At least three, each "pipe", "ipc", a descriptor, or undefined for none.
 */
function readStdio(stdio = "pipe") {
  const given = typeof stdio === "string" ? [stdio, stdio, stdio] : stdio;
  if (!Array.isArray(given)) refuseValue("stdio", stdio);
  return Array.from({ length: Math.max(given.length, 3) }, (_, index) => {
    const each = given[index] ?? (index < 3 ? "pipe" : "ignore");
    if (each === "ignore") return undefined;
    if (each === "inherit") return index;
    if (each === "overlapped") return "pipe";
    if (each === "pipe" || each === "ipc" || typeof each === "number") return each;
    if (typeof each.fd === "number") return each.fd;
    return each._handle ? each._handle.fd : refuseValue("stdio", each);
  });
}

/**
 * @param {string} file
 * @param {string[] | object} [args]
 * @param {object} [options]
 * @returns {Command}
 */
function readCommand(file, args, options) {
  validateString(file, "file");
  if (file === "") refuseValue("file", file, "cannot be empty");
  if (typeof args === "object" && args !== null && !Array.isArray(args)) [args, options] = [[], args];
  validateArray((args ??= []), "args");
  validateObject((options ??= {}), "options");
  let words = [file, ...args].map(String);
  if (options.shell) words = [options.shell === true ? "/bin/sh" : options.shell, "-c", words.join(" ")];
  for (const word of words) if (word.includes("\0")) refuseValue("args", word, "must be a string without null bytes");
  return {
    ...options,
    file: words[0],
    args: [options.argv0 ?? words[0], ...words.slice(1)],
    envPairs: environmentList(options.env),
    stdio: readStdio(options.stdio),
  };
}

/**
 * @param {Record<string, unknown> | undefined} given
 * @returns {string[]}
 */
function environmentList(given) {
  const variables = { NODE_V8_COVERAGE: process.env.NODE_V8_COVERAGE };
  for (const name in given ?? process.env) variables[name] = (given ?? process.env)[name];
  return Object.entries(variables)
    .filter(([, value]) => value !== undefined)
    .map((pair) => pair.join("="));
}

/**
 * @param {number} number
 * @returns {string | null}
 */
function signalName(number) {
  return Object.keys(signals).find((name) => signals[name] === number) ?? null;
}

/**
 * @param {Command} command
 * @param {unknown[]} stdio With a handle in place of each pipe.
 * @param {boolean} isSync
 * @param {(status: number | null, signal: string | null) => void} onExit
 * @returns {{handle?: object, pid?: number, error?: Error}}
 */
function launch(command, stdio, isSync, onExit) {
  const { file, args, cwd, envPairs, serialization = "json" } = command;
  const channel = command.stdio.indexOf("ipc");
  const additions =
    channel < 0 ? [] : [`NODE_CHANNEL_FD=${channel}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`];
  const folder = cwd ? require("internal/fs/arguments").toPath(cwd, "options.cwd") : undefined;
  const onEvent = (event, status, signal) => event === "exit" && onExit(signal ? null : status, signalName(signal));
  const started = native.spawn(
    file,
    args,
    [...additions, ...envPairs],
    folder,
    Boolean(command.detached),
    command.uid,
    command.gid,
    isSync,
    onEvent,
    ...stdio,
  );
  if (typeof started !== "number") return { handle: started[0], pid: started[1] };
  return { error: spawnError(started, command, isSync) };
}

/**
 * @param {number} status
 * @param {Command} command
 * @param {boolean} isSync
 * @returns {Error}
 */
function spawnError(status, { file, args }, isSync) {
  return Object.assign(errnoError(status, `${isSync ? "spawnSync" : "spawn"} ${file}`), {
    path: file,
    spawnargs: args.slice(1),
  });
}

/**
 * @param {object} handle
 * @param {string | number} [signal]
 * @returns {number}
 */
function kill(handle, signal) {
  return native.kill(handle, require("internal/process/signals").signalNumber(signal ?? "SIGTERM"));
}

module.exports = { kill, launch, readCommand, spawnError };
