// native:http: the library http-parser, which here stops after each thing that it finds.
#include <http_parser.h>

#include "runtime/base/buffer.h"
#include "runtime/node/bindings/binding.h"

enum { LARGEST_HEAD = 16 * 1024 }; // As in Node.

typedef enum { FOUND_NOTHING, FOUND_HEAD, FOUND_BODY, FOUND_END } Finding;
typedef enum { PART_START, PART_NAME, PART_VALUE } HeadPart;

typedef struct {
    Object object;
    http_parser parser;
    Buffer lines; // The URL or the reason, then each header's name and value, a line each.
    HeadPart part;
    bool has_no_body; // A reply to HEAD.
    bool is_in_message;
    bool is_query; // See `parse`.
    Finding finding;
    const char *body;
    size_t body_size;
} Parser;

static void finalize_parser(Vm *vm, void *cell)
{
    buffer_free(&((Parser *)cell)->lines);
}

static const ObjectClass parser_class = {
    .name = "HttpParser", .size = sizeof(Parser), .hooks = {.finalize = finalize_parser}};

static int append_part(http_parser *state, HeadPart part, const char *bytes, size_t size)
{
    Parser *parser = state->data;
    if (parser->part != part)
        buffer_append_byte(&parser->lines, '\n');
    parser->part = part;
    buffer_append(&parser->lines, bytes, size);
    return 0;
}

static int on_begin(http_parser *state)
{
    ((Parser *)state->data)->is_in_message = true;
    return 0;
}

static int on_start_line(http_parser *state, const char *bytes, size_t size)
{
    return append_part(state, PART_START, bytes, size);
}

static int on_name(http_parser *state, const char *bytes, size_t size)
{
    return append_part(state, PART_NAME, bytes, size);
}

static int on_value(http_parser *state, const char *bytes, size_t size)
{
    return append_part(state, PART_VALUE, bytes, size);
}

static Parser *stop_with(http_parser *state, Finding finding)
{
    Parser *parser = state->data;
    parser->finding = finding;
    http_parser_pause(state, 1);
    return parser;
}

static int on_head(http_parser *state)
{
    return stop_with(state, FOUND_HEAD)->has_no_body;
}

static int on_body(http_parser *state, const char *bytes, size_t size)
{
    Parser *parser = stop_with(state, FOUND_BODY);
    parser->body = bytes;
    parser->body_size = size;
    return 0;
}

static int on_end(http_parser *state)
{
    Parser *parser = stop_with(state, FOUND_END);
    parser->is_in_message = parser->is_query = false;
    return 0;
}

static Value http_create(Vm *vm, const Call *call)
{
    Parser *parser = object_new_of_class(vm, &parser_class, NULL);
    http_parser_init(&parser->parser, call_argument(call, 0) == VALUE_TRUE ? HTTP_REQUEST : HTTP_RESPONSE);
    parser->parser.data = parser;
    return value_from_cell(parser);
}

static Value take_lines(Vm *vm, Parser *parser)
{
    String *lines = string_new(vm, text_from_latin1(buffer_string(&parser->lines), parser->lines.size));
    parser->lines.size = 0;
    parser->part = PART_START;
    return value_from_cell(lines);
}

// The library is older than the method QUERY, so it is shown another of the same length in its place.
static size_t parse(Parser *parser, ByteSpan bytes)
{
    static const http_parser_settings settings = {
        .on_message_begin = on_begin,
        .on_url = on_start_line,
        .on_status = on_start_line,
        .on_header_field = on_name,
        .on_header_value = on_value,
        .on_headers_complete = on_head,
        .on_body = on_body,
        .on_message_complete = on_end,
    };
    static const char query[] = "QUERY";
    if (!parser->is_in_message && bytes.size >= strlen(query) && memcmp(bytes.data, query, strlen(query)) == 0) {
        parser->is_query = true;
        return http_parser_execute(&parser->parser, &settings, "PATCH", strlen(query));
    }
    return http_parser_execute(&parser->parser, &settings, (const char *)bytes.data, bytes.size);
}

// advance(parser, bytes, hasNoBody), where no bytes mean the end of the connection. Gives one of
//   [used, "head", lines, method or status, major, minor, keepsAlive, isUpgrade]
//   [used, "body", start, end]    [used, "end", trailer lines]    [used, "error", code, reason]    [used]
static Value http_advance(Vm *vm, const Call *call)
{
    Parser *parser = value_as_instance(call_argument(call, 0), &parser_class);
    if (!parser)
        return throw_type_error(vm, "Not an HTTP parser");
    http_parser *state = &parser->parser;
    ByteSpan bytes = argument_bytes(call, 1);
    parser->has_no_body = call_argument(call, 2) == VALUE_TRUE;
    parser->finding = FOUND_NOTHING;
    Value used = value_from_integer((int64_t)parse(parser, bytes));
    enum http_errno error = HTTP_PARSER_ERRNO(state);
    if (error != HPE_OK && error != HPE_PAUSED)
        return ARRAY_OF(vm, used, LITERAL(vm, "error"), value_from_utf8(vm, http_errno_name(error)),
                        value_from_utf8(vm, http_errno_description(error)));
    http_parser_pause(state, 0);

    if (parser->finding == FOUND_HEAD) {
        Value subject = state->type == HTTP_REQUEST
                            ? value_from_utf8(vm, parser->is_query ? "QUERY" : http_method_str(state->method))
                            : value_from_int(state->status_code);
        return ARRAY_OF(vm, used, LITERAL(vm, "head"), take_lines(vm, parser), subject,
                        value_from_int(state->http_major), value_from_int(state->http_minor),
                        value_from_bool(http_should_keep_alive(state)), value_from_bool(state->upgrade));
    }
    if (parser->finding == FOUND_BODY) {
        int64_t start = parser->body - (const char *)bytes.data;
        return ARRAY_OF(vm, used, LITERAL(vm, "body"), value_from_integer(start),
                        value_from_integer(start + (int64_t)parser->body_size));
    }
    return parser->finding == FOUND_END ? ARRAY_OF(vm, used, LITERAL(vm, "end"), take_lines(vm, parser))
                                        : ARRAY_OF(vm, used);
}

void http_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("create", http_create, 1),
        BUILTIN_METHOD("advance", http_advance, 3),
        BUILTIN_END,
    };
#define AS_METHOD_NAME(number, name, text) #text,
    static const char *const methods[] = {HTTP_METHOD_MAP(AS_METHOD_NAME) "QUERY"};
#define AS_STATUS(number, name, text) {number, #text},
    static const struct {
        uint32_t code;
        const char *reason;
    } statuses[] = {HTTP_STATUS_MAP(AS_STATUS)};

    http_parser_set_max_header_size(LARGEST_HEAD);
    builtins_install(vm, exports, functions);
    Object *reasons = object_new(vm);
    for (size_t index = 0; index < COUNT_OF(statuses); index++)
        object_create_index(vm, reasons, statuses[index].code, value_from_utf8(vm, statuses[index].reason));
    result_put(vm, exports, "reasons", value_from_cell(reasons));
    result_put(vm, exports, "methods", value_from_utf8_list(vm, methods, COUNT_OF(methods)));
    result_put(vm, exports, "largestHead", value_from_int(LARGEST_HEAD));
}
