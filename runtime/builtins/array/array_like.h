// array_like.h: the steps that the Array methods share. They work on any object with a length.
//
// Each reads or writes the element directly when it is there, and otherwise takes the spec's steps and
// polls, since a length of 2^53 makes any loop endless.
#pragma once

#include "runtime/builtins/object/object_builtins.h"

extern const Builtin array_changing_methods[];
extern const Builtin array_copying_methods[];
extern const Builtin array_iterating_methods[];
extern const Builtin array_iterator_methods[];
extern const Builtin array_joining_methods[];
extern const Builtin array_searching_methods[];
extern const Builtin array_sorting_methods[];
extern const Builtin array_visiting_methods[];

typedef struct {
    Object *object;
    int64_t length; // When the method began.
} ArrayLike;

ALWAYS_INLINE Value array_like_length(Vm *vm, Object *object)
{
    return LIKELY(object->cell.kind == CELL_ARRAY) ? value_from_integer(((Array *)object)->length)
                                                   : object_length(vm, object);
}

// The first two steps of nearly every method: ToObject and LengthOfArrayLike.
ALWAYS_INLINE Value array_like_open(Vm *vm, const Call *call, ArrayLike *array)
{
    *array = (ArrayLike){0};
    array->object = value_as_object(TRY(builtin_receiver_object(vm, call, "Array")));
    array->length = value_as_integer(TRY(array_like_length(vm, array->object)));
    return VALUE_UNDEFINED;
}

// The array, if it is plain (see array_is_plain) and its length is still the same. Otherwise NULL.
ALWAYS_INLINE Array *array_like_as_plain(Vm *vm, ArrayLike array)
{
    Array *plain = (Array *)array.object;
    bool is_usual =
        array.object->shape == vm->realm->plain_array_shape && plain->length <= object_element_capacity(array.object);
    return (LIKELY(is_usual) || array_is_plain(vm, array.object)) && plain->length == array.length ? plain : NULL;
}

Value array_like_set_length(Vm *vm, Object *object, int64_t length);

// Throws a TypeError if a method would make the length pass 2^53 - 1.
Value array_like_check_length(Vm *vm, int64_t length);

// Throws a RangeError if an array cannot hold so many elements without holes.
static inline Value array_check_room(Vm *vm, int64_t count)
{
    return count > MAX_ELEMENTS ? throw_range_error(vm, "Invalid array length") : VALUE_UNDEFINED;
}

// For splice and toSpliced.
typedef struct {
    int64_t start;
    int64_t removed;
    uint32_t added;
    const Value *items;
} Splice;

Value splice_from_arguments(Vm *vm, const Call *call, int64_t length, Splice *splice);

Value element_get_slowly(Vm *vm, Object *object, int64_t index);
Value element_find_slowly(Vm *vm, Object *object, int64_t index);

// Get.
ALWAYS_INLINE Value element_get(Vm *vm, Object *object, int64_t index)
{
    Value element = object_element(object, index);
    return LIKELY(element != VALUE_EMPTY) ? element : element_get_slowly(vm, object, index);
}

// HasProperty and then Get: VALUE_EMPTY if there is none.
ALWAYS_INLINE Value element_find(Vm *vm, Object *object, int64_t index)
{
    Value element = object_element(object, index);
    return LIKELY(element != VALUE_EMPTY) ? element : element_find_slowly(vm, object, index);
}

// Set, or DeletePropertyOrThrow for VALUE_EMPTY.
Value element_put(Vm *vm, Object *object, int64_t index, Value element);

// CreateDataPropertyOrThrow.
ALWAYS_INLINE Value element_create(Vm *vm, Object *object, int64_t index, Value element)
{
    if (UNLIKELY(object->shape != vm->realm->plain_array_shape || index >= object_element_capacity(object)))
        return object_create_index(vm, object, index, element);
    cell_store(vm, object, &object->elements[index], element);
    ((Array *)object)->length = MAXIMUM(((Array *)object)->length, (uint32_t)index + 1);
    return VALUE_UNDEFINED;
}

// Creates in `target`, from `to` on, what `source` has of the `count` elements at `from`.
Value elements_copy(Vm *vm, Object *target, int64_t to, Object *source, int64_t from, int64_t count);

// ArrayCreate, for `new_target`, which may be undefined.
Value array_create(Vm *vm, int64_t length, Value new_target);

// ArraySpeciesCreate.
Value array_species_create(Vm *vm, Object *original, int64_t length);

// What Array.of, from and fromAsync fill: made by `constructor` if it is one. `length` may be VALUE_EMPTY.
Value array_construct_result(Vm *vm, Value constructor, Value length);
