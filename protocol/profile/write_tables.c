#include "protocol/profile/write_tables.h"

#include "runtime/types/type_text.h"

void write_flag(ProfileWriter *writer, const char *key, bool flag)
{
    if (flag)
        json_boolean(writer->json, key, true);
}

void write_optional_string(ProfileWriter *writer, const char *key, const char *string)
{
    if (string)
        json_string(writer->json, key, string);
}

// It moves when another type is asked for.
static WrittenType *written(ProfileWriter *writer, const Type *type)
{
    while (writer->written.count <= type->number)
        VECTOR_PUSH(&writer->written, (WrittenType){0});
    return &writer->written.items[type->number];
}

static int64_t number_class(ProfileWriter *writer, const TypeClass *class)
{
    if (!class)
        return 0;
    const HashEntry *known = hash_map_find(&writer->class_ordinals, (uintptr_t) class);
    if (known)
        return (int64_t)known->number - 1;
    number_class(writer, class->base);
    VECTOR_PUSH(&writer->classes, class);
    hash_map_insert(&writer->class_ordinals, (uintptr_t) class)->number = writer->classes.count;
    return (int64_t)writer->classes.count - 1;
}

static int64_t number_type(ProfileWriter *writer, const Type *type)
{
    if (!type)
        return 0;
    if (!written(writer, type)->ordinal) {
        number_class(writer, type->class);
        number_type(writer, type->key);
        number_type(writer, type->element);
        for (uint32_t index = 0; index < type->part_count; index++)
            number_type(writer, type->parts[index].type);
        VECTOR_PUSH(&writer->types, type);
        written(writer, type)->ordinal = writer->types.count;
    }
    return (int64_t)written(writer, type)->ordinal - 1;
}

void write_type_index(ProfileWriter *writer, const char *key, const Type *type)
{
    if (type)
        json_integer(writer->json, key, number_type(writer, type));
}

void write_part_indices(ProfileWriter *writer, const char *key, const Type *type)
{
    json_begin_array(writer->json, key);
    for (uint32_t index = 0; index < type->part_count; index++)
        write_type_index(writer, NULL, type->parts[index].type);
    json_end_array(writer->json);
}

void write_shape_index(ProfileWriter *writer, const ProfileShape *shape)
{
    // Interning the shape's three parts as one record gives equal shapes one address.
    Type parts = {.kind = TYPE_KIND_COUNT, .name = shape->name, .element = shape->keys, .place = shape->built};
    WrittenType *known = written(writer, type_intern(&writer->profile->types, &parts));
    if (!known->ordinal) {
        VECTOR_PUSH(&writer->shapes, shape);
        known->ordinal = writer->shapes.count;
    }
    json_integer(writer->json, NULL, (int64_t)known->ordinal - 1);
}

void write_type_text(ProfileWriter *writer, const Type *type)
{
    WrittenType *known = type ? written(writer, type) : &(WrittenType){0};
    if (!known->text) {
        writer->text.size = 0;
        type_text_append(&writer->text, writer->profile, type, SITE_TEXT_LIMIT);
        known->text = arena_copy_string(&writer->arena, buffer_string(&writer->text));
    }
    json_string(writer->json, "text", known->text);
}

static void write_place(ProfileWriter *writer, const char *offset_key, Place place)
{
    if (!place.script)
        return;
    json_integer(writer->json, "script", writer->script_indices[place.script - 1]);
    json_integer(writer->json, offset_key, place.offset);
}

// As pairs of a key and a type, or as keys alone.
static void write_fields(ProfileWriter *writer, const char *key, const Type *type)
{
    CLEANUP(memory_release) TypePart *fields = type_fields_in_order(type);
    json_begin_array(writer->json, key);
    for (uint32_t index = 0; index < type->part_count; index++) {
        if (fields[index].type)
            json_begin_array(writer->json, NULL);
        json_string(writer->json, NULL, fields[index].name);
        write_type_index(writer, NULL, fields[index].type);
        if (fields[index].type)
            json_end_array(writer->json);
    }
    json_end_array(writer->json);
}

static void write_any_fields(ProfileWriter *writer, const char *key, const Type *type)
{
    if (type && type->part_count)
        write_fields(writer, key, type);
}

static void write_shape(ProfileWriter *writer, const ProfileShape *shape)
{
    json_string(writer->json, "name", shape->name);
    write_fields(writer, "keys", shape->keys);
    write_flag(writer, "truncated", shape->keys->truncated);
    write_place(writer, "offset", shape->built);
}

// The keys that a list of a class leaves out are written as a record.
static void write_class_list(ProfileWriter *writer, const char *key, const char *more_key, const Type *list)
{
    write_any_fields(writer, key, list);
    if (!type_is_open(list))
        return;
    Type more = {TYPE_RECORD, list->truncated, .element = list->element};
    write_type_index(writer, more_key, type_intern(&writer->profile->types, &more));
}

static void write_class(ProfileWriter *writer, const TypeClass *class)
{
    json_string(writer->json, "name", class->name);
    write_place(writer, "start", class->place);
    if (class->base)
        json_integer(writer->json, "base", number_class(writer, class->base));
    write_class_list(writer, "fields", "moreFields", class->fields);
    write_class_list(writer, "members", "moreMembers", class->members);
    write_class_list(writer, "statics", "moreStatics", class->statics);
}

static void write_type(ProfileWriter *writer, const Type *type)
{
    json_string(writer->json, "kind", type_kind_names[type->kind]);
    if (type->class)
        json_integer(writer->json, "class", number_class(writer, type->class));
    write_optional_string(writer, "name", type->name);
    write_place(writer, "start", type->place);
    write_type_index(writer, type->kind == TYPE_ACCESSOR ? "get" : "key", type->key);
    write_type_index(writer, type->kind == TYPE_ACCESSOR ? "set" : "element", type->element);
    if (type->kind == TYPE_UNION || (type->kind == TYPE_ARRAY && type->part_count))
        write_part_indices(writer, type->kind == TYPE_UNION ? "members" : "tuple", type);
    else
        write_any_fields(writer, type->kind == TYPE_RECURSIVE ? "keys" : "fields", type);
    write_flag(writer, "truncated", type->truncated);
    write_type_text(writer, type);
}

// Writing a class may add classes to the list.
#define WRITE_TABLE(writer, table, write_item)                           \
    do {                                                                 \
        json_begin_array((writer)->json, #table);                        \
        for (size_t index = 0; index < (writer)->table.count; index++) { \
            json_begin_object((writer)->json, NULL);                     \
            write_item(writer, (writer)->table.items[index]);            \
            json_end_object((writer)->json);                             \
        }                                                                \
        json_end_array((writer)->json);                                  \
        VECTOR_FREE(&(writer)->table);                                   \
    } while (0)

void write_tables(ProfileWriter *writer)
{
    WRITE_TABLE(writer, shapes, write_shape);
    WRITE_TABLE(writer, classes, write_class);
    WRITE_TABLE(writer, types, write_type);
    hash_map_free(&writer->class_ordinals);
    VECTOR_FREE(&writer->written);
    buffer_free(&writer->text);
    arena_free(&writer->arena);
}
