// native:http: the library llhttp, which here stops after each thing that it finds, so that no JavaScript runs under
// it.
//
// The packaged llhttp lets through some framing that two servers could read differently. check_framing refuses it.
#include <ctype.h>
#include <llhttp.h>

#include "runtime/base/buffer.h"
#include "runtime/node/bindings/binding.h"

enum { LARGEST_CHUNK_EXTENSIONS = 16 * 1024 };

// lib/internal/http/parser.js has the same numbers.
typedef enum { FOUND_NOTHING, FOUND_START, FOUND_HEAD, FOUND_BODY, FOUND_END, FOUND_UPGRADE, FOUND_ERROR } Finding;
typedef enum { VERDICT_AS_SENT, VERDICT_NO_BODY, VERDICT_UPGRADE, VERDICT_NO_UPGRADE } Verdict;
typedef enum { SPAN_START_LINE, SPAN_NAME, SPAN_VALUE } SpanKind;

typedef struct {
    Object object;
    llhttp_t state;
    Buffer lines; // The URL or the reason, then each header's name and value, each ended by a line feed.
    size_t head_size, largest_head, extensions_size;
    const char *overflow; // The code of an error that llhttp has no name for.
    bool is_lenient;
    bool is_in_message, is_past_head;
    size_t query_letters; // See skip_query.
    char last_byte;       // Of the framing.
    bool is_in_chunk_size;
    bool has_length_first; // Content-Length came before any Transfer-Encoding.
    Finding finding;
    const char *body;
    size_t body_size;
} Parser;

// One call of `advance`.
typedef struct {
    Vm *vm;
    Parser *parser;
    const char *base;
    Array *spans; // If the caller wants the places of the head's parts, and not their text.
} Run;

static void finalize_parser(Vm *vm, void *cell)
{
    buffer_free(&((Parser *)cell)->lines);
}

static const ObjectClass parser_class = {
    .name = "HttpParser", .size = sizeof(Parser), .hooks = {.finalize = finalize_parser}};

static Parser *parser_of(llhttp_t *state)
{
    return ((Run *)state->data)->parser;
}

static int overflow(Parser *parser, const char *code, const char *reason)
{
    parser->overflow = code;
    llhttp_set_error_reason(&parser->state, reason);
    return HPE_USER;
}

static int add_span(llhttp_t *state, SpanKind kind, const char *bytes, size_t size)
{
    Run *run = state->data;
    Parser *parser = run->parser;
    if (run->spans) {
        array_append(run->vm, run->spans, value_from_int((int32_t)kind));
        array_append(run->vm, run->spans, value_from_integer(bytes - run->base));
        array_append(run->vm, run->spans, value_from_integer((int64_t)size));
        return 0;
    }
    parser->head_size += size;
    if (parser->head_size >= parser->largest_head)
        return overflow(parser, "HPE_HEADER_OVERFLOW", "Header overflow");
    size_t start = parser->lines.size;
    buffer_append(&parser->lines, bytes, size);
    // A line feed in a part would shift all the parts after it.
    for (char *feed; size > 0 && (feed = memchr(parser->lines.bytes + start, '\n', size));)
        *feed = ' ';
    return 0;
}

static int on_start_line(llhttp_t *state, const char *bytes, size_t size)
{
    return add_span(state, SPAN_START_LINE, bytes, size);
}

static int on_name(llhttp_t *state, const char *bytes, size_t size)
{
    Parser *parser = parser_of(state);
    if (parser->lines.size == 0 && parser->is_past_head)
        parser->head_size = 0; // Trailers have an allowance of their own.
    return add_span(state, SPAN_NAME, bytes, size);
}

static int on_value(llhttp_t *state, const char *bytes, size_t size)
{
    return add_span(state, SPAN_VALUE, bytes, size);
}

static int on_part_end(llhttp_t *state)
{
    Buffer *lines = &parser_of(state)->lines;
    if (!(state->flags & F_TRANSFER_ENCODING))
        parser_of(state)->has_length_first = state->flags & F_CONTENT_LENGTH;
    if (((Run *)state->data)->spans)
        return 0;
    while (lines->size > 0 && (lines->bytes[lines->size - 1] == ' ' || lines->bytes[lines->size - 1] == '\t'))
        lines->size--;
    buffer_append_byte(lines, '\n');
    return 0;
}

static int on_extension(llhttp_t *state, const char *bytes, size_t size)
{
    Parser *parser = parser_of(state);
    parser->extensions_size += size;
    return parser->extensions_size > LARGEST_CHUNK_EXTENSIONS
               ? overflow(parser, "HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow")
               : 0;
}

static int on_chunk_header(llhttp_t *state)
{
    parser_of(state)->extensions_size = 0;
    return 0;
}

static int on_head(llhttp_t *state)
{
    // These end with their head, whatever it says of a body (RFC 9112, 6.3).
    unsigned status = state->status_code;
    if (state->type == HTTP_RESPONSE && (status / 100 == 1 || status == 204 || status == 304))
        state->flags |= F_SKIPBODY;
    parser_of(state)->finding = FOUND_HEAD;
    return HPE_PAUSED;
}

static int on_body(llhttp_t *state, const char *bytes, size_t size)
{
    if (size == 0)
        return 0;
    Parser *parser = parser_of(state);
    parser->finding = FOUND_BODY;
    parser->body = bytes;
    parser->body_size = size;
    return HPE_PAUSED;
}

static int on_end(llhttp_t *state)
{
    parser_of(state)->finding = FOUND_END;
    return HPE_PAUSED;
}

static const llhttp_settings_t settings = {
    .on_url = on_start_line,
    .on_url_complete = on_part_end,
    .on_status = on_start_line,
    .on_status_complete = on_part_end,
    .on_header_field = on_name,
    .on_header_field_complete = on_part_end,
    .on_header_value = on_value,
    .on_header_value_complete = on_part_end,
    .on_chunk_extension_name = on_extension,
    .on_chunk_extension_value = on_extension,
    .on_chunk_header = on_chunk_header,
    .on_headers_complete = on_head,
    .on_body = on_body,
    .on_message_complete = on_end,
};

static void refuse(Parser *parser, llhttp_errno_t error, const char *reason, const char *position)
{
    parser->state.error = (int32_t)error;
    parser->state.reason = reason;
    parser->state.error_pos = position;
    parser->overflow = NULL;
}

// Looks over bytes that llhttp took and that are not of a body: each line ends with CR LF, and none is folded.
static void check_framing(Parser *parser, const char *cursor, const char *end)
{
    for (; cursor < end; parser->last_byte = *cursor++) {
        char byte = *cursor, last = parser->last_byte;
        bool is_blank = byte == ' ' || byte == '\t';
        if (byte == '\n' && last != '\r') {
            refuse(parser, HPE_CR_EXPECTED, "Missing expected CR before LF", cursor);
        } else if (last == '\r' && byte != '\n') {
            refuse(parser, HPE_LF_EXPECTED, "Missing expected LF after header value", cursor);
        } else if (is_blank && parser->is_in_chunk_size) {
            refuse(parser, HPE_INVALID_CHUNK_SIZE, "Invalid character in chunk size", cursor);
        } else if (is_blank && last == '\n') {
            refuse(parser, HPE_INVALID_HEADER_TOKEN, "Unexpected whitespace after header value", cursor);
        } else {
            parser->is_in_chunk_size =
                parser->is_past_head && (last == '\n' || parser->is_in_chunk_size) && isxdigit((unsigned char)byte);
            continue;
        }
        return;
    }
}

// Programs match on the codes and reasons of the newer llhttp in Node.
static void rename_error(Parser *parser)
{
    llhttp_t *state = &parser->state;
    bool has_both_framings = state->error == HPE_UNEXPECTED_CONTENT_LENGTH && (state->flags & F_TRANSFER_ENCODING);
    if (has_both_framings && parser->has_length_first)
        refuse(parser, HPE_INVALID_TRANSFER_ENCODING, "Transfer-Encoding can't be present with Content-Length",
               state->error_pos);
    else if (has_both_framings)
        state->error = HPE_INVALID_CONTENT_LENGTH;
    else if (state->error == HPE_INVALID_CONSTANT)
        state->reason = "Expected HTTP/, RTSP/ or ICE/";
}

static const char query[] = "QUERY";

// The library is older than the method QUERY, so it is shown another in its place.
static const char *skip_query(Parser *parser, const char *cursor, const char *end)
{
    while (cursor < end && parser->query_letters > 0 && parser->query_letters < strlen(query)) {
        if (*cursor != query[parser->query_letters]) {
            refuse(parser, HPE_INVALID_METHOD, "Invalid method encountered", cursor);
            break;
        }
        cursor++;
        if (++parser->query_letters == strlen(query) &&
            llhttp_execute(&parser->state, "PATCH", strlen("PATCH")) != HPE_OK)
            parser->state.error_pos = cursor;
    }
    return cursor;
}

// Returns where it stopped.
static const char *parse(Parser *parser, const char *cursor, const char *end)
{
    llhttp_t *state = &parser->state;
    if (state->error != HPE_OK)
        return cursor;
    if (!parser->is_in_message) {
        // This lets the library leave the last message, which may have been an upgrade.
        if (llhttp_execute(state, cursor, 0) != HPE_OK)
            return cursor;
        while (cursor < end && (*cursor == '\r' || *cursor == '\n'))
            cursor++;
        if (cursor == end)
            return end;
        parser->is_in_message = true;
        parser->finding = FOUND_START;
        parser->query_letters = state->type == HTTP_REQUEST && *cursor == query[0];
        return cursor + parser->query_letters;
    }
    cursor = skip_query(parser, cursor, end);
    const char *stop = llhttp_execute(state, cursor, (size_t)(end - cursor)) == HPE_OK ? end : state->error_pos;
    bool has_failed = state->error != HPE_OK && state->error != HPE_PAUSED;
    if (has_failed)
        rename_error(parser);
    if (has_failed && stop < end && *stop == '\n')
        stop++; // A bare line feed is the better explanation.
    if (!parser->is_lenient)
        check_framing(parser, cursor, parser->finding == FOUND_BODY ? parser->body : stop);
    return state->error == HPE_OK ? end : state->error_pos;
}

// The parts in `lines`, of which the first is left out and put in `start_line`, if that is given.
static Value take_parts(Vm *vm, Parser *parser, Value *start_line)
{
    Array *parts = array_new(vm, 0);
    const char *cursor = buffer_string(&parser->lines), *end = cursor + parser->lines.size;
    for (const char *feed; (feed = memchr(cursor, '\n', (size_t)(end - cursor))); cursor = feed + 1) {
        Value part = value_from_cell(string_new(vm, text_from_latin1(cursor, (size_t)(feed - cursor))));
        if (start_line)
            *start_line = part;
        else
            array_append(vm, parts, part);
        start_line = NULL;
    }
    parser->lines.size = 0;
    return value_from_cell(parts);
}

static Value describe_finding(const Run *run, const char *stop)
{
    Vm *vm = run->vm;
    Parser *parser = run->parser;
    llhttp_t *state = &parser->state;
    if (state->error == HPE_PAUSED_UPGRADE) {
        llhttp_resume_after_upgrade(state);
        parser->finding = FOUND_UPGRADE;
    }
    llhttp_resume(state);
    if (state->error != HPE_OK)
        parser->finding = FOUND_ERROR;
    Value finding = value_from_int((int32_t)parser->finding), position = value_from_integer(stop - run->base);
    switch (parser->finding) {
    case FOUND_ERROR: {
        const char *code = parser->overflow ? parser->overflow : llhttp_errno_name((llhttp_errno_t)state->error);
        return ARRAY_OF(vm, finding, position, value_from_utf8(vm, code), value_from_utf8(vm, state->reason));
    }
    case FOUND_HEAD: {
        parser->is_past_head = true;
        Value start_line = value_from_cell(vm->empty_string), headers = take_parts(vm, parser, &start_line);
        Value subject = state->type == HTTP_RESPONSE ? value_from_int(state->status_code)
                        : parser->query_letters      ? value_from_utf8(vm, query)
                                                     : value_from_utf8(vm, llhttp_method_name(state->method));
        return ARRAY_OF(vm, finding, position, headers, start_line, subject, value_from_int(state->http_major),
                        value_from_int(state->http_minor), value_from_bool(state->upgrade),
                        value_from_bool(llhttp_should_keep_alive(state)));
    }
    case FOUND_BODY:
        return ARRAY_OF(vm, finding, position, value_from_integer(parser->body - run->base),
                        value_from_integer(parser->body + parser->body_size - run->base));
    case FOUND_END:
        parser->is_in_message = parser->is_past_head = false;
        parser->head_size = 0;
        parser->last_byte = '\0';
        return ARRAY_OF(vm, finding, position, take_parts(vm, parser, NULL));
    default:
        return ARRAY_OF(vm, finding, position);
    }
}

// create(readsRequests, largestHead, isLenient)
static Value http_create(Vm *vm, const Call *call)
{
    Parser *parser = object_new_of_class(vm, &parser_class, NULL);
    llhttp_init(&parser->state, call_argument(call, 0) == VALUE_TRUE ? HTTP_REQUEST : HTTP_RESPONSE, &settings);
    parser->largest_head = (size_t)MAXIMUM(argument_integer(call, 1), 0);
    parser->is_lenient = call_argument(call, 2) == VALUE_TRUE;
    if (parser->is_lenient)
        parser->state.lenient_flags =
            LENIENT_HEADERS | LENIENT_CHUNKED_LENGTH | LENIENT_KEEP_ALIVE | LENIENT_TRANSFER_ENCODING | LENIENT_VERSION;
    return value_from_cell(parser);
}

static Value require_parser(Vm *vm, const Call *call)
{
    Value parser = call_argument(call, 0);
    return value_as_instance(parser, &parser_class) ? parser : throw_type_error(vm, "Not an HTTP parser");
}

// advance(parser, bytes, start, spans) gives [finding, where it stopped, ...details]. Call it until it finds nothing.
// No bytes mean the end of the connection. `spans`, if it is an array, gains the kind, start and size of each part.
static Value http_advance(Vm *vm, const Call *call)
{
    Parser *parser = value_as_cell(TRY(require_parser(vm, call)));
    ByteSpan bytes = argument_bytes(call, 1);
    Value spans = call_argument(call, 3);
    Run run = {vm, parser, (const char *)bytes.data, value_has_kind(spans, CELL_ARRAY) ? value_as_cell(spans) : NULL};
    parser->state.data = &run;
    parser->finding = FOUND_NOTHING;
    const char *stop = run.base;
    if (!value_is_undefined(call_argument(call, 1))) {
        ByteSpan rest = bytes_slice(bytes, argument_integer(call, 2), INT64_MAX);
        stop = parse(parser, (const char *)rest.data, (const char *)rest.data + rest.size);
    } else if (parser->is_in_message && parser->state.error == HPE_OK && llhttp_finish(&parser->state) != HPE_PAUSED) {
        refuse(parser, HPE_INVALID_EOF_STATE, "Invalid EOF state", stop);
    }
    parser->state.data = NULL;
    return describe_finding(&run, stop);
}

// decide(parser, verdict), after a head, says what follows it.
static Value http_decide(Vm *vm, const Call *call)
{
    llhttp_t *state = &((Parser *)value_as_cell(TRY(require_parser(vm, call))))->state;
    int64_t verdict = argument_integer(call, 1);
    if (verdict == VERDICT_NO_BODY || verdict == VERDICT_UPGRADE)
        state->flags |= F_SKIPBODY;
    if (verdict == VERDICT_UPGRADE || verdict == VERDICT_NO_UPGRADE)
        state->upgrade = verdict == VERDICT_UPGRADE;
    return VALUE_UNDEFINED;
}

void http_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("create", http_create, 3),
        BUILTIN_METHOD("advance", http_advance, 4),
        BUILTIN_METHOD("decide", http_decide, 2),
        BUILTIN_END,
    };
#define AS_METHOD_NAME(number, name, text) #text,
    static const char *const methods[] = {HTTP_METHOD_MAP(AS_METHOD_NAME) query};
#define AS_ERROR_NAME(number, name, text) [number] = "HPE_" #name,
    static const char *const errors[] = {HTTP_ERRNO_MAP(AS_ERROR_NAME)};

    builtins_install(vm, exports, functions);
    result_put(vm, exports, "methods", value_from_utf8_list(vm, methods, COUNT_OF(methods)));
    result_put(vm, exports, "errors", value_from_utf8_list(vm, errors, COUNT_OF(errors)));
}
