// match.c: Symbol.match, Symbol.search, and Symbol.matchAll with its iterator (ECMA-262 22.2.9).
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/string.h"

static Value match_pristine(Vm *vm, RegExpObject *regexp, String *subject)
{
    RegExpPattern *pattern = regexp->pattern;
    if (!(pattern->flags & REGEXP_GLOBAL))
        return regexp_builtin_exec(vm, regexp, subject);
    regexp->object.slots[REGEXP_LAST_INDEX_SLOT] = value_from_int(0);
    Array *matches = NULL;
    for (uint32_t start = 0; TRY(regexp_pattern_match(vm, pattern, subject, start)) == VALUE_TRUE;) {
        matches = matches ? matches : array_new(vm, PIECES_CAPACITY);
        TRY(pieces_append(vm, matches, regexp_capture(vm, subject, regexp_spans(pattern), 0)));
        start = regexp_next_start(pattern, string_flat_text(subject));
    }
    return value_from_cell_or_null(matches);
}

// 22.2.6.8 RegExp.prototype [ %Symbol.match% ] ( string )
Value regexp_symbol_match(Vm *vm, Object *regexp, Value string, Value unused)
{
    String *subject = value_as_string(TRY(convert_to_string(vm, string)));
    RegExpObject *pristine = value_as_pristine_regexp(vm, value_from_cell(regexp));
    if (pristine)
        return match_pristine(vm, pristine, subject);

    RegExpFlags flags = regexp_flags_in(vm, TRY(regexp_read_flags(vm, regexp)));
    if (!(flags & REGEXP_GLOBAL))
        return regexp_exec(vm, regexp, subject);
    TRY(object_set(vm, regexp, KEY(vm, "lastIndex"), value_from_int(0)));
    Array *matches = array_new(vm, 0);
    for (Value match; !value_is_null(match = TRY(regexp_exec(vm, regexp, subject)));) {
        Value matched = TRY(regexp_step_past_empty_match(vm, regexp, value_as_object(match), subject, flags));
        TRY(pieces_append(vm, matches, matched));
    }
    return matches->length ? value_from_cell(matches) : VALUE_NULL;
}

// Returns the old `lastIndex`, and writes only if it differs.
static Value exchange_last_index(Vm *vm, Object *regexp, Value wanted)
{
    Value current = TRY(object_get(vm, regexp, KEY(vm, "lastIndex")));
    if (!value_same_value(vm, current, wanted))
        TRY(object_set(vm, regexp, KEY(vm, "lastIndex"), wanted));
    return current;
}

// 22.2.6.12 RegExp.prototype [ %Symbol.search% ] ( string )
Value regexp_symbol_search(Vm *vm, Object *regexp, Value string, Value unused)
{
    String *subject = value_as_string(TRY(convert_to_string(vm, string)));
    RegExpObject *pristine = value_as_pristine_regexp(vm, value_from_cell(regexp));
    if (pristine) {
        RegExpPattern *pattern = pristine->pattern;
        bool found = TRY(regexp_pattern_match(vm, pattern, subject, 0)) == VALUE_TRUE;
        return value_from_int(found ? regexp_spans(pattern)[0] : -1);
    }
    Value previous = TRY(exchange_last_index(vm, regexp, value_from_int(0)));
    Value match = TRY(regexp_exec(vm, regexp, subject));
    TRY(exchange_last_index(vm, regexp, previous));
    return value_is_null(match) ? value_from_int(-1) : object_get(vm, value_as_object(match), KEY(vm, "index"));
}

typedef struct {
    Object object;
    Object *regexp; // NULL when it is done.
    String *subject;
    RegExpFlags flags;
} MatchIterator;

static void trace_match_iterator(Vm *vm, void *cell)
{
    trace_cell(vm, ((MatchIterator *)cell)->regexp);
    trace_cell(vm, ((MatchIterator *)cell)->subject);
}

static Value match_iterator_step(Vm *vm, Object *object)
{
    MatchIterator *iterator = (MatchIterator *)object;
    Object *regexp = iterator->regexp;
    if (!regexp)
        return VALUE_EMPTY;
    Value match = TRY(regexp_exec(vm, regexp, iterator->subject));
    if (value_is_null(match) || !(iterator->flags & REGEXP_GLOBAL))
        iterator->regexp = NULL;
    else
        TRY(regexp_step_past_empty_match(vm, regexp, value_as_object(match), iterator->subject, iterator->flags));
    return value_is_null(match) ? VALUE_EMPTY : match;
}

static Value match_iterator_next(Vm *vm, const Call *call);

static const ObjectClass match_iterator_class = {
    "RegExp String Iterator",    sizeof(MatchIterator),       .hooks = {.trace = trace_match_iterator},
    .next = match_iterator_next, .step = match_iterator_step,
};

// 22.2.9.2.1 %RegExpStringIteratorPrototype%.next ( )
static Value match_iterator_next(Vm *vm, const Call *call)
{
    Object *iterator = value_as_object(TRY(builtin_receiver(vm, call, &match_iterator_class)));
    return iterator_result_from_step(vm, TRY(match_iterator_step(vm, iterator)));
}

const Builtin regexp_string_iterator_methods[] = {
    BUILTIN_METHOD("next", match_iterator_next, 0),
    BUILTIN_TO_STRING_TAG("RegExp String Iterator"),
    BUILTIN_END,
};

// 22.2.6.9 RegExp.prototype [ %Symbol.matchAll% ] ( string )
Value regexp_symbol_match_all(Vm *vm, Object *regexp, Value string, Value unused)
{
    String *subject = value_as_string(TRY(convert_to_string(vm, string)));
    Value constructor = TRY(object_species_constructor(vm, regexp, vm_intrinsic(vm, INTRINSIC_REGEXP)));
    Value letters = TRY(regexp_read_flags(vm, regexp));
    Value copy = TRY(vm_construct(vm, constructor, constructor, ARGUMENTS(value_from_cell(regexp), letters)));
    Value last_index = TRY(object_get(vm, regexp, KEY(vm, "lastIndex")));
    last_index = TRY(convert_to_length(vm, last_index));
    TRY(object_set(vm, value_as_object(copy), KEY(vm, "lastIndex"), last_index));

    MatchIterator *iterator =
        object_new_of_class(vm, &match_iterator_class, vm_intrinsic(vm, INTRINSIC_REGEXP_STRING_ITERATOR_PROTOTYPE));
    iterator->regexp = value_as_object(copy);
    iterator->subject = subject;
    iterator->flags = regexp_flags_in(vm, letters);
    return value_from_cell(iterator);
}
