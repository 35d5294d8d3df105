// How require finds a file: extensions, packages, their maps, links and the cache.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const fs = require("node:fs");
const Module = require("node:module");

const self = "module.exports = __filename;";
const root = require("./fixtures/folder")({
  "package.json": { name: "own", exports: { "./self": "./file.js" }, imports: { "#local/*": "./folder/*.js", "#other": "main" } },
  "file.js": self, "data.json": '\ufeff{"a":1}', "broken.json": "{", "folder/index.js": self, "script": `#!/usr/bin/env node\r\n${self}`,
  "cycle-a.js": "exports.early = 1; exports.seen = { ...require('./cycle-b') };", "cycle-b.js": "exports.saw = Object.keys(require('./cycle-a'));",
  "throws.js": "throw new Error('failed')", "addon.node": "", "custom.txt": "text",
  "node_modules/main/package.json": { main: "lib/start" }, "node_modules/main/lib/start.js": self,
  "node_modules/@scope/map/package.json": {
    exports: { ".": { import: "./no.js", node: { require: "./yes.js" } }, "./x/*": "./lib/*.js", "./x/private/*": null, "./bad": "../out.js", "./list": ["bad:", "./yes.js"] },
  },
  "node_modules/@scope/map/yes.js": self, "node_modules/@scope/map/lib/a/b.js": self,
});
fs.symlinkSync("../folder", `${root}/node_modules/linked`);
const load = Module.createRequire(`${root}/`);
const relative = (value) => (typeof value === "string" ? value.replace(root, "") : value);

for (const request of [
  "./file", "./data", "./folder", "./folder/", "./script", "./cycle-a", "main", "linked", "own/self", "#local/index", "#other", "#none",
  "@scope/map", "@scope/map/x/a/b", "@scope/map/x/private/a", "@scope/map/yes.js", "@scope/map/bad", "@scope/map/list", "@scope/map/x/../yes",
  "./none", "none", "node:none", "test", "internal/errors", "./throws", "./broken.json", "./addon", "",
]) {
  record.attempt(() => relative(load(request)), false);
}
record(`${root}/throws.js` in load.cache, load("./data") === load("./data.json"), load("fs") === require("node:fs"), load.resolve("fs"));
record(relative(require.resolve("main", { paths: [root] })), Module.isBuiltin("node:fs"), Module.builtinModules.includes("fs/promises"));

const cached = load("./data");
delete load.cache[load.resolve("./data")];
record(load("./data") === cached);
Module._extensions[".txt"] = (module, filename) => module._compile(`module.exports = "${fs.readFileSync(filename, "utf8")} compiled"`, filename);
record(load("./custom"));
