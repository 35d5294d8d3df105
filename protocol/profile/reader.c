#include "protocol/profile/reader.h"

void reader_fail(ProfileReader *reader, const char *key)
{
    if (reader->failed)
        return;
    reader->failed = true;
    buffer_format(reader->error, "the profile is damaged: %s[%zu]", reader->list, reader->entry);
    if (key)
        buffer_format(reader->error, " has no valid \"%s\"", key);
    else
        buffer_append_string(reader->error, " is not a JSON object");
}

uint64_t read_item_below(ProfileReader *reader, const cJSON *item, const char *key, uint64_t limit)
{
    double number = cJSON_IsNumber(item) ? item->valuedouble : -1;
    if (number >= 0 && number < (double)limit && number == (double)(uint64_t)number)
        return (uint64_t)number;
    reader_fail(reader, key);
    return 0;
}

const char *read_item_name(ProfileReader *reader, const cJSON *item, const char *key)
{
    if (!cJSON_IsString(item))
        reader_fail(reader, key);
    const char *name = cJSON_GetStringValue(item) ?: "";
    if (text_is_ascii(text_from_latin1(name, strlen(name))))
        return type_table_name(&reader->profile->types, name);
    // As it will be written. Else two names with different invalid bytes would stay apart, and be saved as one.
    CLEANUP(text_free) Text text = lossless_decode(name);
    CLEANUP(buffer_free) Buffer valid = {0};
    lossless_append(&valid, text);
    return type_table_name(&reader->profile->types, buffer_string(&valid));
}

const Type *read_item_type(ProfileReader *reader, const cJSON *item, const char *key)
{
    size_t index = read_item_below(reader, item, key, reader->types.count);
    return reader->failed ? type_of_kind(&reader->profile->types, TYPE_UNDEFINED) : reader->types.items[index];
}

uint32_t read_offset(ProfileReader *reader, const cJSON *object, const char *key, Presence presence)
{
    const cJSON *item = json_get(object, key);
    return item || presence == REQUIRED ? (uint32_t)read_item_below(reader, item, key, 1ULL << 32) : 0;
}

uint64_t read_count(ProfileReader *reader, const cJSON *object, const char *key, Presence presence)
{
    const cJSON *item = json_get(object, key);
    return item || presence == REQUIRED ? read_item_below(reader, item, key, 1ULL << 53) : 0;
}

const char *read_name(ProfileReader *reader, const cJSON *object, const char *key, Presence presence)
{
    const cJSON *item = json_get(object, key);
    return item || presence == REQUIRED ? read_item_name(reader, item, key) : NULL;
}

const Type *read_type(ProfileReader *reader, const cJSON *object, const char *key)
{
    const cJSON *item = json_get(object, key);
    return item ? read_item_type(reader, item, key) : NULL;
}

const cJSON *read_list(ProfileReader *reader, const cJSON *object, const char *key)
{
    const cJSON *item = json_get(object, key);
    if (!item || cJSON_IsArray(item))
        return item;
    reader_fail(reader, key);
    return NULL;
}

unsigned read_word(ProfileReader *reader, const cJSON *object, const char *key, const char *const *words, size_t count)
{
    const cJSON *item = json_get(object, key);
    for (unsigned index = 0; cJSON_IsString(item) && index < count; index++) {
        if (strcmp(words[index], item->valuestring) == 0)
            return index;
    }
    if (item)
        reader_fail(reader, key);
    return 0;
}

const Type *read_with_items(ProfileReader *reader, const cJSON *object, const char *key, Type type)
{
    VECTOR(TypePart) parts = {0};
    const cJSON *list = read_list(reader, object, key);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list)
        VECTOR_PUSH(&parts, (TypePart){.type = read_item_type(reader, item, key)});
    type.parts = parts.items;
    type.part_count = (uint32_t)parts.count;
    const Type *result = type_intern(&reader->profile->types, &type);
    VECTOR_FREE(&parts);
    return result;
}

const Type *read_union(ProfileReader *reader, const cJSON *object, const char *key)
{
    VECTOR(const Type *) members = {0};
    const cJSON *list = read_list(reader, object, key);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list)
        VECTOR_PUSH(&members, read_item_type(reader, item, key));
    const Type *result = type_join_all(&reader->profile->types, members.items, members.count);
    VECTOR_FREE(&members);
    return result;
}

void read_each(ProfileReader *reader, const char *list, JsonSpan span, ReadEntry *read)
{
    JsonMembers entries = {0};
    bool whole = !span.start || json_split(span, '[', &entries) == SPLIT_OK;
    reader->list = list;
    for (reader->entry = 0; reader->entry < entries.count && !reader->failed; reader->entry++) {
        CLEANUP(json_release) cJSON *entry = json_parse_span(entries.items[reader->entry].value);
        if (cJSON_IsObject(entry))
            read(reader, entry);
        else
            reader_fail(reader, NULL);
    }
    if (!whole)
        reader_fail(reader, NULL);
    VECTOR_FREE(&entries);
}
