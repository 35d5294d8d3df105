// A trace names each frame as V8 does.
const assert = require("node:assert");

const frames = (error) => error.stack.split("\n").slice(1).map((line) => line.replace(__filename, "FILE"));
const names = (error, count) => frames(error).slice(0, count).map((line) => line.replace(/^ {4}at | ?\(?FILE.*/g, ""));
function make() {
  return new Error("made");
}
assert.strictEqual(make().stack.split("\n")[0], "Error: made");
assert.strictEqual(frames(make())[0], "    at make (FILE:7:10)");

class Shop {
  constructor() {
    this.error = make();
  }
  open() {
    return [0].map(() => make.call(undefined))[0];
  }
  get door() {
    return make();
  }
}
assert.deepStrictEqual(names(new Shop().error, 2), ["make", "new Shop"]);
assert.deepStrictEqual(names(new Shop().open(), 4), ["make", "", "Array.map (<anonymous>)", "Shop.open"]);
assert.match(names(new Shop().door, 2)[1], /^get door/);
assert.deepStrictEqual(names({ other: make }.other(), 1), ["Object.make [as other]"]);

class Custom extends Error {}
function custom() {
  return new Custom();
}
assert.deepStrictEqual(names(custom(), 1), ["custom"]);

Error.stackTraceLimit = 1;
assert.strictEqual(frames(make()).length, 1);
Error.stackTraceLimit = 0;
assert.strictEqual(make().stack, "Error: made");
delete Error.stackTraceLimit;
assert.strictEqual(make().stack, undefined);
