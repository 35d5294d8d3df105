// field_recall.h: the fingerprint of a touch, which has all that decides whether it is news.
#pragma once

#include "runtime/feedback/field_slot.h"
#include "runtime/object/array.h"

enum {
    FIELD_NEWS_LIMIT = 512, // Past it, a slot has news only of a kind that it never met, and none of plain objects.
    TUPLE_LIMIT = 4,
};

ALWAYS_INLINE uint64_t field_hash(uint64_t subject, uint64_t detail)
{
    uint64_t hash = subject * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32 ^ detail) * 0xD6E8FEB86659FD93U;
    return (hash ^ hash >> 29) | 1;
}

// Of the nearest calls. The more news a slot has had, the fewer: recursion makes chains without end.
ALWAYS_INLINE uint64_t field_hash_of_callers(const FieldSlot *slot, const Frame *frame, const InlinedCalls *inlined)
{
    int wanted = slot->news_count < FIELD_NEWS_LIMIT / 16 ? FIELD_CALLER_LIMIT
                                                          : (slot->news_count < FIELD_NEWS_LIMIT / 8 ? 2 : 1);
    uint64_t hash = 0;
    for (uint32_t index = 0; inlined && index < inlined->count && wanted; index++, wanted--)
        hash = (hash << 17 | hash >> 47) + (uintptr_t)inlined->calls[index];
    while (wanted && (frame = frame->caller)) {
        if (frame->code) { // Machine code leaves out the frames of some built-ins.
            hash = (hash << 17 | hash >> 47) + (uintptr_t)frame->pc;
            wanted--;
        }
    }
    return hash;
}

// Whether each index has a type of its own, as the holder may be a tuple.
ALWAYS_INLINE bool field_index_matters(const Object *holder)
{
    return holder->cell.kind == CELL_ARRAY && ((const Array *)holder)->length <= TUPLE_LIMIT;
}

// Zero if it has none. The arguments are those of field_slot_recalls.
ALWAYS_INLINE uint64_t field_fingerprint(const FieldSlot *slot, const Frame *frame, const Object *holder, Value key,
                                         Value value, const InlinedCalls *inlined)
{
    uint32_t kind = field_kind_of(value);
    if (!kind || !holder->shape->type_id)
        return 0;
    uint64_t subject = (uintptr_t)slot ^ (uint64_t)slot->mixed_count << 48;
    if (slot->mixed_count && slot->news_count < FIELD_NEWS_LIMIT)
        subject += field_hash_of_callers(slot, frame, inlined) * 0xD6E8FEB86659FD93U;
    if (value_is_int(key)) {
        subject += (field_index_matters(holder) ? (uint64_t)(uint32_t)key + 2 : 1) * 0xC2B2AE3D27D4EB4FU;
    } else if (key != VALUE_EMPTY) {
        if (!value_is_string(key) || !string_is_atom(value_as_string(key)))
            return 0;
        // The keys of a hash table share one type.
        bool is_table = shape_has(holder->shape, SHAPE_OWNED) && (int32_t)holder->shape->type_id < 0;
        subject += is_table ? 0 : ((uint64_t)value_as_string(key)->hash << 32 | 3) * 0xA0761D6478BD642FU;
    }
    return field_hash(subject, (uint64_t)holder->shape->type_id << 32 | kind);
}

ALWAYS_INLINE uint64_t *field_recent_entry(const FieldSlot *slot, uint64_t fingerprint)
{
    return &slot->recent[(fingerprint >> 32) % RECENT_TOUCHES];
}
