// node:cluster: workers that are forked from one script and exchange messages with it. They share no ports.
// @ts-nocheck
"use strict";

const EventEmitter = require("events");
const process = require("process");

const ID_VARIABLE = "NODE_UNIQUE_ID";

const cluster = new EventEmitter();
let lastId = 0;

class Worker extends EventEmitter {
  exitedAfterDisconnect = undefined;
  state = "none";

  /**
   * @param {number} id
   * @param {object} channel The child, or in the worker itself, `process`.
   */
  constructor(id, channel) {
    super();
    this.id = id;
    this.process = channel;
    channel.on("message", (message) => this.emit("message", message)).on("error", (error) => this.emit("error", error));
  }

  /**
   * @param {...unknown} parameters
   * @returns {boolean}
   */
  send(...parameters) {
    return this.process.send(...parameters);
  }

  /** @returns {boolean} */
  isConnected() {
    return this.process.connected;
  }

  /** @returns {boolean} */
  isDead() {
    return this.state === "dead";
  }

  /** @returns {this} */
  disconnect() {
    this.exitedAfterDisconnect = true;
    if (this.isConnected()) this.process.disconnect();
    return this;
  }

  /** @param {string} [signal] */
  kill(signal) {
    if (cluster.isWorker) process.exit(0);
    this.process.kill(signal);
  }
}
Worker.prototype.destroy = Worker.prototype.kill;

/** @param {Record<string, any>} [settings] */
function setupPrimary(settings) {
  const defaults = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false };
  cluster.settings = { ...defaults, ...cluster.settings, ...settings };
  process.nextTick(() => cluster.emit("setup", cluster.settings));
}

/**
 * @param {Record<string, string>} [variables]
 * @returns {Worker}
 */
function fork(variables) {
  if (cluster.settings.exec === undefined) setupPrimary();
  const { exec, args, ...options } = cluster.settings;
  const env = { ...process.env, ...variables, [ID_VARIABLE]: ++lastId };
  const worker = new Worker(lastId, require("child_process").fork(exec, args, { ...options, env }));
  const announce = (event, state, ...details) => {
    if (!worker.isDead()) worker.state = state;
    if (worker.isDead() && !worker.isConnected()) delete cluster.workers[worker.id];
    worker.emit(event, ...details);
    cluster.emit(event, worker, ...details);
  };
  worker.on("message", (message) => cluster.emit("message", worker, message));
  worker.process.on("spawn", () => (cluster.emit("fork", worker), announce("online", "online")));
  worker.process.on("disconnect", () => announce("disconnect", "disconnected"));
  worker.process.on("exit", (status, signal) => announce("exit", "dead", status, signal));
  return (cluster.workers[worker.id] = worker);
}

/** @param {Function} [callback] Called when all have gone. */
function disconnect(callback) {
  const connected = Object.values(cluster.workers).filter((worker) => worker.isConnected());
  const gone = connected.map((worker) => EventEmitter.once(worker.disconnect(), "disconnect"));
  if (callback) Promise.all(gone).then(() => process.nextTick(callback));
}

const isWorker = process.env[ID_VARIABLE] !== undefined && process.send !== undefined;
module.exports = Object.assign(cluster, { Worker, isWorker, isPrimary: !isWorker, isMaster: !isWorker });

if (isWorker) {
  cluster.worker = Object.assign(new Worker(Number(process.env[ID_VARIABLE]), process), { state: "online" });
  delete process.env[ID_VARIABLE];
  // A worker does not outlive its primary.
  process.once(
    "disconnect",
    () => (cluster.worker.emit("disconnect"), cluster.worker.exitedAfterDisconnect || process.exit(0)),
  );
} else {
  Object.assign(cluster, { settings: {}, workers: {}, setupPrimary, setupMaster: setupPrimary, fork, disconnect });
}
