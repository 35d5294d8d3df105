// TypeScript, WebAssembly and source maps in the loaders.
// gc-stress: 2000
const assert = require("node:assert/strict");
const { SourceMap } = require("node:module");
const { makeProject } = require("../fixtures/project");

const map = { version: 3, sources: ["original.ts"], names: [], mappings: "AAyCA" };
// A module that exports a function `one`, which gives 1.
const wasm = "0061736d010000000105016000017f03020100070701036f6e6500000a0601040041010b";
const { run } = makeProject({
  "detected.ts": "export const a: number = 1;",
  "plain.cts": "exports.b = 2 as number;",
  "one.wasm": Buffer.from(wasm, "hex"),
  "main.mts": `import { a } from "./detected.ts"; import { b } from "./plain.cts";
    console.log(a + (b satisfies number));`,
  "wasm.mjs": `import { one } from "./one.wasm"; import source compiled from "./one.wasm";
    console.log(one(), compiled instanceof WebAssembly.Module);`,
  "throws.mjs": "module;",
  "requires.cjs": "require('./throws.mjs');",
  "preload.js": "console.log(module.parent.id, module.isPreloading);",
  "node_modules/typed/index.ts": "",
  "mapped.js": `console.log(new Error().stack);\n//# sourceMappingURL=mapped.js.map`,
  "mapped.js.map": JSON.stringify(map),
  "broken.js": `console.log(new Error().stack);\n//# sourceMappingURL=data:application/json;base64,AAAA`,
});

assert.equal(run("main.mts").stdout, "3\n");
assert.equal(run("wasm.mjs").stdout, "1 true\n");
assert.equal(run("-p", "const n: number = require('./detected.ts').a; n").stdout, "1\n");
assert.match(run("--no-strip-types", "-e", "import('./detected.ts')").stderr, /ERR_UNKNOWN_FILE_EXTENSION/);
assert.match(run("-e", "require('typed/index.ts')").stderr, /ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING/);
assert.match(run("--enable-source-maps", "mapped.js").stdout, /original\.ts:42:1/);
assert.match(run("--enable-source-maps", "broken.js").stdout, /broken\.js:1:13/);
assert.equal(new SourceMap(map).findOrigin(1, 5).lineNumber, 42);
assert.equal(run("-r", "./preload.js", "-e", "").stdout, "internal/preload true\n");
const order = "process.nextTick(console.log, 'tick'); queueMicrotask(() => console.log('job'));";
assert.equal(makeProject({ "order.mjs": order }).run("order.mjs").stdout, "job\ntick\n");
assert.match(run("--input-type=module", "-e", "exports").stderr, /exports is not defined in ES module scope/);
assert.match(run("requires.cjs").stderr, /module is not defined in ES module scope/);
