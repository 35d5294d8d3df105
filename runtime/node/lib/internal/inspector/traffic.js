// Reports the requests of http, http2, fetch and WebSocket to the Network domain. Loading this file starts it.
"use strict";

const native = require("native:inspector");
const { elapsed } = require("native:process");
const { Buffer } = require("buffer");
const { Network } = require("internal/inspector/network");

/** @type {WeakMap<object, {requestId: string, url: string, type: string}>} */
const tracked = new WeakMap();
let lastId = 0;

/** @type {(name: string, listener: (message: any) => void) => void} */
function follow(name, listener) {
  require("diagnostics_channel").subscribe(name, (/** @type {any} */ news) => native.networkEvent() && listener(news));
}

/** @type {(subject: object, event: string, params?: object) => void} */
function report(subject, event, params) {
  const facts = tracked.get(subject);
  if (facts) Network[event]({ ...facts, timestamp: elapsed() / 1000, ...params });
}

/**
 * @param {any} given An object, or a list of names and values.
 * @returns {Record<string, string>}
 */
function joinHeaders(given) {
  const pairs = Array.isArray(given)
    ? given.flatMap((name, index) => (index % 2 ? [] : [[name, given[index + 1]]]))
    : Object.entries(given ?? {});
  /** @type {Record<string, string>} */
  const headers = Object.create(null);
  for (const [key, value] of pairs) {
    const name = `${key}`.toLowerCase();
    headers[name] = [headers[name] ?? [], value]
      .flat()
      .join(name === "set-cookie" ? "\n" : name === "cookie" ? "; " : ", ");
  }
  return headers;
}

/** @type {(headers: Record<string, string>) => {mimeType: string, charset: string}} */
function contentTypeOf(headers) {
  try {
    const type = new /** @type {any} */ (require("util")).MIMEType(headers["content-type"]);
    return { mimeType: type.essence, charset: type.params.get("charset")?.toLowerCase() ?? "" };
  } catch {
    return { mimeType: "", charset: "" };
  }
}

/** @type {(subject: object, url: string, type: string) => void} */
function track(subject, url, type) {
  tracked.set(subject, { requestId: `node-network-event-${++lastId}`, url, type });
}

/**
 * @param {object} subject
 * @param {string} type
 * @param {{url: string, method: string, headers: any, hasPostData: boolean}} request
 */
function begin(subject, type, request) {
  const headers = joinHeaders(request.headers);
  track(subject, request.url, type);
  const { charset } = contentTypeOf(headers);
  report(subject, "requestWillBeSent", { wallTime: Date.now() / 1000, charset, request: { ...request, headers } });
}

/** @type {(subject: object, status: number, statusText: string, headers: unknown) => void} */
function respond(subject, status, statusText, given) {
  const headers = joinHeaders(given);
  const response = { url: tracked.get(subject)?.url, status, statusText, headers, ...contentTypeOf(headers) };
  report(subject, "responseReceived", { response });
}

/** @type {(subject: object, event: string, chunk: any, encoding?: string) => void} */
function pass(subject, event, chunk, encoding) {
  const data = typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk;
  if (data instanceof Uint8Array)
    report(subject, event, { data, dataLength: data.length, encodedDataLength: data.length });
}

/** @type {(subject: object, event: string, params?: object) => void} */
function end(subject, event, params) {
  report(subject, event, params);
  tracked.delete(subject);
}

/** @type {(subject: object, error: any) => void} */
const fail = (subject, error) => end(subject, "loadingFailed", { errorText: `${error?.message}` });

/**
 * A listener for "data" would set the stream flowing, so this looks at what is put into it.
 * @type {(subject: object, stream: any) => void}
 */
function watchBody(subject, stream) {
  const { push } = stream;
  require("internal/lazy").defineHidden(stream, "push", (/** @type {any} */ chunk, /** @type {string} */ encoding) => {
    if (chunk === null) end(subject, "loadingFinished");
    else pass(subject, "dataReceived", chunk, encoding);
    return push.call(stream, chunk, encoding);
  });
}

follow("http.client.request.created", ({ request }) => {
  const url = `${request.protocol}//${request.getHeader("host") ?? request.host}${request.path}`;
  begin(request, "Other", { url, method: request.method, headers: request.getHeaders(), hasPostData: false });
});
follow("http.client.request.error", ({ request, error }) => fail(request, error));
follow("http.client.response.finish", ({ request, response }) => {
  respond(request, response.statusCode, response.statusMessage, response.rawHeaders);
  watchBody(request, response);
});

follow("http2.client.stream.created", ({ stream, headers }) => {
  const url = `${headers[":scheme"]}://${headers[":authority"] ?? headers.host}${headers[":path"] ?? ""}`;
  begin(stream, "Other", { url, method: headers[":method"], headers, hasPostData: !stream.writableEnded });
});
follow("http2.client.stream.bodyChunkSent", ({ stream, writev, data, encoding }) => {
  for (const part of writev ? data : [{ chunk: data, encoding }])
    pass(stream, "dataSent", part.chunk ?? part, part.encoding);
});
follow("http2.client.stream.bodySent", ({ stream }) => report(stream, "dataSent", { finished: true }));
follow("http2.client.stream.error", ({ stream, error }) => fail(stream, error));
follow("http2.client.stream.finish", ({ stream, headers }) => {
  respond(stream, headers[":status"], "", headers);
  watchBody(stream, stream);
});

follow("undici:request:create", ({ request }) => {
  const { origin, path, method, headers, body } = request;
  begin(request, "Fetch", { url: `${origin}${path}`, method, headers, hasPostData: body != null });
});
follow("undici:request:bodyChunkSent", ({ request, chunk }) => pass(request, "dataSent", chunk));
follow("undici:request:bodySent", ({ request }) => report(request, "dataSent", { finished: true }));
follow("undici:request:headers", ({ request, response }) =>
  respond(request, response.statusCode, response.statusText ?? "", response.headers),
);
follow("undici:request:bodyChunkReceived", ({ request, chunk }) => pass(request, "dataReceived", chunk));
follow("undici:request:trailers", ({ request }) => end(request, "loadingFinished"));
follow("undici:request:error", ({ request, error }) => fail(request, error));

follow("undici:websocket:open", ({ websocket, handshakeResponse }) => {
  track(websocket, websocket.url, "WebSocket");
  report(websocket, "webSocketCreated");
  report(websocket, "webSocketHandshakeResponseReceived", { response: handshakeResponse });
});
follow("undici:websocket:close", ({ websocket }) => end(websocket, "webSocketClosed"));
