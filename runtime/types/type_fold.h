// type_fold.h: a union's members once they are clustered (type_cluster.h), remembered for each type that is printed.
#pragma once

#include "runtime/types/type_table.h"

typedef struct {
    const Type *type;
    const Type *required; // For an object: the fields that were always there. The others are optional.
} FoldedType;

// The folded members of `type`, up to one whose type is NULL. They belong to `table`, as `type` does.
const FoldedType *type_fold(TypeTable *table, const Type *type);
