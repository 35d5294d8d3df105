// ECMA-262 25.5.4 JSON.stringify, writing straight into one builder.
#include <stdio.h>

#include "runtime/base/number_format.h"
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/json/json.h"
#include "runtime/builtins/object/own_properties.h"
#include "runtime/feedback/cache.h"
#include "runtime/object/wrapper.h"

enum { LONGEST_GAP = 10, SHALLOW_DEPTH = 32 };

// Deeper than V8 gets before its stack runs out.
enum { DEEPEST_LEVEL = 10000 };

// An array or an object that is being written.
typedef struct Level {
    const struct Level *outer;
    Object *object;
    PropertyKey key; // Under which the outer level holds it.
    uint32_t depth;
} Level;

typedef struct {
    Vm *vm;
    StringBuilder text;
    Value replacer;           // A function, or undefined.
    const ValueList *allowed; // The only keys to write, or NULL.
    Text gap;
    const Level *last_shallow; // A cycle is looked for level by level from here up...
    HashMap *deep_levels;      // ...and among the deeper ones by their objects.
} JsonWriter;

ALWAYS_INLINE void write_unit(JsonWriter *writer, uint16_t unit)
{
    string_builder_append_unit(&writer->text, unit);
}

static void write_escape(JsonWriter *writer, uint16_t unit)
{
    static const char letters[] = {
        ['"'] = '"', ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't',
    };
    char escape[sizeof "\\uffff"] = {'\\', unit < sizeof letters ? letters[unit] : 0};
    if (!escape[1])
        snprintf(escape, sizeof escape, "\\u%04x", unit);
    string_builder_append_ascii(&writer->text, escape);
}

ALWAYS_INLINE bool needs_escape(uint16_t unit)
{
    return unit < ' ' || unit == '"' || unit == '\\';
}

// Most strings are short, narrow and have nothing to escape. Returns whether it was one of those.
ALWAYS_INLINE bool write_plain_string(StringBuilder *builder, Text text)
{
    if (text.wide || builder->wide || builder->capacity - builder->length < text.length + 2)
        return false;
    uint8_t *out = builder->units + builder->length;
    *out++ = '"';
    for (uint32_t index = 0; index < text.length; index++) {
        if (needs_escape(*out++ = text.latin1[index]))
            return false;
    }
    *out = '"';
    builder->length += text.length + 2;
    return true;
}

// 25.5.4.3 QuoteJSONString ( value )
static void write_string(JsonWriter *writer, String *string)
{
    Text text = string_text(writer->vm, string);
    if (write_plain_string(&writer->text, text))
        return;
    write_unit(writer, '"');
    uint32_t written = 0;
    for (uint32_t index = 0; index < text.length; index++) {
        uint32_t code_point = text_code_point_at(text, index);
        if (code_point > 0xFFFF) {
            index++;
        } else if (needs_escape(code_point) || unit_is_lead_surrogate(code_point) ||
                   unit_is_trail_surrogate(code_point)) {
            string_builder_append_text(&writer->text, text_slice(text, written, index));
            write_escape(writer, code_point);
            written = index + 1;
        }
    }
    string_builder_append_text(&writer->text, text_slice(text, written, text.length));
    write_unit(writer, '"');
}

static NEVER_INLINE void write_number(JsonWriter *writer, double number)
{
    char digits[NUMBER_TEXT_SIZE];
    string_builder_append_text(&writer->text, isfinite(number) ? text_from_latin1(digits, number_format(number, digits))
                                                               : text_from_ascii("null"));
}

static void write_line_break(JsonWriter *writer, uint32_t depth)
{
    if (!writer->gap.length)
        return;
    write_unit(writer, '\n');
    while (depth--)
        string_builder_append_text(&writer->text, writer->gap);
}

static const char *describe_key(Vm *vm, const Level *holder, PropertyKey key)
{
    bool is_element = key_is_index(key) && holder->object->cell.kind == CELL_ARRAY;
    return string_to_utf8(vm, string_format(vm, is_element ? "index %s" : "property '%s'", key_to_utf8(vm, key)), NULL);
}

static const char *constructor_of(Vm *vm, const Level *level)
{
    return string_to_utf8(vm, object_constructor_name(vm, level->object), NULL);
}

// `closing` holds the same object as `start`. The message shows the first two steps between them and the last.
static NEVER_INLINE Value throw_circular(Vm *vm, const Level *start, const Level *closing)
{
    const char *steps = "";
    for (const Level *level = closing->outer; level != start; level = level->outer) {
        String *more = NULL;
        if (level == closing->outer || level->outer == start || level->outer->outer == start)
            more = string_format(vm, "\n    |     %s -> object with constructor '%s'%s",
                                 describe_key(vm, level->outer, level->key), constructor_of(vm, level), steps);
        else if (level == closing->outer->outer)
            more = string_format(vm, "\n    |     ...%s", steps);
        steps = more ? string_to_utf8(vm, more, NULL) : steps;
    }
    return throw_type_error(vm,
                            "Converting circular structure to JSON\n    --> starting at object with constructor "
                            "'%s'%s\n    --- %s closes the circle",
                            constructor_of(vm, start), steps, describe_key(vm, closing->outer, closing->key));
}

static Value unbox(Vm *vm, Value object)
{
    Value primitive = wrapper_unwrap(object);
    if (value_is_number(primitive))
        return convert_to_number(vm, object);
    if (value_is_string(primitive))
        return convert_to_string(vm, object);
    return value_is_symbol(primitive) ? object : primitive;
}

// 25.5.4.2 SerializeJSONProperty, up to the writing: the value to write, or undefined for none.
static Value prepare(JsonWriter *writer, Object *holder, PropertyKey key, Value value)
{
    Vm *vm = writer->vm;
    if (value_is_object(value) || value_is_bigint(value)) {
        Value to_json = TRY(cache_load(vm, NULL, value, KEY(vm, "toJSON")));
        if (value_is_callable(to_json))
            value = TRY(vm_call(vm, to_json, value, ARGUMENTS(key_to_value(vm, key))));
    }
    if (!value_is_undefined(writer->replacer))
        value = TRY(vm_call(vm, writer->replacer, value_from_cell(holder), ARGUMENTS(key_to_value(vm, key), value)));
    if (value_is_object(value))
        return value_is_callable(value) ? VALUE_UNDEFINED : unbox(vm, value);
    return value_is_symbol(value) ? VALUE_UNDEFINED : value;
}

static Value write_value(JsonWriter *writer, const Level *outer, PropertyKey key, Value value);

// 25.5.4.6 SerializeJSONArray ( state, value )
static Value write_array(JsonWriter *writer, const Level *level)
{
    Vm *vm = writer->vm;
    int64_t length = value_as_integer(TRY(array_like_length(vm, level->object)));
    if (length > STRING_MAX_LENGTH / 2)
        return throw_invalid_string_length(vm);
    write_unit(writer, '[');
    for (uint32_t index = 0; index < length; index++) {
        if (index)
            write_unit(writer, ',');
        write_line_break(writer, level->depth);
        Value element = TRY(element_get(vm, level->object, index));
        element = TRY(prepare(writer, level->object, key_from_index(index), element));
        TRY(write_value(writer, level, key_from_index(index), element));
    }
    if (length)
        write_line_break(writer, level->depth - 1);
    write_unit(writer, ']');
    return VALUE_UNDEFINED;
}

// 25.5.4.5 SerializeJSONObject ( state, value )
static Value write_object(JsonWriter *writer, const Level *level)
{
    Vm *vm = writer->vm;
    OwnProperties walk;
    if (writer->allowed)
        walk = (OwnProperties){level->object, writer->allowed->items, writer->allowed->count};
    else
        TRY(own_properties_start_enumerable(vm, &walk, level->object));
    write_unit(writer, '{');
    bool is_empty = true;
    for (uint32_t index = 0; index < walk.count; index++) {
        PropertyKey key = value_as_key(walk.keys[index]);
        Value value = own_properties_peek(&walk, index);
        if (value == VALUE_EMPTY)
            value = TRY(object_get(vm, level->object, key));
        value = TRY(prepare(writer, level->object, key, value));
        if (value_is_undefined(value))
            continue;
        if (!is_empty)
            write_unit(writer, ',');
        is_empty = false;
        write_line_break(writer, level->depth);
        write_string(writer, key_is_index(key) ? key_to_string(vm, key) : value_as_string(key.bits));
        write_unit(writer, ':');
        if (writer->gap.length)
            write_unit(writer, ' ');
        TRY(write_value(writer, level, key, value));
    }
    if (!is_empty)
        write_line_break(writer, level->depth - 1);
    write_unit(writer, '}');
    return VALUE_UNDEFINED;
}

static const Level *find_open_level(const JsonWriter *writer, const Level *level)
{
    bool is_deep = level->depth > SHALLOW_DEPTH;
    for (const Level *open = is_deep ? writer->last_shallow : level->outer; open; open = open->outer) {
        if (open->object == level->object)
            return open;
    }
    const HashEntry *entry = is_deep ? hash_map_find(writer->deep_levels, value_from_cell(level->object)) : NULL;
    return entry ? entry->pointer : NULL;
}

static Value write_nested(JsonWriter *writer, const Level *outer, PropertyKey key, Object *object)
{
    Vm *vm = writer->vm;
    TRY(vm_check_stack(vm));
    TRY(vm_poll(vm));
    Level level = {outer, object, key, outer ? outer->depth + 1 : 1};
    if (level.depth > DEEPEST_LEVEL)
        return throw_stack_overflow(vm);
    const Level *same = find_open_level(writer, &level);
    if (same)
        return throw_circular(vm, same, &level);
    if (level.depth == SHALLOW_DEPTH)
        writer->last_shallow = &level;
    if (level.depth > SHALLOW_DEPTH)
        hash_map_insert(writer->deep_levels, value_from_cell(object))->pointer = &level;
    bool is_array = TRY(value_is_array_or_proxy_of_one(vm, value_from_cell(object))) == VALUE_TRUE;
    TRY(is_array ? write_array(writer, &level) : write_object(writer, &level));
    if (level.depth > SHALLOW_DEPTH)
        hash_map_remove(writer->deep_levels, value_from_cell(object));
    return VALUE_UNDEFINED;
}

// `value` has been prepared. Undefined is written as null.
static Value write_value(JsonWriter *writer, const Level *outer, PropertyKey key, Value value)
{
    if (UNLIKELY(writer->text.overflowed))
        return throw_invalid_string_length(writer->vm);
    if (value_is_string(value))
        write_string(writer, value_as_string(value));
    else if (value_is_number(value))
        write_number(writer, value_as_number(value));
    else if (value_is_boolean(value))
        string_builder_append_ascii(&writer->text, value == VALUE_TRUE ? "true" : "false");
    else if (value_is_nullish(value))
        string_builder_append_ascii(&writer->text, "null");
    else if (value_is_bigint(value))
        return throw_type_error(writer->vm, "Do not know how to serialize a BigInt");
    else if (value_as_instance(value, &raw_json_class))
        string_builder_append_string(&writer->text, value_as_string(value_as_object(value)->slots[0]));
    else
        return write_nested(writer, outer, key, value_as_object(value));
    return VALUE_UNDEFINED;
}

static Value read_allowed_keys(Vm *vm, Object *array, ValueList *keys)
{
    CLEANUP(hash_map_free) HashMap seen = {0};
    int64_t length = value_as_integer(TRY(object_length(vm, array)));
    for (int64_t index = 0; index < length; index++) {
        Value item = TRY(element_get(vm, array, index));
        if (!value_is_string(wrapper_unwrap(item)) && !value_is_number(wrapper_unwrap(item)))
            continue;
        PropertyKey key = key_from_string(vm, value_as_string(TRY(convert_to_string(vm, item))));
        if (!hash_map_insert(&seen, key.bits)->number++)
            value_list_push(vm, keys, key.bits);
    }
    return VALUE_UNDEFINED;
}

static Value read_gap(Vm *vm, Value space, Text *gap)
{
    if (value_is_object(space))
        space = TRY(unbox(vm, space));
    if (value_is_string(space)) {
        Text text = string_text(vm, value_as_string(space));
        *gap = text_slice(text, 0, MINIMUM(text.length, LONGEST_GAP));
    } else if (value_is_number(space) && value_as_number(space) >= 1) {
        *gap = text_from_latin1("          ", (size_t)fmin(value_as_number(space), LONGEST_GAP));
    }
    return VALUE_UNDEFINED;
}

Value json_stringify(Vm *vm, Value value, Value replacer, Value space)
{
    CLEANUP(hash_map_free) HashMap deep_levels = {0};
    JsonWriter writer = {vm, {.vm = vm}, VALUE_UNDEFINED, .deep_levels = &deep_levels};
    ValueList allowed = {0};
    Object *holder = NULL;
    if (value_is_callable(replacer)) {
        writer.replacer = replacer;
        holder = object_new(vm);
        object_put(vm, holder, KEY(vm, ""), value, ATTRIBUTES_DEFAULT);
    } else if (TRY(value_is_array_or_proxy_of_one(vm, replacer)) == VALUE_TRUE) {
        TRY(read_allowed_keys(vm, value_as_object(replacer), &allowed));
        writer.allowed = &allowed;
    }
    TRY(read_gap(vm, space, &writer.gap));
    value = TRY(prepare(&writer, holder, KEY(vm, ""), value));
    if (value_is_undefined(value))
        return value;
    TRY(write_value(&writer, NULL, KEY(vm, ""), value));
    return string_builder_finish(&writer.text);
}
