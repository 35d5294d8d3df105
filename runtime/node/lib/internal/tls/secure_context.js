// tls.createSecureContext: checks the options that connections share, and gives them to OpenSSL.
"use strict";

const native = require("native:tls");
/** @type {any} */
const tls = require("tls");
const { Buffer } = require("buffer");
const { codedError, notSupported } = require("internal/errors");
const { READ, toBytes, trustDefaults } = require("internal/tls/roots");
const { refuseType, refuseValue, validateInteger, validateString } = require("internal/validate");

/** @type {Record<string, number>} */
const VERSIONS = Object.setPrototypeOf({ TLSv1: 0x301, "TLSv1.1": 0x302, "TLSv1.2": 0x303, "TLSv1.3": 0x304 }, null);
const SERVER_CIPHER_PREFERENCE = 0x400000;
const TICKET_KEYS_SIZE = 48;
const VIEWS = ["Buffer", "TypedArray", "DataView"];

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {Buffer}
 */
function bytesOf(value, name) {
  if (typeof value !== "string" && !ArrayBuffer.isView(value)) refuseType(name, ["string", ...VIEWS], value);
  return toBytes(/** @type {any} */ (value));
}

/** The `context` of a SecureContext. Programs call `addCACert` on it, to trust more than the defaults. */
class Context {
  native = native.createContext();
  /** @type {unknown[]} The handles of the last certificate that was given, and of its chain. */
  chain = [];

  /** @param {string | ArrayBufferView} pem */
  addCACert(pem) {
    for (const handle of native.readCertificates(bytesOf(pem, "options.ca"), READ.whatIsGood)) {
      native.trust(this.native, handle, true);
    }
  }

  addRootCerts() {
    trustDefaults(this.native);
  }

  /** @param {string | ArrayBufferView} pem */
  addCRL(pem) {
    if (native.addRevocations(this.native, bytesOf(pem, "options.crl"))) return;
    throw Object.assign(new Error("Failed to parse CRL"), { code: "ERR_CRYPTO_OPERATION_FAILED" });
  }

  /** @param {string | ArrayBufferView} pem */
  setCert(pem) {
    this.chain = native.readCertificates(bytesOf(pem, "options.cert"), READ.atLeastOne);
    native.useCertificate(this.native, ...this.chain);
  }

  /**
   * @param {string | ArrayBufferView} pem
   * @param {string | null} [passphrase]
   */
  setKey(pem, passphrase) {
    const bytes = bytesOf(pem, "options.key");
    if (passphrase != null) validateString(passphrase, "options.passphrase");
    native.useKey(this.native, bytes, Buffer.from(passphrase ?? ""));
  }

  /**
   * @param {string | ArrayBufferView} archive
   * @param {string | ArrayBufferView} [passphrase]
   */
  loadPKCS12(archive, passphrase) {
    const secret = passphrase ? bytesOf(passphrase, "options.passphrase").toString() : "";
    this.chain = native.useArchive(this.native, bytesOf(archive, "options.pfx"), secret);
    for (const handle of this.chain.slice(1)) native.trust(this.native, handle, true);
  }

  /** @param {number} options */
  setOptions(options) {
    native.setOptions(this.native, options);
  }

  /** @param {ArrayBufferView} keys */
  setTicketKeys(keys) {
    native.setTicketKeys(this.native, keys);
  }

  /** @returns {Buffer} */
  getTicketKeys() {
    return native.ticketKeys(this.native);
  }

  /**
   * @param {unknown} certificate A handle.
   * @param {unknown[]} others Looked at before those that are trusted.
   * @returns {unknown}
   */
  issuerOf(certificate, others) {
    return others.find((each) => native.isIssuer(each, certificate)) ?? native.trustedIssuer(this.native, certificate);
  }
}

/**
 * @param {unknown} name
 * @param {string} bound
 * @returns {number}
 */
function versionNumber(name, bound) {
  if (typeof name === "string" && name in VERSIONS) return VERSIONS[name];
  const message = `${JSON.stringify(name)} is not a valid ${bound} TLS protocol version`;
  throw codedError(TypeError, "ERR_TLS_INVALID_PROTOCOL_VERSION", message);
}

/**
 * @param {any} method The name of one of OpenSSL's old methods, or none.
 * @param {unknown} minVersion
 * @param {unknown} maxVersion
 * @returns {number[]} The least and the greatest.
 */
function versionRange(method, minVersion, maxVersion) {
  const least = versionNumber(minVersion ?? tls.DEFAULT_MIN_VERSION, "minimum");
  const greatest = versionNumber(maxVersion ?? tls.DEFAULT_MAX_VERSION, "maximum");
  if (!method) return [least, greatest];
  if (minVersion != null || maxVersion != null) {
    const [version, other] = [minVersion ?? maxVersion, method].map((each) => JSON.stringify(each));
    const message = `TLS protocol version ${version} conflicts with secureProtocol ${other}`;
    throw codedError(TypeError, "ERR_TLS_PROTOCOL_VERSION_CONFLICT", message);
  }
  const family = /^(\w+?)(?:_client|_server)?_method$/.exec(method)?.[1] ?? "";
  const only = VERSIONS[family.replace("_", ".")];
  if (only && only < VERSIONS["TLSv1.3"]) return [only, only];
  if (family === "TLS") return [0, VERSIONS["TLSv1.3"]];
  if (family === "SSLv23") return [least, VERSIONS["TLSv1.2"]];
  const message = /^SSLv[23]$/.test(family) ? `${family} methods disabled` : `Unknown method: ${method}`;
  throw codedError(TypeError, "ERR_TLS_INVALID_PROTOCOL_METHOD", message);
}

/**
 * One list names the suites of TLS 1.3 and the ciphers of older versions, which OpenSSL takes apart.
 * @param {Context} context
 * @param {string} ciphers
 * @param {number[]} range
 */
function setCiphers(context, ciphers, [least, greatest]) {
  const names = ciphers.split(":").filter(Boolean);
  if (names.length === 0) refuseValue("options.ciphers", ciphers);
  const suites = names.filter((name) => /^!?TLS_/.test(name));
  const older = names.filter((name) => !suites.includes(name));
  if (suites.length > 0) native.setSuites(context.native, suites.join(":"));
  native.setCiphers(context.native, older.join(":"));
  const newest = VERSIONS["TLSv1.3"];
  if (older.length === 0 && greatest === newest && least < newest) native.setVersions(context.native, newest, newest);
}

/**
 * @param {Context} context
 * @param {Record<string, any>} options
 */
function setKeyExchange(context, { sigalgs, ecdhCurve = tls.DEFAULT_ECDH_CURVE, dhparam }) {
  if (sigalgs != null) {
    validateString(sigalgs, "options.sigalgs");
    if (sigalgs === "") refuseValue("options.sigalgs", sigalgs);
    native.setSignatures(context.native, sigalgs);
  }
  validateString(ecdhCurve, "options.ecdhCurve");
  try {
    if (ecdhCurve !== "auto") native.setGroups(context.native, ecdhCurve);
  } catch {
    throw Object.assign(new Error("Failed to set ECDH curve"), { code: "ERR_CRYPTO_OPERATION_FAILED" });
  }
  if (dhparam === "auto") native.useDhParameters(context.native);
  else if (dhparam) {
    const bits = native.useDhParameters(context.native, bytesOf(dhparam, "options.dhparam"), 1024);
    if (bits === 0 || bits >= 2048) return;
    if (bits < 1024) throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", "DH parameter is less than 1024 bits");
    require("process").emitWarning("DH parameter is less than 2048 bits", "SecurityWarning");
  }
}

/**
 * @param {Context} context
 * @param {Record<string, any>} options
 */
function setCredentials(context, options) {
  const { ca, cert, key, pfx, crl, passphrase } = options;
  const listOf = (/** @type {any} */ value) => (value ? [value].flat() : []);
  if (ca) for (const each of listOf(ca)) context.addCACert(each);
  else context.addRootCerts();
  if (options.allowPartialTrustChain) native.allowPartialChain(context.native);
  for (const each of listOf(cert)) context.setCert(each);
  if (Array.isArray(key)) for (const each of key) context.setKey(each?.pem ?? each, each?.passphrase ?? passphrase);
  else if (key) context.setKey(key, passphrase);
  for (const each of listOf(crl)) context.addCRL(each);
  for (const each of listOf(pfx)) context.loadPKCS12(each?.buf ?? each, each?.passphrase ?? passphrase);

  const engineOptions = ["privateKeyIdentifier", "privateKeyEngine", "clientCertEngine"];
  const given = engineOptions.filter((name) => options[name] != null);
  for (const name of given) validateString(options[name], `options.${name}`);
  if (given.length > 0) throw notSupported(`The TLS option ${given.at(-1)}`);
}

/**
 * @param {Context} context
 * @param {Record<string, any>} options
 */
function setSessions(context, { sessionIdContext, sessionTimeout, ticketKeys }) {
  if (sessionIdContext != null) {
    validateString(sessionIdContext, "options.sessionIdContext");
    native.setSessionScope(context.native, sessionIdContext);
  }
  if (ticketKeys != null) {
    if (!ArrayBuffer.isView(ticketKeys)) refuseType("options.ticketKeys", VIEWS, ticketKeys);
    if (ticketKeys.byteLength !== TICKET_KEYS_SIZE) {
      refuseValue("options.ticketKeys", ticketKeys.byteLength, "must be exactly 48 bytes");
    }
    context.setTicketKeys(ticketKeys);
  }
  if (sessionTimeout != null) {
    validateInteger(sessionTimeout, "options.sessionTimeout", 0, 2 ** 31 - 1);
    native.setSessionTimeout(context.native, sessionTimeout);
  }
}

/**
 * @constructor
 * @this {any}
 * @param {string} [secureProtocol]
 * @param {number} [secureOptions]
 * @param {string} [minVersion]
 * @param {string} [maxVersion]
 */
function SecureContext(secureProtocol, secureOptions, minVersion, maxVersion) {
  if (!(this instanceof SecureContext)) {
    return new /** @type {any} */ (SecureContext)(secureProtocol, secureOptions, minVersion, maxVersion);
  }
  const range = versionRange(secureProtocol, minVersion, maxVersion);
  this.context = new Context();
  native.setVersions(this.context.native, ...range);
  if (!secureOptions) return;
  validateInteger(secureOptions, "secureOptions");
  // Flags that were joined by `|` are negative if the highest is among them.
  this.context.setOptions(secureOptions < 0 ? secureOptions >>> 0 : secureOptions);
}

/**
 * @param {Record<string, any> | null} [given]
 * @returns {{context: Context}}
 */
function createSecureContext(given) {
  const options = given ?? {};
  const { secureProtocol, secureOptions, minVersion, maxVersion, ciphers } = options;
  // OpenSSL has it from version 3.2.
  if (options.certificateCompression?.length > 0) throw notSupported("The TLS option certificateCompression");
  const secureContext = new /** @type {any} */ (SecureContext)(secureProtocol, secureOptions, minVersion, maxVersion);
  const { context } = secureContext;
  if (options.honorCipherOrder) context.setOptions(SERVER_CIPHER_PREFERENCE);
  if (ciphers != null) validateString(ciphers, "options.ciphers");
  // First, since the list may set the security level by which keys are judged.
  setCiphers(context, ciphers || tls.DEFAULT_CIPHERS, versionRange(secureProtocol, minVersion, maxVersion));
  setKeyExchange(context, options);
  setCredentials(context, options);
  setSessions(context, options);
  return secureContext;
}

/** @returns {string[]} */
function getCiphers() {
  const context = native.createContext();
  const usual = "TLS_AES_128_GCM_SHA256:TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256";
  native.setSuites(context, `${usual}:TLS_AES_128_CCM_SHA256:TLS_AES_128_CCM_8_SHA256`);
  /** @type {string[]} */
  const names = native.cipherNames(context);
  return names.map((name) => name.toLowerCase()).sort();
}

module.exports = { Context, SecureContext, TICKET_KEYS_SIZE, VIEWS, createSecureContext, getCiphers };
