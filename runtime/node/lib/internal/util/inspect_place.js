// The walk of util.inspect. A Place is where a value stands: how deep, how far indented, and inside which objects.
// inspect_kinds.js says what an object shows, and inspect_layout.js breaks that into lines.
"use strict";

const { proxyDetails } = require("native:engine");
const { formatPrimitive } = require("internal/util/inspect_primitives");

const CUSTOM = Symbol.for("nodejs.util.inspect.custom");
// Objects that are shared many times over can make endless text. Past this much at one depth, nothing more is opened.
const MOST_CHARACTERS = 2 ** 27;

/**
 * What all the places of one call share.
 * @typedef {object} Walk
 * @property {any} options
 * @property {Function} inspect
 * @property {number} deepest Objects below this depth are only named.
 * @property {object[]} cycles The objects that were found inside themselves, in the order of their numbers.
 * @property {number} lastOpened The depth of the object that was opened last.
 * @property {number[]} written Characters, by depth.
 */

class Place {
  /**
   * @param {Walk} walk
   * @param {Place | undefined} outer The place of `container`.
   * @param {object | undefined} container
   * @param {number} indent
   */
  constructor(walk, outer, container, indent) {
    this.walk = walk;
    this.options = walk.options;
    this.outer = outer;
    this.container = container;
    /** @type {number} */
    this.depth = outer ? outer.depth + 1 : 0;
    this.indent = indent;
  }

  /**
   * @param {any} options
   * @param {Function} inspect
   * @returns {Place}
   */
  static outermost(options, inspect) {
    const walk = { options, inspect, deepest: options.depth ?? Infinity, cycles: [], lastOpened: 0, written: [] };
    return new Place(walk, undefined, undefined, 0);
  }

  /** @returns {boolean} */
  get isTooDeep() {
    return this.depth > this.walk.deepest;
  }

  /**
   * The place of the entries of an object that stands here.
   * @param {object} container
   * @param {number} [step]
   * @returns {Place}
   */
  inside(container, step = 2) {
    return new Place(this.walk, this, container, this.indent + step);
  }

  /**
   * @param {string} text
   * @param {string} [style]
   * @returns {string}
   */
  paint(text, style = "special") {
    return this.options.stylize(text, style);
  }

  /**
   * @param {string} text
   * @returns {string} Its later lines are indented to stand here.
   */
  align(text) {
    return this.indent === 0 ? text : text.replaceAll("\n", `\n${" ".repeat(this.indent)}`);
  }

  /**
   * @param {any} value
   * @returns {string}
   */
  show(value) {
    if (Object(value) !== value) return formatPrimitive(this, value);
    // No trap of a proxy runs: its innermost target is shown.
    let target = value;
    for (let parts; (parts = proxyDetails(target)); target = parts[0]) {
      if (parts[0] === null) return this.paint("<Revoked Proxy>");
      if (this.options.showProxy) return this.#open(require("internal/util/inspect_kinds").outlineProxy(parts));
    }
    return (
      this.#askValue(value, target) ??
      this.#referBack(target) ??
      this.#open(require("internal/util/inspect_kinds").outline(this, target))
    );
  }

  /**
   * @param {object} value
   * @param {any} target
   * @returns {string | undefined} What its custom method makes of it.
   */
  #askValue(value, target) {
    const { options, inspect, deepest } = this.walk;
    const method = options.customInspect && target[CUSTOM];
    if (typeof method !== "function" || method === inspect) return undefined;
    // A prototype has the method for its instances, not for itself.
    if (Object.getOwnPropertyDescriptor(target, "constructor")?.value?.prototype === target) return undefined;
    const answer = method.call(value, options.depth === null ? null : deepest - this.depth, { ...options }, inspect);
    if (answer === value) return undefined;
    return typeof answer === "string" ? this.align(answer) : this.show(answer);
  }

  /**
   * @param {object} value
   * @returns {string | undefined} A mark, if this place is inside `value`.
   */
  #referBack(value) {
    /** @type {Place | undefined} */
    let place = this;
    while (place && place.container !== value) place = place.outer;
    if (!place) return undefined;
    const { cycles } = this.walk;
    return this.paint(`[Circular *${cycles.indexOf(value) + 1 || cycles.push(value)}]`);
  }

  /**
   * @param {import("internal/util/inspect_kinds").Outline | string} outline
   * @returns {string}
   */
  #open(outline) {
    if (typeof outline === "string") return outline;
    if (this.isTooDeep) return this.paint(outline.summary, outline.summaryStyle);
    const { walk, depth } = this;
    walk.lastOpened = depth;
    let entries;
    try {
      entries = require("internal/util/inspect_entries").entriesOf(this, outline);
    } catch (error) {
      if (!(error instanceof RangeError) || error.message !== "Maximum call stack size exceeded") throw error;
      return this.paint(`${outline.summary.slice(0, -1)}: Inspection interrupted prematurely. ${error.message}.]`);
    }
    const number = walk.cycles.indexOf(outline.value) + 1;
    const label = number > 0 ? this.paint(`<ref *${number}>`) : "";
    const text = require("internal/util/inspect_layout").layOut(this, outline, label, entries);
    walk.written[depth] = (walk.written[depth] ?? 0) + text.length;
    if (walk.written[depth] > MOST_CHARACTERS) walk.deepest = -1;
    return text;
  }
}

module.exports = { Place };
