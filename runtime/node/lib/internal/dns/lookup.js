// dns.lookup and dns.lookupService, which ask the system.
"use strict";

const native = require("native:dns");
const { elapsed } = require("native:process");
const { ipVersion } = require("native:socket");
const { errnoError, missingArguments } = require("internal/errors");
const feed = require("internal/performance_feed");
const { nextTick } = require("internal/ticks");
const validate = require("internal/validate");

const { refuseType, refuseValue } = validate;

/** @typedef {{family: number, hints: number, all: boolean, order: string}} LookupOptions */
/** @typedef {(error: Error | null, ...results: any[]) => void} Callback */

const ORDERS = ["verbatim", "ipv4first", "ipv6first"];
const ALL_HINTS = native.ADDRCONFIG | native.ALL | native.V4MAPPED;

let defaultOrder = require("internal/flags").flagValues("--dns-result-order").at(-1) ?? "verbatim";

/**
 * @param {any} order
 * @param {string} name
 * @returns {string}
 */
function checkOrder(order, name) {
  return ORDERS.includes(order) ? order : refuseValue(name, order, `must be one of: '${ORDERS.join("', '")}'`);
}

/**
 * @param {any} family
 * @param {string} name
 * @returns {number}
 */
function checkFamily(family, name) {
  if (family === "IPv4" || family === "IPv6") return Number(family[3]);
  return [0, 4, 6].includes(family) ? family : refuseValue(name, family, "must be one of: 0, 4, 6");
}

/**
 * @param {any} given
 * @returns {LookupOptions}
 */
function readOptions(given) {
  const options = { family: 0, hints: 0, all: false, order: defaultOrder };
  if (typeof given === "number") return { ...options, family: checkFamily(given, "family") };
  if (given == null) return options;
  if (typeof given !== "object") refuseType("options", ["integer", "object"], given);
  const { family, hints, all, verbatim, order } = given;
  if (hints != null) validate.validateNumber(hints, "options.hints");
  if (hints & ~ALL_HINTS) refuseValue("hints", hints);
  if (all != null) validate.validateBoolean(all, "options.all");
  if (verbatim != null) validate.validateBoolean(verbatim, "options.verbatim");
  if (verbatim != null) options.order = verbatim ? "verbatim" : "ipv4first";
  if (order != null) options.order = checkOrder(order, "options.order");
  return { ...options, family: checkFamily(family ?? 0, "options.family"), hints: hints >>> 0, all: Boolean(all) };
}

/**
 * @param {number} status
 * @param {string} syscall
 * @param {string} hostname
 * @returns {Error}
 */
function lookupError(status, syscall, hostname) {
  const error = /** @type {any} */ (Object.assign(errnoError(status, syscall, hostname), { hostname }));
  if (error.code !== "EAI_NONAME" && error.code !== "EAI_NODATA") return error;
  return Object.assign(new Error(`${syscall} ENOTFOUND ${hostname}`), error, { code: "ENOTFOUND" });
}

/** @param {unknown} hostname */
function checkHostname(hostname) {
  if (!hostname) return;
  validate.validateString(hostname, "hostname");
  if (String(hostname).includes("\0")) refuseValue("hostname", hostname, "must be a string without null bytes");
}

let hasWarnedOfEmptyName = false;

/** @param {unknown} hostname */
function warnOfEmptyName(hostname) {
  if (hasWarnedOfEmptyName) return;
  hasWarnedOfEmptyName = true;
  const message =
    `The provided hostname "${hostname}" is not a valid hostname, ` +
    "and is supported in the dns module solely for compatibility.";
  process.emitWarning(message, "DeprecationWarning", "DEP0118");
}

/**
 * @param {string} hostname
 * @param {LookupOptions} options
 * @param {Callback} callback
 */
function findAddresses(hostname, { family, hints, all, order }, callback) {
  /** @param {string[]} addresses */
  const succeed = (addresses) => {
    const found = addresses.map((address) => ({ address, family: ipVersion(address) }));
    if (all) callback(null, found);
    else callback(null, found[0]?.address ?? null, found[0]?.family ?? (family || 4));
  };
  if (!hostname) warnOfEmptyName(hostname);
  if (!hostname || ipVersion(hostname)) return nextTick(succeed, hostname ? [hostname] : []);
  const start = elapsed();
  /** @type {(status: number, addresses: string[]) => void} */
  const finish = (status, addresses) => {
    if (status < 0) return callback(lookupError(status, "getaddrinfo", hostname));
    if (order !== "verbatim")
      addresses.sort((a, b) => (ipVersion(a) - ipVersion(b)) * (order === "ipv4first" ? 1 : -1));
    const detail = { hostname, family, hints, verbatim: order === "verbatim", order, addresses };
    if (feed.isObserved("dns")) feed.publish("lookup", "dns", start, detail);
    return succeed(addresses);
  };
  const status = native.findAddresses(hostname, family, hints, finish);
  if (status < 0) nextTick(finish, status);
}

/**
 * @param {string} hostname
 * @param {any} options
 * @param {any} [callback]
 */
function lookup(hostname, options, callback) {
  checkHostname(hostname);
  if (typeof options === "function") [options, callback] = [undefined, options];
  const read = readOptions(options);
  validate.validateFunction(callback, "callback");
  findAddresses(hostname, read, callback);
}

/**
 * @param {string} address
 * @param {unknown} port
 * @returns {number}
 */
function checkService(address, port) {
  if (typeof address !== "string" || !ipVersion(address)) refuseValue("address", address);
  return require("internal/net/arguments").toPort(port);
}

/**
 * @param {string} address
 * @param {unknown} givenPort
 * @param {Callback} callback
 */
function lookupService(address, givenPort, callback) {
  if (arguments.length !== 3) throw missingArguments("address", "port", "callback");
  const port = checkService(address, givenPort);
  validate.validateFunction(callback, "callback");
  const start = elapsed();
  /** @type {(status: number, names: string[]) => void} */
  const finish = (status, names) => {
    if (status < 0) return callback(lookupError(status, "getnameinfo", address));
    const [hostname, service] = names;
    if (feed.isObserved("dns")) feed.publish("lookupService", "dns", start, { host: address, port, hostname, service });
    return callback(null, hostname, service);
  };
  const status = native.findNames(address, port, finish);
  if (status < 0) throw lookupError(status, "getnameinfo", address);
}

module.exports = {
  checkHostname,
  checkService,
  findAddresses,
  getDefaultResultOrder: () => defaultOrder,
  lookup,
  lookupService,
  readOptions,
  setDefaultResultOrder: (/** @type {string} */ order) => void (defaultOrder = checkOrder(order, "dnsOrder")),
};
