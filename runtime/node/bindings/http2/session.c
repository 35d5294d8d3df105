// native:http2. Each function takes a session first. One that submits a frame gives nghttp2's result, negative if it
// failed. On a session that is closed, each gives undefined.
#include "runtime/node/bindings/http2/session.h"

#include "runtime/base/memory.h"

// lib/internal/http2/transport.js gives them in this order. A negative one is left at the library's default.
typedef enum {
    OPTION_IS_SERVER,
    OPTION_PADDING,
    OPTION_MOST_PAIRS,
    OPTION_MOST_UNSENT,
    OPTION_MOST_REJECTIONS,
    OPTION_MOST_INVALID_FRAMES,
    OPTION_PEER_STREAMS,
    OPTION_ALLOWS_SPACES,
    OPTION_DEFLATE_TABLE,
    OPTION_RESERVED_STREAMS,
    OPTION_HEADER_BLOCK,
    OPTION_MOST_SETTINGS,
    OPTION_RESET_BURST,
    OPTION_RESET_RATE,
} Option;

typedef enum { BODY_NONE, BODY_PLAIN, BODY_WITH_TRAILERS } BodyKind;
typedef enum { BLOCK_REQUEST, BLOCK_RESPONSE, BLOCK_INFORMATION, BLOCK_TRAILERS, BLOCK_PROMISE } BlockKind;

static void close_session(Vm *vm, void *cell)
{
    Http2Session *session = cell;
    while (session->bodies)
        http2_body_remove(session, session->bodies);
    nghttp2_session_del(session->library);
    session->library = NULL;
    buffer_free(&session->fields);
    session->fields = (Buffer){0};
}

static const ObjectClass session_class = {
    .name = "Http2Session", .size = sizeof(Http2Session), .hooks = {.finalize = close_session}};

static void set_options(nghttp2_option *options, const Call *call)
{
    nghttp2_option_set_no_closed_streams(options, true);
    nghttp2_option_set_no_auto_window_update(options, true);
    nghttp2_option_set_builtin_recv_extension_type(options, NGHTTP2_ALTSVC);
    nghttp2_option_set_builtin_recv_extension_type(options, NGHTTP2_ORIGIN);
    nghttp2_option_set_peer_max_concurrent_streams(options, (uint32_t)argument_integer(call, OPTION_PEER_STREAMS));
    nghttp2_option_set_no_rfc9113_leading_and_trailing_ws_validation(options,
                                                                     argument_integer(call, OPTION_ALLOWS_SPACES) > 0);
    nghttp2_option_set_stream_reset_rate_limit(options, (uint64_t)argument_integer(call, OPTION_RESET_BURST),
                                               (uint64_t)argument_integer(call, OPTION_RESET_RATE));
    int64_t table = argument_integer(call, OPTION_DEFLATE_TABLE), block = argument_integer(call, OPTION_HEADER_BLOCK);
    int64_t reserved = argument_integer(call, OPTION_RESERVED_STREAMS);
    int64_t settings = argument_integer(call, OPTION_MOST_SETTINGS);
    if (table >= 0)
        nghttp2_option_set_max_deflate_dynamic_table_size(options, (size_t)table);
    if (reserved >= 0)
        nghttp2_option_set_max_reserved_remote_streams(options, (uint32_t)reserved);
    if (block >= 0)
        nghttp2_option_set_max_send_header_block_length(options, (size_t)block);
    if (settings >= 0)
        nghttp2_option_set_max_settings(options, (size_t)settings);
}

// create(...options)
static Value http2_create(Vm *vm, const Call *call)
{
    Http2Session *session = object_new_of_class(vm, &session_class, NULL);
    session->vm = vm;
    session->padding = (Http2Padding)argument_integer(call, OPTION_PADDING);
    session->most_pairs = argument_integer(call, OPTION_MOST_PAIRS);
    session->most_unsent = argument_integer(call, OPTION_MOST_UNSENT);
    session->rejections_left = argument_integer(call, OPTION_MOST_REJECTIONS);
    session->invalid_frames_left = argument_integer(call, OPTION_MOST_INVALID_FRAMES);
    nghttp2_session_callbacks *callbacks = http2_callbacks_new();
    nghttp2_option *options = NULL;
    int status = callbacks ? nghttp2_option_new(&options) : NGHTTP2_ERR_NOMEM;
    if (status == 0) {
        set_options(options, call);
        status = argument_integer(call, OPTION_IS_SERVER)
                     ? nghttp2_session_server_new2(&session->library, callbacks, session, options)
                     : nghttp2_session_client_new2(&session->library, callbacks, session, options);
    }
    nghttp2_option_del(options);
    nghttp2_session_callbacks_del(callbacks);
    if (status == 0)
        return value_from_cell(session);
    session->library = NULL;
    return throw_type_error(vm, "Cannot make an HTTP/2 session: %s", nghttp2_strerror(status));
}

static int32_t stream_of(const Call *call)
{
    return (int32_t)argument_integer(call, 1);
}

// receive(session, bytes) gives the events. Those of DATA point into `bytes`.
static Value session_receive(Vm *vm, Http2Session *session, const Call *call)
{
    Array *events = session->events = array_new(vm, 0);
    ByteSpan bytes = argument_bytes(call, 1);
    session->input = bytes.data;
    ssize_t status = nghttp2_session_mem_recv(session->library, bytes.data, bytes.size);
    if (status < 0)
        http2_add_event(session, EVENT_FAILURE, 0, ARGUMENTS(value_from_int((int32_t)status)));
    session->events = NULL;
    return value_from_cell(events);
}

// send(session) gives [an ArrayBuffer of all that may go now, events, whether the session has more to do].
static Value session_send(Vm *vm, Http2Session *session, const Call *call)
{
    Array *events = session->events = array_new(vm, 0);
    Buffer output = {0};
    const uint8_t *frame;
    ssize_t size;
    while ((size = nghttp2_session_mem_send(session->library, &frame)) > 0)
        buffer_append(&output, frame, (size_t)size);
    if (size < 0)
        http2_add_event(session, EVENT_FAILURE, 0, ARGUMENTS(value_from_int((int32_t)size)));
    session->events = NULL;
    Value bytes = array_buffer_new(vm, output.bytes, output.size);
    buffer_free(&output);
    bool is_alive = nghttp2_session_want_read(session->library) || nghttp2_session_want_write(session->library);
    return ARRAY_OF(vm, TRY(bytes), value_from_cell(events), value_from_bool(is_alive));
}

static int32_t submit_block(nghttp2_session *library, BlockKind kind, int32_t stream, const nghttp2_nv *fields,
                            size_t count, const nghttp2_data_provider *body)
{
    switch (kind) {
    case BLOCK_REQUEST:
        return nghttp2_submit_request(library, NULL, fields, count, body, NULL);
    case BLOCK_RESPONSE:
        return nghttp2_submit_response(library, stream, fields, count, body);
    case BLOCK_INFORMATION:
        return nghttp2_submit_headers(library, NGHTTP2_FLAG_NONE, stream, NULL, fields, count, NULL);
    case BLOCK_TRAILERS:
        // Some browsers refuse a block of no headers.
        return count > 0 ? nghttp2_submit_trailer(library, stream, fields, count)
                         : nghttp2_submit_data(library, NGHTTP2_FLAG_END_STREAM, stream, &http2_body_provider);
    case BLOCK_PROMISE:
        return nghttp2_submit_push_promise(library, NGHTTP2_FLAG_NONE, stream, fields, count, NULL);
    default:
        return NGHTTP2_ERR_INVALID_ARGUMENT;
    }
}

// headers(session, stream, BlockKind, text, sizes, BodyKind). For each field, the Uint32Array `sizes` has the size of
// its name and of its value in `text`, and whether it is sensitive. Gives the stream that it opens, if any.
static Value session_headers(Vm *vm, Http2Session *session, const Call *call)
{
    ByteSpan text = argument_bytes(call, 3), all_sizes = argument_bytes(call, 4);
    uint32_t sizes[3];
    size_t count = all_sizes.size / sizeof sizes;
    nghttp2_nv *fields = memory_allocate((count + 1) * sizeof *fields);
    int64_t offset = 0;
    for (size_t index = 0; index < count; index++) {
        memcpy(sizes, all_sizes.data + index * sizeof sizes, sizeof sizes);
        ByteSpan name = bytes_slice(text, offset, offset + sizes[0]);
        offset += sizes[0];
        ByteSpan value = bytes_slice(text, offset, offset + sizes[1]);
        offset += sizes[1];
        fields[index] = (nghttp2_nv){name.data, value.data, name.size, value.size,
                                     sizes[2] ? NGHTTP2_NV_FLAG_NO_INDEX : NGHTTP2_NV_FLAG_NONE};
    }
    BlockKind kind = (BlockKind)argument_integer(call, 2);
    int64_t body = argument_integer(call, 5);
    int32_t result = submit_block(session->library, kind, stream_of(call), fields, count,
                                  body == BODY_NONE ? NULL : &http2_body_provider);
    free(fields);
    if (result >= 0 && body != BODY_NONE)
        http2_body_add(session, kind == BLOCK_REQUEST ? result : stream_of(call), body == BODY_WITH_TRAILERS);
    return value_from_int(result);
}

// write(session, stream, bytes, isLast) gives whether the stream can take a body.
static Value session_write(Vm *vm, Http2Session *session, const Call *call)
{
    Http2Body *body = http2_body_find(session, stream_of(call));
    if (!body || body->is_ended)
        return VALUE_FALSE;
    ByteSpan bytes = argument_bytes(call, 2);
    buffer_append(&body->bytes, bytes.data, bytes.size);
    session->unsent_size += bytes.size;
    body->is_ended = call_argument(call, 3) == VALUE_TRUE;
    nghttp2_session_resume_data(session->library, body->stream);
    return VALUE_TRUE;
}

// forget(session, stream) frees its body.
static Value session_forget(Vm *vm, Http2Session *session, const Call *call)
{
    http2_body_remove(session, http2_body_find(session, stream_of(call)));
    return VALUE_UNDEFINED;
}

// consume(session, stream, size) lets the peer send as much again.
static Value session_consume(Vm *vm, Http2Session *session, const Call *call)
{
    size_t size = (size_t)MINIMUM(MAXIMUM(argument_integer(call, 2), 0), INT32_MAX);
    return value_from_int(nghttp2_session_consume_stream(session->library, stream_of(call), size));
}

// reset(session, stream, code)
static Value session_reset(Vm *vm, Http2Session *session, const Call *call)
{
    uint32_t code = (uint32_t)argument_integer(call, 2);
    return value_from_int(nghttp2_submit_rst_stream(session->library, NGHTTP2_FLAG_NONE, stream_of(call), code));
}

// settings(session, a Uint32Array of ids and values in turn)
static Value session_settings(Vm *vm, Http2Session *session, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 1);
    nghttp2_settings_entry entries[32];
    size_t count = MINIMUM(bytes.size / sizeof *entries, COUNT_OF(entries));
    memcpy(entries, bytes.data, count * sizeof *entries);
    return value_from_int(nghttp2_submit_settings(session->library, NGHTTP2_FLAG_NONE, entries, count));
}

// ping(session, eight bytes)
static Value session_ping(Vm *vm, Http2Session *session, const Call *call)
{
    ByteSpan payload = argument_bytes(call, 1);
    return value_from_int(nghttp2_submit_ping(session->library, 0, payload.size == 8 ? payload.data : NULL));
}

// goaway(session, last stream or 0 for the latest, code, data)
static Value session_goaway(Vm *vm, Http2Session *session, const Call *call)
{
    int32_t last = stream_of(call) > 0 ? stream_of(call) : nghttp2_session_get_last_proc_stream_id(session->library);
    ByteSpan data = argument_bytes(call, 3);
    return value_from_int(nghttp2_submit_goaway(session->library, NGHTTP2_FLAG_NONE, last,
                                                (uint32_t)argument_integer(call, 2), data.data, data.size));
}

// terminate(session, code)
static Value session_terminate(Vm *vm, Http2Session *session, const Call *call)
{
    return value_from_int(nghttp2_session_terminate_session(session->library, (uint32_t)argument_integer(call, 1)));
}

// altsvc(session, stream, origin, value)
static Value session_altsvc(Vm *vm, Http2Session *session, const Call *call)
{
    ByteSpan origin = argument_bytes(call, 2), value = argument_bytes(call, 3);
    return value_from_int(nghttp2_submit_altsvc(session->library, NGHTTP2_FLAG_NONE, stream_of(call), origin.data,
                                                origin.size, value.data, value.size));
}

// origin(session, ...origins)
static Value session_origin(Vm *vm, Http2Session *session, const Call *call)
{
    nghttp2_origin_entry *entries = memory_allocate(call->count * sizeof *entries);
    for (uint32_t index = 1; index < call->count; index++)
        entries[index - 1] = (nghttp2_origin_entry){argument_bytes(call, index).data, argument_bytes(call, index).size};
    int status = nghttp2_submit_origin(session->library, NGHTTP2_FLAG_NONE, entries, call->count - 1);
    free(entries);
    return value_from_int(status);
}

static Value session_set_next_stream(Vm *vm, Http2Session *session, const Call *call)
{
    return value_from_int(nghttp2_session_set_next_stream_id(session->library, stream_of(call)));
}

static Value session_set_window(Vm *vm, Http2Session *session, const Call *call)
{
    int32_t size = (int32_t)argument_integer(call, 1);
    return value_from_int(nghttp2_session_set_local_window_size(session->library, NGHTTP2_FLAG_NONE, 0, size));
}

// state(session, stream) gives the numbers of `stream.state`, or for stream 0 those of `session.state`.
static Value session_state(Vm *vm, Http2Session *session, const Call *call)
{
    nghttp2_session *library = session->library;
    int32_t id = stream_of(call);
    nghttp2_stream *stream = nghttp2_session_find_stream(library, id);
    const double of_stream[] = {
        stream ? nghttp2_stream_get_state(stream) : NGHTTP2_STREAM_STATE_IDLE,
        nghttp2_session_get_stream_local_close(library, id) > 0,
        nghttp2_session_get_stream_remote_close(library, id) > 0,
        MAXIMUM(nghttp2_session_get_stream_local_window_size(library, id), 0),
    };
    const double of_session[] = {
        nghttp2_session_get_effective_local_window_size(library),
        nghttp2_session_get_effective_recv_data_length(library),
        nghttp2_session_get_next_stream_id(library),
        nghttp2_session_get_local_window_size(library),
        nghttp2_session_get_last_proc_stream_id(library),
        nghttp2_session_get_remote_window_size(library),
        (double)nghttp2_session_get_outbound_queue_size(library),
        (double)nghttp2_session_get_hd_deflate_dynamic_table_size(library),
        (double)nghttp2_session_get_hd_inflate_dynamic_table_size(library),
    };
    return id ? value_from_numbers(vm, of_stream, COUNT_OF(of_stream))
              : value_from_numbers(vm, of_session, COUNT_OF(of_session));
}

// close(session) gives how many frames it received and sent.
static Value session_close(Vm *vm, Http2Session *session, const Call *call)
{
    close_session(vm, session);
    const double counts[] = {(double)session->frames_received, (double)session->frames_sent};
    return value_from_numbers(vm, counts, COUNT_OF(counts));
}

#define SESSION_FUNCTIONS(X)                    \
    X("receive", session_receive)               \
    X("send", session_send)                     \
    X("headers", session_headers)               \
    X("write", session_write)                   \
    X("forget", session_forget)                 \
    X("consume", session_consume)               \
    X("reset", session_reset)                   \
    X("settings", session_settings)             \
    X("ping", session_ping)                     \
    X("goaway", session_goaway)                 \
    X("terminate", session_terminate)           \
    X("altsvc", session_altsvc)                 \
    X("origin", session_origin)                 \
    X("setNextStream", session_set_next_stream) \
    X("setWindow", session_set_window)          \
    X("state", session_state)                   \
    X("close", session_close)

#define AS_CHECKED_CALL(name, function)                                                     \
    static Value checked_##function(Vm *vm, const Call *call)                               \
    {                                                                                       \
        Http2Session *session = value_as_instance(call_argument(call, 0), &session_class);  \
        return session && session->library ? function(vm, session, call) : VALUE_UNDEFINED; \
    }
SESSION_FUNCTIONS(AS_CHECKED_CALL)

static Value http2_describe_error(Vm *vm, const Call *call)
{
    return value_from_utf8(vm, nghttp2_strerror((int)argument_integer(call, 0)));
}

void http2_binding(Vm *vm, Object *exports)
{
#define AS_BUILTIN(name, function) BUILTIN_METHOD(name, checked_##function, 1),
    static const Builtin functions[] = {
        BUILTIN_METHOD("create", http2_create, 0),
        BUILTIN_METHOD("describeError", http2_describe_error, 1),
        SESSION_FUNCTIONS(AS_BUILTIN) BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
