// v8.startCpuProfile, through a debugger session of its own.
"use strict";

const native = require("native:inspector");

/** @returns {{stop: () => string | undefined}} `stop` gives the profile as JSON, the first time. */
exports.startCpuProfile = () => {
  /** @type {any} */
  let reply;
  let connection = native.connect((/** @type {string} */ text) => (reply = JSON.parse(text)));
  if (!connection) throw require("internal/errors").notSupported("v8.startCpuProfile");
  const ask = (/** @type {string} */ method) => {
    native.dispatch(connection, JSON.stringify({ id: 1, method }));
    if (reply.error) throw new Error(reply.error.message);
    return reply.result;
  };
  ask("Profiler.enable");
  ask("Profiler.start");
  const stop = () => {
    if (connection === undefined) return undefined;
    const { profile } = ask("Profiler.stop");
    native.disconnect(connection);
    connection = undefined;
    return JSON.stringify(profile);
  };
  return Object.assign({ stop }, { [Symbol.dispose]: () => void stop() });
};
