// type_table.c: interning and ordering of names, classes and types.
#include "runtime/types/type_table.h"

#define AS_TYPE_KIND_NAME(name, word) word,
const char *const type_kind_names[TYPE_KIND_COUNT] = {TYPE_KINDS(AS_TYPE_KIND_NAME)};

void type_table_free(TypeTable *table)
{
    hash_map_free(&table->names);
    hash_map_free(&table->types);
    hash_map_free(&table->classes);
    hash_map_free(&table->joins);
    hash_map_free(&table->folds);
    arena_free(&table->arena);
    *table = (TypeTable){0};
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

static uint64_t mix_place(uint64_t hash, Place place)
{
    return mix(hash, (uint64_t)place.script << 32 | place.offset);
}

// The entry that holds an equal of `wanted`, or a new empty one. Unequal items of one hash take the next keys.
ALWAYS_INLINE HashEntry *find_equal(HashMap *map, uint64_t hash, const void *wanted,
                                    bool (*equals)(const void *, const void *))
{
    for (uint64_t key = hash | 1;; key += 2) {
        HashEntry *entry = hash_map_insert(map, key);
        if (!entry->pointer || equals(entry->pointer, wanted))
            return entry;
    }
}

static bool names_equal(const void *a, const void *b)
{
    return strcmp(a, b) == 0;
}

const char *type_table_name(TypeTable *table, const char *name)
{
    if (!name)
        return NULL;
    uint64_t hash = 1;
    for (const char *byte = name; *byte; byte++)
        hash = mix(hash, (uint8_t)*byte);
    HashEntry *entry = find_equal(&table->names, hash, name, names_equal);
    if (!entry->pointer)
        entry->pointer = arena_copy_string(&table->arena, name);
    return entry->pointer;
}

static bool classes_equal(const void *first, const void *second)
{
    const TypeClass *a = first;
    const TypeClass *b = second;
    return a->name == b->name && a->base == b->base && place_compare(a->place, b->place) == 0;
}

TypeClass *type_table_class(TypeTable *table, const char *name, Place place, TypeClass *base)
{
    TypeClass wanted = {.name = type_table_name(table, name), .place = place, .base = base};
    uint64_t hash = mix_place(mix(mix(1, (uintptr_t)wanted.name), (uintptr_t)base), place);
    HashEntry *entry = find_equal(&table->classes, hash, &wanted, classes_equal);
    if (!entry->pointer)
        entry->pointer = arena_copy(&table->arena, &wanted, sizeof wanted);
    return entry->pointer;
}

static bool types_equal(const void *first, const void *second)
{
    const Type *a = first;
    const Type *b = second;
    if (a->kind != b->kind || a->truncated != b->truncated || a->part_count != b->part_count || a->key != b->key ||
        a->element != b->element || a->class != b->class || a->name != b->name || place_compare(a->place, b->place))
        return false;
    for (uint32_t index = 0; index < a->part_count; index++) {
        const TypePart *x = &a->parts[index];
        const TypePart *y = &b->parts[index];
        if (x->name != y->name || x->type != y->type || x->position != y->position)
            return false;
    }
    return true;
}

static uint64_t hash_type(const Type *type)
{
    uint64_t hash = mix(1, (uint64_t)type->kind << 1 | type->truncated);
    hash = mix(mix(hash, (uintptr_t)type->key), (uintptr_t)type->element);
    hash = mix_place(mix(hash, (uintptr_t)type->class ^ (uintptr_t)type->name), type->place);
    for (uint32_t index = 0; index < type->part_count; index++) {
        const TypePart *part = &type->parts[index];
        // No part waits for the one before it, as an object may have thousands.
        hash = hash * 3 + mix(((uintptr_t)part->name + part->position) * 0xD6E8FEB86659FD93U, (uintptr_t)part->type);
    }
    return hash;
}

static unsigned depth_around(unsigned depth, const Type *inner)
{
    return inner ? MAXIMUM(depth, inner->depth + 1U) : depth;
}

static uint32_t outline_of(const Type *type)
{
    return type ? type->outline : 0;
}

const Type *type_intern(TypeTable *table, const Type *type)
{
    HashEntry *entry = find_equal(&table->types, hash_type(type), type, types_equal);
    if (entry->pointer)
        return entry->pointer;
    Type *copy = arena_copy(&table->arena, type, sizeof *type);
    copy->number = (uint32_t)table->types.count - 1;
    copy->parts = type->part_count ? arena_copy(&table->arena, type->parts, type->part_count * sizeof(TypePart)) : NULL;
    unsigned depth = depth_around(depth_around(0, type->key), type->element);
    uint32_t outline = outline_of(type->key) * 3 + outline_of(type->element);
    for (uint32_t index = 0; index < type->part_count; index++) {
        depth = depth_around(depth, type->parts[index].type);
        outline += outline_of(type->parts[index].type);
    }
    copy->outline = hash_word(mix(mix(outline, type->kind), type->part_count) + 1);
    // A union adds no level, so joining never makes a type deeper.
    copy->depth = (uint8_t)MINIMUM(type->kind == TYPE_UNION ? depth - 1 : depth, UINT8_MAX);
    entry->pointer = copy;
    return copy;
}

const Type *type_of_kind(TypeTable *table, TypeKind kind)
{
    return type_intern(table, &(Type){.kind = kind});
}

int type_name_compare(const char *a, const char *b)
{
    if (a == b)
        return 0;
    return a && b ? strcmp(a, b) : COMPARE_NUMBERS(a != NULL, b != NULL);
}

static int compare_field_names(const void *a, const void *b)
{
    return type_name_compare(((const TypePart *)a)->name, ((const TypePart *)b)->name);
}

void type_sort_fields(TypePart *fields, size_t count)
{
    if (count > 1)
        qsort(fields, count, sizeof *fields, compare_field_names);
}

const TypePart *type_find_field(const Type *type, const char *name)
{
    if (!type || !type->part_count)
        return NULL;
    return bsearch(&(TypePart){.name = name}, type->parts, type->part_count, sizeof(TypePart), compare_field_names);
}

int place_compare(Place a, Place b)
{
    return a.script != b.script ? COMPARE_NUMBERS(a.script, b.script) : COMPARE_NUMBERS(a.offset, b.offset);
}

int type_class_compare(const TypeClass *a, const TypeClass *b)
{
    for (; a != b; a = a->base, b = b->base) {
        if (!a || !b)
            return a ? 1 : -1;
        int order = type_name_compare(a->name, b->name);
        if (order || (order = place_compare(a->place, b->place)))
            return order;
    }
    return 0;
}

size_t type_class_depth(const TypeClass *class)
{
    size_t count = 0;
    for (; class; class = class->base)
        count++;
    return count;
}

TypeClass *type_class_common_base(TypeClass *a, TypeClass *b)
{
    size_t a_count = type_class_depth(a);
    size_t b_count = type_class_depth(b);
    for (; a && a_count > b_count; a_count--)
        a = a->base;
    for (; b && b_count > a_count; b_count--)
        b = b->base;
    while (a && b && a != b) {
        a = a->base;
        b = b->base;
    }
    return a;
}

static int compare_keys(const Type *a, const Type *b)
{
    int order = COMPARE_NUMBERS(a->part_count, b->part_count);
    for (uint32_t index = 0; !order && index < a->part_count; index++)
        order = compare_field_names(&a->parts[index], &b->parts[index]);
    return order;
}

bool type_has_same_keys(const Type *a, const Type *b)
{
    return compare_keys(a, b) == 0;
}

int type_compare_identity(const Type *a, const Type *b)
{
    if (a->kind != b->kind)
        return COMPARE_NUMBERS(a->kind, b->kind);
    switch (a->kind) {
    case TYPE_INSTANCE:
    case TYPE_CONSTRUCTOR:
        return type_class_compare(a->class, b->class);
    case TYPE_FUNCTION:
        return place_compare(a->place, b->place) ?: type_name_compare(a->name, b->name);
    case TYPE_OBJECT:
    case TYPE_RECURSIVE:
        return COMPARE_NUMBERS(a->truncated, b->truncated) ?: compare_keys(a, b);
    default:
        return 0;
    }
}

int type_compare(const Type *a, const Type *b)
{
    if (a == b)
        return 0;
    if (!a || !b)
        return a ? 1 : -1;
    int order = type_compare_identity(a, b) ?: COMPARE_NUMBERS(a->truncated, b->truncated) ?: compare_keys(a, b);
    for (uint32_t index = 0; !order && index < a->part_count; index++) {
        const TypePart *x = &a->parts[index];
        const TypePart *y = &b->parts[index];
        order = type_compare(x->type, y->type) ?: COMPARE_NUMBERS(x->position, y->position);
    }
    return order ?: type_compare(a->key, b->key) ?: type_compare(a->element, b->element);
}

TypePart *type_fields_in_order(const Type *type)
{
    TypePart *fields = NEW_ARRAY(TypePart, type->part_count + 1);
    for (uint32_t index = 0; index < type->part_count; index++)
        fields[type->parts[index].position] = type->parts[index];
    return fields;
}
