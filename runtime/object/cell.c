#include "runtime/object/cell.h"

#include "runtime/object/internal.h"

void trace_values(Vm *vm, const Value *values, size_t count)
{
    for (size_t index = 0; index < count; index++)
        trace_value(vm, values[index]);
    vm->heap.words_traced += count;
}

void *record_new(Vm *vm, const CellHooks *hooks, size_t size)
{
    Record *record = cell_allocate(vm, CELL_RECORD, size);
    record->hooks = hooks;
    if (hooks && (hooks->finalize || hooks->sweep_weak))
        heap_watch(vm_heap(vm), record);
    return record;
}

void *bytes_new(Vm *vm, size_t size)
{
    // One byte more, so that a pointer to the end still points into the cell.
    return (Cell *)cell_allocate(vm, CELL_BYTES, sizeof(Cell) + size + 1) + 1;
}

ValueArray *value_array_new(Vm *vm, size_t count)
{
    ValueArray *array = cell_allocate(vm, CELL_VALUES, sizeof(ValueArray) + count * sizeof(Value));
    array->cell.size = (uint32_t)count;
    return array;
}

ValueArray *value_array_from(Vm *vm, const Value *values, size_t count)
{
    ValueArray *array = value_array_new(vm, count);
    for (size_t index = 0; index < count; index++)
        array->items[index] = values[index];
    return array;
}

Value *storage_new(Vm *vm, size_t count)
{
    size_t size = heap_rounded_size(sizeof(ValueArray) + count * sizeof(Value));
    ValueArray *storage = cell_allocate(vm, CELL_STORAGE, size);
    storage->cell.size = (uint32_t)((size - sizeof(ValueArray)) / sizeof(Value));
    return storage->items;
}

void value_list_push(Vm *vm, ValueList *list, Value value)
{
    if (list->count == list->capacity) {
        uint32_t capacity = list->capacity * 2 + 7;
        Value *items = value_array_new(vm, capacity)->items;
        if (list->count)
            memcpy(items, list->items, list->count * sizeof(Value));
        list->items = items;
        list->capacity = capacity;
    }
    value_list_set(vm, list, list->count++, value);
}

void value_list_set(Vm *vm, ValueList *list, uint32_t index, Value value)
{
    cell_store(vm, storage_header(list->items), &list->items[index], value);
}

void value_list_trace(Vm *vm, const ValueList *list)
{
    if (list->items)
        trace_cell(vm, storage_header(list->items));
}

static void value_array_trace(Heap *heap, Cell *cell)
{
    trace_values(heap_vm(heap), ((ValueArray *)cell)->items, cell->size);
}

static void accessor_trace(Heap *heap, Cell *cell)
{
    trace_value(heap_vm(heap), ((Accessor *)cell)->getter);
    trace_value(heap_vm(heap), ((Accessor *)cell)->setter);
}

static void context_trace(Heap *heap, Cell *cell)
{
    Context *context = (Context *)cell;
    heap_mark(heap, context->outer);
    heap_mark(heap, context->layout);
    trace_values(heap_vm(heap), context->slots, cell->size);
}

static void symbol_trace(Heap *heap, Cell *cell)
{
    heap_mark(heap, ((Symbol *)cell)->description);
}

static const CellHooks *hooks_of(const Cell *cell)
{
    return cell->kind == CELL_RECORD ? ((const Record *)cell)->hooks : &object_class((const Object *)cell)->hooks;
}

#define FORWARD_TO_HOOK(hook)                          \
    static void forward_##hook(Heap *heap, Cell *cell) \
    {                                                  \
        const CellHooks *hooks = hooks_of(cell);       \
        if (hooks && hooks->hook)                      \
            hooks->hook(heap_vm(heap), cell);          \
    }

FORWARD_TO_HOOK(trace)
FORWARD_TO_HOOK(retrace)
FORWARD_TO_HOOK(sweep_weak)
FORWARD_TO_HOOK(finalize)

#define WITH_HOOKS(name, trace)                                            \
    {                                                                      \
        name, trace, forward_retrace, forward_sweep_weak, forward_finalize \
    }

const CellClass cell_classes[CELL_KIND_COUNT] = {
    [CELL_BYTES] = {"bytes"},
    [CELL_STORAGE] = {"storage", .is_storage = true},
    [CELL_VALUES] = {"value array", value_array_trace},
    [CELL_RECORD] = WITH_HOOKS("record", forward_trace),
    [CELL_ACCESSOR] = {"accessor", accessor_trace},
    [CELL_CONTEXT] = {"context", context_trace},
    [CELL_SHAPE] = {"shape", shape_trace},
    [CELL_PROPERTY_TABLE] = {"property table", property_table_trace},
    [CELL_VALIDITY] = {"validity", .sweep_weak = validity_sweep_weak},
    [CELL_CODE] = {"code", code_trace, .sweep_weak = code_sweep_weak, .finalize = code_finalize},
    [CELL_STRING] = {"string", string_trace},
    [CELL_SYMBOL] = {"symbol", symbol_trace},
    [CELL_BIGINT] = {"bigint"},
    [CELL_OBJECT] = WITH_HOOKS("object", object_trace),
    [CELL_ARRAY] = WITH_HOOKS("array", object_trace),
    [CELL_TYPED_ARRAY] = WITH_HOOKS("typed array", object_trace),
    [CELL_FUNCTION] = WITH_HOOKS("function", object_trace),
    [CELL_NATIVE_FUNCTION] = WITH_HOOKS("built-in function", object_trace),
};
