// Performance entries of the type "http".
"use strict";

const { elapsed } = require("native:process");
const feed = require("internal/performance_feed");

/**
 * @param {any} message
 * @returns {object}
 */
function headersOf(message) {
  return message.getHeaders?.() ?? message.headers;
}

/**
 * @param {string} name
 * @returns {((request: any, response: any) => void) | undefined} Ends the entry, if anything observes them.
 */
exports.startTiming = (name) => {
  if (!feed.isObserved("http")) return undefined;
  const start = elapsed();
  return (request, response) => {
    const url = request.url ?? `${request.protocol}//${request.getHeader("host") ?? request.host}${request.path}`;
    feed.publish(name, "http", start, {
      req: { method: request.method, url, headers: headersOf(request) },
      res: { statusCode: response.statusCode, statusMessage: response.statusMessage, headers: headersOf(response) },
    });
  };
};
