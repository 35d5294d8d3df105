// Stream, the base of all streams. Its own `pipe` serves old packages that emit 'data' themselves.
// @ts-nocheck
"use strict";

const EventEmitter = require("events");

/**
 * @constructor
 * @param {object} [options]
 */
function Stream(options) {
  EventEmitter.call(this, options);
}
Object.setPrototypeOf(Stream.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Stream, EventEmitter);

/**
 * @param {object} destination
 * @param {{end?: boolean}} [options]
 * @returns {object}
 */
Stream.prototype.pipe = function pipe(destination, options) {
  const ends = !destination._isStdio && options?.end !== false;
  const detach = () => {
    for (const [emitter, event, listener] of links) emitter.removeListener(event, listener);
  };
  const finishWith = (method) => () => {
    detach();
    if (ends) destination[method]?.();
  };
  const failOn = (emitter) => (error) => {
    detach();
    if (emitter.listenerCount("error") === 0) emitter.emit("error", error);
  };
  const links = [
    [this, "data", (chunk) => destination.writable && destination.write(chunk) === false && this.pause?.()],
    [destination, "drain", () => this.readable && this.resume?.()],
    [this, "end", finishWith("end")],
    [this, "close", finishWith("destroy")],
    [destination, "close", detach],
    [this, "error", failOn(this)],
    [destination, "error", failOn(destination)],
  ];
  for (const [emitter, event, listener] of links) emitter.on(event, listener);
  destination.emit("pipe", this);
  return destination;
};

module.exports = Stream;
