// captureStackTrace and prepareStackTrace, as libraries such as depd use them.
const assert = require("node:assert");

function callers() {
  const holder = {};
  const usual = Error.prepareStackTrace;
  Error.prepareStackTrace = (error, sites) => sites;
  Error.captureStackTrace(holder, callers);
  const sites = holder.stack;
  Error.prepareStackTrace = usual;
  return sites;
}
const tool = { use: function use() { return callers(); } };
const [site] = tool.use();
assert.deepStrictEqual(
  [site.getFileName(), site.getLineNumber(), site.getColumnNumber(), site.getFunctionName(), site.getTypeName()],
  [__filename, 13, 45, "use", "Object"],
);
assert.deepStrictEqual([site.isEval(), site.isNative(), site.isConstructor(), site.isToplevel()], [false, false, false, false]);
assert.strictEqual(site.getThis(), tool);
assert.strictEqual(String(site), `Object.use (${__filename}:13:45)`);

const plain = { name: "Named", message: "text" };
Error.captureStackTrace(plain);
assert.match(plain.stack, /^Named: text\n {4}at /);
assert.deepStrictEqual(Object.keys(plain), ["name", "message"]);
plain.stack = "mine";
assert.strictEqual(plain.stack, "mine");

const parent = new Error("parent");
const child = Object.create(parent);
assert.strictEqual(child.stack, parent.stack);
child.stack = "own";
assert.match(parent.stack, /^Error: parent/);
assert.match(Object.freeze(new Error("frozen")).stack, /^Error: frozen/);
assert.throws(() => Error.captureStackTrace(Object.freeze({})), TypeError);
assert.throws(() => Error.captureStackTrace(1), TypeError);

assert.strictEqual(new RangeError("a", { cause: 0 }).cause, 0);
assert.deepStrictEqual(new AggregateError(new Set([1, 2])).errors, [1, 2]);
