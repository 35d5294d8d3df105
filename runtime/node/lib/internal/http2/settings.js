// Settings as programs give them, and as SETTINGS frames hold them (RFC 9113, 6.5).
"use strict";

const { Buffer } = require("buffer");
const { codedError, invalidArgType } = require("internal/errors");
const { http2Error } = require("internal/http2/errors");
const { validateObject } = require("internal/validate");

const MOST_CUSTOM = 10;
const UINT32_MAX = 2 ** 32 - 1;
const ENTRY_SIZE = 6;

/** @type {{id: number, name: string, usual: number | boolean, least?: number, most?: number}[]} */
const KNOWN = [
  { id: 1, name: "headerTableSize", usual: 4096 },
  { id: 2, name: "enablePush", usual: true },
  { id: 3, name: "maxConcurrentStreams", usual: UINT32_MAX },
  { id: 4, name: "initialWindowSize", usual: 65535, most: 2 ** 31 - 1 },
  { id: 5, name: "maxFrameSize", usual: 16384, least: 16384, most: 2 ** 24 - 1 },
  { id: 6, name: "maxHeaderListSize", usual: 65535 },
  { id: 6, name: "maxHeaderSize", usual: 65535 },
  { id: 8, name: "enableConnectProtocol", usual: false },
];

/**
 * @param {ErrorConstructor} Base
 * @param {string} name
 * @param {unknown} actual
 * @returns {Error}
 */
function invalidSetting(Base, name, actual) {
  const text = `Invalid value for setting "${name}": ${String(actual)}`;
  return Object.assign(codedError(Base, "ERR_HTTP2_INVALID_SETTING_VALUE", text), { actual });
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} [least]
 * @param {number} [most]
 */
function checkRange(name, value, least = 0, most = UINT32_MAX) {
  if (typeof value !== "number" || !(value >= least && value <= most))
    throw Object.assign(invalidSetting(RangeError, name, value), { min: least, max: most });
}

/**
 * Checks them as it goes.
 * @param {Record<string, any>} [settings]
 * @returns {number[]} Ids and values in turn.
 */
function toEntries(settings = {}) {
  validateObject(settings, "settings");
  const entries = new Map();
  for (const { id, name, usual, least, most } of KNOWN) {
    const value = settings[name];
    if (value === undefined) continue;
    if (typeof usual === "number") checkRange(name, value, least, most);
    else if (typeof value !== "boolean") throw invalidSetting(TypeError, name, value);
    if (entries.has(id) && entries.get(id) !== value)
      process.emitWarning("settings.maxHeaderSize overwrite settings.maxHeaderListSize");
    entries.set(id, Number(value));
  }
  if (settings.customSettings !== undefined) validateObject(settings.customSettings, "customSettings");
  const custom = Object.entries(settings.customSettings ?? {});
  if (custom.length > MOST_CUSTOM) throw http2Error("TOO_MANY_CUSTOM_SETTINGS");
  for (const [id, value] of custom) {
    checkRange("customSettings:id", Number(id), 0, 0xffff);
    checkRange("customSettings:value", value);
    entries.set(Number(id), value);
  }
  return [...entries].flat();
}

/**
 * @param {Record<string, any>} earlier
 * @param {number[]} entries
 * @param {number[]} [customIds] Those to keep, if not all.
 * @returns {Record<string, any>} A changed copy.
 */
function withEntries(earlier, entries, customIds) {
  const settings = { ...earlier };
  for (let index = 0; index < entries.length; index += 2) {
    const [id, value] = entries.slice(index, index + 2);
    const known = KNOWN.filter((each) => each.id === id);
    for (const { name, usual } of known) settings[name] = typeof usual === "boolean" ? value !== 0 : value;
    if (known.length === 0 && (customIds?.includes(id) ?? true))
      settings.customSettings = { ...settings.customSettings, [id]: value };
  }
  return settings;
}

/** @returns {Record<string, any>} */
function getDefaultSettings() {
  return Object.setPrototypeOf(Object.fromEntries(KNOWN.map(({ name, usual }) => [name, usual])), null);
}

/** @returns {Record<string, any>} What holds until a SETTINGS frame says otherwise. */
function initialSettings() {
  return { ...getDefaultSettings(), maxHeaderListSize: UINT32_MAX, maxHeaderSize: UINT32_MAX };
}

/**
 * @param {Record<string, any>} [settings]
 * @returns {Buffer}
 */
function getPackedSettings(settings) {
  const entries = toEntries(settings);
  const packed = Buffer.alloc((entries.length / 2) * ENTRY_SIZE);
  for (let index = 0; index < entries.length / 2; index++) {
    packed.writeUInt16BE(entries[2 * index], index * ENTRY_SIZE);
    packed.writeUInt32BE(entries[2 * index + 1], index * ENTRY_SIZE + 2);
  }
  return packed;
}

/**
 * @param {any} packed
 * @param {{validate?: boolean}} [options]
 * @returns {Record<string, any>}
 */
function getUnpackedSettings(packed, options) {
  if (!ArrayBuffer.isView(packed) || !("length" in packed))
    throw invalidArgType("buf", ["Buffer", "TypedArray"], packed);
  const bytes = Buffer.from(/** @type {any} */ (packed));
  if (bytes.length % ENTRY_SIZE !== 0) throw http2Error("INVALID_PACKED_SETTINGS_LENGTH");
  const entries = [];
  for (let offset = 0; offset < bytes.length; offset += ENTRY_SIZE)
    entries.push(bytes.readUInt16BE(offset), bytes.readUInt32BE(offset + 2));
  const settings = withEntries({}, entries);
  if (options?.validate) toEntries(settings);
  return settings;
}

module.exports = {
  MOST_CUSTOM,
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  initialSettings,
  toEntries,
  withEntries,
};
