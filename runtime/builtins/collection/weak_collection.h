// weak_collection.h: WeakMap, WeakSet and WeakRef (ECMA-262 24.3, 24.4 and 26.1).
#pragma once

#include "runtime/base/hash_map.h"
#include "runtime/object/object.h"

// Read one with HASH_MAP_FOR_EACH, allocating no cell meanwhile: `key` and `number` are both Values.
typedef struct {
    Object object;
    HashMap entries; // In a WeakSet, each value is undefined.
} WeakCollection;

typedef struct {
    Object object;
    Value target; // Undefined once it has been collected.
} WeakRef;

extern const ObjectClass weak_map_class;
extern const ObjectClass weak_set_class;
extern const ObjectClass weak_ref_class;

// CanBeHeldWeakly.
static inline bool value_can_be_held_weakly(Value value)
{
    return value_is_object(value) ||
           (value_is_symbol(value) && !(value_as_symbol(value)->cell.flags & SYMBOL_IS_REGISTERED));
}
