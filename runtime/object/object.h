// object.h: objects, and the operations on them that ECMA-262 7.3 and 10.1 define.
//
// Named properties lie in `slots`, as the shape says. An array index is an element if it is plain
// data (writable, enumerable, configurable) and not far from the others; otherwise it is a key in
// the shape like any other. Every element that is absent, up to the capacity, is VALUE_EMPTY.
//
// A function here that returns a Value may throw. "A boolean" is VALUE_TRUE or VALUE_FALSE.
#pragma once

#include "runtime/object/shape.h"

enum {
    OBJECT_CALLABLE = 1,
    OBJECT_CONSTRUCTOR = 2,
    OBJECT_SLOTS_OUTSIDE = 4, // In a cell of their own, not after the object.
    OBJECT_RARE = 8,          // The type profile wants every site that meets it to sample it: see field_slot.h.
    OBJECT_CLASS_FLAG = 16,   // This bit and the higher ones are the class's own.
};

struct Object {
    Cell cell; // `size` is the capacity of `elements`, and `small` that of `slots`, up to 255.
    Shape *shape;
    Value *slots;
    Value *elements;
};

typedef struct {
    Cell cell;
    Value getter; // Either may be undefined.
    Value setter;
} Accessor;

enum {
    FIELD_WRITABLE = ATTRIBUTE_WRITABLE,
    FIELD_ENUMERABLE = ATTRIBUTE_ENUMERABLE,
    FIELD_CONFIGURABLE = ATTRIBUTE_CONFIGURABLE,
    FIELD_VALUE = 16,
    FIELD_GETTER = 32,
    FIELD_SETTER = 64,
};

// ECMA-262 6.2.6. `fields` says which parts are present.
typedef struct {
    Value value;
    Value getter;
    Value setter;
    Attributes attributes; // Never ATTRIBUTE_ACCESSOR.
    uint8_t fields;
} Descriptor;

static inline Descriptor descriptor_of_data(Value value, Attributes attributes)
{
    return (Descriptor){value, VALUE_UNDEFINED, VALUE_UNDEFINED, attributes, FIELD_VALUE | ATTRIBUTES_DEFAULT};
}

static inline Descriptor descriptor_of_accessor(Value getter, Value setter, Attributes attributes)
{
    return (Descriptor){VALUE_UNDEFINED, getter, setter, attributes & (ATTRIBUTE_ENUMERABLE | ATTRIBUTE_CONFIGURABLE),
                        FIELD_GETTER | FIELD_SETTER | FIELD_ENUMERABLE | FIELD_CONFIGURABLE};
}

static inline bool descriptor_is_accessor(const Descriptor *descriptor)
{
    return descriptor->fields & (FIELD_GETTER | FIELD_SETTER);
}
static inline bool descriptor_is_data(const Descriptor *descriptor)
{
    return descriptor->fields & (FIELD_VALUE | FIELD_WRITABLE);
}

// The frame of a call to a built-in: see frame.h.
typedef Frame Call;
typedef Value (*NativeCallback)(Vm *vm, const Call *call);

// What a family of objects adds to Object: C fields, and any exotic behaviour. Leave out what is
// ordinary. Each method has the contract of the object_ function of its name.
struct ObjectClass {
    const char *name; // "Map": for messages and previews.
    size_t size;      // Of its struct, which begins with an Object.
    CellKind kind;    // Zero for CELL_OBJECT.
    CellHooks hooks;  // For its own fields: the Object part is traced anyway.

    // Whether the next six are to be asked about a key. It is never given a private one. The answer
    // for a key must be the same for all objects of the class, and true for all indexes or for none.
    bool (*intercepts)(Vm *vm, PropertyKey key);
    Value (*get_own_property)(Vm *vm, Object *object, PropertyKey key, Descriptor *found);
    Value (*try_define)(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor);
    Value (*try_delete)(Vm *vm, Object *object, PropertyKey key);
    // Without these three, the ordinary algorithm runs on top of the three above.
    Value (*has)(Vm *vm, Object *object, PropertyKey key);
    Value (*get)(Vm *vm, Object *object, PropertyKey key, Value receiver);
    Value (*try_set)(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver);

    Value (*own_keys)(Vm *vm, Object *object, ValueList *keys);
    Value (*get_prototype)(Vm *vm, Object *object);
    Value (*try_set_prototype)(Vm *vm, Object *object, Object *prototype);
    Value (*is_extensible)(Vm *vm, Object *object);
    Value (*try_prevent_extensions)(Vm *vm, Object *object);

    // For an object with OBJECT_CALLABLE that is no function: both [[Call]] and [[Construct]].
    NativeCallback call;

    // For a built-in iterator. While its `next` method is still `next`, loops call `step` instead,
    // which gives the next value, or VALUE_EMPTY at the end, and makes no result object.
    NativeCallback next;
    Value (*step)(Vm *vm, Object *iterator);
};

extern const ObjectClass ordinary_class;

ALWAYS_INLINE const ObjectClass *object_class(const Object *object)
{
    return object->shape->class;
}

// The object, if `value` is one of exactly this class, or NULL.
ALWAYS_INLINE void *value_as_instance(Value value, const ObjectClass *class)
{
    return value_is_object(value) && object_class(value_as_object(value)) == class ? value_as_cell(value) : NULL;
}

ALWAYS_INLINE bool value_is_callable(Value value)
{
    return value_is_object(value) && (value_as_object(value)->cell.flags & OBJECT_CALLABLE);
}

ALWAYS_INLINE bool value_is_constructor(Value value)
{
    return value_is_object(value) && (value_as_object(value)->cell.flags & OBJECT_CONSTRUCTOR);
}

// Making objects. The class's fields are zero.

Object *object_new(Vm *vm); // Like `{}`.
void *object_new_of_class(Vm *vm, const ObjectClass *class, Object *prototype);
// The fastest way, given a shared shape. It has room for `slot_capacity` slots, or for the shape's if
// that is more; the caller must fill the shape's slots before anything else sees the object.
void *object_new_with_shape(Vm *vm, Shape *shape, uint32_t slot_capacity);

Accessor *accessor_new(Vm *vm, Value getter, Value setter);

// Adds or replaces an own property with no questions asked: for objects under construction and for
// private keys. It ignores exotic behaviour, extensibility and the old attributes.
void object_put(Vm *vm, Object *object, PropertyKey key, Value value, Attributes attributes);
void object_put_accessor(Vm *vm, Object *object, PropertyKey key, Value getter, Value setter, Attributes attributes);

// The value of an own or inherited data property, or VALUE_EMPTY. These run no JavaScript and
// allocate nothing, so they see no exotic property and none that a function has yet to make.
Value object_peek_own(const Object *object, PropertyKey key);
Value object_peek(const Object *object, PropertyKey key);

// The internal methods. Those named try_ return a boolean, where the others throw V8's TypeError.

Value object_get(Vm *vm, Object *object, PropertyKey key);
Value object_get_with_receiver(Vm *vm, Object *object, PropertyKey key, Value receiver);
Value object_set(Vm *vm, Object *object, PropertyKey key, Value value);
Value object_try_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver);
Value object_has(Vm *vm, Object *object, PropertyKey key);
Value object_has_own(Vm *vm, Object *object, PropertyKey key);
Value object_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found); // A boolean.
Value object_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor);
Value object_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor);
Value object_create_data_property(Vm *vm, Object *object, PropertyKey key, Value value);
Value object_delete(Vm *vm, Object *object, PropertyKey key);
Value object_try_delete(Vm *vm, Object *object, PropertyKey key);
Value object_own_keys(Vm *vm, Object *object, ValueList *keys); // Appends the bits of PropertyKeys.
Value object_get_prototype(Vm *vm, Object *object);             // An object or null.
Value object_try_set_prototype(Vm *vm, Object *object, Object *prototype);
Value object_is_extensible(Vm *vm, Object *object);
Value object_try_prevent_extensions(Vm *vm, Object *object);

// The same for an index up to 2^53, with a fast path for elements.
Value object_get_index(Vm *vm, Object *object, int64_t index);
Value object_set_index(Vm *vm, Object *object, int64_t index, Value value);
Value object_has_index(Vm *vm, Object *object, int64_t index);
Value object_create_index(Vm *vm, Object *object, int64_t index, Value value); // CreateDataPropertyOrThrow.

// The ordinary algorithms, for exotic classes to build on.
Value ordinary_get_own_property(Vm *vm, Object *object, PropertyKey key, Descriptor *found);
Value ordinary_try_define(Vm *vm, Object *object, PropertyKey key, const Descriptor *descriptor);
Value ordinary_try_delete(Vm *vm, Object *object, PropertyKey key);
Value ordinary_try_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver);
Value ordinary_try_prevent_extensions(Vm *vm, Object *object);
Value ordinary_own_keys(Vm *vm, Object *object, ValueList *keys);
// IsCompatiblePropertyDescriptor. `current` is NULL for a property that does not exist.
bool descriptor_is_compatible(Vm *vm, bool extensible, const Descriptor *wanted, const Descriptor *current);

// ECMA-262 7.3.

Value value_get(Vm *vm, Value base, PropertyKey key);        // GetV
Value value_get_method(Vm *vm, Value base, PropertyKey key); // Undefined if there is none.
Value value_invoke(Vm *vm, Value base, PropertyKey key, uint32_t count, const Value *arguments);
Value value_set(Vm *vm, Value base, PropertyKey key, Value value, bool strict); // PutValue
Value object_length(Vm *vm, Object *object);                                    // LengthOfArrayLike
Value object_seal(Vm *vm, Object *object, bool freeze);                         // SetIntegrityLevel: a boolean.
Value object_species_constructor(Vm *vm, Object *object, Object *fallback);
Value object_to_list(Vm *vm, Value array_like, ValueList *list); // CreateListFromArrayLike, up to MAX_ARGUMENTS.
// CopyDataProperties. `excluded` holds the bits of PropertyKeys.
Value object_copy_data_properties(Vm *vm, Object *target, Value source, const Value *excluded, uint32_t excluded_count);

// The enumerable string keys, in order, of an object that has only its shape's properties: no
// elements and nothing exotic. NULL for any other. The array is shared: do not change it.
const ValueArray *object_simple_enumerable_keys(Vm *vm, Object *object);

// Private names. They throw V8's TypeErrors.
Value private_get(Vm *vm, Value base, PropertyKey name);
Value private_set(Vm *vm, Value base, PropertyKey name, Value value);
Value private_define(Vm *vm, Object *object, PropertyKey name, Value value);
