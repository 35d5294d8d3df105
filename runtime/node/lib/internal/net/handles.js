// The `_handle` of a socket or a server: TCP or Pipe. Packages reach for it, so its common members have Node's names.
//
// A method gives a status: a negative error number, or zero. `write` may also give DONE_AT_ONCE, and then does not call
// back. Whoever owns a handle sets `onread` and `onconnection`. net.Socket takes any object with the members of
// StreamHandle, which is how TLS is layered on a connection.
//
// To give a child process a pipe: `pipe = new Pipe()`, spawn with `pipe.native`, then `new Socket({handle: pipe})`.
//
// To pass a socket of any kind to another process, both ends use a `new Pipe(true)`:
//   - The sender calls `pipe.write(data, callback, handle.fd)`. The descriptor is copied, so the handle may be closed.
//   - The receiver sets `pipe.onread = (status, bytes, fd) => ...` and calls `pipe.readStart()`, or gives the pipe to a
//     Socket and sets `pipe.ondescriptor = (fd) => ...`, which is called just before the bytes that came with it.
//   - The receiver now owns `fd`. For a stream, `openHandle(fd)` gives what `new Socket({handle})` and
//     `server.listen(handle)` take.
"use strict";

const native = require("native:socket");
const handles = require("native:handle");
const { Buffer } = require("buffer");
const { nextTick } = require("internal/ticks");

const DONE_AT_ONCE = 1;
// libuv's numbers on Linux.
const STATUS = {
  EBADF: -9,
  EINVAL: -22,
  EPIPE: -32,
  EPROTO: -71,
  EADDRINUSE: -98,
  ENOBUFS: -105,
  ENOTCONN: -107,
  ETIMEDOUT: -110,
  ECANCELED: -125,
  EOF: -4095,
};

/** @typedef {(status: number) => void} Completion */
/** @typedef {{address?: string, family?: string, port?: number}} Place */

/** @type {Set<StreamHandle>} */
const openHandles = new Set();

class StreamHandle {
  /** @type {object | null} The socket or server. */
  owner = null;
  /** @type {((status: number, bytes?: Buffer, fd?: number) => void) | null} Gets a count, EOF or an error. */
  onread = null;
  /** @type {((status: number, client?: StreamHandle) => void) | null} */
  onconnection = null;
  /** @type {((fd: number) => void) | null} */
  ondescriptor = null;
  reading = false;
  bytesRead = 0;
  /** @type {Completion[]} libuv finishes writes in order. */
  #writes = [];
  /** @type {Completion | undefined} */
  #onConnected;
  /** @type {Completion | undefined} */
  #onShut;
  /** @type {(() => void)[] | undefined} From the call of `close` until it is complete. */
  #onClosed;
  /** @type {number | undefined} Set by `close`. */
  #finalBytesWritten;
  #isRefed = true;

  /** @param {(onEvent: Function) => unknown} create Makes the native handle. */
  constructor(create) {
    this.native = create(this.#dispatch.bind(this));
    openHandles.add(this);
  }

  /**
   * @param {string} event
   * @param {any} detail
   * @param {number} [fd]
   * @returns {void}
   */
  #dispatch(event, detail, fd) {
    switch (event) {
      case "data":
        this.bytesRead += detail.length;
        if (fd !== undefined) this.ondescriptor?.(fd);
        return this.onread?.(detail.length, Buffer.from(detail.buffer), fd);
      case "written":
        return this.#writes.shift()?.(detail);
      case "end":
        return this.onread?.(detail || STATUS.EOF);
      case "connection":
        return detail < 0 ? this.onconnection?.(detail) : this.#accept();
      case "connected":
        return this.#onConnected?.(detail);
      case "shut":
        return this.#onShut?.(detail);
      default: {
        const callbacks = this.#onClosed;
        this.#onClosed = undefined;
        return callbacks?.forEach((callback) => callback());
      }
    }
  }

  /** @returns {void} */
  #accept() {
    const client = this instanceof TCP ? new TCP() : new Pipe();
    if (native.accept(this.native, client.native) < 0 || !this.onconnection) client.close();
    else this.onconnection(0, client);
  }

  /** @returns {number} Negative if there is none. */
  get fd() {
    return handles.descriptor(this.native);
  }

  /** @returns {number} */
  get bytesWritten() {
    return this.#finalBytesWritten ?? native.bytesGiven(this.native);
  }

  /** @returns {number} */
  get writeQueueSize() {
    return native.bytesQueued(this.native);
  }

  /** @param {number} fd */
  open(fd) {
    return native.open(this.native, fd);
  }

  /**
   * @param {string} address An IP address, or a path.
   * @param {number} [port]
   * @param {number} [flags] 1 for IPv6 only, 2 to share the port.
   */
  bind(address, port, flags) {
    return native.bind(this.native, address, port, flags);
  }

  /** @param {number} backlog */
  listen(backlog) {
    return native.listen(this.native, backlog);
  }

  /**
   * @param {string} address
   * @param {number | undefined} port
   * @param {Completion} callback
   */
  connect(address, port, callback) {
    const status = native.connect(this.native, address, port);
    if (status === 0) this.#onConnected = callback;
    else if (status === DONE_AT_ONCE) nextTick(callback, 0);
    return Math.min(status, 0);
  }

  readStart() {
    return native.startReading(this.native);
  }

  readStop() {
    return native.stopReading(this.native);
  }

  /**
   * @param {Uint8Array | string} data Text is sent as UTF-8.
   * @param {Completion} callback
   * @param {number} [fd] To pass along.
   * @returns {number}
   */
  write(data, callback, fd) {
    const status = native.write(this.native, data, fd);
    if (status === 0) this.#writes.push(callback);
    return status;
  }

  /** @param {Completion} callback */
  shutdown(callback) {
    const status = native.shutDown(this.native);
    if (status === 0) this.#onShut = callback;
    return status;
  }

  /** @param {boolean} isBlocking */
  setBlocking(isBlocking) {
    return native.setBlocking(this.native, Boolean(isBlocking));
  }

  /** @param {() => void} [callback] */
  close(callback) {
    if (this.#finalBytesWritten === undefined) {
      this.#finalBytesWritten = this.bytesWritten;
      this.#onClosed = [];
      handles.close(this.native);
      openHandles.delete(this);
    }
    if (typeof callback !== "function") return;
    if (this.#onClosed) this.#onClosed.push(callback);
    else nextTick(callback);
  }

  ref() {
    this.#isRefed = true;
    handles.ref(this.native);
  }

  unref() {
    this.#isRefed = false;
    handles.unref(this.native);
  }

  hasRef() {
    return this.#isRefed && (this.#finalBytesWritten === undefined || this.#onClosed !== undefined);
  }
}

/**
 * @param {TCP} handle
 * @param {boolean} isPeer
 * @param {Place} place Filled in.
 * @returns {number}
 */
function readPlace(handle, isPeer, place) {
  const found = native.address(handle.native, isPeer);
  if (typeof found === "number") return found;
  const [address, port, zone] = found;
  place.address = zone ? `${address}%${zone}` : address;
  place.family = address.includes(":") ? "IPv6" : "IPv4";
  place.port = port;
  return 0;
}

class TCP extends StreamHandle {
  constructor() {
    super((onEvent) => native.create(true, onEvent));
  }

  /** @param {Place} place */
  getsockname(place) {
    return readPlace(this, false, place);
  }

  /** @param {Place} place */
  getpeername(place) {
    return readPlace(this, true, place);
  }

  /** @param {boolean} isOn */
  setNoDelay(isOn) {
    return native.setNoDelay(this.native, isOn);
  }

  /**
   * @param {boolean} isOn
   * @param {number} seconds
   * @param {number} [interval] Seconds between probes. Zero leaves this, or the count, as it is.
   * @param {number} [count]
   */
  setKeepAlive(isOn, seconds, interval = 0, count = 0) {
    return native.setKeepAlive(this.native, isOn, seconds, interval, count);
  }

  /** @param {number} value */
  setTypeOfService(value) {
    return native.typeOfService(this.native, value);
  }

  getTypeOfService() {
    return native.typeOfService(this.native);
  }

  /**
   * Closes with a reset.
   * @param {() => void} [callback]
   */
  reset(callback) {
    const status = native.abortOnClose(this.native);
    this.close(callback);
    return status;
  }
}

class Pipe extends StreamHandle {
  constructor(passesDescriptors = false) {
    super((onEvent) => native.create(false, onEvent, false, passesDescriptors));
  }

  /** @param {number} access 1 lets all users read, and 2 write. */
  fchmod(access) {
    return native.sharePipe(this.native, access);
  }
}

/**
 * @param {number} fd Of a TCP socket, a Unix socket or a pipe.
 * @returns {TCP | Pipe}
 */
function openHandle(fd) {
  const { codedError, errnoError } = require("internal/errors");
  const type = require("native:process").handleType(fd);
  if (type !== "tcp" && type !== "pipe") {
    const message = `Unsupported fd type: ${String(type ?? "unknown").toUpperCase()}`;
    throw codedError(TypeError, "ERR_INVALID_FD_TYPE", message);
  }
  const handle = type === "tcp" ? new TCP() : new Pipe();
  const status = handle.open(fd);
  if (status === 0) return handle;
  handle.close();
  throw errnoError(status, "open");
}

/** @returns {object[]} The sockets and servers that may keep the program alive. */
function activeOwners() {
  return [...openHandles].filter((handle) => handle.hasRef()).map((handle) => handle.owner ?? handle);
}

module.exports = { DONE_AT_ONCE, STATUS, Pipe, StreamHandle, TCP, activeOwners, openHandle };
