// A server still counts the connections that it has sent to other processes, and closes only after them. It asks
// each such process with messages whose names are Node's.
"use strict";

const EventEmitter = /** @type {any} */ (require("events"));

const QUIETLY = { swallowErrors: true };

/** What a server knows of one process that has its connections. */
class Borrower extends EventEmitter {
  #peer;
  #key;

  /**
   * @param {any} peer
   * @param {string} key
   */
  constructor(peer, key) {
    super();
    this.#peer = peer;
    this.#key = key;
    peer.once("disconnect", () => this.emit("exit"));
  }

  /**
   * @param {string} question
   * @param {string} answer
   * @param {(reply?: any) => void} callback Gets nothing if the process has gone.
   */
  #ask(question, answer, callback) {
    const peer = this.#peer;
    const finish = (/** @type {any} */ reply) => {
      peer.off("internalMessage", onMessage).off("disconnect", finish);
      callback(reply);
    };
    const onMessage = (/** @type {any} */ reply) => reply.cmd === answer && reply.key === this.#key && finish(reply);
    peer.on("internalMessage", onMessage).on("disconnect", finish);
    peer.send({ cmd: question, key: this.#key }, undefined, QUIETLY);
  }

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    this.#ask("NODE_SOCKET_GET_COUNT", "NODE_SOCKET_COUNT", (reply) => callback(null, Number(reply?.count ?? 0)));
  }

  /** @param {() => void} callback Called once it has none left. */
  close(callback) {
    this.#ask("NODE_SOCKET_NOTIFY_CLOSE", "NODE_SOCKET_ALL_CLOSED", () => callback());
  }
}

/** @type {WeakMap<object, {key: string, peers: WeakSet<object>}>} By server. */
const lenders = new WeakMap();
let lenderCount = 0;

/**
 * @param {any} peer
 * @param {any} server
 * @returns {string} What both processes call the server.
 */
exports.noteSent = (peer, server) => {
  const lender = lenders.get(server) ?? { key: `server ${++lenderCount}`, peers: new WeakSet() };
  lenders.set(server, lender);
  if (!lender.peers.has(peer)) server._setupWorker(new Borrower(peer, lender.key));
  lender.peers.add(peer);
  return lender.key;
};

/** @typedef {{count: number, isAwaited: boolean}} Loan */

/** @type {WeakMap<object, Map<string, Loan>>} By peer and by key. */
const loans = new WeakMap();

/**
 * @param {any} peer
 * @param {string} key
 * @param {Loan} loan
 */
function reportIfRepaid(peer, key, loan) {
  if (!loan.isAwaited || loan.count > 0) return;
  loan.isAwaited = false;
  peer.send({ cmd: "NODE_SOCKET_ALL_CLOSED", key }, undefined, QUIETLY);
}

/**
 * @param {any} peer
 * @returns {Map<string, Loan>}
 */
function startAnswering(peer) {
  /** @type {Map<string, Loan>} */
  const byKey = new Map();
  loans.set(peer, byKey);
  peer.on("internalMessage", (/** @type {any} */ { cmd, key }) => {
    const loan = byKey.get(key);
    if (loan === undefined) return;
    if (cmd === "NODE_SOCKET_GET_COUNT") peer.send({ cmd: "NODE_SOCKET_COUNT", key, count: loan.count }, null, QUIETLY);
    if (cmd === "NODE_SOCKET_NOTIFY_CLOSE") loan.isAwaited = true;
    reportIfRepaid(peer, key, loan);
  });
  return byKey;
}

/**
 * @param {any} peer
 * @param {string} key
 * @param {any} socket
 */
exports.noteReceived = (peer, key, socket) => {
  const byKey = loans.get(peer) ?? startAnswering(peer);
  const loan = byKey.get(key) ?? { count: 0, isAwaited: false };
  byKey.set(key, loan);
  loan.count++;
  socket.once("close", () => {
    loan.count--;
    reportIfRepaid(peer, key, loan);
  });
};
