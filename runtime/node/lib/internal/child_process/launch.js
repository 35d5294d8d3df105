// What starting a child takes, whether or not the program waits for it.
"use strict";

const native = require("native:child");
const { signals } = require("native:constants");
const { codedError, errnoError } = require("internal/errors");
const { refuseValue } = require("internal/validate");

/** @typedef {import("./command").Command} Command */

const SHORTHANDS = ["pipe", "inherit", "ignore", "overlapped"];

/**
 * @param {any} given
 * @param {number} index
 * @returns {"pipe" | "ipc" | number | undefined}
 */
function readSlot(given, index) {
  const each = given ?? (index < 3 ? "pipe" : "ignore");
  if (each === "ignore") return undefined;
  if (each === "inherit") return index;
  if (each === "pipe" || each === "overlapped" || (typeof each === "number" && each < 0)) return "pipe";
  if (each === "ipc" || typeof each === "number") return each;
  if (typeof each === "string" || ArrayBuffer.isView(each)) {
    const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${each}`;
    throw codedError(TypeError, "ERR_INVALID_SYNC_FORK_INPUT", message);
  }
  const fd = typeof each.fd === "number" ? each.fd : (each._handle ?? each.handle)?.fd;
  return fd >= 0 ? fd : refuseValue("stdio", each);
}

/**
 * @param {any} stdio
 * @returns {any[]} At least three, each "pipe", "ipc", a descriptor, or undefined for none.
 */
function readStdio(stdio) {
  const given = stdio == null ? [] : SHORTHANDS.includes(stdio) ? [stdio, stdio, stdio] : stdio;
  if (!Array.isArray(given)) refuseValue("stdio", stdio);
  const slots = Array.from({ length: Math.max(given.length, 3) }, (_, index) => readSlot(given[index], index));
  if (slots.indexOf("ipc") !== slots.lastIndexOf("ipc")) {
    throw codedError(Error, "ERR_IPC_ONE_PIPE", "Child process can have only one IPC pipe");
  }
  return slots;
}

/**
 * @param {number} number
 * @returns {string | null}
 */
function signalName(number) {
  return number === 0 ? null : (Object.keys(signals).find((name) => signals[name] === number) ?? "");
}

/**
 * @param {Command} command
 * @param {unknown[]} stdio With a native handle in place of each pipe.
 * @param {boolean} isSync
 * @param {(status: number | null, signal: string | null) => void} onExit
 * @returns {{handle?: object, pid?: number, errno: number}}
 */
function launch(command, stdio, isSync, onExit) {
  const { file, args, cwd, envPairs, detached, uid, gid } = command;
  /** @type {(event: string, status: number, signal: number) => void} */
  const onEvent = (event, status, signal) => {
    if (event === "exit") onExit(signal ? null : status, signalName(signal));
  };
  const folder = cwd || undefined;
  const started = native.spawn(file, args, envPairs, folder, Boolean(detached), uid, gid, isSync, onEvent, ...stdio);
  if (typeof started === "number") return { handle: undefined, pid: undefined, errno: started };
  return { handle: started[0], pid: started[1], errno: 0 };
}

/**
 * @param {number} errno
 * @param {string} syscall
 * @param {Command} command
 * @returns {Error}
 */
function spawnError(errno, syscall, { file, args }) {
  return Object.assign(errnoError(errno, `${syscall} ${file}`), { path: file, spawnargs: args.slice(1) });
}

/**
 * @param {object | undefined} handle
 * @param {string | number | null} [signal]
 * @returns {number}
 */
function kill(handle, signal) {
  const number = signal === 0 ? 0 : require("internal/child_process/command").toSignal(signal ?? "SIGTERM");
  return native.kill(handle, number);
}

module.exports = { kill, launch, readStdio, spawnError };
