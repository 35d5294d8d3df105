#include "runtime/object/arguments.h"

#include "runtime/object/internal.h"

enum { LENGTH_SLOT, CALLEE_SLOT, ITERATOR_SLOT, ARGUMENTS_SLOT_COUNT };

// An aliased argument is never an element. Until a script redefines or lists it, it is not in the
// shape either, and has the default attributes.
typedef struct {
    Object object;
    Context *context;
    ValueArray *aliases; // Its own copy, since an alias can be broken.
} MappedArguments;

const ObjectClass arguments_class = {"Arguments", sizeof(Object)};

Object *arguments_new(Vm *vm, Object *callee, uint32_t count, const Value *values)
{
    Realm *realm = vm->realm;
    Value thrower = value_from_cell(realm->intrinsics[INTRINSIC_THROW_TYPE_ERROR]);
    Value callee_value = value_from_cell(callee ? (void *)callee : accessor_new(vm, thrower, thrower));
    Object *object =
        cell_allocate(vm, CELL_OBJECT, sizeof(Object) + (ARGUMENTS_SLOT_COUNT + (size_t)count) * sizeof(Value));
    object->shape = realm->shapes[callee ? REALM_SHAPE_SLOPPY_ARGUMENTS : REALM_SHAPE_STRICT_ARGUMENTS];
    object->cell.small = ARGUMENTS_SLOT_COUNT;
    object->cell.size = count;
    object->slots = (Value *)(object + 1);
    object->slots[LENGTH_SLOT] = value_from_int((int32_t)count);
    object->slots[CALLEE_SLOT] = callee_value;
    object->slots[ITERATOR_SLOT] = value_from_cell(realm->intrinsics[INTRINSIC_ARRAY_VALUES]);
    object->elements = object->slots + ARGUMENTS_SLOT_COUNT;
    for (uint32_t index = 0; index < count; index++)
        object->elements[index] = values[index];
    return object;
}

Object *arguments_map(Vm *vm, const Object *unmapped, Context *context, const ValueArray *slots)
{
    Shape *shape = shape_root(vm, &mapped_arguments_class, unmapped->shape->prototype, NULL);
    for (uint32_t slot = 0; slot < ARGUMENTS_SLOT_COUNT; slot++)
        shape = shape_with_property(vm, shape, shape_key_at(unmapped->shape, slot),
                                    shape_attributes_at(unmapped->shape, slot));
    uint32_t count = object_element_capacity(unmapped);
    MappedArguments *mapped = object_new_with_shape(vm, shape, 0);
    memcpy(mapped->object.slots, unmapped->slots, ARGUMENTS_SLOT_COUNT * sizeof(Value));
    mapped->context = context;
    mapped->aliases = value_array_from(vm, slots->items, MINIMUM(count, slots->cell.size));
    object_reserve_elements(vm, &mapped->object, count);
    for (uint32_t index = 0; index < count; index++) {
        if (index >= slots->cell.size || slots->items[index] == VALUE_EMPTY)
            mapped->object.elements[index] = unmapped->elements[index];
    }
    return &mapped->object;
}

// The variable that an index stands for, or NULL.
static Value *aliased_variable(Object *object, PropertyKey key)
{
    const MappedArguments *mapped = (MappedArguments *)object;
    uint32_t index = key_as_index(key);
    if (index >= mapped->aliases->cell.size || mapped->aliases->items[index] == VALUE_EMPTY)
        return NULL;
    return &mapped->context->slots[value_as_int(mapped->aliases->items[index])];
}

static void break_alias(Object *object, PropertyKey key)
{
    ((MappedArguments *)object)->aliases->items[key_as_index(key)] = VALUE_EMPTY;
}

// Gives an aliased index a property that holds the variable's value, for the ordinary algorithms to see.
static void copy_into_shape(Vm *vm, Object *object, PropertyKey key, Value value)
{
    int32_t slot = shape_find(object->shape, key);
    if (slot < 0)
        object_add_slot(vm, object, key, value, ATTRIBUTES_DEFAULT);
    else
        cell_store(vm, object, &object->slots[slot], value);
}

static bool mapped_intercepts(Vm *vm, PropertyKey key)
{
    return key_is_index(key);
}

static Value mapped_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found)
{
    Value exists = ordinary_get_own_property(vm, object, key, found);
    const Value *variable = aliased_variable(object, key);
    if (!variable)
        return exists;
    *found = descriptor_of_data(*variable, exists == VALUE_TRUE ? found->attributes : ATTRIBUTES_DEFAULT);
    return VALUE_TRUE;
}

static Value mapped_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor)
{
    Value *variable = aliased_variable(object, key);
    if (!variable)
        return ordinary_try_define(vm, object, key, descriptor);
    if (descriptor->fields != FIELD_VALUE) {
        copy_into_shape(vm, object, key, *variable);
        if (ordinary_try_define(vm, object, key, descriptor) == VALUE_FALSE)
            return VALUE_FALSE;
    }
    if (descriptor->fields & FIELD_VALUE)
        cell_store(vm, ((MappedArguments *)object)->context, variable, descriptor->value);
    if (descriptor_is_accessor(descriptor) || (descriptor->fields & ~descriptor->attributes & FIELD_WRITABLE))
        break_alias(object, key);
    return VALUE_TRUE;
}

static Value mapped_try_delete(Vm *vm, Object *object, PropertyKey key)
{
    Value deleted = ordinary_try_delete(vm, object, key);
    if (deleted == VALUE_TRUE && aliased_variable(object, key))
        break_alias(object, key);
    return deleted;
}

static Value mapped_own_keys(Vm *vm, Object *object, ValueList *keys)
{
    for (uint32_t index = 0; index < ((MappedArguments *)object)->aliases->cell.size; index++) {
        const Value *variable = aliased_variable(object, key_from_index(index));
        if (variable)
            copy_into_shape(vm, object, key_from_index(index), *variable);
    }
    return ordinary_own_keys(vm, object, keys);
}

static void mapped_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((MappedArguments *)cell)->context);
    trace_cell(vm, ((MappedArguments *)cell)->aliases);
}

const ObjectClass mapped_arguments_class = {
    "Arguments",
    sizeof(MappedArguments),
    .hooks = {mapped_trace},
    .intercepts = mapped_intercepts,
    .get_own_property = mapped_get_own_property,
    .try_define = mapped_try_define,
    .try_delete = mapped_try_delete,
    .own_keys = mapped_own_keys,
};
