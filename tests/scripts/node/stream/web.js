// Web streams, and their use together with Node's.
// gc-stress: 500
const assert = require("node:assert");
const { Duplex, PassThrough, Readable, Writable, isDisturbed } = require("node:stream");
const { text } = require("node:stream/consumers");
const { finished, pipeline } = require("node:stream/promises");
const { test } = require("node:test");
const { inspect } = require("node:util");

test("errors have Node's codes", () => {
  const stream = new ReadableStream();
  stream.getReader();
  assert.throws(() => stream.getReader(), { name: "TypeError", code: "ERR_INVALID_STATE" });
  assert.throws(() => ReadableStream.from({}), { code: "ERR_ARG_NOT_ITERABLE" });
  assert.throws(() => Readable.fromWeb({}), { code: "ERR_INVALID_ARG_TYPE" });
  assert.strictEqual(inspect(stream), "ReadableStream { locked: true, state: 'readable', supportsBYOB: false }");
});

test("finished watches a stream without locking it", async () => {
  const stream = ReadableStream.from(["a"]);
  const ending = finished(stream);
  assert.strictEqual(isDisturbed(stream), false);
  assert.strictEqual(await text(stream), "a");
  await ending;
  await assert.rejects(finished(new ReadableStream({ pull: (control) => control.error(new Error("bad")) })), /bad/);
});

test("data and errors cross both ways", async () => {
  const written = [];
  const sink = Writable.fromWeb(new WritableStream({ write: (chunk) => void written.push(`${chunk}`) }));
  await pipeline(Readable.from(["a", "b"]), Duplex.fromWeb(Duplex.toWeb(new PassThrough())), sink);
  assert.strictEqual(written.join(""), "ab");
  const broken = new Readable({ read: () => broken.destroy(new Error("broken")) });
  await assert.rejects(text(Readable.fromWeb(Readable.toWeb(broken))), /broken/);
});

test("text and compression", async () => {
  const stages = [
    new TextEncoderStream(),
    new CompressionStream("gzip"),
    new DecompressionStream("gzip"),
    new TextDecoderStream(),
  ];
  const halves = ReadableStream.from(["a\ud83d", "\ude00b"]);
  assert.strictEqual(await text(stages.reduce((from, stage) => from.pipeThrough(stage), halves)), "a😀b");
  await assert.rejects(text(new Blob(["not gzip"]).stream().pipeThrough(new DecompressionStream("gzip"))), TypeError);
  assert.throws(() => new CompressionStream("zip"), { code: "ERR_INVALID_ARG_VALUE" });
});

test("a transferred stream carries its chunks", async () => {
  const source = ReadableStream.from(["a", "b"]);
  assert.strictEqual(await text(structuredClone(source, { transfer: [source] })), "ab");
  const { readable, writable } = new TransformStream();
  const writing = ReadableStream.from(["c", "d"]).pipeTo(structuredClone(writable, { transfer: [writable] }));
  assert.strictEqual(await text(readable), "cd");
  await writing;
  assert.throws(() => structuredClone(new ReadableStream()), { name: "DataCloneError" });
});

test("a reader fills a Buffer without a warning", async (context) => {
  const warn = context.mock.method(process, "emitWarning");
  const { value } = await new Blob(["abc"]).stream().getReader({ mode: "byob" }).read(Buffer.alloc(2));
  assert.deepStrictEqual(value, Buffer.from("ab"));
  assert.strictEqual(warn.mock.callCount(), 0);
});
