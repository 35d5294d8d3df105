// lazy_property.h: a data property whose value is computed when it is first wanted, for a host's library.
//
// Until then it is an accessor. Reading it, writing it, or asking for its descriptor turns it into the
// data property that it stands for, so code that wraps or mocks properties cannot tell the difference.
#pragma once

#include "runtime/object/function.h"

// `compute` is called without arguments, and again only if it threw.
Value lazy_property_define(Vm *vm, Object *target, PropertyKey key, Value compute, bool is_enumerable);

// If `found` describes a lazy property, computes it and makes `found` describe the result.
Value lazy_property_settle(Vm *vm, Descriptor *found);
