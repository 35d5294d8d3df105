// session.h: an nghttp2 session that reads and writes memory, for native:http2.
//
// No JavaScript runs under nghttp2. Its callbacks add to a list of events, which lib/ goes through afterwards.
#pragma once

#include <nghttp2/nghttp2.h>

#include "runtime/base/buffer.h"
#include "runtime/node/bindings/binding.h"

// An event is [kind, stream, ...details]. lib/internal/http2/receive.js has a handler for each, in this order.
typedef enum {
    EVENT_HEADERS,       // flags, names and values in turn, the names that must not be indexed, whether it is a promise
    EVENT_DATA,          // start, end
    EVENT_END,           // The peer has no more to send.
    EVENT_CLOSE,         // code
    EVENT_WRITTEN,       // All of the body so far is in frames.
    EVENT_WANT_TRAILERS, //
    EVENT_SETTINGS,      // ids and values in turn, or nothing for an acknowledgement
    EVENT_PING,          // payload, whether it is an acknowledgement
    EVENT_GOAWAY,        // code, last stream, data
    EVENT_ALTSVC,        // origin, value
    EVENT_ORIGIN,        // origins
    EVENT_NOT_SENT,      // type of frame, code
    EVENT_FAILURE,       // nghttp2's error, or FAILURE_INVALID_FRAMES
} Http2Event;

enum { FAILURE_INVALID_FRAMES = 1 };

typedef enum { PADDING_NONE, PADDING_ALIGNED, PADDING_MOST } Http2Padding;

// What a stream has yet to send.
typedef struct Http2Body {
    struct Http2Body *next, **link; // `link` points at the pointer to this one.
    int32_t stream;
    Buffer bytes;
    size_t sent;
    bool is_ended, has_trailers;
} Http2Body;

typedef struct {
    Object object;
    nghttp2_session *library; // NULL once it is closed.
    Http2Body *bodies;
    size_t unsent_size;
    uint64_t frames_received, frames_sent;
    Http2Padding padding;
    // Limits on what the peer may cost. The last two count down.
    int64_t most_pairs, most_unsent, rejections_left, invalid_frames_left;
    // The header block that is being read. Each field is a FieldSizes and then its text.
    Buffer fields;
    int64_t pair_count, list_size;
    // These are set only during a call into the library, whose caller's frame keeps `events` alive.
    Vm *vm;
    Array *events;
    const uint8_t *input;
} Http2Session;

void http2_add_event(Http2Session *session, Http2Event kind, int32_t stream, uint32_t count, const Value *details);
// The caller frees the result. NULL if memory has run out.
nghttp2_session_callbacks *http2_callbacks_new(void);

void http2_body_add(Http2Session *session, int32_t stream, bool has_trailers);
Http2Body *http2_body_find(Http2Session *session, int32_t stream); // Or NULL.
void http2_body_remove(Http2Session *session, Http2Body *body);    // Accepts NULL.
// Feeds nghttp2 from the stream's Http2Body.
extern const nghttp2_data_provider http2_body_provider;
