// The kinds of DNS records, and the shape in which programs get each.
"use strict";

const native = require("native:dns");

/**
 * @typedef {object} Kind
 * @property {string} method What follows "resolve" in the name of its method.
 * @property {number} code Its number in the protocol.
 * @property {(rows: any[], wantsTtl: boolean) => any} [shape]
 */

/**
 * @param {string} fields
 * @returns {(rows: any[][]) => object[]}
 */
function named(fields) {
  const names = fields.split(" ");
  return (rows) => rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
}

/** @type {(rows: any[][], wantsTtl: boolean) => unknown[]} */
const addresses = (rows, wantsTtl) => (wantsTtl ? named("address ttl")(rows) : rows.map(([address]) => address));

/**
 * @param {[string, boolean][]} pieces Each says whether it starts a record.
 * @returns {string[][]}
 */
function groupTexts(pieces) {
  /** @type {string[][]} */
  const records = [];
  for (const [text, isFirst] of pieces) {
    if (isFirst || records.length === 0) records.push([]);
    records[records.length - 1].push(text);
  }
  return records;
}

/** @type {(type: string, shape: (rows: any[][]) => object[]) => (rows: any[][]) => object[]} */
const typed = (type, shape) => (rows) => shape(rows).map((record) => ({ ...record, type }));

/** @type {Record<string, Kind>} In the order of resolveAny's results. */
const KINDS = {
  A: { method: "4", code: 1, shape: addresses },
  CNAME: { method: "Cname", code: 5 },
  AAAA: { method: "6", code: 28, shape: addresses },
  MX: { method: "Mx", code: 15, shape: typed("MX", named("exchange priority")) },
  NS: { method: "Ns", code: 2 },
  TXT: { method: "Txt", code: 16, shape: groupTexts },
  SRV: { method: "Srv", code: 33, shape: typed("SRV", named("name port priority weight")) },
  NAPTR: { method: "Naptr", code: 35, shape: named("flags service regexp replacement order preference") },
  PTR: { method: "Ptr", code: 12 },
  SOA: {
    method: "Soa",
    code: 6,
    shape: (rows) => named("nsname hostmaster serial refresh retry expire minttl")(rows)[0],
  },
  CAA: {
    method: "Caa",
    code: 257,
    shape: (rows) => rows.map(([critical, tag, value]) => ({ critical, type: "CAA", [tag]: value })),
  },
  TLSA: { method: "Tlsa", code: 52 },
  ANY: { method: "Any", code: 255 },
};

/**
 * @param {Uint8Array} message
 * @returns {object[] | string}
 */
function readAll(message) {
  const records = Object.keys(KINDS).flatMap((type) => {
    const found = type === "ANY" || type === "TLSA" ? "ENODATA" : readRecords(message, type, true);
    if (typeof found === "string") return [];
    return (type === "SOA" ? [found] : found).map((/** @type {any} */ record) => {
      if (typeof record === "string") return { value: record, type };
      return Array.isArray(record) ? { entries: record, type } : { ...record, type };
    });
  });
  return records.length > 0 ? records : "EBADRESP";
}

/**
 * @param {Uint8Array} message
 * @param {string} type
 * @param {boolean} wantsTtl
 * @returns {any} A string is the code of an error.
 */
function readRecords(message, type, wantsTtl) {
  if (type === "ANY") return readAll(message);
  const { code, shape } = KINDS[type];
  const rows = native.parse(message, code);
  return typeof rows === "string" || !shape ? rows : shape(rows, wantsTtl);
}

module.exports = { KINDS, readRecords };
