// util.format and the smaller helpers of node:util.
// gc-stress: 50
const record = require("./fixtures/transcript")(__filename);
const util = require("node:util");

record("%s %s %s %s %s", "a", -0, 1n, { a: { b: 1 } }, { toString: () => "own" });
record("%d %i %f %d %j %O %c|%% %x", "1.5", "2.7", "3.5x", {}, { a: 1 }, [1], "red");
record("%s and %s", Buffer.from("one"));
record("100%", 1, "rest", null, ["in"]);
record(1, "%s", 2);
record(Object.keys(util.types).filter((name) => util.types[name](new Uint8Array(1))).sort());
const { isDate, isRegExp, isPromise, isNativeError, isAsyncFunction, isGeneratorObject, isBoxedPrimitive, isArgumentsObject, isWeakMap } = util.types;
record(isDate(new Date()), isDate(Object.create(Date.prototype)), isRegExp(/a/), isPromise({ then() {} }), isNativeError(new TypeError()));
record(isAsyncFunction(async () => {}), isGeneratorObject((function* () {})()), isBoxedPrimitive(Object(1n)), isArgumentsObject(arguments), isWeakMap(new WeakMap()));
record(util.stripVTControlCharacters("\x1b[1;31mred\x1b[0m"), util.getSystemErrorName(-2), util.toUSVString("\ud800"));

const options = { verbose: { type: "boolean", short: "v" }, out: { type: "string", short: "o", multiple: true }, level: { type: "string", default: "1" } };
record(util.parseArgs({ args: ["-vofile", "--out=b", "--out", "c", "x", "--", "-v"], options, allowPositionals: true }));
for (const args of [["--nope"], ["--out"], ["--verbose=1"], ["x"]]) record.attempt(() => util.parseArgs({ args, options }));

function Base() {}
function Derived() {}
util.inherits(Derived, Base);
record(new Derived() instanceof Base, Derived.super_ === Base);
record.attempt(() => util.promisify(1));
util.promisify((a, done) => done(null, a + 1))(1).then(record);
util.callbackify(async () => Promise.reject(null))((error) => record(error.code, error.reason));
