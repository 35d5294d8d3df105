// Part of interpreter_run: the handlers of instructions whose fields are watched (field_slot.h). Each does its
// instruction, and then checks the slots in `fields` before it writes its result, which may replace the holder.

#define RECORD_UNLESS(hits)                                \
    do {                                                   \
        if (UNLIKELY(!(hits))) {                           \
            frame->pc = pc;                                \
            field_slots_record(vm, frame, fields, result); \
        }                                                  \
    } while (0)

watch_GET_LENGTH:
    if (LIKELY(value_is_array(R(2)) || !value_is_object(R(2))))
        goto handle_GET_LENGTH;
    EXECUTE(get_length);
    RECORD_UNLESS(field_slot_hit_named(fields, R(2), result, false));
    PRODUCE(GET_LENGTH, result);

watch_GET_PROPERTY : {
    Value base = R(2);
    PropertySlot *slot = SLOT(PropertySlot, 4);
    if (LIKELY(hits_first_entry(slot, base) && slot->first.handler == HANDLER_OWN)) {
        result = value_as_object(base)->slots[slot->first.slot];
        RECORD_UNLESS(field_slot_hit(fields, slot->first.shape->type_id, result, false));
    } else {
        CHECKED(cache_load(vm, slot, base, OPERAND_KEY(3)));
        RECORD_UNLESS(field_slot_hit_named(fields, R(2), result, false));
    }
    PRODUCE(GET_PROPERTY, result);
}

#define WATCHED_STORE(name, executor)                                                                              \
    watch_##name:                                                                                                  \
    {                                                                                                              \
        const PropertySlot *slot = SLOT(PropertySlot, 4);                                                          \
        if (UNLIKELY(!hits_first_entry(slot, R(1)) ||                                                              \
                     !cache_entry_store(vm, &slot->first, value_as_object(R(1)), R(3))))                           \
            EXECUTE(executor);                                                                                     \
        RECORD_UNLESS(field_slot_hit_named(fields, R(1), R(3), true));                                             \
        NEXT(name);                                                                                                \
    }

    WATCHED_STORE(SET_PROPERTY, set_property)
    WATCHED_STORE(DEFINE_PROPERTY, define_property)

watch_GET_KEYED:
    if (!value_is_object(R(2)) || value_has_kind(R(2), CELL_TYPED_ARRAY))
        goto handle_GET_KEYED;
    result = value_is_int(R(3)) ? object_element(value_as_object(R(2)), (uint32_t)R(3)) : VALUE_EMPTY;
    if (LIKELY(result != VALUE_EMPTY))
        HINT(4, ACCESS_ELEMENT);
    else
        CHECKED(keyed_load(vm, SLOT(HintSlot, 4), R(2), R(3)));
    RECORD_UNLESS(value_is_int(R(3)) && field_slot_hit(fields, HOLDER_OF_ITEMS, result, false));
    PRODUCE(GET_KEYED, result);

watch_SET_KEYED : {
    if (!value_is_object(R(1)) || value_has_kind(R(1), CELL_TYPED_ARRAY))
        goto handle_SET_KEYED;
    Object *object = value_as_object(R(1));
    if (LIKELY(value_is_int(R(2)) && object_element(object, (uint32_t)R(2)) != VALUE_EMPTY)) {
        HINT(4, ACCESS_ELEMENT);
        cell_store(vm, object, &object->elements[(uint32_t)R(2)], R(3));
    } else {
        EXECUTE(set_keyed);
    }
    RECORD_UNLESS(value_is_int(R(2)) && field_slot_hit(fields, HOLDER_OF_ITEMS, R(3), true));
    NEXT(SET_KEYED);
}

watch_DEFINE_KEYED:
    EXECUTE(define_keyed);
    RECORD_UNLESS(false);
    NEXT(DEFINE_KEYED);

watch_APPEND:
    EXECUTE(append);
    RECORD_UNLESS(false);
    NEXT(APPEND);

watch_NEW_OBJECT:
    EXECUTE(new_object);
    RECORD_UNLESS(field_slots_hit_list(fields, value_as_object(result)->shape->type_id, value_as_object(result)->slots,
                                       pc[4]));
    R(1) = result;
    ADVANCE(LENGTH_NEW_OBJECT + pc[4]);

watch_NEW_ARRAY:
    EXECUTE(new_array);
    RECORD_UNLESS(field_slots_hit_list(fields, HOLDER_OF_ITEMS, value_as_object(result)->elements, pc[3]));
    R(1) = result;
    ADVANCE(LENGTH_NEW_ARRAY + pc[3]);

watch_CALL_METHOD:
    if (!value_has_kind(R(2), CELL_NATIVE_FUNCTION))
        goto handle_CALL_METHOD;
    EXECUTE(call);
    RECORD_UNLESS(pc[5] == 1 && field_slot_hit(fields, HOLDER_OF_ITEMS, R(LENGTH_CALL), true));
    R(1) = result;
    ADVANCE(LENGTH_CALL + pc[5]);

watch_ITERATOR_STEP:
    if (EXECUTE(iterator_step) == VALUE_EMPTY)
        ADVANCE(OPERAND_INT(3));
    RECORD_UNLESS(field_slot_hit(fields, HOLDER_OF_ITEMS, result, false));
    PRODUCE(ITERATOR_STEP, result);
