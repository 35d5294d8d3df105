// --test: finding files, filters, reporters, coverage, snapshots and module mocks.
// gc-stress: 2000
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { makeProject } = require("../fixtures/project");

const prelude = `const { describe, test } = require("node:test");\n`;
const { folder, run } = makeProject({
  "lib.js": "exports.used = () => 1;\nexports.unused = () => {\n  return 2;\n};\n",
  "a.test.js": `${prelude} describe("outer", () => {
    test("one", () => void require("./lib").used());
    test("two", () => {});
  });`,
  "test/b.js": `${prelude} test("three", (t) => t.assert.equal(1, 2));`,
  "more/snapshot.js": `${prelude} test("shape", (t) => t.assert.snapshot({ text: "\`\${" }));`,
  "more/mock.js": `${prelude} test("mock", async (t) => {
    const mock = t.mock.module("../lib.js", { namedExports: { used: () => 9 } });
    t.assert.deepEqual([require("../lib.js").used(), (await import("../lib.js")).used()], [9, 9]);
    mock.restore();
    t.assert.equal(require("../lib.js").used(), 1);
  });`,
  "more/dies.js": `${prelude} describe("open", () => test("exits", () => process.exit(3)));`,
});
const results = (...words) => run("--test", "--test-reporter=tap", ...words).stdout.match(/(?:not )?ok \d+ - \w+/g);

assert.deepEqual(results(), ["ok 1 - one", "ok 2 - two", "ok 1 - outer", "not ok 2 - three"]);
assert.deepEqual(results("--test-isolation=none", "--test-name-pattern=outer two"), ["ok 1 - two", "ok 1 - outer"]);
assert.deepEqual(results("--test-shard=2/2"), ["not ok 1 - three"]);
assert.deepEqual(results("--test-skip-pattern=one", "*.test.js"), ["ok 1 - two", "ok 1 - outer"]);
assert.match(
  run("--test", "--test-reporter=junit").stdout,
  /<testcase name="three".*\n\s*<failure type="testCodeFailure"/,
);
assert.match(run("--test", "absent.js").stderr, /^Could not find/);
assert.equal(run("--test", "more/dies.js").status, 1);

const covered = run("--test", "--experimental-test-coverage", "--test-coverage-lines=90", "a.test.js");
assert.match(covered.stdout, /lib\.js +\| +75\.00 \| +100\.00 \| +50\.00 \| 3\n/);
assert.equal(covered.status, 1);

assert.equal(run("more/snapshot.js").status, 1);
assert.equal(run("--test", "--test-update-snapshots", "more/snapshot.js").status, 0);
assert.match(fs.readFileSync(`${folder}/more/snapshot.js.snapshot`, "utf8"), /^exports\[`shape 1`\]/);
assert.equal(run("more/snapshot.js").status, 0);
assert.deepEqual(results("--experimental-test-module-mocks", "more/mock.js"), ["ok 1 - mock"]);

// The debugger's port is for the test file's process alone.
assert.equal(run("--test", "--inspect=127.0.0.1:0", "a.test.js").stderr.match(/Debugger listening/g).length, 1);
