// What Node 24 has changed in streams since the version that readable-stream follows.
// gc-stress: 500
const assert = require("node:assert");
const { once } = require("node:events");
const stream = require("node:stream");
const { text } = require("node:stream/consumers");
const { finished, pipeline } = require("node:stream/promises");
const { test } = require("node:test");

const { Duplex, PassThrough, Readable, Writable } = stream;

test("defaults and chunks", async () => {
  assert.strictEqual(new Readable().readableHighWaterMark, 65536);
  assert.throws(() => new Writable({ defaultEncoding: "nope" }), { code: "ERR_UNKNOWN_ENCODING" });
  assert.throws(() => new PassThrough().write(5), { code: "ERR_INVALID_ARG_TYPE", message: /TypedArray, or DataView/ });
  assert.strictEqual(await text(new PassThrough().end(new Uint16Array([0x6968]))), "hi");
});

test("a write that is taken at once asks for no drain, and reports null", async () => {
  const sink = new Writable({ highWaterMark: 1, write: (_chunk, _encoding, done) => done() });
  const { promise, resolve } = Promise.withResolvers();
  assert.strictEqual(sink.write("long", resolve), true);
  assert.strictEqual(await promise, null);
});

test("finished waits for the last write of a Duplex", async () => {
  const written = [];
  const duplex = new Duplex({
    write: (chunk, _encoding, done) => setImmediate(() => done(void written.push(`${chunk}`))),
  });
  await finished(duplex.end("last"), { readable: false });
  assert.deepStrictEqual(written, ["last"]);
});

test("a failed pipeline has closed its streams", async () => {
  const source = new Readable({ read: () => source.destroy(new Error("broken")) });
  const sink = new Writable({ destroy: (_error, done) => setImmediate(done) });
  await assert.rejects(pipeline(source, sink), /broken/);
  assert.strictEqual(sink.closed, true);
  await assert.rejects(pipeline(Readable.from(["a"]), sink), { code: "ERR_STREAM_UNABLE_TO_PIPE" });
});

test("a chunk that the destination refuses fails the destination", async () => {
  const source = Readable.from([{}]);
  const [error] = await once(source.pipe(new PassThrough()), "error");
  assert.strictEqual(error.code, "ERR_INVALID_ARG_TYPE");
  assert.strictEqual(source.listenerCount("data"), 0);
});

test("duplexPair", async () => {
  const [left, right] = stream.duplexPair();
  left.end("ping");
  assert.strictEqual(await text(right), "ping");
});
