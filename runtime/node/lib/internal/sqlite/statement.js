// StatementSync.
"use strict";

const native = require("native:sqlite");
const { INTERNAL, check, checkConstruction, fail } = require("internal/sqlite/checks");

/** @type {(message: string) => never} */
const refuseState = (message) => fail("ERR_INVALID_STATE", message);

class RowIterator extends Iterator {
  /** @type {(() => unknown) | undefined} */
  #read;
  #stop;

  /**
   * @param {() => unknown} read Gives undefined at the end.
   * @param {() => void} stop
   */
  constructor(read, stop) {
    super();
    this.#read = read;
    this.#stop = stop;
  }

  /** @returns {any} */
  next() {
    const value = this.#read?.() ?? null;
    if (value === null) this.#read = undefined;
    return { __proto__: null, done: value === null, value };
  }

  /** @returns {any} */
  return() {
    if (this.#read) this.#stop();
    this.#read = undefined;
    return { __proto__: null, done: true, value: null };
  }
}

class StatementSync {
  #handle;
  #options;
  /** @type {(string | null)[] | undefined} Of its parameters. */
  #names;
  /** @type {Map<string, number> | undefined} */
  #barePlaces;
  /** Counts its runs, so that an iterator can tell that its own is over. */
  #runs = 0;

  /**
   * @param {symbol} token
   * @param {unknown} handle
   * @param {Record<string, boolean>} options
   */
  constructor(token, handle, options) {
    checkConstruction(token);
    this.#handle = handle;
    this.#options = options;
  }

  /**
   * @param {(string | null)[]} names
   * @returns {Map<string, number>} The place of each name without its prefix.
   */
  static #findBarePlaces(names) {
    const places = new Map();
    names.forEach((name, index) => {
      if (name === null) return;
      const bare = name.slice(1);
      if (places.has(bare)) {
        const both = `'${names[places.get(bare) - 1]}' and '${name}'`;
        refuseState(`Cannot create bare named parameter '${bare}' because of conflicting names ${both}.`);
      }
      places.set(bare, index + 1);
    });
    return places;
  }

  /** @param {any[]} values An object of named parameters may come first. */
  #bind(values) {
    const handle = this.#handle;
    native.clear(handle);
    this.#runs++;
    /** @type {(string | null)[]} */
    const names = (this.#names ??= native.parameterNames(handle));
    const [named] = values;
    const hasNamed = Object(named) === named && !ArrayBuffer.isView(named);
    if (hasNamed) {
      const { allowBareNamedParameters, allowUnknownNamedParameters } = this.#options;
      const bare = allowBareNamedParameters ? (this.#barePlaces ??= StatementSync.#findBarePlaces(names)) : undefined;
      for (const key of Object.keys(named)) {
        const place = names.indexOf(key) + 1 || bare?.get(key);
        if (place) native.bind(handle, place, named[key]);
        else if (!allowUnknownNamedParameters) refuseState(`Unknown named parameter '${key}'`);
      }
    }
    for (let index = hasNamed ? 1 : 0, place = 0; index < values.length; index++) {
      while (names[place] && names[place]?.[0] !== "?") place++;
      native.bind(handle, ++place, values[index]);
    }
  }

  /** @param {Function} step */
  #step(step) {
    return step(this.#handle, this.#options.readBigInts, this.#options.returnArrays);
  }

  /** @param {...unknown} values */
  run(...values) {
    this.#bind(values);
    return this.#step(native.run);
  }

  /** @param {...unknown} values */
  get(...values) {
    this.#bind(values);
    return this.#step(native.get);
  }

  /** @param {...unknown} values */
  all(...values) {
    this.#bind(values);
    return this.#step(native.all);
  }

  /** @param {...unknown} values */
  iterate(...values) {
    this.#bind(values);
    const run = this.#runs;
    return new RowIterator(
      () => (run === this.#runs ? this.#step(native.next) : refuseState("iterator was invalidated")),
      () => run === this.#runs && native.rewind(this.#handle),
    );
  }

  columns() {
    return native.columns(this.#handle);
  }

  get sourceSQL() {
    return native.sourceText(this.#handle);
  }

  get expandedSQL() {
    return native.expandedText(this.#handle);
  }

  /** @param {boolean} enabled */
  setAllowBareNamedParameters(enabled) {
    this.#options.allowBareNamedParameters = check(enabled, "allowBareNamedParameters", "a boolean");
  }

  /** @param {boolean} enabled */
  setAllowUnknownNamedParameters(enabled) {
    this.#options.allowUnknownNamedParameters = check(enabled, "enabled", "a boolean");
  }

  /** @param {boolean} enabled */
  setReadBigInts(enabled) {
    this.#options.readBigInts = check(enabled, "readBigInts", "a boolean");
  }

  /** @param {boolean} enabled */
  setReturnArrays(enabled) {
    this.#options.returnArrays = check(enabled, "returnArrays", "a boolean");
  }
}

/** @type {(database: unknown, sql: string, options: Record<string, boolean>) => StatementSync} */
const prepare = (database, sql, options) => new StatementSync(INTERNAL, native.prepare(database, sql), options);

module.exports = { StatementSync, prepare };
