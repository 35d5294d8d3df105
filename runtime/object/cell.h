// cell.h: the kinds of cell that the engine has, and how values are stored in and traced from them.
#pragma once

#include "runtime/heap/heap.h"
#include "runtime/include/vm.h"

typedef struct Array Array;
typedef struct BigInt BigInt;
typedef struct Builtin Builtin;
typedef struct Code Code;
typedef struct Context Context;
typedef struct Frame Frame;
typedef struct Function Function;
typedef struct Object Object;
typedef struct ObjectClass ObjectClass;
typedef struct Realm Realm;
typedef struct Script Script;
typedef struct Shape Shape;
typedef struct String String;
typedef struct Symbol Symbol;

// In every cell that a script can hold, the second word is either a Shape or could never be taken
// for one. So an inline cache compares that word without first asking whether it has an object.
typedef enum {
    CELL_BYTES,   // Nothing to trace.
    CELL_STORAGE, // An object's slots or elements, which the object traces.
    CELL_VALUES,  // ValueArray
    CELL_RECORD,  // Record
    CELL_ACCESSOR,
    CELL_CONTEXT,
    CELL_SHAPE,
    CELL_PROPERTY_TABLE,
    CELL_VALIDITY,
    CELL_CODE,

    CELL_STRING,
    CELL_SYMBOL,
    CELL_BIGINT,

    // Objects. Only those that the interpreter's fast paths ask for have a kind of their own: the
    // others are told apart by their ObjectClass.
    CELL_OBJECT,
    CELL_ARRAY,
    CELL_TYPED_ARRAY,
    CELL_FUNCTION,
    CELL_NATIVE_FUNCTION,

    CELL_KIND_COUNT,
} CellKind;

// A Vm begins with its Heap.
ALWAYS_INLINE Heap *vm_heap(Vm *vm)
{
    return (Heap *)vm;
}
ALWAYS_INLINE Vm *heap_vm(Heap *heap)
{
    return (Vm *)heap;
}

ALWAYS_INLINE void *cell_allocate(Vm *vm, CellKind kind, size_t size)
{
    return heap_allocate(vm_heap(vm), kind, size);
}

ALWAYS_INLINE bool value_has_kind(Value value, CellKind kind)
{
    return value_is_cell(value) && ((const Cell *)value_as_cell(value))->kind == kind;
}

ALWAYS_INLINE bool value_is_object(Value value)
{
    return value_is_cell(value) && ((const Cell *)value_as_cell(value))->kind >= CELL_OBJECT;
}

ALWAYS_INLINE bool value_is_string(Value value)
{
    return value_has_kind(value, CELL_STRING);
}
ALWAYS_INLINE bool value_is_symbol(Value value)
{
    return value_has_kind(value, CELL_SYMBOL);
}
ALWAYS_INLINE bool value_is_bigint(Value value)
{
    return value_has_kind(value, CELL_BIGINT);
}
ALWAYS_INLINE Object *value_as_object(Value value)
{
    return value_as_cell(value);
}
ALWAYS_INLINE String *value_as_string(Value value)
{
    return value_as_cell(value);
}
ALWAYS_INLINE Symbol *value_as_symbol(Value value)
{
    return value_as_cell(value);
}
ALWAYS_INLINE BigInt *value_as_bigint(Value value)
{
    return value_as_cell(value);
}
ALWAYS_INLINE Value value_from_cell_or_null(const void *cell)
{
    return cell ? value_from_cell(cell) : VALUE_NULL;
}
ALWAYS_INLINE Value value_or_undefined(Value value)
{
    return value == VALUE_EMPTY ? VALUE_UNDEFINED : value;
}

// After any store of a pointer into `owner`, or into malloc memory that it traces.
ALWAYS_INLINE void cell_barrier(Vm *vm, void *owner)
{
    heap_barrier(vm_heap(vm), owner);
}

// `*field = value`, with the barrier.
ALWAYS_INLINE void cell_store(Vm *vm, void *owner, Value *field, Value value)
{
    *field = value;
    if (value_is_cell(value))
        cell_barrier(vm, owner);
}

// `owner->field = pointer_or_value`, with the barrier.
#define CELL_SET(vm, owner, field, value) ((owner)->field = (value), cell_barrier(vm, owner))

// For trace functions. NULL and VALUE_EMPTY are fine.
ALWAYS_INLINE void trace_cell(Vm *vm, const void *cell)
{
    heap_mark(vm_heap(vm), cell);
}

ALWAYS_INLINE void trace_value(Vm *vm, Value value)
{
    if (value_is_cell(value))
        heap_mark(vm_heap(vm), value_as_cell(value));
}

void trace_values(Vm *vm, const Value *values, size_t count);

// How a cell that the core does not know is kept. Every hook may be NULL, and none may allocate cells.
//
// A minor collection must treat weak pointers as strong: see collection_is_full.
typedef struct {
    void (*trace)(Vm *vm, void *cell);
    void (*retrace)(Vm *vm, void *cell);    // See heap_defer.
    void (*sweep_weak)(Vm *vm, void *cell); // In a full collection: forget the cells that are not alive.
    void (*finalize)(Vm *vm, void *cell);
} CellHooks;

ALWAYS_INLINE bool collection_is_full(Vm *vm)
{
    return vm_heap(vm)->is_full_collection;
}
ALWAYS_INLINE bool cell_is_alive(Vm *vm, const void *cell)
{
    return heap_is_marked(vm_heap(vm), cell);
}

// The start of any struct that lives in the heap but is no JavaScript value.
typedef struct {
    Cell cell;
    const CellHooks *hooks;
} Record;

// Zeroed but for its hooks. `size` is that of the whole struct.
void *record_new(Vm *vm, const CellHooks *hooks, size_t size);

// Zeroed scratch memory that is collected, and so may be held across a TRY. It is never traced.
void *bytes_new(Vm *vm, size_t size);

// A fixed number of values, all VALUE_EMPTY at first. An item may be any cell.
typedef struct {
    Cell cell; // `size` is the number of items.
    Value items[];
} ValueArray;

ValueArray *value_array_new(Vm *vm, size_t count);
ValueArray *value_array_from(Vm *vm, const Value *values, size_t count);

// A growable list in the heap, most often a local variable. All zero is empty. A cell that embeds
// one calls value_list_trace, and needs a barrier after each push.
typedef struct {
    Value *items;
    uint32_t count;
    uint32_t capacity;
} ValueList;

void value_list_push(Vm *vm, ValueList *list, Value value);
void value_list_set(Vm *vm, ValueList *list, uint32_t index, Value value);
void value_list_trace(Vm *vm, const ValueList *list);
