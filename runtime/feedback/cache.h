// cache.h: property access through the slots of a feedback vector.
//
// A slot remembers what to do for each of a few shapes. Past POLYMORPHIC_LIMIT it is megamorphic, and
// its site shares the Vm's one LookupCache with all the others that are.
#pragma once

#include "runtime/feedback/vector.h"
#include "runtime/object/internal.h"

enum { LOOKUP_CACHE_BITS = 11, LOOKUP_CACHE_SIZE = 1 << LOOKUP_CACHE_BITS, LOOKUP_TAG_SHIFT = 3 };
#define LOOKUP_MULTIPLIER 0x9E3779B1U

typedef struct {
    CacheEntry entry;
    Value tag; // The key's bits, plus the CacheUse.
} LookupLine;

typedef struct LookupCache {
    LookupLine lines[LOOKUP_CACHE_SIZE];
} LookupCache;

typedef enum { USE_LOAD, USE_STORE, USE_DEFINE } CacheUse;

ALWAYS_INLINE LookupLine *lookup_cache_line(LookupCache *cache, const Shape *shape, Value tag)
{
    uint32_t hash = (uint32_t)((uintptr_t)shape + (tag << LOOKUP_TAG_SHIFT)) * LOOKUP_MULTIPLIER;
    return &cache->lines[hash >> (32 - LOOKUP_CACHE_BITS)];
}

void lookup_cache_clear(LookupCache *cache);
void property_slot_sweep(Vm *vm, PropertySlot *slot);

// `slot` may be NULL, for the LookupCache alone. A store's result is a boolean.
Value cache_load(Vm *vm, PropertySlot *slot, Value base, PropertyKey key);
Value cache_store(Vm *vm, PropertySlot *slot, Value base, PropertyKey key, Value value, bool strict);
Value cache_define(Vm *vm, PropertySlot *slot, Object *object, PropertyKey key, Value value);

// A load that runs no JavaScript: undefined if there is no such property, null if it is no plain data.
Value cache_peek(Vm *vm, PropertySlot *slot, Object *object, PropertyKey key);

// For private names, which a site does not fix.
Value cache_load_private(Vm *vm, PropertySlot *slot, Value base, PropertyKey name);
Value cache_store_private(Vm *vm, PropertySlot *slot, Value base, PropertyKey name, Value value);
Value cache_define_private(Vm *vm, PropertySlot *slot, Object *object, PropertyKey name, Value value);

// The slot's first entry has the global object or the global lexicals as its holder.
Value cache_load_global(Vm *vm, PropertySlot *slot, PropertyKey name, bool may_be_absent);
Value cache_store_global(Vm *vm, PropertySlot *slot, PropertyKey name, Value value, bool strict);

// Notes a shape for the record alone.
void cache_note_shape(Vm *vm, PropertySlot *slot, Shape *shape);

// The hit paths, for an entry whose shape has matched. VALUE_EMPTY or false: it takes more than this.

ALWAYS_INLINE Value cache_entry_load(const CacheEntry *entry, const Object *object)
{
    if (LIKELY(entry->handler == HANDLER_OWN))
        return object->slots[entry->slot];
    if (entry->handler == HANDLER_INHERITED && validity_holds(entry->validity))
        return entry->holder->slots[entry->slot];
    return entry->handler == HANDLER_ABSENT && validity_holds(entry->validity) ? VALUE_UNDEFINED : VALUE_EMPTY;
}

ALWAYS_INLINE bool cache_entry_store(Vm *vm, const CacheEntry *entry, Object *object, Value value)
{
    if (entry->handler != HANDLER_OWN) {
        if (entry->handler != HANDLER_ADD || entry->slot >= object->cell.small || !validity_holds(entry->validity))
            return false;
        object->shape = entry->next_shape;
    }
    cell_store(vm, object, &object->slots[entry->slot], value);
    return true;
}

// Counts a call whose target is not the slot's first. A function of another realm must not become
// the first, because a hit there skips the change of realm.
void call_slot_count_other(CallSlot *slot, const void *target, bool may_be_first);

ALWAYS_INLINE void call_slot_count_call(CallSlot *slot, const void *target, bool may_be_first)
{
    if (LIKELY(slot->first.target == target))
        slot->first.count++;
    else
        call_slot_count_other(slot, target, may_be_first);
}
