// A web stream shows no fields and has no toJSON, by which HTTP clients tell it from a JSON body.
// gc-stress: 200
const assert = require("node:assert");

const transform = new TransformStream();
const [branch] = new ReadableStream().tee();
transform.writable.getWriter().write("chunk");
branch.getReader().read();
const bytes = new ReadableStream({ type: "bytes" });
for (const stream of [transform, transform.readable, transform.writable, branch, bytes]) {
  // Node gives some streams a `constructor` of their own.
  assert.deepStrictEqual(Object.keys(stream).filter((key) => key !== "constructor"), []);
  assert.strictEqual(stream.toJSON, undefined);
  assert.strictEqual(JSON.stringify(stream), "{}");
}
