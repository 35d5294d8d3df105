// The resolve and load steps of `import`, with the program's hooks in front of the default ones: first those of
// module.registerHooks, then those of module.register.
"use strict";

const { declaredFormat, loadUrl } = require("internal/modules/load_url");
const { IMPORT_CONDITIONS } = require("internal/modules/packages");
const { resolveImport } = require("internal/modules/resolve_import");

/**
 * @typedef {{url: string, format?: string | null, importAttributes: Record<string, string>}} Resolved
 * @typedef {import("./formats").Loaded} Loaded
 * @typedef {object} AsyncHooks
 * @property {(step: "resolve" | "load", subject: string, context: object) => Promise<any>} run
 * @property {(step: "resolve" | "load", subject: string, context: object) => any} [runBlocking] Absent on their own
 *   thread.
 */

const active = {
  /** @type {typeof import("./sync_hooks") | null} */
  sync: null,
  /** @type {AsyncHooks | null} */
  async: null,
};

/** @type {Map<string, string>} The files of a folder import the same things again and again. */
const resolutions = new Map();

/**
 * @param {string} specifier
 * @param {string | undefined} parentUrl
 * @returns {string}
 */
function resolveRemembering(specifier, parentUrl) {
  if (parentUrl === undefined || !/^file:[^?#]*$/.test(parentUrl)) {
    return resolveImport(specifier, parentUrl, IMPORT_CONDITIONS);
  }
  const key = `${parentUrl.slice(0, parentUrl.lastIndexOf("/"))}\0${specifier}`;
  const url = resolutions.get(key) ?? resolveImport(specifier, parentUrl, IMPORT_CONDITIONS);
  resolutions.set(key, url);
  return url;
}

/**
 * The end of a chain of resolve hooks.
 * @param {string} specifier
 * @param {any} context
 * @returns {{url: string, format?: string | null}}
 */
function defaultResolve(specifier, { parentURL, conditions = IMPORT_CONDITIONS }) {
  if (!Array.isArray(conditions))
    require("internal/validate").refuseValue("conditions", conditions, "expected an array");
  const url = resolveImport(specifier, parentURL && String(parentURL), conditions);
  return { url, format: declaredFormat(url) };
}

/**
 * @param {string | undefined} parentURL
 * @param {Record<string, string>} importAttributes
 * @returns {object}
 */
function resolveContext(parentURL, importAttributes) {
  return { conditions: [...IMPORT_CONDITIONS], importAttributes, parentURL };
}

/**
 * @param {any} result Of a chain of resolve hooks.
 * @param {Record<string, string>} attributes
 * @returns {Resolved}
 */
function toResolved({ url, format, importAttributes }, attributes) {
  return { url, format, importAttributes: importAttributes ?? attributes };
}

/**
 * @param {string} specifier
 * @param {string | undefined} parentUrl
 * @param {Record<string, string>} attributes
 * @returns {Resolved}
 */
function resolveNow(specifier, parentUrl, attributes) {
  const blocking = active.async?.runBlocking;
  if (active.sync === null && !blocking) {
    return { url: resolveRemembering(specifier, parentUrl), importAttributes: attributes };
  }
  const last = blocking?.bind(undefined, "resolve") ?? defaultResolve;
  const context = resolveContext(parentUrl, attributes);
  return toResolved(active.sync ? active.sync.resolve(specifier, context, last) : last(specifier, context), attributes);
}

/**
 * @param {any} result Of a chain of asynchronous load hooks, which leave out a source that `require` is to read.
 * @returns {Loaded}
 */
function fromAsyncHooks({ format, source, responseURL }) {
  const isFromHook = source !== null && source !== undefined;
  return { format, source, responseURL, isFromHook, requiresThroughHooks: format === "commonjs" };
}

/**
 * @param {Resolved} resolved
 * @returns {Loaded}
 */
function loadNow({ url, format, importAttributes }) {
  const blocking = active.async?.runBlocking;
  if (active.sync === null && !blocking) return loadUrl(url, { importAttributes });
  const context = { format, importAttributes, conditions: [...IMPORT_CONDITIONS] };
  if (active.sync === null) return fromAsyncHooks(blocking?.("load", url, context));
  /** @type {Loaded | undefined} */
  let original;
  const loaded = active.sync.load(url, context, (subject, given) => {
    original = blocking ? fromAsyncHooks(blocking("load", subject, given)) : loadUrl(subject, given);
    return { format: original.format, responseURL: original.responseURL, source: original.source };
  });
  const isUnchanged = original !== undefined && loaded.source === original.source && original.responseURL === url;
  if (isUnchanged) return { ...original, format: loaded.format };
  return { format: loaded.format, source: loaded.source, isFromHook: (loaded.source ?? null) !== null };
}

/**
 * @param {string} specifier
 * @param {string | undefined} parentUrl
 * @param {Record<string, string>} attributes
 * @returns {Promise<Resolved>}
 */
async function resolveLater(specifier, parentUrl, attributes) {
  return toResolved(await active.async?.run("resolve", specifier, resolveContext(parentUrl, attributes)), attributes);
}

/**
 * @param {Resolved} resolved
 * @returns {Promise<Loaded>}
 */
async function loadLater({ url, format, importAttributes }) {
  return fromAsyncHooks(await active.async?.run("load", url, { format, importAttributes }));
}

/**
 * Asynchronous hooks may ask this thread something, so it must not block on them where it has the choice.
 * Synchronous hooks, which come first, leave it none.
 * @returns {boolean}
 */
function mustWait() {
  return active.async !== null && (active.sync === null || !active.async.runBlocking);
}

module.exports = { active, defaultResolve, loadLater, loadNow, mustWait, resolveLater, resolveNow };
