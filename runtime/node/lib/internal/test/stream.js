// The stream of events that run() returns, and that a program's own reporters read.
"use strict";

const { Readable } = /** @type {any} */ (require("stream"));

class TestsStream extends Readable {
  constructor() {
    super({ objectMode: true, read() {} });
  }
}

/** @returns {{stream: any, sink: import("./report").Sink}} */
exports.openStream = () => {
  /** @type {any} */
  const stream = new TestsStream();
  /** @type {import("./report").Sink} */
  const sink = (event) => {
    if (event !== null) stream.emit(event.type, event.data);
    stream.push(event);
  };
  return { stream, sink };
};
