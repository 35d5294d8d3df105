// node:_tls_common, an old name of a part of node:tls.
"use strict";

require("internal/lazy").defineLazyExports(exports, "tls", ["SecureContext", "createSecureContext"]);

/**
 * Turns the lines "METHOD:LOCATION" of `infoAccess` into lists by method, along the whole chain.
 * @param {any} certificate
 * @returns {any}
 */
exports.translatePeerCertificate = function translatePeerCertificate(certificate) {
  if (!certificate) return null;
  const { issuerCertificate: issuer, infoAccess } = certificate;
  if (issuer != null && issuer !== certificate) certificate.issuerCertificate = translatePeerCertificate(issuer);
  if (typeof infoAccess !== "string") return certificate;
  certificate.infoAccess = Object.create(null);
  for (const [, method, location] of infoAccess.matchAll(/^([^\n:]*):(.*)$/gm)) {
    (certificate.infoAccess[method] ??= []).push(location.startsWith('"') ? JSON.parse(location) : location);
  }
  return certificate;
};
