// view.h: what the files of typed arrays, DataView and Atomics share.
#pragma once

#include "runtime/builtins/binary/element.h"

enum { TRACK_LENGTH = -1 }; // In place of a length.

// Points a new view at its buffer.
void view_attach(Vm *vm, TypedArray *view, ElementType type, ArrayBuffer *buffer, size_t byte_offset, int64_t length);

// Gives a new typed array a buffer of zeros.
Value typed_array_allocate(Vm *vm, TypedArray *array, ElementType type, size_t length);

Value throw_not_a_typed_array(Vm *vm);

// ToIndex, with the value in the middle of the message.
Value convert_to_extent(Vm *vm, Value value, const char *before, const char *after);

static inline Value convert_to_start_offset(Vm *vm, Value value)
{
    return convert_to_extent(vm, value, "Start offset", " is outside the bounds of the buffer");
}

// ValidateTypedArray: `value`, if it is a typed array within bounds.
static inline Value typed_array_validate(Vm *vm, const Call *call, Value value)
{
    TypedArray *array = value_as_typed_array(value);
    if (UNLIKELY(!array))
        return throw_not_a_typed_array(vm);
    return UNLIKELY(typed_array_is_out_of_bounds(array)) ? throw_detached(vm, "%TypedArray%", call) : value;
}

#define THIS_TYPED_ARRAY(vm, call) ((TypedArray *)value_as_cell(TRY(typed_array_validate(vm, call, (call)->receiver))))

// TypedArrayCreateFromCtor and TypedArraySpeciesCreate.
Value typed_array_construct_with(Vm *vm, const Call *call, Value constructor, uint32_t count, const Value *arguments);
Value typed_array_species_create(Vm *vm, const Call *call, TypedArray *exemplar, uint32_t count,
                                 const Value *arguments);

// Converts `count` elements as assignment would, even if the two overlap. Both ranges are within
// bounds. Throws if only one of the arrays holds BigInts.
Value typed_array_copy(Vm *vm, TypedArray *target, size_t to, const TypedArray *source, size_t from, size_t count);

// Assigns the first `count` elements of any object, from `offset` on.
Value typed_array_assign(Vm *vm, TypedArray *target, size_t offset, Object *source, size_t count);

// `compare` is a function, or undefined for numeric order.
Value typed_array_sort(Vm *vm, TypedArray *array, Value compare);

// The methods of %TypedArray%.prototype: those that read or call back, and those that write or copy.
extern const Builtin typed_array_reading_methods[];
extern const Builtin typed_array_writing_methods[];
