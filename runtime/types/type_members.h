// type_members.h: questions about the members of a union, and unions made from some of them.
#pragma once

#include "runtime/types/type_table.h"

#define KIND_BIT(kind) (1U << (kind))
#define PRIMITIVE_KINDS (KIND_BIT(TYPE_INSTANCE) - 1) // But for null and undefined.
#define NULLISH_KINDS (KIND_BIT(TYPE_NULL) | KIND_BIT(TYPE_UNDEFINED))

// A bit for the kind of each member.
uint32_t kinds_of(const Type *type);
// Whether `type` has a member that `member` would join with: the same kind, class or keys.
bool type_has_like(const Type *type, const Type *member);
// Without the members of the kinds in the mask.
const Type *type_without(TypeTable *table, const Type *type, uint32_t kinds);
// Without the members that have a like in `unwanted`.
const Type *type_without_likes(TypeTable *table, const Type *type, const Type *unwanted);
// With each promise replaced by its result.
const Type *type_awaited(TypeTable *table, const Type *type);
