// random_type.h: seeded random types, for the tests of the join and of the printer.
#pragma once

#include "runtime/types/type_members.h"

typedef struct {
    TypeTable *table;
    uint64_t seed;
    // Only types whose text says all of them: nothing to cluster, nothing cut short, no function.
    bool is_exact;
} Random;

static inline uint32_t below(Random *random, uint32_t limit)
{
    random->seed = random->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->seed >> 33) % limit;
}

static const Type *random_type(Random *random, int depth);

static inline const Type *random_primitive(Random *random)
{
    static const TypeKind kinds[] = {TYPE_STRING, TYPE_NUMBER, TYPE_BIGINT,   TYPE_BOOLEAN,
                                     TYPE_SYMBOL, TYPE_NULL,   TYPE_UNDEFINED};
    return type_of_kind(random->table, kinds[below(random, COUNT_OF(kinds))]);
}

static inline const Type *random_type_or_none(Random *random, int depth)
{
    return below(random, 5) ? random_type(random, depth) : NULL;
}

// Animal and Stone are roots. Dog and Cat extend Animal.
static inline TypeClass *class_named(TypeTable *table, const char *name)
{
    bool is_derived = strcmp(name, "Dog") == 0 || strcmp(name, "Cat") == 0;
    return type_table_class(table, name, (Place){0}, is_derived ? class_named(table, "Animal") : NULL);
}

static inline TypeClass *random_class(Random *random)
{
    static const char *const names[] = {"Dog", "Stone", "Cat", "Animal"};
    return class_named(random->table, names[below(random, random->is_exact ? 2 : COUNT_OF(names))]);
}

static inline const Type *random_with_fields(Random *random, Type type, int depth)
{
    static const char *const keys[] = {"a", "b", "new", "x-y", "0", "größe", "*/\"\\\n", "\xC0\x80", "\xED\xA0\x80"};
    TypePart fields[3];
    type.parts = fields;
    bool is_open = !below(random, 4);
    // The first keys come up most, so that objects often have the same ones.
    uint32_t choice = below(random, 2) ? 2 : COUNT_OF(keys);
    for (uint32_t tries = below(random, COUNT_OF(fields) + 1); tries; tries--) {
        const char *name = type_table_name(random->table, keys[below(random, choice)]);
        if (type_find_field(&type, name))
            continue;
        // An index signature's text covers the fields too, so an exact one must have their types already.
        const Type *value = is_open && random->is_exact ? random_primitive(random) : random_type(random, depth);
        fields[type.part_count] = (TypePart){name, value, type.part_count};
        type_sort_fields(fields, ++type.part_count);
    }
    type.element = is_open ? random_type(random, depth) : NULL;
    if (is_open && random->is_exact)
        type.element = type_join_values(random->table, &type);
    type.truncated = !random->is_exact && !below(random, 6);
    // A function's properties are in the order of their names.
    for (uint32_t index = 0; type.kind == TYPE_FUNCTION && index < type.part_count; index++)
        fields[index].position = index;
    return type_intern(random->table, &type);
}

static inline const Type *random_tuple(Random *random, int depth)
{
    TypePart items[3];
    Type tuple = {.kind = TYPE_ARRAY, .parts = items, .part_count = 2 + below(random, 2)};
    for (uint32_t index = 0; index < tuple.part_count; index++) {
        items[index] = (TypePart){.type = random_type(random, depth)};
        tuple.element = type_join(random->table, tuple.element, items[index].type);
    }
    return type_intern(random->table, &tuple);
}

static inline const Type *random_container(Random *random, int depth)
{
    Type type = {.kind = TYPE_RECORD + below(random, TYPE_PROMISE - TYPE_RECORD + 1)};
    type.element = random_type_or_none(random, depth);
    type.key = type.kind == TYPE_MAP ? random_type_or_none(random, depth) : NULL;
    type.truncated = !random->is_exact && !below(random, 6);
    return type_intern(random->table, &type);
}

static inline const Type *random_member(Random *random, int depth)
{
    switch (below(random, depth ? 9 : 3)) {
    case 0:
    case 1:
        return random_primitive(random);
    case 2: {
        TypeKind kind = below(random, 3) ? TYPE_INSTANCE : TYPE_CONSTRUCTOR;
        return type_intern(random->table, &(Type){.kind = kind, .class = random_class(random)});
    }
    case 3:
        return random_tuple(random, depth - 1);
    case 4:
    case 5:
        return random_container(random, depth - 1);
    case 6:
        if (!random->is_exact)
            return random_with_fields(random, (Type){.kind = TYPE_FUNCTION, .place = {0, below(random, 2)}}, 0);
        return random_primitive(random);
    default:
        return random_with_fields(random, (Type){.kind = TYPE_OBJECT}, depth - 1);
    }
}

static const Type *random_type(Random *random, int depth)
{
    const uint32_t objects = KIND_BIT(TYPE_OBJECT) | KIND_BIT(TYPE_RECORD);
    const Type *type = NULL;
    for (uint32_t count = 1 + below(random, 3); count; count--) {
        const Type *member = random_member(random, depth);
        bool would_merge = type_has_like(type, member) || (kinds_of(type) & objects && kinds_of(member) & objects);
        if (!random->is_exact || !would_merge)
            type = type_join(random->table, type, member);
    }
    return type;
}
