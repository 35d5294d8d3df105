// shape.h: which property of an object lives in which slot.
//
// Objects that gain the same keys in the same order share a Shape, so an inline cache can replace a
// lookup with one pointer comparison. That is sound because:
//   - A shape fixes the class, the prototype and each key's slot and attributes, never the values.
//   - A shared shape never changes. Adding a property moves the object to a child shape.
//   - A prototype, or an object used as a hash table, owns its shape, which grows in place. Once a
//     cache relies on an owned shape, a change that would mislead it gives the object a new one.
//   - What a cache knows of the objects further up the chain is guarded by a Validity.
#pragma once

#include "runtime/object/key.h"

typedef uint8_t Attributes;
enum {
    ATTRIBUTE_WRITABLE = 1,
    ATTRIBUTE_ENUMERABLE = 2,
    ATTRIBUTE_CONFIGURABLE = 4,
    ATTRIBUTE_ACCESSOR = 8, // The slot holds an Accessor.

    ATTRIBUTES_NONE = 0,
    ATTRIBUTES_DEFAULT = ATTRIBUTE_WRITABLE | ATTRIBUTE_ENUMERABLE | ATTRIBUTE_CONFIGURABLE,
    ATTRIBUTES_BUILTIN = ATTRIBUTE_WRITABLE | ATTRIBUTE_CONFIGURABLE,
};

// Keys in the order of their slots, with a hash index once there are many. A chain of shared shapes
// uses one table, each shape seeing only its first `count` keys.
typedef struct {
    Cell cell; // `size` is the capacity.
    uint32_t count;
    uint32_t removed_count; // A removed key is zero.
    Attributes *attributes;
    uint32_t *buckets; // Slot numbers plus one; twice the capacity. NULL in a small table.
    PropertyKey keys[];
} PropertyTable;

// Stays valid while no object from one prototype upwards gains, loses or reconfigures a property,
// or changes its own prototype.
typedef struct Validity {
    Cell cell;                        // `flags` is non-zero while it is valid.
    struct Validity *first_dependent; // Those of the prototypes just below. Weak.
    struct Validity *next_sibling;
} Validity;

ALWAYS_INLINE bool validity_holds(const Validity *validity)
{
    return validity->cell.flags;
}

enum {
    SHAPE_OWNED = 1,
    SHAPE_OF_PROTOTYPE = 2, // Implies owned.
    SHAPE_NOT_EXTENSIBLE = 4,
    SHAPE_HAS_INDEX_KEYS = 8,   // Some array index is a key here, instead of being an element.
    SHAPE_EXOTIC = 16,          // The class intercepts some keys.
    SHAPE_LAZY_FUNCTION = 32,   // `length`, `name` and `prototype` have not been made yet.
    SHAPE_PRESENCE_CACHED = 64, // A cache relies on where a key is.
    SHAPE_ABSENCE_CACHED = 128, // A cache relies on a key not being here.
};

// A place in a script, which outlives the script.
typedef struct {
    uint32_t script_id; // Zero: in no script.
    uint32_t offset;
} SourceLocation;

struct Shape {
    Cell cell;        // `size` is the number of slots, and `flags` the SHAPE_ bits.
    uint32_t type_id; // The type profile's own: zero in a new shape, and after an owned one changes.
    Attributes last_attributes;
    const ObjectClass *class;
    Object *prototype;
    Object *constructor;  // The function that `new` was applied to, if it is a script's.
    PropertyTable *table; // NULL if there are no slots.
    Shape *parent;        // Of a shared shape.
    union {
        Shape *last_child;  // Of a shared shape: the latest transition.
        Validity *validity; // Of a prototype: for the chain that starts with it.
    };
    ValueArray *for_in_keys; // Its enumerable string keys, once a loop has asked.
    SourceLocation origin;   // Where it was first built.
};

ALWAYS_INLINE uint32_t shape_slot_count(const Shape *shape)
{
    return shape->cell.size;
}
ALWAYS_INLINE bool shape_has(const Shape *shape, uint8_t flags)
{
    return shape->cell.flags & flags;
}

// The key's bits are zero where a property was removed.
ALWAYS_INLINE PropertyKey shape_key_at(const Shape *shape, uint32_t slot)
{
    return shape->table->keys[slot];
}
ALWAYS_INLINE Attributes shape_attributes_at(const Shape *shape, uint32_t slot)
{
    return shape->table->attributes[slot];
}

ALWAYS_INLINE uint32_t key_hash(PropertyKey key)
{
    return (uint32_t)((key.bits * 0x9E3779B97F4A7C15U) >> 32);
}

// The key's slot, or -1.
static inline int32_t shape_find(const Shape *shape, PropertyKey key)
{
    const PropertyTable *table = shape->table;
    uint32_t count = shape_slot_count(shape);
    if (!count || !table->buckets) {
        for (uint32_t slot = 0; slot < count; slot++) {
            if (key_equals(table->keys[slot], key))
                return (int32_t)slot;
        }
        return -1;
    }
    uint32_t mask = table->cell.size * 2 - 1;
    for (uint32_t index = key_hash(key); table->buckets[index & mask]; index++) {
        uint32_t slot = table->buckets[index & mask] - 1;
        if (key_equals(table->keys[slot], key))
            return slot < count ? (int32_t)slot : -1;
    }
    return -1;
}

enum { SHARED_SHAPE_MAX_SLOTS = 250 };

// The shared shape without properties. `prototype` and `constructor` may be NULL.
Shape *shape_root(Vm *vm, const ObjectClass *class, Object *prototype, Object *constructor);

// The shared shape an object moves to when it gains `key`, which it must not have and which must be
// no index. May collect; never runs JavaScript.
Shape *shape_with_property(Vm *vm, Shape *parent, PropertyKey key, Attributes attributes);

// Gives an object the kind of shape that prototypes have. Whatever makes it one calls this.
void object_become_prototype(Vm *vm, Object *object);

// Guards the chain that starts with `prototype`, which may be NULL.
Validity *prototype_validity(Vm *vm, Object *prototype);
