// The first JavaScript to run: installs Node's globals. All but the smallest load on first use.
// @ts-nocheck
"use strict";

const { defineLazy, defineLazyExports, defineHidden } = require("internal/lazy");

const WEB_STREAM_NAMES = (
  "ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest " +
  "ReadableByteStreamController ReadableStreamDefaultController TransformStream TransformStreamDefaultController " +
  "WritableStream WritableStreamDefaultWriter WritableStreamDefaultController ByteLengthQueuingStrategy " +
  "CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream DecompressionStream"
).split(" ");

globalThis.global = globalThis;
globalThis.queueMicrotask = require("internal/ticks").queueMicrotask;
defineHidden(globalThis, "process", require("process"));
Object.defineProperty(globalThis, Symbol.toStringTag, { value: "global", configurable: true });
require("native:engine").setAtomicsTimer((callback, delay) => require("timers").setTimeout(callback, delay).unref());

defineLazy(globalThis, "WebAssembly", () => require("internal/webassembly/namespace").createWebAssembly(Object), false);
defineLazy(globalThis, "console", () => require("console"), false);
defineLazyExports(globalThis, "timers", [
  "setTimeout",
  "clearTimeout",
  "setInterval",
  "clearInterval",
  "setImmediate",
  "clearImmediate",
]);
defineLazyExports(globalThis, "buffer", ["Buffer"], false);
defineLazyExports(globalThis, "buffer", ["atob", "btoa"]);
defineLazyExports(globalThis, "internal/web/url_pattern", ["URLPattern"], false);
defineLazyExports(globalThis, "internal/web/url", ["URL", "URLSearchParams"], false);
defineLazyExports(globalThis, "internal/web/text_encoding", ["TextEncoder", "TextDecoder"], false);
defineLazyExports(globalThis, "internal/web/event_target", ["Event", "EventTarget", "CustomEvent"], false);
defineLazyExports(globalThis, "internal/web/message_event", ["MessageEvent"], false);
defineLazyExports(globalThis, "internal/web/broadcast_channel", ["BroadcastChannel"], false);
defineLazyExports(globalThis, "internal/web/abort", ["AbortController", "AbortSignal"], false);
defineLazyExports(globalThis, "internal/web/dom_exception", ["DOMException"], false);
defineLazyExports(globalThis, "internal/web/messaging", ["MessageChannel", "MessagePort"], false);
defineLazyExports(globalThis, "internal/web/blob", ["Blob", "File"], false);
defineLazyExports(globalThis, "stream/web", WEB_STREAM_NAMES, false);
defineLazyExports(globalThis, "internal/web/navigator", ["Navigator"], false);
defineLazyExports(globalThis, "internal/web/navigator", ["navigator"]);
defineLazyExports(globalThis, "internal/web/structured_clone", ["structuredClone"]);
globalThis.fetch = function fetch(input, init = undefined) {
  return require("internal/http/fetch").fetch(input, init);
};
defineLazyExports(globalThis, "internal/http/fetch", ["Headers", "Request", "Response", "FormData"], false);
defineLazyExports(globalThis, "internal/http/fetch", ["WebSocket", "CloseEvent"], false);
if (require("internal/flags").hasFlag("--experimental-eventsource"))
  defineLazyExports(globalThis, "internal/http/fetch", ["EventSource"], false);
defineLazy(globalThis, "crypto", () => require("internal/crypto/web/crypto").webcrypto, true);
defineLazyExports(globalThis, "internal/crypto/web/crypto", ["Crypto"], false);
defineLazyExports(globalThis, "internal/crypto/web/crypto_key", ["CryptoKey"], false);
defineLazyExports(globalThis, "internal/crypto/web/subtle", ["SubtleCrypto"], false);
defineLazyExports(globalThis, "perf_hooks", ["performance"]);
for (const kind of ["", "Entry", "Mark", "Measure", "Observer", "ObserverEntryList", "ResourceTiming"])
  defineLazyExports(globalThis, "perf_hooks", [`Performance${kind}`], false);
