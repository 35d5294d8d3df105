// How `process` differs in a worker: it cannot change what all threads share, and its streams lead to the parent.
"use strict";

const native = require("native:process");
const ports = require("native:port");
const process = require("process");
const { defineLazy } = require("internal/lazy");

const PROCESS_WIDE = ["abort", "chdir", "execve", "setuid", "seteuid", "setgid", "setegid", "setgroups", "initgroups"];
const ABSENT = ["_startProfilerIdleNotifier", "_stopProfilerIdleNotifier", "_debugProcess", "_debugPause", "_debugEnd"];

/**
 * @param {string} operation
 * @returns {never}
 */
function refuse(operation) {
  const message = `${operation} is not supported in workers`;
  throw require("internal/errors").codedError(TypeError, "ERR_WORKER_UNSUPPORTED_OPERATION", message);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function replace(name, value) {
  Object.defineProperty(process, name, { value, writable: true, enumerable: true, configurable: true });
}

/** @param {string} name */
function disable(name) {
  const refusal = () => refuse(`process.${name}()`);
  replace(name, Object.assign(refusal, { disabled: true }));
}

/**
 * @param {object | undefined} end
 * @returns {object} It keeps the thread alive only while it is being read.
 */
function openInput(end) {
  const { unpack } = require("internal/worker/clone");
  const { Readable } = /** @type {any} */ (require("stream"));
  if (end === undefined) return Readable.from([], { objectMode: false });
  const setFlowing = (/** @type {boolean} */ flows) => {
    ports.setRef(port, flows);
    ports.setStarted(port, flows);
  };
  const stream = new Readable({ read: () => setFlowing(true) });
  const port = ports.open(end, (/** @type {object | undefined} */ message) => {
    if (message !== undefined && !stream.push(unpack(message))) setFlowing(false);
  });
  return stream;
}

/** @param {any} thread */
exports.restrictProcess = (thread) => {
  for (const name of PROCESS_WIDE) disable(name);
  for (const name of ABSENT) delete process[name];
  if (native.getEnvironmentVariable("NODE_CHANNEL_FD") !== undefined) {
    for (const name of ["send", "disconnect"]) disable(name);
    for (const name of ["channel", "connected"]) {
      Object.defineProperty(process, name, { get: () => refuse(`process.${name}`), configurable: true });
    }
  }
  replace("umask", (/** @type {unknown} */ mask) =>
    mask === undefined ? require("internal/process/system").umask() : refuse("Setting process.umask()"),
  );
  // The main thread may change the folder at any time.
  replace("cwd", () => {
    const folder = native.cwd();
    if (typeof folder === "number") throw require("internal/errors").systemError(folder, "uv_cwd");
    return folder;
  });
  if (thread.tracksDescriptors) require("native:worker").trackDescriptors();
  if (thread.sharesEnvironment) require("internal/worker/shared_environment").followChanges();

  const { handleType } = native;
  native.handleType = (/** @type {number} */ fd) => (fd === 1 || fd === 2 ? "file" : handleType(fd));
  defineLazy(process, "stdin", () => openInput(thread.inputEnd));
};
