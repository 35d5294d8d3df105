// Buffer's readUInt32LE, writeDoubleBE and all their kin.
// @ts-nocheck
"use strict";

const { refuseRange, validateNumber } = require("internal/validate");

// How many integers each size in bytes can hold.
const VALUE_COUNTS = [1, 2 ** 8, 2 ** 16, 2 ** 24, 2 ** 32, 2 ** 40, 2 ** 48];

// Floats and BigInts pass through these bytes.
const scratch = new DataView(new ArrayBuffer(8));
const scratchBytes = new Uint8Array(scratch.buffer);

/**
 * @param {Uint8Array} bytes
 * @param {unknown} offset
 * @param {number} size
 */
function checkBounds(bytes, offset, size) {
  if (typeof offset === "number" && bytes[offset] !== undefined && offset + size <= bytes.length) return;
  validateNumber(offset, "offset");
  if (Math.floor(offset) !== offset) refuseRange("offset", "an integer", offset);
  if (bytes.length >= size) refuseRange("offset", `>= 0 and <= ${bytes.length - size}`, offset);
  throw require("internal/errors").codedError(
    RangeError,
    "ERR_BUFFER_OUT_OF_BOUNDS",
    "Attempt to access memory outside buffer bounds",
  );
}

/**
 * @param {any} size
 * @returns {number}
 */
function checkedSize(size) {
  validateNumber(size, "byteLength");
  if (Math.floor(size) !== size) refuseRange("byteLength", "an integer", size);
  return size >= 1 && size <= 6 ? size : refuseRange("byteLength", ">= 1 and <= 6", size);
}

/**
 * @param {number} size
 * @param {number} least
 * @param {number} most
 * @returns {string}
 */
function describeRange(size, least, most) {
  if (size <= 4) return `>= ${least} and <= ${most}`;
  return least < 0 ? `>= -(2 ** ${size * 8 - 1}) and < 2 ** ${size * 8 - 1}` : `>= 0 and < 2 ** ${size * 8}`;
}

/**
 * @param {number} [fixedSize] Otherwise an argument.
 * @param {boolean} isSigned
 * @param {boolean} isLittle
 * @returns {Function[]}
 */
function integerAccessors(fixedSize, isSigned, isLittle) {
  const sizeOf = (given) => fixedSize ?? checkedSize(given);
  return [
    function read(offset = fixedSize && 0, byteLength = undefined) {
      const size = sizeOf(byteLength);
      checkBounds(this, offset, size);
      let value = 0;
      for (let index = 0; index < size; index++) {
        const byte = this[offset + (isLittle ? size - 1 - index : index)];
        value = value * 256 + (isSigned && index === 0 ? (byte << 24) >> 24 : byte);
      }
      return value;
    },
    function write(given, offset = fixedSize && 0, byteLength = undefined) {
      const size = sizeOf(byteLength);
      const least = isSigned ? -VALUE_COUNTS[size] / 2 : 0;
      const most = least + VALUE_COUNTS[size] - 1;
      if (given < least || given > most) refuseRange("value", describeRange(size, least, most), +given);
      checkBounds(this, offset, size);
      for (let index = 0, rest = Math.trunc(given); index < size; index++, rest = Math.floor(rest / 256)) {
        this[offset + (isLittle ? index : size - 1 - index)] = rest;
      }
      return offset + size;
    },
  ];
}

/**
 * @param {string} type As DataView names it.
 * @param {number} size
 * @param {boolean} isLittle
 * @returns {Function[]}
 */
function viewAccessors(type, size, isLittle) {
  const [get, set] = [scratch[`get${type}`], scratch[`set${type}`]];
  return [
    function read(offset = 0) {
      checkBounds(this, offset, size);
      for (let index = 0; index < size; index++) scratchBytes[index] = this[offset + index];
      return get.call(scratch, 0, isLittle);
    },
    function write(value, offset = 0) {
      if (type[0] === "B" && typeof value !== "bigint")
        require("internal/validate").refuseType("value", "bigint", value);
      set.call(scratch, 0, value, isLittle);
      if (typeof value === "bigint" && get.call(scratch, 0, isLittle) !== value) {
        refuseRange("value", type === "BigInt64" ? ">= -(2n ** 63n) and < 2n ** 63n" : ">= 0n and < 2n ** 64n", value);
      }
      checkBounds(this, offset, size);
      for (let index = 0; index < size; index++) this[offset + index] = scratchBytes[index];
      return offset + size;
    },
  ];
}

/** @param {object} prototype */
exports.addNumberAccessors = (prototype) => {
  const add = (name, [read, write]) => {
    prototype[`read${name}`] = prototype[`read${name.replace("UInt", "Uint")}`] = read;
    prototype[`write${name}`] = prototype[`write${name.replace("UInt", "Uint")}`] = write;
  };
  add("Int8", integerAccessors(1, true, true));
  add("UInt8", integerAccessors(1, false, true));
  for (const order of ["LE", "BE"]) {
    const isLittle = order === "LE";
    for (const size of [undefined, 2, 4]) {
      add(`Int${size ? size * 8 : ""}${order}`, integerAccessors(size, true, isLittle));
      add(`UInt${size ? size * 8 : ""}${order}`, integerAccessors(size, false, isLittle));
    }
    add(`Float${order}`, viewAccessors("Float32", 4, isLittle));
    add(`Double${order}`, viewAccessors("Float64", 8, isLittle));
    add(`BigInt64${order}`, viewAccessors("BigInt64", 8, isLittle));
    add(`BigUInt64${order}`, viewAccessors("BigUint64", 8, isLittle));
  }
};
