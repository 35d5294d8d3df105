#include "runtime/include/scripts.h"

#include "runtime/bytecode/compile.h"
#include "runtime/debug/state.h"
#include "runtime/syntax/parser.h"

ScriptInfo script_info(Script *script)
{
    ScriptInfo info = {script->id, string_flat_text(script->name), string_flat_text(script->source),
                       .is_module = script->is_module};
    if (script->syntax) {
        info.source_url = script->syntax->source_url;
        info.source_mapping_url = script->syntax->source_mapping_url;
    }
    return info;
}

// One that failed to parse has no syntax.
static bool is_shown(const Script *script)
{
    return script && script->origin != SCRIPT_INTERNAL && script->syntax;
}

Script *script_with_id(Vm *vm, uint32_t id)
{
    Script *script = script_find(vm, id);
    return is_shown(script) ? script : NULL;
}

Script *script_after(Vm *vm, uint32_t id)
{
    size_t low = 0;
    for (size_t high = vm->scripts.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (vm->scripts.items[middle]->id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < vm->scripts.count && !is_shown(vm->scripts.items[low]))
        low++;
    return low < vm->scripts.count ? vm->scripts.items[low] : NULL;
}

static uint32_t shifted(int64_t number, int64_t shift)
{
    return (uint32_t)MINIMUM(MAXIMUM(number + shift, 0), UINT32_MAX);
}

TextPosition script_position_of(Script *script, uint32_t offset)
{
    uint32_t line = 0;
    uint32_t column = 0;
    script_line_and_column(script, offset, &line, &column);
    return (TextPosition){shifted(line, script->line_offset), shifted(column, line ? 0 : script->column_offset)};
}

uint32_t script_offset_of(Script *script, TextPosition position)
{
    uint32_t line = shifted(position.line, -(int64_t)script->line_offset);
    uint32_t column = shifted(position.column, line ? 0 : -(int64_t)script->column_offset);
    return line_table_offset(syntax_lines(script->syntax), (LineColumn){line, column});
}

CodePlace code_place(const Code *code, uint32_t offset)
{
    return (CodePlace){code->script, offset, code_display_name(code)};
}

CodePlace place_of_location(Vm *vm, SourceLocation location)
{
    Script *script = location.script_id ? script_find(vm, location.script_id) : NULL;
    return script && script->origin != SCRIPT_INTERNAL ? (CodePlace){script, location.offset} : (CodePlace){0};
}

CodePlace function_place(Value function)
{
    const Code *code = value_is_function(function) ? value_as_function(function)->code : NULL;
    if (!code || code->script->origin == SCRIPT_INTERNAL)
        return (CodePlace){0};
    return code_place(code, MAXIMUM(code->record->parameters_start, code->record->start));
}

Code *compiled_code_of(const FunctionRecord *record)
{
    Code *code = record->engine_data;
    return code && code->instructions ? code : NULL;
}

Code *compile_record(Vm *vm, FunctionRecord *record)
{
    if (stack_is_exhausted(vm->c_stack_limit) ||
        (!record->engine_data && record->parent && !compile_record(vm, record->parent)))
        return NULL;
    Code *code = record->engine_data;
    if (code && !compiled_code_of(record) && value_is_exception(compile_function(vm, code)))
        vm_take_exception(vm);
    return compiled_code_of(record);
}

void for_each_compiled_code(Vm *vm, void (*visit)(Vm *vm, Code *code))
{
    for (Script *script = script_after(vm, 0); script; script = script_after(vm, script->id)) {
        VECTOR_FOR_EACH (record, &script->syntax->functions) {
            if (compiled_code_of(*record))
                visit(vm, compiled_code_of(*record));
        }
    }
}
