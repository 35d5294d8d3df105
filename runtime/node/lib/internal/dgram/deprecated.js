// The private members of dgram.Socket that Node still has, with a warning.
"use strict";

const native = require("native:udp");
const { runningHandle, stateOf } = require("internal/dgram/state");

const BIND_STATES = ["no", "pending", "yes"];

/** @type {Record<string, [(state: any) => unknown, (state: any, value: any) => unknown]>} Getters and setters. */
const PROPERTIES = {
  _handle: [(state) => state.handle, (state, value) => (state.handle = value)],
  _receiving: [(state) => state.isReceiving, (state, value) => (state.isReceiving = value)],
  _bindState: [(state) => BIND_STATES.indexOf(state.bound), (state, value) => (state.bound = BIND_STATES[value])],
  _queue: [(state) => state.waiting, (state, value) => (state.waiting = value)],
  _reuseAddr: [(state) => state.options.reuseAddr, (state, value) => (state.options.reuseAddr = value)],
};

/** @type {Record<string, (socket: object) => unknown>} */
const METHODS = {
  _healthCheck: runningHandle,
  _stopReceiving(socket) {
    native.receive(stateOf(socket).handle?.native, false);
    stateOf(socket).isReceiving = false;
  },
};

let hasWarned = false;

/** @param {string} member */
function warn(member) {
  if (!hasWarned) process.emitWarning(`Socket.prototype.${member} is deprecated`, "DeprecationWarning", "DEP0112");
  hasWarned = true;
}

/** @param {any} prototype */
exports.addDeprecatedMembers = (prototype) => {
  for (const [name, [read, write]] of Object.entries(PROPERTIES)) {
    Object.defineProperty(prototype, name, {
      get() {
        warn(name);
        return read(stateOf(this));
      },
      set(value) {
        warn(name);
        write(stateOf(this), value);
      },
    });
  }
  for (const [name, act] of Object.entries(METHODS)) {
    prototype[name] = function () {
      warn(`${name}()`);
      act(this);
    };
  }
};
