// The encodings of the WHATWG Encoding Standard: their labels, and a converter for each.
"use strict";

const { codedError } = require("internal/errors");

// An encoding's name is also one of its labels.
const OTHER_LABELS = {
  "utf-8": "utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8",
  "utf-16be": "unicodefffe",
  "utf-16le": "utf-16 csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff",
  ibm866: "866 cp866 csibm866",
  "iso-8859-2": `${isoLabels(2, 1987)} csisolatin2 iso-ir-101 l2 latin2`,
  "iso-8859-3": `${isoLabels(3, 1988)} csisolatin3 iso-ir-109 l3 latin3`,
  "iso-8859-4": `${isoLabels(4, 1988)} csisolatin4 iso-ir-110 l4 latin4`,
  "iso-8859-5": `${isoLabels(5, 1988)} csisolatincyrillic cyrillic iso-ir-144`,
  "iso-8859-6":
    `${isoLabels(6, 1987)} arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 iso-8859-6-e ` +
    "iso-8859-6-i iso-ir-127",
  "iso-8859-7": `${isoLabels(7, 1987)} csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 sun_eu_greek`,
  "iso-8859-8": `${isoLabels(8, 1988)} csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 visual`,
  "iso-8859-8-i": "csiso88598i logical",
  "iso-8859-10": "iso8859-10 iso885910 csisolatin6 iso-ir-157 l6 latin6",
  "iso-8859-13": "iso8859-13 iso885913",
  "iso-8859-14": "iso8859-14 iso885914",
  "iso-8859-15": "iso8859-15 iso885915 iso_8859-15 csisolatin9 l9",
  "koi8-r": "cskoi8r koi koi8 koi8_r",
  "koi8-u": "koi8-ru",
  macintosh: "csmacintosh mac x-mac-roman",
  "windows-874": "dos-874 iso-8859-11 iso8859-11 iso885911 tis-620",
  "windows-1250": "cp1250 x-cp1250",
  "windows-1251": "cp1251 x-cp1251",
  "windows-1252":
    `cp1252 x-cp1252 iso-8859-1 ${isoLabels(1, 1987)} ansi_x3.4-1968 ascii cp819 csisolatin1 ibm819 iso-ir-100 l1 ` +
    "latin1 us-ascii",
  "windows-1253": "cp1253 x-cp1253",
  "windows-1254": `cp1254 x-cp1254 iso-8859-9 ${isoLabels(9, 1989)} csisolatin5 iso-ir-148 l5 latin5`,
  "windows-1255": "cp1255 x-cp1255",
  "windows-1256": "cp1256 x-cp1256",
  "windows-1257": "cp1257 x-cp1257",
  "windows-1258": "cp1258 x-cp1258",
  "x-mac-cyrillic": "x-mac-ukrainian",
  gbk: "chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58 x-gbk",
  gb18030: "",
  big5: "big5-hkscs cn-big5 csbig5 x-x-big5",
  "euc-jp": "cseucpkdfmtjapanese x-euc-jp",
  "iso-2022-jp": "csiso2022jp",
  shift_jis: "csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis",
  "euc-kr": "cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949",
  "x-user-defined": "",
};

/** @type {Record<string, string>} Where the standard means a wider encoding than ICU does by the same name. */
const ICU_NAMES = { gbk: "gb18030", "euc-kr": "windows-949", "iso-8859-8-i": "iso-8859-8" };

/**
 * @param {number} part Of ISO 8859.
 * @param {number} year
 * @returns {string} The spellings of its name.
 */
function isoLabels(part, year) {
  return `iso8859-${part} iso8859${part} iso_8859-${part} iso_8859-${part}:${year}`;
}

/**
 * @param {string} label
 * @returns {never}
 */
function refuseLabel(label) {
  throw codedError(RangeError, "ERR_ENCODING_NOT_SUPPORTED", `The "${label}" encoding is not supported`);
}

/**
 * @param {string} label
 * @returns {string}
 */
exports.encodingOf = (label) => {
  const word = /^[\t\n\f\r ]*([!-~]+)[\t\n\f\r ]*$/.exec(label)?.[1].toLowerCase() ?? refuseLabel(label);
  const found = Object.entries(OTHER_LABELS).find(([name, others]) => ` ${name} ${others} `.includes(` ${word} `));
  return found?.[0] ?? refuseLabel(label);
};

/**
 * x-user-defined puts the upper half of the bytes in the Private Use Area.
 * @param {any} input
 * @returns {string}
 */
function decodeUserDefined(input) {
  const bytes = new Uint8Array(input.buffer ?? input, input.byteOffset, input.byteLength);
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : 0xf700 + byte)).join("");
}

/**
 * @param {string} encoding
 * @param {boolean} isFatal
 * @returns {(bytes: any, isLast: boolean) => string | undefined} Gives undefined for bad bytes, if fatal.
 */
exports.openConverter = (encoding, isFatal) => {
  if (encoding === "x-user-defined") return decodeUserDefined;
  const icu = require("native:converter");
  const converter = icu.open(ICU_NAMES[encoding] ?? encoding, isFatal) ?? refuseLabel(encoding);
  return (bytes, isLast) => icu.decode(converter, bytes, isLast);
};
