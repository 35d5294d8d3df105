// Turns nghttp2's callbacks into events, and holds the peer to the session's limits.
#include "runtime/node/bindings/http2/session.h"

enum { FRAME_HEAD_SIZE = 9, FIELD_OVERHEAD = 32, USUAL_LIST_SIZE = 65535 };

typedef struct {
    size_t name, value;
    bool is_sensitive;
} FieldSizes;

void http2_add_event(Http2Session *session, Http2Event kind, int32_t stream, uint32_t count, const Value *details)
{
    if (!session->events)
        return;
    Array *event = array_new(session->vm, count + 2);
    array_append(session->vm, event, value_from_int((int32_t)kind));
    array_append(session->vm, event, value_from_int(stream));
    for (uint32_t index = 0; index < count; index++)
        array_append(session->vm, event, details[index]);
    array_append(session->vm, session->events, value_from_cell(event));
}

static Value latin1(Http2Session *session, const void *bytes, size_t size)
{
    return value_from_cell(string_new(session->vm, text_from_latin1(size > 0 ? bytes : "", size)));
}

static int32_t subject_of(const nghttp2_frame *frame)
{
    return frame->hd.type == NGHTTP2_PUSH_PROMISE ? frame->push_promise.promised_stream_id : frame->hd.stream_id;
}

static int reject_stream(Http2Session *session, const nghttp2_frame *frame)
{
    nghttp2_submit_rst_stream(session->library, NGHTTP2_FLAG_NONE, subject_of(frame), NGHTTP2_ENHANCE_YOUR_CALM);
    return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
}

static int count_invalid_frame(Http2Session *session)
{
    if (session->invalid_frames_left-- >= 0)
        return 0;
    http2_add_event(session, EVENT_FAILURE, 0, ARGUMENTS(value_from_int(FAILURE_INVALID_FRAMES)));
    return NGHTTP2_ERR_CALLBACK_FAILURE;
}

static int on_begin_headers(nghttp2_session *library, const nghttp2_frame *frame, void *data)
{
    Http2Session *session = data;
    session->fields.size = 0;
    session->pair_count = session->list_size = 0;
    bool opens_stream = frame->hd.type == NGHTTP2_PUSH_PROMISE || frame->headers.cat == NGHTTP2_HCAT_REQUEST;
    if (!opens_stream || (int64_t)session->unsent_size <= session->most_unsent)
        return 0;
    return session->rejections_left-- > 0 ? reject_stream(session, frame) : NGHTTP2_ERR_CALLBACK_FAILURE;
}

static int on_header(nghttp2_session *library, const nghttp2_frame *frame, const uint8_t *name, size_t name_size,
                     const uint8_t *value, size_t value_size, uint8_t flags, void *data)
{
    Http2Session *session = data;
    uint32_t most = nghttp2_session_get_local_settings(library, NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE);
    session->list_size += (int64_t)(name_size + value_size + FIELD_OVERHEAD);
    if (++session->pair_count > session->most_pairs ||
        session->list_size > (most == UINT32_MAX ? USUAL_LIST_SIZE : most))
        return reject_stream(session, frame);
    FieldSizes sizes = {name_size, value_size, flags & NGHTTP2_NV_FLAG_NO_INDEX};
    buffer_append(&session->fields, &sizes, sizeof sizes);
    buffer_append(&session->fields, name, name_size);
    buffer_append(&session->fields, value, value_size);
    return 0;
}

// With this callback set, the library drops a malformed field and keeps the stream.
static int on_invalid_header(nghttp2_session *library, const nghttp2_frame *frame, const uint8_t *name,
                             size_t name_size, const uint8_t *value, size_t value_size, uint8_t flags, void *data)
{
    return 0;
}

static void report_headers(Http2Session *session, const nghttp2_frame *frame)
{
    Vm *vm = session->vm;
    Array *fields = array_new(vm, 0), *sensitive = array_new(vm, 0);
    FieldSizes sizes;
    for (size_t offset = 0; offset < session->fields.size; offset += sizeof sizes + sizes.name + sizes.value) {
        memcpy(&sizes, session->fields.bytes + offset, sizeof sizes);
        const char *text = session->fields.bytes + offset + sizeof sizes;
        Value name = latin1(session, text, sizes.name);
        array_append(vm, fields, name);
        array_append(vm, fields, latin1(session, text + sizes.name, sizes.value));
        if (sizes.is_sensitive)
            array_append(vm, sensitive, name);
    }
    http2_add_event(session, EVENT_HEADERS, subject_of(frame),
                    ARGUMENTS(value_from_int(frame->hd.flags), value_from_cell(fields), value_from_cell(sensitive),
                              value_from_bool(frame->hd.type == NGHTTP2_PUSH_PROMISE)));
}

static void report_settings(Http2Session *session, const nghttp2_settings *frame)
{
    Array *entries = array_new(session->vm, 0);
    for (size_t index = 0; index < frame->niv; index++) {
        array_append(session->vm, entries, value_from_int(frame->iv[index].settings_id));
        array_append(session->vm, entries, value_from_integer(frame->iv[index].value));
    }
    Value details = value_from_cell(entries);
    http2_add_event(session, EVENT_SETTINGS, 0, frame->hd.flags & NGHTTP2_FLAG_ACK ? 0 : 1, &details);
}

static void report_origins(Http2Session *session, const nghttp2_ext_origin *frame)
{
    Array *origins = array_new(session->vm, 0);
    for (size_t index = 0; index < frame->nov; index++)
        array_append(session->vm, origins, latin1(session, frame->ov[index].origin, frame->ov[index].origin_len));
    http2_add_event(session, EVENT_ORIGIN, 0, ARGUMENTS(value_from_cell(origins)));
}

static int on_frame(nghttp2_session *library, const nghttp2_frame *frame, void *data)
{
    Http2Session *session = data;
    const nghttp2_ext_altsvc *altsvc = frame->ext.payload;
    session->frames_received++;
    switch (frame->hd.type) {
    case NGHTTP2_DATA:
        if (frame->hd.flags & NGHTTP2_FLAG_END_STREAM)
            http2_add_event(session, EVENT_END, frame->hd.stream_id, 0, NULL);
        else if (frame->hd.length == 0)
            return count_invalid_frame(session);
        break;
    case NGHTTP2_HEADERS:
    case NGHTTP2_PUSH_PROMISE:
        report_headers(session, frame);
        break;
    case NGHTTP2_SETTINGS:
        report_settings(session, &frame->settings);
        break;
    case NGHTTP2_PING:
        http2_add_event(session, EVENT_PING, 0,
                        ARGUMENTS(latin1(session, frame->ping.opaque_data, sizeof frame->ping.opaque_data),
                                  value_from_bool(frame->hd.flags & NGHTTP2_FLAG_ACK)));
        break;
    case NGHTTP2_GOAWAY:
        http2_add_event(session, EVENT_GOAWAY, 0,
                        ARGUMENTS(value_from_integer(frame->goaway.error_code),
                                  value_from_int(frame->goaway.last_stream_id),
                                  latin1(session, frame->goaway.opaque_data, frame->goaway.opaque_data_len)));
        break;
    case NGHTTP2_ALTSVC:
        http2_add_event(session, EVENT_ALTSVC, frame->hd.stream_id,
                        ARGUMENTS(latin1(session, altsvc->origin, altsvc->origin_len),
                                  latin1(session, altsvc->field_value, altsvc->field_value_len)));
        break;
    case NGHTTP2_ORIGIN:
        report_origins(session, frame->ext.payload);
        break;
    default:
        break;
    }
    return 0;
}

static int on_frame_sent(nghttp2_session *library, const nghttp2_frame *frame, void *data)
{
    ((Http2Session *)data)->frames_sent++;
    return 0;
}

static int on_data(nghttp2_session *library, uint8_t flags, int32_t stream, const uint8_t *bytes, size_t size,
                   void *data)
{
    Http2Session *session = data;
    // A stream that nobody reads must not hold up the others. Its own window opens as it is read.
    nghttp2_session_consume_connection(library, size);
    int64_t start = bytes - session->input;
    http2_add_event(session, EVENT_DATA, stream,
                    ARGUMENTS(value_from_integer(start), value_from_integer(start + (int64_t)size)));
    return 0;
}

static int on_stream_close(nghttp2_session *library, int32_t stream, uint32_t code, void *data)
{
    http2_add_event(data, EVENT_CLOSE, stream, ARGUMENTS(value_from_integer(code)));
    return 0;
}

static int on_invalid_frame(nghttp2_session *library, const nghttp2_frame *frame, int error, void *data)
{
    if (count_invalid_frame(data) != 0)
        return NGHTTP2_ERR_CALLBACK_FAILURE;
    if (nghttp2_is_fatal(error) || error == NGHTTP2_ERR_STREAM_CLOSED || error == NGHTTP2_ERR_PROTO)
        http2_add_event(data, EVENT_FAILURE, 0, ARGUMENTS(value_from_int(error)));
    return 0;
}

static int on_not_sent(nghttp2_session *library, const nghttp2_frame *frame, int error, void *data)
{
    if (error == NGHTTP2_ERR_SESSION_CLOSING || error == NGHTTP2_ERR_STREAM_CLOSED ||
        error == NGHTTP2_ERR_STREAM_CLOSING)
        return 0;
    int32_t code = error == NGHTTP2_ERR_FRAME_SIZE_ERROR ? NGHTTP2_FRAME_SIZE_ERROR : NGHTTP2_INTERNAL_ERROR;
    http2_add_event(data, EVENT_NOT_SENT, frame->hd.stream_id,
                    ARGUMENTS(value_from_int(frame->hd.type), value_from_int(code)));
    return 0;
}

static int on_error(nghttp2_session *library, int error, const char *message, size_t size, void *data)
{
    // The peer does not speak HTTP/2.
    if (error == NGHTTP2_ERR_SETTINGS_EXPECTED)
        http2_add_event(data, EVENT_FAILURE, 0, ARGUMENTS(value_from_int(NGHTTP2_ERR_PROTO)));
    return 0;
}

static ssize_t select_padding(nghttp2_session *library, const nghttp2_frame *frame, size_t most, void *data)
{
    Http2Padding padding = ((Http2Session *)data)->padding;
    size_t aligned = (FRAME_HEAD_SIZE + frame->hd.length + 7) / 8 * 8 - FRAME_HEAD_SIZE;
    return (ssize_t)(padding == PADDING_MOST      ? most
                     : padding == PADDING_ALIGNED ? MINIMUM(aligned, most)
                                                  : frame->hd.length);
}

nghttp2_session_callbacks *http2_callbacks_new(void)
{
    nghttp2_session_callbacks *callbacks;
    if (nghttp2_session_callbacks_new(&callbacks) != 0)
        return NULL;
    nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks, on_begin_headers);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    nghttp2_session_callbacks_set_on_invalid_header_callback(callbacks, on_invalid_header);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame);
    nghttp2_session_callbacks_set_on_frame_send_callback(callbacks, on_frame_sent);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_stream_close);
    nghttp2_session_callbacks_set_on_invalid_frame_recv_callback(callbacks, on_invalid_frame);
    nghttp2_session_callbacks_set_on_frame_not_send_callback(callbacks, on_not_sent);
    nghttp2_session_callbacks_set_error_callback2(callbacks, on_error);
    nghttp2_session_callbacks_set_select_padding_callback(callbacks, select_padding);
    return callbacks;
}
