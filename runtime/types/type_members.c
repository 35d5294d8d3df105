#include "runtime/types/type_members.h"

uint32_t kinds_of(const Type *type)
{
    uint32_t kinds = 0;
    for (uint32_t index = 0; index < type_member_count(type); index++)
        kinds |= 1U << type_member(type, index)->kind;
    return kinds;
}

bool type_has_like(const Type *type, const Type *member)
{
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        if (type_compare_identity(type_member(type, index), member) == 0)
            return true;
    }
    return false;
}

// The members that are of none of the `kinds`, and have no like in `unwanted`.
static const Type *filter(TypeTable *table, const Type *type, uint32_t kinds, const Type *unwanted)
{
    if (!(kinds_of(type) & (kinds | kinds_of(unwanted))))
        return type;
    CLEANUP(memory_release) const Type **kept = NEW_ARRAY(const Type *, type_member_count(type));
    size_t count = 0;
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (!(kinds & 1U << member->kind) && !type_has_like(unwanted, member))
            kept[count++] = member;
    }
    return type_join_all(table, kept, count);
}

const Type *type_without(TypeTable *table, const Type *type, uint32_t kinds)
{
    return filter(table, type, kinds, NULL);
}

const Type *type_without_likes(TypeTable *table, const Type *type, const Type *unwanted)
{
    return filter(table, type, 0, unwanted);
}

const Type *type_awaited(TypeTable *table, const Type *type)
{
    const Type *result = type_without(table, type, 1U << TYPE_PROMISE);
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        if (type_member(type, index)->kind == TYPE_PROMISE)
            result = type_join(table, result, type_member(type, index)->element);
    }
    return result;
}
