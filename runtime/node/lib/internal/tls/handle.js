// The `_handle` of a TLSSocket: it encrypts over another handle, the transport, and has the same members.
//
// All progress is made in `pump`. OpenSSL's hooks (bindings/tls/hooks.c) go to the methods of `hooks`, which run inside
// OpenSSL and so leave what they can for `later`. Such work is done before any more data passes in either direction,
// which is how a peer that fails its checks is dropped without having sent or been sent anything.
"use strict";

const native = require("native:tls");
const { Buffer } = require("buffer");
const { setImmediate } = require("timers");
const { codedError } = require("internal/errors");
const { DONE_AT_ONCE, STATUS } = require("internal/net/handles");
const { nextTick } = require("internal/ticks");

// A long write is encrypted this much at a time, as the transport takes it.
const BATCH_SIZE = 256 * 1024;

/** @typedef {(status: number, cause?: Error) => void} Completion */

class TlsHandle {
  /** @type {((status: number, bytes?: Buffer) => void) | null} */
  onread = null;
  /** @type {any} */
  transport = null;
  /** @type {any} Has a method for each of OpenSSL's hooks, and `failed`. */
  hooks = null;
  /** @type {object | null} */
  owner = null;
  reading = false;
  bytesRead = 0;
  bytesWritten = 0;
  isSecured = false;
  isAccepted = false;
  /** How often the client has lately renegotiated. */
  handshakes = 0;

  /** @type {(() => void)[]} */
  #tasks = [];
  /** @type {{bytes: Uint8Array, taken: number, callback: Completion}[]} */
  #writes = [];
  /** @type {Completion | undefined} */
  #onShutdown;
  /** @type {number | undefined} EOF or an error, which the reader gets after the data that came before it. */
  #transportEnd;
  #holds = 1; // Until `start`.
  #isAwake;
  #unsentCount = 0; // Writes that the transport has yet to finish.
  #wantsData = false;
  #isTransportReading = false;
  #isPumping = false;
  #isStale = false;
  #hasEnded = false;
  #isClosed = false;
  #isRefed = true;
  #isServer;
  #hook = (/** @type {string} */ name, /** @type {unknown} */ first, /** @type {unknown} */ second) => {
    try {
      return this.hooks[name](first, second);
    } catch (error) {
      nextTick(() => this.hooks.failed()); // The error is uncaught, and the handshake cannot go on.
      throw error;
    }
  };

  /**
   * @param {import("./secure_context").Context} context
   * @param {boolean} isServer
   */
  constructor(context, isServer) {
    this.context = context;
    this.connection = native.createConnection(context.native, isServer);
    this.#isServer = this.#isAwake = isServer;
  }

  /** @param {any} transport */
  attach(transport) {
    this.transport = transport;
    transport.owner ??= this.owner;
    transport.onread = (/** @type {number} */ status, /** @type {Uint8Array} */ bytes) => {
      if (status < 0) this.#transportEnd ??= status;
      else if (!this.#hasEnded) native.feed(this.connection, bytes);
      if (this.#holds > 0 && this.#isTransportReading) {
        // Otherwise a peer could fill the memory while the program thinks.
        this.#isTransportReading = false;
        transport.readStop();
      }
      if (status < 0 && this.#hasEnded && status !== STATUS.EOF) this.onread?.(status);
      this.pump();
    };
    if (!this.#isRefed) transport.unref?.();
  }

  /** Once the transport is connected. */
  start() {
    this.#holds--;
    this.pump();
  }

  /** A client says hello only when it is told to, or has something to send. */
  wake() {
    if (!this.#isAwake) nextTick(() => this.pump());
    this.#isAwake = true;
  }

  /** @param {() => void} task */
  later(task) {
    this.#tasks.push(task);
  }

  /** @returns {() => void} Nothing moves until this has been called. */
  hold() {
    this.#holds++;
    return () => this.start();
  }

  get #canMove() {
    return this.#holds === 0 && !this.#isClosed;
  }

  pump() {
    this.#isStale = true;
    if (this.#isPumping) return;
    this.#isPumping = true;
    try {
      while (this.#isStale && this.#canMove) {
        this.#isStale = false;
        this.#advance();
      }
    } finally {
      this.#isPumping = false;
      // A listener has thrown, and the program may live on.
      if (this.#isStale && this.#canMove) nextTick(() => this.pump());
    }
  }

  #advance() {
    this.#runTasks();
    if (!this.isSecured) this.#shakeHands();
    if (this.isSecured) this.#encrypt();
    while (this.isSecured && this.#wantsData && !this.#hasEnded && this.#canMove && this.#decrypt());
    if (!this.#canMove) return;
    this.#flush();
    if (this.#onShutdown && this.#writes.length === 0 && (this.isSecured || this.#isServer)) this.#shutDown();
    this.#regulateTransport();
  }

  #runTasks() {
    while (this.#tasks.length > 0 && this.#canMove) {
      this.#isStale = true;
      this.#tasks.shift()?.();
    }
  }

  #shakeHands() {
    if (!this.#canMove || this.#hasEnded) return;
    const outcome = this.#isAwake ? native.handshake(this.connection, this.#hook) : undefined;
    if (outcome instanceof Error) return this.#fail(outcome);
    const wasWaiting = outcome === undefined && this.#tasks.length === 0;
    if (outcome === false) this.#isStale = true;
    this.#runTasks();
    if (outcome === null) this.#end(STATUS.EOF);
    else if (wasWaiting && this.#transportEnd !== undefined) this.#end(this.#transportEnd);
  }

  /** @returns {boolean} Whether there may be more. */
  #decrypt() {
    const outcome = native.read(this.connection, this.#hook);
    const wasWaiting = outcome === undefined && this.#tasks.length === 0;
    if (outcome instanceof Error) this.#fail(outcome);
    else if (outcome) this.later(() => this.#deliver(outcome));
    else if (outcome === null) this.later(() => this.#end(STATUS.EOF));
    else if (wasWaiting && this.#transportEnd !== undefined) this.#end(this.#transportEnd);
    this.#runTasks();
    return outcome === false || outcome instanceof Uint8Array;
  }

  /** @param {Buffer} bytes */
  #deliver(bytes) {
    this.bytesRead += bytes.length;
    this.onread?.(bytes.length, bytes);
  }

  /** @param {number} status */
  #end(status) {
    this.#hasEnded = true;
    this.onread?.(status);
  }

  /** @param {Error} error */
  #fail(error) {
    this.#flush(); // The alert.
    this.#holds = Infinity;
    this.hooks.failed(error);
  }

  #encrypt() {
    while (this.#writes.length > 0 && this.#canMove && this.#tasks.length === 0) {
      const write = this.#writes[0];
      if (write.taken > 0 && this.#unsentCount > 0) return;
      const limit = Math.min(write.bytes.length, write.taken + BATCH_SIZE);
      while (write.taken < limit) {
        const outcome = native.write(this.connection, this.#hook, write.bytes, write.taken);
        if (outcome instanceof Error) return this.#fail(outcome);
        if (!outcome) return;
        write.taken += outcome;
      }
      this.#flush(write.taken >= write.bytes.length ? this.#writes.shift()?.callback : undefined);
    }
  }

  /** @param {Completion} [callback] Never called at once. */
  #flush(callback) {
    const bytes = native.takeOutput(this.connection);
    if (!bytes) return callback && nextTick(callback, 0);
    /** @type {Completion} */
    const finish = (status, cause) => {
      if (callback) callback(status, cause);
      else if (status < 0) this.#abandonWrites(status, cause);
    };
    this.#unsentCount++;
    const status = this.transport.write(bytes, (/** @type {number} */ outcome, /** @type {Error=} */ cause) => {
      this.#unsentCount--;
      finish(outcome, cause);
      this.pump();
    });
    if (status === 0) return;
    this.#unsentCount--;
    if (status !== DONE_AT_ONCE || callback) nextTick(finish, Math.min(status, 0));
    if (status < 0) this.#abandonWrites(status);
  }

  /**
   * @param {number} status
   * @param {Error} [cause]
   */
  #abandonWrites(status, cause) {
    for (const { callback } of this.#writes.splice(0)) nextTick(callback, status, cause);
  }

  #shutDown() {
    const callback = /** @type {Completion} */ (this.#onShutdown);
    this.#onShutdown = undefined;
    if (this.isSecured) native.shutDown(this.connection, this.#hook);
    this.#flush();
    const status = this.transport.shutdown(callback);
    if (status < 0) nextTick(callback, status);
  }

  /** A handshake needs the transport's data whether or not the program reads. */
  #regulateTransport() {
    const isWanted = this.#wantsData || !this.isSecured || this.#hasEnded;
    if (this.#isClosed || this.#transportEnd !== undefined || isWanted === this.#isTransportReading) return;
    this.#isTransportReading = isWanted;
    const status = isWanted ? this.transport.readStart() : this.transport.readStop();
    if (status < 0) this.transport.onread?.(status);
  }

  readStart() {
    this.#wantsData = true;
    if (this.isSecured) nextTick(() => this.pump());
    return 0;
  }

  readStop() {
    this.#wantsData = false;
    if (this.#isTransportReading) this.#regulateTransport();
    return 0;
  }

  /**
   * @param {Uint8Array | string} data
   * @param {Completion} callback
   */
  write(data, callback) {
    if (this.#isClosed) return STATUS.EBADF;
    const bytes = typeof data === "string" ? Buffer.from(data) : data;
    this.bytesWritten += bytes.length;
    this.wake();
    this.#writes.push({ bytes, taken: 0, callback });
    // At once, even from a listener, so that a `destroy` that follows does not lose it.
    if (this.isSecured) this.#encrypt();
    if (this.#tasks.length > 0) nextTick(() => this.pump());
    return 0;
  }

  /** @param {Completion} callback */
  shutdown(callback) {
    if (this.#isClosed) return STATUS.ENOTCONN;
    this.#onShutdown = callback;
    this.wake();
    nextTick(() => this.pump());
    return 0;
  }

  /** @param {() => void} [callback] */
  close(callback = () => {}) {
    // A peer that was accepted still gets the end of the handshake.
    if (this.isAccepted && this.#canMove) this.#flush();
    this.#isClosed = true;
    native.close(this.connection);
    this.#abandonWrites(STATUS.ECANCELED);
    if (this.transport) this.transport.close(callback);
    else setImmediate(callback);
  }

  /** @returns {Error | null} What is wrong with the peer's certificate. */
  verifyError() {
    const verdict = native.verdict(this.connection, this.hooks.takesSharedKeys);
    return verdict === undefined ? codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed") : verdict;
  }

  /** @returns {number} */
  get writeQueueSize() {
    const waiting = this.#writes.reduce((sum, { bytes, taken }) => sum + bytes.length - taken, 0);
    return waiting + (this.transport?.writeQueueSize ?? 0);
  }

  /** @returns {number} */
  get fd() {
    return this.transport?.fd ?? -1;
  }

  ref() {
    this.#isRefed = true;
    this.transport?.ref?.();
  }

  unref() {
    this.#isRefed = false;
    this.transport?.unref?.();
  }

  hasRef() {
    return this.#isRefed;
  }
}

const PASSED_ON = "bind connect getsockname getpeername setNoDelay setKeepAlive setTypeOfService getTypeOfService";
for (const name of PASSED_ON.split(" ")) {
  /** @type {any} */ (TlsHandle.prototype)[name] = function (/** @type {unknown[]} */ ...parameters) {
    return this.transport?.[name]?.(...parameters);
  };
}

exports.TlsHandle = TlsHandle;
