#include "runtime/object/descriptor_object.h"

#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/lazy_property.h"

typedef struct {
    PropertyKey key;
    uint8_t bit;
} Field;

static Value field_value(const Descriptor *descriptor, uint8_t bit)
{
    switch (bit) {
    case FIELD_VALUE:
        return descriptor->value;
    case FIELD_GETTER:
        return descriptor->getter;
    case FIELD_SETTER:
        return descriptor->setter;
    default:
        return value_from_bool(descriptor->attributes & bit);
    }
}

// The usual kind, whose shape the realm keeps.
static Object *data_descriptor_object(Vm *vm, Shape *shape, const Descriptor *descriptor)
{
    Object *object = object_new_with_shape(vm, shape, 0);
    object->slots[0] = descriptor->value;
    object->slots[1] = field_value(descriptor, FIELD_WRITABLE);
    object->slots[2] = field_value(descriptor, FIELD_ENUMERABLE);
    object->slots[3] = field_value(descriptor, FIELD_CONFIGURABLE);
    return object;
}

// 6.2.6.4 FromPropertyDescriptor ( Desc )
Value descriptor_to_object(Vm *vm, const Descriptor *descriptor)
{
    bool is_whole_data = descriptor->fields == (FIELD_VALUE | ATTRIBUTES_DEFAULT);
    Shape *shape = vm->realm->shapes[REALM_SHAPE_DATA_DESCRIPTOR];
    if (is_whole_data && shape)
        return value_from_cell(data_descriptor_object(vm, shape, descriptor));

    const Field fields[] = {
        {KEY(vm, "value"), FIELD_VALUE},
        {KEY(vm, "writable"), FIELD_WRITABLE},
        {KEY(vm, "get"), FIELD_GETTER},
        {KEY(vm, "set"), FIELD_SETTER},
        {KEY(vm, "enumerable"), FIELD_ENUMERABLE},
        {KEY(vm, "configurable"), FIELD_CONFIGURABLE},
    };
    Object *object = object_new(vm);
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (descriptor->fields & field->bit)
            object_put(vm, object, field->key, field_value(descriptor, field->bit), ATTRIBUTES_DEFAULT);
    }
    if (is_whole_data)
        CELL_SET(vm, vm->realm, shapes[REALM_SHAPE_DATA_DESCRIPTOR], object->shape);
    return value_from_cell(object);
}

static Value set_field(Vm *vm, Descriptor *descriptor, uint8_t bit, Value value)
{
    descriptor->fields |= bit;
    if (bit == FIELD_VALUE) {
        descriptor->value = value;
    } else if (bit & (FIELD_GETTER | FIELD_SETTER)) {
        if (!value_is_undefined(value) && !value_is_callable(value))
            return throw_type_error(vm, "%s must be a function: %s", bit == FIELD_GETTER ? "Getter" : "Setter",
                                    value_describe(vm, value));
        *(bit == FIELD_GETTER ? &descriptor->getter : &descriptor->setter) = value;
    } else if (value_is_truthy(value)) {
        descriptor->attributes |= bit;
    }
    return VALUE_UNDEFINED;
}

// 6.2.6.5 ToPropertyDescriptor ( Obj )
Value descriptor_from_object(Vm *vm, Value value, Descriptor *descriptor)
{
    *descriptor = (Descriptor){VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_UNDEFINED};
    if (!value_is_object(value))
        return throw_type_error(vm, "Property description must be an object: %s", value_describe(vm, value));
    const Field fields[] = {
        {KEY(vm, "enumerable"), FIELD_ENUMERABLE},
        {KEY(vm, "configurable"), FIELD_CONFIGURABLE},
        {KEY(vm, "value"), FIELD_VALUE},
        {KEY(vm, "writable"), FIELD_WRITABLE},
        {KEY(vm, "get"), FIELD_GETTER},
        {KEY(vm, "set"), FIELD_SETTER},
    };
    Object *object = value_as_object(value);
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (TRY(object_has(vm, object, field->key)) == VALUE_FALSE)
            continue;
        Value part = TRY(object_get(vm, object, field->key));
        TRY(set_field(vm, descriptor, field->bit, part));
    }
    if (descriptor_is_accessor(descriptor) && descriptor_is_data(descriptor))
        return throw_type_error(
            vm, "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute");
    return VALUE_UNDEFINED;
}

Value object_describe_property(Vm *vm, Object *object, PropertyKey key)
{
    Descriptor found;
    if (TRY(object_get_own_property(vm, object, key, &found)) == VALUE_FALSE)
        return VALUE_UNDEFINED;
    TRY(lazy_property_settle(vm, &found));
    return descriptor_to_object(vm, &found);
}
