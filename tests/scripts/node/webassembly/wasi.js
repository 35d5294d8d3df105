// A WASI program reads a file of its folder, writes it out and exits. It can reach nothing outside that folder.
// gc-stress: 1000
const assert = require("node:assert");
const fs = require("node:fs");
const { WASI } = require("node:wasi");
const { assemble } = require("./fixtures/assemble");

const [NOENT, NOTCAPABLE, OVERFLOW] = [44, 76, 61];

// It copies the file that its argument names to standard output. Its status is that of opening the file.
const program = new WebAssembly.Module(
  assemble(`
    (import "wasi_snapshot_preview1" "args_sizes_get" (func $sizes (param i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "args_get" (func $args (param i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "path_open" (func $open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
    (memory (export "memory") 1)
    (data (i32.const 16) "\\00\\02\\00\\00\\40\\00\\00\\00")
    (func (export "_start") (local $status i32)
      (drop (call $sizes (i32.const 0) (i32.const 4)))
      (drop (call $args (i32.const 8) (i32.const 256)))
      (local.set $status (call $open (i32.const 3) (i32.const 1) (i32.const 256)
        (i32.sub (i32.load (i32.const 4)) (i32.const 1))
        (i32.const 0) (i64.const 2) (i64.const 0) (i32.const 0) (i32.const 12)))
      (if (local.get $status) (then (call $exit (local.get $status))))
      (drop (call $read (i32.load (i32.const 12)) (i32.const 16) (i32.const 1) (i32.const 20)))
      (drop (call $write (i32.const 1) (i32.const 16) (i32.const 1) (i32.const 0))))`),
);

require("../fs/fixtures/scratch")(async () => {
  fs.mkdirSync("inside");
  fs.writeFileSync("inside/file", "shown");
  fs.writeFileSync("secret", "hidden");
  fs.symlinkSync("../secret", "inside/link");
  const stdout = fs.openSync("output", "a");
  let wasi;
  const run = (name) => {
    wasi = new WASI({ version: "preview1", args: [name], preopens: { "/": "inside" }, stdout });
    return wasi.start(new WebAssembly.Instance(program, wasi.getImportObject()));
  };
  assert.deepStrictEqual(["file", "absent"].map(run), [0, NOENT]);
  for (const name of ["../secret", "link"]) assert.ok([NOENT, NOTCAPABLE].includes(run(name)));
  assert.strictEqual(fs.readFileSync("output", "utf8"), "shown");
  assert.strictEqual(wasi.wasiImport.random_get(65535, 2), OVERFLOW);
  assert.throws(() => new WASI({}), { code: "ERR_INVALID_ARG_TYPE" });
});
