// DatabaseSync and backup.
"use strict";

const native = require("native:sqlite");
const { check, fail, readOptions, readPath } = require("internal/sqlite/checks");
const { prepare } = require("internal/sqlite/statement");

const STATEMENT_OPTIONS = {
  readBigInts: false,
  returnArrays: false,
  allowBareNamedParameters: true,
  allowUnknownNamedParameters: false,
};
const DATABASE_OPTIONS = {
  open: true,
  readOnly: false,
  enableForeignKeyConstraints: true,
  enableDoubleQuotedStringLiterals: false,
  allowExtension: false,
  timeout: 0,
  defensive: true,
  limits: {},
};
// In the order of SQLite's numbers for them.
const LIMITS = [
  ..."length sqlLength column exprDepth compoundSelect vdbeOp functionArg".split(" "),
  ..."attach likePatternLength variableNumber triggerDepth".split(" "),
];
const INT32_MAX = 2 ** 31 - 1;

/** @type {Map<unknown, unknown>} The database that each running backup reads. */
const backups = new Map();

const functions = () => require("internal/sqlite/functions");

/** @type {(value: any, name: string) => number} */
function readLimit(value, name) {
  if (check(value, name, "an integer") < 0)
    fail("ERR_OUT_OF_RANGE", `The "${name}" argument must be non-negative.`, RangeError);
  return value;
}

/** @type {(database: any) => unknown} Throws unless it is open. */
let handleOf;

class Database {
  /** @type {unknown} */
  #handle;
  #path;
  #options;
  #statementOptions;
  #version = 0;
  #mayLoad;

  static {
    handleOf = (database) => database.#handle ?? fail("ERR_INVALID_STATE", "database is not open");
  }

  /**
   * @param {unknown} path
   * @param {unknown} [options]
   */
  constructor(path, options) {
    this.#path = readPath(path);
    this.#options = readOptions(options, DATABASE_OPTIONS);
    this.#statementOptions = readOptions(options, STATEMENT_OPTIONS);
    this.#mayLoad = this.#options.allowExtension;
    const { limits } = this.#options;
    this.#options.limits = LIMITS.map((name) =>
      limits[name] === undefined ? -1 : readLimit(limits[name], `options.limits.${name}`),
    );
    if (this.#options.open) this.open();
  }

  open() {
    if (this.#handle) fail("ERR_INVALID_STATE", "database is already open");
    const options = this.#options;
    const handle = native.open(this.#path, options.readOnly, options.timeout);
    const switches = {
      FOREIGN_KEYS: options.enableForeignKeyConstraints,
      QUOTED_STRINGS_IN_QUERIES: options.enableDoubleQuotedStringLiterals,
      QUOTED_STRINGS_IN_SCHEMAS: options.enableDoubleQuotedStringLiterals,
      DEFENSIVE: options.defensive,
      EXTENSIONS: this.#mayLoad,
      TOKENIZER_POINTERS: false, // Debian's build lets SQL pass an address to call.
    };
    for (const [name, isOn] of Object.entries(switches)) native.configure(handle, native[name], Number(isOn));
    LIMITS.forEach((_, number) => native.limit(handle, number, options.limits[number]));
    this.#handle = handle;
  }

  close() {
    native.close(handleOf(this));
    this.#handle = undefined;
    this.#version++;
  }

  [Symbol.dispose]() {
    if (this.#handle) this.close();
  }

  get [Symbol.for("sqlite-type")]() {
    return "node:sqlite";
  }

  get isOpen() {
    return this.#handle !== undefined;
  }

  get isTransaction() {
    return native.isTransaction(handleOf(this));
  }

  get limits() {
    const limits = {};
    LIMITS.forEach((name, number) =>
      Object.defineProperty(limits, name, {
        enumerable: true,
        get: () => native.limit(handleOf(this), number, -1),
        set: (value) => {
          native.limit(handleOf(this), number, value === Infinity ? INT32_MAX : readLimit(value, name));
        },
      }),
    );
    return limits;
  }

  /** @param {string} sql */
  exec(sql) {
    native.execute(handleOf(this), check(sql, "sql", "a string"));
  }

  /** @type {(sql: string, options?: object) => object} */
  prepare(sql, options) {
    return prepare(handleOf(this), check(sql, "sql", "a string"), readOptions(options, this.#statementOptions));
  }

  location(dbName = "main") {
    return native.location(handleOf(this), check(dbName, "dbName", "a string")) || null;
  }

  /** @type {(name: string, ...rest: any[]) => void} Options may come before the function. */
  function(name, ...rest) {
    const [options, body] = rest.length < 2 ? [undefined, rest[0]] : rest;
    functions().defineScalar(handleOf(this), name, options, body);
  }

  /** @type {(name: string, options: object) => void} */
  aggregate(name, options) {
    functions().defineAggregate(handleOf(this), name, options);
  }

  /** @param {Function | null} callback */
  setAuthorizer(callback) {
    functions().setAuthorizer(handleOf(this), callback);
  }

  /** @param {object} [options] */
  createSession(options) {
    return require("internal/sqlite/session").createSession(() => handleOf(this), options);
  }

  /** @type {(changeset: Uint8Array, options?: object) => boolean} */
  applyChangeset(changeset, options) {
    return require("internal/sqlite/session").applyChangeset(handleOf(this), changeset, options);
  }

  createTagStore(maxSize = 1000) {
    handleOf(this);
    const { SQLTagStore } = require("internal/sqlite/tag_store");
    return new SQLTagStore(this, readLimit(maxSize, "maxSize"), () => this.#version);
  }

  /** @param {boolean} active */
  enableDefensive(active) {
    native.configure(handleOf(this), native.DEFENSIVE, Number(check(active, "active", "a boolean")));
  }

  /** @param {boolean} allow */
  enableLoadExtension(allow) {
    if (check(allow, "allow", "a boolean") && !this.#options.allowExtension) {
      fail("ERR_INVALID_STATE", "Cannot enable extension loading because it was disabled at database creation.");
    }
    native.configure(handleOf(this), native.EXTENSIONS, Number(allow));
    this.#mayLoad = allow;
  }

  /** @type {(path: string, entryPoint?: string) => void} */
  loadExtension(path, entryPoint = "") {
    const handle = handleOf(this);
    if (!this.#mayLoad) fail("ERR_INVALID_STATE", "extension loading is not allowed");
    native.loadExtension(handle, check(path, "path", "a string"), check(entryPoint, "entryPoint", "a string"));
  }

  serialize(dbName = "main") {
    return native.serialize(handleOf(this), check(dbName, "dbName", "a string"));
  }

  /** @type {(buffer: Uint8Array, options?: object) => void} */
  deserialize(buffer, options) {
    const handle = handleOf(this);
    if (check(buffer, "buffer", "a Uint8Array").length === 0) {
      fail("ERR_INVALID_ARG_VALUE", 'The "buffer" argument must not be empty.', TypeError);
    }
    const { dbName } = readOptions(options, { dbName: "main" });
    // SQLite 3.40 would free the pages under the backup.
    if ([...backups.values()].includes(handle))
      fail("ERR_INVALID_STATE", "database cannot be replaced during a backup");
    this.#version++;
    native.deserialize(handle, dbName, buffer);
  }
}

// A class that is called without `new` throws an error that has no code.
const DatabaseSync = new Proxy(Object.defineProperty(Database, "name", { value: "DatabaseSync" }), {
  apply: () => fail("ERR_CONSTRUCT_CALL_REQUIRED", "Cannot call constructor without `new`", TypeError),
});
Database.prototype.constructor = DatabaseSync;

/** @type {(database: unknown, path: string, options: any) => Promise<number>} */
async function copyPages(database, path, { source, target, rate, progress }) {
  const handle = native.beginBackup(database, source, path, target);
  backups.set(handle, database);
  try {
    for (;;) {
      const [isDone, totalPages, remainingPages] = await new Promise((resolve, reject) =>
        native.stepBackup(handle, rate, (/** @type {unknown} */ error, /** @type {unknown} */ state) =>
          error ? reject(error) : resolve(state),
        ),
      );
      if (isDone) return totalPages;
      if (remainingPages > 0) progress({ totalPages, remainingPages });
    }
  } finally {
    native.endBackup(handle);
    backups.delete(handle);
  }
}

/** @type {(sourceDb: unknown, path: unknown, options?: object) => Promise<number>} */
function backup(sourceDb, path, options = undefined) {
  const database = handleOf(check(sourceDb, "sourceDb", "an object"));
  const file = readPath(path);
  const settings = readOptions(options, { source: "main", target: "main", rate: 100, progress: () => {} });
  if (settings.rate === 0) fail("ERR_OUT_OF_RANGE", 'The "options.rate" argument must not be zero.', RangeError);
  return copyPages(database, file, settings);
}

module.exports = { DatabaseSync, backup };
