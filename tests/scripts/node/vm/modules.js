// The module classes of node:vm, and the collection of contexts that nothing refers to.
// gc-stress: 2000
const assert = require("node:assert/strict");
const { makeProject } = require("../fixtures/project");

const { run } = makeProject({
  "link.mjs": `
    import vm from "node:vm";
    const context = vm.createContext({});
    const value = new vm.SyntheticModule(["n"], () => value.setExport("n", 20), { context });
    const main = new vm.SourceTextModule(
      "import { n } from 'a'; export default n + (await import('b')).n + import.meta.extra;",
      { context, initializeImportMeta: (meta) => (meta.extra = 2), importModuleDynamically: () => value },
    );
    await main.link(() => value);
    await main.evaluate();
    const missing = new vm.SourceTextModule("import { absent } from 'a';", { context });
    const error = await missing.link(() => value).catch((reason) => reason);
    console.log(main.status, main.namespace.default, error.name);`,
  "collect.mjs": `
    import { setImmediate } from "node:timers/promises";
    import vm from "node:vm";
    const references = Array.from({ length: 40 }, () => {
      const sandbox = {};
      vm.runInNewContext("function f() {} f()", sandbox);
      return new WeakRef(sandbox);
    });
    for (let round = 0; round < 8; round++) await setImmediate().then(() => gc());
    console.log(references.filter((each) => each.deref()).length <= 5);`,
});

assert.equal(run("--experimental-vm-modules", "link.mjs").stdout, "evaluated 42 SyntaxError\n");
assert.equal(run("--expose-gc", "collect.mjs").stdout, "true\n");
