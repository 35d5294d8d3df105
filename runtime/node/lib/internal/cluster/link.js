// The primary's and a worker's own messages to each other. `act` says what one is, and `ack` which one it answers.
"use strict";

const COMMAND = "NODE_CLUSTER";
const QUIETLY = { swallowErrors: true };

/** @typedef {(reply?: any, handle?: any) => void} OnReply Gets nothing if the other side goes first. */

class Link {
  #peer;
  #lastNumber = 0;
  /** @type {Map<number, OnReply>} */
  #awaited = new Map();

  /**
   * @param {any} peer The child, or `process`.
   * @param {Record<string, (message: any, handle: any) => void>} actions
   */
  constructor(peer, actions) {
    this.#peer = peer;
    peer.on("internalMessage", (/** @type {any} */ message, /** @type {any} */ handle) => {
      if (message.cmd !== COMMAND) return;
      if (message.ack !== undefined) this.#settle(message.ack, message, handle);
      else if (Object.hasOwn(actions, message.act)) actions[message.act](message, handle);
    });
  }

  /**
   * @param {number} number
   * @param {any} [reply]
   * @param {any} [handle]
   */
  #settle(number, reply, handle) {
    const onReply = this.#awaited.get(number);
    this.#awaited.delete(number);
    onReply?.(reply, handle);
  }

  /**
   * @param {object} message
   * @param {any} [handle]
   */
  tell(message, handle) {
    this.#peer.send({ ...message, cmd: COMMAND }, handle, QUIETLY);
  }

  /**
   * @param {object} message
   * @param {any} handle
   * @param {OnReply} onReply
   */
  ask(message, handle, onReply) {
    this.#awaited.set(++this.#lastNumber, onReply);
    this.tell({ ...message, seq: this.#lastNumber }, handle);
  }

  /**
   * @param {{seq: number}} question
   * @param {object} [reply]
   * @param {any} [handle]
   */
  answer(question, reply, handle) {
    this.tell({ ...reply, ack: question.seq }, handle);
  }

  /**
   * For when the other side has gone.
   * @returns {void}
   */
  abandon() {
    for (const number of [...this.#awaited.keys()]) this.#settle(number);
  }
}

exports.Link = Link;
