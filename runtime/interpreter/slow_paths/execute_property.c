#include "runtime/feedback/cache.h"
#include "runtime/feedback/keyed_access.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/object/operators.h"

Value execute_get_property(Vm *vm, Frame *frame, const Instruction *pc)
{
    return cache_load(vm, OPERAND_SLOT(4), OPERAND_REGISTER(2), OPERAND_KEY(3));
}

Value execute_get_length(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value base = OPERAND_REGISTER(2);
    PropertySlot *slot = OPERAND_SLOT(4);
    slot->lengths |= value_is_array(base)    ? LENGTH_OF_ARRAY
                     : value_is_string(base) ? LENGTH_OF_STRING
                                             : LENGTH_OF_OTHER;
    return cache_load(vm, slot, base, OPERAND_KEY(3));
}

Value execute_set_property(Vm *vm, Frame *frame, const Instruction *pc)
{
    return cache_store(vm, OPERAND_SLOT(4), OPERAND_REGISTER(1), OPERAND_KEY(2), OPERAND_REGISTER(3),
                       frame->code->is_strict);
}

Value execute_define_property(Vm *vm, Frame *frame, const Instruction *pc)
{
    return cache_define(vm, OPERAND_SLOT(4), value_as_object(OPERAND_REGISTER(1)), OPERAND_KEY(2), OPERAND_REGISTER(3));
}

Value execute_get_keyed(Vm *vm, Frame *frame, const Instruction *pc)
{
    return keyed_load(vm, OPERAND_SLOT(4), OPERAND_REGISTER(2), OPERAND_REGISTER(3));
}

Value execute_set_keyed(Vm *vm, Frame *frame, const Instruction *pc)
{
    return keyed_store(vm, OPERAND_SLOT(4), OPERAND_REGISTER(1), OPERAND_REGISTER(2), OPERAND_REGISTER(3),
                       frame->code->is_strict);
}

Value execute_define_keyed(Vm *vm, Frame *frame, const Instruction *pc)
{
    return keyed_define(vm, OPERAND_SLOT(4), value_as_object(OPERAND_REGISTER(1)), OPERAND_REGISTER(2),
                        OPERAND_REGISTER(3));
}

Value execute_get_private(Vm *vm, Frame *frame, const Instruction *pc)
{
    return cache_load_private(vm, OPERAND_SLOT(4), OPERAND_REGISTER(2), value_as_key(OPERAND_REGISTER(3)));
}

Value execute_set_private(Vm *vm, Frame *frame, const Instruction *pc)
{
    return cache_store_private(vm, OPERAND_SLOT(4), OPERAND_REGISTER(1), value_as_key(OPERAND_REGISTER(2)),
                               OPERAND_REGISTER(3));
}

Value execute_define_private(Vm *vm, Frame *frame, const Instruction *pc)
{
    return cache_define_private(vm, OPERAND_SLOT(4), value_as_object(OPERAND_REGISTER(1)),
                                value_as_key(OPERAND_REGISTER(2)), OPERAND_REGISTER(3));
}

Value execute_has_property(Vm *vm, Frame *frame, const Instruction *pc)
{
    return operate_in(vm, OPERAND_REGISTER(2), OPERAND_REGISTER(3));
}

// Whether `prototype` is above `object`, or VALUE_EMPTY if a proxy must be asked.
static Value find_in_chain(const Object *object, const Object *prototype)
{
    while (object->shape->prototype && object->shape->prototype != prototype)
        object = object->shape->prototype;
    if (object->shape->prototype)
        return VALUE_TRUE;
    return object_class(object)->get_prototype ? VALUE_EMPTY : VALUE_FALSE;
}

// The slot caches the lookup of Symbol.hasInstance.
Value execute_instance_of(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value value = OPERAND_REGISTER(2);
    Value constructor = OPERAND_REGISTER(3);
    if (!value_is_callable(constructor))
        return operate_instance_of(vm, value, constructor);
    Object *function = value_as_object(constructor);
    function_materialize(vm, function);
    const Shape *shape = function->shape;
    bool is_usual = value_is_builtin(cache_peek(vm, OPERAND_SLOT(4), function, vm_symbol(vm, SYMBOL_HAS_INSTANCE)),
                                     function_has_instance) &&
                    shape_slot_count(shape) > FUNCTION_PROTOTYPE_SLOT &&
                    key_equals(shape_key_at(shape, FUNCTION_PROTOTYPE_SLOT), KEY(vm, "prototype")) &&
                    value_is_object(function->slots[FUNCTION_PROTOTYPE_SLOT]) && !value_as_bound_function(constructor);
    if (is_usual && !value_is_object(value))
        return VALUE_FALSE;
    Value found = is_usual
                      ? find_in_chain(value_as_object(value), value_as_object(function->slots[FUNCTION_PROTOTYPE_SLOT]))
                      : VALUE_EMPTY;
    return found != VALUE_EMPTY ? found : operate_instance_of(vm, value, constructor);
}

Value execute_new_object(Vm *vm, Frame *frame, const Instruction *pc)
{
    uint32_t count = pc[4];
    *(HintSlot *)OPERAND_SLOT(3) = CREATED_ONE;
    Object *object = ordinary_object_new(vm, value_as_cell(OPERAND_CONSTANT(2)), literal_slot_capacity(count));
    for (uint32_t index = 0; index < count; index++)
        object->slots[index] = OPERAND_REGISTER(LENGTH_NEW_OBJECT + index);
    return value_from_cell(object);
}

Value execute_new_array(Vm *vm, Frame *frame, const Instruction *pc)
{
    uint32_t count = pc[3];
    *(HintSlot *)OPERAND_SLOT(2) = CREATED_ONE;
    Array *array = array_new(vm, literal_element_capacity(count));
    for (uint32_t index = 0; index < count; index++)
        array->object.elements[index] = OPERAND_REGISTER(LENGTH_NEW_ARRAY + index);
    array->length = count;
    return value_from_cell(array);
}

Value execute_append(Vm *vm, Frame *frame, const Instruction *pc)
{
    array_append(vm, value_as_array(OPERAND_REGISTER(1)), OPERAND_REGISTER(2));
    return VALUE_UNDEFINED;
}

Value execute_new_closure(Vm *vm, Frame *frame, const Instruction *pc)
{
    HintSlot *hints = OPERAND_SLOT(4);
    *hints = *hints ? CREATED_ONE | CREATED_MANY : CREATED_ONE;
    return value_from_cell(closure_new(vm, value_as_cell(OPERAND_CONSTANT(3)), value_as_cell(OPERAND_REGISTER(2))));
}
