// ECMA-262 22.1 String Objects: the constructor, and the methods that read, cut and join strings.
#include "runtime/builtins/string/string.h"

#include "runtime/builtins/library.h"
#include "runtime/object/wrapper.h"

enum { AT_START = 1, AT_END = 2 };

Value string_require_receiver(Vm *vm, const Call *call)
{
    if (!value_is_nullish(call->receiver))
        return call->receiver;
    const char *name = ((NativeFunction *)call->callee)->builtin->name;
    return throw_type_error(vm, "String.prototype%s%s called on null or undefined", name ? "." : "",
                            name ? name : "[Symbol.iterator]");
}

Value string_convert_receiver(Vm *vm, const Call *call)
{
    TRY(string_require_receiver(vm, call));
    Value string = TRY(convert_to_string(vm, call->receiver));
    string_text(vm, value_as_string(string));
    return string;
}

Value convert_to_clamped_slowly(Vm *vm, Value value, uint32_t length)
{
    double integer = value_as_number(TRY(convert_to_integer_or_infinity(vm, value)));
    return value_from_int((int32_t)MINIMUM(MAXIMUM(integer, 0), length));
}

// 22.1.1.1 String ( value )
static Value string_construct(Vm *vm, const Call *call)
{
    Value value = call->count ? call->arguments[0] : value_from_cell(vm->empty_string);
    if (!value_is_undefined(call->new_target))
        return wrapper_new(vm, TRY(convert_to_string(vm, value)), call->new_target);
    if (value_is_symbol(value))
        return value_from_cell(key_to_string(vm, key_from_symbol(value_as_symbol(value))));
    return convert_to_string(vm, value);
}

// 22.1.2.1 String.fromCharCode ( ...codeUnits )
static Value string_from_char_code(Vm *vm, const Call *call)
{
    if (call->count == 1 && value_is_int(call->arguments[0]))
        return value_from_cell(string_from_unit(vm, (uint16_t)value_as_int(call->arguments[0])));
    StringBuilder builder = {.vm = vm};
    for (uint32_t index = 0; index < call->count; index++) {
        Value unit = call->arguments[index];
        unit = value_is_int(unit) ? unit : TRY(convert_to_int32(vm, unit));
        string_builder_append_unit(&builder, (uint16_t)value_as_int(unit));
    }
    return string_builder_finish(&builder);
}

// 22.1.2.2 String.fromCodePoint ( ...codePoints )
static Value string_from_code_points(Vm *vm, const Call *call)
{
    StringBuilder builder = {.vm = vm};
    for (uint32_t index = 0; index < call->count; index++) {
        double number = value_as_number(TRY(convert_to_number(vm, call->arguments[index])));
        if (!(number >= 0 && number <= 0x10FFFF) || number != (uint32_t)number)
            return throw_range_error(vm, "Invalid code point %s", value_describe(vm, call->arguments[index]));
        if (call->count == 1)
            return value_from_cell(string_from_code_point(vm, (uint32_t)number));
        string_builder_append_code_point(&builder, (uint32_t)number);
    }
    return string_builder_finish(&builder);
}

static Value append_converted(StringBuilder *builder, Value value)
{
    string_builder_append_string(builder, value_as_string(TRY(convert_to_string(builder->vm, value))));
    return vm_poll(builder->vm);
}

// 22.1.2.4 String.raw ( template, ...substitutions )
static Value string_raw(Vm *vm, const Call *call)
{
    Object *cooked = value_as_object(TRY(convert_to_object(vm, call_argument(call, 0))));
    Value raw = TRY(object_get(vm, cooked, KEY(vm, "raw")));
    Object *literals = value_as_object(TRY(convert_to_object(vm, raw)));
    int64_t count = value_as_integer(TRY(object_length(vm, literals)));
    StringBuilder builder = {.vm = vm};
    for (int64_t index = 0; index < count && !builder.overflowed; index++) {
        if (index && index < call->count)
            TRY(append_converted(&builder, call->arguments[index]));
        Value literal = TRY(object_get_index(vm, literals, index));
        TRY(append_converted(&builder, literal));
    }
    return string_builder_finish(&builder);
}

// The first argument as an index, for value_as_int. One that is too large for that becomes another that no string has.
ALWAYS_INLINE Value index_argument(Vm *vm, const Call *call)
{
    Value index = call_argument(call, 0);
    if (LIKELY(value_is_int(index)))
        return index;
    double integer = value_as_number(TRY(convert_to_integer_or_infinity(vm, index)));
    return value_from_int(fabs(integer) <= STRING_MAX_LENGTH ? (int32_t)integer : INT32_MAX);
}

// 22.1.3.1 String.prototype.at ( index )
static Value string_at(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    int32_t relative = value_as_int(TRY(index_argument(vm, call)));
    uint32_t index = (uint32_t)relative + (relative < 0 ? text.length : 0);
    return index < text.length ? value_from_cell(string_from_unit(vm, text_at(text, index))) : VALUE_UNDEFINED;
}

// 22.1.3.2 String.prototype.charAt ( pos )
static Value string_char_at(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    uint32_t index = (uint32_t)value_as_int(TRY(index_argument(vm, call)));
    return value_from_cell(index < text.length ? string_from_unit(vm, text_at(text, index)) : vm->empty_string);
}

// 22.1.3.3 String.prototype.charCodeAt ( pos )
static Value string_char_code_at(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    uint32_t index = (uint32_t)value_as_int(TRY(index_argument(vm, call)));
    return index < text.length ? value_from_int(text_at(text, index)) : VALUE_NAN;
}

// 22.1.3.4 String.prototype.codePointAt ( pos )
static Value string_code_point_at(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    uint32_t index = (uint32_t)value_as_int(TRY(index_argument(vm, call)));
    return index < text.length ? value_from_int((int32_t)text_code_point_at(text, index)) : VALUE_UNDEFINED;
}

// 22.1.3.5 String.prototype.concat ( ...args )
static Value string_concatenate(Vm *vm, const Call *call)
{
    TRY(string_require_receiver(vm, call));
    Value result = TRY(convert_to_string(vm, call->receiver)); // Not this_string: a rope stays one.
    for (uint32_t index = 0; index < call->count; index++) {
        Value next = TRY(convert_to_string(vm, call->arguments[index]));
        result = TRY(string_concat(vm, value_as_string(result), value_as_string(next)));
    }
    return result;
}

// Fills `length` units from `offset` on with `filler` over and over, doubling what is there each time.
static void fill_repeatedly(String *destination, uint32_t offset, uint32_t length, Text filler)
{
    bool wide = string_flat_text(destination).wide;
    uint8_t *units = (uint8_t *)destination->units + ((size_t)offset << wide);
    size_t filled = MINIMUM(length, filler.length);
    text_copy(units, wide, text_slice(filler, 0, filled));
    for (; filled < length; filled *= 2)
        memcpy(units + (filled << wide), units, MINIMUM(filled, length - filled) << wide);
}

// 22.1.3.17.1 StringPaddingBuiltinsImpl ( O, maxLength, fillString, placement )
static Value string_pad(Vm *vm, const Call *call)
{
    Value string = TRY(this_string(vm, call));
    Text text = string_flat_text(value_as_string(string));
    int64_t length = value_as_integer(TRY(convert_to_length(vm, call_argument(call, 0))));
    if (length <= text.length)
        return string;
    Text filler = text_from_ascii(" ");
    if (!value_is_undefined(call_argument(call, 1)))
        filler = string_text(vm, value_as_string(TRY(convert_to_string(vm, call->arguments[1]))));
    if (!filler.length)
        return string;
    if (length > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);

    bool wide = text.wide || filler.wide;
    bool at_start = call_variant(call) == AT_START;
    uint32_t padding = (uint32_t)length - text.length;
    String *result = string_allocate(vm, (uint32_t)length, wide);
    fill_repeatedly(result, at_start ? 0 : text.length, padding, filler);
    text_copy((uint8_t *)result->units + ((size_t)(at_start ? padding : 0) << wide), wide, text);
    return value_from_cell(result);
}

// 22.1.3.18 String.prototype.repeat ( count )
static Value string_repeat(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    double count = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0))));
    if (count < 0 || isinf(count))
        return throw_range_error(vm, "Invalid count value: %s", value_describe(vm, call->arguments[0]));
    double length = count * text.length;
    if (length > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    if (length == 0)
        return value_from_cell(vm->empty_string);
    String *result = string_allocate(vm, (uint32_t)length, text.wide);
    fill_repeatedly(result, 0, (uint32_t)length, text);
    return value_from_cell(result);
}

// A position for value_as_int, where a negative one counts from the end.
ALWAYS_INLINE Value relative_position(Vm *vm, Value value, uint32_t length, uint32_t fallback)
{
    if (value_is_int(value) && value_as_int(value) < 0)
        return value_from_int(MAXIMUM(value_as_int(value) + (int32_t)length, 0));
    if (value_is_int(value) || value_is_undefined(value))
        return convert_to_clamped(vm, value, length, fallback);
    return value_from_int((int32_t)value_as_integer(TRY(convert_to_position(vm, value, length, fallback))));
}

// 22.1.3.22 String.prototype.slice ( start, end )
static Value string_slice_method(Vm *vm, const Call *call)
{
    String *string = value_as_string(TRY(this_string(vm, call)));
    uint32_t length = string_length(string);
    int32_t start = value_as_int(TRY(relative_position(vm, call_argument(call, 0), length, 0)));
    int32_t end = value_as_int(TRY(relative_position(vm, call_argument(call, 1), length, length)));
    return value_from_cell(string_slice(vm, string, start, MAXIMUM(start, end)));
}

// 22.1.3.25 String.prototype.substring ( start, end )
static Value string_substring(Vm *vm, const Call *call)
{
    String *string = value_as_string(TRY(this_string(vm, call)));
    uint32_t length = string_length(string);
    int32_t start = value_as_int(TRY(convert_to_clamped(vm, call_argument(call, 0), length, 0)));
    int32_t end = value_as_int(TRY(convert_to_clamped(vm, call_argument(call, 1), length, length)));
    return value_from_cell(string_slice(vm, string, MINIMUM(start, end), MAXIMUM(start, end)));
}

// B.2.2.1 String.prototype.substr ( start, length )
static Value string_substr(Vm *vm, const Call *call)
{
    String *string = value_as_string(TRY(this_string(vm, call)));
    int32_t start = value_as_int(TRY(relative_position(vm, call_argument(call, 0), string_length(string), 0)));
    uint32_t available = string_length(string) - start;
    int32_t count = value_as_int(TRY(convert_to_clamped(vm, call_argument(call, 1), available, available)));
    return value_from_cell(string_slice(vm, string, start, start + count));
}

// 22.1.3.32.1 TrimString ( string, where )
static Value string_trim(Vm *vm, const Call *call)
{
    String *string = value_as_string(TRY(this_string(vm, call)));
    Text kept = string_flat_text(string);
    if (call_variant(call) & AT_START)
        kept = text_trim_start(kept);
    uint32_t start = string_length(string) - kept.length;
    if (call_variant(call) & AT_END)
        kept = text_trim_end(kept);
    return value_from_cell(string_slice(vm, string, start, start + kept.length));
}

// 22.1.3.35.1 ThisStringValue ( value ), for toString and valueOf.
static Value string_value_of(Vm *vm, const Call *call)
{
    Value primitive = wrapper_unwrap(call->receiver);
    if (value_is_string(primitive))
        return primitive;
    return throw_type_error(vm, "String.prototype.%s requires that 'this' be a String",
                            ((NativeFunction *)call->callee)->builtin->name);
}

static const Builtin string_statics[] = {
    BUILTIN_METHOD("fromCharCode", string_from_char_code, 1),
    BUILTIN_METHOD("fromCodePoint", string_from_code_points, 1),
    BUILTIN_METHOD("raw", string_raw, 1),
    BUILTIN_END,
};

static const Builtin string_methods[] = {
    BUILTIN_METHOD("at", string_at, 1),
    BUILTIN_METHOD("charAt", string_char_at, 1),
    BUILTIN_METHOD("charCodeAt", string_char_code_at, 1, .inline_as = INLINE_CHAR_CODE_AT),
    BUILTIN_METHOD("codePointAt", string_code_point_at, 1),
    BUILTIN_METHOD("concat", string_concatenate, 1),
    BUILTIN_METHOD("padEnd", string_pad, 1, .variant = AT_END),
    BUILTIN_METHOD("padStart", string_pad, 1, .variant = AT_START),
    BUILTIN_METHOD("repeat", string_repeat, 1),
    BUILTIN_METHOD("slice", string_slice_method, 2),
    BUILTIN_METHOD("substr", string_substr, 2),
    BUILTIN_METHOD("substring", string_substring, 2),
    BUILTIN_METHOD("toString", string_value_of, 0),
    BUILTIN_METHOD("trim", string_trim, 0, .variant = AT_START | AT_END),
    BUILTIN_METHOD("trimStart", string_trim, 0, .variant = AT_START),
    BUILTIN_ALIAS("trimLeft", "trimStart"),
    BUILTIN_METHOD("trimEnd", string_trim, 0, .variant = AT_END),
    BUILTIN_ALIAS("trimRight", "trimEnd"),
    BUILTIN_METHOD("valueOf", string_value_of, 0),
    BUILTIN_END,
};

void string_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("String", string_construct, 1),
        .intrinsic = INTRINSIC_STRING,
        .statics = string_statics,
        .methods = string_methods,
    };
    builtin_class_install(vm, &class);
    Object *prototype = vm_intrinsic(vm, INTRINSIC_STRING_PROTOTYPE);
    builtins_install(vm, prototype, string_search_methods);
    builtins_install(vm, prototype, string_pattern_methods);
    builtins_install(vm, prototype, string_unicode_methods);
    builtins_install(vm, prototype, string_html_methods);
    string_iterator_install(vm);
}
