// X509Certificate, on a self-signed certificate with a name that tries to pass for two.
const assert = require("node:assert");
const { X509Certificate, generateKeyPairSync } = require("node:crypto");

const PEM = `-----BEGIN CERTIFICATE-----
MIIBvDCCAWKgAwIBAgICAQIwCgYIKoZIzj0EAwIwMzEMMAoGA1UECgwDb25lMQww
CgYDVQQKDAN0d28xFTATBgNVBAMMDGV4YW1wbGUudGVzdDAgFw0yNjEyMzExMzMw
MzFaGA8yMTI2MTIwNzEzMzAzMVowMzEMMAoGA1UECgwDb25lMQwwCgYDVQQKDAN0
d28xFTATBgNVBAMMDGV4YW1wbGUudGVzdDBZMBMGByqGSM49AgEGCCqGSM49AwEH
A0IABFSkpOSq6uC8dINYHcHSf5BtOVFUIiOmbN2lJ64OvItaaYmzKWsFA5Jb2sZE
fh3nbO4o8dVAmJapVj9zANA/us+jZDBiMDMGA1UdEQQsMCqCDiouZXhhbXBsZS50
ZXN0ghJhLnRlc3QsIEROUzpiLnRlc3SHBH8AAAEwDAYDVR0TBAUwAwEB/zAdBgNV
HQ4EFgQUmEwygSTrjTWY3FKcqB1/5IGXiEQwCgYIKoZIzj0EAwIDSAAwRQIgPyA6
oDYYJ4CrK/jDgBmQ0o182tCtwDD7ZFNZkfKtuRACIQCS63z/R8mGkh0J016h9Hgn
bFsg/biZg2JO3CsU4V1eTA==
-----END CERTIFICATE-----
`;

const certificate = new X509Certificate(PEM);
assert.strictEqual(certificate.subject, "O=one\nO=two\nCN=example.test");
assert.strictEqual(
  certificate.subjectAltName,
  'DNS:*.example.test, DNS:"a.test\\u002c DNS:b.test", IP Address:127.0.0.1',
);
assert.strictEqual(certificate.serialNumber, "0102");
assert.strictEqual(certificate.validToDate - certificate.validFromDate, 36500 * 24 * 3600 * 1000);
assert.strictEqual(certificate.checkHost("www.example.test"), "*.example.test");
assert.strictEqual(certificate.checkHost("www.example.test", { wildcards: false }), undefined);
assert.strictEqual(certificate.checkHost("b.test"), undefined);
assert.strictEqual(certificate.checkIP("127.0.0.1"), "127.0.0.1");
assert.throws(() => certificate.checkIP("local"), { code: "ERR_INVALID_ARG_VALUE" });
assert.strictEqual(certificate.checkIssued(certificate), true);
assert.strictEqual(certificate.verify(certificate.publicKey), true);
assert.strictEqual(certificate.verify(generateKeyPairSync("ec", { namedCurve: "P-256" }).publicKey), false);
assert.strictEqual(new X509Certificate(certificate.raw).toString(), PEM);
assert.strictEqual(structuredClone(certificate).fingerprint256, certificate.fingerprint256);

const { subject, nistCurve, bits, ca } = certificate.toLegacyObject();
assert.deepStrictEqual([subject.O, nistCurve, bits, ca], [["one", "two"], "P-256", 256, true]);
