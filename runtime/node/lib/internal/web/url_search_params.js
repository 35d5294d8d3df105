// URLSearchParams. It needs no URL parser.
"use strict";

const { unescape } = require("querystring");
const { codedError, missingArguments } = require("internal/errors");
const { exposeInterfaces, refuseReceiver } = require("internal/web/interface");
const { validateFunction } = require("internal/validate");

/**
 * @typedef {[string, string]} Pair
 * @typedef {{pairs: Pair[], onChange?: () => void}} List
 */

const INSPECT = Symbol.for("nodejs.util.inspect.custom");

/** @type {WeakMap<object, List>} */
const lists = new WeakMap();

/** @type {(params: object) => List} */
const listOf = (params) => lists.get(params) ?? refuseReceiver("URLSearchParams");
/** @type {(value: unknown) => string} */
const toText = (value) => `${value}`.toWellFormed();
/** @type {(text: string) => string} */
const decode = (text) => (/[%+]/.test(text) ? unescape(text.replaceAll("+", " ")) : text);
/** @type {(text: string) => string} */
const encode = (text) =>
  encodeURIComponent(text).replace(/[!'()~]|%20/g, (found) =>
    found === "%20" ? "+" : `%${found.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/**
 * @param {string} query
 * @returns {Pair[]}
 */
function parseQuery(query) {
  return query
    .split("&")
    .filter(Boolean)
    .map((field) => {
      const at = field.indexOf("=");
      return at < 0 ? [decode(field), ""] : [decode(field.slice(0, at)), decode(field.slice(at + 1))];
    });
}

/** @type {(pairs: Pair[]) => string} */
const serializeQuery = (pairs) => pairs.map(([name, value]) => `${encode(name)}=${encode(value)}`).join("&");

/**
 * @param {any} pair
 * @returns {Pair}
 */
function toPair(pair) {
  const texts = Object(pair) === pair && typeof pair[Symbol.iterator] === "function" ? Array.from(pair, toText) : [];
  if (texts.length === 2) return [texts[0], texts[1]];
  throw codedError(TypeError, "ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple");
}

/**
 * @param {any} init
 * @returns {Pair[]}
 */
function toPairs(init) {
  if (init === undefined || init === null) return [];
  if (Object(init) !== init) return parseQuery(toText(init).replace(/^\?/, ""));
  const iterate = init[Symbol.iterator] ?? undefined;
  if (typeof iterate === "function") return Array.from(init, toPair);
  if (iterate !== undefined) throw codedError(TypeError, "ERR_ARG_NOT_ITERABLE", "Query pairs must be iterable");
  const keys = Reflect.ownKeys(init).filter((key) => Object.prototype.propertyIsEnumerable.call(init, key));
  return [...new Map(keys.map((key) => [toText(key), toText(init[key])]))];
}

/**
 * @param {string} name
 * @param {string[]} items
 * @param {{breakLength?: number}} options
 * @returns {string}
 */
function showItems(name, items, { breakLength = Infinity }) {
  const isLong = items.join(", ").length > breakLength;
  return isLong ? `${name} {\n  ${items.join(",\n  ")} }` : `${name} { ${items.join(", ")} }`;
}

class PairIterator {
  #list;
  #pick;
  #index = 0;

  /**
   * @param {List} list
   * @param {(pair: Pair) => unknown} pick
   */
  constructor(list, pick) {
    this.#list = list;
    this.#pick = pick;
  }

  /** @returns {IteratorResult<unknown>} */
  next() {
    if (Object(this) !== this || !(#list in this)) refuseReceiver("URLSearchParamsIterator");
    const pair = this.#list.pairs[this.#index];
    if (!pair) return { value: undefined, done: true };
    this.#index++;
    return { value: this.#pick(pair), done: false };
  }

  /**
   * @param {number} depth
   * @param {object} options
   * @returns {string}
   */
  [INSPECT](depth, options) {
    const { inspect } = require("internal/util/inspect");
    const items = this.#list.pairs.slice(this.#index).map((pair) => inspect(this.#pick(pair), options));
    return showItems("URLSearchParams Iterator", items, options);
  }
}
exposeInterfaces({ "URLSearchParams Iterator": PairIterator });
Object.setPrototypeOf(PairIterator.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].values())));
Reflect.deleteProperty(PairIterator.prototype, "constructor");

/**
 * @param {object} params
 * @param {number} count How many arguments were given.
 * @param {...string} names Those that are needed.
 * @returns {List}
 */
function enter(params, count, ...names) {
  const list = listOf(params);
  if (count < names.length) throw missingArguments(...names);
  return list;
}

/**
 * @param {unknown} name
 * @param {unknown} [value]
 * @returns {(pair: Pair) => boolean}
 */
function matching(name, value) {
  const [wantedName, wantedValue] = [toText(name), value === undefined ? undefined : toText(value)];
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}

class URLSearchParams {
  /** @param {unknown} [init] */
  constructor(init = undefined) {
    lists.set(this, { pairs: toPairs(init) });
  }

  /** @returns {number} */
  get size() {
    return listOf(this).pairs.length;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  append(name, value) {
    const list = enter(this, arguments.length, "name", "value");
    const pair = toPair([name, value]);
    list.pairs.push(pair);
    list.onChange?.();
  }

  /**
   * @param {string} name
   * @param {string} [value]
   */
  delete(name, value = undefined) {
    const list = enter(this, arguments.length, "name");
    const matches = matching(name, value);
    list.pairs = list.pairs.filter((pair) => !matches(pair));
    list.onChange?.();
  }

  /**
   * @param {string} name
   * @returns {string | null}
   */
  get(name) {
    return enter(this, arguments.length, "name").pairs.find(matching(name))?.[1] ?? null;
  }

  /**
   * @param {string} name
   * @returns {string[]}
   */
  getAll(name) {
    const { pairs } = enter(this, arguments.length, "name");
    return pairs.filter(matching(name)).map((pair) => pair[1]);
  }

  /**
   * @param {string} name
   * @param {string} [value]
   * @returns {boolean}
   */
  has(name, value = undefined) {
    return enter(this, arguments.length, "name").pairs.some(matching(name, value));
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    const list = enter(this, arguments.length, "name", "value");
    const added = toPair([name, value]);
    const first = list.pairs.findIndex((pair) => pair[0] === added[0]);
    list.pairs = list.pairs.filter((pair) => pair[0] !== added[0]);
    list.pairs.splice(first < 0 ? list.pairs.length : first, 0, added);
    list.onChange?.();
  }

  /** @returns {void} */
  sort() {
    const list = listOf(this);
    list.pairs.sort(([one], [other]) => Number(one > other) - Number(one < other));
    list.onChange?.();
  }

  /** @returns {PairIterator} */
  entries() {
    return new PairIterator(listOf(this), (pair) => [pair[0], pair[1]]);
  }

  /**
   * @param {Function} callback
   * @param {unknown} [receiver]
   */
  forEach(callback, receiver = undefined) {
    const list = listOf(this);
    validateFunction(callback, "callback");
    for (let index = 0; index < list.pairs.length; index++)
      callback.call(receiver, list.pairs[index][1], list.pairs[index][0], this);
  }

  /** @returns {PairIterator} */
  keys() {
    return new PairIterator(listOf(this), (pair) => pair[0]);
  }

  /** @returns {PairIterator} */
  values() {
    return new PairIterator(listOf(this), (pair) => pair[1]);
  }

  /** @returns {string} */
  toString() {
    return serializeQuery(listOf(this).pairs);
  }

  /**
   * @param {number | null} depth
   * @param {any} options
   * @returns {string}
   */
  [INSPECT](depth, options) {
    const { pairs } = listOf(this);
    if (depth !== null && depth < 0) return options.stylize("[Object]", "special");
    const { inspect } = require("internal/util/inspect");
    const items = pairs.map((pair) => pair.map((text) => inspect(text, options)).join(" => "));
    return items.length > 0 ? showItems(this.constructor.name, items, options) : `${this.constructor.name} {}`;
  }
}
require("internal/lazy").defineHidden(URLSearchParams.prototype, Symbol.iterator, URLSearchParams.prototype.entries);

module.exports = { ...exposeInterfaces({ URLSearchParams }), listOf, parseQuery, serializeQuery };
