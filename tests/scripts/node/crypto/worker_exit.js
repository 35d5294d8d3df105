// A thread may end while the thread pool still works for it.
// gc-stress: 2000
const assert = require("node:assert");
const { generateKeyPairSync, pbkdf2 } = require("node:crypto");
const { Worker, isMainThread, parentPort, workerData } = require("node:worker_threads");
const { gzip } = require("node:zlib");

if (isMainThread) {
  const { privateKey } = generateKeyPairSync("ed25519");
  const worker = new Worker(__filename, { workerData: privateKey });
  process.exitCode = 1;
  worker.once("message", async (key) => {
    assert.ok(key.equals(privateKey));
    assert.strictEqual(await worker.terminate(), 1);
    process.exitCode = 0;
  });
} else {
  const derive = () => pbkdf2("password", "salt", 50000, 32, "sha256", derive);
  const compress = () => gzip(Buffer.alloc(1 << 20), compress);
  derive();
  compress();
  parentPort.postMessage(workerData);
}
