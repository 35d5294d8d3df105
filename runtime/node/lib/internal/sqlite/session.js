// Session, and applying the changes that one recorded.
"use strict";

const native = require("native:sqlite");
const { INTERNAL, check, checkConstruction, readOptions } = require("internal/sqlite/checks");

const ABORT = 2;

class Session {
  #handle;
  #checkDatabase;

  /**
   * @param {symbol} token
   * @param {unknown} handle
   * @param {() => void} checkDatabase Throws if it is closed.
   */
  constructor(token, handle, checkDatabase) {
    checkConstruction(token);
    this.#handle = handle;
    this.#checkDatabase = checkDatabase;
  }

  changeset() {
    this.#checkDatabase();
    return native.changeset(this.#handle);
  }

  patchset() {
    this.#checkDatabase();
    return native.patchset(this.#handle);
  }

  close() {
    this.#checkDatabase();
    native.closeSession(this.#handle);
  }

  [Symbol.dispose]() {
    try {
      this.close();
    } catch (error) {
      if (!error.message.endsWith("is not open")) throw error;
    }
  }
}

/** @type {(openHandle: () => unknown, options: unknown) => Session} */
function createSession(openHandle, options) {
  const { table, db } = readOptions(options, { table: "", db: "main" });
  return new Session(INTERNAL, native.createSession(openHandle(), db, table || undefined), openHandle);
}

/** @type {(database: unknown, changeset: unknown, options: unknown) => boolean} */
function applyChangeset(database, changeset, options) {
  check(changeset, "changeset", "a Uint8Array");
  const { onConflict, filter } = readOptions(options, { onConflict: () => ABORT, filter: () => true });
  const resolve = (/** @type {number} */ kind) => {
    const answer = onConflict(kind);
    return Number.isInteger(answer) && answer >= 0 && answer <= ABORT ? answer : undefined;
  };
  return native.applyChangeset(database, changeset, (/** @type {string} */ table) => Boolean(filter(table)), resolve);
}

module.exports = { Session, applyChangeset, createSession };
