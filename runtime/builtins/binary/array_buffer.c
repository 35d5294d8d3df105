// ECMA-262 25.1 ArrayBuffer Objects and 25.2 SharedArrayBuffer Objects.
#include "runtime/builtins/binary/array_buffer.h"

#include "runtime/builtins/binary/shared_memory.h"
#include "runtime/builtins/binary/typed_array.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"

// The spec's Data Block. A small one holds its bytes itself, and so needs no finalizer. A resizable
// buffer's has the maximum size from the start; the system gives pages only to what is touched.
typedef struct {
    Record record;
    uint8_t *outside_bytes;
    size_t counted_size; // What the heap has been told of them.
    uint8_t own_bytes[];
} DataBlock;

enum { LARGEST_SMALL_BLOCK = 2048 };

typedef struct {
    ArrayBuffer buffer;
    DataBlock *block;
} OwningBuffer;

static void block_count(Vm *vm, DataBlock *block, size_t size)
{
    if (!block->outside_bytes)
        return;
    heap_count_external(vm_heap(vm), (ptrdiff_t)size - (ptrdiff_t)block->counted_size);
    block->counted_size = size;
}

static void block_finalize(Vm *vm, void *cell)
{
    DataBlock *block = cell;
    block_count(vm, block, 0);
    free(block->outside_bytes);
    block->outside_bytes = NULL;
}

static const CellHooks large_block_hooks = {.finalize = block_finalize};

// NULL if there is no memory for it.
static DataBlock *block_new(Vm *vm, size_t capacity)
{
    static const CellHooks small_hooks;
    if (capacity <= LARGEST_SMALL_BLOCK)
        return record_new(vm, &small_hooks, sizeof(DataBlock) + MAXIMUM(capacity, 1));
    if (capacity > MAX_BUFFER_LENGTH)
        return NULL;
    DataBlock *block = record_new(vm, &large_block_hooks, sizeof(DataBlock));
    block->outside_bytes = calloc(capacity, 1);
    if (!block->outside_bytes) {
        vm_collect_garbage(vm);
        block->outside_bytes = calloc(capacity, 1);
    }
    return block->outside_bytes ? block : NULL;
}

// A SharedArrayBuffer's hold on its memory. It keeps the buffer alive, since other threads write its length.
typedef struct {
    Record record;
    SharedMemory *memory;
    ArrayBuffer *buffer;
    size_t counted_size;
} SharedBlock;

static void shared_block_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((SharedBlock *)cell)->buffer);
}

static void shared_block_finalize(Vm *vm, void *cell)
{
    SharedBlock *block = cell;
    heap_count_external(vm_heap(vm), -(ptrdiff_t)block->counted_size);
    shared_memory_leave(block->memory, block->buffer);
}

static const CellHooks shared_block_hooks = {.trace = shared_block_trace, .finalize = shared_block_finalize};

static Value share(Vm *vm, Value object, SharedMemory *memory)
{
    OwningBuffer *owner = value_as_cell(TRY(object));
    SharedBlock *block = record_new(vm, &shared_block_hooks, sizeof(SharedBlock));
    block->memory = memory;
    block->buffer = &owner->buffer;
    CELL_SET(vm, owner, block, (DataBlock *)block);
    shared_memory_join(memory, &owner->buffer);
    block->counted_size = owner->buffer.byte_length;
    heap_count_external(vm_heap(vm), (ptrdiff_t)block->counted_size);
    return object;
}

Value shared_array_buffer_new(Vm *vm, SharedMemory *memory)
{
    Intrinsic prototype = INTRINSIC_SHARED_ARRAY_BUFFER_PROTOTYPE;
    return share(vm, object_from_constructor(vm, &shared_array_buffer_class, VALUE_UNDEFINED, prototype), memory);
}

SharedMemory *shared_array_buffer_memory(const ArrayBuffer *buffer)
{
    const SharedBlock *block = (const SharedBlock *)((const OwningBuffer *)buffer)->block;
    return block && block->record.hooks == &shared_block_hooks ? block->memory : NULL;
}

static void buffer_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((OwningBuffer *)cell)->block);
}

const ObjectClass array_buffer_class = {"ArrayBuffer", sizeof(OwningBuffer), .hooks = {.trace = buffer_trace}};
const ObjectClass shared_array_buffer_class = {"SharedArrayBuffer", sizeof(OwningBuffer),
                                               .hooks = {.trace = buffer_trace}};

// The rows that serve both classes have one of these as their variant.
enum { UNSHARED, SHARED };
static const ObjectClass *const buffer_classes[] = {&array_buffer_class, &shared_array_buffer_class};
static const Intrinsic buffer_constructors[] = {INTRINSIC_ARRAY_BUFFER, INTRINSIC_SHARED_ARRAY_BUFFER};

enum { FIXED_LENGTH = -1 }; // In place of a maximum length.

// 25.1.3.1 AllocateArrayBuffer. `block` may be NULL for a new one.
static Value buffer_allocate(Vm *vm, int sharing, Value new_target, size_t length, int64_t maximum, DataBlock *block)
{
    Value object =
        TRY(object_from_constructor(vm, buffer_classes[sharing], new_target, buffer_constructors[sharing] + 1));
    size_t capacity = maximum == FIXED_LENGTH ? length : (size_t)maximum;
    SharedMemory *memory = sharing == SHARED ? shared_memory_new(length, capacity, maximum != FIXED_LENGTH) : NULL;
    if (memory) {
        share(vm, object, memory);
        shared_memory_release(memory);
        return object;
    }
    if (!block && sharing == UNSHARED)
        block = block_new(vm, capacity);
    if (!block)
        return throw_range_error(vm, "Array buffer allocation failed");
    OwningBuffer *owner = value_as_cell(object);
    CELL_SET(vm, owner, block, block);
    owner->buffer.data = block->outside_bytes ? block->outside_bytes : block->own_bytes;
    owner->buffer.byte_length = length;
    owner->buffer.max_byte_length = capacity;
    owner->buffer.is_resizable = maximum != FIXED_LENGTH;
    block_count(vm, block, length);
    return object;
}

Value array_buffer_new(Vm *vm, const void *bytes, size_t size)
{
    Value buffer = TRY(buffer_allocate(vm, UNSHARED, VALUE_UNDEFINED, size, FIXED_LENGTH, NULL));
    if (bytes)
        memcpy(((ArrayBuffer *)value_as_cell(buffer))->data, bytes, size);
    return buffer;
}

Value array_buffer_borrow(Vm *vm, void *bytes, size_t size)
{
    if (size > MAX_BUFFER_LENGTH)
        return throw_range_error(vm, "Array buffer allocation failed");
    OwningBuffer *owner = value_as_cell(TRY(array_buffer_new(vm, NULL, 0)));
    if (bytes) {
        owner->block = NULL;
        owner->buffer.data = bytes;
        owner->buffer.byte_length = owner->buffer.max_byte_length = size;
    }
    return value_from_cell(owner);
}

void array_buffer_detach(Vm *vm, ArrayBuffer *buffer)
{
    buffer->data = NULL;
    buffer->byte_length = buffer->max_byte_length = 0;
    ((OwningBuffer *)buffer)->block = NULL;
}

Value array_buffer_new_resizable(Vm *vm, size_t length, size_t maximum)
{
    return buffer_allocate(vm, UNSHARED, VALUE_UNDEFINED, length, (int64_t)maximum, NULL);
}

LooseBuffer array_buffer_take(Vm *vm, ArrayBuffer *buffer)
{
    DataBlock *block = ((OwningBuffer *)buffer)->block;
    LooseBuffer loose = {NULL, buffer->byte_length, buffer->max_byte_length, buffer->is_resizable};
    if (block && block->record.hooks == &large_block_hooks) {
        block_count(vm, block, 0);
        loose.bytes = block->outside_bytes;
        block->outside_bytes = NULL;
    } else {
        loose.bytes = memcpy(memory_allocate(loose.capacity), buffer->data, loose.length);
    }
    array_buffer_detach(vm, buffer);
    return loose;
}

Value array_buffer_adopt(Vm *vm, LooseBuffer loose)
{
    DataBlock *block = record_new(vm, &large_block_hooks, sizeof(DataBlock));
    block->outside_bytes = loose.bytes;
    int64_t maximum = loose.is_resizable ? (int64_t)loose.capacity : FIXED_LENGTH;
    return buffer_allocate(vm, UNSHARED, VALUE_UNDEFINED, loose.length, maximum, block);
}

Value throw_detached(Vm *vm, const char *owner, const Call *call)
{
    return throw_type_error(vm, "Cannot perform %s.prototype.%s on a detached ArrayBuffer", owner, builtin_name(call));
}

// 25.1.4.1 ArrayBuffer ( length [ , options ] )
static Value buffer_construct(Vm *vm, const Call *call)
{
    TRY(builtin_require_new(vm, call));
    int64_t length = value_as_integer(TRY(convert_to_index(vm, call_argument(call, 0), "Invalid array buffer length")));
    Value options = call_argument(call, 1);
    Value wanted = value_is_object(options) ? TRY(value_get(vm, options, KEY(vm, "maxByteLength"))) : VALUE_UNDEFINED;
    int64_t maximum = FIXED_LENGTH;
    if (!value_is_undefined(wanted)) {
        maximum = value_as_integer(TRY(convert_to_index(vm, wanted, "Invalid array buffer max length")));
        if (length > maximum)
            return throw_range_error(vm, "Invalid array buffer max length");
    }
    return buffer_allocate(vm, call_variant(call), call->new_target, length, maximum, NULL);
}

#define THIS_BUFFER(vm, call) \
    ((ArrayBuffer *)value_as_cell(TRY(builtin_receiver(vm, call, buffer_classes[call_variant(call)]))))

static Value buffer_byte_length(Vm *vm, const Call *call)
{
    return value_from_integer((int64_t)THIS_BUFFER(vm, call)->byte_length);
}

static Value buffer_max_byte_length(Vm *vm, const Call *call)
{
    return value_from_integer((int64_t)THIS_BUFFER(vm, call)->max_byte_length);
}

static Value buffer_is_resizable(Vm *vm, const Call *call)
{
    return value_from_bool(THIS_BUFFER(vm, call)->is_resizable);
}

static Value buffer_is_detached(Vm *vm, const Call *call)
{
    return value_from_bool(array_buffer_is_detached(THIS_BUFFER(vm, call)));
}

// 25.1.6.6 ArrayBuffer.prototype.resize ( newLength ) and 25.2.5.3 SharedArrayBuffer.prototype.grow
static Value buffer_resize(Vm *vm, const Call *call)
{
    ArrayBuffer *buffer = THIS_BUFFER(vm, call);
    const char *name = object_class(&buffer->object)->name;
    const char *invalid = buffer->is_shared ? "SharedArrayBuffer.prototype.grow: Invalid length parameter"
                                            : "ArrayBuffer.prototype.resize: Invalid length parameter";
    if (!buffer->is_resizable)
        return throw_type_error(vm, "Method %s.prototype.%s called on incompatible receiver %s", name,
                                builtin_name(call), value_describe(vm, call->receiver));
    size_t length = value_as_integer(TRY(convert_to_index(vm, call_argument(call, 0), invalid)));
    if (array_buffer_is_detached(buffer))
        return throw_detached(vm, name, call);
    SharedMemory *memory = shared_array_buffer_memory(buffer);
    if (length > buffer->max_byte_length || (memory && !shared_memory_grow(memory, length)))
        return throw_range_error(vm, "%s", invalid);
    if (memory)
        return VALUE_UNDEFINED;
    if (length < buffer->byte_length)
        memset(buffer->data + length, 0, buffer->byte_length - length); // So that growing finds zeros.
    buffer->byte_length = length;
    block_count(vm, ((OwningBuffer *)buffer)->block, length);
    return VALUE_UNDEFINED;
}

// 25.1.6.7 ArrayBuffer.prototype.slice ( start, end )
static Value buffer_slice(Vm *vm, const Call *call)
{
    ArrayBuffer *buffer = THIS_BUFFER(vm, call);
    const ObjectClass *class = object_class(&buffer->object);
    if (array_buffer_is_detached(buffer))
        return throw_detached(vm, class->name, call);
    int64_t length = (int64_t)buffer->byte_length;
    size_t start = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 0), length, 0)));
    size_t end = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 1), length, length)));
    size_t size = end > start ? end - start : 0;

    Object *fallback = vm_intrinsic(vm, buffer_constructors[call_variant(call)]);
    Value constructor = TRY(object_species_constructor(vm, &buffer->object, fallback));
    Value result = TRY(vm_construct(vm, constructor, constructor, ARGUMENTS(value_from_integer((int64_t)size))));
    ArrayBuffer *copy = value_as_instance(result, class);
    if (!copy)
        return throw_type_error(vm, "Method %s.prototype.slice called on incompatible receiver %s", class->name,
                                value_describe(vm, result));
    if (array_buffer_is_detached(copy) || array_buffer_is_detached(buffer))
        return throw_detached(vm, class->name, call);
    if (copy == buffer || (buffer->is_shared && copy->data == buffer->data))
        return throw_type_error(vm, "%s subclass returned this from species constructor", class->name);
    if (copy->byte_length < size)
        return throw_type_error(vm, "%s subclass constructor returned a buffer that was too short", class->name);
    if (start < buffer->byte_length)
        memcpy(copy->data, buffer->data + start, MINIMUM(size, buffer->byte_length - start));
    return result;
}

// 25.1.3.3 ArrayBufferCopyAndDetach
static Value copy_and_detach(Vm *vm, const Call *call, bool keep_resizable)
{
    ArrayBuffer *buffer = THIS_BUFFER(vm, call);
    size_t length = buffer->byte_length;
    if (!value_is_undefined(call_argument(call, 0)))
        length = value_as_integer(TRY(convert_to_index(vm, call_argument(call, 0), "Invalid array buffer length")));
    if (array_buffer_is_detached(buffer))
        return throw_detached(vm, "ArrayBuffer", call);
    if (array_buffer_is_pinned(buffer))
        return throw_type_error(vm, "ArrayBuffer is not detachable and could not be cloned.");
    int64_t maximum = keep_resizable && buffer->is_resizable ? (int64_t)buffer->max_byte_length : FIXED_LENGTH;
    if (maximum != FIXED_LENGTH && length > (size_t)maximum)
        return throw_range_error(vm, "Invalid array buffer length");

    DataBlock *kept = length == buffer->byte_length ? ((OwningBuffer *)buffer)->block : NULL;
    Value result = TRY(buffer_allocate(vm, UNSHARED, VALUE_UNDEFINED, length, maximum, kept));
    if (!kept)
        memcpy(((ArrayBuffer *)value_as_cell(result))->data, buffer->data, MINIMUM(length, buffer->byte_length));
    array_buffer_detach(vm, buffer);
    return result;
}

static Value buffer_transfer(Vm *vm, const Call *call)
{
    return copy_and_detach(vm, call, true);
}

static Value buffer_transfer_to_fixed_length(Vm *vm, const Call *call)
{
    return copy_and_detach(vm, call, false);
}

static Value buffer_is_view(Vm *vm, const Call *call)
{
    return value_from_bool(value_as_view(call_argument(call, 0)));
}

static const Builtin array_buffer_statics[] = {
    BUILTIN_METHOD("isView", buffer_is_view, 1),
    BUILTIN_SPECIES,
    BUILTIN_END,
};

static const Builtin array_buffer_methods[] = {
    BUILTIN_GETTER("byteLength", buffer_byte_length),
    BUILTIN_METHOD("slice", buffer_slice, 2),
    BUILTIN_GETTER("maxByteLength", buffer_max_byte_length),
    BUILTIN_GETTER("resizable", buffer_is_resizable),
    BUILTIN_METHOD("resize", buffer_resize, 1),
    BUILTIN_METHOD("transfer", buffer_transfer, 0),
    BUILTIN_METHOD("transferToFixedLength", buffer_transfer_to_fixed_length, 0),
    BUILTIN_GETTER("detached", buffer_is_detached),
    BUILTIN_TO_STRING_TAG("ArrayBuffer"),
    BUILTIN_END,
};

static const Builtin shared_array_buffer_statics[] = {BUILTIN_SPECIES, BUILTIN_END};

static const Builtin shared_array_buffer_methods[] = {
    BUILTIN_GETTER("byteLength", buffer_byte_length, .variant = SHARED),
    BUILTIN_METHOD("slice", buffer_slice, 2, .variant = SHARED),
    BUILTIN_GETTER("maxByteLength", buffer_max_byte_length, .variant = SHARED),
    BUILTIN_GETTER("growable", buffer_is_resizable, .variant = SHARED),
    BUILTIN_METHOD("grow", buffer_resize, 1, .variant = SHARED),
    BUILTIN_TO_STRING_TAG("SharedArrayBuffer"),
    BUILTIN_END,
};

void array_buffer_install(Vm *vm)
{
    static const BuiltinClass unshared = {
        BUILTIN_METHOD("ArrayBuffer", buffer_construct, 1),
        .intrinsic = INTRINSIC_ARRAY_BUFFER,
        .statics = array_buffer_statics,
        .methods = array_buffer_methods,
    };
    static const BuiltinClass shared = {
        BUILTIN_METHOD("SharedArrayBuffer", buffer_construct, 1, .variant = SHARED),
        .intrinsic = INTRINSIC_SHARED_ARRAY_BUFFER,
        .statics = shared_array_buffer_statics,
        .methods = shared_array_buffer_methods,
    };
    builtin_class_install(vm, &unshared);
    builtin_class_install(vm, &shared);
}
