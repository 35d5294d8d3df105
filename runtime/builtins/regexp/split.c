// ECMA-262 22.2.6.14 RegExp.prototype [ %Symbol.split% ] ( string, limit )
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/string.h"

// The standard tries a sticky copy at each position, which comes to the same as a search.
static Value split_pristine(Vm *vm, RegExpPattern *pattern, String *subject, uint32_t limit, Array *pieces)
{
    Text text = string_text(vm, subject);
    uint32_t piece_start = 0;
    for (uint32_t start = 0; start < text.length && pieces->length < limit; start = regexp_next_start(pattern, text)) {
        if (TRY(regexp_pattern_match(vm, pattern, subject, start)) == VALUE_FALSE)
            break;
        const int32_t *spans = regexp_spans(pattern);
        if ((uint32_t)spans[0] == text.length)
            break;
        if ((uint32_t)spans[1] == piece_start)
            continue;
        TRY(pieces_append(vm, pieces, value_from_cell(string_slice(vm, subject, piece_start, spans[0]))));
        for (uint32_t group = 1; group < regexp_group_count(pattern) && pieces->length < limit; group++)
            TRY(pieces_append(vm, pieces, regexp_capture(vm, subject, spans, group)));
        piece_start = (uint32_t)spans[1];
    }
    return pieces_finish(vm, pieces, subject, piece_start, limit);
}

static Value append_captures(Vm *vm, Array *pieces, Object *match, uint32_t limit)
{
    int64_t length = value_as_integer(TRY(object_length(vm, match)));
    for (int64_t group = 1; group < length && pieces->length < limit; group++) {
        Value capture = TRY(object_get_index(vm, match, group));
        TRY(pieces_append(vm, pieces, capture));
    }
    return VALUE_UNDEFINED;
}

static Value split_generic(Vm *vm, Object *splitter, RegExpFlags flags, String *subject, uint32_t limit, Array *pieces)
{
    Text text = string_text(vm, subject);
    uint32_t piece_start = 0;
    for (uint32_t position = 0; position < text.length && pieces->length < limit;) {
        TRY(object_set(vm, splitter, KEY(vm, "lastIndex"), value_from_integer(position)));
        Value match = TRY(regexp_exec(vm, splitter, subject));
        int64_t end = piece_start;
        if (!value_is_null(match)) {
            Value last_index = TRY(object_get(vm, splitter, KEY(vm, "lastIndex")));
            end = value_as_integer(TRY(convert_to_length(vm, last_index)));
            end = MINIMUM(end, text.length);
        }
        if (end == piece_start) {
            position = (uint32_t)regexp_next_index(text, position, flags);
            continue;
        }
        TRY(pieces_append(vm, pieces, value_from_cell(string_slice(vm, subject, piece_start, position))));
        if (pieces->length < limit)
            TRY(append_captures(vm, pieces, value_as_object(match), limit));
        position = piece_start = (uint32_t)end;
    }
    return pieces_finish(vm, pieces, subject, piece_start, limit);
}

Value regexp_symbol_split(Vm *vm, Object *regexp, Value string, Value limit_value)
{
    String *subject = value_as_string(TRY(convert_to_string(vm, string)));
    RegExpObject *pristine = value_as_pristine_regexp(vm, value_from_cell(regexp));
    if (pristine && !(pristine->pattern->flags & REGEXP_STICKY) && !value_is_object(limit_value) &&
        string_length(subject) && regexp_has_plain_species(vm, pristine)) {
        uint32_t limit = (uint32_t)value_as_int(TRY(pieces_limit(vm, limit_value)));
        return split_pristine(vm, pristine->pattern, subject, limit, array_new(vm, PIECES_CAPACITY));
    }

    Value constructor = TRY(object_species_constructor(vm, regexp, vm_intrinsic(vm, INTRINSIC_REGEXP)));
    Value letters = TRY(regexp_read_flags(vm, regexp));
    RegExpFlags flags = regexp_flags_in(vm, letters);
    if (!(flags & REGEXP_STICKY))
        letters = TRY(string_concat(vm, value_as_string(letters), string_from_unit(vm, 'y')));
    Object *splitter =
        value_as_object(TRY(vm_construct(vm, constructor, constructor, ARGUMENTS(value_from_cell(regexp), letters))));
    uint32_t limit = (uint32_t)value_as_int(TRY(pieces_limit(vm, limit_value)));
    Array *pieces = array_new(vm, 0);
    if (limit && !string_length(subject) && !value_is_null(TRY(regexp_exec(vm, splitter, subject))))
        return value_from_cell(pieces);
    return split_generic(vm, splitter, flags, subject, limit, pieces);
}
