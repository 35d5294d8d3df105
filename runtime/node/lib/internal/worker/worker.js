// Worker: a thread, as its parent sees it. The other side is thread.js.
"use strict";

const native = require("native:worker");
const ports = require("native:port");
const EventEmitter = /** @type {any} */ (require("events"));
const { codedError } = require("internal/errors");
const { validateArray, validateObject, validateString } = require("internal/validate");
const { drainPort, openPort, transfersOf } = require("internal/web/messaging");
const { pack, unpack } = require("internal/worker/clone");
const { environmentData } = require("internal/worker/environment_data");
const { createMailbox, openMailbox } = require("internal/worker/mailbox");
const { entryOf, flagsOf, limitsOf, variablesOf } = require("internal/worker/options");
const { listenOn, openQuietly } = require("internal/worker/port");

/** An option for the library's own threads, of which the program is not told. */
const IS_INTERNAL = Symbol("isInternal");

/** @type {Set<any>} The settings of the program's workers, for the inspector. */
const running = new Set();
/** @type {Set<(settings: any, isRunning: boolean) => void>} */
const watchers = new Set();

/** @type {Record<string, [string, string]>} */
const FATES = {
  "out of memory": [
    "ERR_WORKER_OUT_OF_MEMORY",
    "Worker terminated due to reaching memory limit: JS heap out of memory",
  ],
  "failed to start": ["ERR_WORKER_INIT_FAILED", "Worker initialization failure: no thread or event loop to be had"],
};

/** @returns {Error} */
function notRunning() {
  return codedError(Error, "ERR_WORKER_NOT_RUNNING", "Worker instance not running");
}

/**
 * @param {object} end
 * @returns {object} A stream whose chunks, and then null, go to the worker.
 */
function createInput(end) {
  const port = openQuietly(end);
  const send = (/** @type {unknown} */ chunk, /** @type {() => void} */ done) => {
    ports.post(port, pack(chunk));
    done();
  };
  return new (require("stream").Writable)({
    write: (/** @type {Uint8Array} */ chunk, /** @type {string} */ encoding, /** @type {() => void} */ done) =>
      send(new Uint8Array(chunk), done),
    final: (/** @type {() => void} */ done) => send(null, done),
  });
}

class Worker extends EventEmitter {
  /** @type {object | null} Null once the thread has ended. */
  #thread;
  #settings;
  #control;
  #publicPort;
  #stdin;
  /** @type {Record<string, {isCaptured: boolean, stream: any}>} */
  #outputs;
  /** @type {Map<number, {resolve: Function, reject: Function}>} */
  #requests = new Map();
  #lastRequest = 0;

  /**
   * @param {string | URL} filename
   * @param {any} [options]
   */
  constructor(filename, options = {}) {
    super();
    const flags = flagsOf(options);
    if (options.argv) validateArray(options.argv, "options.argv");
    const entry = entryOf(filename, options);
    const variables = variablesOf(options.env);
    if (options.name) validateString(options.name, "options.name");
    const resourceLimits = limitsOf(options.resourceLimits);
    const data = pack({ workerData: options.workerData, environmentData }, transfersOf(options.transferList));

    const id = native.nextThreadId();
    const [control, controlEnd] = ports.pair();
    const [publicPort, publicEnd] = ports.pair();
    const [input, inputEnd] = options.stdin ? ports.pair() : [];
    this.#settings = {
      ...flags,
      id,
      name: options.name?.trim() ?? "",
      isInternal: Boolean(options[IS_INTERNAL]),
      entry,
      argv: Array.from(options.argv || [], String),
      resourceLimits,
      sharesEnvironment: variables === undefined,
      tracksDescriptors: options.trackUnmanagedFds ?? true,
    };
    this.#control = listenOn(control, this.#onControl.bind(this));
    ports.post(this.#control, pack({ ...this.#settings, data, publicEnd, inputEnd, mailboxEnd: createMailbox(id) }));
    this.#stdin = input ? createInput(input) : null;
    this.#outputs = {
      stdout: { isCaptured: Boolean(options.stdout), stream: undefined },
      stderr: { isCaptured: Boolean(options.stderr), stream: undefined },
    };

    openMailbox();
    if (variables === undefined) require("internal/worker/shared_environment").followChanges();
    const { maxOldGenerationSizeMb: old, maxYoungGenerationSizeMb: young, stackSizeMb: stack } = resourceLimits;
    const exposesGc = flags.execArgv.some((/** @type {string} */ word) => /^--expose[-_]gc$/.test(word));
    /** @type {unknown} */
    let thread = null; // An async hook may ask before the thread has started.
    const onExit = Object.assign(this.#onExit.bind(this), { asyncResource: { hasRef: () => native.hasRef(thread) } });
    this.#thread = thread = native.start(id, controlEnd, variables, onExit, exposesGc, old, young, stack);
    this.#publicPort = this.#forwardMessages(openPort(publicPort));
    if (options[IS_INTERNAL]) return;
    running.add(this.#settings);
    for (const watch of watchers) watch(this.#settings, true);
    process.nextTick(() => process.emit("worker", this));
    if (require("native:library").isLoaded("diagnostics_channel")) {
      require("diagnostics_channel").channel("worker_threads").publish({ worker: this });
    }
  }

  /**
   * Messages wait in the port until the worker object has a listener for them.
   * @param {any} port
   * @returns {any}
   */
  #forwardMessages(port) {
    const forward = (/** @type {unknown} */ value) => this.emit("message", value);
    port.on("messageerror", (/** @type {unknown} */ error) => this.emit("messageerror", error));
    this.on("newListener", (/** @type {unknown} */ type) => type === "message" && port.on("message", forward));
    this.on("removeListener", (/** @type {unknown} */ type) => {
      if (type === "message" && this.listenerCount("message") === 0) port.off("message", forward);
    });
    return port;
  }

  /** @param {any} notice */
  #onControl({ type, value, request, error }) {
    if (type === "online") {
      this.emit("online");
    } else if (type === "error") {
      drainPort(this.#publicPort);
      this.emit("error", require("internal/worker/errors").reviveError(value));
    } else if (type === "answer") {
      const { resolve, reject } = /** @type {any} */ (this.#requests.get(request));
      this.#requests.delete(request);
      if (this.#requests.size === 0) ports.setRef(this.#control, false);
      if (error) reject(require("internal/worker/errors").reviveError(error));
      else resolve(value);
    } else {
      this.#onOutput(type, value);
    }
  }

  /**
   * @param {"stdout" | "stderr"} name
   * @param {any} chunk Text or bytes.
   */
  #onOutput(name, chunk) {
    const { isCaptured, stream } = this.#outputs[name];
    if (!isCaptured) require("internal/process/stdio").print(name, chunk);
    if (isCaptured || stream) this.#outputStream(name).push(chunk);
  }

  /**
   * @param {string} name
   * @returns {any}
   */
  #outputStream(name) {
    const output = this.#outputs[name];
    if (output.stream) return output.stream;
    output.stream = new (require("stream").Readable)({ read() {} });
    if (!output.isCaptured) output.stream.resume();
    if (this.#thread === null) output.stream.push(null);
    return output.stream;
  }

  /**
   * @param {number} status
   * @param {string} fate
   */
  #onExit(status, fate) {
    try {
      // What the thread said last comes before its end, even if an 'error' that nobody hears throws.
      for (let message; (message = ports.receive(this.#control)) !== undefined; ) this.#onControl(unpack(message));
      drainPort(this.#publicPort);
    } finally {
      this.#thread = null;
      if (running.delete(this.#settings)) for (const watch of watchers) watch(this.#settings, false);
      ports.close(this.#control);
      this.#publicPort.close();
      for (const { stream } of Object.values(this.#outputs)) stream?.push(null);
      for (const { reject } of this.#requests.values()) reject(notRunning());
      if (fate in FATES) process.nextTick(() => this.emit("error", codedError(Error, ...FATES[fate])));
      process.nextTick(() => {
        this.emit("exit", status);
        this.removeAllListeners();
      });
    }
  }

  /**
   * Asks for one of the answers in requests.js. A busy thread is interrupted for it.
   * @param {string} name
   * @param {unknown} [argument]
   * @returns {Promise<any>}
   */
  #ask(name, argument = undefined) {
    if (this.#thread === null) return Promise.reject(notRunning());
    const request = ++this.#lastRequest;
    ports.post(this.#control, pack({ request, name, argument }));
    ports.setRef(this.#control, true);
    native.alert(this.#thread);
    return new Promise((resolve, reject) => this.#requests.set(request, { resolve, reject }));
  }

  /** @param {...unknown} parameters The value, and any transfer list. */
  postMessage(...parameters) {
    if (this.#thread !== null) this.#publicPort.postMessage(...parameters);
  }

  /**
   * @param {(error: null, status: number) => void} [callback]
   * @returns {Promise<number | undefined>}
   */
  terminate(callback = undefined) {
    if (typeof callback === "function") {
      const warning = "Passing a callback to worker.terminate() is deprecated. It returns a Promise instead.";
      process.emitWarning(warning, "DeprecationWarning", "DEP0132");
    }
    if (this.#thread === null) return Promise.resolve(undefined);
    if (typeof callback === "function") this.once("exit", (/** @type {number} */ status) => callback(null, status));
    this.ref();
    native.stop(this.#thread);
    return new Promise((resolve) => this.once("exit", resolve));
  }

  /** @returns {Promise<void>} */
  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  /** @returns {void} */
  ref() {
    native.ref(this.#thread);
    this.#publicPort.ref();
  }

  /** @returns {void} */
  unref() {
    native.unref(this.#thread);
    this.#publicPort.unref();
  }

  /** @returns {number} */
  get threadId() {
    return this.#thread === null ? -1 : this.#settings.id;
  }

  /** @returns {string | null} */
  get threadName() {
    return this.#thread === null ? null : this.#settings.name;
  }

  /** @returns {Record<string, number>} */
  get resourceLimits() {
    return this.#thread === null ? {} : { ...this.#settings.resourceLimits };
  }

  /** @returns {object | null} */
  get stdin() {
    return this.#stdin;
  }

  /** @returns {object} */
  get stdout() {
    return this.#outputStream("stdout");
  }

  /** @returns {object} */
  get stderr() {
    return this.#outputStream("stderr");
  }

  /** @returns {{eventLoopUtilization: Function}} */
  get performance() {
    /** @type {(later?: any, earlier?: any) => object} With one argument, it is the earlier. */
    const eventLoopUtilization = (later, earlier) => {
      const [idleNow, activeNow] = native.loopTimes(this.#thread);
      if (idleNow + activeNow === 0) return { idle: 0, active: 0, utilization: 0 };
      const [to, from] = earlier ? [later, earlier] : [{ idle: idleNow, active: activeNow }, later];
      const [idle, active] = [to.idle - (from?.idle ?? 0), to.active - (from?.active ?? 0)];
      return { idle, active, utilization: active / (idle + active) };
    };
    return { eventLoopUtilization };
  }

  /**
   * @param {any} [earlier]
   * @returns {Promise<{user: number, system: number}>}
   */
  cpuUsage(earlier = undefined) {
    if (earlier) validateObject(earlier, "prev");
    for (const field of earlier ? ["user", "system"] : []) {
      require("internal/validate").validateNumber(earlier[field], `prev.${field}`);
      if (!(earlier[field] >= 0)) require("internal/validate").refuseRange(`prev.${field}`, ">= 0", earlier[field]);
    }
    return this.#ask("cpuUsage").then(([user, system]) => ({
      user: user - (earlier?.user ?? 0),
      system: system - (earlier?.system ?? 0),
    }));
  }

  /** @returns {Promise<object>} */
  getHeapStatistics() {
    return this.#ask("heapStatistics");
  }

  /** @returns {Promise<object>} */
  async startCpuProfile() {
    const id = await this.#ask("startCpuProfile");
    /** @type {Promise<string> | undefined} */
    let profile;
    const stop = () => (profile ??= this.#ask("stopCpuProfile", id));
    return { stop, [Symbol.asyncDispose]: async () => void (await stop()) };
  }

  /** @returns {Promise<never>} */
  async startHeapProfile() {
    throw this.#thread === null ? notRunning() : require("internal/errors").notSupported("worker.startHeapProfile");
  }

  /**
   * @param {object} [options]
   * @returns {Promise<object>}
   */
  getHeapSnapshot(options = undefined) {
    const { checkOptions, streamOf } = require("internal/v8/heap_snapshot");
    checkOptions(options);
    return this.#ask("heapSnapshot").then(streamOf);
  }
}

module.exports = { IS_INTERNAL, Worker, running, watchers };
