// field_recall.h: the fingerprint of a touch, which has all that decides whether it is news.
#pragma once

#include "runtime/feedback/field_slot.h"
#include "runtime/object/array.h"

enum {
    FIELD_NEWS_LIMIT = 512, // Past it, a slot has news only of a kind that it never met, and none of plain objects.
    TUPLE_LIMIT = 4,
    CALLER_ROTATION = 17,
};

// A fingerprint is a weighted sum, so that no part waits for another. jit/baseline/emit_recall.c makes the same sum.
#define WEIGHT_OF_SLOT 0xE7037ED1A0B428DBU
#define WEIGHT_OF_MIXING 0xA0761D6478BD642FU
#define WEIGHT_OF_CALLERS 0xD6E8FEB86659FD93U
#define WEIGHT_OF_KEY 0xC2B2AE3D27D4EB4FU
#define FINGERPRINT_SPREAD 0x9E3779B97F4A7C15U

// What a key adds: one of these, an index past KEY_OF_TUPLE_START, or a name's hash past KEY_OF_NAME_START.
enum { KEY_OF_ANY_ITEM = 1, KEY_OF_TUPLE_START = 2 };
#define KEY_OF_NAME_START ((uint64_t)1 << 33)

ALWAYS_INLINE uint64_t field_hash(uint64_t subject, uint64_t detail)
{
    uint64_t hash = subject * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32 ^ detail) * 0xD6E8FEB86659FD93U;
    return (hash ^ hash >> 29) | 1;
}

// The more news a slot has had, the fewer: recursion makes chains without end.
static inline uint8_t field_callers_wanted(const FieldSlot *slot)
{
    if (!slot->mixed_count || slot->news_count >= FIELD_NEWS_LIMIT)
        return 0;
    if (slot->news_count < FIELD_NEWS_LIMIT / 16)
        return FIELD_CALLER_LIMIT;
    return slot->news_count < FIELD_NEWS_LIMIT / 8 ? 2 : 1;
}

ALWAYS_INLINE uint64_t field_add_caller(uint64_t hash, const Instruction *call)
{
    return (hash << CALLER_ROTATION | hash >> (64 - CALLER_ROTATION)) + (uintptr_t)call;
}

// Of the nearest calls.
ALWAYS_INLINE uint64_t field_hash_of_callers(int wanted, const Frame *frame, const InlinedCalls *inlined)
{
    uint64_t hash = 0;
    for (uint32_t index = 0; inlined && index < inlined->count && wanted; index++, wanted--)
        hash = field_add_caller(hash, inlined->calls[index]);
    while (wanted && (frame = frame->caller)) {
        if (frame->code) { // Machine code leaves out the frames of some built-ins.
            hash = field_add_caller(hash, frame->pc);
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
    uint64_t sum = (uintptr_t)slot * WEIGHT_OF_SLOT + slot->mixed_count * WEIGHT_OF_MIXING +
                   ((uint64_t)kind << 32 | holder->shape->type_id);
    if (value_is_int(key)) {
        sum += (field_index_matters(holder) ? (uint64_t)(uint32_t)key + KEY_OF_TUPLE_START : KEY_OF_ANY_ITEM) *
               WEIGHT_OF_KEY;
    } else if (key != VALUE_EMPTY) {
        if (!value_is_string(key) || !string_is_atom(value_as_string(key)))
            return 0;
        // The keys of a hash table share one type.
        bool is_table = shape_has(holder->shape, SHAPE_OWNED) && (int32_t)holder->shape->type_id < 0;
        sum += is_table ? 0 : (KEY_OF_NAME_START + value_as_string(key)->hash) * WEIGHT_OF_KEY;
    }
    return sum + field_hash_of_callers(slot->caller_count, frame, inlined) * WEIGHT_OF_CALLERS;
}

ALWAYS_INLINE uint64_t *field_recent_entry(const FieldSlot *slot, uint64_t fingerprint)
{
    return &slot->recent[fingerprint * FINGERPRINT_SPREAD >> (64 - RECENT_TOUCH_BITS)];
}
