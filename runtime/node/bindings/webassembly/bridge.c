// The JavaScript objects that stand for a Machine's, and their collection.
#include "runtime/node/bindings/webassembly/bridge.h"

enum { SMALL_OBJECT_SIZE = 128 };

static void trace_object_of(void *data, WasmRef ref)
{
    Bridge *bridge = data;
    const HashEntry *entry = ref ? hash_map_find(&bridge->objects, ref) : NULL;
    if (entry)
        trace_cell(bridge->vm, entry->pointer);
}

static void trace_object(Vm *vm, void *cell)
{
    WasmObject *object = cell;
    trace_value(vm, object->target);
    trace_value(vm, object->face);
    if (collection_is_full(vm))
        machine_mark(bridge_of(vm)->machine, object->ref, trace_object_of);
}

static const ObjectClass wasm_object_class = {"Object", sizeof(WasmObject), .hooks = {.trace = trace_object}};

static void trace_bridge(Vm *vm, void *state)
{
    Bridge *bridge = state;
    trace_value(vm, bridge->key.bits);
    trace_value(vm, bridge->script_tag);
    if (bridge->busy && collection_is_full(vm)) {
        HASH_MAP_FOR_EACH (entry, &bridge->objects)
            trace_cell(vm, entry->pointer);
    }
}

static void sweep_bridge(Vm *vm, void *state)
{
    Bridge *bridge = state;
    if (!bridge->machine || !collection_is_full(vm))
        return;
    machine_sweep(bridge->machine, !bridge->busy);
    HashMap survivors = {0};
    HASH_MAP_FOR_EACH (entry, &bridge->objects) {
        if (cell_is_alive(vm, entry->pointer))
            hash_map_insert(&survivors, entry->key)->pointer = entry->pointer;
    }
    hash_map_free(&bridge->objects);
    bridge->objects = survivors;
    for (size_t index = bridge->memories.count; index-- > 0;) {
        if (!cell_is_alive(vm, bridge->memories.items[index]))
            bridge->memories.items[index] = VECTOR_POP(&bridge->memories);
    }
    size_t size = machine_footprint(bridge->machine);
    heap_count_external(vm_heap(vm), (ptrdiff_t)size - (ptrdiff_t)bridge->counted_size);
    bridge->counted_size = size;
}

static void destroy_bridge(Vm *vm, void *state)
{
    Bridge *bridge = state;
    machine_free(bridge->machine);
    hash_map_free(&bridge->objects);
    VECTOR_FREE(&bridge->memories);
}

// Before any script runs again: the bytes of a memory that has grown are no longer where its buffer says.
static void drop_stale_buffers(Bridge *bridge)
{
    for (size_t index = bridge->memories.count; index-- > 0;) {
        WasmObject *memory = bridge->memories.items[index];
        if (((ArrayBuffer *)value_as_cell(memory->face))->byte_length != machine_size(bridge->machine, memory->ref))
            bridge_drop_buffer(bridge, memory);
    }
}

static bool should_stop(void *data)
{
    Bridge *bridge = data;
    if (LIKELY(!bridge->vm->interrupt_requested))
        return false;
    drop_stale_buffers(bridge);
    return value_is_exception(vm_handle_interrupt(bridge->vm));
}

static WasmOutcome call_host(void *data, WasmRef function, const WasmSlot *arguments, WasmSlot *results,
                             WasmRef *thrown)
{
    drop_stale_buffers(data);
    return bridge_call_host(data, function, arguments, results, thrown);
}

Bridge *bridge_of(Vm *vm)
{
    static const Extension extension = {sizeof(Bridge), trace_bridge, sweep_bridge, destroy_bridge};
    Bridge *bridge = vm_extension(vm, &extension);
    if (!bridge->machine) {
        bridge->vm = vm;
        bridge->key = key_from_symbol(symbol_new(vm, NULL, SYMBOL_IS_PRIVATE));
        bridge->machine = machine_new((WasmHost){bridge, call_host, should_stop});
    }
    return bridge;
}

WasmOutcome bridge_run(Bridge *bridge, WasmRef function, WasmSlot *slots, WasmRef *thrown)
{
    WasmOutcome outcome = machine_call(bridge->machine, function, slots, thrown);
    drop_stale_buffers(bridge);
    return outcome;
}

void bridge_count(Bridge *bridge, size_t size)
{
    bridge->counted_size += size;
    heap_count_external(vm_heap(bridge->vm), (ptrdiff_t)size);
}

static Value realm_part(Bridge *bridge, uint32_t index)
{
    Value parts = object_peek_own(bridge->vm->realm->global, bridge->key);
    return parts == VALUE_EMPTY ? VALUE_UNDEFINED : value_or_undefined(object_element(value_as_object(parts), index));
}

WasmObject *bridge_object(Bridge *bridge, WasmRef ref)
{
    const HashEntry *known = hash_map_find(&bridge->objects, ref);
    if (known)
        return known->pointer;
    WasmKind kind = machine_kind(bridge->machine, ref);
    Value prototype = realm_part(bridge, kind);
    WasmObject *object = object_new_of_class(bridge->vm, &wasm_object_class,
                                             value_is_object(prototype) ? value_as_object(prototype) : NULL);
    object->ref = ref;
    object->kind = kind;
    heap_tenure(vm_heap(bridge->vm), object); // Minor collections then need not look at the machine.
    hash_map_insert(&bridge->objects, ref)->pointer = object;
    bridge_count(bridge, SMALL_OBJECT_SIZE + machine_size(bridge->machine, ref));
    return object;
}

WasmObject *bridge_find(Value value)
{
    if (value_is_builtin(value, bridge_call))
        value = ((NativeFunction *)value_as_cell(value))->captures[0];
    return value_as_instance(value, &wasm_object_class);
}

Value bridge_face(Bridge *bridge, WasmRef ref)
{
    static const Builtin row = BUILTIN_METHOD("", bridge_call, 0);
    if (!ref)
        return VALUE_NULL;
    Vm *vm = bridge->vm;
    WasmObject *object = bridge_object(bridge, ref);
    if (object->kind != WASM_FUNCTION)
        return object->kind == WASM_HOST_VALUE ? value_or_undefined(object->target) : value_from_cell(object);
    if (object->face == VALUE_EMPTY) {
        Object *function = native_function_new(vm, &row, ARGUMENTS(value_from_cell(object)));
        function_materialize(vm, function);
        Value length = value_from_integer((int64_t)machine_parameters(bridge->machine, ref).count);
        String *name = string_from_number(vm, (double)machine_function_index(bridge->machine, ref));
        object_put(vm, function, KEY(vm, "length"), length, ATTRIBUTE_CONFIGURABLE);
        object_put(vm, function, KEY(vm, "name"), value_from_cell(name), ATTRIBUTE_CONFIGURABLE);
        CELL_SET(vm, object, face, value_from_cell(function));
    }
    return object->face;
}

Value bridge_buffer(Bridge *bridge, WasmObject *memory)
{
    if (memory->face != VALUE_EMPTY)
        return memory->face;
    Vm *vm = bridge->vm;
    Value buffer = TRY(array_buffer_borrow(vm, machine_memory_bytes(bridge->machine, memory->ref),
                                           machine_size(bridge->machine, memory->ref)));
    value_as_object(buffer)->cell.flags |= ARRAY_BUFFER_PINNED;
    object_put(vm, value_as_object(buffer), bridge->key, value_from_cell(memory), 0);
    CELL_SET(vm, memory, face, buffer);
    VECTOR_PUSH(&bridge->memories, memory);
    return buffer;
}

void bridge_drop_buffer(Bridge *bridge, WasmObject *memory)
{
    for (size_t index = 0; index < bridge->memories.count; index++) {
        if (bridge->memories.items[index] != memory)
            continue;
        ArrayBuffer *buffer = value_as_cell(memory->face);
        bridge_count(bridge, machine_size(bridge->machine, memory->ref) - buffer->byte_length);
        array_buffer_detach(bridge->vm, buffer);
        memory->face = VALUE_EMPTY;
        bridge->memories.items[index] = VECTOR_POP(&bridge->memories);
        return;
    }
}

Value bridge_throw(Bridge *bridge, const char *name)
{
    Vm *vm = bridge->vm;
    Value message = value_from_utf8(vm, machine_message(bridge->machine));
    Value make = realm_part(bridge, PART_MAKE_ERROR);
    Value error = TRY(vm_call(vm, make, VALUE_UNDEFINED, ARGUMENTS(value_from_utf8(vm, name), message)));
    return throw_value(vm, error);
}

Value bridge_throw_outcome(Bridge *bridge, WasmOutcome outcome, WasmRef thrown)
{
    switch (outcome) {
    case WASM_DONE:
        return VALUE_UNDEFINED;
    case WASM_TRAPPED:
        return bridge_throw(bridge, "RuntimeError");
    case WASM_UNLINKABLE:
        return bridge_throw(bridge, "LinkError");
    case WASM_STACK_EXHAUSTED:
        return throw_stack_overflow(bridge->vm);
    case WASM_OUT_OF_MEMORY:
        return throw_range_error(bridge->vm, "WebAssembly: out of memory");
    case WASM_THREW:
        if (machine_exception_tag(bridge->machine, thrown) == bridge_find(bridge->script_tag)->ref)
            thrown = machine_get(bridge->machine, thrown, 0).ref;
        return throw_value(bridge->vm, bridge_face(bridge, thrown));
    case WASM_STOPPED:
        break;
    }
    return VALUE_EXCEPTION;
}
