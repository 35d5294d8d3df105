// type_join.c: the least type that covers two others.
#include "runtime/types/type_table.h"

typedef VECTOR(TypePart) Parts;

typedef const Type *Join(TypeTable *table, const Type *a, const Type *b);

typedef struct {
    Join *join;
    const Type *a;
    const Type *b;
    const Type *result;
} KnownJoin;

static const Type *intern_with_parts(TypeTable *table, Type type, Parts *parts)
{
    type.parts = parts->items;
    type.part_count = (uint32_t)parts->count;
    const Type *result = type_intern(table, &type);
    VECTOR_FREE(parts);
    return result;
}

// Fields of either, each with the position of its name in sorted order.
static void join_fields_by_name(TypeTable *table, const Type *a, const Type *b, Parts *fields)
{
    uint32_t x = 0;
    uint32_t y = 0;
    while (x < a->part_count || y < b->part_count) {
        int order = x == a->part_count ? 1 : -1;
        if (x < a->part_count && y < b->part_count)
            order = type_name_compare(a->parts[x].name, b->parts[y].name);
        TypePart field = order <= 0 ? a->parts[x] : b->parts[y];
        if (order == 0)
            field.type = type_join(table, field.type, b->parts[y].type);
        field.position = (uint32_t)fields->count;
        VECTOR_PUSH(fields, field);
        x += order <= 0;
        y += order >= 0;
    }
}

// Types share their parts, so without a memory of joins one could take time exponential in its depth.
static const Type *remembering(TypeTable *table, Join *join, const Type *a, const Type *b)
{
    uint64_t key = (((uintptr_t)a ^ (uintptr_t)join) * 0x9E3779B97F4A7C15U + (uintptr_t)b) | 1;
    const HashEntry *entry = hash_map_find(&table->joins, key);
    const KnownJoin *known = entry ? entry->pointer : NULL;
    if (known && known->a == a && known->b == b && known->join == join)
        return known->result;
    KnownJoin done = {join, a, b, join(table, a, b)};
    hash_map_insert(&table->joins, key)->pointer = arena_copy(&table->arena, &done, sizeof done);
    return done.result;
}

static const Type *join_objects_by_name(TypeTable *table, const Type *a, const Type *b)
{
    Parts fields = {0};
    join_fields_by_name(table, a, b, &fields);
    Type object = {TYPE_OBJECT, a->truncated || b->truncated, .element = type_join(table, a->element, b->element)};
    return intern_with_parts(table, object, &fields);
}

const Type *type_join_fields(TypeTable *table, const Type *a, const Type *b)
{
    return a || b ? remembering(table, join_objects_by_name, a ?: b, b ?: a) : NULL;
}

// Of two orders of the same keys, always the same one wins.
static const Type *with_first_order(const Type *a, const Type *b)
{
    for (uint32_t index = 0; index < a->part_count; index++) {
        if (a->parts[index].position != b->parts[index].position)
            return a->parts[index].position < b->parts[index].position ? a : b;
    }
    return a;
}

// Joins two types of one identity.
static const Type *join_alike(TypeTable *table, const Type *a, const Type *b)
{
    Type joined = *a;
    joined.truncated = a->truncated || b->truncated;
    joined.key = type_join(table, a->key, b->key);
    joined.element = type_join(table, a->element, b->element);
    Parts parts = {0};
    if (a->kind == TYPE_FUNCTION) {
        join_fields_by_name(table, a, b, &parts);
    } else if (a->part_count == b->part_count) { // Otherwise they are tuples of two lengths, and so no tuple.
        const Type *ordered = with_first_order(a, b);
        for (uint32_t index = 0; index < a->part_count; index++) {
            TypePart part = ordered->parts[index];
            part.type = type_join(table, a->parts[index].type, b->parts[index].type);
            VECTOR_PUSH(&parts, part);
        }
    }
    return intern_with_parts(table, joined, &parts);
}

static const Type *join_members(TypeTable *table, const Type *a, const Type *b)
{
    uint32_t a_count = type_member_count(a);
    uint32_t b_count = type_member_count(b);
    if (a_count == 1 && b_count == 1 && type_compare_identity(a, b) == 0)
        return join_alike(table, a, b);
    Parts members = {0};
    uint32_t x = 0;
    uint32_t y = 0;
    while (x < a_count || y < b_count) {
        int order = x == a_count ? 1 : -1;
        if (x < a_count && y < b_count)
            order = type_compare_identity(type_member(a, x), type_member(b, y));
        const Type *member = order <= 0 ? type_member(a, x) : type_member(b, y);
        if (order == 0)
            member = type_join(table, member, type_member(b, y));
        VECTOR_PUSH(&members, (TypePart){.type = member});
        x += order <= 0;
        y += order >= 0;
    }
    return intern_with_parts(table, (Type){.kind = TYPE_UNION}, &members);
}

const Type *type_join(TypeTable *table, const Type *a, const Type *b)
{
    if (!a || a == b)
        return b;
    return b ? remembering(table, join_members, a, b) : a;
}

static int compare_identities(const void *a, const void *b)
{
    return type_compare_identity(((const TypePart *)a)->type, ((const TypePart *)b)->type);
}

const Type *type_join_all(TypeTable *table, const Type *const *types, size_t count)
{
    Parts members = {0};
    for (size_t index = 0; index < count; index++) {
        for (uint32_t member = 0; member < type_member_count(types[index]); member++)
            VECTOR_PUSH(&members, (TypePart){.type = type_member(types[index], member)});
    }
    if (!members.count)
        return NULL;
    qsort(members.items, members.count, sizeof(TypePart), compare_identities);
    TypePart *last = members.items;
    VECTOR_FOR_EACH (member, &members) {
        if (compare_identities(last, member) == 0)
            last->type = type_join(table, last->type, member->type);
        else
            *++last = *member;
    }
    members.count = (size_t)(last - members.items) + 1;
    if (members.count > 1)
        return intern_with_parts(table, (Type){.kind = TYPE_UNION}, &members);
    const Type *only = last->type;
    VECTOR_FREE(&members);
    return only;
}

const Type *type_join_values(TypeTable *table, const Type *object)
{
    CLEANUP(memory_release) const Type **values = NEW_ARRAY(const Type *, object->part_count + 1);
    for (uint32_t index = 0; index < object->part_count; index++)
        values[index] = object->parts[index].type;
    values[object->part_count] = object->element;
    return type_join_all(table, values, object->part_count + 1);
}
