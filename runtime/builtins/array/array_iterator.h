// array_iterator.h: the iterator of arrays, array-likes and typed arrays (ECMA-262 23.1.5).
#pragma once

#include "runtime/object/object.h"

typedef enum { ITERATE_KEYS, ITERATE_VALUES, ITERATE_ENTRIES } IterationKind;

typedef struct {
    Object object;
    Object *target; // NULL once it has ended.
    int64_t index;  // Of the next element.
    IterationKind kind;
} ArrayIterator;

extern const ObjectClass array_iterator_class;

Object *array_iterator_new(Vm *vm, Object *target, IterationKind kind);
