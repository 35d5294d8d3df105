// module.registerHooks serves `require` and `import`, newest hook first, until it is deregistered.
// gc-stress: 200
const assert = require("node:assert/strict");
const { findPackageJSON, registerHooks } = require("node:module");
const { pathToFileURL } = require("node:url");
const { makeProject } = require("../fixtures/project");

const { folder } = makeProject({
  "package.json": "{}",
  "a.js": "module.exports = 'WORD';",
  "b.mjs": "export default 'WORD';",
  "c.js": "module.exports = 'WORD';",
  "d.js": "",
});
const replacing = (from, to) =>
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      return url.startsWith("file:") ? { ...loaded, source: String(loaded.source).replace(from, to) } : loaded;
    },
  });

async function main() {
  const hooks = [
    replacing("WORD", "first"),
    replacing("first", "second"),
    registerHooks({
      resolve: (specifier, context, next) =>
        specifier === "alias"
          ? { url: pathToFileURL(`${folder}/a.js`).href, shortCircuit: true }
          : next(specifier, context),
    }),
  ];
  assert.equal(require("alias"), "second");
  assert.equal((await import(`${folder}/b.mjs`)).default, "second");
  for (const hook of hooks) hook.deregister();
  assert.equal(require(`${folder}/c.js`), "WORD");

  const silent = registerHooks({ load: () => ({ format: "commonjs", source: "" }) });
  assert.throws(() => require(`${folder}/d.js`), {
    code: "ERR_INVALID_RETURN_PROPERTY_VALUE",
    message: /shortCircuit/,
  });
  silent.deregister();
  assert.throws(() => registerHooks({ resolve: 1 }), { code: "ERR_INVALID_ARG_TYPE" });
  assert.equal(findPackageJSON("./a.js", `${folder}/c.js`), `${folder}/package.json`);
}
process.exitCode = 1;
main().then(() => (process.exitCode = 0));
