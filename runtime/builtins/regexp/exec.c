// ECMA-262 22.2.7 Abstract Operations for RegExp Matching: one match, and its result array.
#include "runtime/builtins/regexp/regexp.h"

enum { RESULT_INDEX_SLOT, RESULT_INPUT_SLOT, RESULT_GROUPS_SLOT };

Value regexp_pattern_match(Vm *vm, RegExpPattern *pattern, String *subject, uint32_t start)
{
    if (UNLIKELY(!pattern->program))
        TRY(regexp_pattern_compile(vm, pattern));
    Text text = string_text(vm, subject);
    if (start > text.length)
        return VALUE_FALSE;
    RegExpState *state = pattern->state;
    switch (regexp_match(&state->matcher, pattern->program, text, start)) {
    case REGEXP_MATCH:
        state->last = (LastMatch){pattern, subject, subject, (uint32_t)state->matcher.captures[0]};
        return VALUE_TRUE;
    case REGEXP_NO_MATCH:
        return VALUE_FALSE;
    case REGEXP_STACK_OVERFLOW:
        return throw_stack_overflow(vm);
    default:
        return VALUE_EXCEPTION; // An interrupt handler has ended the script.
    }
}

// Runs no JavaScript, since `lastIndex` of a real regexp is always data.
static Value set_last_index(Vm *vm, RegExpObject *regexp, int32_t index)
{
    if (regexp->object.shape != vm->realm->shapes[REALM_SHAPE_REGEXP])
        return object_set(vm, &regexp->object, KEY(vm, "lastIndex"), value_from_int(index));
    return regexp->object.slots[REGEXP_LAST_INDEX_SLOT] = value_from_int(index);
}

Value regexp_advance(Vm *vm, RegExpObject *regexp, String *subject)
{
    Value last_index = regexp->object.slots[REGEXP_LAST_INDEX_SLOT];
    if (UNLIKELY(!value_is_int(last_index) || value_as_int(last_index) < 0))
        last_index = TRY(convert_to_length(vm, last_index));
    RegExpPattern *pattern = regexp->pattern; // Read only now: the conversion may have called `compile`.
    if (!(pattern->flags & (REGEXP_GLOBAL | REGEXP_STICKY)))
        return regexp_pattern_match(vm, pattern, subject, 0);
    uint32_t start = (uint32_t)MINIMUM(value_as_integer(last_index), INT32_MAX);
    Value found = TRY(regexp_pattern_match(vm, pattern, subject, start));
    TRY(set_last_index(vm, regexp, found == VALUE_TRUE ? regexp_spans(pattern)[1] : 0));
    return found;
}

Value regexp_groups_object(Vm *vm, const RegExpPattern *pattern, const Value *captures)
{
    if (!pattern->group_keys)
        return VALUE_UNDEFINED;
    Object *groups = object_new_of_class(vm, &ordinary_class, NULL);
    for (uint32_t group = 1; group < regexp_group_count(pattern); group++) {
        PropertyKey key = value_as_key(pattern->group_keys->items[group]);
        // Of the groups that share a name, at most one took part.
        if (key.bits && (!value_is_undefined(captures[group]) || object_peek_own(groups, key) == VALUE_EMPTY))
            object_put(vm, groups, key, captures[group], ATTRIBUTES_DEFAULT);
    }
    return value_from_cell(groups);
}

// 22.2.7.8 MakeMatchIndicesIndexPairArray
static Value indices_array(Vm *vm, const RegExpPattern *pattern)
{
    Array *indices = array_new(vm, regexp_group_count(pattern));
    for (size_t group = 0; group < regexp_group_count(pattern); group++) {
        const int32_t *span = &regexp_spans(pattern)[2 * group];
        Value pair[] = {value_from_int(span[0]), value_from_int(span[1])};
        array_append(vm, indices, span[0] < 0 ? VALUE_UNDEFINED : value_from_cell(array_from_values(vm, pair, 2)));
    }
    Value groups = regexp_groups_object(vm, pattern, indices->object.elements);
    object_put(vm, &indices->object, KEY(vm, "groups"), groups, ATTRIBUTES_DEFAULT);
    return value_from_cell(indices);
}

static Value match_result(Vm *vm, const RegExpPattern *pattern, String *subject)
{
    const int32_t *spans = regexp_spans(pattern);
    uint32_t count = regexp_group_count(pattern);
    Array *array = array_new_with_shape(vm, vm->realm->shapes[REALM_SHAPE_MATCH_RESULT], count);
    Object *result = &array->object;
    result->slots[RESULT_INDEX_SLOT] = value_from_int(spans[0]);
    result->slots[RESULT_INPUT_SLOT] = value_from_cell(subject);
    result->slots[RESULT_GROUPS_SLOT] = VALUE_UNDEFINED;
    array->length = count;
    for (uint32_t group = 0; group < count; group++)
        result->elements[group] = regexp_capture(vm, subject, spans, group);
    if (pattern->group_keys)
        result->slots[RESULT_GROUPS_SLOT] = regexp_groups_object(vm, pattern, result->elements);
    if (pattern->flags & REGEXP_HAS_INDICES)
        object_put(vm, result, KEY(vm, "indices"), indices_array(vm, pattern), ATTRIBUTES_DEFAULT);
    return value_from_cell(result);
}

// 22.2.7.2 RegExpBuiltinExec ( R, S )
Value regexp_builtin_exec(Vm *vm, RegExpObject *regexp, String *subject)
{
    RegExpState *state = regexp->pattern->state;
    if (TRY(regexp_advance(vm, regexp, subject)) == VALUE_FALSE)
        return VALUE_NULL;
    return match_result(vm, state->last.pattern, subject); // A debugger may have recompiled `regexp` meanwhile.
}

// 22.2.6.2 RegExp.prototype.exec ( string )
Value regexp_exec_method(Vm *vm, const Call *call)
{
    RegExpObject *regexp = value_as_instance(call->receiver, &regexp_class);
    if (UNLIKELY(!regexp))
        return builtin_receiver(vm, call, &regexp_class);
    return regexp_builtin_exec(vm, regexp, value_as_string(TRY(convert_to_string(vm, call_argument(call, 0)))));
}

// 22.2.7.1 RegExpExec ( R, S )
Value regexp_exec(Vm *vm, Object *regexp, String *subject)
{
    TRY(vm_poll(vm));
    Value exec = TRY(object_get(vm, regexp, KEY(vm, "exec")));
    if (!value_is_callable(exec)) {
        if (object_class(regexp) == &regexp_class)
            return regexp_builtin_exec(vm, (RegExpObject *)regexp, subject);
        return throw_type_error(vm, "Method RegExp.prototype.exec called on incompatible receiver %s",
                                value_describe(vm, value_from_cell(regexp)));
    }
    Value result = TRY(vm_call(vm, exec, value_from_cell(regexp), ARGUMENTS(value_from_cell(subject))));
    if (!value_is_object(result) && !value_is_null(result))
        return throw_type_error(vm, "%s is not an object or null", value_describe(vm, result));
    return result;
}

Value regexp_step_past_empty_match(Vm *vm, Object *regexp, Object *match, String *subject, RegExpFlags flags)
{
    Value matched = TRY(object_get_index(vm, match, 0));
    matched = TRY(convert_to_string(vm, matched));
    if (string_length(value_as_string(matched)))
        return matched;
    Value last_index = TRY(object_get(vm, regexp, KEY(vm, "lastIndex")));
    int64_t index = value_as_integer(TRY(convert_to_length(vm, last_index)));
    index = regexp_next_index(string_text(vm, subject), index, flags);
    TRY(object_set(vm, regexp, KEY(vm, "lastIndex"), value_from_integer(index)));
    return matched;
}
