// node:sqlite.
"use strict";

const { defineLazyExports } = require("internal/lazy");

// Each run of SQLite's constants: the number of the first, and the names in order.
/** @type {[number, string][]} */
const RUNS = [
  [0, "CHANGESET_OMIT CHANGESET_REPLACE CHANGESET_ABORT"],
  [1, "CHANGESET_DATA CHANGESET_NOTFOUND CHANGESET_CONFLICT CHANGESET_CONSTRAINT CHANGESET_FOREIGN_KEY"],
  [0, "OK DENY IGNORE"],
  [0, "COPY CREATE_INDEX CREATE_TABLE CREATE_TEMP_INDEX CREATE_TEMP_TABLE CREATE_TEMP_TRIGGER CREATE_TEMP_VIEW"],
  [7, "CREATE_TRIGGER CREATE_VIEW DELETE DROP_INDEX DROP_TABLE DROP_TEMP_INDEX DROP_TEMP_TABLE DROP_TEMP_TRIGGER"],
  [15, "DROP_TEMP_VIEW DROP_TRIGGER DROP_VIEW INSERT PRAGMA READ SELECT TRANSACTION UPDATE ATTACH DETACH"],
  [26, "ALTER_TABLE REINDEX ANALYZE CREATE_VTABLE DROP_VTABLE FUNCTION SAVEPOINT RECURSIVE"],
];

defineLazyExports(exports, "internal/sqlite/database", ["DatabaseSync", "backup"], true);
defineLazyExports(exports, "internal/sqlite/statement", ["StatementSync"], true);
defineLazyExports(exports, "internal/sqlite/session", ["Session"], true);
exports.constants = Object.fromEntries(
  RUNS.flatMap(([first, names]) => names.split(" ").map((name, index) => [`SQLITE_${name}`, first + index])),
);
