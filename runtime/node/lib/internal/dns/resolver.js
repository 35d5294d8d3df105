// The resolvers, which speak DNS themselves. The two classes differ only in how they hand over a result.
"use strict";

const native = require("native:dns");
const { elapsed } = require("native:process");
const { ipVersion } = require("native:socket");
const { KINDS, readRecords } = require("internal/dns/records");
const { codedError, errnoError, notSupported } = require("internal/errors");
const { defineHidden } = require("internal/lazy");
const feed = require("internal/performance_feed");
const { nextTick } = require("internal/ticks");
const { refuseValue, validateArray, validateFunction, validateInteger, validateString } = require("internal/validate");

/** @typedef {(error: Error | null, result?: unknown) => void} Callback */

const DNS_PORT = 53;
const REVERSE_LOOKUP = 0;
const EINVAL = -22;
const INT32_MAX = 2 ** 31 - 1;

/**
 * @param {string} server
 * @param {number} index
 * @returns {[string, number]}
 */
function parseServer(server, index) {
  validateString(server, `servers[${index}]`);
  const parts = ipVersion(server) ? null : /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(server);
  const address = parts ? (parts[1] ?? parts[2]) : server;
  const port = Number(parts?.[3]) || DNS_PORT;
  if (ipVersion(address) && port <= 0xffff) return [address.replace(/%.*/, ""), port];
  throw codedError(TypeError, "ERR_INVALID_IP_ADDRESS", `Invalid IP address: ${server}`);
}

/**
 * @param {string} code
 * @param {string} syscall
 * @param {string} hostname
 * @returns {Error}
 */
function queryError(code, syscall, hostname) {
  const error = new Error(`${syscall} ${code}${hostname ? ` ${hostname}` : ""}`);
  return Object.assign(error, { errno: undefined, code, syscall }, hostname ? { hostname } : {});
}

/** @type {(resolver: ResolverBase, name: string, code: number, onAnswer: (error: any, answer: any) => void) => void} */
let ask;

class ResolverBase {
  #timeout;
  #tries;
  /** @type {[string, number][] | undefined} Those of the system, until others are set. */
  #servers;
  /** @type {Record<number, string>} By IP version. */
  #localAddresses = {};
  /** @type {unknown} */
  #channel;
  /** @type {Set<{channel: unknown}>} */
  #unanswered = new Set();

  /** @param {{timeout?: number, tries?: number, maxTimeout?: number}} [options] */
  constructor(options = undefined) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = options ?? {};
    validateInteger(timeout, "options.timeout", -1, INT32_MAX);
    validateInteger(tries, "options.tries", 1, INT32_MAX);
    validateInteger(maxTimeout, "options.maxTimeout", 0, 2 ** 32 - 1);
    if (maxTimeout > 0) throw notSupported("The maxTimeout of a dns.Resolver");
    this.#timeout = timeout;
    this.#tries = tries;
  }

  /** @returns {void} */
  cancel() {
    for (const channel of new Set([...this.#unanswered].map((query) => query.channel))) native.cancel(channel);
    this.#unanswered.clear();
  }

  /** @returns {string[]} */
  getServers() {
    return (this.#servers ?? native.systemServers()).map((/** @type {[string, number]} */ [address, port]) => {
      if (!port || port === DNS_PORT) return address;
      return ipVersion(address) === 6 ? `[${address}]:${port}` : `${address}:${port}`;
    });
  }

  /** @param {string[]} servers */
  setServers(servers) {
    validateArray(servers, "servers");
    const parsed = servers.map(parseServer).filter(Boolean);
    if (this.#unanswered.size > 0 && this.constructor !== ResolverBase) {
      const message = `c-ares failed to set servers: "There are pending queries." [${servers}]`;
      throw codedError(Error, "ERR_DNS_SET_SERVERS_FAILED", message);
    }
    this.#servers = parsed;
    this.#channel = undefined;
  }

  /**
   * @param {string} first
   * @param {string} [second] Of the other IP version.
   */
  setLocalAddress(first, second) {
    validateString(first, "ipv4");
    if (second !== undefined) validateString(second, "ipv6");
    /** @type {Record<number, string>} */
    const addresses = {};
    for (const address of second === undefined ? [first] : [first, second]) {
      const version = ipVersion(address);
      if (!version || addresses[version]) refuseValue("address", address, "must be the only one of its IP version");
      addresses[version] = address;
    }
    this.#localAddresses = addresses;
    this.#channel = undefined;
  }

  static {
    ask = (resolver, name, code, onAnswer) => {
      const query = { channel: resolver.#channel };
      /** @type {typeof onAnswer} */
      const finish = (error, answer) => {
        resolver.#unanswered.delete(query);
        onAnswer(error, answer);
      };
      resolver.#unanswered.add(query);
      if (name.includes("\0")) return nextTick(finish, "EBADNAME");
      if (native.query(query.channel, name, code, finish)) return undefined;
      const { 4: ipv4 = "", 6: ipv6 = "" } = resolver.#localAddresses;
      const channel = native.open(resolver.#timeout, resolver.#tries, resolver.#servers?.flat().join(" "), ipv4, ipv6);
      if (typeof channel === "string") return nextTick(finish, channel);
      query.channel = resolver.#channel = channel;
      return void native.query(channel, name, code, finish);
    };
  }
}

/**
 * @param {ResolverBase} resolver
 * @param {string} type A kind of record, or "reverse".
 * @param {string} name
 * @param {boolean} ttl
 * @param {Callback} callback
 */
function query(resolver, type, name, ttl, callback) {
  const isReverse = type === "reverse";
  const syscall = isReverse ? "getHostByAddr" : `query${type[0]}${type.slice(1).toLowerCase()}`;
  if (type === "TLSA") throw notSupported("dns.resolveTlsa");
  if (isReverse && !ipVersion(name)) throw Object.assign(errnoError(EINVAL, syscall, name), { hostname: name });
  const asciiName = /[\x80-\uffff]/.test(name) ? require("url").domainToASCII(name) || name : name;
  const start = elapsed();
  ask(resolver, asciiName, isReverse ? REVERSE_LOOKUP : KINDS[type].code, (failure, answer) => {
    const result = failure ?? (isReverse ? answer : readRecords(answer, type, ttl));
    if (typeof result === "string") return callback(queryError(result, syscall, name));
    if (feed.isObserved("dns")) feed.publish(syscall, "dns", start, { host: name, ttl, result });
    return callback(null, result);
  });
}

/** @typedef {(resolver: ResolverBase, type: string, name: string, options?: any, callback?: any) => any} Runner */

/** @type {Runner} */
function queryWithCallback(resolver, type, name, options, callback = options) {
  validateString(name, "name");
  validateFunction(callback, "callback");
  query(resolver, type, name, Boolean(options?.ttl), callback);
}

/** @type {Runner} */
function queryWithPromise(resolver, type, name, options) {
  validateString(name, "name");
  return new Promise((resolve, reject) =>
    query(resolver, type, name, Boolean(options?.ttl), (error, result) => (error ? reject(error) : resolve(result))),
  );
}

/** The module's own functions share this one. Its servers may be changed while queries are under way. */
const defaultResolver = new ResolverBase();

/**
 * @param {Runner} run
 * @returns {Record<string, Function>} A class, and its methods as functions of the default resolver.
 */
function createInterface(run) {
  class Resolver extends ResolverBase {}
  /** @type {Record<string, (this: any, name: string, second?: any, third?: any) => unknown>} */
  const methods = {
    resolve(name, type = "A", callback = undefined) {
      if (typeof type === "function") return run(this, "A", name, type);
      validateString(type, "rrtype");
      return run(this, Object.hasOwn(KINDS, type) ? type : refuseValue("rrtype", type), name, callback);
    },
    reverse(address, callback) {
      return run(this, "reverse", address, callback);
    },
  };
  for (const [type, { method }] of Object.entries(KINDS)) {
    methods[`resolve${method}`] = function (name, options, callback) {
      return run(this, type, name, options, callback);
    };
  }
  /** @type {Record<string, Function>} */
  const members = {
    Resolver,
    getServers: () => defaultResolver.getServers(),
    setServers: (/** @type {string[]} */ servers) => defaultResolver.setServers(servers),
  };
  for (const [name, method] of Object.entries(methods)) {
    defineHidden(Resolver.prototype, name, method);
    members[name] = method.bind(defaultResolver);
  }
  return members;
}

module.exports = { withCallbacks: createInterface(queryWithCallback), withPromises: createInterface(queryWithPromise) };
