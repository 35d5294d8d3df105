// node:cluster in the primary: it forks the workers, and opens the sockets that they ask for.
"use strict";

const process = require("process");
const { Link } = require("internal/cluster/link");
const { Worker } = require("internal/cluster/worker");
const { nextTick } = require("internal/ticks");

const SCHED_NONE = 1;
const SCHED_RR = 2;
const [LOWEST_PORT, HIGHEST_PORT] = [1024, 65535];

/** @type {any} */
let cluster;
/** @type {number | undefined} Fixed by the first setupPrimary. */
let policy;
let lastId = 0;
/** @type {WeakMap<object, import("./link").Link>} By worker. */
const links = new WeakMap();
/** @type {Map<string, any>} */
const listeners = new Map();

/** @param {Record<string, any>} [options] */
function setupPrimary(options) {
  const defaults = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false };
  const settings = { ...defaults, ...cluster.settings, ...options };
  cluster.settings = settings;
  policy ??= cluster.schedulingPolicy;
  if (policy !== SCHED_NONE && policy !== SCHED_RR) {
    require("internal/validate").refuseValue("cluster.schedulingPolicy", policy);
  }
  nextTick(() => cluster.emit("setup", settings));
}

/**
 * Each worker of a program that is being debugged needs a port of its own.
 * @param {number} id
 * @returns {string[]}
 */
function flagsFor(id) {
  const { execArgv, inspectPort } = cluster.settings;
  const isInspected = /--(inspect(-brk|-wait|-port)?|debug-port)\b/.test(`${execArgv} ${process.env.NODE_OPTIONS}`);
  if (!isInspected) return execArgv;
  const next = LOWEST_PORT + ((process.debugPort + id - LOWEST_PORT) % (HIGHEST_PORT + 1 - LOWEST_PORT));
  return [...execArgv, `--inspect-port=${(typeof inspectPort === "function" ? inspectPort() : inspectPort) ?? next}`];
}

/**
 * @param {any} worker
 * @param {string} key
 */
function leave(worker, key) {
  if (listeners.get(key)?.leave(links.get(worker))) listeners.delete(key);
}

/** @param {any} worker */
function leaveAll(worker) {
  for (const key of [...listeners.keys()]) leave(worker, key);
}

/**
 * @param {any} worker
 * @param {any} query
 */
function join(worker, query) {
  if (worker.exitedAfterDisconnect) return;
  const link = /** @type {import("./link").Link} */ (links.get(worker));
  if (!listeners.has(query.key)) {
    const { RoundRobinListener, SharedListener } = require("internal/cluster/listeners");
    // A datagram has no connection to hand on.
    const takesTurns = policy === SCHED_RR && typeof query.addressType !== "string";
    listeners.set(query.key, new (takesTurns ? RoundRobinListener : SharedListener)(query));
  }
  const listener = listeners.get(query.key);
  // The workers of a TLS server share its ticket keys, so that any of them can resume a session.
  listener.data ??= query.data;
  listener.join(link, (/** @type {{errno?: number}} */ reply, /** @type {unknown} */ handle) => {
    link.answer(query, { ...reply, data: listener.data }, handle);
    if (reply.errno) leave(worker, query.key);
  });
}

/**
 * @param {any} worker
 * @param {string} event
 * @param {string} state
 * @param {...unknown} details
 */
function announce(worker, event, state, ...details) {
  if (!worker.isDead()) worker.state = state;
  if (worker.isDead() && !worker.isConnected()) delete cluster.workers[worker.id];
  worker.emit(event, ...details);
  cluster.emit(event, worker, ...details);
}

/** @param {any} worker */
function watch(worker) {
  /** @type {import("./link").Link} */
  const link = new Link(worker.process, {
    online: () => announce(worker, "online", "online"),
    queryServer: (/** @type {any} */ query) => join(worker, query),
    listening: (/** @type {any} */ { addressType, address, port, fd }) => {
      announce(worker, "listening", "listening", { addressType, address, port, fd });
    },
    close: (/** @type {any} */ { key }) => leave(worker, key),
    exitedAfterDisconnect(/** @type {any} */ message) {
      worker.exitedAfterDisconnect = true;
      link.answer(message);
    },
  });
  links.set(worker, link);
  const part = () => {
    leaveAll(worker);
    link.abandon();
    worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
  };
  worker.on("message", (/** @type {unknown[]} */ ...details) => cluster.emit("message", worker, ...details));
  worker.process.once("disconnect", () => {
    part();
    announce(worker, "disconnect", "disconnected");
  });
  worker.process.once("exit", (/** @type {number | null} */ status, /** @type {string | null} */ signal) => {
    part();
    announce(worker, "exit", "dead", status, signal);
  });
}

/**
 * @param {Record<string, string>} [variables]
 * @returns {object}
 */
function fork(variables) {
  setupPrimary();
  const id = ++lastId;
  const { exec, args, cwd, serialization, silent, stdio, uid, gid, windowsHide } = cluster.settings;
  const env = { ...process.env, ...variables, NODE_UNIQUE_ID: id };
  const options = { cwd, env, execArgv: flagsFor(id), serialization, silent, stdio, uid, gid, windowsHide };
  const worker = new Worker({ id, process: require("child_process").fork(exec, args, options) });
  watch(worker);
  nextTick(() => cluster.emit("fork", worker));
  return (cluster.workers[id] = worker);
}

/** @param {Function} [callback] Called when all have gone. */
function disconnect(callback) {
  const connected = Object.values(cluster.workers).filter((worker) => worker.isConnected());
  let awaited = connected.length + 1;
  const settleOne = () => --awaited === 0 && typeof callback === "function" && callback();
  for (const worker of connected) worker.disconnect().once("disconnect", settleOne);
  nextTick(settleOne);
}

/** @type {ThisType<any> & Record<string, Function>} */
const workerMethods = {
  disconnect() {
    this.exitedAfterDisconnect = true;
    links.get(this)?.tell({ act: "disconnect" });
    leaveAll(this);
    delete cluster.workers[this.id];
    return this;
  },

  /** @param {string} [signal] */
  destroy(signal) {
    this.process.kill(signal || "SIGTERM");
  },
};

/** @param {object} target */
exports.install = (target) => {
  const schedulingPolicy = process.env.NODE_CLUSTER_SCHED_POLICY === "none" ? SCHED_NONE : SCHED_RR;
  cluster = Object.assign(target, { workers: {}, settings: {}, SCHED_NONE, SCHED_RR, schedulingPolicy });
  Object.assign(cluster, { setupPrimary, setupMaster: setupPrimary, fork, disconnect });
  Object.assign(Worker.prototype, workerMethods);
};
