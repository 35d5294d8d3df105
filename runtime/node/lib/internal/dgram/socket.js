// dgram.Socket.
"use strict";

const native = require("native:udp");
const EventEmitter = /** @type {any} */ (require("events"));
const { bind, whenBound } = require("internal/dgram/bind");
const { DatagramHandle } = require("internal/dgram/handle");
const { connect, send } = require("internal/dgram/send");
const { STATE, runningHandle, stateOf } = require("internal/dgram/state");
const { codedError, errnoError, missingArguments } = require("internal/errors");
const { validateBlockList } = require("internal/net/arguments");
const { nextTick } = require("internal/ticks");
const validate = require("internal/validate");

const created = require("diagnostics_channel").channel("udp.socket");

/** @param {Record<string, any>} options */
function checkOptions(options) {
  if (options.lookup !== undefined) validate.validateFunction(options.lookup, "lookup");
  if (options.type !== "udp4" && options.type !== "udp6")
    throw codedError(TypeError, "ERR_SOCKET_BAD_TYPE", "Bad socket type specified. Valid types are: udp4, udp6");
  for (const name of ["recvBufferSize", "sendBufferSize"])
    if (options[name]) validate.validateInteger(options[name], `options.${name}`, 0, 2 ** 32 - 1);
  for (const name of ["receiveBlockList", "sendBlockList"])
    if (options[name]) validateBlockList(options[name], `options.${name}`);
  validate.validateAbortSignal(options.signal, "options.signal");
}

/**
 * A function, not a class, since old packages call it to inherit from it.
 * @this {any}
 * @param {any} type Or the options.
 * @param {Function} [listener]
 */
function initialize(type, listener) {
  EventEmitter.call(this);
  const options = typeof type === "object" && type !== null ? { ...type } : { type };
  checkOptions(options);
  this.type = options.type;
  this[STATE] = {
    handle: new DatagramHandle(),
    options,
    isIpv6: options.type === "udp6",
    isReceiving: false,
    isReferenced: true,
    bound: "no",
    connected: "no",
    waiting: undefined,
  };
  if (typeof listener === "function") this.on("message", listener);
  const abort = () => void (stateOf(this).handle && this.close());
  if (options.signal?.aborted) abort();
  else if (options.signal) {
    const subscription = EventEmitter.addAbortListener(options.signal, abort);
    this.once("close", () => subscription[Symbol.dispose]());
  }
  if (created.hasSubscribers) created.publish({ socket: this });
}
/** @type {any} */
const Socket = Object.defineProperty(initialize, "name", { value: "Socket" });
Object.setPrototypeOf(Socket, EventEmitter);
Object.setPrototypeOf(Socket.prototype, EventEmitter.prototype);

/**
 * @param {number} status
 * @param {string} syscall
 */
function check(status, syscall) {
  if (status < 0) throw errnoError(status, syscall);
}

/**
 * @param {object} socket
 * @param {boolean} isPeer
 * @returns {{address: string, family: string, port: number}}
 */
function addressOf(socket, isPeer) {
  const found = native.address(runningHandle(socket).native, isPeer);
  if (typeof found === "number") check(found, isPeer ? "getpeername" : "getsockname");
  return { address: found[0], family: found[0].includes(":") ? "IPv6" : "IPv4", port: found[1] };
}

/** @param {object} socket */
function checkConnected(socket) {
  if (stateOf(socket).connected !== "yes") throw codedError(Error, "ERR_SOCKET_DGRAM_NOT_CONNECTED", "Not connected");
}

/**
 * @param {object} socket
 * @param {boolean} isForReceiving
 * @param {number} size Zero only reads it.
 * @returns {number}
 */
function bufferSize(socket, isForReceiving, size) {
  if (size >>> 0 !== size)
    throw codedError(TypeError, "ERR_SOCKET_BAD_BUFFER_SIZE", "Buffer size must be a positive integer");
  const errno = native.bufferSize(stateOf(socket).handle?.native, isForReceiving, size);
  if (errno >= 0) return errno;
  const [code, message] = require("native:process").describeError(errno);
  const syscall = isForReceiving ? "uv_recv_buffer_size" : "uv_send_buffer_size";
  const text = `Could not get or set buffer size: ${syscall} returned ${code} (${message})`;
  const details = { name: "SystemError", info: { errno, code, message, syscall }, errno, syscall };
  throw Object.assign(codedError(Error, "ERR_SOCKET_BUFFER_SIZE", text), details);
}

/** @type {ThisType<any> & Record<string | symbol, (...values: any[]) => unknown>} */
const methods = {
  bind(...parameters) {
    bind(this, parameters);
    return this;
  },

  connect(port, address = "", callback = undefined) {
    if (typeof address === "function") connect(this, port, "", address);
    else connect(this, port, address, callback);
  },

  disconnect() {
    checkConnected(this);
    check(native.connect(runningHandle(this).native), "connect");
    stateOf(this).connected = "no";
  },

  send(data, ...rest) {
    send(this, data, rest);
  },

  sendto(data, offset, length, port, address, callback) {
    for (const [name, value] of Object.entries({ offset, length, port })) validate.validateNumber(value, name);
    validate.validateString(address, "address");
    this.send(data, offset, length, port, address, callback);
  },

  close(callback) {
    const state = stateOf(this);
    if (typeof callback === "function") this.once("close", callback);
    const handle = runningHandle(this);
    if (state.waiting) {
      whenBound(this, () => this.close());
      return this;
    }
    Object.assign(state, { handle: null, isReceiving: false });
    handle.close();
    nextTick(() => this.emit("close"));
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (stateOf(this).handle) await new Promise((resolve) => this.close(resolve));
  },

  address() {
    return addressOf(this, false);
  },

  remoteAddress() {
    runningHandle(this);
    checkConnected(this);
    return addressOf(this, true);
  },

  setBroadcast(isOn) {
    check(native.setBroadcast(runningHandle(this).native, isOn ? 1 : 0), "setBroadcast");
  },

  setMulticastLoopback(isOn) {
    check(native.setMulticastLoopback(runningHandle(this).native, isOn ? 1 : 0), "setMulticastLoopback");
    return isOn;
  },

  setMulticastInterface(address) {
    const handle = runningHandle(this);
    validate.validateString(address, "interfaceAddress");
    check(native.setMulticastInterface(handle.native, address), "setMulticastInterface");
  },

  ref() {
    stateOf(this).isReferenced = true;
    stateOf(this).handle?.ref();
    return this;
  },

  unref() {
    stateOf(this).isReferenced = false;
    stateOf(this).handle?.unref();
    return this;
  },

  getSendQueueSize() {
    return native.queuedBytes(runningHandle(this).native);
  },

  getSendQueueCount() {
    return native.queuedCount(runningHandle(this).native);
  },
};

for (const name of ["setTTL", "setMulticastTTL"]) {
  methods[name] = function (ttl) {
    validate.validateNumber(ttl, "ttl");
    check(native[name](runningHandle(this).native, ttl), name);
    return ttl;
  };
}

for (const side of ["Recv", "Send"]) {
  methods[`get${side}BufferSize`] = function () {
    return bufferSize(this, side === "Recv", 0);
  };
  methods[`set${side}BufferSize`] = function (size) {
    bufferSize(this, side === "Recv", size);
  };
}

for (const verb of ["add", "drop"]) {
  methods[`${verb}Membership`] = function (group, via) {
    const handle = runningHandle(this);
    if (!group) throw missingArguments("multicastAddress");
    check(native.membership(handle.native, verb === "add", group, via), `${verb}Membership`);
  };
  methods[`${verb}SourceSpecificMembership`] = function (source, group, via) {
    const handle = runningHandle(this);
    validate.validateString(source, "sourceAddress");
    validate.validateString(group, "groupAddress");
    check(native.membership(handle.native, verb === "add", group, via, source), `${verb}SourceSpecificMembership`);
  };
}

Object.assign(Socket.prototype, methods);

module.exports = { Socket };
