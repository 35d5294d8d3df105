// Places in the program's source, for the messages of errors.
#include "runtime/bytecode/compile.h"
#include "runtime/node/bindings/binding.h"

Value source_location_describe(Vm *vm, SourceLocation location)
{
    Script *script = location.script_id ? script_find(vm, location.script_id) : NULL;
    if (!script || script->origin == SCRIPT_INTERNAL)
        return VALUE_UNDEFINED;
    Text source = string_text(vm, script->source);
    uint32_t offset = MINIMUM(location.offset, source.length);
    uint32_t line = 0;
    uint32_t column = 0;
    script_line_and_column(script, offset, &line, &column);
    uint32_t end = offset;
    while (end < source.length && !unit_is_line_terminator(text_at(source, end)))
        end++;

    Object *result = object_new(vm);
    result_put(vm, result, "name", value_from_cell(script->name));
    result_put(vm, result, "line", value_from_integer((int64_t)line + script->line_offset + 1));
    result_put(vm, result, "column", value_from_integer(column + 1));
    result_put(vm, result, "text", value_from_cell(string_slice(vm, script->source, offset - column, end)));
    return value_from_cell(result);
}

Value syntax_error_quote(Vm *vm, Value outcome)
{
    if (!value_is_exception(outcome) || vm_is_terminating(vm))
        return outcome;
    SourceLocation location = vm->exception_location;
    Value error = vm_take_exception(vm);
    Value described = source_location_describe(vm, location);
    Script *script = script_find(vm, location.script_id);
    if (script && !script->syntax)
        script_unpin(vm, script); // It was kept only to be quoted.
    TRY(library_call(vm, "internal/source_quote", KEY(vm, "quoteInStack"), ARGUMENTS(error, described)));
    return throw_value(vm, error);
}
