// node:cluster: workers that are forked from one script, and share the ports that it listens on.
"use strict";

const EventEmitter = require("events");
const process = require("process");
const { Worker } = require("internal/cluster/worker");

const isWorker = Object.hasOwn(process.env, "NODE_UNIQUE_ID") && typeof process.send === "function";
const cluster = Object.assign(new EventEmitter(), { isWorker, isMaster: !isWorker, isPrimary: !isWorker, Worker });
module.exports = cluster;

require(isWorker ? "internal/cluster/in_worker" : "internal/cluster/in_primary").install(cluster);
