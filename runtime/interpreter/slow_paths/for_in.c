// ECMA-262 14.7.5.9 EnumerateObjectProperties ( O )
#include "runtime/feedback/cache.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/object/convert.h"

static bool inherits_no_enumerable_keys(Vm *vm, const Object *object)
{
    for (Object *above = object->shape->prototype; above; above = above->shape->prototype) {
        bool is_exotic = shape_has(above->shape, SHAPE_EXOTIC) && above->cell.kind != CELL_ARRAY;
        if (is_exotic || object_element_capacity(above) || shape_has(above->shape, SHAPE_HAS_INDEX_KEYS) ||
            shape_enumerable_keys(vm, above->shape)->cell.size)
            return false;
    }
    return true;
}

// `seen` holds the keys of the objects below, which hide those of the same name. It may be NULL.
static Value add_own_keys(Vm *vm, Object *object, Object *seen, ValueList *result)
{
    ValueList keys = {0};
    TRY(object_own_keys(vm, object, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        Descriptor found;
        if (key_is_symbol(key) || (seen && object_peek_own(seen, key) != VALUE_EMPTY) ||
            TRY(object_get_own_property(vm, object, key, &found)) == VALUE_FALSE)
            continue;
        if (seen)
            object_put(vm, seen, key, VALUE_TRUE, ATTRIBUTES_DEFAULT);
        if (found.attributes & ATTRIBUTE_ENUMERABLE)
            value_list_push(vm, result, key_to_value(vm, key));
    }
    return VALUE_UNDEFINED;
}

static Value collect_keys(Vm *vm, Object *object, bool own_keys_suffice)
{
    ValueList keys = {0};
    Object *seen = own_keys_suffice ? NULL : object_new_of_class(vm, &ordinary_class, NULL);
    if (seen)
        object_own_shape(vm, seen, CHANGE_ADDS);
    for (Value holder = value_from_cell(object); !value_is_null(holder);) {
        TRY(vm_poll(vm));
        TRY(add_own_keys(vm, value_as_object(holder), seen, &keys));
        holder = seen ? TRY(object_get_prototype(vm, value_as_object(holder))) : VALUE_NULL;
    }
    return value_from_cell(value_array_from(vm, keys.items, keys.count));
}

Value execute_for_in_open(Vm *vm, Frame *frame, const Instruction *pc)
{
    KeyIteration *iteration = (KeyIteration *)&OPERAND_REGISTER(1);
    Value subject = OPERAND_REGISTER(2);
    Object *object = value_is_nullish(subject) ? object_new_of_class(vm, &ordinary_class, NULL)
                                               : value_as_object(convert_to_object(vm, subject));
    cache_note_shape(vm, OPERAND_SLOT(3), object->shape);
    bool own_keys_suffice = !object_class(object)->get_prototype && inherits_no_enumerable_keys(vm, object);
    const ValueArray *simple = own_keys_suffice ? object_simple_enumerable_keys(vm, object) : NULL;
    Value keys = simple ? value_from_cell(simple) : TRY(collect_keys(vm, object, own_keys_suffice));
    if (simple && shape_has(object->shape, SHAPE_OWNED))
        object->shape->cell.flags |= SHAPE_PRESENCE_CACHED;
    *iteration = (KeyIteration){value_from_cell(object), keys, value_from_int(0),
                                simple ? value_from_cell(object->shape) : VALUE_UNDEFINED};
    return VALUE_UNDEFINED;
}

Value execute_for_in_step(Vm *vm, Frame *frame, const Instruction *pc)
{
    KeyIteration *iteration = (KeyIteration *)&OPERAND_REGISTER(2);
    Object *object = value_as_object(iteration->object);
    const ValueArray *keys = value_as_cell(iteration->keys);
    while ((uint32_t)iteration->index < keys->cell.size) {
        Value key = keys->items[(uint32_t)iteration->index++];
        // A key that has been deleted meanwhile is skipped.
        if (value_from_cell(object->shape) == iteration->shape || object_class(object)->get_prototype ||
            TRY(object_has(vm, object, key_from_string(vm, value_as_string(key)))) == VALUE_TRUE)
            return key;
    }
    return VALUE_EMPTY;
}
