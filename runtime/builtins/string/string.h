// string.h: what the files of the String built-ins share, and what RegExp borrows from them.
#pragma once

#include "runtime/builtins/builtin.h"

// Each file's part of String.prototype.
extern const Builtin string_search_methods[];
extern const Builtin string_pattern_methods[];
extern const Builtin string_unicode_methods[];
extern const Builtin string_html_methods[];
void string_iterator_install(Vm *vm);

// RequireObjectCoercible(this), with the name of the running method in its message.
Value string_require_receiver(Vm *vm, const Call *call);
Value string_convert_receiver(Vm *vm, const Call *call);

// `this` as a string. The caller may use string_flat_text on it.
ALWAYS_INLINE Value this_string(Vm *vm, const Call *call)
{
    bool is_ready = value_is_string(call->receiver) && value_as_string(call->receiver)->units;
    return LIKELY(is_ready) ? call->receiver : string_convert_receiver(vm, call);
}

Value convert_to_clamped_slowly(Vm *vm, Value value, uint32_t length);

// ToIntegerOrInfinity, held between 0 and `length`, for value_as_int. Undefined gives `fallback`.
ALWAYS_INLINE Value convert_to_clamped(Vm *vm, Value value, uint32_t length, uint32_t fallback)
{
    if (LIKELY(value_is_int(value)))
        return value_from_int(MINIMUM(MAXIMUM(value_as_int(value), 0), (int32_t)length));
    if (value_is_undefined(value))
        return value_from_int((int32_t)fallback);
    return convert_to_clamped_slowly(vm, value, length);
}

// The array that `split` or `match` is filling.
enum { PIECES_CAPACITY = 4 };

static inline Value pieces_append(Vm *vm, Array *pieces, Value piece)
{
    if (UNLIKELY(pieces->length == MAX_ELEMENTS))
        return throw_range_error(vm, "Invalid array length");
    array_append(vm, pieces, piece);
    return VALUE_UNDEFINED;
}

Value pieces_limit(Vm *vm, Value limit); // For value_as_int, read as unsigned.
// Adds the rest of `subject` if the limit allows, and returns the array.
Value pieces_finish(Vm *vm, Array *pieces, String *subject, uint32_t start, uint32_t limit);
