// No operation loses what a file holds: not an aborted write, a copy onto itself, an odd name or an early close.
// gc-stress: 500
const assert = require("node:assert");
const { once } = require("node:events");
const fs = require("node:fs");

require("./fixtures/scratch")(async () => {
  const read = (file) => fs.readFileSync(file, "utf8");
  fs.writeFileSync("file", "precious");
  await assert.rejects(fs.promises.writeFile("file", "new", { signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.throws(() => fs.writeFileSync("file", 5), { code: "ERR_INVALID_ARG_TYPE" });
  fs.symlinkSync("file", "link");
  fs.linkSync("file", "twin");
  for (const source of ["link", "twin", "./file"])
    assert.throws(() => fs.cpSync(source, "file"), { code: "ERR_FS_CP_EINVAL" });
  assert.strictEqual(read("file"), "precious");

  fs.mkdirSync("odd");
  const names = [[0xe8], [0xe9], [0xed, 0xb3, 0xa8]].map((bytes) => Buffer.from([0x61, ...bytes]));
  const inOdd = (name) => Buffer.concat([Buffer.from("odd/"), name]);
  names.forEach((name, index) => fs.writeFileSync(inOdd(name), `${index}`));
  assert.deepStrictEqual(fs.readdirSync("odd", "buffer").sort(Buffer.compare), names);
  assert.deepStrictEqual(names.map(inOdd).map(read), ["0", "1", "2"]);
  assert.strictEqual(fs.existsSync("odd/a\udce8"), false);
  fs.rmSync("odd", { recursive: true });
  assert.strictEqual(fs.existsSync("odd"), false);

  const handle = await fs.promises.open("file");
  const [text] = await Promise.all([handle.readFile("utf8"), handle.close()]);
  assert.deepStrictEqual([text, handle.fd], ["precious", -1]);
  await assert.rejects(handle.stat(), { code: "EBADF" });

  const stream = fs.createWriteStream("ordered");
  stream.on("open", () => {
    stream.write("first ");
    process.nextTick(() => stream.end("second"));
  });
  await once(stream, "close");
  assert.strictEqual(read("ordered"), "first second");

  const blob = await fs.openAsBlob("ordered");
  assert.strictEqual(await blob.slice(6).text(), "second");
  fs.appendFileSync("ordered", "!");
  await assert.rejects(blob.text(), { name: "NotReadableError" });
});
