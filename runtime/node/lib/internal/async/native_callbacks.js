// Gives each callback that a binding holds a scope of its own, from when a program first asks about scopes.
"use strict";

const native = require("native:async");
const observers = require("internal/async/observers");

/** @type {[RegExp, string][]} Node's type of resource, by the library file that handed the callback over. */
const TYPES = [
  [/\bfs\/watch/, "FSEVENTWRAP"],
  [/\bfs\b/, "FSREQCALLBACK"],
  [/\bchild_process\/launch/, "PROCESSWRAP"],
  [/\bchild_process\b/, "PIPEWRAP"],
  [/\bsignals\b/, "SIGNALWRAP"],
  [/\bdns\b.*resolver/, "QUERYWRAP"],
  [/\bdns\b/, "GETADDRINFOREQWRAP"],
  [/\bdgram\b/, "UDPWRAP"],
  [/\bnet\/listen/, "TCPSERVERWRAP"],
  [/\bnet\b/, "TCPWRAP"],
  [/\btty\b/, "TTYWRAP"],
  [/\btls\b/, "TLSWRAP"],
  [/\bzlib/, "ZLIB"],
  [/\bcrypto\/random/, "RANDOMBYTESREQUEST"],
  [/\bcrypto\b/, "CRYPTOREQUEST"],
  [/messag|\bport/, "MESSAGEPORT"],
  [/\bworker/, "WORKER"],
];
// These serve several types, so the file that called them decides.
const GO_BETWEENS = /\b(crypto\/common|net\/handles)$/;

/** @type {Map<string, string>} */
const typesByFile = new Map();
let isTracking = false;

/**
 * @param {string} file
 * @returns {string}
 */
function typeOf(file) {
  const type = typesByFile.get(file) ?? TYPES.find(([pattern]) => pattern.test(file))?.[1] ?? "NATIVE";
  typesByFile.set(file, type);
  return type;
}

/**
 * @param {Function & {asyncResource?: object}} callback It may name the object that hooks are to see.
 * @param {string[]} files
 * @returns {Function}
 */
function wrap(callback, files) {
  const type = typeOf(files.find((file) => !GO_BETWEENS.test(file)) ?? files[0] ?? "");
  // Tools that look for what keeps a program alive ask this of a resource, and a signal's listener never does.
  // Nor do the ports by which the library talks to its threads.
  const isIdle = type === "SIGNALWRAP" || type === "MESSAGEPORT" || type === "WORKER";
  const scope = observers.newScope(callback.asyncResource ?? (isIdle ? { hasRef: () => false } : {}));
  observers.created(scope, type);
  /** @type {(this: unknown, ...values: unknown[]) => unknown} */
  const scoped = function (...values) {
    return observers.runInScope(scope, callback, this, values);
  };
  return native.tagCallback(scoped, scope.id);
}

/** @returns {void} */
exports.track = () => {
  if (!isTracking) native.watchCallbacks(wrap);
  isTracking = true;
};
