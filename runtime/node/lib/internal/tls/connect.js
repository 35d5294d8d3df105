// tls.connect: a client that checks its server's certificate and name before any data passes.
"use strict";

const process = require("process");
/** @type {any} */
const tls = require("tls");
const { isIP } = /** @type {any} */ (require("net"));
const { codedError } = require("internal/errors");
const { readEndpoint } = require("internal/net/arguments");
const { TLSSocket } = require("internal/tls/socket");
const { refuseRange, validateFunction, validateNumber } = require("internal/validate");

const warningsGiven = new Set();

/**
 * @param {string} text
 * @param {...string} details
 */
function warnOnce(text, ...details) {
  if (!warningsGiven.has(text)) process.emitWarning(text, ...details);
  warningsGiven.add(text);
}

/** @returns {boolean} */
function checksByDefault() {
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== "0") return true;
  warnOnce(
    "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS requests " +
      "insecure by disabling certificate verification.",
  );
  return false;
}

/**
 * The name is checked for a resumed session too, which may have been made with another host.
 * @param {any} socket
 * @param {Record<string, any>} options
 * @returns {any} An error, if the server is not who it should be.
 */
function findFault(socket, options) {
  const host = options.servername || options.host || options.socket?._host || "localhost";
  return socket._handle.verifyError() ?? options.checkServerIdentity(host, socket.getPeerCertificate(true));
}

/**
 * @param {any} socket
 * @param {Record<string, any>} options
 */
function judgeServer(socket, options) {
  const { type, size } = socket.getEphemeralKeyInfo();
  if (type === "DH" && size < options.minDHSize) {
    const message = `DH parameter size ${size} is less than ${options.minDHSize}`;
    return void socket.destroy(codedError(Error, "ERR_TLS_DH_PARAM_SIZE", message));
  }
  let fault;
  try {
    fault = findFault(socket, options);
  } catch (error) {
    socket.destroy(); // A check that throws has not passed, even if the program lives on.
    throw error;
  }
  socket.authorized = !fault;
  if (fault) socket.authorizationError = fault.code || fault.message;
  if (fault && socket._rejectUnauthorized) return void socket.destroy(fault);
  socket.secureConnecting = false;
  socket.emit("secureConnect");
}

/**
 * @param {any} socket
 * @param {Record<string, any>} options
 */
function reportEarlyEnd(socket, { path, host, port, localAddress }) {
  if (!socket.secureConnecting || socket._hadError) return;
  socket._hadError = true;
  const error = new Error("Client network socket disconnected before secure TLS connection was established");
  socket.destroy(Object.assign(error, { code: "ECONNRESET", path, host, port, localAddress }));
}

/**
 * @param {...any} parameters Options, a path, or a port and a host; then more options, and a listener.
 * @returns {object}
 */
exports.connect = function connect(...parameters) {
  const [endpoint, listener] = readEndpoint(parameters);
  /** @type {Record<string, any>} */
  const options = {
    ciphers: tls.DEFAULT_CIPHERS,
    checkServerIdentity: tls.checkServerIdentity,
    minDHSize: 1024,
    ...endpoint,
    ...parameters.slice(1, 3).find((each) => typeof each === "object" && each !== null),
  };
  validateFunction(options.checkServerIdentity, "options.checkServerIdentity");
  validateNumber(options.minDHSize, "options.minDHSize");
  if (!(options.minDHSize >= 1)) refuseRange("options.minDHSize", ">= 1", options.minDHSize);

  /** @type {any} */
  const socket = new TLSSocket(options.socket, {
    ...options,
    secureContext: options.secureContext ?? tls.createSecureContext(options),
    isServer: false,
    rejectUnauthorized: (options.rejectUnauthorized ?? checksByDefault()) !== false,
  });
  socket._releaseControl();
  socket._start();
  if (listener) socket.once("secureConnect", listener);
  if (options.servername) socket.setServername(options.servername);
  if (options.servername && isIP(options.servername)) {
    const text = "Setting the TLS ServerName to an IP address is not permitted by RFC 6066.";
    warnOnce(`${text} This will be ignored in a future version.`, "DeprecationWarning", "DEP0123");
  }
  socket.on("secure", () => judgeServer(socket, options));
  socket.prependListener("end", () => reportEarlyEnd(socket, options));
  if (options.socket) return socket;
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options);
};
