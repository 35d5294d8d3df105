// https.Agent: an http.Agent that connects by TLS, and keeps sessions to resume.
"use strict";

/** @type {any} */
const tls = require("tls");
const { Agent: HttpAgent, globalAgentOptions } = /** @type {any} */ (require("internal/http/agent"));
const { defineLazy } = require("internal/lazy");

const DEFAULT_CACHED_SESSIONS = 100;
// A connection or a session serves only requests that agree in these.
const IDENTITY_OPTIONS = (
  "ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion secureProtocol crl " +
  "honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs privateKeyIdentifier privateKeyEngine"
).split(" ");

/**
 * @constructor
 * @this {any}
 * @param {Record<string, any>} [options]
 */
function Agent(options) {
  if (!(this instanceof Agent)) return new /** @type {any} */ (Agent)(options);
  const { defaultPort = 443, protocol = "https:" } = options ?? {};
  HttpAgent.call(this, { ...options, defaultPort, protocol });
  this.maxCachedSessions = options?.maxCachedSessions ?? DEFAULT_CACHED_SESSIONS;
  // Packages look into this. The list has the keys of the map, the oldest first.
  this._sessionCache = { map: {}, list: [] };
}
Object.setPrototypeOf(Agent.prototype, HttpAgent.prototype);
Object.setPrototypeOf(Agent, HttpAgent);

/**
 * @param {any} value
 * @returns {string}
 */
function spell(value) {
  if (Array.isArray(value)) return value.map(spell).join(",");
  return `${value?.pem ?? value?.buf ?? value ?? ""}`;
}

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {...any} parameters Options, or a port, a host and options. */
  createConnection(...parameters) {
    const [port, host] = parameters;
    const options = { ...parameters.find((each) => typeof each === "object" && each !== null) };
    if (typeof port === "number") options.port = port;
    if (typeof host === "string") options.host = host;
    const key = options._agentKey;
    const socket = tls.connect({ session: key && this._getSession(key), ...options });
    socket.on("keylog", (/** @type {Buffer} */ line) => this.emit("keylog", line, socket));
    if (!key) return socket;
    socket.on("session", (/** @type {Buffer} */ session) => this._cacheSession(key, session));
    return socket.once("close", (/** @type {boolean} */ hadError) => hadError && this._evictSession(key));
  },

  /** @param {Record<string, any>} [options] */
  getName(options = {}) {
    const { servername, host, sigalgs } = options;
    /** @type {Record<string, unknown>} */
    const spelled = { servername: servername === host ? "" : servername, sigalgs: sigalgs && JSON.stringify(sigalgs) };
    const parts = IDENTITY_OPTIONS.map((name) => spell(name in spelled ? spelled[name] : options[name]));
    return [HttpAgent.prototype.getName.call(this, options), ...parts].join(":");
  },

  /** @param {string} key */
  _getSession(key) {
    return this._sessionCache.map[key];
  },

  /**
   * @param {string} key
   * @param {Buffer} session
   */
  _cacheSession(key, session) {
    if (this.maxCachedSessions === 0) return;
    const { map, list } = this._sessionCache;
    if (!map[key] && list.push(key) > this.maxCachedSessions) this._evictSession(list[0]);
    map[key] = session;
  },

  /** @param {string} key */
  _evictSession(key) {
    const { map, list } = this._sessionCache;
    if (list.includes(key)) list.splice(list.indexOf(key), 1);
    delete map[key];
  },
};
Object.assign(Agent.prototype, methods);

exports.Agent = Agent;
defineLazy(exports, "globalAgent", () => new Agent(globalAgentOptions()));
