// touch.c: reads the holder, the key and the value from each kind of watched instruction.
#include "runtime/profiler/touch.h"

#include "runtime/bytecode/probe.h"
#include "runtime/interpreter/iteration.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/object/array.h"
#include "runtime/profiler/rare.h"

// `key` is that of a keyed access, or a name.
static void record_access(Vm *vm, Frame *frame, FieldSlot *slot, Value base, Value key, Touch touch)
{
    if (!value_is_object(base))
        return;
    touch.holder = value_as_object(base);
    touch.key = key;
    touch.is_item = value_is_number(key);
    double number = touch.is_item ? value_as_number(key) : -1;
    touch.index = number >= 0 && number < NO_ITEM_INDEX ? (uint32_t)number : NO_ITEM_INDEX;
    if (touch.is_item && touch.index == NO_ITEM_INDEX && !touch.writes)
        return;
    touch_record(vm, frame, slot, &touch);
}

static void record_item(Vm *vm, Frame *frame, FieldSlot *slot, Object *holder, uint32_t index, Touch touch)
{
    touch.holder = holder;
    touch.index = index;
    touch.is_item = true;
    touch_record(vm, frame, slot, &touch);
}

static void record_step(Vm *vm, Frame *frame, FieldSlot *slot, const Iteration *iteration, Value value)
{
    if (value_is_int(iteration->next))
        record_item(vm, frame, slot, value_as_object(iteration->iterator), (uint32_t)value_as_int(iteration->next) - 1,
                    (Touch){.value = value, .key = iteration->next, .is_keyed = true});
}

// After `push`, `unshift`, `add` or `set`.
static void record_added(Vm *vm, Frame *frame, FieldSlot *slots, const Instruction *pc)
{
    Value receiver = OPERAND_REGISTER(3);
    if (!value_has_kind(OPERAND_REGISTER(2), CELL_NATIVE_FUNCTION) || !value_is_object(receiver))
        return;
    Object *holder = value_as_object(receiver);
    uint32_t end = value_is_array(receiver) ? value_as_array(receiver)->length : 0;
    for (uint32_t index = 0; index < pc[5]; index++)
        record_item(vm, frame, &slots[index], holder, end >= pc[5] ? end - pc[5] + index : NO_ITEM_INDEX,
                    (Touch){.value = OPERAND_REGISTER(LENGTH_CALL + index), .writes = true});
}

void field_slots_record(Vm *vm, Frame *frame, FieldSlot *slots, Value outcome)
{
    const Instruction *pc = frame->pc;
    Opcode opcode = opcode_at(frame->code, pc);
    Touch built = {.writes = true, .builds = true};
    switch (opcode) {
    case OP_GET_PROPERTY:
    case OP_GET_LENGTH:
        record_access(vm, frame, slots, OPERAND_REGISTER(2), OPERAND_CONSTANT(3), (Touch){.value = outcome});
        break;
    case OP_GET_KEYED:
        record_access(vm, frame, slots, OPERAND_REGISTER(2), OPERAND_REGISTER(3),
                      (Touch){.value = outcome, .is_keyed = true});
        break;
    case OP_SET_PROPERTY ... OP_DEFINE_PROPERTY:
        record_access(vm, frame, slots, OPERAND_REGISTER(1), OPERAND_CONSTANT(2),
                      (Touch){.value = OPERAND_REGISTER(3), .writes = true, .builds = opcode == OP_DEFINE_PROPERTY});
        break;
    case OP_SET_KEYED ... OP_DEFINE_KEYED:
        record_access(
            vm, frame, slots, OPERAND_REGISTER(1), OPERAND_REGISTER(2),
            (Touch){
                .value = OPERAND_REGISTER(3), .is_keyed = true, .writes = true, .builds = opcode == OP_DEFINE_KEYED});
        break;
    case OP_NEW_OBJECT:
        for (uint32_t index = 0; index < pc[4]; index++) {
            const Object *object = value_as_object(outcome);
            built.value = object->slots[index];
            record_access(vm, frame, &slots[index], outcome, shape_key_at(object->shape, index).bits, built);
        }
        break;
    case OP_NEW_ARRAY:
        for (uint32_t index = 0; index < pc[3]; index++) {
            built.value = value_as_object(outcome)->elements[index];
            record_item(vm, frame, &slots[index], value_as_object(outcome), index, built);
        }
        break;
    case OP_APPEND:
        built.value = OPERAND_REGISTER(2);
        record_item(vm, frame, slots, value_as_object(OPERAND_REGISTER(1)),
                    value_as_array(OPERAND_REGISTER(1))->length - 1, built);
        break;
    case OP_ITERATOR_STEP:
        record_step(vm, frame, slots, (const Iteration *)&OPERAND_REGISTER(2), outcome);
        break;
    default:
        record_added(vm, frame, slots, pc);
    }
}
