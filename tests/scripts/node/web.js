// The web's globals: events, aborting, text encodings, cloning, blobs and ports.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const v8 = require("node:v8");

const target = new EventTarget();
const controller = new AbortController();
target.addEventListener("e", (event) => record("once", event.detail, event.target === target) ?? event.preventDefault(), { once: true });
target.addEventListener("e", { handleEvent: (event) => record("until aborted", event.type) }, { signal: controller.signal });
record(target.dispatchEvent(new CustomEvent("e", { detail: 1, cancelable: true })), target.dispatchEvent(new Event("e")));
const either = AbortSignal.any([controller.signal, AbortSignal.timeout(60000)]);
either.onabort = () => record.error(either.reason);
controller.abort();
record(target.dispatchEvent(new Event("e")), controller, either.reason instanceof Error, either.reason.stack.split("\n")[0]);
record.attempt(() => new AbortSignal());
require("node:timers/promises").setTimeout(60000, 1, { signal: AbortSignal.abort("why") }).catch((error) => record(error.name, error.code, error.cause));

const decoder = new TextDecoder();
record(new TextEncoder().encode("é\ud800"), { ...new TextEncoder().encodeInto("a😀", new Uint8Array(4)) });
record([[0xef, 0xbb], [0xbf, 0xc3], [0xa9]].map((bytes) => decoder.decode(Uint8Array.from(bytes), { stream: true })), decoder.decode(Uint8Array.of(0xc3)));
record(new TextDecoder("latin1").encoding, new TextDecoder("shift_jis").decode(Uint8Array.of(0x8a, 0xbf)), new TextDecoder("utf-16").decode(Uint16Array.of(65)));
record.attempt(() => new TextDecoder("utf8", { fatal: true }).decode(Uint8Array.of(0xff)));
record.attempt(() => new TextDecoder("nope"));

const shared = new ArrayBuffer(2);
const original = { list: [1, , -0, NaN, 2n, undefined], map: new Map([[{}, new Set([new Date(0)])]]), pattern: /a/g, views: [new Uint8Array(shared), new Uint16Array(shared)], box: Object("s") };
original.self = original;
const copy = structuredClone(original);
record(copy, copy.views[0].buffer === copy.views[1].buffer, structuredClone(new RangeError("r", { cause: 1 })).cause);
record(v8.deserialize(v8.serialize([original.map, Buffer.from("a")])), structuredClone(shared, { transfer: [shared] }).byteLength, shared.byteLength);
record.attempt(() => structuredClone({ f() {} }));

const { port1, port2 } = new MessageChannel();
port1.postMessage({ early: true });
port2.onmessage = async ({ data }) => {
  port1.close();
  record(data, await new Blob(["é", new Blob([Uint8Array.of(33)])]).slice(0, 3).text());
};
