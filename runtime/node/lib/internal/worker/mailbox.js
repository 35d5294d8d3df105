// postMessageToThread. Each thread has a channel that is named for its id, and each letter brings a port for the reply.
// The inspector reaches a thread the same way.
"use strict";

const ports = require("native:port");
const { pack, unpack } = require("internal/worker/clone");
const { listenOn, openQuietly } = require("internal/worker/port");

const ownId = require("native:process").launch.thread?.id ?? 0;

const FAILURES = {
  FAILED: "Cannot find the destination thread or listener",
  ERRORED: "The destination thread threw an error while processing the message",
  TIMEOUT: "Sending a message to another thread timed out",
  SAME_THREAD: "Cannot sent a message to the same thread",
};

let isOpen = false;

/**
 * @param {keyof FAILURES} kind
 * @returns {Error}
 */
function failure(kind) {
  return require("internal/errors").codedError(Error, `ERR_WORKER_MESSAGING_${kind}`, FAILURES[kind]);
}

/** @param {any} letter */
function onLetter({ source, contents, replyEnd, inspectorEnd }) {
  if (inspectorEnd) {
    require("internal/worker/inspection").serve(inspectorEnd);
    return;
  }
  const reply = openQuietly(replyEnd);
  try {
    if (process.emit("workerMessage", unpack(contents), source)) ports.post(reply, pack(true));
  } catch {
    ports.post(reply, pack(false));
  }
  ports.close(reply);
}

/**
 * @param {number} id
 * @returns {object} An end, which collects letters until its thread opens it.
 */
exports.createMailbox = (id) => ports.join(`thread ${id}`);

/**
 * @param {number} threadId
 * @param {object} letter
 */
exports.sendLetter = (threadId, letter) => void ports.postTo(`thread ${threadId}`, pack(letter));

/** @param {object} [end] A worker gets it from its parent. */
exports.openMailbox = (end = undefined) => {
  if (!isOpen) listenOn(end ?? exports.createMailbox(ownId), onLetter);
  isOpen = true;
};

/**
 * @param {number} threadId
 * @param {unknown} value
 * @param {any} [transferList]
 * @param {number} [timeout]
 * @returns {Promise<void>}
 */
exports.postMessageToThread = async (threadId, value, transferList = undefined, timeout = undefined) => {
  if (typeof transferList === "number" && timeout === undefined) [transferList, timeout] = [undefined, transferList];
  if (timeout !== undefined) {
    require("internal/validate").validateNumber(timeout, "timeout");
    if (!(timeout >= 0)) require("internal/validate").refuseRange("timeout", ">= 0", timeout);
  }
  if (threadId === ownId) throw failure("SAME_THREAD");
  const contents = pack(value, require("internal/web/messaging").transfersOf(transferList));
  const [ownEnd, replyEnd] = ports.pair();
  exports.sendLetter(threadId, { source: ownId, contents, replyEnd });

  const { setTimeout, clearTimeout } = require("timers");
  const { promise, resolve, reject } = Promise.withResolvers();
  // A reply port that closes unused means that nobody listened.
  const onReply = (/** @type {boolean} */ wasHeard) => (wasHeard ? resolve(undefined) : reject(failure("ERRORED")));
  const reply = listenOn(ownEnd, onReply, () => reject(failure("FAILED")));
  ports.setRef(reply, true);
  const timer = timeout === undefined ? undefined : setTimeout(() => reject(failure("TIMEOUT")), timeout);
  try {
    await promise;
  } finally {
    clearTimeout(timer);
    ports.close(reply);
  }
};
