#include "runtime/object/vm.h"
#include "runtime/include/stack_size.h"

#include <pthread.h>

#include "runtime/feedback/cache.h"
#include "runtime/jit/jit.h"
#include "runtime/object/internal.h"

#define DEFAULT_HEAP_LIMIT ((size_t)4 << 30)

enum {
    STACK_VALUE_COUNT = 256 * 1024,
    // A call writes its arguments before it checks the limit.
    STACK_SLACK_VALUE_COUNT = MAX_ARGUMENTS + 1024,
    // Left below the limit on the C stack, for what runs between two checks and for throwing. Calls
    // within machine code are not checked: they take 16 bytes for each frame that fits the Vm's stack.
    C_STACK_MARGIN = 256 * 1024 + STACK_VALUE_COUNT * sizeof(Value) / sizeof(Frame) * 16,
    LARGEST_C_STACK = 64 * 1024 * 1024,
};

static size_t literal_key_count(void)
{
    return (size_t)(__stop_literal_keys - __start_literal_keys);
}

static void offer_stacks(Heap *heap)
{
    Vm *vm = heap_vm(heap);
    heap_offer_words(heap, vm->stack, frame_end(vm->frame));
}

// These are all tenured, so only a full collection needs them.
static void mark_permanent_roots(Vm *vm)
{
    trace_values(vm, vm->literal_keys, literal_key_count());
    trace_cell(vm, vm->empty_string);
    trace_cell(vm, vm->null_validity);
    for (size_t index = 0; index < SINGLE_UNIT_STRING_COUNT; index++)
        trace_cell(vm, vm->single_unit_strings[index]);
    for (size_t index = 0; index < TYPEOF_COUNT; index++)
        trace_cell(vm, vm->typeof_names[index]);
    for (size_t index = 0; index < SYMBOL_COUNT; index++)
        trace_cell(vm, vm->symbols[index]);
    VECTOR_FOR_EACH (script, &vm->scripts) {
        if ((*script)->is_pinned)
            trace_cell(vm, *script);
    }
}

static const Extension *extension_of(const HashEntry *entry)
{
    return value_as_cell(entry->key);
}

static void mark_roots(Heap *heap)
{
    Vm *vm = heap_vm(heap);
    if (heap->is_full_collection)
        mark_permanent_roots(vm);
    trace_cell(vm, vm->realm);
    trace_cell(vm, vm->first_realm);
    trace_value(vm, vm->exception);
    trace_value(vm, vm->async_context);
    HASH_MAP_FOR_EACH (entry, &vm->retained)
        trace_value(vm, entry->key);
    HASH_MAP_FOR_EACH (entry, &vm->extensions) {
        if (extension_of(entry)->trace)
            extension_of(entry)->trace(vm, entry->pointer);
    }
}

static void after_marking(Heap *heap)
{
    Vm *vm = heap_vm(heap);
    HASH_MAP_FOR_EACH (entry, &vm->extensions) {
        if (extension_of(entry)->after_marking)
            extension_of(entry)->after_marking(vm, entry->pointer);
    }
    memset(vm->number_strings, 0, sizeof *vm->number_strings);
    if (!heap->is_full_collection)
        return;
    weak_set_sweep(heap, &vm->atoms);
    weak_set_sweep(heap, &vm->shapes);
    lookup_cache_clear(vm->lookup_cache);
    size_t kept = 0;
    VECTOR_FOR_EACH (script, &vm->scripts) {
        if (cell_is_alive(vm, *script))
            vm->scripts.items[kept++] = *script;
    }
    vm->scripts.count = kept;
}

static void heap_is_exhausted(Heap *heap)
{
    Vm *vm = heap_vm(heap);
    if (vm->out_of_memory_handler.callback)
        vm->out_of_memory_handler.callback(vm, vm->out_of_memory_handler.data);
}

// Sets the limit, and returns the end that the stack grows from.
static const void *measure_c_stack(Vm *vm)
{
    pthread_attr_t attributes;
    void *lowest = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        memory_exhausted();
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    const char *base = (char *)lowest + size;
    size = MINIMUM(size, LARGEST_C_STACK);
    vm->c_stack_limit = base - size + MINIMUM(C_STACK_MARGIN, size / 2);
    return base;
}

static void add_permanent_strings(Vm *vm)
{
    static const char *const typeof_names[TYPEOF_COUNT] = {"undefined", "object", "boolean", "number",
                                                           "string",    "symbol", "bigint",  "function"};
#define AS_DESCRIPTION(id, name) [SYMBOL_##id] = "Symbol." name,
    static const char *const descriptions[SYMBOL_COUNT] = {WELL_KNOWN_SYMBOLS(AS_DESCRIPTION)};
    vm->empty_string = atom_from_text(vm, text_from_ascii(""));
    for (unsigned unit = 0; unit < SINGLE_UNIT_STRING_COUNT; unit++)
        vm->single_unit_strings[unit] = atom_from_text(vm, text_from_latin1(&(uint8_t){(uint8_t)unit}, 1));
    for (size_t index = 0; index < TYPEOF_COUNT; index++)
        vm->typeof_names[index] = atom_from_text(vm, text_from_ascii(typeof_names[index]));
    for (size_t index = SYMBOL_NONE + 1; index < SYMBOL_COUNT; index++)
        vm->symbols[index] = symbol_new(vm, string_from_ascii(vm, descriptions[index]), 0);
}

void vm_scale_stack(Vm *vm, double factor)
{
    // Below this the host's library could not start, and above it the margin would take too much of the C stack.
    const double least = 0.05;
    const double most = 32;
    size_t count = (size_t)(STACK_VALUE_COUNT * MINIMUM(MAXIMUM(factor, least), most));
    if (count > STACK_VALUE_COUNT)
        vm->c_stack_limit =
            (const char *)vm->c_stack_limit + (count - STACK_VALUE_COUNT) * sizeof(Value) / sizeof(Frame) * 16;
    free(vm->stack);
    vm->stack = NEW_ARRAY(Value, count + STACK_SLACK_VALUE_COUNT);
    vm->stack_limit = vm->stack + count;
    vm->frame = (Frame *)vm->stack;
}

Vm *vm_new(const VmOptions *options)
{
    static const HeapClient client = {cell_classes, offer_stacks, mark_roots, after_marking, heap_is_exhausted};
    Vm *vm = NEW(Vm);
    vm->options = *options;
    if (!options->heap_limit)
        vm->options.heap_limit = DEFAULT_HEAP_LIMIT;
    heap_initialize(&vm->heap, &client, measure_c_stack(vm), vm->options.heap_limit);
    vm->stack = NEW_ARRAY(Value, STACK_VALUE_COUNT + STACK_SLACK_VALUE_COUNT);
    vm->stack_limit = vm->stack + STACK_VALUE_COUNT;
    vm->frame = (Frame *)vm->stack;
    vm->async_context = VALUE_UNDEFINED;
    vm->literal_keys = NEW_ARRAY(Value, literal_key_count());
    vm->number_strings = NEW(NumberStrings);
    vm->lookup_cache = NEW(LookupCache);
    add_permanent_strings(vm);
    realm_new(vm, &ordinary_class);
    return vm;
}

void vm_destroy(Vm *vm)
{
    heap_destroy(&vm->heap); // First, since finalizers may look at the extensions.
    HASH_MAP_FOR_EACH (entry, &vm->extensions) {
        if (extension_of(entry)->destroy)
            extension_of(entry)->destroy(vm, entry->pointer);
    }
    HASH_MAP_FOR_EACH (entry, &vm->extensions)
        free(entry->pointer);
    jit_destroy(vm);
    hash_map_free(&vm->extensions);
    hash_map_free(&vm->retained);
    weak_set_free(&vm->atoms);
    weak_set_free(&vm->shapes);
    VECTOR_FREE(&vm->scripts);
    VECTOR_FREE(&vm->interrupt_handlers);
    free(vm->stack);
    free(vm->literal_keys);
    free(vm->number_strings);
    free(vm->lookup_cache);
    free(vm);
}

void *vm_extension(Vm *vm, const Extension *extension)
{
    const HashEntry *found = hash_map_find(&vm->extensions, (uintptr_t)extension);
    if (LIKELY(found))
        return found->pointer;
    return hash_map_insert(&vm->extensions, (uintptr_t)extension)->pointer = memory_allocate(extension->size);
}

void vm_collect_garbage(Vm *vm)
{
    heap_collect(&vm->heap, true);
}
size_t vm_heap_used(const Vm *vm)
{
    return heap_used(&vm->heap);
}
size_t vm_heap_size(const Vm *vm)
{
    return heap_size(&vm->heap);
}

void vm_retain(Vm *vm, Value value)
{
    if (value != VALUE_EMPTY && value_is_cell(value))
        hash_map_insert(&vm->retained, value)->number++;
}

void vm_release(Vm *vm, Value value)
{
    HashEntry *entry = hash_map_find(&vm->retained, value);
    if (entry && !--entry->number)
        hash_map_remove(&vm->retained, value);
}

void vm_set_out_of_memory_handler(Vm *vm, VmCallback handler, void *data)
{
    vm->out_of_memory_handler = (VmHandler){handler, data};
}

bool vm_is_running(const Vm *vm)
{
    return vm->frame->caller != NULL;
}

void vm_add_interrupt_handler(Vm *vm, VmCallback handler, void *data)
{
    VECTOR_PUSH(&vm->interrupt_handlers, (VmHandler){handler, data});
}

// The entry is only emptied, since the handlers may be running.
void vm_remove_interrupt_handler(Vm *vm, VmCallback handler, void *data)
{
    VECTOR_FOR_EACH (entry, &vm->interrupt_handlers) {
        if (entry->callback == handler && entry->data == data) {
            entry->callback = NULL;
            break;
        }
    }
    while (vm->interrupt_handlers.count && !VECTOR_LAST(&vm->interrupt_handlers).callback)
        vm->interrupt_handlers.count--;
}

void vm_request_interrupt(Vm *vm)
{
    __atomic_store_n(&vm->interrupt_requested, true, __ATOMIC_SEQ_CST);
}

Value vm_handle_interrupt(Vm *vm)
{
    __atomic_store_n(&vm->interrupt_requested, false, __ATOMIC_SEQ_CST);
    for (size_t index = 0; index < vm->interrupt_handlers.count && !vm->is_terminating; index++) {
        VmHandler handler = vm->interrupt_handlers.items[index];
        if (handler.callback)
            handler.callback(vm, handler.data);
    }
    return vm->is_terminating ? VALUE_EXCEPTION : VALUE_UNDEFINED;
}
