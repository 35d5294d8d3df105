// type_import.c: copying types from one table to another.
#include "runtime/types/type_table.h"

static TypeClass *find_copy(const TypeImport *import, const TypeClass *original)
{
    const HashEntry *entry = hash_map_find(&import->class_copies, (uintptr_t)original);
    return entry ? entry->pointer : NULL;
}

const char *type_import_name(TypeImport *import, const char *name)
{
    if (!name)
        return NULL;
    HashEntry *entry = hash_map_insert(&import->names, (uintptr_t)name);
    if (!entry->pointer)
        entry->pointer = (void *)type_table_name(import->table, name);
    return entry->pointer;
}

static Place import_named_place(TypeImport *import, Place place, const char **name)
{
    if (place.script && import->move)
        place = import->move(import->move_context, place, name);
    if (place.script)
        place.script = import->map_script(import->context, place.script);
    return place.script ? place : (Place){0};
}

Place type_import_place(TypeImport *import, Place place)
{
    return import_named_place(import, place, NULL);
}

static const char *filter_name(const TypeImport *import, const char *name, Place place, bool is_class)
{
    const NameFilter *filter = import->filter;
    return !filter || !name || filter->keeps_name(filter->context, name, place, is_class) ? name : "";
}

// Members wait for type_import_finish: they lead to other classes, in chains of any length.
static TypeClass *import_class(TypeImport *import, const TypeClass *class)
{
    if (!class)
        return NULL;
    TypeClass *copy = find_copy(import, class);
    if (copy)
        return copy;
    TypeClass *base = import_class(import, class->base);
    const char *name = filter_name(import, class->name, class->place, true);
    Place place = import_named_place(import, class->place, &name);
    copy = type_table_class(import->table, name, place, base);
    hash_map_insert(&import->class_copies, (uintptr_t) class)->pointer = copy;
    VECTOR_PUSH(&import->unfinished, class);
    return copy;
}

// Members are joined anew, because their order depends on the numbers of scripts.
static const Type *import_union(TypeImport *import, const Type *type)
{
    CLEANUP(memory_release) const Type **members = NEW_ARRAY(const Type *, type->part_count);
    for (uint32_t index = 0; index < type->part_count; index++)
        members[index] = type_import(import, type->parts[index].type);
    return type_join_all(import->table, members, type->part_count);
}

// Moves the fields whose keys are not kept into the index signature. `parts` are those of `type`.
static void filter_keys(TypeImport *import, const Type *original, Type *type, TypePart *parts)
{
    const NameFilter *filter = import->filter;
    uint32_t count = type->part_count;
    CLEANUP(memory_release) uint32_t *kept_before = NEW_ARRAY(uint32_t, count + 1); // By position.
    CLEANUP(memory_release) const Type **values = NEW_ARRAY(const Type *, count + 1);
    size_t value_count = 0;
    type->part_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (filter->keeps_key(filter->context, original->parts[index].name)) {
            kept_before[parts[index].position + 1] = 1;
            parts[type->part_count++] = parts[index];
        } else {
            values[value_count++] = parts[index].type;
        }
    }
    if (!value_count)
        return;
    for (uint32_t position = 1; position < count; position++)
        kept_before[position] += kept_before[position - 1];
    for (uint32_t index = 0; index < type->part_count; index++)
        parts[index].position = kept_before[parts[index].position];
    values[value_count++] = type->element;
    type->element = type_join_all(import->table, values, value_count);
}

static const Type *import_member(TypeImport *import, const Type *type)
{
    CLEANUP(memory_release) TypePart *parts = type->part_count ? NEW_ARRAY(TypePart, type->part_count) : NULL;
    for (uint32_t index = 0; index < type->part_count; index++) {
        const TypePart *part = &type->parts[index];
        parts[index] =
            (TypePart){type_import_name(import, part->name), type_import(import, part->type), part->position};
    }
    Type copy = *type;
    copy.parts = parts;
    copy.key = type_import(import, type->key);
    copy.element = type_import(import, type->element);
    copy.class = import_class(import, type->class);
    copy.name = filter_name(import, type->name, type->place, false);
    copy.place = import_named_place(import, type->place, &copy.name);
    copy.name = type_import_name(import, copy.name);
    if (import->filter && type->part_count && type->parts[0].name)
        filter_keys(import, type, &copy, parts);
    return type_intern(import->table, &copy);
}

// An object that has lost all its keys is a map, and nothing can refer to it by them.
static const Type *import_value(TypeImport *import, const Type *type)
{
    const Type *copy = import_member(import, type);
    if (copy->part_count || !type->part_count || copy->kind == TYPE_FUNCTION)
        return copy;
    if (copy->kind == TYPE_RECURSIVE)
        return type_intern(import->table, &(Type){TYPE_OBJECT, .truncated = true});
    return type_intern(import->table, &(Type){TYPE_RECORD, copy->truncated, .element = copy->element});
}

const Type *type_import(TypeImport *import, const Type *type)
{
    if (!type)
        return NULL;
    while (import->type_copies.count <= type->number)
        VECTOR_PUSH(&import->type_copies, NULL);
    const Type *copy = import->type_copies.items[type->number];
    if (!copy) {
        copy = type->kind == TYPE_UNION ? import_union(import, type) : import_value(import, type);
        import->type_copies.items[type->number] = copy;
    }
    return copy;
}

static void import_fields(TypeImport *import, const Type **into, const Type *fields)
{
    if (fields)
        *into = type_join_fields(import->table, *into, import_member(import, fields));
}

void type_import_finish(TypeImport *import)
{
    while (import->unfinished.count) {
        const TypeClass *class = VECTOR_POP(&import->unfinished);
        TypeClass *copy = find_copy(import, class);
        import_fields(import, &copy->fields, class->fields);
        import_fields(import, &copy->members, class->members);
        import_fields(import, &copy->statics, class->statics);
    }
    VECTOR_FREE(&import->type_copies);
    hash_map_free(&import->class_copies);
    hash_map_free(&import->names);
    VECTOR_FREE(&import->unfinished);
}
