// descriptor_object.h: property descriptors to and from the objects that scripts see (ECMA-262 6.2.6).
#pragma once

#include "runtime/object/object.h"

Value descriptor_to_object(Vm *vm, const Descriptor *descriptor);          // FromPropertyDescriptor
Value descriptor_from_object(Vm *vm, Value value, Descriptor *descriptor); // ToPropertyDescriptor

// The descriptor of an own property as an object, or undefined.
Value object_describe_property(Vm *vm, Object *object, PropertyKey key);
