// Performance entries of the type "http2".
"use strict";

const { elapsed } = require("native:process");
const feed = require("internal/performance_feed");

class SessionStatistics {
  #start = elapsed();
  #streamTime = 0;
  counts = { bytesRead: 0, bytesWritten: 0, maxConcurrentStreams: 0, pingRTT: 0, streamCount: 0 };

  /** @param {number} openCount */
  addStream(openCount) {
    this.counts.streamCount++;
    this.counts.maxConcurrentStreams = Math.max(this.counts.maxConcurrentStreams, openCount);
  }

  /** @param {number} duration */
  endStream(duration) {
    this.#streamTime += duration;
  }

  /**
   * @param {boolean} isServer
   * @param {number[]} frames How many were received and sent.
   */
  publish(isServer, [framesReceived, framesSent]) {
    if (!feed.isObserved("http2")) return;
    const streamAverageDuration = this.#streamTime / Math.max(this.counts.streamCount, 1);
    const type = isServer ? "server" : "client";
    const detail = { ...this.counts, framesReceived, framesSent, streamAverageDuration, type };
    feed.publish("Http2Session", "http2", this.#start, detail);
  }
}

class StreamStatistics {
  #start = elapsed();
  counts = { bytesRead: 0, bytesWritten: 0, timeToFirstByte: 0, timeToFirstByteSent: 0, timeToFirstHeader: 0 };

  /** @param {"timeToFirstByte" | "timeToFirstByteSent" | "timeToFirstHeader"} name */
  note(name) {
    this.counts[name] ||= elapsed() - this.#start;
  }

  /**
   * @param {number} id
   * @param {SessionStatistics} ofSession
   */
  publish(id, ofSession) {
    ofSession.endStream(elapsed() - this.#start);
    if (feed.isObserved("http2")) feed.publish("Http2Stream", "http2", this.#start, { ...this.counts, id });
  }
}

module.exports = { SessionStatistics, StreamStatistics };
