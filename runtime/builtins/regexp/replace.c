// ECMA-262 22.2.6.11 RegExp.prototype [ %Symbol.replace% ] ( string, replaceValue )
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/replacement.h"

enum { LOCAL_CAPTURES = 16, LOCAL_SPANS = 64 };

// The spans of all the matches. It starts in a local array, and moves to collected memory.
typedef struct {
    int32_t *items;
    size_t count;
    size_t capacity;
} SpanList;

static Value span_list_append(Vm *vm, SpanList *list, const int32_t *spans, size_t count)
{
    if (list->count + count > list->capacity) {
        if (list->count + count > MAX_ELEMENTS)
            return throw_range_error(vm, "Invalid array length");
        list->capacity = 2 * (list->count + count);
        list->items = memcpy(bytes_new(vm, list->capacity * sizeof *spans), list->items, list->count * sizeof *spans);
    }
    memcpy(list->items + list->count, spans, count * sizeof *spans);
    list->count += count;
    return VALUE_UNDEFINED;
}

static Value replace_spans(Replacement *replacement, const RegExpPattern *pattern, const int32_t *spans)
{
    Vm *vm = replacement->builder.vm;
    uint32_t count = regexp_group_count(pattern);
    ReplacedMatch match = {(uint32_t)spans[0], (uint32_t)(spans[1] - spans[0]), count, spans, NULL, VALUE_UNDEFINED};
    if (replacement->kind == REPLACE_WITH_TEXT || (replacement->kind == REPLACE_WITH_TEMPLATE && !pattern->group_keys))
        return replacement_add(replacement, &match);

    Value local[LOCAL_CAPTURES + REPLACER_EXTRA_ARGUMENTS];
    ValueArray *many = count > LOCAL_CAPTURES ? value_array_new(vm, count + REPLACER_EXTRA_ARGUMENTS) : NULL;
    match.captures = many ? many->items : local;
    for (uint32_t group = 0; group < count; group++)
        match.captures[group] = regexp_capture(vm, replacement->subject, spans, group);
    match.groups = regexp_groups_object(vm, pattern, match.captures);
    return replacement_add(replacement, &match);
}

// A function is called only when all matches have been found, since it may look at RegExp.$1.
static Value replace_pristine(Vm *vm, RegExpObject *regexp, Replacement *replacement)
{
    RegExpPattern *pattern = regexp->pattern;
    String *subject = replacement->subject;
    if (!(pattern->flags & REGEXP_GLOBAL)) {
        if (TRY(regexp_advance(vm, regexp, subject)) == VALUE_TRUE)
            TRY(replace_spans(replacement, pattern, regexp_spans(pattern)));
        return replacement_finish(replacement);
    }
    regexp->object.slots[REGEXP_LAST_INDEX_SLOT] = value_from_int(0);
    int32_t local[LOCAL_SPANS];
    SpanList found = {local, 0, LOCAL_SPANS};
    for (uint32_t start = 0; TRY(regexp_pattern_match(vm, pattern, subject, start)) == VALUE_TRUE;) {
        start = regexp_next_start(pattern, string_flat_text(subject));
        if (replacement->kind == REPLACE_WITH_FUNCTION)
            TRY(span_list_append(vm, &found, regexp_spans(pattern), 2 * regexp_group_count(pattern)));
        else
            TRY(replace_spans(replacement, pattern, regexp_spans(pattern)));
    }
    for (size_t index = 0; index < found.count; index += 2 * regexp_group_count(pattern))
        TRY(replace_spans(replacement, pattern, found.items + index));
    return replacement_finish(replacement);
}

// `result` is whatever `exec` chose to return.
static Value replace_result(Vm *vm, Replacement *replacement, Object *result)
{
    int64_t count = value_as_integer(TRY(object_length(vm, result)));
    if (count > MAX_ARGUMENTS - REPLACER_EXTRA_ARGUMENTS)
        return throw_stack_overflow(vm);
    Value matched = TRY(object_get_index(vm, result, 0));
    matched = TRY(convert_to_string(vm, matched));
    Value index = TRY(object_get(vm, result, KEY(vm, "index")));
    int64_t position = value_as_integer(TRY(convert_to_clamped(vm, index, string_length(replacement->subject), 0)));

    ReplacedMatch match = {(uint32_t)position, string_length(value_as_string(matched)), (uint32_t)MAXIMUM(count, 1)};
    match.captures = value_array_new(vm, match.group_count + REPLACER_EXTRA_ARGUMENTS)->items;
    match.captures[0] = matched;
    for (uint32_t group = 1; group < match.group_count; group++) {
        Value capture = TRY(object_get_index(vm, result, group));
        match.captures[group] = value_is_undefined(capture) ? capture : TRY(convert_to_string(vm, capture));
    }
    match.groups = TRY(object_get(vm, result, KEY(vm, "groups")));
    if (replacement->kind != REPLACE_WITH_FUNCTION && !value_is_undefined(match.groups))
        match.groups = TRY(convert_to_object(vm, match.groups));
    return replacement_add(replacement, &match);
}

static Value replace_generic(Vm *vm, Object *regexp, Replacement *replacement)
{
    RegExpFlags flags = regexp_flags_in(vm, TRY(regexp_read_flags(vm, regexp)));
    if (flags & REGEXP_GLOBAL)
        TRY(object_set(vm, regexp, KEY(vm, "lastIndex"), value_from_int(0)));
    Array *results = array_new(vm, 0);
    for (Value result; !value_is_null(result = TRY(regexp_exec(vm, regexp, replacement->subject)));) {
        TRY(pieces_append(vm, results, result));
        if (!(flags & REGEXP_GLOBAL))
            break;
        TRY(regexp_step_past_empty_match(vm, regexp, value_as_object(result), replacement->subject, flags));
    }
    for (uint32_t index = 0; index < results->length; index++)
        TRY(replace_result(vm, replacement, value_as_object(results->object.elements[index])));
    return replacement_finish(replacement);
}

Value regexp_symbol_replace(Vm *vm, Object *regexp, Value string, Value replacer)
{
    String *subject = value_as_string(TRY(convert_to_string(vm, string)));
    Replacement replacement;
    TRY(replacement_start(vm, &replacement, subject, replacer));
    RegExpObject *pristine = value_as_pristine_regexp(vm, value_from_cell(regexp));
    return pristine ? replace_pristine(vm, pristine, &replacement) : replace_generic(vm, regexp, &replacement);
}
