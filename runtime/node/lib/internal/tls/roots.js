// The certificate authorities that are trusted unless `ca` is given: the system's, and those of NODE_EXTRA_CA_CERTS.
"use strict";

const native = require("native:tls");
/** @type {any} */
const fs = require("fs");
const process = require("process");
const { Buffer } = require("buffer");
const { codedError } = require("internal/errors");
const { refuseType, refuseValue, validateArray, validateString } = require("internal/validate");

const READ = { whatIsGood: 0, all: 1, atLeastOne: 2 };
const OTHER_BUNDLES = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"];
const PEM_BLOCK = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/**
 * @template T
 * @param {() => T} compute
 * @returns {() => T}
 */
function once(compute) {
  /** @type {T | undefined} */
  let result;
  return () => (result ??= compute());
}

/**
 * @param {string | ArrayBufferView} data
 * @returns {Buffer}
 */
function toBytes(data) {
  return typeof data === "string" ? Buffer.from(data) : Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

/**
 * @param {unknown[]} handles
 * @returns {readonly string[]}
 */
function toPem(handles) {
  const { wrapCertificate } = require("internal/crypto/x509");
  return Object.freeze([...new Set(handles.map((handle) => wrapCertificate(handle).toString()))]);
}

/**
 * @param {string | undefined} path
 * @returns {string | undefined}
 */
function realPath(path) {
  return path && fs.existsSync(path) ? fs.realpathSync(path) : undefined;
}

const usualBundle = once(() => [native.systemBundle, ...OTHER_BUNDLES].map(realPath).find(Boolean));
const bundle = once(() => (process.env.SSL_CERT_FILE ? realPath(process.env.SSL_CERT_FILE) : usualBundle()));

const systemPem = once(() => {
  const text = bundle() ? fs.readFileSync(bundle(), "latin1") : "";
  return Object.freeze([...new Set(text.match(PEM_BLOCK))]);
});

const systemHandles = once(() => native.readCertificates(toBytes(systemPem().join("\n")), READ.whatIsGood));

// The system's folder has the bundle's certificates under hashed names, and OpenSSL reads only those that it needs.
// Parsing the whole bundle takes longer than many handshakes.
const canUseFolder = once(
  () =>
    bundle() === usualBundle() &&
    fs.existsSync(native.systemFolder) &&
    fs.readdirSync(native.systemFolder).some((/** @type {string} */ name) => name.endsWith(".0")),
);

const addsNothing = once(() => realPath(process.env.NODE_EXTRA_CA_CERTS) === bundle() && bundle() !== undefined);

const extraHandles = once(() => {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return path ? native.readCertificates(fs.readFileSync(path), READ.all) : [];
  } catch (/** @type {any} */ error) {
    const cause = error.code === "ENOENT" ? "No such file or directory" : error.message;
    process.stderr.write(`Warning: Ignoring extra certs from \`${path}\`, load failed: ${cause}\n`);
    return [];
  }
});

const extraPem = once(() => toPem(extraHandles()));

/** @type {unknown[] | undefined} What setDefaultCACertificates gave. */
let chosenHandles;
let defaultPem = once(() => Object.freeze([...systemPem(), ...extraPem()]));

/** @param {unknown} context A native one. */
function trustDefaults(context) {
  const trust = (/** @type {unknown} */ handle) => native.trust(context, handle, false);
  if (chosenHandles) return chosenHandles.forEach(trust);
  if (canUseFolder()) native.trustFolder(context, native.systemFolder);
  else systemHandles().forEach(trust);
  if (process.env.SSL_CERT_DIR) native.trustFolder(context, process.env.SSL_CERT_DIR);
  if (!addsNothing()) extraHandles().forEach(trust);
}

/**
 * @param {string} [type]
 * @returns {readonly string[]}
 */
function getCACertificates(type = "default") {
  validateString(type, "type");
  if (type === "default") return defaultPem();
  if (type === "bundled" || type === "system") return systemPem();
  return type === "extra" ? extraPem() : refuseValue("type", type);
}

/** @param {(string | ArrayBufferView)[]} certs */
function setDefaultCACertificates(certs) {
  validateArray(certs, "certs");
  for (const [index, each] of certs.entries()) {
    if (typeof each === "string" || ArrayBuffer.isView(each)) continue;
    refuseType(`certs[${index}]`, ["string", "ArrayBufferView"], each);
  }
  const handles = certs.flatMap((each) => native.readCertificates(toBytes(each), READ.all));
  if (certs.length > 0 && handles.length === 0) {
    throw codedError(Error, "ERR_CRYPTO_OPERATION_FAILED", "No valid certificates found in the provided array");
  }
  chosenHandles = handles;
  defaultPem = once(() => toPem(handles));
}

module.exports = { READ, getCACertificates, setDefaultCACertificates, toBytes, trustDefaults };
