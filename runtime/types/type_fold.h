// type_fold.h: a union's members as a person would list them.
//
// The document keeps every class and every set of keys apart, because that merges exactly. Folding is for display:
//   - classes with a common base other than Object become that base;
//   - objects that share most of their keys become one, whose other fields are optional;
//   - objects become part of a record that covers their values, or a record if they have only their values in common;
//   - an array that stayed a tuple, and a function, are left as they are.
#pragma once

#include "runtime/types/type_table.h"

typedef struct {
    const Type *type;
    const Type *required; // For an object: the fields that were always there. The others are optional.
} FoldedType;

// The folded members of `type`, up to one whose type is NULL. They belong to `table`, as `type` does.
const FoldedType *type_fold(TypeTable *table, const Type *type);
