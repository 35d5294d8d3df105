// field_slot.h: the inline cache of the kinds of value that an instruction reads from, or writes to, a field or an
// element. This is the hit path, which machine code inlines too; all the rest is behind field_slots_record.
//
// It counts nothing. It only tells the profiler when an object holds something new, so that the sites that see the
// object sample it again. Such an object is OBJECT_RARE for a while, and misses at every type slot.
#pragma once

#include "runtime/bytecode/opcodes.h"
#include "runtime/feedback/type_slot.h"

// A kind is a type id, in which NaN is a number like any other. That leaves its id free for these.
enum {
    KIND_NONE = PRIMITIVE_NAN + 1,
    HOLDER_OF_ITEMS = PRIMITIVE_NAN + 1, // Stands for the type id of whatever is indexed, walked or added to.
};

enum { FIELD_SLOT_KINDS = 5, FIELD_CALLER_LIMIT = 4, RECENT_TOUCH_BITS = 14, RECENT_TOUCHES = 1 << RECENT_TOUCH_BITS };

typedef struct FieldSlot {
    uint32_t holder; // The last type id of a holder, and kind of value in it, that will never be news again.
    uint32_t kind;
    uint32_t kinds[FIELD_SLOT_KINDS]; // The first that it met, for the compiler.
    uint32_t mixed_count; // Of the layouts of plain holders in which it met unlike kinds. There it tells callers apart.
    uint32_t news_invocation; // Its function's count of invocations, at its last news.
    uint32_t
        first_holder; // The first type id of a plain holder that it met, and what it has met there. Most meet no other.
    uint64_t first_state;
    uint16_t news_count;
    uint8_t kind_count;
    uint8_t caller_count; // How many it tells apart now.
    bool has_recalled;    // From `recent`. The compiler then looks there in line.
    bool writes;          // Set with `recent`.
    uint64_t *recent; // The profiler's RECENT_TOUCHES fingerprints of touches that were no news. NULL before a miss.
} FieldSlot;

#define FIELD_SLOT_UNUSED ((FieldSlot){.kind = KIND_NONE})

// How many slots a watched instruction has: one for each value that it moves.
static inline uint32_t field_slot_count(Opcode opcode, const Instruction *pc)
{
    return opcode_info[opcode].has_list ? pc[opcode_info[opcode].length - 1] : 1;
}

// The instruction at the frame's `pc` has been done, but `outcome` is not yet in its register. It runs no JavaScript
// and allocates no cell. Calling it for a hit does no harm.
void field_slots_record(Vm *vm, Frame *frame, FieldSlot *slots, Value outcome);

// The calls that machine code has inlined around an instruction, the innermost first. Their frames are not linked.
typedef struct InlinedCalls {
    uint32_t count;
    const Instruction *calls[FIELD_CALLER_LIMIT];
} InlinedCalls;

// A second hit path, for slots that meet many holders or kinds. `key` is that of a keyed access, an iteration's next
// index, or else VALUE_EMPTY. `inlined` may be NULL, and `frame` is that of the function that has those calls.
bool field_slot_recalls(const FieldSlot *slot, const Frame *frame, Value holder, Value key, Value value,
                        const InlinedCalls *inlined);

// For the compiler. Whether the profile shows none of the named fields of such a holder.
bool field_holder_is_ignored(Vm *vm, uint32_t holder);
// Whether this kind in this holder is no news: ever again if the holder is an instance, or else while nothing is mixed.
bool field_slot_knows(Vm *vm, const FieldSlot *slot, uint32_t holder, uint32_t kind);
bool field_holder_is_instance(Vm *vm, uint32_t holder);

// Zero for an object whose shape has no id yet.
ALWAYS_INLINE uint32_t field_kind_of(Value value)
{
    if (value_is_number(value))
        return PRIMITIVE_NUMBER + 1;
    return value_is_object(value) ? value_as_object(value)->shape->type_id : primitive_of(value) + 1;
}

ALWAYS_INLINE bool value_is_rare(Value value)
{
    return value_is_object(value) && (value_as_object(value)->cell.flags & OBJECT_RARE);
}

// False if the caller must call field_slots_record. Whatever is given a rare object becomes rare too.
ALWAYS_INLINE bool field_slot_hit(const FieldSlot *slot, uint32_t holder, Value value, bool writes)
{
    return slot->holder == holder && slot->kind == field_kind_of(value) && !(writes && value_is_rare(value));
}

// The same for a named field of any value.
ALWAYS_INLINE bool field_slot_hit_named(const FieldSlot *slot, Value base, Value value, bool writes)
{
    return !value_is_object(base) || field_slot_hit(slot, value_as_object(base)->shape->type_id, value, writes);
}

// The same for all the values of a literal.
ALWAYS_INLINE bool field_slots_hit_list(const FieldSlot *slots, uint32_t holder, const Value *values, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        if (values[index] == VALUE_EMPTY || !field_slot_hit(&slots[index], holder, values[index], true))
            return false;
    }
    return true;
}
