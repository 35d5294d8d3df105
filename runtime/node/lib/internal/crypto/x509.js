// X509Certificate, and the plain object by which node:tls describes a certificate.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { keyObjects } = require("internal/crypto/brands");
const { VIEW_TYPES, bytesOf, fail, toBigInt } = require("internal/crypto/common");
const { wrapKey } = require("internal/crypto/key_object");
const { defineGetters } = require("internal/lazy");
const { refuseType, refuseValue, validateBoolean, validateObject, validateString } = require("internal/validate");

// By the tags of GeneralName in RFC 5280.
const NAME_KINDS = "othername,email,DNS,X400Name,DirName,EdiPartyName,URI,IP Address,Registered ID".split(",");
/** @type {Record<string, string>} */
const OTHER_NAMES = {
  "1.3.6.1.5.5.7.8.5": "XmppAddr",
  "1.3.6.1.5.5.7.8.7": "SRVName",
  "1.3.6.1.5.5.7.8.8": "NAIRealm",
  "1.3.6.1.5.5.7.8.9": "SmtpUTF8Mailbox",
  "1.3.6.1.4.1.311.20.2.3": "UPN",
};
// Each option of checkHost: its default, and the X509_CHECK_FLAG that its other value sets.
/** @type {[string, boolean, number][]} */
const HOST_OPTIONS = [
  ["wildcards", true, 2],
  ["partialWildcards", true, 4],
  ["multiLabelWildcards", false, 8],
  ["singleLabelSubdomains", false, 16],
];
/** @type {Map<unknown, number>} */
const SUBJECT_FLAGS = new Map().set("default", 0).set("always", 1).set("never", 32);

/** @typedef {[number, any, string]} GeneralName */

/**
 * @param {GeneralName} name
 * @returns {string}
 */
function nameContent([tag, content, identifier]) {
  if (NAME_KINDS[tag] === "IP Address") {
    if (content.length === 4) return content.join(".");
    if (content.length !== 16) return `<invalid length=${content.length}>`;
    return Array.from({ length: 8 }, (_, index) =>
      content
        .readUInt16BE(2 * index)
        .toString(16)
        .toUpperCase(),
    ).join(":");
  }
  if (content === undefined || (identifier && !OTHER_NAMES[identifier])) return "<unsupported>";
  return identifier ? `${OTHER_NAMES[identifier]}:${content}` : content;
}

/**
 * A name that could pass for several is written as a JSON string, so that no issuer can slip one in.
 * @param {GeneralName} name
 * @returns {string}
 */
function nameText(name) {
  const kind = NAME_KINDS[name[0]];
  const content = nameContent(name);
  const isUnicode = kind === "DirName" || kind === "othername";
  const unprintable = isUnicode ? "[^ -~\\u0080-\\uffff]" : "[^ -~]";
  if (!new RegExp(`["'\\\\,]|${unprintable}`).test(content)) return `${kind}:${content}`;
  const escaped = content
    .replace(/["\\]/g, "\\$&")
    .replace(new RegExp(`,|${unprintable}`, "g"), (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `${kind}:"${escaped}"`;
}

/** @type {(facts: any, digest: string) => string} */
const fingerprint = (facts, digest) =>
  require("internal/crypto/hash")
    .hash(digest, facts.raw)
    .toString()
    .toUpperCase()
    .replace(/..(?!$)/g, "$&:");

/** @type {(facts: any) => string | undefined} */
const alternativeNames = (facts) => facts.alternativeNames?.map(nameText).join(", ");

/**
 * @param {string[]} parts Its text, and then keys and values.
 * @returns {Record<string, string | string[]>}
 */
function nameObject(parts) {
  const name = Object.create(null);
  for (let index = 1; index < parts.length; index += 2) {
    const key = parts[index];
    name[key] = key in name ? [name[key], parts[index + 1]].flat() : parts[index + 1];
  }
  return name;
}

/**
 * @param {unknown} certificate A handle.
 * @returns {Record<string, any>} The fields of a legacy object that describe its key.
 */
function legacyKey(certificate) {
  let key;
  try {
    key = native.certificateKey(certificate);
  } catch {
    return {}; // The rest of a certificate is of use even if OpenSSL does not know its kind of key.
  }
  const [algorithm, bits] = native.describeKey(key);
  if (algorithm === "EC") {
    const asn1Curve = native.keyPart(key, "group");
    return { bits, pubkey: native.keyPart(key, "pub"), asn1Curve, nistCurve: native.describeCurve(asn1Curve)?.[1] };
  }
  if (algorithm !== "RSA") return {};
  return {
    modulus: native.keyPart(key, "n").toString("hex").toUpperCase(),
    exponent: `0x${toBigInt(native.keyPart(key, "e")).toString(16).toUpperCase()}`,
    pubkey: native.writeKey(undefined, key, false, "spki", false),
    bits,
  };
}

/**
 * @param {unknown} handle
 * @returns {Record<string, any>} As `getPeerCertificate` gives it, without `issuerCertificate`.
 */
function legacyCertificate(handle) {
  const facts = native.describeCertificate(handle);
  const { modulus, exponent, pubkey, bits, asn1Curve, nistCurve } = legacyKey(handle);
  const infoAccess = facts.accesses && Object.create(null);
  for (const [method, name] of facts.accesses ?? []) {
    (infoAccess[`${method} - ${NAME_KINDS[name[0]]}`] ??= []).push(nameContent(name));
  }
  return {
    subject: nameObject(facts.subject),
    issuer: nameObject(facts.issuer),
    subjectaltname: alternativeNames(facts),
    infoAccess,
    ca: facts.ca,
    modulus,
    exponent,
    pubkey,
    bits,
    valid_from: facts.from[0],
    valid_to: facts.to[0],
    fingerprint: fingerprint(facts, "sha1"),
    fingerprint256: fingerprint(facts, "sha256"),
    fingerprint512: fingerprint(facts, "sha512"),
    ext_key_usage: facts.usages,
    serialNumber: facts.serialNumber,
    raw: facts.raw,
    asn1Curve,
    nistCurve,
  };
}

/** @type {WeakMap<object, {handle: unknown, issuer?: object, facts?: any, key?: object}>} */
const states = new WeakMap();

/** @param {any} certificate */
function stateOf(certificate) {
  return (
    states.get(certificate) ?? fail("ERR_INVALID_THIS", 'Value of "this" must be of type X509Certificate', TypeError)
  );
}

/** @type {(certificate: object) => any} */
const factsOf = (certificate) =>
  (stateOf(certificate).facts ??= native.describeCertificate(stateOf(certificate).handle));

/**
 * @param {object} certificate
 * @param {string} what
 * @param {string} name
 * @param {string} text
 * @param {any} options
 * @returns {string | undefined} The name that matched.
 */
function checkName(certificate, what, name, text, options = {}) {
  validateString(text, name);
  validateObject(options, "options");
  const { subject = "default" } = options;
  validateString(subject, "options.subject");
  let flags = SUBJECT_FLAGS.get(subject) ?? refuseValue("options.subject", subject);
  for (const [option, usual, flag] of HOST_OPTIONS) {
    const { [option]: value = usual } = options;
    validateBoolean(value, `options.${option}`);
    if (value !== usual) flags |= flag;
  }
  const answer = native.checkCertificate(stateOf(certificate).handle, what, text, flags);
  if (answer === -2) fail("ERR_INVALID_ARG_VALUE", what === "ip" ? "Invalid IP" : "Invalid name", TypeError);
  return typeof answer === "string" ? answer : answer === 1 ? text : undefined;
}

/**
 * @param {object} certificate
 * @param {string} what
 * @param {any} key
 * @param {string} type
 * @returns {boolean}
 */
function checkKey(certificate, what, key, type) {
  const state = keyObjects.get(key) ?? refuseType("pkey", "KeyObject", key);
  if (state.type !== type) refuseValue("pkey", key);
  return native.checkCertificate(stateOf(certificate).handle, what, state.material) === 1;
}

class X509Certificate {
  /** @param {unknown} buffer */
  constructor(buffer) {
    if (typeof buffer !== "string" && !ArrayBuffer.isView(buffer))
      refuseType("buffer", ["string", ...VIEW_TYPES], buffer);
    states.set(this, { handle: native.readCertificate(bytesOf(buffer, "buffer")) });
  }

  get issuerCertificate() {
    return stateOf(this).issuer;
  }

  get publicKey() {
    return (stateOf(this).key ??= wrapKey("public", native.certificateKey(stateOf(this).handle)));
  }

  /** @type {(name: string, options?: object) => string | undefined} */
  checkHost(name, options) {
    return checkName(this, "host", "name", name, options);
  }

  /** @type {(email: string, options?: object) => string | undefined} */
  checkEmail(email, options) {
    return checkName(this, "email", "email", email, options);
  }

  /** @type {(ip: string, options?: object) => string | undefined} */
  checkIP(ip, options) {
    return checkName(this, "ip", "ip", ip, options);
  }

  /** @param {object} otherCert */
  checkIssued(otherCert) {
    const { handle } = states.get(otherCert) ?? refuseType("otherCert", "X509Certificate", otherCert);
    return native.checkCertificate(stateOf(this).handle, "issuer", handle) === 1;
  }

  /** @param {object} privateKey */
  checkPrivateKey(privateKey) {
    return checkKey(this, "owner", privateKey, "private");
  }

  /** @param {object} publicKey */
  verify(publicKey) {
    return checkKey(this, "signer", publicKey, "public");
  }

  toLegacyObject() {
    return legacyCertificate(stateOf(this).handle);
  }

  toString() {
    const lines = factsOf(this)
      .raw.toString("base64")
      .replace(/.{1,64}/g, "$&\n");
    return `-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n`;
  }

  toJSON() {
    return this.toString();
  }

  /** @type {(depth: number, options: any, inspect: Function) => unknown} */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    if (depth < 0) return this;
    const shown = Object.fromEntries(Object.entries(SHOWN).map(([name, read]) => [name, read(this)]));
    return `X509Certificate ${inspect(shown, { ...options, depth: options.depth && options.depth - 1 })}`;
  }
}

/** @type {Record<string, (self: object) => unknown>} */
const SHOWN = {
  subject: (self) => factsOf(self).subject[0] || undefined,
  subjectAltName: (self) => alternativeNames(factsOf(self)),
  issuer: (self) => factsOf(self).issuer[0] || undefined,
  infoAccess: (self) =>
    factsOf(self)
      .accesses?.map((/** @type {[string, GeneralName]} */ [method, name]) => `${method} - ${nameText(name)}`)
      .join("\n"),
  validFrom: (self) => factsOf(self).from[0],
  validTo: (self) => factsOf(self).to[0],
  validFromDate: (self) => new Date(factsOf(self).from[1]),
  validToDate: (self) => new Date(factsOf(self).to[1]),
  fingerprint: (self) => fingerprint(factsOf(self), "sha1"),
  fingerprint256: (self) => fingerprint(factsOf(self), "sha256"),
  fingerprint512: (self) => fingerprint(factsOf(self), "sha512"),
  keyUsage: (self) => factsOf(self).usages,
  serialNumber: (self) => factsOf(self).serialNumber,
  signatureAlgorithm: (self) => factsOf(self).signatureAlgorithm,
  signatureAlgorithmOid: (self) => factsOf(self).signatureAlgorithmOid,
};
defineGetters(X509Certificate.prototype, {
  ...SHOWN,
  raw: (self) => Buffer.from(factsOf(self).raw),
  ca: (self) => factsOf(self).ca,
});

/**
 * @param {unknown} handle
 * @param {X509Certificate} [issuer]
 * @returns {X509Certificate}
 */
function wrapCertificate(handle, issuer) {
  const certificate = Object.create(X509Certificate.prototype);
  states.set(certificate, { handle, issuer });
  return certificate;
}

Object.defineProperty(X509Certificate.prototype, Symbol.for("typescope.clone"), {
  value: {
    module: "internal/crypto/x509",
    name: "reviveCertificate",
    owns: (/** @type {object} */ certificate) => states.has(certificate),
    clone: (/** @type {object} */ certificate) => factsOf(certificate).raw,
  },
});

/** @type {(raw: Uint8Array) => X509Certificate} */
const reviveCertificate = (raw) => new X509Certificate(raw);

module.exports = { X509Certificate, legacyCertificate, reviveCertificate, wrapCertificate };
