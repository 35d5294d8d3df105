// touch.h: what a watched instruction has done to a field or an element.
#pragma once

#include "runtime/feedback/field_slot.h"

// One value that was read or written.
typedef struct {
    Object *holder;
    Value value;
    Value key;      // A name, or else what field_slot_recalls is given.
    uint32_t index; // Of an item, where it is known.
    bool is_item;
    bool is_keyed; // The instruction does not fix the key.
    bool writes;
    bool builds; // The holder is a literal in the making.
} Touch;

// fields.c. Passes it on if it is news.
void touch_record(Vm *vm, Frame *frame, FieldSlot *slot, const Touch *touch);
