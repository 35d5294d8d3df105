// net.SocketAddress.
"use strict";

const { parseAddress } = require("native:socket");
const { codedError } = require("internal/errors");
const { toPort } = require("internal/net/arguments");
const { refuseValue, validateInteger, validateObject, validateString } = require("internal/validate");

const IPV4_MAPPED = 0xffffn << 32n;

/**
 * @param {string} text
 * @param {string} family
 * @returns {{address: string, number: bigint} | undefined} An IPv4 address has the number of its mapping into IPv6.
 */
function parse(text, family) {
  const bytes = new DataView(new ArrayBuffer(16));
  const address = parseAddress(text, family === "ipv6", bytes);
  if (address === undefined) return undefined;
  if (family === "ipv4") return { address, number: IPV4_MAPPED | BigInt(bytes.getUint32(0)) };
  return { address, number: (bytes.getBigUint64(0) << 64n) | bytes.getBigUint64(8) };
}

class SocketAddress {
  #fields;

  /** @param {{address?: string, family?: string, port?: number, flowlabel?: number}} [options] */
  constructor(options = {}) {
    validateObject(options, "options");
    const { family: given = "ipv4", port = 0, flowlabel = 0 } = options;
    const family = typeof given === "string" ? given.toLowerCase() : given;
    if (family !== "ipv4" && family !== "ipv6") refuseValue("options.family", given);
    const { address = family === "ipv4" ? "127.0.0.1" : "::" } = options;
    validateString(address, "options.address");
    const portNumber = toPort(port, "options.port");
    validateInteger(flowlabel, "options.flowlabel", 0, 2 ** 32 - 1);
    const parsed = parse(address, family);
    if (!parsed) throw codedError(Error, "ERR_INVALID_ADDRESS", "Invalid socket address");
    const label = family === "ipv6" ? flowlabel & 0xfffff : 0;
    this.#fields = { address: parsed.address, port: portNumber, family, flowlabel: label };
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  /**
   * @param {number} depth
   * @param {object} options
   */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options) {
    return depth < 0 ? this : `SocketAddress ${require("internal/util/inspect").inspect(this.#fields, options)}`;
  }

  /**
   * @param {unknown} value
   * @returns {value is SocketAddress}
   */
  static isSocketAddress(value) {
    return typeof value === "object" && value !== null && #fields in value;
  }

  /**
   * @param {string} input Such as "1.2.3.4:80" or "[::1]:80".
   * @returns {SocketAddress | undefined}
   */
  static parse(input) {
    validateString(input, "input");
    try {
      const { hostname, port } = new (require("internal/web/url").URL)(`http://${input}`);
      // A URL leaves out its default port.
      const portNumber = Number(port || /:(\d+)$/.exec(input)?.[1] || 0);
      if (!hostname.startsWith("[")) return new SocketAddress({ address: hostname, port: portNumber });
      return new SocketAddress({ address: hostname.slice(1, -1), port: portNumber, family: "ipv6" });
    } catch {
      return undefined;
    }
  }
}

Object.defineProperty(SocketAddress.prototype, Symbol.for("typescope.clone"), {
  value: {
    module: "internal/net/socket_address",
    name: "reviveAddress",
    owns: SocketAddress.isSocketAddress,
    clone: (/** @type {SocketAddress} */ address) => SocketAddress.prototype.toJSON.call(address),
  },
});

/** @param {object} fields */
const reviveAddress = (fields) => new SocketAddress(fields);

module.exports = { SocketAddress, parse, reviveAddress };
