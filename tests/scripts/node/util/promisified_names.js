// A function's own promise form has that function's name.
// gc-stress: 500
const assert = require("node:assert");
const { promisify } = require("node:util");

const functions = [require("node:fs").exists, require("node:http2").connect, require("node:child_process").exec];
assert.deepStrictEqual(functions.map((each) => promisify(each).name), ["exists", "connect", "exec"]);
