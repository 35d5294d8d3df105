// net.BlockList. Each rule is a range of numbers, in which IPv4 is a part of IPv6.
"use strict";

const { SocketAddress, parse } = require("internal/net/socket_address");
const { refuseType, refuseValue, validateInteger, validateString } = require("internal/validate");

const RULE = /^(Address|Range|Subnet): (IPv[46]) ([\da-f.:]+)(?:[-/]([\da-f.:]+))?$/i;

/**
 * @param {any} address Text or a SocketAddress.
 * @param {string} family
 * @param {string} name
 * @returns {{address: string, number: bigint, label: string}}
 */
function read(address, family, name) {
  if (!SocketAddress.isSocketAddress(address)) {
    validateString(address, name);
    validateString(family, "family");
    address = new SocketAddress({ address, family });
  }
  /** @type {any} */
  const parsed = parse(address.address, address.family);
  return { ...parsed, label: address.family === "ipv4" ? "IPv4" : "IPv6" };
}

class BlockList {
  /** @type {{first: bigint, last: bigint, text: string}[]} */
  #rules = [];
  /** @type {any} Once the list has been cloned, rules pass through this SharedLog, so that all clones have them. */
  #log;

  static {
    const share = (/** @type {BlockList} */ list) => {
      if (list.#log) return list.#log.memory;
      list.#log = new (require("internal/worker/shared_log").SharedLog)();
      for (const rule of list.#rules.splice(0)) list.#add(rule);
      return list.#log.memory;
    };
    Object.defineProperty(this.prototype, Symbol.for("typescope.clone"), {
      value: { module: "internal/net/block_list", name: "reviveList", owns: this.isBlockList, clone: share },
    });
    exports.reviveList = (/** @type {SharedArrayBuffer} */ memory) => {
      const list = new BlockList();
      list.#log = new (require("internal/worker/shared_log").SharedLog)(memory);
      return list;
    };
  }

  /** @param {{first: bigint, last: bigint, text: string}} rule */
  #add(rule) {
    if (this.#log) this.#log.append(`${rule.first},${rule.last},${rule.text}`);
    else this.#rules.push(rule);
  }

  /** @returns {{first: bigint, last: bigint, text: string}[]} */
  #currentRules() {
    for (const line of this.#log?.readNew() ?? []) {
      const [first, last, text] = line.split(",");
      this.#rules.push({ first: BigInt(first), last: BigInt(last), text });
    }
    return this.#rules;
  }

  /**
   * @param {unknown} address
   * @param {string} [family]
   */
  addAddress(address, family = "ipv4") {
    const one = read(address, family, "address");
    this.#add({ first: one.number, last: one.number, text: `Address: ${one.label} ${one.address}` });
  }

  /**
   * @param {unknown} start
   * @param {unknown} end
   * @param {string} [family]
   */
  addRange(start, end, family = "ipv4") {
    const [from, to] = [read(start, family, "start"), read(end, family, "end")];
    if (from.number > to.number) refuseValue("start", start, "must come before end");
    const text = `Range: ${from.label} ${from.address}-${to.address}`;
    this.#add({ first: from.number, last: to.number, text });
  }

  /**
   * @param {unknown} network
   * @param {number} prefix
   * @param {string} [family]
   */
  addSubnet(network, prefix, family = "ipv4") {
    const { address, number, label } = read(network, family, "network");
    const width = label === "IPv4" ? 32 : 128;
    validateInteger(prefix, "prefix", 0, width);
    const hosts = (1n << BigInt(width - prefix)) - 1n;
    this.#add({ first: number & ~hosts, last: number | hosts, text: `Subnet: ${label} ${address}/${prefix}` });
  }

  /**
   * @param {any} address
   * @param {string} [family]
   * @returns {boolean}
   */
  check(address, family = "ipv4") {
    if (SocketAddress.isSocketAddress(address)) ({ address, family } = address);
    validateString(address, "address");
    validateString(family, "family");
    const kind = family.toLowerCase();
    const number = kind === "ipv4" || kind === "ipv6" ? parse(address, kind)?.number : undefined;
    return number !== undefined && this.#currentRules().some(({ first, last }) => first <= number && number <= last);
  }

  /** @returns {string[]} The newest first. */
  get rules() {
    return this.#currentRules().map(({ text }) => text).reverse();
  }

  toJSON() {
    return this.rules;
  }

  /** @param {string | string[]} data What `toJSON` gave, or that as JSON. Lines that are no rule are passed over. */
  fromJSON(data) {
    const lines = typeof data === "string" ? JSON.parse(data) : data;
    if (!Array.isArray(lines) || lines.some((line) => typeof line !== "string")) {
      refuseType("data", ["string", "string[]"], data);
    }
    for (const line of lines) {
      const [, kind, family, address, other] = RULE.exec(line) ?? [];
      if (kind === "Address") this.addAddress(address, family);
      else if (kind === "Range" && other) this.addRange(address, other, family);
      else if (kind === "Subnet" && other) this.addSubnet(address, Number(other), family);
    }
  }

  /**
   * @param {number} depth
   * @param {object} options
   */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options) {
    return depth < 0 ? this : `BlockList ${require("internal/util/inspect").inspect({ rules: this.rules }, options)}`;
  }

  /** @param {unknown} value */
  static isBlockList(value) {
    return typeof value === "object" && value !== null && #rules in value;
  }
}

exports.BlockList = BlockList;
