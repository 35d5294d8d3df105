// What a session does with each event of native:http2.
"use strict";

const { Buffer } = require("buffer");
const { setImmediate } = require("timers");
const { codedError } = require("internal/errors");
const { constants } = require("internal/http2/constants");
const { NGHTTP2_ERR_PROTO, http2Error, libraryError } = require("internal/http2/errors");
const { decodeHeaders } = require("internal/http2/headers");
const { withEntries } = require("internal/http2/settings");
const { CORE } = require("internal/http2/transport");

const { NGHTTP2_CANCEL, NGHTTP2_FLAG_END_STREAM, NGHTTP2_NO_ERROR, NGHTTP2_REFUSED_STREAM } = constants;
const USUAL_MOST_ORIGINS = 128;

/** @typedef {(session: any, stream: any, event: any[]) => void} Handler `stream` is its StreamCore, if any. */

/** @type {Handler} */
function onHeaders(session, stream, [, id, flags, raw, sensitive, isPromise]) {
  const core = session[CORE];
  const headers = decodeHeaders(raw, sensitive);
  if (stream) {
    stream.scope.runInAsyncScope(stream.onHeaders, stream, headers, flags, raw);
    if (flags & NGHTTP2_FLAG_END_STREAM) stream.onEnd();
    return;
  }
  // Else they are late for a stream that is gone.
  if (id <= core.lastPeerStream || !(isPromise || core.isServer)) return;
  core.lastPeerStream = id;
  if (session.closed) core.transport.submit("reset", id, NGHTTP2_REFUSED_STREAM);
  else session.emit("stream", core.acceptStream(id, headers, flags), headers, flags, raw);
}

/** @type {Handler} */
function onSettings(session, _stream, [, , entries]) {
  const core = session[CORE];
  if (entries) {
    core.remoteSettings = withEntries(core.remoteSettings, entries, core.options.remoteCustomSettings ?? []);
    session.emit("remoteSettings", core.remoteSettings);
    return;
  }
  const sent = core.unacknowledged.shift();
  if (!sent) return;
  core.localSettings = withEntries(core.localSettings, sent.entries);
  sent.answer(null, core.localSettings, sent.elapsed());
  session.emit("localSettings", core.localSettings);
}

/** @type {Handler} */
function onPing(session, _stream, [, , text, isAnswer]) {
  const payload = Buffer.alloc(text.length, text, "latin1"); // Not from the pool: programs read its `buffer`.
  if (!isAnswer) return session.emit("ping", payload);
  const sent = session[CORE].pings.shift();
  if (!sent) return session.destroy(libraryError(NGHTTP2_ERR_PROTO));
  const { counts } = session[CORE].transport.statistics;
  counts.pingRTT = sent.elapsed();
  return sent.answer(null, counts.pingRTT, payload);
}

/** @type {Handler} */
function onGoaway(session, _stream, [, , code, lastStream, text]) {
  session[CORE].goawayCode = code;
  session.emit("goaway", code, lastStream, text === "" ? undefined : Buffer.from(text, "latin1"));
  if (code === NGHTTP2_NO_ERROR) session.close();
  else session.destroy(http2Error("SESSION_ERROR", code), NGHTTP2_NO_ERROR);
}

/** @type {Handler} */
function onOrigin(session, _stream, [, , origins]) {
  if (!session.encrypted) return;
  const known = session[CORE].knownOrigins();
  const most = session[CORE].options.maxOriginSetSize ?? USUAL_MOST_ORIGINS;
  for (const origin of origins) {
    if (known.size >= most && !known.has(origin)) return void session.destroy(http2Error("TOO_MANY_ORIGINS", most));
    known.add(origin);
  }
  session.emit("origin", origins);
}

/** @type {Handler} */
function onNotSent(session, stream, [, id, type, code]) {
  (stream?.owner ?? session).emit("frameError", type, code, id);
  setImmediate(() => {
    stream?.owner.close(code);
    session.close();
  });
}

/** @type {Handler} */
function onSocketGone(session) {
  const core = session[CORE];
  const error = session.connecting ? codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed") : null;
  core.transport.isConnected = false;
  for (const stream of core.allStreams()) stream.owner.close(NGHTTP2_CANCEL);
  core.isClosed = true;
  session.destroy(error);
}

/** @type {Handler} The library has ended the session: after a GOAWAY, or because the peer broke the protocol. */
function onExhausted(session) {
  if (!session.closed) session[CORE].transport.socket.end();
}

/** @type {Handler[]} In the order of Http2Event in bindings/http2/session.h, and then the transport's own. */
const HANDLERS = [
  onHeaders,
  (_session, stream, event) => stream?.onData(event[2]),
  (_session, stream) => stream?.onEnd(),
  (_session, stream, event) => stream?.onClose(event[2]),
  (_session, stream) => stream?.onWritten(),
  (_session, stream) => stream?.onWantTrailers(),
  onSettings,
  onPing,
  onGoaway,
  (session, _stream, [, id, origin, value]) => session.emit("altsvc", value, origin, id),
  onOrigin,
  onNotSent,
  (session, _stream, event) => session.destroy(libraryError(event[2])),
  onSocketGone,
  onExhausted,
];

/**
 * @param {any} session
 * @param {any[]} event
 */
function handleEvent(session, event) {
  const core = session[CORE];
  if (core.isDestroyed) return;
  const stream = core.streams.get(event[1]);
  core.timer.touch();
  stream?.timer.touch();
  HANDLERS[event[0]](session, stream, event);
}

module.exports = { handleEvent };
