// A terminal's streams are sockets, and each has a mode of its own.
// gc-stress: 500
const assert = require("node:assert");
const fs = require("node:fs");
const net = require("node:net");
const tty = require("node:tty");

const open = () => fs.openSync("/dev/ptmx", "r+");
const [first, second] = [new tty.ReadStream(open()), new tty.ReadStream(open())];
assert.ok(first instanceof net.Socket);
assert.deepStrictEqual([first.setRawMode(true).isRaw, second.isRaw], [true, false]);
first.destroy();
second.destroy();

const output = new tty.WriteStream(open());
assert.ok(output instanceof net.Socket);
assert.deepStrictEqual(output.getWindowSize(), [0, 0]);
output.destroy();

assert.throws(() => new tty.ReadStream(-1), { code: "ERR_INVALID_FD" });
assert.throws(() => new tty.ReadStream(fs.openSync(__filename)), { code: "ERR_TTY_INIT_FAILED" });
