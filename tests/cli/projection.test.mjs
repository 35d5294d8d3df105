// A profile speaks of the file that the user wrote, whatever was made of it before it ran.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { buildSync, transformSync } from "esbuild";
import ts from "typescript";
import { folderWith, run } from "../support/inspector.mjs";
import { countsOf, functionOf, readProfile, record, siteOf } from "../support/profiles.mjs";

const LIBRARY = `class Shape {
  sides = 0;
  constructor(name, scale = 2) { this.name = name; this.scale = scale; }
  get label() { return \`a \${this.name}\`; }
  grow(...factors) { return factors.reduce((total, factor) => total * factor, this.scale); }
}
class Square extends Shape {}
async function load(key) {
  const found = await Promise.resolve(key);
  if (!found) return null;
  return { found };
}
function* count(limit) { for (let step = 0; step < limit; step++) yield step; }
function readers(rows) {
  const made = [];
  for (const row of rows) { const size = row?.size ?? 0; made.push(() => size); }
  return made;
}
const first = (value) => value, second = (value) => value;
const adder = (left) => (right) => left + right;
function unused(nothing) { throw new Error(nothing); }
module.exports = { Shape, Square, load, count, readers, first, second, adder, unused };
`;
const DRIVER = `const lib = require("./lib.js");
new lib.Square("square").grow(1, 2); new lib.Shape("dot", 5).label;
lib.load(0); lib.load("key"); [...lib.count(3)]; lib.readers([{ size: 1 }, null]).map((read) => read());
lib.first(1); lib.second("text"); lib.adder(1)(2);
`;
// As nyc and @babel/register do, it runs another text under the file's name.
const HOOK = `const Module = require("module"), compile = Module.prototype._compile;
Module.prototype._compile = function (text, file) {
  return compile.call(this, /lib\\.\\w+$/.test(file) ? require("fs").readFileSync("compiled.txt", "utf8") : text, file);
};`;

const tsc = (source, target, options = {}, fileName = "lib.js") =>
  ts.transpileModule(source, { fileName, compilerOptions: { target, module: "commonjs", downlevelIteration: true, ...options } });
const scriptOf = (profile, name) => profile.scripts.find((script) => script.path === name);
const recordCompiled = (t, compiled, files = {}) =>
  record(t, { "test.js": DRIVER, "lib.js": LIBRARY, "hook.js": HOOK, "compiled.txt": compiled, ...files }, { flags: ["-r", "./hook.js"] });

/** Each function's calls and each site's counts, by place. */
function factsOf(profile, name = "lib.js") {
  const facts = scriptOf(profile, name).functions.flatMap((entry) => [
    ...(entry.kind === "initializer" ? [] : [[`${entry.start} function ${entry.name}`, entry.invocations]]),
    ...(entry.sites ?? []).map((site) => [`${entry.start} ${site.offset} ${site.kind} ${site.name}`, countsOf(site)]),
  ]);
  assert.equal(new Set(facts.map(([place]) => place)).size, facts.length, "a site has two entries");
  return Object.fromEntries(facts);
}

async function declared(t, folder) {
  const { status, stderr } = await run(t, ["declare", "typescope-profile.json", "--out-dir", "out"], { cwd: folder });
  assert.equal(status, 0, stderr);
  return fs.readFileSync(path.join(folder, "out/lib.d.ts"), "utf8");
}

test("a rewriting that keeps the code changes neither the profile nor the declarations", async (t) => {
  const plain = await record(t, { "test.js": DRIVER, "lib.js": LIBRARY });
  const counted = `function cov_1() { return { s: [0] }; }\n${LIBRARY.replace(/ return /g, " cov_1().s[0]++, 0; return ").replace("if (!found) cov_1().s[0]++, 0;", "if (!found)")}`;
  for (const compiled of [counted, tsc(LIBRARY, "es2022").outputText, tsc(LIBRARY, "es2022", { inlineSourceMap: true }).outputText]) {
    const { profile, folder } = await recordCompiled(t, compiled);
    assert.equal(scriptOf(profile, "lib.js").source, LIBRARY);
    const unblanked = ({ source }) => source.replace(/_/g, (_, at) => compiled[at]);
    assert.deepEqual(profile.generated.map(unblanked), [compiled]);
    assert.match(profile.generated[0].source, /class Shape \{/);
    assert.deepEqual(factsOf(profile), factsOf(plain.profile));
    assert.equal(await declared(t, folder), await declared(t, plain.folder));
  }
});

test("a lowered or minified site is right or absent, and most are there", async (t) => {
  const expected = factsOf((await record(t, { "test.js": DRIVER, "lib.js": LIBRARY })).profile);
  const minified = transformSync(LIBRARY, { minify: true, format: "cjs", sourcemap: "inline", sourcefile: "lib.js" }).code;
  const lowered = ["es5", "es2015"].flatMap((target) => [false, true].map((inlineSourceMap) => tsc(LIBRARY, target, { inlineSourceMap }).outputText));
  for (const compiled of [...lowered, minified]) {
    const facts = factsOf((await recordCompiled(t, compiled)).profile);
    for (const [place, fact] of Object.entries(facts)) assert.deepEqual(fact, expected[place], place);
    assert.ok(Object.keys(facts).length >= Object.keys(expected).length * 0.8, Object.keys(facts).join());
  }
});

test("an enum and an export get no hint of the compiler's", async (t) => {
  const source = "export enum Level { Low, High }\nexport const limit: number = 3;\nexport function sum(...parts: number[]) { return parts.length; }\n";
  for (const target of ["es5", "es2020"]) {
    const { outputText, sourceMapText } = tsc(source, target, { sourceMap: true }, "lib.ts");
    const { profile } = await record(t, { "test.js": 'require("./lib.js").sum(1, 2);', "lib.ts": source, "lib.js": outputText, "lib.js.map": sourceMapText });
    const sites = scriptOf(profile, "lib.ts").functions.flatMap((entry) => entry.sites ?? []);
    assert.deepEqual(sites.map((site) => source.slice(site.offset).match(/\w+/)[0]), ["limit", "parts", "return"]);
  }
});

const MODULES = {
  "src/a.js": 'import { half } from "./b.js";\nexport function twice(amount) { return amount * 2; }\nexport { half };\ntwice(half(4));\n',
  "src/b.js": "export function half(amount) { return amount / 2; }\nexport const names = ['b'];\n",
};

function bundle(folder, editMap = (map) => map, options = {}) {
  buildSync({ absWorkingDir: folder, entryPoints: ["src/a.js"], bundle: true, format: "cjs", outfile: "dist/all.js", sourcemap: true, ...options });
  const file = path.join(folder, "dist/all.js.map");
  fs.writeFileSync(file, JSON.stringify(editMap(JSON.parse(fs.readFileSync(file, "utf8")))));
}

async function recordIn(t, folder, file) {
  const outcome = await run(t, ["record", file], { cwd: folder });
  assert.equal(outcome.status, 0, outcome.stderr);
  return { ...outcome, profile: readProfile(folder) };
}

test("a bundle gives each of its files, however its map names them", async (t) => {
  const namings = [
    (name) => name,
    (name) => `webpack://app/./${name.slice("../".length)}`,
    (name, folder) => new URL(name, `file://${folder}/dist/`).href,
  ];
  for (const naming of namings) {
    const folder = folderWith(t, MODULES);
    bundle(folder, (map) => ({ ...map, sources: [...map.sources.map((name) => naming(name, folder)), null] }));
    const { profile } = await recordIn(t, folder, "dist/all.js");
    assert.deepEqual(profile.scripts.map((script) => [script.path, script.kind]), [["src/a.js", "module"], ["src/b.js", "module"]]);
    assert.deepEqual(countsOf(siteOf(profile, "half", "amount")), { number: 1 });
    assert.equal(profile.types[scriptOf(profile, "src/a.js").exports].text, "{ half: (amount: number) => number; twice: (amount: number) => number }");
  }
});

test("a map of a map leads to the first source, also without base-64's padding", async (t) => {
  const source = "export function idOf(item: { id: number }): number { return item.id; }\nidOf({ id: 1 });\n";
  for (const padding of ["", " ", "  "]) {
    const { outputText, sourceMapText } = tsc(source, "es2020", { sourceMap: true }, "lib.ts");
    const { code, map } = transformSync(outputText, { minifyWhitespace: true, sourcemap: "external", sourcefile: "lib.js" });
    const outer = `${code}\n//# sourceMappingURL=data:application/json;base64,${btoa(map + padding).replace(/=+$/, "")}`;
    const { profile } = await record(t, { "min.js": outer, "lib.js": outputText, "lib.js.map": sourceMapText, "lib.ts": source });
    assert.deepEqual(profile.scripts.map((script) => script.path), ["lib.ts"]);
    assert.equal(siteOf(profile, "idOf", "item").offset, source.indexOf("item"));
  }
});

test("a source that was edited after its build gets no type where it changed, and the summary counts the sites", async (t) => {
  const folder = folderWith(t, MODULES);
  bundle(folder, (map) => map, { sourcesContent: false });
  fs.writeFileSync(path.join(folder, "src/b.js"), "\nexport function half(amount) { return amount.slice(middle); }\n");
  fs.utimesSync(path.join(folder, "dist/all.js"), 1, 1);
  const { profile, stderr } = await recordIn(t, folder, "dist/all.js");
  assert.deepEqual(scriptOf(profile, "src/b.js").functions.map((entry) => entry.kind), ["script"]);
  assert.equal(functionOf(profile, "twice").invocations, 1);
  assert.match(stderr, /dist\/all.js: 2 sites have no place in its sources/);
});

test("a map of another program places nothing", async (t) => {
  const { sourceMapText } = tsc(LIBRARY, "es2020", { sourceMap: true });
  const main = "function wholly(other) { return other; }\nwholly(1);\n//# sourceMappingURL=map";
  const { profile, stderr } = await record(t, { "main.js": main, map: sourceMapText, "lib.js": LIBRARY });
  assert.deepEqual(profile.scripts.map((script) => script.path), ["main.js"]);
  assert.match(stderr, /main.js: 2 sites have no place/);
});

test("a file that changes while the program runs stays as it ran", async (t) => {
  const source = 'function f(x) { return x; }\nf(1);\nsetTimeout(() => require("fs").writeFileSync(__filename, "function f(x) { return x.y; }"), 30);';
  assert.equal((await record(t, source)).profile.scripts[0].source, source);
});

test("one file that was compiled in two ways is one script", async (t) => {
  const twice = `${DRIVER}delete require.cache[require.resolve("./lib.js")];
    require("fs").writeFileSync("compiled.txt", ${JSON.stringify(tsc(LIBRARY, "es2015").outputText)});
    require("./lib.js").first(true);`;
  const { profile } = await recordCompiled(t, tsc(LIBRARY, "es2022").outputText, { "test.js": twice });
  assert.equal(profile.scripts.filter((script) => script.path === "lib.js").length, 1);
  assert.deepEqual(countsOf(siteOf(profile, "first", "value")), { boolean: 1, number: 1 });
});

test("exports are known under a loader that is not ours", async (t) => {
  const loader = `const file = require.resolve("./lib.js"), loaded = { exports: {} };
    require("vm").compileFunction(require("fs").readFileSync(file, "utf8"), ["module"], { filename: file })(loaded);
    ${DRIVER.replace('require("./lib.js")', "loaded.exports")}`;
  const plain = await record(t, { "test.js": DRIVER, "lib.js": LIBRARY });
  const { folder } = await record(t, { "test.js": loader, "lib.js": LIBRARY });
  assert.equal(await declared(t, folder), await declared(t, plain.folder));
});

test("JSX and decorators are read around", async (t) => {
  const source = `const h = (...parts: unknown[]) => parts, mark = (..._: any[]) => {};
    class View { @mark draw(title: string) { const node = <p id={title}>it's {[1].map((item) => <b>{item}</b>)}</p>; return node; } }
    new View().draw("a");`;
  const { outputText } = tsc(source, "es2020", { jsx: "react", jsxFactory: "h", experimentalDecorators: true, inlineSourceMap: true }, "view.tsx");
  const { profile } = await record(t, { "view.js": outputText, "view.tsx": source });
  assert.equal(siteOf(profile, "draw", "title").offset, source.indexOf("title"));
  const item = scriptOf(profile, "view.tsx").functions.flatMap((entry) => entry.sites ?? []).find((site) => site.name === "item");
  assert.deepEqual([item.offset, countsOf(item)], [source.indexOf("item"), { number: 1 }]);
});

test("TypeScript that runs in place is shown with its types", async (t) => {
  const source = "enum Kind { A } class Box { constructor(public size: number) {} }\nfunction open(box: Box): number { return box.size; }\nopen(new Box(Kind.A));\n";
  const { profile } = await record(t, { "main.ts": source }, { flags: ["--experimental-transform-types"] });
  assert.equal(profile.scripts[0].source, source);
  assert.deepEqual([siteOf(profile, "Box", "size").offset, countsOf(siteOf(profile, "open", "box"))], [source.indexOf("size"), { Box: 1 }]);
});
