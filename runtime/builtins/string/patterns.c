// patterns.c: the methods of String.prototype that take a regular expression, or a string in its place.
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/replacement.h"

// matchAll and replaceAll refuse a regular expression that would stop at its first match.
static Value require_global(Vm *vm, const Call *call, Value pattern)
{
    if (TRY(value_is_regexp_like(vm, pattern)) == VALUE_FALSE)
        return VALUE_UNDEFINED;
    if (regexp_flags_in(vm, TRY(regexp_read_flags(vm, value_as_object(pattern)))) & REGEXP_GLOBAL)
        return VALUE_UNDEFINED;
    return throw_type_error(vm, "String.prototype.%s called with a non-global RegExp argument", builtin_name(call));
}

// Hands the call to the first argument, if that has a method under `symbol`. Otherwise VALUE_EMPTY.
static Value delegate(Vm *vm, const Call *call, WellKnownSymbol symbol, uint32_t count, bool needs_global)
{
    TRY(string_require_receiver(vm, call));
    Value pattern = call_argument(call, 0);
    if (!value_is_object(pattern))
        return VALUE_EMPTY;
    if (needs_global)
        TRY(require_global(vm, call, pattern));
    Value method = TRY(value_get_method(vm, pattern, vm_symbol(vm, symbol)));
    if (value_is_undefined(method))
        return VALUE_EMPTY;
    Value arguments[] = {call->receiver, call_argument(call, 1)};
    return regexp_call_symbol_method(vm, method, value_as_object(pattern), count, arguments);
}

// 22.1.3.13 match, 22.1.3.14 matchAll and 22.1.3.21 search. The variant is the symbol.
static Value string_match_or_search(Vm *vm, const Call *call)
{
    WellKnownSymbol symbol = call_variant(call);
    Value delegated = delegate(vm, call, symbol, 1, symbol == SYMBOL_MATCH_ALL);
    if (delegated != VALUE_EMPTY)
        return delegated;
    Value string = TRY(this_string(vm, call));
    Value flags = symbol == SYMBOL_MATCH_ALL ? LITERAL(vm, "g") : VALUE_UNDEFINED;
    Value regexp = TRY(regexp_create(vm, call_argument(call, 0), flags));
    return value_invoke(vm, regexp, vm_symbol(vm, symbol), ARGUMENTS(string));
}

// 22.1.3.19 replace, and with the variant set, 22.1.3.20 replaceAll.
static Value string_replace(Vm *vm, const Call *call)
{
    bool all = call_variant(call);
    Value delegated = delegate(vm, call, SYMBOL_REPLACE, 2, all);
    if (delegated != VALUE_EMPTY)
        return delegated;
    String *subject = value_as_string(TRY(this_string(vm, call)));
    Value sought = TRY(convert_to_string(vm, call_argument(call, 0)));
    Replacement replacement;
    TRY(replacement_start(vm, &replacement, subject, call_argument(call, 1)));

    Text needle = string_text(vm, value_as_string(sought));
    Value captures[1 + REPLACER_EXTRA_ARGUMENTS] = {sought};
    for (int64_t index = 0; (index = text_find(string_flat_text(subject), needle, index)) >= 0;) {
        ReplacedMatch match = {(uint32_t)index, needle.length, 1, NULL, captures, VALUE_UNDEFINED};
        TRY(replacement_add(&replacement, &match));
        if (!all)
            break;
        index += MAXIMUM(needle.length, 1);
    }
    return replacement_finish(&replacement);
}

Value pieces_limit(Vm *vm, Value limit)
{
    return value_is_undefined(limit) ? value_from_int(-1) : convert_to_int32(vm, limit);
}

Value pieces_finish(Vm *vm, Array *pieces, String *subject, uint32_t start, uint32_t limit)
{
    if (pieces->length < limit)
        TRY(pieces_append(vm, pieces, value_from_cell(string_slice(vm, subject, start, string_length(subject)))));
    return value_from_cell(pieces);
}

static Value split_into_units(Vm *vm, Text text, uint32_t limit)
{
    uint32_t count = MINIMUM(text.length, limit);
    if (count > MAX_ELEMENTS)
        return throw_range_error(vm, "Invalid array length");
    Array *pieces = array_new(vm, count);
    for (uint32_t index = 0; index < count; index++)
        array_append(vm, pieces, value_from_cell(string_from_unit(vm, text_at(text, index))));
    return value_from_cell(pieces);
}

// 22.1.3.23 String.prototype.split ( separator, limit )
static Value string_split(Vm *vm, const Call *call)
{
    Value delegated = delegate(vm, call, SYMBOL_SPLIT, 2, false);
    if (delegated != VALUE_EMPTY)
        return delegated;
    String *subject = value_as_string(TRY(this_string(vm, call)));
    uint32_t limit = (uint32_t)value_as_int(TRY(pieces_limit(vm, call_argument(call, 1))));
    if (value_is_undefined(call_argument(call, 0)))
        return pieces_finish(vm, array_new(vm, 1), subject, 0, limit);
    Text separator = string_text(vm, value_as_string(TRY(convert_to_string(vm, call->arguments[0]))));
    Text text = string_flat_text(subject);
    if (!separator.length)
        return split_into_units(vm, text, limit);

    Array *pieces = array_new(vm, PIECES_CAPACITY);
    uint32_t start = 0;
    for (int64_t end; pieces->length < limit && (end = text_find(text, separator, start)) >= 0;) {
        TRY(pieces_append(vm, pieces, value_from_cell(string_slice(vm, subject, start, (uint32_t)end))));
        start = (uint32_t)end + separator.length;
    }
    return pieces_finish(vm, pieces, subject, start, limit);
}

const Builtin string_pattern_methods[] = {
    BUILTIN_METHOD("match", string_match_or_search, 1, .variant = SYMBOL_MATCH),
    BUILTIN_METHOD("matchAll", string_match_or_search, 1, .variant = SYMBOL_MATCH_ALL),
    BUILTIN_METHOD("replace", string_replace, 2, .variant = false),
    BUILTIN_METHOD("replaceAll", string_replace, 2, .variant = true),
    BUILTIN_METHOD("search", string_match_or_search, 1, .variant = SYMBOL_SEARCH),
    BUILTIN_METHOD("split", string_split, 2),
    BUILTIN_END,
};
