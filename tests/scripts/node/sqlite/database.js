// Statements, functions, sessions, tags and backups.
const assert = require("node:assert");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { DatabaseSync, backup, constants } = require("node:sqlite");

const SCHEMA = "CREATE TABLE t (id INTEGER PRIMARY KEY, value)";
const database = new DatabaseSync(":memory:", { returnArrays: true });
database.exec(SCHEMA);
const session = database.createSession();

const values = [1.5, "sn☃w\0man", new Uint8Array([1, 2]), null];
const insert = database.prepare("INSERT INTO t (value) VALUES ($value)");
for (const value of values) assert.strictEqual(insert.run({ value }).changes, 1);
const select = database.prepare("SELECT value FROM t ORDER BY id");
assert.deepStrictEqual(select.all().flat(), values);
assert.deepStrictEqual([...select.iterate()].flat(), values);
assert.deepStrictEqual(database.prepare("SELECT 1 AS a, 2", { returnArrays: false }).get(), {
  __proto__: null,
  a: 1,
  2: 2,
});
assert.throws(() => insert.run({ value: 2n ** 63n }), { code: "ERR_INVALID_ARG_VALUE" });
assert.throws(() => database.exec("INSERT INTO t VALUES (1, 1)"), { code: "ERR_SQLITE_ERROR", errcode: 1555 });
assert.throws(() => database.loadExtension("none"), { code: "ERR_INVALID_STATE" });

database.function("twice", (number) => database.prepare("SELECT 2 * ?").get(number)[0]);
database.aggregate("running", { start: 0, step: (sum, n) => sum + n, inverse: (sum, n) => sum - n });
const sums = database.prepare("SELECT running(twice(id)) OVER (ORDER BY id ROWS 1 PRECEDING) FROM t");
assert.deepStrictEqual(sums.all().flat(), [2, 6, 10, 14]);
// This statement is left in the middle of a window, for the collector.
assert.deepStrictEqual(database.prepare(sums.sourceSQL).iterate().next().value, [2]);
database.function("fails", () => assert.fail("from SQL"));
assert.throws(() => database.prepare("SELECT running(fails()) FROM t").all(), /from SQL/);

database.setAuthorizer((action) => (action === constants.SQLITE_DELETE ? constants.SQLITE_DENY : constants.SQLITE_OK));
assert.throws(() => database.exec("DELETE FROM t"), /not authorized/);
database.setAuthorizer(null);

const sql = database.createTagStore(1);
assert.deepStrictEqual(sql.get`SELECT ${"'; --"}`, ["'; --"]);
assert.deepStrictEqual(sql.all`SELECT id FROM t WHERE id > ${3}`, [[4]]);
assert.strictEqual(sql.size, 1);

const contents = (other) => other.prepare("SELECT value FROM t", { returnArrays: true }).all().flat();
const replica = new DatabaseSync(":memory:");
replica.exec(SCHEMA);
assert.strictEqual(replica.applyChangeset(session.changeset()), true);
assert.strictEqual(replica.applyChangeset(session.changeset()), false);
assert.deepStrictEqual(contents(replica), values);
const image = new DatabaseSync(":memory:");
image.deserialize(database.serialize());
assert.deepStrictEqual(contents(image), values);

if (process.versions.typescope) {
  // Node has no guard for these.
  database.function("closes", () => database.close());
  assert.throws(() => database.exec("SELECT closes()"), /while it is in use/);
  database.function("again", () => again.get());
  const again = database.prepare("SELECT again()");
  assert.throws(() => again.get(), /already being executed/);
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "sqlite-"));
process.exitCode = 1;
backup(database, path.join(folder, "copy"), { rate: 1 }).then((pages) => {
  assert.strictEqual(pages, 2);
  assert.deepStrictEqual(contents(new DatabaseSync(path.join(folder, "copy"))), values);
  database.close();
  assert.throws(() => select.get(), /statement has been finalized/);
  fs.rmSync(folder, { recursive: true });
  process.exitCode = 0;
});
if (process.versions.typescope) assert.throws(() => database.deserialize(image.serialize()), /during a backup/);
