// What programs get when they ask for the socket. Reading or writing the real one would corrupt the session.
"use strict";

const { http2Error } = require("internal/http2/errors");
const { CORE } = require("internal/http2/transport");

/** @type {(string | symbol)[]} */
const FORBIDDEN = ["pause", "read", "resume", "write"];
/** @type {(string | symbol)[]} */
const FORBIDDEN_ON_SESSION = [...FORBIDDEN, "destroy", "emit", "end", "setEncoding", "setKeepAlive", "setNoDelay"];
/** @type {(string | symbol)[]} */
const OF_STREAM = ["on", "once", "end", "emit", "destroy", "destroyed", "readable", "writable"];
/** @type {(string | symbol)[]} */
const OF_SESSION = ["setTimeout", "ref", "unref"];

/**
 * @param {(key: string | symbol) => any} ownerOf The object that has a property. It throws if none may be touched.
 * @param {(key: string | symbol) => boolean} has
 * @param {() => object} prototypeOf
 * @param {(key: string | symbol) => unknown} [override]
 * @returns {object}
 */
function viewOf(ownerOf, has, prototypeOf, override) {
  return new Proxy(
    {},
    {
      get(_target, key) {
        const owner = ownerOf(key);
        const value = override?.(key) ?? owner[key];
        return typeof value === "function" ? value.bind(owner) : value;
      },
      set(_target, key, value) {
        ownerOf(key)[key] = value;
        return true;
      },
      has: (_target, key) => has(key),
      getPrototypeOf: prototypeOf,
    },
  );
}

/**
 * @param {any} core Of a session.
 * @returns {object} `session.socket`.
 */
function sessionSocket(core) {
  const real = () => {
    if (!core.socket || core.isDestroyed) throw http2Error("SOCKET_UNBOUND");
    return core.socket;
  };
  const ownerOf = (/** @type {string | symbol} */ key) => {
    if (FORBIDDEN_ON_SESSION.includes(key)) throw http2Error("NO_SOCKET_MANIPULATION");
    return OF_SESSION.includes(key) ? core.session : real();
  };
  return viewOf(ownerOf, (key) => key in (core.socket ?? {}), () => Object.getPrototypeOf(real()));
}

/**
 * @param {any} stream
 * @returns {object} `request.socket`, on which the stream stands for the connection.
 */
function streamSocket(stream) {
  const real = () => stream.session?.[CORE].socket ?? stream;
  const ownerOf = (/** @type {string | symbol} */ key) => {
    if (FORBIDDEN.includes(key)) throw http2Error("NO_SOCKET_MANIPULATION");
    if (key === "setTimeout") return stream.session ?? stream;
    return OF_STREAM.includes(key) ? stream : real();
  };
  const isOpen = (/** @type {string | symbol} */ key) =>
    key === "readable" ? !stream.destroyed && (stream[CORE].request ?? stream).readable : undefined;
  return viewOf(ownerOf, (key) => key in stream || key in real(), () => Object.getPrototypeOf(real()), isOpen);
}

module.exports = { sessionSocket, streamSocket };
