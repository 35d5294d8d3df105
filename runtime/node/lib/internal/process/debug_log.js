// What the library prints for NODE_DEBUG. It listens to the library's diagnostics channels, so it costs nothing
// when the variable is not set. Headers and bodies are never printed, but a URL or a command may hold a secret too.
"use strict";

const process = require("process");
const { subscribe } = require("diagnostics_channel");
const { debuglog } = require("util");

/** @typedef {(message: any, log: Function) => void} Reporter */

// Node has these sections too.
const SILENT_SECTIONS = ["async_loader_worker", "esm", "https", "inspect", "repl", "source_map", "stream", "timer"];

/**
 * @param {any} socket
 * @returns {string}
 */
function peerOf({ remoteAddress, remotePort }) {
  return remoteAddress ? `${remoteAddress}:${remotePort}` : "a pipe";
}

/**
 * @param {any} socket
 * @param {Function} log
 */
function reportClose(socket, log) {
  const peer = peerOf(socket);
  socket.once("close", () => log("closed to %s: read %d, wrote %d", peer, socket.bytesRead, socket.bytesWritten));
}

/** @type {Reporter} */
function reportConnection({ socket }, log) {
  socket.once("connect", () => {
    log("connected to %s", peerOf(socket));
    reportClose(socket, log);
  });
  socket.on("connectionAttemptFailed", (/** @type {any[]} */ ...details) => log("%s", details[3].message));
}

/** @type {Reporter} */
function reportHandshake({ socket }, log) {
  socket.once("secureConnect", () => {
    log("%s with %s, %s", socket.getProtocol(), peerOf(socket), socket.getCipher().name);
  });
}

/**
 * @param {"client" | "server"} side
 * @returns {Record<string, Reporter>}
 */
function http2Reporters(side) {
  return {
    [`http2.${side}.stream.start`]: ({ stream, headers }, log) =>
      log("%s stream %d: %s %s", side, stream.id, headers[":method"], headers[":path"]),
    [`http2.${side}.stream.finish`]: ({ stream, headers }, log) =>
      log("%s stream %d: status %d", side, stream.id, headers[":status"]),
    [`http2.${side}.stream.error`]: ({ stream, error }, log) => log("%s stream %d: %s", side, stream.id, error.message),
    [`http2.${side}.stream.close`]: ({ stream }, log) =>
      log("%s stream %d: closed with code %d", side, stream.id, stream.rstCode),
  };
}

/** @type {Record<string, Record<string, Reporter>>} By section, and then by channel. */
const SECTIONS = {
  net: {
    "net.client.socket": reportConnection,
    "net.server.socket": ({ socket }, log) => {
      log("accepted %s", peerOf(socket));
      reportClose(socket, log);
    },
    "tracing:net.server.listen:asyncEnd": ({ server }, log) => log("listening on %j", server.address()),
    "tracing:net.server.listen:error": ({ error }, log) => log("%s", error.message),
  },
  tls: { "net.client.socket": reportHandshake },
  http: {
    "http.client.request.start": ({ request }, log) => log("sent %s %s", request.method, request.path),
    "http.client.request.error": ({ request, error }, log) => log("%s failed: %s", request.path, error.message),
    "http.client.response.finish": ({ request, response }, log) =>
      log("got %d for %s", response.statusCode, request.path),
    "http.server.request.start": ({ request }, log) => log("received %s %s", request.method, request.url),
    "http.server.response.finish": ({ request, response }, log) =>
      log("gave %d for %s", response.statusCode, request.url),
  },
  http2: { ...http2Reporters("client"), ...http2Reporters("server") },
  child_process: {
    "tracing:child_process.spawn:end": ({ process: child }, log) => {
      log("started %d: %j", child.pid, child.spawnargs);
      child.once("exit", () => log("%d ended with %s", child.pid, child.signalCode ?? child.exitCode));
    },
    "tracing:child_process.spawn:error": ({ error }, log) => log("%s", error.message),
  },
  worker: {
    worker_threads: ({ worker }, log) => {
      const { threadId } = worker;
      log("started thread %d", threadId);
      worker.once("exit", (/** @type {number} */ status) => log("thread %d ended with %d", threadId, status));
    },
  },
  module: {
    "tracing:module.require:start": ({ id, parentFilename }, log) => log("%s requires %j", parentFilename, id),
  },
};

/** @param {string} section */
function warnOfSecrets(section) {
  process.emitWarning(
    `Setting the NODE_DEBUG environment variable to '${section}' can expose sensitive data ` +
      "(such as passwords, tokens and authentication headers) in the resulting log.",
  );
}

/** @returns {void} */
exports.start = () => {
  for (const [section, reporters] of Object.entries(SECTIONS)) {
    const log = debuglog(section, () => section.startsWith("http") && warnOfSecrets(section));
    if (!log.enabled) continue;
    for (const [name, report] of Object.entries(reporters)) {
      subscribe(name, (/** @type {unknown} */ message) => report(message, log));
    }
  }
  for (const section of process.env.NODE_DEBUG.toLowerCase().split(/[\s,]+/)) {
    if (SILENT_SECTIONS.includes(section)) process.emitWarning(`NODE_DEBUG=${section} prints nothing in typescope`);
  }
};
