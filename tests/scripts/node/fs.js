// Files and folders, in the Sync, callback and promise forms.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const fs = require("node:fs");
const { promisify } = require("node:util");

process.chdir(require("./fixtures/folder")({ "a/b/c.txt": "héllo", "a/d.txt": "" }));

async function exercise(call) {
  await call("writeFile", "new.txt", "one ");
  await call("appendFile", "new.txt", Buffer.from("two"));
  await call("rename", "new.txt", "moved.txt");
  await call("symlink", "moved.txt", "link");
  await call("utimes", "link", 1, new Date(2000));
  await call("chmod", "link", "600");
  const stats = await call("stat", "link");
  record(await call("readFile", "link", "utf8"), await call("readlink", "link"), (await call("lstat", "link")).isSymbolicLink());
  record(stats.size, stats.mtime, stats.mode.toString(8), stats.isFile(), (await call("stat", "link", { bigint: true })).mtimeNs);
  await call("truncate", "moved.txt", 2);
  record(await call("readFile", "moved.txt"));
  await call("mkdir", "x/y/z", { recursive: true });
  await call("cp", "a", "x/copy", { recursive: true, filter: (source) => !source.endsWith("d.txt") });
  record((await call("readdir", "x", { recursive: true })).sort(), (await call("readdir", "a", { withFileTypes: true })).map((entry) => entry.isDirectory()));
  for (const parameters of [["readFile", "none"], ["readFile", "a"], ["mkdir", "a"], ["rmdir", "a"], ["rename", "none", "b"], ["writeFile", "link", "", { flag: "wx" }], ["stat", 1], ["stat", "a\0"]]) {
    await call(...parameters).catch(record.error);
  }
  for (const name of ["x", "link", "moved.txt", "none"]) await call("rm", name, { recursive: true, force: true });
  record(await call("readdir", "."));
}

const fd = fs.openSync("a/b/c.txt", "r+");
const bytes = Buffer.alloc(4);
record(fs.writeSync(fd, "J", 0), fs.readSync(fd, bytes, 1, 3, 0), bytes, fs.readFileSync(fd, "latin1"));
fs.closeSync(fd);
record(fs.existsSync("a"), fs.existsSync("none"), fs.existsSync({}), fs.statSync("none", { throwIfNoEntry: false }));
record.attempt(() => fs.closeSync(fd));
record.attempt(() => fs.readFile("a"), false);

(async () => {
  await exercise(async (name, ...rest) => fs[`${name}Sync`](...rest));
  await exercise((name, ...rest) => promisify(fs[name])(...rest));
  await exercise((name, ...rest) => fs.promises[name](...rest));

  const handle = await fs.promises.open("handle.txt", "w+");
  await handle.writeFile(["line 1\n", "line 2"]);
  record({ ...(await handle.read(Buffer.alloc(2), 0, 2, 5)) });
  await handle.close();
  await handle.stat().catch(record.error);
  for await (const entry of await fs.promises.opendir("a/b")) record(entry.name);

  await require("node:stream/promises").pipeline(fs.createReadStream("handle.txt", { start: 2, end: 9, highWaterMark: 3 }), fs.createWriteStream("part.txt"));
  record(fs.readFileSync("part.txt", "utf8"));
  await new Promise((resolve) => fs.createReadStream("none").on("error", record.error).on("close", resolve));
  const watcher = fs.watch("a", (type, name) => record(type, name) ?? watcher.close());
  fs.unlinkSync("a/d.txt");
})();
