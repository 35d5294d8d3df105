// Carries bytes between a session's socket and native:http2, and hands out the events in order.
"use strict";

const native = require("native:http2");
const { Buffer } = require("buffer");
const { setImmediate } = require("timers");
const { SessionStatistics } = require("internal/http2/statistics");
const { nextTick } = require("internal/ticks");

// On a session or a stream: what its parts share, and programs do not see.
const CORE = Symbol("core");

// bindings/http2/session.c has the same numbers.
const BLOCK = { REQUEST: 0, RESPONSE: 1, INFORMATION: 2, TRAILERS: 3, PROMISE: 4 };
const BODY = { NONE: 0, PLAIN: 1, WITH_TRAILERS: 2 };
const EVENT = { HEADERS: 0, DATA: 1, CLOSE: 3, GOAWAY: 8, NOT_SENT: 11, FAILURE: 12, SOCKET_GONE: 13, EXHAUSTED: 14 };

// Past this, events are not held for a turn, so that a peer cannot make them pile up.
const LONGEST_PATIENT_QUEUE = 1000;

/**
 * @param {boolean} isServer
 * @param {Record<string, any>} options
 * @returns {object}
 */
function createHandle(isServer, options) {
  if (options.maxOriginSetSize !== undefined) {
    require("internal/validate").validateInteger(options.maxOriginSetSize, "options.maxOriginSetSize", 0);
  }
  /** @type {(name: string, fallback?: number) => number} */
  const read = (name, fallback = -1) => (typeof options[name] === "number" ? options[name] : fallback);
  return native.create(
    Number(isServer),
    read("paddingStrategy", 0),
    Math.max(read("maxHeaderListPairs", 128), isServer ? 4 : 1),
    Math.max(read("maxSessionMemory", 10), 1) * 1e6,
    read("maxSessionRejectedStreams", 100),
    read("maxSessionInvalidFrames", 1000),
    read("peerMaxConcurrentStreams", 100),
    Number(options.strictFieldWhitespaceValidation === false),
    read("maxDeflateDynamicTableSize"),
    read("maxReservedRemoteStreams"),
    read("maxSendHeaderBlockLength"),
    read("maxSettings"),
    Math.max(read("streamResetBurst", 1000), 1),
    Math.max(read("streamResetRate", 33), 1),
  );
}

/**
 * @param {any[]} event
 * @returns {boolean} Whether it destroys what the events before it have just given to the program.
 */
function isAbrupt([kind, , code]) {
  return kind === EVENT.CLOSE || kind === EVENT.GOAWAY ? code !== 0 : kind >= EVENT.FAILURE;
}

class Transport {
  /** @type {any[][]} */
  #events = [];
  #nextEvent = 0;
  #isDispatching = false;
  #isFlushDue = false;
  #writesInFlight = 0;
  isConnected = false;
  statistics = new SessionStatistics();

  /**
   * @param {any} socket
   * @param {boolean} isServer
   * @param {Record<string, any>} options
   * @param {(event: any[]) => void} onEvent
   */
  constructor(socket, isServer, options, onEvent) {
    this.socket = socket;
    this.isServer = isServer;
    this.handle = createHandle(isServer, options);
    this.onEvent = onEvent;
  }

  /**
   * Calls a function of native:http2 that may leave something to send.
   * @param {string} name
   * @param {...unknown} values
   * @returns {any}
   */
  submit(name, ...values) {
    this.flushSoon();
    return native[name](this.handle, ...values);
  }

  /**
   * @param {number} stream
   * @returns {number[] | undefined}
   */
  stateOf(stream) {
    return native.state(this.handle, stream);
  }

  /** @param {Buffer} bytes */
  receive(bytes) {
    this.statistics.counts.bytesRead += bytes.length;
    for (const event of native.receive(this.handle, bytes) ?? []) {
      if (event[0] === EVENT.DATA) event[2] = bytes.subarray(event[2], event[3]);
      this.#events.push(event);
    }
    this.flushSoon();
    this.#dispatchUnlessBusy();
  }

  /** @param {any[]} event One that must wait for those before it. */
  post(event) {
    this.#events.push(event);
    this.#dispatchUnlessBusy();
  }

  /** @returns {void} */
  #dispatchUnlessBusy() {
    if (!this.#isDispatching) this.#dispatch();
  }

  /** The program gets a tick to act on headers, and a whole turn before anything is torn down. */
  #dispatch() {
    const events = this.#events;
    /** @type {Function} */
    let wait = nextTick;
    this.#isDispatching = true;
    try {
      while (this.#nextEvent < events.length) {
        const event = events[this.#nextEvent++];
        this.onEvent(event);
        const next = events[this.#nextEvent];
        const mayLinger = events.length < LONGEST_PATIENT_QUEUE && event[0] !== EVENT.NOT_SENT;
        if (next && mayLinger && isAbrupt(next)) wait = setImmediate;
        if (wait === setImmediate || event[0] === EVENT.HEADERS) break;
      }
    } finally {
      this.#isDispatching = this.#nextEvent < events.length;
      if (this.#isDispatching) wait(() => this.#dispatch());
      else events.length = this.#nextEvent = 0;
    }
  }

  /** The frames of one turn leave in one write. None are made while the socket is still busy with the last. */
  flushSoon() {
    if (this.#isFlushDue || !this.isConnected) return;
    this.#isFlushDue = true;
    setImmediate(() => {
      if (this.#writesInFlight > 0) return;
      this.#isFlushDue = false;
      this.flush();
    });
  }

  /** @returns {void} */
  flush() {
    const outcome = this.isConnected ? native.send(this.handle) : undefined;
    if (!outcome) return;
    const [frames, events, isAlive] = outcome;
    if (!isAlive) events.push([EVENT.EXHAUSTED, 0]);
    const report = () => {
      for (const event of events) this.#events.push(event);
      this.#dispatchUnlessBusy();
    };
    if (frames.byteLength === 0 || !this.socket.writable) {
      if (events.length > 0) nextTick(report);
      return;
    }
    this.#writesInFlight++;
    this.statistics.counts.bytesWritten += frames.byteLength;
    this.socket.write(Buffer.from(frames), () => {
      if (--this.#writesInFlight === 0 && this.#isFlushDue) {
        this.#isFlushDue = false;
        this.flushSoon();
      }
      report();
    });
  }

  /** @param {number} code For the last GOAWAY. */
  close(code) {
    this.flush();
    native.terminate(this.handle, code);
    this.flush();
    this.statistics.publish(this.isServer, native.close(this.handle));
    this.isConnected = false;
  }
}

module.exports = { BLOCK, BODY, CORE, EVENT, Transport };
