// Blob, TextDecoder, EventTarget, AbortSignal and DOMException.
// gc-stress: 500
const assert = require("node:assert");
const { resolveObjectURL } = require("node:buffer");
const { addAbortListener, getEventListeners } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");

test("a blob is cut across its parts, and keeps its own bytes", async () => {
  const bytes = Buffer.from("def");
  const blob = new Blob(["abc", bytes, new Blob(["ghi"])], { type: "Text/Plain" });
  bytes.fill(0);
  assert.strictEqual(await blob.slice(2, -2).text(), "cdefg");
  assert.strictEqual(resolveObjectURL(URL.createObjectURL(blob)).type, "text/plain");
  assert.strictEqual(await structuredClone(blob).text(), "abcdefghi");
  assert.throws(() => new Blob("abc"), { code: "ERR_INVALID_ARG_TYPE" });
});

test("a blob of a file fails once the file has changed", async (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "blob-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, "data");
  fs.writeFileSync(file, "first");
  const blob = await fs.openAsBlob(file);
  assert.strictEqual(await blob.slice(1, 3).text(), "ir");
  fs.writeFileSync(file, "changed");
  await assert.rejects(blob.text(), { name: "NotReadableError" });
});

test("labels mean what they do on the web", () => {
  assert.strictEqual(new TextDecoder(" Latin1 ").decode(Uint8Array.of(0x80)), "€");
  assert.strictEqual(new TextDecoder("sjis").encoding, "shift_jis");
  assert.throws(() => new TextDecoder("utf-32"), { code: "ERR_ENCODING_NOT_SUPPORTED" });
  const strict = new TextDecoder("utf-8", { fatal: true });
  assert.strictEqual(strict.decode(Buffer.from("\ufffd")), "\ufffd");
  assert.throws(() => strict.decode(Uint8Array.of(0xff)), { code: "ERR_ENCODING_INVALID_ENCODED_DATA" });
});

test("a passive listener cannot prevent the default", () => {
  const target = new EventTarget();
  target.addEventListener("go", (event) => event.preventDefault(), { passive: true, once: true });
  assert.strictEqual(target.dispatchEvent(new Event("go", { cancelable: true })), true);
  assert.deepStrictEqual(getEventListeners(target, "go"), []);
});

test("followers are aborted before any listener runs, and cleaning up cannot be stopped", () => {
  const controller = new AbortController();
  const follower = AbortSignal.any([AbortSignal.any([controller.signal])]);
  const seen = [];
  controller.signal.addEventListener("abort", (event) => {
    seen.push(follower.reason);
    event.stopImmediatePropagation();
  });
  addAbortListener(controller.signal, () => seen.push("cleaned"));
  controller.abort("why");
  assert.deepStrictEqual(seen, ["why", "cleaned"]);
});

test("a DOMException is an error, and survives a clone", () => {
  const copy = structuredClone(new DOMException("late", "TimeoutError"));
  assert.deepStrictEqual(
    [copy instanceof DOMException, Error.isError(copy), copy.code, copy.message],
    [true, true, 23, "late"],
  );
});
