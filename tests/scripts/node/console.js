// A Console writes groups, counts and tables to its streams.
// gc-stress: 50
const record = require("./fixtures/transcript")(__filename);
const { Console } = require("node:console");
const { Writable } = require("node:stream");

const sink = (name) => new Writable({ write: (text, _, done) => done(record(name, JSON.stringify(`${text}`))) });
const console = new Console(sink("out"), sink("err"));
console.log();
console.info("%d apples", 3, { a: 1 });
console.group("group");
console.error("two\nlines");
console.groupEnd();
console.count();
console.count();
console.countReset();
console.count();
console.assert(true, "not shown");
console.assert(false, "%s failed", "it");
console.dir({ a: { b: {} } }, { depth: 0 });
console.table([{ a: 1, b: "漢" }, { a: [1, 2] }, 3]);
console.table({ row: { a: 1, b: 2 } }, ["b"]);
console.table(new Map([["k", 1]]));
console.table("plain");
record.attempt(() => new Console({}));
