// ChildProcess.
"use strict";

const handles = require("native:handle");
const { errno } = require("native:constants");
const EventEmitter = /** @type {any} */ (require("events"));
const { channel, tracingChannel } = require("diagnostics_channel");
const { kill, launch, readStdio, spawnError } = require("internal/child_process/launch");
const { abortedBy, errnoError } = require("internal/errors");
const { Pipe } = require("internal/net/handles");
const { nextTick } = require("internal/ticks");
const { refuseValue, validateArray, validateObject, validateString } = require("internal/validate");

/** @typedef {import("./command").Command} Command */

// These can befall any program, and are events. The others are the caller's mistakes, and are thrown.
const ORDINARY_FAILURES = [errno.EACCES, errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOENT];
const STATE = Symbol("state");
const creations = channel("child_process");
const spawns = tracingChannel("child_process.spawn");

/**
 * A function, since packages extend it with util.inherits.
 * @constructor
 * @this {any}
 */
function ChildProcess() {
  EventEmitter.call(this);
  // `awaited` counts its exit and the end of each of its outputs, after which comes 'close'.
  Object.defineProperty(this, STATE, { value: { handle: undefined, awaited: 1 } });
  Object.assign(this, { connected: false, signalCode: null, exitCode: null, killed: false, spawnfile: null });
  if (creations.hasSubscribers) creations.publish({ process: this });
}
Object.setPrototypeOf(ChildProcess.prototype, EventEmitter.prototype);
Object.setPrototypeOf(ChildProcess, EventEmitter);

/** @param {any} child */
function settleOne(child) {
  if (--child[STATE].awaited === 0) child.emit("close", child.exitCode, child.signalCode);
}

/**
 * @param {any} child
 * @param {number | null} status
 * @param {string | null} signal
 * @param {Error} [error] If it never started.
 */
function noteExit(child, status, signal, error) {
  child.exitCode = status;
  child.signalCode = signal;
  child.stdin?.destroy();
  if (error) child.emit("error", error);
  else child.emit("exit", status, signal);
  // Output that nobody reads would never end.
  nextTick(() => {
    for (const socket of child.stdio) if (socket?.readable && socket.readableFlowing === null) socket.resume();
  });
  settleOne(child);
}

/**
 * Leaves what arrives on a socket to the child that was given it, until the program resumes it.
 * @param {any} stream
 * @param {number} index
 */
function stopReading(stream, index) {
  if (index === 1 || index === 2 || typeof stream?.fd === "number" || !stream?._handle?.readStop) return;
  stream.pause();
  stream._handle.reading = stream._readableState.reading = false;
  stream._handle.readStop();
}

/**
 * @param {any} child
 * @param {any} pipe
 * @param {number} index
 * @returns {object}
 */
function openStream(child, pipe, index) {
  const { Socket } = require("internal/net/socket");
  const directions = index < 3 ? { readable: index > 0, writable: index === 0 } : {};
  /** @type {any} */
  const socket = new Socket({ ...directions, handle: pipe, manualStart: true });
  if (index === 0) return socket;
  child[STATE].awaited++;
  socket.on("close", () => settleOne(child));
  if (child.pid === undefined) nextTick(() => socket.push(null) || socket.read(0));
  else socket.read(0);
  return socket;
}

/**
 * @param {any} options
 * @returns {{command: Command, slots: any[]}}
 */
function readSpawnOptions(options) {
  validateObject(options, "options");
  const command = { __proto__: null, ...options };
  const slots = readStdio(command.stdio);
  const { serialization = "json", envPairs = [], args = [] } = command;
  if (serialization !== "json" && serialization !== "advanced") {
    refuseValue("options.serialization", serialization, "must be one of: undefined, 'json', 'advanced'");
  }
  validateArray(envPairs, "options.envPairs");
  validateString(command.file, "options.file");
  validateArray(args, "options.args");
  const fd = slots.indexOf("ipc");
  const additions = fd < 0 ? [] : [`NODE_CHANNEL_FD=${fd}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`];
  const kept = fd < 0 ? envPairs : envPairs.filter((/** @type {string} */ pair) => !/^NODE_CHANNEL_/.test(pair));
  return { command: Object.assign(command, { args, serialization, envPairs: [...kept, ...additions] }), slots };
}

/** @type {ThisType<any> & Record<string | symbol, Function>} */
const methods = {
  /**
   * @param {Command} options
   * @returns {number} Zero, or an error number.
   */
  spawn(options) {
    const { command, slots } = readSpawnOptions(options);
    this.spawnfile = command.file;
    this.spawnargs = command.args;
    if (spawns.hasSubscribers) spawns.start.publish({ process: this, options });
    const pipes = slots.map((slot) => (slot === "pipe" || slot === "ipc" ? new Pipe(slot === "ipc") : null));
    const stdio = slots.map((slot, index) => pipes[index]?.native ?? slot);
    /** @type {(status: number | null, signal: string | null) => void} */
    const onExit = (status, signal) => noteExit(this, status, signal);
    const started = launch(command, stdio, false, onExit);
    const error = started.errno ? spawnError(started.errno, "spawn", command) : undefined;
    if (spawns.hasSubscribers && error) spawns.error.publish({ process: this, error });
    else if (spawns.hasSubscribers) spawns.end.publish({ process: this });
    if (error && !ORDINARY_FAILURES.includes(-started.errno)) {
      for (const pipe of pipes) pipe?.close();
      throw errnoError(started.errno, "spawn");
    }

    this[STATE].handle = started.handle;
    this.pid = started.pid;
    nextTick(() => (error ? noteExit(this, started.errno, null, error) : this.emit("spawn")));
    if (Array.isArray(command.stdio)) command.stdio.forEach(stopReading);
    this.stdio = pipes.map((pipe, index) => (slots[index] === "pipe" ? openStream(this, pipe, index) : null));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    const messages = pipes[slots.indexOf("ipc")];
    if (messages) {
      this[STATE].awaited++;
      const { attachChannel } = require("internal/child_process/channel");
      attachChannel(this, messages, command.serialization, () => settleOne(this)).refCounted();
    }
    return started.errno;
  },

  /**
   * @param {string | number} [signal]
   * @returns {boolean}
   */
  kill(signal) {
    const status = kill(this[STATE].handle, signal);
    if (status === 0) this.killed = true;
    else if (status !== -errno.ESRCH) this.emit("error", errnoError(status, "kill"));
    return status === 0;
  },

  ref() {
    handles.ref(this[STATE].handle);
  },

  unref() {
    handles.unref(this[STATE].handle);
  },

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },
};
Object.assign(ChildProcess.prototype, methods);

/**
 * Kills the child when its time is up, or when its signal aborts.
 * @param {any} child
 * @param {Command} command
 */
function limitChild(child, { timeout, signal, killSignal }) {
  if (child.pid === undefined || !(timeout || signal)) return;
  const abort = () => child.kill(killSignal) && child.emit("error", abortedBy(signal));
  const timer = timeout ? require("timers").setTimeout(() => child.kill(killSignal), timeout) : undefined;
  const subscription = signal && EventEmitter.addAbortListener(signal, abort);
  child.once("exit", () => {
    timer?.close();
    subscription?.[Symbol.dispose]();
  });
}

module.exports = { ChildProcess, limitChild };
