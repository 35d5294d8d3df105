#include "runtime/object/array.h"

#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"
#include "runtime/object/proxy.h"

enum { MOST_INLINE_ELEMENTS = (LARGEST_INLINE_SIZE - sizeof(Array)) / sizeof(Value) };

Array *array_new_with_shape(Vm *vm, Shape *shape, uint32_t capacity)
{
    uint32_t slot_count = shape_slot_count(shape);
    // An odd number of values fills the cell.
    uint32_t inline_count =
        capacity + slot_count <= MOST_INLINE_ELEMENTS ? ((capacity + slot_count) | 1) - slot_count : 0;
    Array *array = cell_allocate(vm, CELL_ARRAY, sizeof(Array) + (slot_count + inline_count) * sizeof(Value));
    Object *object = &array->object;
    object->shape = shape;
    object->cell.small = (uint8_t)slot_count;
    object->slots = (Value *)(array + 1);
    if (inline_count) {
        object->cell.size = inline_count;
        object->elements = object->slots + slot_count;
    } else {
        object_reserve_elements(vm, object, capacity);
    }
    return array;
}

Array *array_new(Vm *vm, uint32_t capacity)
{
    return array_new_with_shape(vm, vm->realm->shapes[REALM_SHAPE_ARRAY], capacity);
}

Array *array_from_values(Vm *vm, const Value *values, uint32_t count)
{
    Array *array = array_new(vm, count);
    for (uint32_t index = 0; index < count; index++)
        array->object.elements[index] = values[index];
    array->length = count;
    return array;
}

void array_append(Vm *vm, Array *array, Value value)
{
    Object *object = &array->object;
    uint32_t index = array->length++;
    if (index == object_element_capacity(object) && index < MAX_ELEMENTS)
        object_reserve_elements(vm, object, index + 1);
    if (LIKELY(index < object_element_capacity(object)))
        cell_store(vm, array, &object->elements[index], value);
    else if (value != VALUE_EMPTY)
        object_add_index(vm, object, index, value, ATTRIBUTES_DEFAULT);
}

void array_truncate(Array *array, uint32_t length)
{
    uint32_t end = MINIMUM(array->length, object_element_capacity(&array->object));
    if (length < end)
        memset(array->object.elements + length, 0, (end - length) * sizeof(Value));
    array->length = length;
}

void array_remove_front(Array *array, uint32_t count)
{
    enum { LONGEST_MOVE = 16 };
    Object *object = &array->object;
    if (!count)
        return;
    uint32_t rest = array->length - count;
    if (rest <= LONGEST_MOVE) {
        memmove(object->elements, object->elements + count, rest * sizeof(Value));
        array_truncate(array, rest);
        return;
    }
    memset(object->elements, 0, count * sizeof(Value));
    object->elements += count;
    object->cell.size -= count;
    array->length = rest;
}

Value value_is_array_or_proxy_of_one(Vm *vm, Value value)
{
    for (const Proxy *proxy; (proxy = value_as_instance(value, &proxy_class)); value = value_from_cell(proxy->target)) {
        if (!proxy->handler)
            return throw_type_error(vm, "Cannot perform 'IsArray' on a proxy that has been revoked");
    }
    return value_from_bool(value_is_array(value));
}

static bool array_intercepts(Vm *vm, PropertyKey key)
{
    return key_is_index(key) || key_equals(key, KEY(vm, "length"));
}

static Descriptor length_descriptor(const Array *array)
{
    return descriptor_of_data(value_from_integer(array->length),
                              array->length_is_read_only ? ATTRIBUTES_NONE : ATTRIBUTE_WRITABLE);
}

static Value array_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found)
{
    if (key_is_index(key))
        return ordinary_get_own_property(vm, object, key, found);
    *found = length_descriptor((Array *)object);
    return VALUE_TRUE;
}

// Removes the index keys from `length` on, as far as they allow. Returns the length that is left.
static uint32_t truncate_index_keys(Vm *vm, Array *array, uint32_t length)
{
    Object *object = &array->object;
    uint32_t slot_count = shape_slot_count(object->shape);
    if (array->length - length < slot_count) { // Popping one element must not look at them all.
        uint32_t end = array->length;
        while (end > length && ordinary_try_delete(vm, object, key_from_index(end - 1)) == VALUE_TRUE)
            end--;
        return end;
    }
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        PropertyKey key = shape_key_at(object->shape, slot);
        if (key_is_index(key) && !(shape_attributes_at(object->shape, slot) & ATTRIBUTE_CONFIGURABLE))
            length = MAXIMUM(length, key_as_index(key) + 1);
    }
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        PropertyKey key = shape_key_at(object->shape, slot);
        if (key_is_index(key) && key_as_index(key) >= length)
            object_remove_slot(vm, object, slot);
    }
    object_compact_slots(vm, object);
    return length;
}

// ECMA-262 10.4.2.4 ArraySetLength ( A, Desc )
static Value array_define_length(Vm *vm, Array *array, Descriptor wanted)
{
    enum { LONGEST_PRESIZED = 1 << 25 };
    uint32_t length = array->length;
    if (wanted.fields & FIELD_VALUE) {
        length = (uint32_t)value_as_int(TRY(convert_to_int32(vm, wanted.value)));
        if (length != value_as_number(TRY(convert_to_number(vm, wanted.value))))
            return throw_range_error(vm, "Invalid array length");
        wanted.value = value_from_integer(length);
    }
    Descriptor current = length_descriptor(array);
    if (!descriptor_is_compatible(vm, true, &wanted, &current))
        return VALUE_FALSE;
    uint32_t reached = length;
    if (shape_has(array->object.shape, SHAPE_HAS_INDEX_KEYS)) {
        if (length < array->length)
            reached = truncate_index_keys(vm, array, length);
    } else if (length > array->length && length <= LONGEST_PRESIZED) {
        object_reserve_elements(vm, &array->object, length);
    }
    array_truncate(array, reached);
    if ((wanted.fields & FIELD_WRITABLE) && !(wanted.attributes & ATTRIBUTE_WRITABLE)) {
        object_own_shape(vm, &array->object, 0);
        array->length_is_read_only = true;
    }
    return value_from_bool(reached == length);
}

static Value array_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor)
{
    Array *array = (Array *)object;
    if (!key_is_index(key))
        return array_define_length(vm, array, *descriptor);
    if (key_as_index(key) >= array->length && array->length_is_read_only)
        return VALUE_FALSE;
    return ordinary_try_define(vm, object, key, descriptor);
}

static Value array_try_delete(Vm *vm, Object *object, PropertyKey key)
{
    return key_is_index(key) ? ordinary_try_delete(vm, object, key) : VALUE_FALSE;
}

static Value array_own_keys(Vm *vm, Object *object, ValueList *keys)
{
    uint32_t start = keys->count;
    TRY(ordinary_own_keys(vm, object, keys));
    keys_insert_after_indexes(vm, keys, start, KEY(vm, "length"));
    return VALUE_UNDEFINED;
}

const ObjectClass array_class = {
    "Array",
    sizeof(Array),
    CELL_ARRAY,
    .intercepts = array_intercepts,
    .get_own_property = array_get_own_property,
    .try_define = array_try_define,
    .try_delete = array_try_delete,
    .own_keys = array_own_keys,
};
