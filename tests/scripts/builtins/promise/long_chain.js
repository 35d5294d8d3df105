// Neither settling nor collecting a long chain recurses.
// gc-stress: 20000
const assert = require("node:assert");
let promise = Promise.resolve(0);
for (let step = 0; step < 200000; step++) promise = promise.then((count) => count + 1);
let result;
promise.then((count) => (result = count));
process.on("exit", () => assert.strictEqual(result, 200000));
