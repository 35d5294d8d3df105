// search.c: the methods of String.prototype that look for one string in another.
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/string.h"

// The first argument as a string. It must be no regular expression, which these methods may learn to take one day.
static Value plain_needle(Vm *vm, const Call *call)
{
    Value needle = call_argument(call, 0);
    if (value_is_object(needle) && TRY(value_is_regexp_like(vm, needle)) == VALUE_TRUE)
        return throw_type_error(vm, "First argument to String.prototype.%s must not be a regular expression",
                                ((NativeFunction *)call->callee)->builtin->name);
    return convert_to_string(vm, needle);
}

ALWAYS_INLINE bool stands_at(Text text, int64_t index, Text needle)
{
    if (index < 0 || index + needle.length > text.length)
        return false;
    return !needle.length || (text_at(text, index) == text_at(needle, 0) &&
                              text_equals(text_slice(text, index, index + needle.length), needle));
}

static Value find_from_second_argument(Vm *vm, const Call *call, Text text, Value needle)
{
    int32_t start = value_as_int(TRY(convert_to_clamped(vm, call_argument(call, 1), text.length, 0)));
    return value_from_int((int32_t)text_find(text, string_text(vm, value_as_string(needle)), start));
}

// 22.1.3.9 String.prototype.indexOf ( searchString [ , position ] )
static Value string_index_of(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    return find_from_second_argument(vm, call, text, TRY(convert_to_string(vm, call_argument(call, 0))));
}

// 22.1.3.8 String.prototype.includes ( searchString [ , position ] )
static Value string_includes(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    Value needle = TRY(plain_needle(vm, call));
    return value_from_bool(value_as_int(TRY(find_from_second_argument(vm, call, text, needle))) >= 0);
}

// 22.1.3.11 String.prototype.lastIndexOf ( searchString [ , position ] )
static Value string_last_index_of(Vm *vm, const Call *call)
{
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    Text needle = string_text(vm, value_as_string(TRY(convert_to_string(vm, call_argument(call, 0)))));
    Value position = TRY(convert_to_number(vm, call_argument(call, 1)));
    if (isnan(value_as_number(position)))
        position = VALUE_UNDEFINED;
    int32_t index = value_as_int(convert_to_clamped(vm, position, text.length, text.length));
    for (; index >= 0 && !stands_at(text, index, needle); index--) {
        TRY(vm_poll(vm)); // Each try may compare all of a long needle.
        if (!text.wide) { // Skips to just after the nearest unit that may start the needle.
            const uint8_t *found = memrchr(text.latin1, (uint8_t)text_at(needle, 0), index);
            index = found ? (int32_t)(found - text.latin1) + 1 : 0;
        }
    }
    return value_from_int(index);
}

// 22.1.3.24 String.prototype.startsWith ( searchString [ , position ] ), and with the variant set,
// 22.1.3.7 String.prototype.endsWith ( searchString [ , endPosition ] )
static Value string_has_affix(Vm *vm, const Call *call)
{
    bool at_end = call_variant(call);
    Text text = string_flat_text(value_as_string(TRY(this_string(vm, call))));
    Text needle = string_text(vm, value_as_string(TRY(plain_needle(vm, call))));
    Value position = TRY(convert_to_clamped(vm, call_argument(call, 1), text.length, at_end ? text.length : 0));
    return value_from_bool(stands_at(text, (int64_t)value_as_int(position) - (at_end ? needle.length : 0), needle));
}

const Builtin string_search_methods[] = {
    BUILTIN_METHOD("endsWith", string_has_affix, 1, .variant = true),
    BUILTIN_METHOD("includes", string_includes, 1),
    BUILTIN_METHOD("indexOf", string_index_of, 1),
    BUILTIN_METHOD("lastIndexOf", string_last_index_of, 1),
    BUILTIN_METHOD("startsWith", string_has_affix, 1, .variant = false),
    BUILTIN_END,
};
