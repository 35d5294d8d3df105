// process.allowedNodeEnvironmentFlags. Launchers such as mocha ask it which of their arguments are the runtime's.
"use strict";

const { flagNames } = require("native:process");

// The command line's own parser takes these.
const PARSED_EARLY = `--require -r -C --inspect --inspect-brk --inspect-wait --inspect-port --debug-port --expose-gc
  --inspect-publish-uid --jitless --max-old-space-size --max-heap-size --cpu-prof --cpu-prof-dir --cpu-prof-name
  --cpu-prof-interval`.split(/\s+/);
const COMMAND_LINE_ONLY = ["--env-file", "--env-file-if-exists", "--expose-internals"];

/** @type {string[][]} */
const [switches, ...others] = flagNames();
const opposites = switches.map((name) => (name.startsWith("--no-") ? `--${name.slice(5)}` : `--no-${name.slice(2)}`));
const names = new Set([switches, opposites, ...others, PARSED_EARLY].flat());
for (const name of COMMAND_LINE_ONLY) names.delete(name);

/**
 * A Set that cannot be changed, not even through Set.prototype, because it answers from `names`.
 * @extends {Set<string>}
 */
class NodeEnvironmentFlagsSet extends Set {
  /**
   * Takes underscores for dashes, a flag without its leading dashes, and one with a value.
   * @param {unknown} flag
   * @returns {boolean}
   */
  has(flag) {
    if (typeof flag !== "string") return false;
    const name = flag.replaceAll("_", "-");
    return name.startsWith("-") ? names.has(name.split("=")[0]) : names.has(`--${name}`) || names.has(`-${name}`);
  }

  /** @returns {this} */
  add() {
    return this;
  }

  /** @returns {boolean} */
  delete() {
    return false;
  }

  /** @returns {void} */
  clear() {}

  /** @returns {number} */
  get size() {
    return names.size;
  }

  /**
   * @param {(value: string, key: string, set: Set<string>) => void} visit
   * @param {unknown} [receiver]
   */
  forEach(visit, receiver) {
    for (const name of names) visit.call(receiver, name, name, this);
  }

  /** @returns {SetIterator<string>} */
  values() {
    return names.values();
  }

  /** @returns {SetIterator<string>} */
  keys() {
    return names.keys();
  }

  /** @returns {SetIterator<[string, string]>} */
  entries() {
    return names.entries();
  }

  /** @returns {SetIterator<string>} */
  [Symbol.iterator]() {
    return names.values();
  }
}

module.exports = Object.freeze(new NodeEnvironmentFlagsSet());
