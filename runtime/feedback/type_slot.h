// type_slot.h: the inline cache of one site in the type profile. This is the hit path, which machine
// code inlines too; all the rest is behind type_slot_miss.
//
// A counter runs down from a budget that the miss path grants. So one decrement both counts a hit
// and tells when to look closer: at a type's first sight, and when a sample is due.
#pragma once

#include <stdio.h>

#include "runtime/object/code.h"
#include "runtime/object/frame.h"
#include "runtime/object/object.h"

typedef enum {
    PRIMITIVE_NUMBER,
    PRIMITIVE_NAN,
    PRIMITIVE_BOOLEAN,
    PRIMITIVE_UNDEFINED,
    PRIMITIVE_NULL,
    PRIMITIVE_STRING, // These three are in the order of their CellKinds.
    PRIMITIVE_SYMBOL,
    PRIMITIVE_BIGINT,
    PRIMITIVE_COUNT,
} Primitive;

typedef struct {
    uint32_t type_id; // Matches Shape.type_id. Zero, with no budget, while it is not in use.
    int32_t budget;
} ObjectCounter;

enum { TYPE_SLOT_OBJECT_COUNTERS = 4 };

typedef struct TypeSlot {
    uint32_t value_register : 31;
    bool saw_double : 1; // A hint for the compiler, which alone tells doubles from integers.
    int32_t primitive_budgets[PRIMITIVE_COUNT];
    ObjectCounter objects[TYPE_SLOT_OBJECT_COUNTERS];
    struct SiteRecord *record; // The miss path's own.
} TypeSlot;

// Records one hit that had no counter, took its counter to -1, or is OBJECT_RARE. It runs no JavaScript, allocates no
// cell, and leaves no budget negative. The frame's `pc` is up to date.
void type_slot_miss(Vm *vm, Frame *frame, TypeSlot *slot, Value value);

// A bit for each Primitive that the site has seen, and that of PRIMITIVE_COUNT if it has seen an object.
unsigned type_slot_seen(const TypeSlot *slot);

// False for the type id of instances or functions, which are never OBJECT_RARE.
bool type_id_may_be_rare(Vm *vm, uint32_t type_id);

// When a Code that has type slots is collected.
void type_slots_free(Vm *vm, Code *code);

// For the compiler to machine code. The strings must be static, and `reason` may be NULL.
void type_profile_note_decision(Vm *vm, const Code *code, uint32_t offset, const char *action, const char *reason);

// For %DebugPrint.
void feedback_print_code(Vm *vm, Code *code, FILE *out);

ALWAYS_INLINE Primitive primitive_of(Value value)
{
    if (value_is_number(value))
        return !value_is_int(value) && isnan(value_as_double(value)) ? PRIMITIVE_NAN : PRIMITIVE_NUMBER;
    if (value_is_cell(value))
        return PRIMITIVE_STRING + (((const Cell *)value_as_cell(value))->kind - CELL_STRING);
    if (value_is_boolean(value))
        return PRIMITIVE_BOOLEAN;
    return value_is_null(value) ? PRIMITIVE_NULL : PRIMITIVE_UNDEFINED;
}

// False if the caller must call type_slot_miss. `value` is never VALUE_EMPTY.
ALWAYS_INLINE bool type_slot_hit(TypeSlot *slot, Value value)
{
    if (value_is_number(value) && !value_is_int(value))
        slot->saw_double = true;
    if (!value_is_object(value))
        return --slot->primitive_budgets[primitive_of(value)] >= 0;
    if (value_as_object(value)->cell.flags & OBJECT_RARE)
        return false;
    uint32_t type_id = value_as_object(value)->shape->type_id;
    for (ObjectCounter *counter = slot->objects; counter < slot->objects + TYPE_SLOT_OBJECT_COUNTERS; counter++) {
        if (counter->type_id == type_id)
            return --counter->budget >= 0;
    }
    return false;
}

// Records the sites of the instruction at `pc`, from `slot` up to `end`.
ALWAYS_INLINE void type_slots_record(Vm *vm, Frame *frame, const Instruction *pc, TypeSlot *slot, const TypeSlot *end)
{
    for (; slot < end; slot++) {
        Value value = frame_registers(frame)[slot->value_register];
        if (UNLIKELY(!type_slot_hit(slot, value))) {
            frame->pc = pc;
            type_slot_miss(vm, frame, slot, value);
        }
    }
}
