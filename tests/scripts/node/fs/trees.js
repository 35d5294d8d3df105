// Whole trees are copied, searched, watched and removed.
// gc-stress: 2000
const assert = require("node:assert");
const { once } = require("node:events");
const fs = require("node:fs");

require("./fixtures/scratch")(async () => {
  fs.mkdirSync("from/deep/er", { recursive: true });
  for (const file of ["from/a.js", "from/deep/b.js", "from/deep/er/c.txt"]) fs.writeFileSync(file, file);
  fs.utimesSync("from/a.js", 1000, 2000);
  await fs.promises.cp("from", "to", {
    recursive: true,
    preserveTimestamps: true,
    filter: async (file) => !file.endsWith(".txt"),
  });
  assert.deepStrictEqual(fs.readdirSync("to", { recursive: true }).sort(), ["a.js", "deep", "deep/b.js", "deep/er"]);
  assert.strictEqual(fs.statSync("to/a.js", { bigint: true }).mtimeNs, 2000n * 10n ** 9n);
  assert.throws(() => fs.cpSync("from", "from/deep/copy", { recursive: true }), { code: "ERR_FS_CP_EINVAL" });

  assert.deepStrictEqual(fs.globSync("**/*.js", { cwd: "from" }).sort(), ["a.js", "deep/b.js"]);
  assert.deepStrictEqual(await Array.fromAsync(fs.promises.glob("{from,to}/*/*.js", { exclude: ["to/**"] })), [
    "from/deep/b.js",
  ]);
  assert.throws(() => fs.globSync(5), { code: "ERR_INVALID_ARG_TYPE" });

  const watcher = fs.watch("to", { recursive: true });
  fs.mkdirSync("to/deep/new");
  fs.writeFileSync("to/deep/new/file", "");
  await new Promise((resolve) => watcher.on("change", (type, name) => name === "deep/new/file" && resolve()));
  watcher.close();

  const log = new fs.Utf8Stream({ dest: "log", minLength: 4 });
  log.write("é");
  log.end();
  await once(log, "close");
  assert.strictEqual(fs.readFileSync("log", "utf8"), "é");

  const disposable = fs.mkdtempDisposableSync("kept-");
  fs.renameSync("to", `${disposable.path}/to`);
  disposable[Symbol.dispose]();
  assert.throws(() => fs.rmSync("from"), { code: "ERR_FS_EISDIR" });
  await Promise.all([1, 2].map(() => fs.promises.rm("from", { recursive: true, force: true })));
  assert.deepStrictEqual(fs.readdirSync("."), ["log"]);
});
