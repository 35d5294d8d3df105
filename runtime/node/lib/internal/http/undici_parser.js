// Stands in for WebAssembly inside undici, which uses that only to run llhttp. Ours is interpreted, and llhttp is
// linked in already, so this offers native:http through the exports of undici's build of it.
"use strict";

const native = require("native:http");
const { FOUND } = require("internal/http/parser");

const [OK, PAUSED, PAUSED_UPGRADE] = ["HPE_OK", "HPE_PAUSED", "HPE_PAUSED_UPGRADE"].map((name) =>
  native.errors.indexOf(name),
);
// The memory holds the reason for the last error, and then the bytes to parse. Address 0 would mean no reason.
const REASON_ADDRESS = 1;
const BYTES_ADDRESS = 256;
const SPAN_IMPORTS = ["wasm_on_status", "wasm_on_header_field", "wasm_on_header_value"];

/** @typedef {{handle: object, position: number}} Parser Opaque to undici, which takes it for an address. */

/**
 * @param {Record<string, Function>} imports
 * @param {Parser} parser
 * @param {any[]} found
 * @returns {number} What undici answers: 0 to go on, -1 to fail, or PAUSED.
 */
function report(imports, parser, found) {
  switch (found[0]) {
    case FOUND.START:
      return imports.wasm_on_message_begin(parser);
    case FOUND.HEAD: {
      const verdict = imports.wasm_on_headers_complete(parser, found[4], Number(found[7]), Number(found[8]));
      native.decide(parser.handle, verdict);
      return verdict === PAUSED || verdict < 0 ? verdict : OK;
    }
    case FOUND.BODY:
      return imports.wasm_on_body(parser, BYTES_ADDRESS + found[2], found[3] - found[2]);
    case FOUND.END:
      return imports.wasm_on_message_complete(parser);
    case FOUND.UPGRADE:
      return PAUSED_UPGRADE;
    default:
      return OK;
  }
}

class Instance {
  /**
   * @param {object} _module
   * @param {{env: Record<string, Function>}} imports
   */
  constructor(_module, { env }) {
    const memory = { buffer: new ArrayBuffer(BYTES_ADDRESS) };
    /** @type {(code: string, reason: string) => number} */
    const fail = (code, reason) => {
      Buffer.from(memory.buffer, 0, BYTES_ADDRESS).write(`${reason}\0`, REASON_ADDRESS);
      return native.errors.indexOf(native.errors.includes(code) ? code : "HPE_USER");
    };
    /** @type {(parser: Parser, bytes?: Uint8Array) => number} */
    const run = (parser, bytes) => {
      for (parser.position = 0; ; ) {
        /** @type {number[]} */
        const spans = [];
        const found = native.advance(parser.handle, bytes, parser.position, spans);
        parser.position = found[1];
        if (found[0] === FOUND.ERROR) return fail(found[2], found[3]);
        let answer = OK;
        for (let index = 0; index < spans.length && answer === OK; index += 3)
          answer = env[SPAN_IMPORTS[spans[index]]](parser, BYTES_ADDRESS + spans[index + 1], spans[index + 2]);
        answer ||= report(env, parser, found);
        if (answer < 0) return fail("HPE_USER", "User callback error");
        if (answer || found[0] === FOUND.NOTHING) return answer || OK;
      }
    };
    this.exports = {
      memory,
      malloc(/** @type {number} */ size) {
        memory.buffer = new ArrayBuffer(BYTES_ADDRESS + size);
        return BYTES_ADDRESS;
      },
      llhttp_alloc: () => ({ handle: native.create(false, 0, false), position: 0 }),
      llhttp_execute: (/** @type {Parser} */ parser, /** @type {number} */ address, /** @type {number} */ size) =>
        run(parser, new Uint8Array(memory.buffer, address, size)),
      llhttp_finish: (/** @type {Parser} */ parser) => run(parser),
      llhttp_get_error_pos: (/** @type {Parser} */ parser) => BYTES_ADDRESS + parser.position,
      llhttp_get_error_reason: () => REASON_ADDRESS,
      // The collector frees, and a parser is ready to go on whenever it has stopped.
      free() {},
      llhttp_free() {},
      llhttp_resume() {},
    };
  }
}

exports.WebAssembly = { Instance, Module: Object };
