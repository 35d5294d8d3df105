// Deflate and gzip: whole, streamed, flushed and broken.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const zlib = require("node:zlib");
const { Readable } = require("node:stream");
const { text } = require("node:stream/consumers");

const sample = "héllo ".repeat(20000);
for (const [pack, unpack] of [["deflate", "inflate"], ["deflateRaw", "inflateRaw"], ["gzip", "gunzip"], ["deflate", "unzip"]]) {
  const packed = zlib[`${pack}Sync`](sample, { level: 9 });
  record(packed.length < 1000, `${zlib[`${unpack}Sync`](packed)}` === sample);
}
const gzipped = Buffer.from("H4sIAAAAAAAAA8vIBACsKpPYAgAAAA==", "base64");
const dictionary = Buffer.from("héllo");
record(`${zlib.gunzipSync(Buffer.concat([gzipped, gzipped, Buffer.alloc(3)]))}`, zlib.crc32("hi"));
record(`${zlib.inflateSync(zlib.deflateSync("héllo", { dictionary }), { dictionary })}`);
for (const action of [
  () => zlib.gunzipSync(gzipped.subarray(0, 15)), () => zlib.inflateSync("not deflate"), () => zlib.inflateSync(zlib.deflateSync("a", { dictionary })),
  () => zlib.gunzipSync(gzipped, { maxOutputLength: 1 }),
]) {
  record.attempt(action);
}

(async () => {
  record((await text(Readable.from([sample, "end"]).pipe(zlib.createGzip()).pipe(zlib.createGunzip()))) === `${sample}end`);
  const deflate = zlib.createDeflateRaw();
  deflate.write("so far");
  await new Promise((resolve) => deflate.flush(resolve));
  record(`${zlib.inflateRawSync(deflate.read(), { finishFlush: zlib.constants.Z_SYNC_FLUSH })}`, deflate.bytesWritten);
  await text(zlib.createGunzip().end(gzipped.subarray(0, 15))).catch(record.error);
  zlib.gunzip(gzipped, record);
})();
