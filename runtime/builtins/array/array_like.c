#include "runtime/builtins/array/array_like.h"

// A longer array starts without room, because it may stay sparse.
enum { LONGEST_PREALLOCATED = 1 << 25 };

Value array_like_set_length(Vm *vm, Object *object, int64_t length)
{
    const Array *array = (const Array *)object;
    if (object->cell.kind == CELL_ARRAY && array->length == length && !array->length_is_read_only)
        return VALUE_UNDEFINED;
    return object_set(vm, object, KEY(vm, "length"), value_from_integer(length));
}

Value array_like_check_length(Vm *vm, int64_t length)
{
    return length > MAX_SAFE_INTEGER ? throw_type_error(vm, "Invalid array length") : VALUE_UNDEFINED;
}

Value splice_from_arguments(Vm *vm, const Call *call, int64_t length, Splice *splice)
{
    *splice = (Splice){.added = call->count > 2 ? call->count - 2 : 0, .items = call->arguments + 2};
    splice->start = value_as_integer(TRY(convert_to_position(vm, call_argument(call, 0), length, 0)));
    splice->removed = call->count ? length - splice->start : 0;
    if (call->count > 1) {
        int64_t wanted = value_as_integer(TRY(convert_to_length(vm, call->arguments[1])));
        splice->removed = MINIMUM(wanted, splice->removed);
    }
    return array_like_check_length(vm, length - splice->removed + splice->added);
}

Value element_get_slowly(Vm *vm, Object *object, int64_t index)
{
    TRY(vm_poll(vm));
    return object_get_index(vm, object, index);
}

Value element_find_slowly(Vm *vm, Object *object, int64_t index)
{
    TRY(vm_poll(vm));
    if (object->shape == vm->realm->plain_array_shape && index <= MAX_ARRAY_INDEX)
        return object_element(object, index);
    return TRY(object_has_index(vm, object, index)) == VALUE_TRUE ? object_get_index(vm, object, index) : VALUE_EMPTY;
}

Value element_put(Vm *vm, Object *object, int64_t index, Value element)
{
    TRY(vm_poll(vm));
    if (element == VALUE_EMPTY)
        return object_delete(vm, object, key_from_integer(vm, index));
    return object_set_index(vm, object, index, element);
}

// Whether one block of memory can be copied: the target has nothing there yet, so holes may be too.
static bool can_copy_directly(Vm *vm, const Object *target, int64_t to, const Object *source, int64_t from,
                              int64_t count)
{
    if (target == source || !array_is_plain(vm, source) || !array_is_plain(vm, target) ||
        from + count > ((const Array *)source)->length || to + count > MAX_ELEMENTS)
        return false;
    for (int64_t index = to; index < ((const Array *)target)->length; index++) {
        if (target->elements[index] != VALUE_EMPTY)
            return false;
    }
    return source->elements[from + count - 1] != VALUE_EMPTY;
}

Value elements_copy(Vm *vm, Object *target, int64_t to, Object *source, int64_t from, int64_t count)
{
    if (count > 0 && can_copy_directly(vm, target, to, source, from, count)) {
        object_reserve_elements(vm, target, to + count);
        memcpy(target->elements + to, source->elements + from, count * sizeof(Value));
        ((Array *)target)->length = MAXIMUM(((Array *)target)->length, (uint32_t)(to + count));
        cell_barrier(vm, target);
        return VALUE_UNDEFINED;
    }
    for (int64_t index = 0; index < count; index++) {
        Value element = TRY(element_find(vm, source, from + index));
        if (element != VALUE_EMPTY)
            TRY(element_create(vm, target, to + index, element));
    }
    return VALUE_UNDEFINED;
}

// 10.4.2.2 ArrayCreate ( length [ , proto ] )
Value array_create(Vm *vm, int64_t length, Value new_target)
{
    Shape *shape = vm->realm->shapes[REALM_SHAPE_ARRAY];
    if (!value_is_undefined(new_target) && value_as_object(new_target) != vm_intrinsic(vm, INTRINSIC_ARRAY))
        shape = value_as_cell(TRY(shape_from_constructor(vm, &array_class, new_target, INTRINSIC_ARRAY_PROTOTYPE)));
    if (length < 0 || length > UINT32_MAX)
        return throw_range_error(vm, "Invalid array length");
    Array *array = array_new_with_shape(vm, shape, length <= LONGEST_PREALLOCATED ? length : 0);
    array->length = length;
    return value_from_cell(array);
}

// Whether looking for the species would run no script's code and find Array.
static bool has_usual_species(Vm *vm, const Object *array)
{
    const Object *constructor = vm_intrinsic(vm, INTRINSIC_ARRAY);
    if (array->cell.kind != CELL_ARRAY || object_peek(array, KEY(vm, "constructor")) != value_from_cell(constructor) ||
        array->shape->prototype != vm_intrinsic(vm, INTRINSIC_ARRAY_PROTOTYPE))
        return false;
    int32_t slot = shape_find(constructor->shape, vm_symbol(vm, SYMBOL_SPECIES));
    return slot >= 0 && (shape_attributes_at(constructor->shape, slot) & ATTRIBUTE_ACCESSOR) &&
           value_is_builtin(((Accessor *)value_as_cell(constructor->slots[slot]))->getter, builtin_return_this);
}

// 10.4.2.3 ArraySpeciesCreate ( originalArray, length )
Value array_species_create(Vm *vm, Object *original, int64_t length)
{
    if (has_usual_species(vm, original) ||
        TRY(value_is_array_or_proxy_of_one(vm, value_from_cell(original))) == VALUE_FALSE)
        return array_create(vm, length, VALUE_UNDEFINED);
    Value constructor = TRY(object_get(vm, original, KEY(vm, "constructor")));
    if (value_is_constructor(constructor)) {
        const Realm *realm = value_as_cell(TRY(function_realm(vm, value_as_object(constructor))));
        if (realm != vm->realm && value_as_object(constructor) == realm->intrinsics[INTRINSIC_ARRAY])
            constructor = VALUE_UNDEFINED;
    }
    if (value_is_object(constructor)) {
        constructor = TRY(object_get(vm, value_as_object(constructor), vm_symbol(vm, SYMBOL_SPECIES)));
        if (value_is_null(constructor))
            constructor = VALUE_UNDEFINED;
    }
    if (value_is_undefined(constructor))
        return array_create(vm, length, VALUE_UNDEFINED);
    if (!value_is_constructor(constructor))
        return throw_type_error(vm, "object.constructor[Symbol.species] is not a constructor");
    return vm_construct(vm, constructor, constructor, ARGUMENTS(value_from_integer(length)));
}

Value array_construct_result(Vm *vm, Value constructor, Value length)
{
    if (value_is_constructor(constructor) && value_as_object(constructor) != vm_intrinsic(vm, INTRINSIC_ARRAY))
        return vm_construct(vm, constructor, constructor, length != VALUE_EMPTY, &length);
    return array_create(vm, length == VALUE_EMPTY ? 0 : value_as_integer(length), VALUE_UNDEFINED);
}
