// util.inspect: its options, and the walk over a value. inspect_kinds.js says what each kind of object shows.
// @ts-nocheck
"use strict";

const { classOf, proxyDetails } = require("native:engine");
const { formatPrimitive, formatKey } = require("internal/util/inspect_primitives");
const { defineLazyExports } = require("internal/lazy");

const CUSTOM = Symbol.for("nodejs.util.inspect.custom");

const defaultOptions = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

/**
 * @param {string} text
 * @returns {string}
 */
function plain(text) {
  return text;
}

/**
 * @param {string} text
 * @param {string} style
 * @returns {string}
 */
function colored(text, style) {
  const codes = inspect.colors[inspect.styles[style]];
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

/**
 * @param {unknown} value
 * @param {Function} constructor
 * @returns {boolean}
 */
function isInstance(value, constructor) {
  try {
    return value instanceof constructor;
  } catch {
    return false;
  }
}

// The state of one call of inspect.
class Inspection {
  /** @param {object} options All of them. */
  constructor(options) {
    this.options = options;
    this.stylize = options.stylize ?? (options.colors ? colored : plain);
    this.maxDepth = options.depth ?? Infinity;
    this.ancestors = [];
    this.cycles = null; // Each object that contains itself, and its number.
    this.indentation = 0;
    this.latestDepth = 0; // Of the object that was opened last: it tells how deep a value's contents went.
  }

  /**
   * @param {unknown} value
   * @param {number} depth
   * @returns {string}
   */
  format(value, depth) {
    if (value === null || (typeof value !== "object" && typeof value !== "function"))
      return formatPrimitive(this, value);
    let target = value;
    for (let proxy = proxyDetails(target); proxy !== undefined; proxy = proxyDetails(target)) {
      if (proxy[0] === null) return this.stylize("<Revoked Proxy>", "special");
      if (this.options.showProxy) return require("internal/util/inspect_kinds").formatProxy(this, proxy, depth);
      target = proxy[0];
    }
    const custom = this.options.customInspect ? target[CUSTOM] : undefined;
    if (typeof custom === "function" && custom !== inspect && target.constructor?.prototype !== target) {
      const remaining = this.options.depth === null ? null : this.maxDepth - depth;
      const result = custom.call(
        value,
        remaining,
        { ...this.options, stylize: this.stylize, depth: remaining },
        inspect,
      );
      if (typeof result === "object" && result !== value) return this.format(result, depth);
      if (result !== value) return String(result).replaceAll("\n", `\n${" ".repeat(this.indentation)}`);
    }
    if (!this.ancestors.includes(target)) return this.formatObject(target, depth);
    this.cycles ??= new Map();
    if (!this.cycles.has(target)) this.cycles.set(target, this.cycles.size + 1);
    return this.stylize(`[Circular *${this.cycles.get(target)}]`, "special");
  }

  /**
   * Formats what stands inside another value.
   * @param {unknown} value
   * @param {number} depth
   * @param {number} [indent]
   * @returns {string}
   */
  formatInner(value, depth, indent = 2) {
    this.indentation += indent;
    const text = this.format(value, depth);
    this.indentation -= indent;
    return text;
  }

  /**
   * @param {object} value
   * @param {number} depth
   * @returns {string}
   */
  formatObject(value, depth) {
    const outline = require("internal/util/inspect_kinds").outline(this, value, depth);
    if (typeof outline === "string") return outline;
    if (depth > this.maxDepth) return this.stylize(outline.summary, "special");

    const { indentation } = this;
    this.ancestors.push(value);
    this.latestDepth = depth + 1;
    let entries;
    try {
      entries = outline.items?.(this, value, depth + 1) ?? [];
      const itemCount = outline.isList ? entries.length : 0;
      for (const key of outline.keys) entries.push(this.formatProperty(value, key, depth + 1, !outline.isList));
      const { sorted } = this.options;
      if (sorted)
        entries = entries
          .slice(0, itemCount)
          .concat(entries.slice(itemCount).sort(sorted === true ? undefined : sorted));
    } catch (error) {
      if (!(error instanceof RangeError) || error.message !== "Maximum call stack size exceeded") throw error;
      this.indentation = indentation;
      return this.stylize(
        `${outline.summary.slice(0, -1)}: Inspection interrupted prematurely. ${error.message}.]`,
        "special",
      );
    } finally {
      this.ancestors.pop();
    }

    const cycle = this.cycles?.get(value);
    const reference = cycle === undefined ? "" : this.stylize(`<ref *${cycle}>`, "special");
    return require("internal/util/inspect_layout").layOut(this, outline, reference, entries, depth + 1);
  }

  /**
   * @param {object} owner
   * @param {PropertyDescriptor} descriptor
   * @param {number} depth
   * @returns {string}
   */
  formatAccessor(owner, { get, set }, depth) {
    if (get === undefined)
      return this.stylize(set === undefined ? "undefined" : "[Setter]", set ? "special" : "undefined");
    const label = set === undefined ? "Getter" : "Getter/Setter";
    const { getters } = this.options;
    if (getters !== true && getters !== (set === undefined ? "get" : "set"))
      return this.stylize(`[${label}]`, "special");
    let value;
    try {
      value = get.call(owner);
    } catch (error) {
      return `${this.stylize(`[${label}:`, "special")} <Inspection threw (${error.message})>${this.stylize("]", "special")}`;
    }
    const text = this.formatInner(value, depth);
    if (typeof value === "object" && value !== null) return `${this.stylize(`[${label}]`, "special")} ${text}`;
    return `${this.stylize(`[${label}:`, "special")} ${text}${this.stylize("]", "special")}`;
  }

  /**
   * @param {object} owner
   * @param {PropertyDescriptor} descriptor
   * @param {number} depth
   * @param {number} [indent]
   * @returns {string}
   */
  formatDescriptor(owner, descriptor, depth, indent) {
    return "value" in descriptor
      ? this.formatInner(descriptor.value, depth, indent)
      : this.formatAccessor(owner, descriptor, depth);
  }

  /**
   * @param {object} owner
   * @param {string | symbol} key
   * @param {number} depth
   * @param {boolean} isRecord
   * @returns {string}
   */
  formatProperty(owner, key, depth, isRecord) {
    const descriptor = Object.getOwnPropertyDescriptor(owner, key) ?? {
      value: owner[key],
      enumerable: !this.options.showHidden || classOf(owner) === "Error",
    };
    const mayBreak = isRecord && this.options.compact === true;
    const text = this.formatDescriptor(owner, descriptor, depth, mayBreak ? 3 : 2);
    const breaks = mayBreak && require("internal/util/text_width").textWidth(text) > this.options.breakLength;
    return `${formatKey(this, key, descriptor.enumerable)}:${breaks ? `\n${" ".repeat(this.indentation + 3)}` : " "}${text}`;
  }

  /**
   * The name of the nearest constructor, or null if `value` has no prototype.
   * @param {object} value
   * @param {number} depth
   * @returns {string | null}
   */
  constructorName(value, depth) {
    for (let holder = value; holder !== null; holder = Object.getPrototypeOf(holder)) {
      const constructor = Object.getOwnPropertyDescriptor(holder, "constructor")?.value;
      if (typeof constructor === "function" && constructor.name !== "" && isInstance(value, constructor)) {
        return String(constructor.name);
      }
    }
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null) return null;
    if (depth > this.maxDepth) return "Object <Complex prototype>";
    const name = this.constructorName(prototype, depth + 1);
    return `Object <${name ?? inspect(prototype, { ...this.options, customInspect: false, depth: -1 })}>`;
  }
}

/**
 * @param {unknown} value
 * @param {object | boolean} [options] Or showHidden, in the old form.
 * @param {...unknown} positional In the old form: depth and colors.
 * @returns {string}
 */
function inspect(value, options, ...positional) {
  const merged = { ...defaultOptions };
  if (positional[0] !== undefined) merged.depth = positional[0];
  if (positional[1] !== undefined) merged.colors = positional[1];
  Object.assign(merged, typeof options === "boolean" ? { showHidden: options } : options);
  merged.maxArrayLength ??= Infinity;
  merged.maxStringLength ??= Infinity;
  if (merged.colors) delete merged.stylize;
  return new Inspection(merged).format(value, 0);
}

inspect.custom = CUSTOM;
defineLazyExports(inspect, "internal/util/colors", ["colors", "styles"]);
Object.defineProperty(inspect, "defaultOptions", {
  get: () => defaultOptions,
  set(options) {
    require("internal/validate").validateObject(options, "options");
    for (const key in defaultOptions) if (key in options) defaultOptions[key] = options[key];
  },
});

exports.inspect = inspect;
