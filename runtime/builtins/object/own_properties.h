// own_properties.h: walks over an object's own properties, for Object.keys, JSON and their kin.
#pragma once

#include "runtime/object/object.h"

// The keys are fixed when the walk starts. Scripts may change the object between two steps.
typedef struct {
    Object *object;
    const Value *keys; // The bits of PropertyKeys.
    uint32_t count;
    bool is_simple; // The keys came from the shape: all are strings, and were enumerable.
} OwnProperties;

// Lists at least the enumerable keys. Symbols are among them only if asked for.
Value own_properties_start(Vm *vm, OwnProperties *walk, Object *object, bool with_symbols);

// The same, and then drops the keys that are not enumerable now. They are strings or indexes.
Value own_properties_start_enumerable(Vm *vm, OwnProperties *walk, Object *object);

// The value for the key at `index`, if it is enumerable data in the slot of that number, as it mostly
// is. Otherwise VALUE_EMPTY.
ALWAYS_INLINE Value own_properties_peek(const OwnProperties *walk, uint32_t index)
{
    const Shape *shape = walk->object->shape;
    if (!walk->is_simple || index >= shape_slot_count(shape) || shape_key_at(shape, index).bits != walk->keys[index])
        return VALUE_EMPTY;
    Attributes kind = shape_attributes_at(shape, index) & (ATTRIBUTE_ENUMERABLE | ATTRIBUTE_ACCESSOR);
    return kind == ATTRIBUTE_ENUMERABLE ? walk->object->slots[index] : VALUE_EMPTY;
}

// The value for the key at `index`, or VALUE_EMPTY if that is no enumerable own property now.
Value own_properties_get(Vm *vm, const OwnProperties *walk, uint32_t index);

// A boolean.
Value object_has_own_enumerable(Vm *vm, Object *object, PropertyKey key);

enum { KEYS_STRINGS = 1, KEYS_SYMBOLS = 2 };

// An array of the own keys of those kinds, enumerable or not.
Value own_keys_array(Vm *vm, Object *object, int kinds);
