// read_tables.c: the document's classes, types and shapes.
//
// Types and classes refer only to earlier ones, to a bounded depth, so whatever walks them ends.
#include "protocol/profile/reader.h"

static Place read_place(ProfileReader *reader, const cJSON *entry, const char *offset_key)
{
    const cJSON *script = json_get(entry, "script");
    if (!script)
        return (Place){0};
    return (Place){(uint32_t)read_item_below(reader, script, "script", reader->script_count) + 1,
                   read_offset(reader, entry, offset_key, REQUIRED)};
}

static TypeClass *read_class_index(ProfileReader *reader, const cJSON *entry, const char *key)
{
    size_t index = read_item_below(reader, json_get(entry, key), key, reader->classes.count);
    return reader->failed ? NULL : reader->classes.items[index];
}

typedef enum { KEYS_ALONE = 1, SORTED = 2 } FieldFlags;

static TypePart read_field(ProfileReader *reader, const cJSON *item, const char *key, FieldFlags flags)
{
    if (flags & KEYS_ALONE)
        return (TypePart){.name = read_item_name(reader, item, key)};
    return (TypePart){.name = read_item_name(reader, cJSON_GetArrayItem(item, 0), key),
                      .type = read_item_type(reader, cJSON_GetArrayItem(item, 1), key)};
}

static const Type *read_with_fields(ProfileReader *reader, const cJSON *entry, const char *key, Type type,
                                    FieldFlags flags)
{
    VECTOR(TypePart) fields = {0};
    const cJSON *list = read_list(reader, entry, key);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        TypePart field = read_field(reader, item, key, flags);
        field.position = (uint32_t)fields.count;
        VECTOR_PUSH(&fields, field);
    }
    type_sort_fields(fields.items, fields.count);
    for (uint32_t index = 0; index < fields.count; index++) {
        if (index && fields.items[index].name == fields.items[index - 1].name)
            reader_fail(reader, key);
        if (flags & SORTED)
            fields.items[index].position = index;
    }
    type.parts = fields.items;
    type.part_count = (uint32_t)fields.count;
    const Type *result = type_intern(&reader->profile->types, &type);
    VECTOR_FREE(&fields);
    return result;
}

static void read_class_identity(ProfileReader *reader, const cJSON *entry)
{
    TypeClass *base = json_get(entry, "base") ? read_class_index(reader, entry, "base") : NULL;
    if (type_class_depth(base) >= TYPE_CLASS_DEPTH_LIMIT)
        reader_fail(reader, "base");
    const char *name = read_name(reader, entry, "name", REQUIRED);
    Place place = read_place(reader, entry, "start");
    VECTOR_PUSH(&reader->classes, type_table_class(&reader->profile->types, name, place, base));
}

static void add_fields(ProfileReader *reader, const cJSON *entry, const char *key, const char *more_key,
                       const Type **into)
{
    const Type *more = read_type(reader, entry, more_key);
    Type head = {TYPE_OBJECT, more && more->truncated, .element = more ? more->element : NULL};
    const Type *fields = read_with_fields(reader, entry, key, head, SORTED);
    if (fields->part_count || type_is_open(fields))
        *into = type_join_fields(&reader->profile->types, *into, fields);
}

static void read_class_members(ProfileReader *reader, const cJSON *entry)
{
    TypeClass *class = reader->classes.items[reader->entry];
    add_fields(reader, entry, "fields", "moreFields", &class->fields);
    add_fields(reader, entry, "members", "moreMembers", &class->members);
    add_fields(reader, entry, "statics", "moreStatics", &class->statics);
}

static const Type *read_type_of_kind(ProfileReader *reader, const cJSON *entry, Type type)
{
    switch (type.kind) {
    case TYPE_UNION:
        return read_union(reader, entry, "members");
    case TYPE_OBJECT:
        type.element = read_type(reader, entry, "element");
        return read_with_fields(reader, entry, "fields", type, 0);
    case TYPE_RECURSIVE:
        return read_with_fields(reader, entry, "keys", type, KEYS_ALONE | SORTED);
    case TYPE_FUNCTION:
        type.name = read_name(reader, entry, "name", OPTIONAL);
        type.place = read_place(reader, entry, "start");
        type.element = read_type(reader, entry, "element");
        return read_with_fields(reader, entry, "fields", type, SORTED);
    case TYPE_ARRAY:
        type.element = read_type(reader, entry, "element");
        return read_with_items(reader, entry, "tuple", type);
    case TYPE_INSTANCE:
        type.key = read_type(reader, entry, "key");
        type.element = read_type(reader, entry, "element");
        FALLTHROUGH;
    case TYPE_CONSTRUCTOR:
        type.class = read_class_index(reader, entry, "class");
        break;
    case TYPE_ACCESSOR:
        type.getter = read_type(reader, entry, "get");
        type.setter = read_type(reader, entry, "set");
        break;
    case TYPE_MAP:
        type.key = read_type(reader, entry, "key");
        FALLTHROUGH;
    case TYPE_RECORD:
    case TYPE_SET:
    case TYPE_PROMISE:
        type.element = read_type(reader, entry, "element");
        break;
    default:
        break;
    }
    return reader->failed ? NULL : type_intern(&reader->profile->types, &type);
}

static void read_type_entry(ProfileReader *reader, const cJSON *entry)
{
    read_name(reader, entry, "kind", REQUIRED);
    Type head = {.kind = READ_WORD(reader, entry, "kind", type_kind_names),
                 .truncated = json_get_boolean(entry, "truncated")};
    const Type *type = read_type_of_kind(reader, entry, head);
    if (!type)
        reader_fail(reader, "members");
    else if (type->depth > TYPE_DEPTH_LIMIT)
        reader_fail(reader, "depth of nesting");
    VECTOR_PUSH(&reader->types, type);
}

static void read_shape(ProfileReader *reader, const cJSON *entry)
{
    Type keys = {.kind = TYPE_OBJECT, .truncated = json_get_boolean(entry, "truncated")};
    ProfileShape shape = {.name = read_name(reader, entry, "name", REQUIRED)};
    shape.keys = read_with_fields(reader, entry, "keys", keys, KEYS_ALONE);
    shape.built = read_place(reader, entry, "offset");
    VECTOR_PUSH(&reader->shapes, shape);
}

void read_tables(ProfileReader *reader, const JsonMembers *document)
{
    JsonSpan classes = json_find_span(document, "classes");
    read_each(reader, "classes", classes, read_class_identity);
    read_each(reader, "types", json_find_span(document, "types"), read_type_entry);
    read_each(reader, "classes", classes, read_class_members);
    read_each(reader, "shapes", json_find_span(document, "shapes"), read_shape);
}
