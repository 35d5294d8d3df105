// legacy.c: RegExp.$1, RegExp.lastMatch and their kin, from TC39's proposal "Legacy RegExp features".
#include "runtime/builtins/regexp/regexp.h"

// Variants from zero up are groups.
enum { LAST_GROUP = -1, LEFT_CONTEXT = -2, RIGHT_CONTEXT = -3 };

static Value require_regexp_constructor(Vm *vm, const Call *call)
{
    if (call->receiver == value_from_cell(vm_intrinsic(vm, INTRINSIC_REGEXP)))
        return call->receiver;
    return throw_type_error(vm, "RegExp.%s used on incompatible receiver %s",
                            ((NativeFunction *)call->callee)->builtin->name, value_describe(vm, call->receiver));
}

static Value repeat_last_match(Vm *vm, LastMatch *last)
{
    LastMatch repeated = *last;
    TRY(regexp_pattern_match(vm, repeated.pattern, repeated.subject, repeated.start));
    size_t size = 2 * sizeof(int32_t) * regexp_group_count(repeated.pattern);
    repeated.spans = memcpy(bytes_new(vm, size), regexp_spans(repeated.pattern), size);
    *last = repeated;
    return VALUE_UNDEFINED;
}

static Value regexp_get_last_part(Vm *vm, const Call *call)
{
    TRY(require_regexp_constructor(vm, call));
    LastMatch *last = &regexp_state(vm)->last;
    if (!last->pattern)
        return value_from_cell(vm->empty_string);
    if (!last->spans)
        TRY(repeat_last_match(vm, last));
    int32_t part = call_variant(call);
    if (part == LEFT_CONTEXT)
        return value_from_cell(string_slice(vm, last->subject, 0, last->spans[0]));
    if (part == RIGHT_CONTEXT)
        return value_from_cell(string_slice(vm, last->subject, last->spans[1], string_length(last->subject)));
    uint32_t count = regexp_group_count(last->pattern);
    uint32_t group = part == LAST_GROUP ? MAXIMUM(count - 1, 1) : (uint32_t)part;
    Value capture = group < count ? regexp_capture(vm, last->subject, last->spans, group) : VALUE_UNDEFINED;
    return value_is_undefined(capture) ? value_from_cell(vm->empty_string) : capture;
}

static Value regexp_get_input(Vm *vm, const Call *call)
{
    TRY(require_regexp_constructor(vm, call));
    String *input = regexp_state(vm)->last.input;
    return value_from_cell(input ? input : vm->empty_string);
}

static Value regexp_set_input(Vm *vm, const Call *call)
{
    TRY(require_regexp_constructor(vm, call));
    regexp_state(vm)->last.input = value_as_string(TRY(convert_to_string(vm, call_argument(call, 0))));
    return VALUE_UNDEFINED;
}

#define LAST_PART(name, part) BUILTIN_GETTER(name, regexp_get_last_part, .variant = (part))

const Builtin regexp_legacy_statics[] = {
    BUILTIN_ACCESSOR("input", regexp_get_input, regexp_set_input),
    BUILTIN_ACCESSOR("$_", regexp_get_input, regexp_set_input),
    LAST_PART("lastMatch", 0),
    LAST_PART("$&", 0),
    LAST_PART("lastParen", LAST_GROUP),
    LAST_PART("$+", LAST_GROUP),
    LAST_PART("leftContext", LEFT_CONTEXT),
    LAST_PART("$`", LEFT_CONTEXT),
    LAST_PART("rightContext", RIGHT_CONTEXT),
    LAST_PART("$'", RIGHT_CONTEXT),
    LAST_PART("$1", 1),
    LAST_PART("$2", 2),
    LAST_PART("$3", 3),
    LAST_PART("$4", 4),
    LAST_PART("$5", 5),
    LAST_PART("$6", 6),
    LAST_PART("$7", 7),
    LAST_PART("$8", 8),
    LAST_PART("$9", 9),
    BUILTIN_END,
};
