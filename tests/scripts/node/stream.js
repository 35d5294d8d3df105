// The order of a stream's events, back pressure, errors, pipelines and iteration.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const { Duplex, PassThrough, Readable, Transform, Writable, compose, promises } = require("node:stream");
const { text } = require("node:stream/consumers");

const EVENTS = ["pause", "resume", "end", "drain", "prefinish", "finish", "pipe", "unpipe", "close"];
function trace(name, stream) {
  for (const event of EVENTS) stream.on(event, () => record(name, event));
  stream.on("error", (error) => record(name, "error", error.code ?? error.message));
  return new Promise((resolve) => stream.on("close", () => setImmediate(resolve)));
}
const counting = (limit, count = 0) => new Readable({ highWaterMark: 2, read() { this.push(count < limit ? `${count++}` : null); } });
const slow = (options) => new Writable({ highWaterMark: 2, write: (chunk, _, done) => record("wrote", `${chunk}`) ?? setImmediate(done), ...options });
const upper = () => new Transform({ transform: (chunk, _, done) => done(null, `${chunk}`.toUpperCase()), flush: (done) => done(null, "!") });

(async () => {
  let sink = slow();
  await trace("sink", counting(5).pipe(sink));

  sink = slow({ construct: (done) => setImmediate(done), writev: (chunks, done) => record(chunks.length) ?? done(), final: (done) => record("final") ?? done() });
  record(sink.write("a"), sink.write("b", () => record("callback")), sink.writableLength);
  sink.end("c", () => record("ended"));
  await trace("batch", sink);

  sink = slow().end();
  sink.write("late", (error) => record(error.code));
  await trace("late", sink);
  record.attempt(() => slow().write(1));

  const source = new Readable({ read() {}, encoding: "utf8" });
  source.on("readable", () => record("readable", source.read(2), source.read()));
  source.push(Buffer.from([0x61, 0x62, 0x63, 0xc3]));
  setImmediate(() => source.push(Buffer.from([0xa9])) && source.push(null));
  await trace("paused", source);

  record(await text(Readable.from(["a", "b"]).pipe(upper())), await text(compose(Readable.from(["c"]), upper(), new PassThrough())));
  record(await promises.pipeline(counting(3), async function* (chunks) { for await (const chunk of chunks) yield [...chunk].length; }, (chunks) => Readable.from(chunks).reduce((a, b) => a + b)));
  const [endless, failing] = [counting(Infinity), new Writable({ write: (_, __, done) => done(new Error("full")) })];
  await promises.pipeline(endless, upper(), failing).catch(record.error);
  record(endless.destroyed, failing.errored.message);
  await promises.finished(new PassThrough().destroy()).catch(record.error);

  const left = counting(Infinity);
  for await (const _ of left) break;
  record(left.destroyed, await Readable.from([1, 2, 3, 4]).filter((n) => n > 1).map(async (n) => n * 2, { concurrency: 2 }).take(2).toArray());
  record(new Duplex() instanceof Writable, new Writable() instanceof Duplex, new Duplex({ readable: false }).readable);
})();
