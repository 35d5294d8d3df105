// A rejection that nothing handles is blamed on the test that caused it, not on the one that is running.
// gc-stress: 2000
const assert = require("node:assert/strict");
const { makeProject } = require("../fixtures/project");

const { run } = makeProject({
  "a.js": `const { test } = require("node:test");
    const pause = () => new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    test("early", () => void setImmediate(() => Promise.reject(new Error("late"))));
    test("innocent", pause);
    test("guilty", () => (Promise.reject(new Error("own")), pause()));`,
});
const { status, stdout } = run("--test-reporter=tap", "a.js");
assert.equal(status, 1);
assert.deepEqual(stdout.match(/^(?:not )?ok .*/gm), ["ok 1 - early", "ok 2 - innocent", "not ok 3 - guilty"]);
assert.match(stdout, /Test "early" at a\.js:3:5 generated asynchronous activity/);
