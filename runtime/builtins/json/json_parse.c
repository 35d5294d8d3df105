// Reads JSON by recursive descent. The members of the open arrays and objects wait on one stack, so
// each is allocated once, at its final size and with its final shape.
#include "runtime/base/number.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collection/ordered_table.h"
#include "runtime/builtins/json/json.h"

enum { END_OF_TEXT = -1, CONTEXT_LENGTH = 10, MOST_SHAPED_KEYS = 128 };

typedef struct {
    Vm *vm;
    String *source;
    Text text;
    uint32_t position;
    ValueList members;
    bool keeps_sources;
    Value record; // With keeps_sources: that of the value read last.
} JsonParser;

ALWAYS_INLINE int32_t peek(const JsonParser *parser)
{
    return LIKELY(parser->position < parser->text.length) ? text_at(parser->text, parser->position) : END_OF_TEXT;
}

ALWAYS_INLINE bool accept(JsonParser *parser, int32_t unit)
{
    bool is_next = peek(parser) == unit;
    parser->position += is_next;
    return is_next;
}

ALWAYS_INLINE int32_t peek_past_space(JsonParser *parser)
{
    int32_t unit = peek(parser);
    for (; unit <= ' ' && (unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t'); unit = peek(parser))
        parser->position++;
    return unit;
}

ALWAYS_INLINE bool accept_past_space(JsonParser *parser, int32_t unit)
{
    bool is_next = peek_past_space(parser) == unit;
    parser->position += is_next;
    return is_next;
}

ALWAYS_INLINE bool is_digit(int32_t unit)
{
    return unit >= '0' && unit <= '9';
}

static Value fail(const JsonParser *parser, const char *problem)
{
    return throw_syntax_error(parser->vm, "%s in JSON at position %u", problem, parser->position);
}

static const char *excerpt(const JsonParser *parser, uint32_t start, uint32_t end)
{
    return string_to_utf8(parser->vm, string_slice(parser->vm, parser->source, start, end), NULL);
}

static Value fail_at_token(const JsonParser *parser)
{
    static const char *const common_mistakes[] = {"undefined", "NaN", "Infinity", "[object Object]"};
    Vm *vm = parser->vm;
    int32_t unit = peek(parser);
    if (unit == END_OF_TEXT)
        return throw_syntax_error(vm, "Unexpected end of JSON input");
    if (unit == '"' || unit == '-' || is_digit(unit))
        return fail(parser, unit == '"' ? "Unexpected string" : "Unexpected number");
    for (size_t index = 0; index < COUNT_OF(common_mistakes); index++) {
        if (string_equals_ascii(vm, parser->source, common_mistakes[index]))
            return throw_syntax_error(vm, "\"%s\" is not valid JSON", common_mistakes[index]);
    }
    uint32_t position = parser->position;
    uint32_t length = parser->text.length;
    bool cuts_start = length > 2 * CONTEXT_LENGTH && position >= CONTEXT_LENGTH;
    bool cuts_end = length > 2 * CONTEXT_LENGTH && position < length - CONTEXT_LENGTH;
    const char *context =
        excerpt(parser, cuts_start ? position - CONTEXT_LENGTH : 0, cuts_end ? position + CONTEXT_LENGTH : length);
    return throw_syntax_error(vm, "Unexpected token '%s', %s\"%s\"%s is not valid JSON",
                              excerpt(parser, position, position + 1), cuts_start ? "..." : "", context,
                              cuts_end ? "..." : "");
}

static Value read_word(JsonParser *parser, const char *word, Value value)
{
    for (; *word; word++) {
        if (!accept(parser, *word))
            return fail_at_token(parser);
    }
    return value;
}

static bool skip_digits(JsonParser *parser)
{
    uint32_t start = parser->position;
    while (is_digit(peek(parser)))
        parser->position++;
    return parser->position > start;
}

static Value read_number(JsonParser *parser)
{
    uint32_t start = parser->position;
    bool is_negative = accept(parser, '-');
    uint64_t whole = 0;
    if (!is_digit(peek(parser)))
        return fail(parser, "No number after minus sign");
    if (accept(parser, '0') && is_digit(peek(parser)))
        return fail_at_token(parser);
    for (int32_t unit; is_digit(unit = peek(parser)); parser->position++)
        whole = whole * 10 + (unit - '0');

    uint32_t whole_end = parser->position;
    if (accept(parser, '.') && !skip_digits(parser))
        return fail(parser, "Unterminated fractional number");
    if (accept(parser, 'e') || accept(parser, 'E')) {
        if (!accept(parser, '+'))
            accept(parser, '-');
        if (!skip_digits(parser))
            return fail(parser, "Exponent part is missing a number");
    }
    double number = is_negative ? -(double)whole : (double)whole;
    if (parser->position > whole_end || whole_end - start > 15)
        number_parse_decimal_prefix(text_slice(parser->text, start, parser->position), &number);
    return value_from_number(number);
}

// The units up to the next quote, backslash or control character.
static Text read_plain_units(JsonParser *parser)
{
    Text text = parser->text;
    uint32_t start = parser->position;
    uint32_t end = start;
    for (uint16_t unit; end < text.length && (unit = text_at(text, end)) != '"' && unit != '\\' && unit >= ' ';)
        end++;
    parser->position = end;
    return text_slice(text, start, end);
}

// The unit that the escape after a backslash stands for.
static Value read_escape(JsonParser *parser)
{
    static const char meanings[] = {
        ['"'] = '"', ['/'] = '/', ['\\'] = '\\', ['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t',
    };
    if (accept(parser, 'u')) {
        int32_t unit = 0;
        for (int count = 0; count < 4; count++, parser->position++) {
            unsigned digit = number_digit_value(peek(parser));
            if (digit >= 16)
                return fail(parser, "Bad Unicode escape");
            unit = unit * 16 + (int32_t)digit;
        }
        return value_from_int(unit);
    }
    int32_t letter = peek(parser);
    if (letter == END_OF_TEXT)
        return fail_at_token(parser);
    if (letter >= (int32_t)sizeof meanings || !meanings[letter])
        return fail(parser, "Bad escaped character");
    parser->position++;
    return value_from_int(meanings[letter]);
}

static NEVER_INLINE Value read_rest_of_string(JsonParser *parser, Text start)
{
    StringBuilder builder = {.vm = parser->vm};
    string_builder_append_text(&builder, start);
    while (accept(parser, '\\')) {
        string_builder_append_unit(&builder, value_as_int(TRY(read_escape(parser))));
        string_builder_append_text(&builder, read_plain_units(parser));
    }
    if (accept(parser, '"'))
        return string_builder_finish(&builder);
    return fail(parser,
                peek(parser) == END_OF_TEXT ? "Unterminated string" : "Bad control character in string literal");
}

// These two start after the opening quote.
static Value read_string(JsonParser *parser)
{
    Text text = read_plain_units(parser);
    return accept(parser, '"') ? value_from_cell(string_new(parser->vm, text)) : read_rest_of_string(parser, text);
}

// The shape that last came from this one by adding a property, or NULL.
static Shape *latest_child(const Shape *shape)
{
    Shape *child = shape ? shape->last_child : NULL;
    return child && shape_slot_count(child) > shape_slot_count(shape) ? child : NULL;
}

// Objects in one text are much alike, so the key that last followed `shape` is tried first.
static Value read_key(JsonParser *parser, const Shape *shape)
{
    Text text = read_plain_units(parser);
    if (!accept(parser, '"'))
        return key_from_string(parser->vm, value_as_string(TRY(read_rest_of_string(parser, text)))).bits;
    if (latest_child(shape)) {
        Value likely = shape_key_at(shape->last_child, shape_slot_count(shape)).bits;
        if (value_is_string(likely) && text_equals(string_flat_text(value_as_string(likely)), text))
            return likely;
    }
    return key_from_text(parser->vm, text).bits;
}

// NULL once the object can no longer be made by filling a shape's slots in order.
static Shape *shape_after(Vm *vm, Shape *shape, PropertyKey key)
{
    if (!shape || key_is_index(key) || shape_slot_count(shape) == MOST_SHAPED_KEYS)
        return NULL;
    Shape *child = latest_child(shape);
    if (child && key_equals(shape_key_at(child, shape_slot_count(shape)), key) &&
        child->last_attributes == ATTRIBUTES_DEFAULT)
        return child;
    return shape_find(shape, key) < 0 ? shape_with_property(vm, shape, key, ATTRIBUTES_DEFAULT) : NULL;
}

ALWAYS_INLINE void push_member(JsonParser *parser, Value member)
{
    // The list's cell is on the C stack all along, so it needs no barrier.
    if (LIKELY(parser->members.count < parser->members.capacity))
        parser->members.items[parser->members.count++] = member;
    else
        value_list_push(parser->vm, &parser->members, member);
}

static Value read_value(JsonParser *parser);

// Puts the value on the stack, and its record in `*sources` if there is such a table.
ALWAYS_INLINE Value read_member(JsonParser *parser, PropertyKey key, OrderedTable **sources)
{
    push_member(parser, TRY(read_value(parser)));
    if (UNLIKELY(*sources)) {
        *sources = ordered_table_set(parser->vm, *sources, key_to_value(parser->vm, key), parser->record);
        if (!*sources)
            return throw_range_error(parser->vm, "Too many members in JSON for a reviver");
    }
    return VALUE_UNDEFINED;
}

static Value read_array(JsonParser *parser, OrderedTable **sources)
{
    uint32_t start = parser->members.count;
    if (!accept_past_space(parser, ']')) {
        do {
            if (parser->members.count - start == MAX_ELEMENTS)
                return throw_range_error(parser->vm, "Invalid array length");
            TRY(read_member(parser, key_from_index(parser->members.count - start), sources));
        } while (accept_past_space(parser, ','));
        if (!accept(parser, ']'))
            return fail(parser, "Expected ',' or ']' after array element");
    }
    uint32_t count = parser->members.count - start;
    Array *array =
        count ? array_from_values(parser->vm, parser->members.items + start, count) : array_new(parser->vm, 0);
    parser->members.count = start;
    return value_from_cell(array);
}

// From the keys and values that alternate on the stack after `start`.
static Value build_object(JsonParser *parser, Shape *shape, uint32_t start)
{
    const Value *members = parser->members.items + start;
    uint32_t count = (parser->members.count - start) / 2;
    Object *object = shape ? object_new_with_shape(parser->vm, shape, 0) : object_new(parser->vm);
    for (uint32_t index = 0; index < count; index++, members += 2) {
        if (shape)
            object->slots[index] = members[1];
        else
            TRY(object_create_data_property(parser->vm, object, value_as_key(members[0]), members[1]));
    }
    parser->members.count = start;
    return value_from_cell(object);
}

static Value read_object(JsonParser *parser, OrderedTable **sources)
{
    if (accept_past_space(parser, '}'))
        return value_from_cell(object_new(parser->vm));
    uint32_t start = parser->members.count;
    Shape *shape = parser->vm->realm->shapes[REALM_SHAPE_OBJECT];
    do {
        bool is_first = parser->members.count == start;
        if (!accept_past_space(parser, '"'))
            return fail(parser, is_first ? "Expected property name or '}'" : "Expected double-quoted property name");
        PropertyKey key = value_as_key(TRY(read_key(parser, shape)));
        if (!accept_past_space(parser, ':'))
            return is_first ? fail(parser, "Expected ':' after property name") : fail_at_token(parser);
        push_member(parser, key.bits);
        shape = shape_after(parser->vm, shape, key);
        TRY(read_member(parser, key, sources));
    } while (accept_past_space(parser, ','));
    if (!accept(parser, '}'))
        return fail(parser, "Expected ',' or '}' after property value");
    return build_object(parser, shape, start);
}

static Value read_primitive(JsonParser *parser, int32_t first)
{
    switch (first) {
    case '"':
        parser->position++;
        return read_string(parser);
    case 't':
        return read_word(parser, "true", VALUE_TRUE);
    case 'f':
        return read_word(parser, "false", VALUE_FALSE);
    case 'n':
        return read_word(parser, "null", VALUE_NULL);
    default:
        return first == '-' || is_digit(first) ? read_number(parser) : fail_at_token(parser);
    }
}

static Value read_value(JsonParser *parser)
{
    Vm *vm = parser->vm;
    int32_t first = peek_past_space(parser);
    uint32_t start = parser->position;
    OrderedTable *sources = NULL;
    Value value;
    if (first == '[' || first == '{') {
        TRY(vm_check_stack(vm));
        parser->position++;
        sources = parser->keeps_sources ? ordered_table_new(vm) : NULL;
        value = TRY(first == '[' ? read_array(parser, &sources) : read_object(parser, &sources));
    } else {
        value = TRY(read_primitive(parser, first));
    }
    if (UNLIKELY(parser->keeps_sources)) {
        const void *detail = sources ? (void *)sources : string_slice(vm, parser->source, start, parser->position);
        parser->record = value_from_cell(value_array_from(vm, (Value[]){value, value_from_cell(detail)}, 2));
    }
    return value;
}

static Value read_text(Vm *vm, String *source, bool keeps_sources)
{
    JsonParser parser = {vm, source, string_text(vm, source), .keeps_sources = keeps_sources};
    Value value = TRY(read_value(&parser));
    if (peek_past_space(&parser) != END_OF_TEXT)
        return throw_syntax_error(vm, "Unexpected non-whitespace character after JSON at position %u", parser.position);
    return keeps_sources ? parser.record : value;
}

Value json_parse_text(Vm *vm, String *source)
{
    return read_text(vm, source, false);
}

Value json_parse_with_sources(Vm *vm, String *source)
{
    return read_text(vm, source, true);
}
