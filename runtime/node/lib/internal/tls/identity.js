// tls.checkServerIdentity: whether a certificate was issued for a host, by the rules of RFC 6125.
"use strict";

const { isIP } = /** @type {any} */ (require("net"));
const { codedError } = require("internal/errors");

/**
 * @param {string} text As in `subjectaltname`, where a name with a comma or a quote in it is written as JSON.
 * @returns {{kind: string, name: string}[]}
 */
function parseAlternativeNames(text) {
  const entries = text.match(/(?:"(?:[^"\\]|\\.)*"|[^,]|,(?! ))+/g) ?? [];
  return entries.map((entry) => {
    const [, kind = "", name = ""] = /^ ?([^:]*):(.*)$/s.exec(entry) ?? [];
    try {
      return { kind, name: name.startsWith('"') ? JSON.parse(name) : name };
    } catch {
      throw codedError(SyntaxError, "ERR_TLS_CERT_ALTNAME_FORMAT", "Invalid subject alternative name string");
    }
  });
}

/**
 * Only ASCII is folded: some other letters have an ASCII letter for their lower case.
 * @param {string} name
 * @returns {string[]}
 */
function labelsOf(name) {
  return name.replace(/\.$/, "").replace(/[A-Z]+/g, (letters) => letters.toLowerCase()).split(".");
}

/**
 * @param {string} host
 * @param {string} pattern Its first label may hold one "*", if two more follow and it is no punycode.
 * @returns {boolean}
 */
function matchesName(host, pattern) {
  const [label, ...parents] = labelsOf(host);
  const [first, ...rest] = labelsOf(pattern);
  if (![first, ...rest].every((each) => /^[!-\x7f]+$/.test(each))) return false;
  if (parents.length !== rest.length || parents.some((each, index) => each !== rest[index])) return false;
  const pieces = first.split("*");
  if (pieces.length === 1 || first.includes("xn--")) return label === first;
  if (pieces.length > 2 || rest.length < 2 || label === "") return false;
  return label.length >= first.length - 1 && label.startsWith(pieces[0]) && label.endsWith(pieces[1]);
}

/**
 * @param {string} text
 * @returns {string | undefined} The one spelling of an IP address.
 */
function usualAddress(text) {
  return require("internal/net/socket_address").parse(text, `ipv${isIP(text)}`)?.address;
}

/**
 * @param {string} host
 * @param {Record<string, any>} certificate
 * @returns {string | undefined}
 */
function findMismatch(host, { subject, subjectaltname }) {
  const alternatives = parseAlternativeNames(subjectaltname ?? "");
  const namesOf = (/** @type {string} */ wanted) =>
    alternatives.filter(({ kind }) => kind === wanted).map(({ name }) => name);
  if (isIP(host)) {
    const addresses = namesOf("IP Address").map(usualAddress);
    if (addresses.includes(usualAddress(host) ?? host)) return undefined;
    return `IP: ${host} is not in the cert's list: ${addresses.join(", ")}`;
  }
  const matches = (/** @type {string} */ pattern) => matchesName(host, pattern);
  const names = namesOf("DNS");
  if (names.length > 0) {
    return names.some(matches) ? undefined : `Host: ${host}. is not in the cert's altnames: ${subjectaltname}`;
  }
  if (!subject?.CN) return "Cert does not contain a DNS name";
  return [subject.CN].flat().some(matches) ? undefined : `Host: ${host}. is not cert's CN: ${subject.CN}`;
}

/**
 * @param {unknown} hostname
 * @param {Record<string, any>} cert
 * @returns {Error | undefined}
 */
exports.checkServerIdentity = function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, "");
  const reason = findMismatch(host, cert);
  if (reason === undefined) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  return Object.assign(codedError(Error, "ERR_TLS_CERT_ALTNAME_INVALID", message), { reason, host, cert });
};
