// node:tls: its defaults. Many packages load it and never use it, so the rest loads on first use.
"use strict";

const { hasFlag } = require("internal/flags");
const { defineLazyExports } = require("internal/lazy");

const LONGEST_PROTOCOL = 255;
// Of several flags, the most permissive wins.
const leastVersion = ["1.0", "1.1", "1.2", "1.3"].find((each) => hasFlag(`--tls-min-v${each}`)) ?? "1.2";

/**
 * @param {string[]} protocols
 * @returns {Buffer} ALPN's wire format: each name after its length.
 */
function encodeProtocols(protocols) {
  const { Buffer } = require("buffer");
  const parts = protocols.flatMap((name, index) => {
    const bytes = Buffer.from(name);
    if (bytes.length <= LONGEST_PROTOCOL) return [Buffer.of(bytes.length), bytes];
    const message =
      `The byte length of the protocol at index ${index} exceeds the maximum length. ` +
      `It must be <= ${LONGEST_PROTOCOL}. Received ${bytes.length}`;
    throw require("internal/errors").codedError(RangeError, "ERR_OUT_OF_RANGE", message);
  });
  return Buffer.concat(parts);
}

Object.assign(exports, {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: require("internal/tls/default_ciphers").defaultCipherList,
  DEFAULT_ECDH_CURVE: "auto",
  DEFAULT_MIN_VERSION: leastVersion === "1.0" ? "TLSv1" : `TLSv${leastVersion}`,
  DEFAULT_MAX_VERSION: hasFlag("--tls-max-v1.2") && !hasFlag("--tls-max-v1.3") ? "TLSv1.2" : "TLSv1.3",

  /**
   * @param {unknown} protocols Names, or bytes that are in wire format already.
   * @param {{ALPNProtocols?: Buffer}} target
   */
  convertALPNProtocols(protocols, target) {
    if (Array.isArray(protocols)) target.ALPNProtocols = encodeProtocols(protocols);
    else if (ArrayBuffer.isView(protocols)) {
      const { buffer, byteOffset, byteLength } = protocols;
      target.ALPNProtocols = require("buffer").Buffer.from(new Uint8Array(buffer, byteOffset, byteLength));
    }
  },

  /**
   * @param {object | Function} [options]
   * @param {Function} [listener]
   */
  createServer(options, listener) {
    return new (require("internal/tls/server").Server)(options, listener);
  },
});
Object.defineProperty(exports, "rootCertificates", {
  enumerable: true,
  get: () => require("internal/tls/roots").getCACertificates("bundled"),
});
defineLazyExports(exports, "internal/tls/roots", ["getCACertificates", "setDefaultCACertificates"]);
defineLazyExports(exports, "internal/tls/identity", ["checkServerIdentity"]);
defineLazyExports(exports, "internal/tls/secure_context", ["SecureContext", "createSecureContext", "getCiphers"]);
defineLazyExports(exports, "internal/tls/socket", ["TLSSocket"]);
defineLazyExports(exports, "internal/tls/server", ["Server"]);
defineLazyExports(exports, "internal/tls/connect", ["connect"]);
