// SQLTagStore: template tags that bind their values, over a cache of prepared statements.
"use strict";

const { refuse } = require("internal/sqlite/checks");

class SQLTagStore {
  #database;
  #capacity;
  #version;
  #seenVersion;
  /** @type {Map<string, any>} The least recently used comes first. */
  #statements = new Map();

  /**
   * @param {any} database
   * @param {number} capacity
   * @param {() => number} version It changes when the database has dropped its statements.
   */
  constructor(database, capacity, version) {
    this.#database = database;
    this.#capacity = capacity;
    this.#version = version;
    this.#seenVersion = version();
  }

  /**
   * @param {string} method
   * @param {string[]} strings
   * @param {unknown[]} values
   */
  #execute(method, strings, values) {
    if (!Array.isArray(strings) || strings.some((part) => typeof part !== "string"))
      refuse("strings", "an array of strings");
    if (this.#seenVersion !== this.#version()) this.clear();
    this.#seenVersion = this.#version();
    const sql = strings.join("?");
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.delete(sql);
    this.#statements.set(sql, statement);
    if (this.#statements.size > this.#capacity) this.#statements.delete(`${this.#statements.keys().next().value}`);
    // The empty object keeps a first value that is an object from being taken for named parameters.
    return statement[method]({}, ...values);
  }

  /** @type {(strings: string[], ...values: unknown[]) => unknown} */
  get(strings, ...values) {
    return this.#execute("get", strings, values);
  }

  /** @type {(strings: string[], ...values: unknown[]) => unknown} */
  all(strings, ...values) {
    return this.#execute("all", strings, values);
  }

  /** @type {(strings: string[], ...values: unknown[]) => unknown} */
  iterate(strings, ...values) {
    return this.#execute("iterate", strings, values);
  }

  /** @type {(strings: string[], ...values: unknown[]) => unknown} */
  run(strings, ...values) {
    return this.#execute("run", strings, values);
  }

  clear() {
    this.#statements.clear();
  }

  get size() {
    return this.#statements.size;
  }

  get capacity() {
    return this.#capacity;
  }

  get db() {
    return this.#database;
  }
}

module.exports = { SQLTagStore };
