// The proxy that HTTP_PROXY or HTTPS_PROXY names, and the hosts that NO_PROXY spares it.
"use strict";

const { Buffer } = require("buffer");
const net = /** @type {any} */ (require("net"));
const { codedError } = require("internal/errors");
const { validateObject } = require("internal/validate");

/**
 * @param {string} address IPv4.
 * @returns {number}
 */
function numberOf(address) {
  return address.split(".").reduce((total, part) => total * 256 + Number(part), 0);
}

/**
 * @param {string} rule An entry of NO_PROXY.
 * @param {string} host
 * @param {number | string} port
 * @returns {boolean}
 */
function spares(rule, host, port) {
  if (rule === "*" || rule === host || rule === `${host}:${port}`) return true;
  if (/^\*?\./.test(rule)) return host.endsWith(rule.replace("*", "")) || `.${host}` === rule;
  const range = rule.split("-").map((each) => each.trim());
  if (range.length !== 2 || ![host, ...range].every((address) => net.isIPv4(address))) return false;
  return numberOf(range[0]) <= numberOf(host) && numberOf(host) <= numberOf(range[1]);
}

class HttpProxy {
  /**
   * @param {URL} url
   * @param {string} exceptions
   * @param {boolean} tunnels Whether it serves https, which it must not read.
   */
  constructor(url, exceptions, tunnels) {
    this.isSecure = url.protocol === "https:";
    this.address = { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || (this.isSecure ? 443 : 80)) };
    this.rules = exceptions.toLowerCase().split(",").map((rule) => rule.trim());
    this.tunnels = tunnels;
    const user = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
    this.credentials = user === ":" ? [] : [["proxy-authorization", `Basic ${Buffer.from(user).toString("base64")}`]];
  }

  /**
   * @param {Record<string, any>} endpoint
   * @returns {boolean}
   */
  serves({ host, port, socketPath }) {
    return !socketPath && !this.rules.some((rule) => spares(rule, String(host).toLowerCase(), port));
  }

  /**
   * Addresses a plain request to the proxy.
   * @param {any} request
   * @param {Record<string, any>} endpoint
   * @param {string} authority
   * @returns {string[][]} The headers to add.
   */
  redirect(request, endpoint, authority) {
    if (this.tunnels || !this.serves(endpoint)) return [];
    if (request.path.startsWith("/")) request.path = `http://${authority}${request.path}`;
    return [...this.credentials, ["proxy-connection", request.shouldKeepAlive ? "keep-alive" : "close"]];
  }

  /**
   * @param {Record<string, any>} endpoint
   * @param {Function} direct The agent's `createConnection`.
   * @returns {Function | undefined} What to call in its place.
   */
  connector(endpoint, direct) {
    if (!this.serves(endpoint)) return undefined;
    const { timeout } = endpoint;
    const connect = () => require(this.isSecure ? "tls" : "net").connect({ ...this.address, timeout });
    if (!this.tunnels) return connect;
    return (/** @type {object} */ options, /** @type {Function} */ callback) =>
      this.openTunnel(connect, endpoint, (error, socket) => {
        try {
          callback(error, error ? undefined : direct({ ...options, socket }));
        } catch (failure) {
          socket.destroy();
          callback(failure);
        }
      });
  }

  /**
   * @param {Function} createConnection
   * @param {Record<string, any>} endpoint
   * @param {(error: Error | null, socket?: any) => void} callback
   */
  openTunnel(createConnection, { host, port, timeout }, callback) {
    const path = `${net.isIPv6(host) ? `[${host}]` : host}:${port}`;
    const headers = { host: path, "proxy-connection": "keep-alive", ...Object.fromEntries(this.credentials) };
    const http = /** @type {any} */ (require("http"));
    const request = http.request({ method: "CONNECT", path, headers, timeout, createConnection });
    const failure = (/** @type {string} */ cause) =>
      codedError(Error, "ERR_PROXY_TUNNEL", `Failed to establish tunnel to ${path}: ${cause}`);
    request.on("timeout", () => request.destroy(failure(`the proxy did not answer in ${timeout}ms`)));
    request.on("error", callback).end();
    request.on("connect", (/** @type {any} */ { statusCode, statusMessage }, /** @type {any} */ socket) => {
      socket.setTimeout(0);
      if (statusCode >= 200 && statusCode < 300) return callback(null, socket);
      socket.destroy();
      return callback(Object.assign(failure(`HTTP/1.1 ${statusCode} ${statusMessage}`), { statusCode }));
    });
  }
}

/**
 * @param {Record<string, string | undefined>} environment
 * @param {string} protocol Of the requests.
 * @returns {HttpProxy | undefined}
 */
function proxyFor(environment, protocol) {
  const read = (/** @type {string} */ name) => environment[name] || environment[name.toUpperCase()] || "";
  const text = read(protocol === "https:" ? "https_proxy" : "http_proxy");
  if (text === "") return undefined;
  // The message leaves the URL out, since it may hold a password.
  if (/[\r\n]/.test(text) || !URL.canParse(text))
    throw codedError(Error, "ERR_PROXY_INVALID_CONFIG", `Invalid proxy URL for ${protocol} requests`);
  const url = new URL(text);
  if (url.protocol !== "http:" && url.protocol !== "https:")
    throw codedError(Error, "ERR_PROXY_INVALID_CONFIG", `Unsupported proxy protocol ${url.protocol}`);
  return new HttpProxy(url, read("no_proxy"), protocol === "https:");
}

/**
 * @param {Record<string, string | undefined>} [environment]
 * @returns {() => void} Restores the agents and the dispatcher that were there.
 */
function setGlobalProxyFromEnv(environment = process.env) {
  validateObject(environment, "proxyEnv");
  const proxied = ["http", "https"].filter((name) => proxyFor(environment, `${name}:`)).map((name) => require(name));
  if (proxied.length === 0) return () => {};
  const undici = require("internal/http/fetch");
  const dispatcher = undici.getGlobalDispatcher();
  const earlier = proxied.map((each) => each.globalAgent);
  const options = require("internal/http/agent").globalAgentOptions(environment);
  for (const each of proxied) each.globalAgent = new each.Agent(options);
  undici.setGlobalDispatcher(
    new undici.EnvHttpProxyAgent({
      httpProxy: environment.http_proxy || environment.HTTP_PROXY || "",
      httpsProxy: environment.https_proxy || environment.HTTPS_PROXY || "",
      noProxy: environment.no_proxy || environment.NO_PROXY || "",
    }),
  );
  return () => {
    proxied.forEach((each, index) => (each.globalAgent = earlier[index]));
    undici.setGlobalDispatcher(dispatcher);
  };
}

module.exports = { proxyFor, setGlobalProxyFromEnv };
