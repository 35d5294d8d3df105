// `typescope annotate`, and the two commands that compare: `check` and `diff`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { root } from "../support/suites.mjs";
import { project, typeErrors } from "../support/typings.mjs";

const DRIVER = "const lib = require('./lib'); lib.pad('a', 2); lib.size('a'); new lib.Bag().add(1); lib.tools.half(1);";
const BEFORE = `#!/usr/bin/env node
/**
 * Pads a text, größer.
 * @param {String} text - as it is
 * @returns the padded text
 */
function pad(text, width, fill) {
\treturn text.padEnd(width, fill);
}
class Bag {
\tconstructor() {
\t\tthis.items = [];
\t}
\t/** Adds one. */
\tadd(item) {
\t\tthis.items.push(item);
\t}
}
// eslint-disable-next-line no-var
var size = (text) => text.length;
module.exports = { pad, size, Bag, tools: { half: (n) => n / 2 } };`;
const AFTER = BEFORE.replace(" * @returns", " * @param {number} width\n * @param {unknown} [fill]\n * @returns {string}")
  .replace("\t\tthis.items =", "\t\t/** @type {number[]} */\n$&")
  .replace("/** Adds one. */", "/**\n\t * Adds one.\n\t * @param {number} item\n\t */")
  .replace("// eslint", "/**\n * @param {string} text\n * @returns {number}\n */\n$&")
  .replace("(n) =>", "/** @param {number} n @returns {number} */ $&");

const variants = {
  plain: (text) => text,
  "CRLF and a BOM": (text) => `\uFEFF${text.slice(text.indexOf("\n") + 1).replaceAll("\n", "\r\n")}`,
};
for (const [name, save] of Object.entries(variants)) {
  test(`comments, layout and mode are kept, and a second run changes nothing: ${name}`, async (t) => {
    const { typescope, read, write, folder } = await project(t, { "my app/run.js": DRIVER, "my app/lib.js": save(BEFORE) });
    const { stdout } = await typescope("annotate", "p.json");
    assert.equal(read("my app/lib.js"), save(BEFORE));
    execFileSync("git", ["apply"], { cwd: folder, input: stdout, stdio: "pipe" });
    assert.equal(read("my app/lib.js"), save(AFTER));

    write("my app/lib.js", save(BEFORE));
    fs.chmodSync(path.join(folder, "my app/lib.js"), 0o750);
    for (const message of ["annotated 1 file", "nothing to add"]) {
      assert.equal((await typescope("annotate", "p.json", "--write")).stderr, `typescope: ${message}\n`);
      assert.equal(read("my app/lib.js"), save(AFTER));
    }
    assert.equal(fs.statSync(path.join(folder, "my app/lib.js")).mode & 0o777, 0o750);
    assert.equal((await typescope("check", "p.json")).status, 0);
  });
}

test("a changed function is skipped, and a file that would be damaged is refused", async (t) => {
  const { typescope, read, write } = await project(t, { "run.js": DRIVER, "lib.js": BEFORE });
  const change = (text) => `${text.replace("text.length", "text.size").replace("class Bag", "\n\nclass Bag")}\n`;
  write("lib.js", change(BEFORE));
  assert.match((await typescope("annotate", "p.json", "--write")).stderr, /lib\.js:22:12: skipped size, which changed/);
  assert.equal(read("lib.js"), change(AFTER.replace("/**\n * @param {string} text\n * @returns {number}\n */\n", "")));

  for (const [bytes, message] of [[Buffer.from(BEFORE, "latin1"), /not valid UTF-8/], [Buffer.from(`${BEFORE}\n)`), /lib\.js: skipped: line 22/]]) {
    write("lib.js", bytes);
    const { status, stderr } = await typescope("annotate", "p.json", "--write");
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.deepEqual(read("lib.js", null), bytes);
  }
});

test("the uses of every inference case hold against the JSDoc", async (t) => {
  const cases = path.join(root, "tests/checks/inference-cases");
  const checks = [];
  for (const name of fs.readdirSync(cases)) {
    const files = fs.readdirSync(path.join(cases, name), { recursive: true }).filter((file) => path.extname(file));
    files.sort((a, b) => b.startsWith("run.") - a.startsWith("run."));
    const contents = Object.fromEntries(files.map((file) => [file, fs.readFileSync(path.join(cases, name, file))]));
    const { typescope, folder, write } = await project(t, contents, ["--exhaustive"]);
    assert.equal((await typescope("annotate", "p.json", "--write")).status, 0);
    assert.equal((await typescope("annotate", "p.json")).stdout, "", name);
    assert.equal((await typescope("check", "p.json")).stdout, "", name);
    const check = `${name}.${"lib.mjs" in contents ? "mts" : "ts"}`;
    write(check, contents["check.ts"]);
    checks.push(path.join(folder, check));
  }
  assert.deepEqual(typeErrors(checks), []);
});

test("check names each place where JSDoc disagrees", async (t) => {
  const { typescope } = await project(t, {
    "run.js": `const lib = require('./lib'); lib.find(7, { deep: 1 }); lib.find('a'); lib.sum(1, '2'); lib.right(new lib.Sub(), null, [{ id: 1 }]);
      try { lib.right(1); } catch {}`,
    "lib.js": `/**
 * @param {string} key
 * @param {{ deep: boolean }} [options]
 * @returns {string}
 */
exports.find = (key, options) => (options ? null : key);
/** @param {...number} terms */
exports.sum = (...terms) => terms.length;
class Base {
  /** @type {number} */
  size = 'big';
}
/** @type {string[]} */
const sizes = [1];
exports.Sub = class extends Base {};
/** @param {Base} a @param {?Date} b @param {Array<{ id: number }> | Elsewhere} c @returns {Promise<void>} */
exports.right = (a, b, c) => Promise.resolve(void c.length);
`,
  });
  const { status, stdout } = await typescope("check", "p.json");
  assert.equal(status, 1);
  assert.deepEqual(stdout.trimEnd().split("\n").sort(), [
    "lib.js:10:7: field size of Base is documented as number, but was string",
    "lib.js:13:5: variable sizes is documented as string[], but was number[]",
    "lib.js:2:4: parameter key of exports.find is documented as string, but was number",
    "lib.js:3:4: parameter options of exports.find is documented as { deep: boolean }, but was { deep: number } (deep was number)",
    "lib.js:4:4: the result of exports.find is documented as string, but was null",
    "lib.js:7:5: parameter terms of exports.sum is documented as ...number, but was string",
  ]);
});

test("diff lists the sites whose types changed, wherever their functions moved", async (t) => {
  const source = "function keep(a) { return a; }\nfunction vary(b) { return 1; }\nfunction late(c) {}\n";
  const { typescope, write } = await project(t, { "main.js": `${source}keep(1); vary(1);` });
  write("main.js", `// new\n${source}keep(2); keep(3); vary('a'); late(1);`);
  await typescope("record", "-o", "q.json", "main.js");
  assert.deepEqual(await typescope("diff", "p.json", "p.json"), { status: 0, stdout: "", stderr: "typescope: 0 sites changed\n" });
  const { status, stdout } = await typescope("diff", "p.json", "q.json");
  assert.equal(status, 1);
  assert.equal(stdout, "main.js:3:15: parameter b in vary: number -> string\n");
  assert.match((await typescope("diff", "p.json", "q.json", "--all")).stdout, /parameter c in late: \(not reached\) -> number/);
  assert.equal((await typescope("diff", "p.json", "main.js")).status, 2);
});

test("private fields get a type, and `check` holds it against the run", async (t) => {
  const { typescope, read, write } = await project(t, {
    "run.js": "new (require('./lib'))().add('a');",
    "lib.js": "module.exports = class Bag {\n  #items = [];\n  static #last = null;\n  #size = 0;\n  add(item) {\n    this.#size = this.#items.push(item);\n    Bag.#last = item;\n  }\n};\n",
  });
  await typescope("annotate", "p.json", "--write");
  assert.match(read("lib.js"), /@type \{string\[\]\} \*\/\n {2}#items.*\n.*@type \{string \| null\} \*\/\n {2}static #last.*\n {2}#size/);
  write("lib.js", read("lib.js").replace("string[]", "number[]"));
  assert.match((await typescope("check", "p.json")).stdout, /^lib\.js:2:7: .*#items.* number\[\], but was string\[\]\n$/);
});

test("a stray quote or brace, or a blank line below a comment, does not make a second run differ", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const lib = require('./lib'); lib.greet('a'); lib.half(2); lib.same(1); lib.make();",
    "lib.js": `/**
 * Greets.
 * @param {string} [locale='the user's'] a locale
 * @return {string}
 */

exports.greet = (locale) => locale;
/**
 * @param {{ open: number} n
 */
exports.half = (n) => n / 2;
/** @param {number n */
exports.same = (n) => n;
exports.make = () => ({ a: 1, b: 2, c: 3, d: 4, e: 5 });
`,
  });
  await typescope("annotate", "p.json", "--write");
  assert.match(read("lib.js"), /^\/\*\*\n \* @typedef[^]* \* @return \{string\}\n \*\/\n\nexports\.greet/);
  assert.equal((await typescope("annotate", "p.json")).stdout, "");
});

test("check allows what TypeScript allows, and says where in an object it disagrees", async (t) => {
  const { typescope } = await project(
    t,
    {
      "run.js": `const lib = require('./lib'); require('other');
        lib.right('a', [1], (function () { return arguments; })(), new lib.Child(), {}, Object.assign(() => {}, { code: 'a' }));
        lib.wrong({ rows: [{ id: null }] }, {}, [1]);`,
      "node_modules/other/index.js": "exports.Root = class Root {};",
      "lib.js": `function Parent() {}
Parent.prototype = { run() {} };
function Child() {}
Child.prototype = Object.create(Parent.prototype);
Object.assign(exports, { Parent, Child });
/**
 * @param {Object} a @param {{ length: number }} b @param {IArguments} c
 * @param {Parent} d @param {Root} e @param {{ code: string }} f
 */
exports.right = (a, b, c, d, e, f) => {};
/** @param {{ rows: { id: number }[] }} a @param {{ size: number }} b @param {{ size: number }} */
exports.wrong = (a, b, {}) => {};
`,
    },
    ["--include", "**"],
  );
  const { stdout } = await typescope("check", "p.json");
  assert.deepEqual(stdout.trimEnd().replace(/^.*?: | is documented.*, but/gm, "").split("\n"), [
    "parameter a of exports.wrong was { rows: { id: null }[] } (rows[].id was null)",
    "parameter b of exports.wrong was {} (size was missing)",
    "parameter 3 of exports.wrong was number[]",
  ]);
});

test("a new @typedef does not take a name that a comment already uses", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const lib = require('./lib'); lib.visit(1); lib.add({ a: 1, b: 2, c: 3, d: 4, e: 5 });",
    "lib.js": "/** @param {?Node[]} nodes */\nexports.visit = (nodes) => {};\nexports.add = (node) => {};\n",
  });
  await typescope("annotate", "p.json", "--write");
  assert.match(read("lib.js"), /@typedef \{object\} AddNode\n/);
});
