// ChildProcess.
// @ts-nocheck
"use strict";

const handles = require("native:handle");
const EventEmitter = require("events");
const { setTimeout } = require("timers");
const { kill, launch } = require("internal/child_process/launch");
const { Pipe } = require("internal/net/handles");
const { Socket } = require("internal/net/socket");
const { nextTick } = require("internal/ticks");

class ChildProcess extends EventEmitter {
  #handle;
  #awaited = 1; // Its exit, and the end of each of its outputs: then comes 'close'.

  connected = false;
  exitCode = null;
  signalCode = null;
  killed = false;

  /** @param {import("./launch").Command} command */
  spawn(command) {
    const sockets = command.stdio.map((each, index) =>
      each === "pipe" || each === "ipc"
        ? new Socket({
            ...(each === "pipe" && index < 3 && { readable: index > 0, writable: index === 0 }),
            handle: new Pipe(),
            manualStart: true,
          })
        : null,
    );
    const stdio = command.stdio.map((each, index) => sockets[index]?._handle.native ?? each);
    const { handle, pid, error } = launch(command, stdio, false, (status, signal) => this.#exited(status, signal));
    this.#handle = handle;
    this.stdio = sockets.map((socket, index) => (command.stdio[index] === "pipe" ? socket : null));
    Object.assign(this, {
      pid,
      spawnfile: command.file,
      spawnargs: command.args,
      stdin: this.stdio[0],
      stdout: this.stdio[1],
      stderr: this.stdio[2],
    });

    sockets.forEach((socket, index) => {
      if (socket === null || (index === 0 && command.stdio[0] === "pipe")) return;
      this.#awaited++;
      socket.on("close", () => this.#settleOne());
      if (error) nextTick(() => socket.destroy());
      else socket.read(0);
      if (command.stdio[index] === "ipc")
        require("internal/child_process/channel").attachChannel(this, socket, command.serialization);
    });
    nextTick(() => (error ? this.#exited(error.errno, null, error) : this.emit("spawn")));
    if (!error) this.#limit(command);
  }

  /** @param {{timeout?: number, signal?: AbortSignal, killSignal?: string | number}} options */
  #limit({ timeout, signal, killSignal }) {
    const abort = () => this.kill(killSignal) && this.emit("error", require("internal/errors").abortedBy(signal));
    const limits = [
      timeout > 0 && setTimeout(() => this.kill(killSignal), timeout),
      signal && EventEmitter.addAbortListener(signal, abort),
    ];
    this.once("exit", () => limits.forEach((limit) => limit && limit[Symbol.dispose]()));
  }

  /**
   * @param {number | null} status
   * @param {string | null} signal
   * @param {Error} [error] If it never started.
   */
  #exited(status, signal, error) {
    Object.assign(this, { exitCode: status, signalCode: signal });
    this.stdin?.destroy();
    if (error) this.emit("error", error);
    else this.emit("exit", status, signal);
    // Output that nobody reads would never end.
    nextTick(() =>
      this.stdio.forEach((socket) => socket?.readable && socket.readableFlowing === null && socket.resume()),
    );
    this.#settleOne();
  }

  /** @returns {void} */
  #settleOne() {
    if (--this.#awaited === 0) this.emit("close", this.exitCode, this.signalCode);
  }

  /**
   * @param {string | number} [signal]
   * @returns {boolean}
   */
  kill(signal) {
    const isSent = kill(this.#handle, signal) === 0;
    this.killed ||= isSent;
    return isSent;
  }

  /** @returns {void} */
  ref() {
    handles.ref(this.#handle);
  }

  /** @returns {void} */
  unref() {
    handles.unref(this.#handle);
  }

  /** @returns {void} */
  [Symbol.dispose]() {
    this.kill();
  }
}

exports.ChildProcess = ChildProcess;
