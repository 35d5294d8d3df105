// Readable's `pipe` and `unpipe`. The source pauses while any of its destinations is full.
// @ts-nocheck
"use strict";

const { errorOrDestroy } = require("internal/stream/lifecycle");
const { nextTick } = require("internal/ticks");

/**
 * The full destinations of each source.
 * @type {WeakMap<object, Set<object>>}
 */
const blockers = new WeakMap();

/**
 * @this {object}
 * @param {object} destination
 * @param {{end?: boolean}} [options]
 * @returns {object}
 */
exports.pipe = function pipe(destination, options) {
  const state = this._readableState;
  const full = blockers.get(this) ?? blockers.set(this, new Set()).get(this);
  let isLinked = true;

  const block = () => {
    if (!isLinked) return;
    full.add(destination);
    this.pause();
  };
  const unblock = () => full.delete(destination) && full.size === 0 && this.listenerCount("data") > 0 && this.resume();
  const unpipe = () => this.unpipe(destination);
  const onEnd = options?.end === false || destination._isStdio ? unpipe : () => destination.end();
  const onError = (error) => {
    unpipe();
    if (destination.listenerCount("error") > 0) return;
    const theirs = destination._writableState ?? destination._readableState;
    if (theirs && !theirs.errorEmitted) errorOrDestroy(destination, error);
    else destination.emit("error", error);
  };
  const onUnpipe = (source) => {
    if (source !== this) return;
    isLinked = false;
    for (const [emitter, event, listener] of links) emitter.removeListener(event, listener);
    destination.removeListener("error", onError);
    unblock();
  };
  const links = [
    [this, "end", onEnd],
    [this, "data", (chunk) => destination.write(chunk) === false && block()],
    [destination, "drain", unblock],
    [destination, "close", unpipe],
    [destination, "finish", unpipe],
    [destination, "unpipe", onUnpipe],
  ];

  state.pipes.push(destination);
  for (const [emitter, event, listener] of links) emitter.on(event, listener);
  (destination.prependListener ?? destination.on).call(destination, "error", onError);
  if (state.endEmitted) nextTick(onEnd);
  destination.emit("pipe", this);
  if (destination.writableNeedDrain === true) block();
  else if (!state.flowing && full.size === 0) this.resume();
  return destination;
};

/**
 * @this {object}
 * @param {object} [destination] All of them, if none is given.
 * @returns {object}
 */
exports.unpipe = function unpipe(destination) {
  const { pipes } = this._readableState;
  const index = pipes.indexOf(destination);
  if (destination ? index < 0 : pipes.length === 0) return this;
  const removed = destination ? pipes.splice(index, 1) : pipes.splice(0);
  if (pipes.length === 0) this.pause();
  for (const each of removed) each.emit("unpipe", this, { hasUnpiped: false });
  return this;
};
