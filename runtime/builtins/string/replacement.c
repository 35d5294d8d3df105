#include "runtime/builtins/string/replacement.h"

Value replacement_start(Vm *vm, Replacement *replacement, String *subject, Value replacer)
{
    ReplacementKind kind = REPLACE_WITH_FUNCTION;
    if (!value_is_callable(replacer)) {
        replacer = TRY(convert_to_string(vm, replacer));
        Text text = string_text(vm, value_as_string(replacer));
        kind = text.length && text_find(text, text_from_ascii("$"), 0) >= 0 ? REPLACE_WITH_TEMPLATE : REPLACE_WITH_TEXT;
    }
    string_text(vm, subject);
    *replacement = (Replacement){subject, replacer, kind, .builder = {.vm = vm}};
    return VALUE_UNDEFINED;
}

static void append_slice(StringBuilder *builder, Text text, uint32_t start, uint32_t end)
{
    if (start < end)
        string_builder_append_text(builder, text_slice(text, start, end));
}

static void append_group(StringBuilder *builder, Text subject, const ReplacedMatch *match, size_t group)
{
    if (!match->captures)
        append_slice(builder, subject, match->spans[2 * group], match->spans[2 * group + 1]);
    else if (!value_is_undefined(match->captures[group]))
        string_builder_append_string(builder, value_as_string(match->captures[group]));
}

// `$1` to `$99`. Each of these functions is given what follows the `$`, and says how much of it is used.
static uint32_t append_numbered_group(StringBuilder *builder, Text subject, const ReplacedMatch *match, Text rest)
{
    uint32_t group = text_at(rest, 0) - (uint32_t)'0';
    uint32_t second = rest.length > 1 ? text_at(rest, 1) - (uint32_t)'0' : 10;
    if (group >= 10)
        return 0;
    bool two_digits = second < 10 && group * 10 + second < match->group_count;
    group = two_digits ? group * 10 + second : group;
    if (!group || group >= match->group_count)
        return 0;
    append_group(builder, subject, match, group);
    return 1 + two_digits;
}

static Value append_named_group(StringBuilder *builder, ReplacedMatch *match, Text rest)
{
    Vm *vm = builder->vm;
    int64_t end = value_is_undefined(match->groups) ? -1 : text_find(rest, text_from_ascii(">"), 0);
    if (end < 0) {
        match->groups = VALUE_UNDEFINED; // No later `$<` is closed either, so none need search again.
        return value_from_int(0);
    }
    Value capture = TRY(object_get(vm, value_as_object(match->groups), key_from_text(vm, text_slice(rest, 1, end))));
    if (!value_is_undefined(capture))
        string_builder_append_string(builder, value_as_string(TRY(convert_to_string(vm, capture))));
    return value_from_int((int32_t)end + 1);
}

static Value append_reference(StringBuilder *builder, Text subject, ReplacedMatch *match, Text rest)
{
    switch (text_at(rest, 0)) {
    case '$':
        string_builder_append_unit(builder, '$');
        break;
    case '&':
        append_group(builder, subject, match, 0);
        break;
    case '`':
        append_slice(builder, subject, 0, match->position);
        break;
    case '\'':
        append_slice(builder, subject, match->position + match->length, subject.length);
        break;
    case '<':
        return append_named_group(builder, match, rest);
    default:
        return value_from_int((int32_t)append_numbered_group(builder, subject, match, rest));
    }
    return value_from_int(1);
}

// ECMA-262 22.1.3.19.1 GetSubstitution
static Value append_substitution(StringBuilder *builder, Text subject, ReplacedMatch match, Text template)
{
    uint32_t copied = 0;
    for (uint32_t index = 0; index + 1 < template.length; index++) {
        if (text_at(template, index) != '$')
            continue;
        append_slice(builder, template, copied, index);
        Text rest = text_slice(template, index + 1, template.length);
        int32_t used = value_as_int(TRY(append_reference(builder, subject, &match, rest)));
        copied = used ? index + 1 + used : index;
        index += used;
    }
    append_slice(builder, template, copied, template.length);
    return VALUE_UNDEFINED;
}

static Value append_call_result(StringBuilder *builder, const Replacement *replacement, const ReplacedMatch *match)
{
    uint32_t count = match->group_count;
    match->captures[count++] = value_from_int((int32_t)match->position);
    match->captures[count++] = value_from_cell(replacement->subject);
    if (!value_is_undefined(match->groups))
        match->captures[count++] = match->groups;
    Value result = TRY(vm_call(builder->vm, replacement->replacer, VALUE_UNDEFINED, count, match->captures));
    string_builder_append_string(builder, value_as_string(TRY(convert_to_string(builder->vm, result))));
    return VALUE_UNDEFINED;
}

Value replacement_add(Replacement *replacement, const ReplacedMatch *match)
{
    Text subject = string_flat_text(replacement->subject);
    StringBuilder *builder = &replacement->builder;
    StringBuilder dropped = {.vm = builder->vm};
    if (UNLIKELY(builder->overflowed))
        return throw_invalid_string_length(builder->vm);
    if (UNLIKELY(match->position < replacement->consumed)) {
        builder = &dropped;
    } else {
        append_slice(builder, subject, replacement->consumed, match->position);
        replacement->consumed = match->position + match->length;
    }
    if (replacement->kind == REPLACE_WITH_FUNCTION)
        return append_call_result(builder, replacement, match);
    Text text = string_flat_text(value_as_string(replacement->replacer));
    if (replacement->kind == REPLACE_WITH_TEMPLATE)
        return append_substitution(builder, subject, *match, text);
    append_slice(builder, text, 0, text.length);
    return VALUE_UNDEFINED;
}

Value replacement_finish(Replacement *replacement)
{
    StringBuilder *builder = &replacement->builder;
    uint32_t length = string_length(replacement->subject);
    uint32_t consumed = MINIMUM(replacement->consumed, length);
    if (!builder->length && !builder->overflowed) // Nothing matched, or only a prefix was removed: no need to copy.
        return value_from_cell(string_slice(builder->vm, replacement->subject, consumed, length));
    append_slice(builder, string_flat_text(replacement->subject), consumed, length);
    return string_builder_finish(builder);
}
