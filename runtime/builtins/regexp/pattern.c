// pattern.c: patterns as cells: their cache, their late compilation, and their text.
#include "runtime/builtins/regexp/regexp.h"

static void trace_state(Vm *vm, void *data)
{
    RegExpState *state = data;
    trace_cell(vm, state->last.pattern);
    trace_cell(vm, state->last.subject);
    trace_cell(vm, state->last.input);
    if (state->last.spans)
        heap_mark_interior(vm_heap(vm), state->last.spans);
    trace_cell(vm, state->prototype);
    trace_cell(vm, state->validity);
    for (size_t index = 0; index < PATTERN_CACHE_SIZE && !collection_is_full(vm); index++)
        trace_cell(vm, state->patterns[index]);
}

static void forget_dead_patterns(Vm *vm, void *data)
{
    RegExpState *state = data;
    for (size_t index = 0; index < PATTERN_CACHE_SIZE && collection_is_full(vm); index++) {
        if (state->patterns[index] && !cell_is_alive(vm, state->patterns[index]))
            state->patterns[index] = NULL;
    }
}

static void destroy_state(Vm *vm, void *data)
{
    regexp_matcher_free(&((RegExpState *)data)->matcher);
}

static bool poll_interrupts(void *vm)
{
    return !value_is_exception(vm_poll(vm));
}

RegExpState *regexp_state(Vm *vm)
{
    static const Extension extension = {sizeof(RegExpState), trace_state, forget_dead_patterns, destroy_state};
    RegExpState *state = vm_extension(vm, &extension);
    state->matcher.poll = poll_interrupts;
    state->matcher.poll_context = vm;
    return state;
}

static void trace_pattern(Vm *vm, void *cell)
{
    trace_cell(vm, ((RegExpPattern *)cell)->source);
    trace_cell(vm, ((RegExpPattern *)cell)->group_keys);
}

static void finalize_pattern(Vm *vm, void *cell)
{
    RegExpProgram *program = ((RegExpPattern *)cell)->program;
    if (program)
        heap_count_external(vm_heap(vm), -(ptrdiff_t)regexp_info(program)->size);
    regexp_free(program);
}

static Value throw_invalid_pattern(Vm *vm, Text source, RegExpFlags flags, const char *error)
{
    Buffer message = {0};
    regexp_format_error(&message, source, flags, error);
    String *text = string_from_utf8(vm, message.bytes, MINIMUM(message.size, STRING_MAX_LENGTH));
    buffer_free(&message);
    return throw_value(vm, value_from_cell(error_new(vm, INTRINSIC_SYNTAX_ERROR_PROTOTYPE, text)));
}

static Value find_pattern(Vm *vm, String *source, RegExpFlags flags, bool is_checked)
{
    static const CellHooks hooks = {.trace = trace_pattern, .finalize = finalize_pattern};
    RegExpState *state = regexp_state(vm);
    Text text = string_text(vm, source);
    RegExpPattern **entry = &state->patterns[(string_hash(vm, source) + flags) % PATTERN_CACHE_SIZE];
    if (*entry && (*entry)->flags == flags && text_equals(string_flat_text((*entry)->source), text))
        return value_from_cell(*entry);

    const char *error = is_checked ? NULL : regexp_check_pattern(text, flags, vm->c_stack_limit);
    if (error)
        return throw_invalid_pattern(vm, text, flags, error);
    RegExpPattern *pattern = record_new(vm, &hooks, sizeof(RegExpPattern));
    pattern->source = source;
    pattern->flags = flags;
    pattern->state = state;
    return value_from_cell(*entry = pattern);
}

Value regexp_pattern_new(Vm *vm, String *source, RegExpFlags flags)
{
    return find_pattern(vm, source, flags, false);
}

RegExpPattern *regexp_pattern_from_literal(Vm *vm, Text source, Text flag_letters)
{
    RegExpFlags flags;
    regexp_parse_flags(flag_letters, &flags);
    return value_as_cell(find_pattern(vm, string_new(vm, source), flags, true));
}

Value regexp_pattern_compile(Vm *vm, RegExpPattern *pattern)
{
    const char *error;
    Text source = string_flat_text(pattern->source);
    pattern->program = regexp_compile(source, pattern->flags, vm->c_stack_limit, &error);
    if (!pattern->program)
        return throw_invalid_pattern(vm, source, pattern->flags, error);
    const RegExpInfo *info = regexp_info(pattern->program);
    heap_count_external(vm_heap(vm), (ptrdiff_t)info->size);
    if (!info->names)
        return VALUE_UNDEFINED;
    ValueArray *keys = value_array_new(vm, info->group_count);
    for (uint32_t group = 1; group < info->group_count; group++) {
        if (info->names[group].length)
            keys->items[group] = key_from_text(vm, info->names[group]).bits;
    }
    CELL_SET(vm, pattern, group_keys, keys);
    return VALUE_UNDEFINED;
}

static const char *line_terminator_escape(uint16_t unit)
{
    return unit == '\n' ? "n" : unit == '\r' ? "r" : unit == 0x2028 ? "u2028" : "u2029";
}

// ECMA-262 22.2.6.13.1 EscapeRegExpPattern ( P, F )
Value regexp_pattern_escaped_source(Vm *vm, const RegExpPattern *pattern)
{
    Text source = string_flat_text(pattern->source);
    if (!source.length)
        return LITERAL(vm, "(?:)");
    StringBuilder builder = {.vm = vm};
    bool in_class = false;
    bool escaped = false;
    for (uint32_t index = 0; index < source.length; index++) {
        uint16_t unit = text_at(source, index);
        if (!escaped && (unit_is_line_terminator(unit) || (unit == '/' && !in_class)))
            string_builder_append_unit(&builder, '\\');
        if (unit_is_line_terminator(unit))
            string_builder_append_ascii(&builder, line_terminator_escape(unit));
        else
            string_builder_append_unit(&builder, unit);
        if (!escaped && (unit == '[' || unit == ']'))
            in_class = unit == '[';
        escaped = !escaped && unit == '\\';
    }
    return string_builder_finish(&builder);
}

Value regexp_flags_to_string(Vm *vm, RegExpFlags flags)
{
    char letters[sizeof REGEXP_FLAG_LETTERS];
    return value_from_cell(string_from_ascii(vm, regexp_format_flags(flags, letters)));
}
