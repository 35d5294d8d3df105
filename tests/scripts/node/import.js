// ES modules: resolution, import.meta, and both directions of CommonJS interop.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const { pathToFileURL } = require("node:url");

const root = require("./fixtures/folder")({
  "package.json": { type: "module", imports: { "#dual": "dual" } },
  "main.js": `
    import legacy, { named, again } from "./legacy.cjs";
    import data from "./data.json" with { type: "json" };
    import { join } from "node:path";
    import dual from "#dual";
    await null;
    export const seen = [legacy.named, named, again, data, join("a", "b"), dual, import.meta.resolve("./x.js").endsWith("/x.js")];
    export const { filename } = import.meta;
    export const load = (specifier) => import(specifier);`,
  "legacy.cjs": "const named = 2; module.exports = { named, ...require('./more.cjs') }",
  bare: "module.exports = typeof require;", "more.cjs": "exports.again = 3;", "data.json": { a: 1 }, "plain.js": "export default 1; export let b = 2;", "folder/index.js": "",
  "missing-name.js": "import { none } from './plain.js';", "style.css": "", "throws.js": "throw new RangeError()",
  "node_modules/dual/package.json": { exports: { import: "./import.mjs", require: "./require.js" } },
  "node_modules/dual/import.mjs": "export default 'imported';", "node_modules/untyped/index.js": "export const detected = true;",
});

(async () => {
  const main = await import(pathToFileURL(`${root}/main.js`));
  record(main.seen, main.filename === `${root}/main.js`, (await main.load("./plain.js")) === (await main.load("./plain.js?again")));
  for (const specifier of [
    "./plain.js", "./more.cjs", "untyped", "data:text/javascript,export default 5", "./plain", "./folder", "none", "./data.json", "./style.css",
    "./missing-name.js", "./throws.js", "node:none", "ftp://example/x.js",
  ]) {
    await main.load(specifier).then(record, (error) => record.error(error, false));
  }
  record(require(`${root}/bare`), require(`${root}/plain.js`), require(`${root}/plain.js`) === require(`${root}/plain.js`));
  record.attempt(() => require(`${root}/main.js`), false);
})();
