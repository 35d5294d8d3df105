// The newer parts of node:util.
const assert = require("node:assert");
const util = require("node:util");

const mime = new util.MIMEType(' Text/HTML; Charset="a \\"b"; charset=c; empty=');
assert.strictEqual(`${mime}`, 'text/html;charset="a \\"b"');
assert.throws(() => new util.MIMEType("text"), { code: "ERR_INVALID_MIME_SYNTAX" });
assert.throws(() => mime.params.set("a b", "c"), { code: "ERR_INVALID_MIME_SYNTAX" });

const env = '# A="open\nexport B = two # note\nC="x\\ny"\nD=\'line\nmore\'\nE="lone\nnothing\nF=';
assert.deepStrictEqual({ ...util.parseEnv(env) }, { B: "two", C: "x\ny", D: "line\nmore", E: '"lone', F: "" });
assert.throws(() => util.parseEnv(null), { code: "ERR_INVALID_ARG_TYPE" });

assert.strictEqual(util.diff("abc", "axc").join(" "), "0,a 1,b -1,x 0,c");
assert.throws(() => util.diff([1], []), { code: "ERR_INVALID_ARG_TYPE" });

const always = { validateStream: false };
const inner = util.styleText("blue", "b", always);
assert.strictEqual(util.styleText("red", `a${inner}c`, always), "\x1b[31ma\x1b[34mb\x1b[31mc\x1b[39m");
assert.throws(() => util.styleText("plaid", "a"), { code: "ERR_INVALID_ARG_VALUE" });

assert.strictEqual(util.getSystemErrorMessage(-2), "no such file or directory");
assert.strictEqual(util.isString, undefined);

class Point {
  get size() {
    return 2;
  }
}
assert.strictEqual(util.inspect(new Point(), { showHidden: true, getters: true }), "Point { [size]: [Getter: 2] }");
const recursive = Object.assign(new Error("deep"), { stack: `Error: deep${"\n    at f (/a.js:1:1)".repeat(12)}` });
assert.match(util.inspect(recursive), /a\.js:1:1\)\n {4}\.\.\. collapsed 11 duplicate lines/);
