// node:crypto. Each part loads on first use, since most programs want one hash or some random bytes.
"use strict";

const { defineLazy, defineLazyExports } = require("internal/lazy");

const PARTS = {
  hash: "createHash createHmac hash getHashes Hash Hmac",
  random: "randomBytes randomFill randomFillSync randomInt randomUUID randomUUIDv7",
  derivation: "pbkdf2 pbkdf2Sync scrypt scryptSync hkdf hkdfSync argon2 argon2Sync",
  cipher: "createCipheriv createDecipheriv getCiphers getCipherInfo Cipheriv Decipheriv",
  key_object: "createSecretKey KeyObject",
  key_encoding: "createPublicKey createPrivateKey",
  key_generation: "generateKey generateKeySync generateKeyPair generateKeyPairSync",
  signature: "createSign createVerify sign verify Sign Verify",
  public_key: "publicEncrypt privateDecrypt privateEncrypt publicDecrypt encapsulate decapsulate diffieHellman",
  diffie_hellman: "createDiffieHellman createDiffieHellmanGroup getDiffieHellman DiffieHellman DiffieHellmanGroup",
  ecdh: "createECDH getCurves ECDH",
  primes: "generatePrime generatePrimeSync checkPrime checkPrimeSync",
  x509: "X509Certificate",
  spkac: "Certificate",
  settings: "constants getFips setFips setEngine secureHeapUsed",
  common: "timingSafeEqual",
  "web/crypto": "webcrypto subtle getRandomValues",
};

for (const [part, names] of Object.entries(PARTS)) {
  defineLazyExports(exports, `internal/crypto/${part}`, names.split(" "), true);
}

for (const name of ["pseudoRandomBytes", "prng", "rng"]) {
  const load = () => {
    const { randomBytes } = require("internal/crypto/random");
    if (!require("internal/flags").wantsPendingDeprecations()) return randomBytes;
    return require("util").deprecate(randomBytes, `crypto.${name} is deprecated.`, "DEP0115");
  };
  defineLazy(exports, name, load, false);
}

Object.defineProperty(exports, "fips", {
  get: () => require("internal/crypto/settings").getFips(),
  set(value) {
    require("internal/crypto/settings").setFips(value);
  },
});
