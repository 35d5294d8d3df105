// No text of the program's data is in a profile, or in anything made from one. See docs/privacy.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { folderWith, run } from "../support/inspector.mjs";
import { readProfile, record, siteOf } from "../support/profiles.mjs";
import { project, typeErrors } from "../support/typings.mjs";

const MARK = "zqmark";
const PROGRAMS = 6;

/** Expressions that put the text in `m`, which is a valid name, where a profile might take it from. */
const CARRIERS = [
  "JSON.parse(JSON.stringify({ [m]: 1, id: 2 }))",
  "require('./data.json')",
  "({ ...process.env })",
  "({ TYPESCOPE_TEST: 1, [process.env.SECRET]: [] })",
  "({ [m + '@example.com']: { visits: 1 }, get [m]() { return 1; } })",
  "Object.assign(Object.create(null), { [m]: 1 })",
  "Object.assign(new Holder(), { [m]: 'a' })",
  "(Holder[m] = 1, Object.defineProperty(Holder.prototype, m + 1, { get() {}, configurable: true }), Holder)",
  "(exports[m] = 1, exports.run[m] = 2, exports)",
  "({ [m]: function () {} })[m]",
  "({ [m]: () => 1 })[m].bind(null)",
  "new ({ [m]: class {} })[m]()",
  "({ [m]: class extends Holder {} })[m]",
  "new (Object.defineProperty(function () {}, 'name', { value: m }))()",
  "new (Object.defineProperty([class extends Map {}][0], 'name', { value: m }))()",
  "Object.setPrototypeOf(() => {}, ({ [m]: class {} })[m].prototype)",
  "({ [Symbol(m)]: 1, [Symbol.for(m)]() {}, [Symbol.toStringTag]: m })",
  "new ({ [Symbol.for(m)]: class {} })[Symbol.for(m)]()",
  "Object.setPrototypeOf([].values(), { next: [].values().next, [Symbol.toStringTag]: m })",
  "Object.assign(new Error(m), { name: m, [m]: 1 })",
  "new ({ [m]: class extends Error {} })[m](m)",
  "({ [m]: 1, next: { [m]: 1, next: null } })",
  "({ [m]: { [m]: {} } })",
  "new RegExp(`(?<${m}>a)`).exec('a').groups",
  "eval(`({ ${m}: 1 })`)",
  "eval(`(function ${m}(${m}1) { ${m}1.${m}2 = '${m}'; return ${m}1; })`)({})",
  "(0, eval)(`(class ${m} { ${m}1 = 1; ${m}2() {} static ${m}3() {} })\\n//# sourceURL=${m}.js`)",
  "new (eval(`(class ${m} { #${m} = 1; get ${m}() { return 1; } ${m}2() {} })`))()",
  "new Function(m, `return { ${m}, f: function ${m}() {} } // ${m}`)(1)",
  "vm.runInNewContext(`(function ${m}() { return { ${m}: 1 }; })()`, {}, { filename: m })",
  "vm.runInThisContext(`(function ${m}() {})`, { filename: __dirname + '/' + m + '.js' })",
  "vm.runInThisContext(`(function ${m}(${m}1) { return ${m}1; })({ ${m}: '${m}' })`, { filename: __filename })",
  "vm.compileFunction(`return { ${m} }`, [m], { filename: m })(1)",
  "compile(`exports.${m} = function ${m}() {}; exports.${m}();`, __dirname + '/' + m + '.js')",
  "compile(`const ${m} = 1; module.exports = { ${m} };`, __dirname + '/data.json')",
  "import(`data:text/javascript,export function ${m}() {}; ${m}();`)",
  "import(`./other.mjs?${m}`)",
  "new Worker(`(function ${m}(a) {})({ ${m}: 1 })`, { eval: true }).threadId",
  "execFileSync(process.execPath, ['-e', `(function ${m}(a) {})({ ${m}: 1 })`])",
];

const WRAPPERS = ["$", "$", "[$]", "({ inner: $ })", "new Map([[1, $]])", "new Set([$])", "Promise.resolve($)", "[1, $]"];

/** @param {number} seed */
function randomOf(seed) {
  return (/** @type {number} */ count) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0, (seed >>> 16) % count);
}

/** The programs take the carriers in turn, so that each is used, and some more by chance. */
function generate(number) {
  const random = randomOf(number + 1);
  const carriers = CARRIERS.filter((_, index) => index % PROGRAMS === number || random(4) === 0);
  const wrap = (value) => WRAPPERS[random(WRAPPERS.length)].replace("$", () => value);
  const values = carriers.flatMap((carrier) => [carrier, wrap(wrap(carrier))]);
  return {
    "main.js": "require('./lib').run(require('fs').readFileSync('input.txt', 'utf8'));",
    "lib.js": `const vm = require('vm'), { Worker } = require('worker_threads'), { execFileSync } = require('child_process');
      class Holder { constructor() { this.id = 1; } }
      function compile(text, name) { const made = new module.constructor(name); made._compile(text, name); return made.exports; }
      function touch(value) { if (typeof value === 'function') try { value(); } catch {} return value.id; }
      exports.Holder = Holder;
      ${values.map((_, index) => `/** @param {string} value */\nexports.pass${index} = (value) => { touch(value); return value; };`).join("\n")}
      exports.run = (m) => { ${values.map((value, index) => `exports.pass${index}(${value});`).join("\n")} };`,
    "other.mjs": "export const other = (a) => a; other(1);",
    "input.txt": `${MARK}${random(1000)}`,
    "data.json": JSON.stringify({ [`${MARK}Json`]: { [`${MARK}-inner`]: 1 } }),
  };
}

for (let number = 0; number < PROGRAMS; number++) {
  test(`no mark is in any output of generated program ${number}`, async (t) => {
    const files = generate(number);
    const folder = folderWith(t, files);
    const env = { ...process.env, SECRET: `${MARK}Value`, [`${MARK}Name`]: "1" };
    const outputs = new Map();
    const typescope = async (...args) => {
      const { status, stdout, stderr } = await run(t, args, { cwd: folder, env });
      assert.ok(status === 0 || (status === 1 && ["check", "diff"].includes(args[0])), `${args.join(" ")}: ${stderr}`);
      outputs.set(args.join(" "), stdout + stderr);
    };
    await typescope("record", "--print-feedback", ...(number % 2 ? ["--exhaustive"] : []), "-o", "p.json", "main.js");
    await typescope("record", "--all-keys", "--eval-source", "-o", "all.json", "main.js");
    const all = fs.readFileSync(path.join(folder, "all.json"), "utf8");
    assert.ok(all.includes(MARK), "the marks reach a profile that opts in");
    fs.rmSync(path.join(folder, "all.json"));
    await typescope("--print-type-profile", "-e", "((a) => a)(new ({ [process.env.SECRET]: class {} })[process.env.SECRET])");
    for (const command of ["report p.json", "report --generated p.json", "merge -o merged.json p.json p.json", "diff p.json merged.json",
      "declare p.json --out-dir out", "check p.json", "view p.json --html page.html", "annotate p.json", "annotate --write p.json"])
      await typescope(...command.split(" "));
    for (const name of fs.readdirSync(folder, { recursive: true })) {
      if (!["input.txt", "data.json", "out"].includes(name)) outputs.set(name, fs.readFileSync(path.join(folder, name), "utf8"));
    }
    assert.match(outputs.get("page.html"), /exports\.pass0/, "the page holds its profile as plain text");
    assert.match(outputs.get("out/lib.d.ts"), /pass0/);
    for (const [name, text] of outputs) assert.equal(new RegExp(`.{0,120}${MARK}.{0,60}`, "is").exec(text)?.[0], undefined, name);
  });
}

test("a key is kept if a file spells it, whenever that loads and whether or not the code runs", async (t) => {
  const use = "function f(row) {} f(JSON.parse(require('fs').readFileSync('row.txt', 'utf8')));";
  const files = {
    "row.txt": JSON.stringify({ zzName: 1, "zz-string": 1, "zz\né": 1, zzTemplate: 1, zzComment: true, zzWord: true, zzJson: true }),
    "late.js": "function never(a) { if (a) /'/.test(a / 2); return [a.zzName, a['zz-string'], 'zz\\n\\u00e9', `${a}zzTemplate`, 'a zzWord']; } // zzComment",
    "data.json": '{ "zzJson": 1 }',
  };
  const load = "require('./late'); require('./data.json');";
  for (const main of [use + load, load + use]) {
    const { profile } = await record(t, { "main.js": main, ...files }, { flags: ["--exclude", "late.js"] });
    assert.equal(siteOf(profile, "f", "row").text,
      '{ zzName: number; "zz-string": number; "zz\\né": number; zzTemplate: number; [key: string]: number | boolean }');
  }
});

test("built-ins' keys and computed methods are kept", async (t) => {
  const { profile } = await record(t, `class A { ['zz' + 'Method']() {} } exports['zz' + 'Export'] = () => {}; exports['zz' + 'Value'] = 1;
    function f(a, step, usage, text) {} f(new A(), [].keys().next(), process.cpuUsage(), new Intl.Collator().resolvedOptions());`);
  assert.deepEqual(profile.classes.find(({ name }) => name === "A").members.map(([key]) => key), ["zzMethod"]);
  assert.match(profile.types[profile.scripts[0].exports].text, /^{ zzExport: .*\[key: string\]: number \| object }$/);
  for (const name of ["step", "usage", "text"]) assert.doesNotMatch(siteOf(profile, "f", name).text, /key: string|Record/);
});

test("index signatures are valid TypeScript, in declarations and in comments", async (t) => {
  const { typescope, read, folder } = await project(t, {
    "run.js": "const lib = require('./lib'); lib.row(); lib.wide(true); lib.wide(false); lib.calls(); new lib.Bag(); require('./settings');",
    "lib.js": `const key = 'zz' + 'Key';
      exports.row = () => ({ id: 1, [key]: 'a' });
      exports.wide = (more) => ({ a: 1, b: 1, c: [1], d: { e: 1 }, ...(more && { f: null }), [key]: { visits: 1 } });
      exports.calls = () => ({ list: [1], [key]: (n) => n });
      exports.Bag = class Bag { constructor() { this.size = 0; Reflect.set(this, key, 'a'); } };`,
    "settings.js": "module.exports = { port: 1, ['zz' + 'Key']: 'a' };",
  });
  await typescope("declare", "p.json", "--out-dir", "out");
  assert.match(read("out/lib.d.ts"), /row\(\): { id: number; \[key: string\]: string \| number }/);
  assert.match(read("out/lib.d.ts"), /\[key: string\]: number \| { visits: number } \| null \| undefined \| object;/);
  assert.match(read("out/lib.d.ts"), /class Bag {\n {2}size: number;\n {2}\[key: string\]: unknown;/);
  assert.match(read("out/settings.d.ts"), /port: number; \[key: string\]: string \| number/);
  await typescope("annotate", "--write", "p.json");
  assert.match(read("lib.js"), /@returns {{ id: number; \[key: string\]: string \| number }}/);
  assert.deepEqual(typeErrors(["out/lib.d.ts", "out/settings.d.ts", "lib.js"].map((name) => path.join(folder, name))), []);
});

const COMPILED = {
  "main.js": `const fs = require('fs');
    require.extensions['.js'] = (module, file) => {
      const secret = process.env.SECRET, text = fs.readFileSync(file, 'utf8');
      const inlined = text.replace('process.env.SECRET', JSON.stringify(secret)).replace('process.env.PIN', 7 * 6007)
        .replace('process.env', '{ ' + secret + ': \`' + secret + '\` }');
      const map = { version: 3, sources: [file], sourcesContent: [inlined], names: [secret], mappings: 'AAAA' };
      const comment = file.endsWith('mapped.js') ? '\\n//# sourceMappingURL=data:application/json;base64,' + btoa(JSON.stringify(map)) : '';
      module._compile('function _helper(_a) { return _a; } _helper(1); /* ' + secret + ' */' + inlined + comment, file);
    };
    require('./plain').sign('a'); require('./mapped').sign('a');`,
  "plain.js": "exports.sign = (text) => { const seen = {}, size = text.length; seen[process.env.SECRET] = process.env.PIN; return [text + 'salt', size, seen, process.env]; };",
};
COMPILED["mapped.js"] = COMPILED["plain.js"];

test("what a compiler inlined is blanked, and the rest of its output is shown", async (t) => {
  const folder = folderWith(t, COMPILED);
  const typescope = (...args) => run(t, args, { cwd: folder, env: { ...process.env, SECRET: MARK } });
  assert.equal((await typescope("record", "main.js")).status, 0);
  const profile = readProfile(folder);
  assert.doesNotMatch(JSON.stringify(profile), new RegExp(`${MARK}|42049|base64,[A-Za-z0-9]{8}`));
  assert.equal(profile.scripts.find((script) => script.path === "plain.js").source, COMPILED["plain.js"]);
  const { stdout } = await typescope("report", "--generated", "typescope-profile.json", "plain.js");
  assert.match(stdout, /function _helper\(_a ‹number›\).*text ‹string›.*seen\["______"\].* = _____;.*'salt'/);
  await typescope("record", "--eval-source", "main.js");
  assert.match(readProfile(folder).generated[0].source, new RegExp(MARK));
});

test("each option keeps its own part, in children and workers too, and the summary says so", async (t) => {
  const files = {
    "main.js": "require('child_process').execFileSync(process.execPath, ['part.js', 'Child']); new (require('worker_threads').Worker)('./part.js', { argv: ['Worker'] });",
    "part.js": "const where = process.argv[2]; ((a) => a)({ ['zzKey' + where]: 1 }); new Function(`return 'zzCode${where}'`)();",
  };
  for (const [flags, expected, keys] of [
    [[], [], []],
    [["--all-keys"], ["zzKeyChild", "zzKeyWorker"], ["allKeys"]],
    [["--eval-source"], ["zzCodeChild", "zzCodeWorker"], ["evalSource"]],
  ]) {
    const { profile, stderr } = await record(t, files, { flags });
    assert.deepEqual([...new Set(JSON.stringify(profile).match(/zz(Key|Code)(Child|Worker)/g))].sort(), expected);
    assert.deepEqual(stderr.match(/(?<=with )--[a-z-]+/g) ?? [], flags);
    assert.deepEqual(["allKeys", "evalSource"].filter((key) => profile[key]), keys);
  }
});

test("no hash tells two secrets apart", async (t) => {
  const built = async (secret) => {
    const { profile } = await record(t, { "main.js": "new Function(`return '${require('./secret.json')}'`)();", "secret.json": `"${secret}"` });
    return profile.scripts.find((script) => script.built);
  };
  const first = await built("1234");
  assert.equal(first.functions.length, 2);
  assert.deepEqual(await built("5678"), first);
});

test("a file keeps its source though the program changes it, and so does the code of -e", async (t) => {
  const source = "function f(a) {} f({ zzKey: 1 }); require('fs').rmSync(__filename);";
  const { profile } = await record(t, source);
  assert.deepEqual([profile.scripts[0].source, siteOf(profile, "f", "a").text], [source, "{ zzKey: number }"]);
  const folder = folderWith(t, {});
  await run(t, ["record", "-e", "function f(a) {} f(1)"], { cwd: folder });
  assert.equal(readProfile(folder).scripts[0].source, "function f(a) {} f(1)");
});
