// native:v8: the engine's figures and switches, for node:v8.
#include <malloc.h>

#include "runtime/heap/statistics.h"
#include "runtime/include/heap_snapshot.h"
#include "runtime/jit/machine_code.h"
#include "runtime/node/bindings/collections.h"

// What GCProfiler reports of one collection. It is laid out as the numbers that the library gets.
typedef struct {
    double is_full;
    double microseconds;
    double before[4];
    double after[4];
} Collection;

typedef struct {
    VECTOR(Collection) collections;
    uint64_t collection_began;
    bool is_profiling;
    CollectionObserver *other_observer;
    size_t stack_capacity; // In values, once --stack-size has been set.
    size_t peak_malloced;
} V8State;

static void free_state(Vm *vm, void *state)
{
    VECTOR_FREE(&((V8State *)state)->collections);
}

static V8State *state_of(Vm *vm)
{
    static const Extension extension = {sizeof(V8State), .destroy = free_state};
    return vm_extension(vm, &extension);
}

static void read_heap(const Heap *heap, double figures[4])
{
    HeapStatistics now = heap_statistics(heap);
    memcpy(figures, (double[]){(double)now.size, (double)now.young, (double)now.old, (double)now.external},
           4 * sizeof *figures);
}

// [size, young, old, external]
static Value v8_heap_figures(Vm *vm, const Call *call)
{
    double figures[4];
    read_heap(vm_heap(vm), figures);
    return value_from_numbers(vm, figures, COUNT_OF(figures));
}

// [heap limit, machine code, malloced, the most of that seen, table of retained values, its used part]
static Value v8_other_figures(Vm *vm, const Call *call)
{
    struct mallinfo2 memory = mallinfo2();
    size_t malloced = memory.uordblks + memory.hblkhd;
    state_of(vm)->peak_malloced = MAXIMUM(state_of(vm)->peak_malloced, malloced);
    const double figures[] = {(double)vm->options.heap_limit,
                              vm->jit ? (double)code_memory_used(&vm->jit->memory) : 0,
                              (double)malloced,
                              (double)state_of(vm)->peak_malloced,
                              (double)(vm->retained.capacity * sizeof(HashEntry)),
                              (double)(vm->retained.count * sizeof(HashEntry))};
    return value_from_numbers(vm, figures, COUNT_OF(figures));
}

static void add_bytecode_size(Cell *cell, void *size)
{
    if (cell->kind == CELL_CODE)
        *(size_t *)size += sizeof(Code) + ((Code *)cell)->instruction_count * sizeof(Instruction);
}

// [bytecode, source]
static Value v8_code_figures(Vm *vm, const Call *call)
{
    size_t bytecode = 0;
    size_t source = 0;
    heap_collect(vm_heap(vm), false);
    heap_for_each_old_cell(vm_heap(vm), add_bytecode_size, &bytecode);
    VECTOR_FOR_EACH (script, &vm->scripts)
        source += (size_t)string_length((*script)->source) << string_flat_text((*script)->source).wide;
    return ARRAY_OF(vm, value_from_integer((int64_t)bytecode), value_from_integer((int64_t)source));
}

// Each realm that has run a script which is still alive.
static Value v8_count_realms(Vm *vm, const Call *call)
{
    CLEANUP(hash_map_free) HashMap realms = {0};
    hash_map_insert(&realms, (uintptr_t)vm->first_realm);
    VECTOR_FOR_EACH (script, &vm->scripts)
        hash_map_insert(&realms, (uintptr_t)((*script)->realm ?: vm->first_realm));
    return value_from_integer((int64_t)realms.count);
}

static void observe_collection(Heap *heap, bool has_finished)
{
    V8State *state = state_of(heap_vm(heap));
    if (state->other_observer)
        state->other_observer(heap, has_finished);
    if (!state->is_profiling)
        return;
    if (!has_finished) {
        VECTOR_PUSH(&state->collections, (Collection){heap->is_full_collection});
        state->collection_began = uv_hrtime();
    }
    Collection *collection = &VECTOR_LAST(&state->collections);
    read_heap(heap, has_finished ? collection->after : collection->before);
    collection->microseconds = (double)(uv_hrtime() - state->collection_began) / 1e3;
}

void v8_watch_collections(Vm *vm, CollectionObserver *observer)
{
    V8State *state = state_of(vm);
    state->other_observer = observer;
    heap_set_observer(vm_heap(vm), observer || state->is_profiling ? observe_collection : NULL);
}

// takeCollections(goesOn) gives the figures of those since the last call, one after another.
static Value v8_take_collections(Vm *vm, const Call *call)
{
    V8State *state = state_of(vm);
    CLEANUP(memory_release) Collection *taken = state->collections.items;
    size_t count = state->collections.count;
    state->collections = (__typeof__(state->collections)){0};
    state->is_profiling = call_argument(call, 0) == VALUE_TRUE;
    v8_watch_collections(vm, state->other_observer);
    return value_from_numbers(vm, (const double *)taken, count * sizeof *taken / sizeof(double));
}

typedef struct {
    const Object *prototype;
    VECTOR(Value) found;
} Query;

static void add_if_heir(Cell *cell, void *data)
{
    Query *query = data;
    if (cell->kind < CELL_OBJECT || !((Object *)cell)->shape)
        return;
    const Object *ancestor = ((Object *)cell)->shape->prototype;
    while (ancestor && ancestor != query->prototype)
        ancestor = ancestor->shape->prototype;
    if (ancestor)
        VECTOR_PUSH(&query->found, value_from_cell(cell));
}

// findHeirs(prototype) gives the live objects that inherit from it.
static Value v8_find_heirs(Vm *vm, const Call *call)
{
    Query query = {value_is_object(call_argument(call, 0)) ? value_as_object(call->arguments[0]) : NULL};
    vm_collect_garbage(vm);
    heap_for_each_old_cell(vm_heap(vm), add_if_heir, &query);
    VECTOR_FOR_EACH (object, &query.found)
        vm_retain(vm, *object);
    Array *heirs = array_from_values(vm, query.found.items, (uint32_t)MINIMUM(query.found.count, MAX_ELEMENTS));
    VECTOR_FOR_EACH (object, &query.found)
        vm_release(vm, *object);
    VECTOR_FREE(&query.found);
    return value_from_cell(heirs);
}

// The JSON, in an ArrayBuffer.
static Value v8_heap_snapshot(Vm *vm, const Call *call)
{
    CLEANUP(buffer_free) Buffer text = {0};
    heap_snapshot_write(vm, &text);
    return array_buffer_new(vm, text.bytes, text.size);
}

static Value v8_is_one_byte(Vm *vm, const Call *call)
{
    return value_from_bool(!string_text(vm, argument_string(vm, call, 0)).wide);
}

enum { SWITCH_EXPOSE_GC, SWITCH_ALLOW_NATIVES };

static Value v8_set_switch(Vm *vm, const Call *call)
{
    bool *field = call_variant(call) == SWITCH_EXPOSE_GC ? &vm->options.expose_gc : &vm->options.allow_natives;
    *field = call_argument(call, 0) == VALUE_TRUE;
    return VALUE_UNDEFINED;
}

// limitStack(share) of the stack that the Vm began with, which cannot grow while scripts stand on it.
static Value v8_limit_stack(Vm *vm, const Call *call)
{
    const double least_share = 0.05; // The library needs some room.
    V8State *state = state_of(vm);
    if (!state->stack_capacity)
        state->stack_capacity = (size_t)(vm->stack_limit - vm->stack);
    double share = fmin(fmax(argument_number(call, 0), least_share), 1);
    vm->stack_limit = vm->stack + (size_t)((double)state->stack_capacity * share);
    return VALUE_UNDEFINED;
}

static Value v8_take_coverage(Vm *vm, const Call *call)
{
    NODE_HOOK(node_host(vm), take_coverage);
    return VALUE_UNDEFINED;
}

static Value v8_stop_coverage(Vm *vm, const Call *call)
{
    NODE_HOOK(node_host(vm), stop_coverage);
    return VALUE_UNDEFINED;
}

void v8_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("heapFigures", v8_heap_figures, 0),
        BUILTIN_METHOD("otherFigures", v8_other_figures, 0),
        BUILTIN_METHOD("codeFigures", v8_code_figures, 0),
        BUILTIN_METHOD("countRealms", v8_count_realms, 0),
        BUILTIN_METHOD("takeCollections", v8_take_collections, 1),
        BUILTIN_METHOD("findHeirs", v8_find_heirs, 1),
        BUILTIN_METHOD("heapSnapshot", v8_heap_snapshot, 0),
        BUILTIN_METHOD("isOneByte", v8_is_one_byte, 1),
        BUILTIN_METHOD("exposeGc", v8_set_switch, 1, .variant = SWITCH_EXPOSE_GC),
        BUILTIN_METHOD("allowNatives", v8_set_switch, 1, .variant = SWITCH_ALLOW_NATIVES),
        BUILTIN_METHOD("limitStack", v8_limit_stack, 1),
        BUILTIN_METHOD("takeCoverage", v8_take_coverage, 0),
        BUILTIN_METHOD("stopCoverage", v8_stop_coverage, 0),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
