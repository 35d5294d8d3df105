// socket.connect: looks up the host, and tries its addresses in turn.
"use strict";

/** @type {any} */
const net = require("net");
const { channel } = require("diagnostics_channel");
const { setTimeout, clearTimeout } = require("timers");
const { codedError, errnoError } = require("internal/errors");
const { endpointError, toPort } = require("internal/net/arguments");
const { STATUS } = require("internal/net/handles");
const { STATE } = require("internal/net/socket_state");
const feed = require("internal/performance_feed");
const { nextTick } = require("internal/ticks");
const validate = require("internal/validate");

const clientSockets = channel("net.client.socket");

/** @typedef {{address: string, family: number}} Candidate */

/**
 * The two families take turns, starting with that of the first address (RFC 8305).
 * @param {Candidate[]} candidates
 * @returns {Candidate[]}
 */
function alternateFamilies(candidates) {
  const distinct = [...new Map(candidates.map((each) => [each.address, each])).values()];
  const first = distinct.filter(({ family }) => family === distinct[0].family);
  const second = distinct.filter(({ family }) => family !== distinct[0].family);
  return distinct.flatMap((_, index) => [first[index], second[index]]).filter(Boolean);
}

/**
 * @param {any} candidate
 * @returns {boolean}
 */
function isUsable({ address, family }) {
  return typeof address === "string" && net.isIP(address) !== 0 && (family === 4 || family === 6);
}

/** @param {unknown} address */
function invalidAddress(address) {
  return codedError(TypeError, "ERR_INVALID_IP_ADDRESS", `Invalid IP address: ${address}`);
}

/** @param {any} socket */
function announceConnection(socket) {
  const { _handle: handle, [STATE]: state } = socket;
  socket.connecting = false;
  state.local = null;
  socket._unrefTimer();
  if (state.noDelay) handle.setNoDelay?.(true);
  if (state.keepAlive) handle.setKeepAlive?.(true, state.keepAliveDelay, ...state.probes);
  if (state.typeOfService !== undefined) handle.setTypeOfService?.(state.typeOfService);
  socket.emit("connect");
  socket.emit("ready");
  if (!socket.isPaused()) socket.read(0);
}

/** @param {any} socket */
function timeConnection(socket) {
  const start = require("native:process").elapsed();
  socket.once("connect", () =>
    feed.publish("connect", "net", start, { host: socket.remoteAddress, port: socket.remotePort }),
  );
}

/** One call of `connect` for TCP. */
class Dialer {
  /** @type {any[]} */
  #errors = [];

  /**
   * @param {any} socket
   * @param {Record<string, any>} options
   */
  constructor(socket, options) {
    const { port = 0, localAddress, localPort, autoSelectFamily, autoSelectFamilyAttemptTimeout: timeout } = options;
    this.socket = socket;
    this.options = options;
    this.host = options.host || "localhost";
    validate.validateString(this.host, "options.host");
    if (localAddress && !net.isIP(localAddress)) throw invalidAddress(localAddress);
    if (localPort) validate.validateNumber(localPort, "options.localPort");
    if (typeof port !== "number" && typeof port !== "string") {
      validate.refuseType("options.port", ["number", "string"], port);
    }
    this.port = toPort(port);
    if (autoSelectFamily != null) validate.validateBoolean(autoSelectFamily, "options.autoSelectFamily");
    if (timeout != null) validate.validateInteger(timeout, "options.autoSelectFamilyAttemptTimeout", 1, 2 ** 31 - 1);
    this.triesAll = (autoSelectFamily ?? net.getDefaultAutoSelectFamily()) && !localAddress;
    this.timeout = Math.max(timeout ?? net.getDefaultAutoSelectFamilyAttemptTimeout(), 10);
  }

  /** False once the socket has been destroyed, or told to connect elsewhere. */
  get #isWanted() {
    return this.socket.connecting && this.socket[STATE].attempt === this;
  }

  start() {
    const { host, options, socket } = this;
    socket[STATE].attempt = this;
    if (net.isIP(host)) return nextTick(() => this.#tryEach([{ address: host, family: net.isIP(host) }]));
    if (options.lookup != null) validate.validateFunction(options.lookup, "options.lookup");
    /** @type {any} */
    const dns = require("dns");
    const hasFamily = [4, 6, "IPv4", "IPv6"].includes(options.family);
    const query = { family: options.family, hints: options.hints || (hasFamily ? 0 : dns.ADDRCONFIG) };
    const all = this.triesAll && !hasFamily;
    socket._host = host;
    (options.lookup ?? dns.lookup)(
      host,
      all ? { ...query, all } : query,
      (/** @type {Error | null} */ error, /** @type {any} */ address, /** @type {number} */ family) =>
        this.#onLookedUp(error, all && Array.isArray(address) ? address : [{ address, family }]),
    );
  }

  /**
   * @param {Error | null} error
   * @param {Candidate[]} found
   */
  #onLookedUp(error, found) {
    const { host, port, socket } = this;
    for (const { address, family } of found) {
      if (this.#isWanted) socket.emit("lookup", error, address, family, host);
    }
    if (!this.#isWanted) return;
    const usable = error ? [] : alternateFamilies(found.filter(isUsable));
    if (usable.length > 1) socket.autoSelectFamilyAttemptedAddresses = [];
    if (usable.length > 0) return this.#tryEach(usable);
    const { address, family } = found[0] ?? {};
    if (!error && (typeof address !== "string" || !net.isIP(address))) error = invalidAddress(address);
    error ??= Object.assign(
      codedError(RangeError, "ERR_INVALID_ADDRESS_FAMILY", `Invalid address family: ${family} ${host}:${port}`),
      { host, port },
    );
    // A lookup of the program's own may answer before the program has added its listeners.
    nextTick(() => socket.destroy(error));
  }

  /**
   * @param {Candidate[]} candidates
   * @returns {void}
   */
  #tryEach([{ address, family }, ...others]) {
    if (!this.#isWanted) return;
    const { port, socket } = this;
    if (this.#errors.length > 0) socket._renewHandle(true);
    const refusal = this.#prepare(address, family);
    if (refusal) return this.#moveOn(refusal, others);
    socket.autoSelectFamilyAttemptedAddresses?.push(`${address}:${port}`);
    socket.emit("connectionAttempt", address, port, family);
    if (!this.#isWanted) return;

    let isSettled = false;
    const settle = (/** @type {number} */ status, hasTimedOut = false) => {
      clearTimeout(timer);
      if (isSettled || !this.#isWanted) return;
      isSettled = true;
      if (status === 0) return announceConnection(socket);
      const error = endpointError(status, "connect", address, port);
      const { localAddress, localPort } = this.options;
      if (localAddress || localPort) Object.assign(error, { localAddress, localPort });
      if (hasTimedOut) socket.emit("connectionAttemptTimeout", address, port, family);
      else socket.emit("connectionAttemptFailed", address, port, family, error);
      this.#moveOn(error, others);
    };
    const timer = others.length > 0 ? setTimeout(settle, this.timeout, STATUS.ETIMEDOUT, true).unref() : undefined;
    const status = socket._handle.connect(address, port, settle);
    if (status < 0) nextTick(settle, status);
  }

  /**
   * @param {string} address
   * @param {number} family
   * @returns {Error | undefined} Why the address cannot be tried.
   */
  #prepare(address, family) {
    const { options, socket } = this;
    if (socket[STATE].blockList?.check(address, `ipv${family}`)) {
      return codedError(Error, "ERR_IP_BLOCKED", `IP(${address}) is blocked by net.BlockList`);
    }
    if (!options.localAddress && !options.localPort) return undefined;
    const local = options.localAddress || (family === 4 ? "0.0.0.0" : "::");
    // libuv keeps EADDRINUSE for the next call.
    const status = socket._handle.bind(local, options.localPort) || socket._handle.getsockname({});
    return status < 0 ? endpointError(status, "bind", local, options.localPort) : undefined;
  }

  /**
   * @param {Error} error
   * @param {Candidate[]} others
   * @returns {void}
   */
  #moveOn(error, others) {
    const errors = this.#errors;
    errors.push(error);
    if (others.length > 0) return this.#tryEach(others);
    const failure = errors.length > 1 ? Object.assign(new AggregateError(errors), { code: errors[0].code }) : error;
    nextTick(() => this.socket.destroy(failure));
  }
}

/**
 * @param {any} socket
 * @param {string} path
 */
function connectToPath(socket, path) {
  validate.validateString(path, "options.path");
  const attempt = (socket[STATE].attempt = {});
  const settle = (/** @type {number} */ status) => {
    if (!socket.connecting || socket[STATE].attempt !== attempt) return;
    if (status === 0) announceConnection(socket);
    else socket.destroy(endpointError(status, "connect", path));
  };
  const status = socket._handle.connect(path, undefined, settle);
  if (status < 0) nextTick(settle, status);
}

/**
 * @param {any} socket
 * @param {Record<string, any>} options
 * @param {Function | null} listener
 */
exports.connect = (socket, options, listener) => {
  if (clientSockets.hasSubscribers) clientSockets.publish({ socket });
  if (options.port === undefined && options.path == null) {
    throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "options" or "port" or "path" argument must be specified');
  }
  const state = socket[STATE];
  if (listener) socket.once("connect", listener);
  if (socket.destroyed && options.signal?.aborted) return;
  if (socket.destroyed) {
    socket._undestroy();
    Object.assign(state, { peer: null, local: null, isEndedByPeer: false, resets: false });
  }
  if (!socket._handle) socket._renewHandle(!options.path);
  if (typeof socket._handle.connect !== "function") return void socket.destroy(errnoError(STATUS.EINVAL, "connect"));
  socket._unrefTimer();
  socket.connecting = true;
  if (!options.path && feed.isObserved("net")) timeConnection(socket);
  if (options.path) connectToPath(socket, options.path);
  else new Dialer(socket, options).start();
};
