#include "runtime/object/code.h"

#include "runtime/base/clock.h"
#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/side_tables.h"
#include "runtime/feedback/type_slot.h"
#include "runtime/feedback/vector.h"
#include "runtime/jit/jit.h"
#include "runtime/object/internal.h"

Code *code_new(Vm *vm, Script *script)
{
    Code *code = cell_allocate(vm, CELL_CODE, sizeof(Code));
    code->entry_work = ENTRY_UNCOMPILED;
    code->script = script;
    code->realm = script->realm;
    heap_tenure(vm_heap(vm), code);
    heap_watch(vm_heap(vm), code);
    return code;
}

uint32_t code_add_constant(Vm *vm, Code *code, Value constant)
{
    VECTOR_PUSH(&code->constants, constant);
    cell_barrier(vm, code);
    return (uint32_t)code->constants.count - 1;
}

void code_trace(Heap *heap, Cell *cell)
{
    Code *code = (Code *)cell;
    heap_mark(heap, code->script);
    heap_mark(heap, code->realm);
    heap_mark(heap, code->name);
    trace_values(heap_vm(heap), code->constants.items, code->constants.count);
    if (code->machine_code)
        jit_trace(heap_vm(heap), code);
}

void code_sweep_weak(Heap *heap, Cell *cell)
{
    Code *code = (Code *)cell;
    if (code->feedback)
        feedback_vector_sweep(heap_vm(heap), code->feedback);
}

void code_finalize(Heap *heap, Cell *cell)
{
    Code *code = (Code *)cell;
    jit_forget(heap_vm(heap), code);
    if (code->type_slots)
        type_slots_free(heap_vm(heap), code);
    if (code->feedback)
        feedback_vector_free(code->feedback);
    if (code->side_tables)
        side_tables_free(code->side_tables);
    free(code->instructions);
    free(code->probes);
    if (code->probe_numbers)
        hash_map_free(code->probe_numbers);
    free(code->probe_numbers);
    VECTOR_FREE(&code->constants);
    VECTOR_FREE(&code->handlers);
    VECTOR_FREE(&code->positions);
}

uint32_t code_offset_at(const Code *code, uint32_t instruction)
{
    size_t low = 0;
    size_t high = code->positions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (code->positions.items[middle].instruction <= instruction)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? code->positions.items[low - 1].offset : code->start;
}

uint32_t frame_offset(const Frame *frame)
{
    return code_offset_at(frame->code, (uint32_t)(frame->pc - frame->code->instructions));
}

SourceLocation current_source_location(const Vm *vm)
{
    enum { MOST_FRAMES_SKIPPED = 16 };
    const Frame *frame = vm->frame;
    for (unsigned skipped = 0; frame && skipped < MOST_FRAMES_SKIPPED; frame = frame->caller, skipped++) {
        if (frame->code && frame->code->script->origin != SCRIPT_INTERNAL)
            return (SourceLocation){frame->code->script->id, frame_offset(frame)};
    }
    return (SourceLocation){0};
}

static void script_trace(Vm *vm, void *cell)
{
    const Script *script = cell;
    trace_cell(vm, script->source);
    trace_cell(vm, script->name);
    trace_cell(vm, script->realm);
    trace_cell(vm, script->caller);
    trace_value(vm, script->module);
    trace_cell(vm, script->code);
}

static void script_finalize(Vm *vm, void *cell)
{
    heap_count_external(vm_heap(vm), -(ptrdiff_t)((Cell *)cell)->size);
    script_free_syntax(cell);
}

// Most of a script is malloc memory. Uncounted, a loop of evals would never bring on a collection.
static void count_memory(Vm *vm, Script *script)
{
    enum { BYTES_PER_SCRIPT = 8192, BYTES_PER_UNIT = 4 };
    script->record.cell.size = BYTES_PER_SCRIPT + BYTES_PER_UNIT * string_length(script->source);
    heap_count_external(vm_heap(vm), script->record.cell.size);
}

Script *script_new(Vm *vm, ScriptOrigin origin, String *source, String *name)
{
    static const CellHooks hooks = {script_trace, .finalize = script_finalize};
    name = name ? name : vm->empty_string;
    string_text(vm, source);
    string_text(vm, name);
    Script *script = record_new(vm, &hooks, sizeof(Script));
    script->id = ++vm->last_script_id;
    script->origin = origin;
    script->is_pinned = origin != SCRIPT_FROM_EVAL;
    script->source = source;
    script->loaded_at = clock_microseconds(CLOCK_REALTIME);
    script->name = name;
    script->realm = vm->realm;
    heap_tenure(vm_heap(vm), script);
    VECTOR_PUSH(&vm->scripts, script);
    if (!script->is_pinned)
        count_memory(vm, script);
    return script;
}

void script_unpin(Vm *vm, Script *script)
{
    bool is_watched = script->profile || vm->hooks.script_compiled || vm->hooks.code_compiled_for_debugger;
    if (!script->is_pinned || script->record.cell.size || (is_watched && script->origin != SCRIPT_INTERNAL))
        return;
    script->is_pinned = false;
    count_memory(vm, script);
}

static int compare_id_with_script(const void *id, const void *script)
{
    uint32_t wanted = *(const uint32_t *)id;
    uint32_t found = (*(Script *const *)script)->id;
    return (wanted > found) - (wanted < found);
}

Script *script_find(const Vm *vm, uint32_t id)
{
    if (!vm->scripts.count)
        return NULL;
    Script **found = bsearch(&id, vm->scripts.items, vm->scripts.count, sizeof(Script *), compare_id_with_script);
    return found ? *found : NULL;
}

static void context_layout_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((ContextLayout *)cell)->script);
}

ContextLayout *context_layout_new(Vm *vm, Script *script, struct Scope *scope, uint32_t slot_count)
{
    static const CellHooks hooks = {context_layout_trace};
    ContextLayout *layout = record_new(vm, &hooks, sizeof(ContextLayout) + slot_count * sizeof(Value));
    layout->record.cell.size = slot_count;
    layout->script = script;
    layout->scope = scope;
    return layout;
}

static Context *context_with(Vm *vm, Context *outer, ContextLayout *layout, const Value *values)
{
    uint32_t count = layout->record.cell.size;
    Context *context = cell_allocate(vm, CELL_CONTEXT, sizeof(Context) + count * sizeof(Value));
    context->cell.size = count;
    context->outer = outer;
    context->layout = layout;
    for (uint32_t slot = 0; slot < count; slot++)
        context->slots[slot] = values[slot];
    return context;
}

Context *context_new(Vm *vm, Context *outer, ContextLayout *layout)
{
    return context_with(vm, outer, layout, layout->initial);
}

Context *context_copy(Vm *vm, const Context *context)
{
    return context_with(vm, context->outer, context->layout, context->slots);
}
