// The bytes that wait for flow control to let them out.
#include "runtime/base/memory.h"
#include "runtime/node/bindings/http2/session.h"

void http2_body_add(Http2Session *session, int32_t stream, bool has_trailers)
{
    Http2Body *body = memory_allocate(sizeof *body);
    *body =
        (Http2Body){.next = session->bodies, .link = &session->bodies, .stream = stream, .has_trailers = has_trailers};
    if (body->next)
        body->next->link = &body->next;
    session->bodies = body;
}

Http2Body *http2_body_find(Http2Session *session, int32_t stream)
{
    // The library remembers it for us, but only once the stream is open.
    Http2Body *body = nghttp2_session_get_stream_user_data(session->library, stream);
    if (body)
        return body;
    for (body = session->bodies; body && body->stream != stream;)
        body = body->next;
    if (body && nghttp2_session_get_stream_local_close(session->library, stream) >= 0)
        nghttp2_session_set_stream_user_data(session->library, stream, body);
    return body;
}

void http2_body_remove(Http2Session *session, Http2Body *body)
{
    if (!body)
        return;
    if (nghttp2_session_get_stream_user_data(session->library, body->stream))
        nghttp2_session_set_stream_user_data(session->library, body->stream, NULL);
    *body->link = body->next;
    if (body->next)
        body->next->link = body->link;
    session->unsent_size -= body->bytes.size - body->sent;
    buffer_free(&body->bytes);
    free(body);
}

static ssize_t read_body(nghttp2_session *library, int32_t stream, uint8_t *frame, size_t room, uint32_t *flags,
                         nghttp2_data_source *source, void *data)
{
    Http2Session *session = data;
    Http2Body *body = http2_body_find(session, stream);
    if (!body || (body->bytes.size == 0 && !body->is_ended))
        return NGHTTP2_ERR_DEFERRED;
    size_t size = MINIMUM(room, body->bytes.size - body->sent);
    if (size > 0)
        memcpy(frame, body->bytes.bytes + body->sent, size);
    body->sent += size;
    session->unsent_size -= size;
    if (body->sent < body->bytes.size)
        return (ssize_t)size;
    if (size > 0)
        http2_add_event(session, EVENT_WRITTEN, stream, 0, NULL);
    buffer_free(&body->bytes);
    body->bytes = (Buffer){0};
    body->sent = 0;
    if (body->is_ended)
        *flags |= NGHTTP2_DATA_FLAG_EOF;
    if (body->is_ended && body->has_trailers) {
        *flags |= NGHTTP2_DATA_FLAG_NO_END_STREAM;
        body->has_trailers = false;
        http2_add_event(session, EVENT_WANT_TRAILERS, stream, 0, NULL);
    }
    return (ssize_t)size;
}

const nghttp2_data_provider http2_body_provider = {.read_callback = read_body};
