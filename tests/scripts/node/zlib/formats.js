// Each format whole and as a stream, with its options and with bad data.
// gc-stress: 500
const assert = require("node:assert");
const { Readable } = require("node:stream");
const { buffer } = require("node:stream/consumers");
const { promisify } = require("node:util");
const zlib = require("node:zlib");

const { constants } = zlib;
const text = Buffer.from(Array.from({ length: 30000 }, (_, index) => index).join());
const PAIRS = [
  ["Deflate", "Inflate"],
  ["DeflateRaw", "InflateRaw"],
  ["Gzip", "Unzip"],
  ["BrotliCompress", "BrotliDecompress", { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } }],
  ["ZstdCompress", "ZstdDecompress"],
];
const verb = (name) => name[0].toLowerCase() + name.slice(1);
const inPieces = (bytes) => Readable.from([bytes.subarray(0, 1), bytes.subarray(1, 100), bytes.subarray(100)]);

const dictionary = Buffer.from("the quick brown fox");
const primed = zlib.deflateSync(dictionary, { dictionary });
assert.deepStrictEqual(zlib.inflateSync(primed, { dictionary }), dictionary);
assert.throws(() => zlib.inflateSync(primed), { code: "Z_NEED_DICT", message: "Missing dictionary" });
assert.strictEqual(
  `${zlib.gunzipSync(Buffer.concat([zlib.gzipSync("a"), zlib.gzipSync("b"), Buffer.alloc(2)]))}`,
  "ab",
);
assert.throws(() => zlib.brotliDecompressSync("this is not Brotli"), { code: /^ERR__ERROR_FORMAT_/ });
assert.throws(() => zlib.zstdDecompressSync("this is not zstd"), { code: "ZSTD_error_prefix_unknown" });
assert.throws(() => zlib.gunzipSync(zlib.gzipSync(text).subarray(0, 99)), { code: "Z_BUF_ERROR" });
assert.strictEqual(zlib.deflateSync(text, { info: true }).engine.bytesWritten, text.length);

process.exitCode = 1;
(async () => {
  for (const [there, back, options] of PAIRS) {
    const packed = await promisify(zlib[verb(there)])(text, options);
    const unpack = zlib[`${verb(back)}Sync`];
    assert.ok(packed.length < text.length);
    assert.ok(unpack(packed, { maxOutputLength: text.length }).equals(text));
    assert.throws(() => unpack(packed, { maxOutputLength: text.length - 1 }), { code: "ERR_BUFFER_TOO_LARGE" });
    const piped = inPieces(text)
      .pipe(new zlib[there](options))
      .pipe(new zlib[back]({ chunkSize: 1000 }));
    assert.ok((await buffer(piped)).equals(text));
  }

  const deflate = zlib.createDeflate({ level: 9 });
  const output = buffer(deflate);
  deflate.write(text);
  await new Promise((resolve) => deflate.params(0, constants.Z_DEFAULT_STRATEGY, resolve));
  deflate.end(text);
  assert.ok((await output).length > text.length);
  assert.ok(zlib.inflateSync(await output).equals(Buffer.concat([text, text])));

  // A listener for 'data' may reset its stream.
  const inflate = zlib.createInflateRaw();
  const pieces = [];
  inflate.on("data", (piece) => (pieces.push(`${piece}`), inflate.reset()));
  for (const word of ["one", "two"]) await new Promise((resolve) => inflate.write(zlib.deflateRawSync(word), resolve));
  assert.deepStrictEqual(pieces, ["one", "two"]);

  // A stream may be closed while the thread pool works for it.
  const gzip = zlib.createGzip();
  gzip.write(text);
  await new Promise((resolve) => gzip.close(resolve));
  assert.strictEqual(gzip.destroyed, true);
  process.exitCode = 0;
})();
