#include "protocol/profile/source_map.h"

#include <openssl/evp.h>

#include "protocol/json/reader.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"
#include "runtime/syntax/line_table.h"

enum { FILE_SIZE_LIMIT = 256 << 20, SEGMENT_FIELD_LIMIT = 5 };

void source_map_free(SourceMap *map)
{
    VECTOR_FOR_EACH (source, &map->sources) {
        free(source->name);
        free(source->content);
    }
    VECTOR_FREE(&map->sources);
    VECTOR_FREE(&map->mappings);
}

// The file that a URL names, relative to `folder`. NULL if it has a scheme other than file.
static char *resolve_file(const char *folder, const char *url)
{
    if (url[strcspn(url, ":/")] == ':')
        return path_from_url(url);
    CLEANUP(buffer_free) Buffer as_url = {0};
    buffer_format(&as_url, "file://%s", url);
    CLEANUP(memory_release) char *path = path_from_url(buffer_string(&as_url));
    return path_resolve(folder, path);
}

static MappedSource read_source(const char *folder, const char *source_root, const cJSON *name, const cJSON *content)
{
    CLEANUP(buffer_free) Buffer url = {0};
    bool needs_slash = *source_root && source_root[strlen(source_root) - 1] != '/';
    buffer_format(&url, "%s%s%s", source_root, needs_slash ? "/" : "", cJSON_GetStringValue(name) ?: "");
    char *path = resolve_file(folder, buffer_string(&url));
    CLEANUP(buffer_free) Buffer file = {0};
    MappedSource source = {path ?: buffer_take(&url)};
    if (cJSON_IsString(content))
        source.content = memory_copy_string(content->valuestring);
    else if (path && file_read_regular(path, FILE_SIZE_LIMIT, &file))
        source.content = buffer_take(&file);
    return source;
}

// Reads one base-64 variable-length quantity.
static bool read_number(const char **at, int64_t *number)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { DIGIT_BITS = 5, CONTINUES = 1 << DIGIT_BITS };
    int64_t bits = 0;
    for (int shift = 0; shift <= 32; shift += DIGIT_BITS) {
        const char *digit = **at ? strchr(digits, *(*at)++) : NULL;
        if (!digit)
            return false;
        bits |= (int64_t)((digit - digits) % CONTINUES) << shift;
        if (digit - digits < CONTINUES) {
            *number = bits & 1 ? -(bits >> 1) : bits >> 1;
            return true;
        }
    }
    return false;
}

// Adds the segment's differences to `fields`, and returns how many it has. Zero if it is bad.
static int read_segment(const char **at, int64_t fields[SEGMENT_FIELD_LIMIT])
{
    int count = 0;
    for (int64_t difference = 0; **at && **at != ',' && **at != ';'; count++) {
        if (count == SEGMENT_FIELD_LIMIT || !read_number(at, &difference))
            return 0;
        fields[count] += difference;
        if (fields[count] < 0 || fields[count] >= INT32_MAX)
            return 0;
    }
    return count == 1 || count >= 4 ? count : 0;
}

// `start` is where this section lies in the generated text, and how many sources come before its own.
static bool read_mappings(SourceMap *map, const char *at, Mapping start)
{
    enum { COLUMN, SOURCE, ORIGINAL_LINE, ORIGINAL_COLUMN };
    int64_t fields[SEGMENT_FIELD_LIMIT] = {start.column, start.original.source};
    for (uint32_t line = start.line; *at;) {
        if (*at == ',' || *at == ';') {
            line += *at == ';';
            fields[COLUMN] = *at++ == ';' ? 0 : fields[COLUMN];
            continue;
        }
        int count = read_segment(&at, fields);
        if (!count || (count > 1 && (size_t)fields[SOURCE] >= map->sources.count))
            return false;
        Mapping mapping = {line, (uint32_t)fields[COLUMN]};
        if (count > 1)
            mapping.original = (OriginalPosition){fields[SOURCE] + 1, fields[ORIGINAL_LINE], fields[ORIGINAL_COLUMN]};
        VECTOR_PUSH(&map->mappings, mapping);
    }
    return true;
}

static bool read_section(SourceMap *map, const cJSON *json, const cJSON *offset, const char *folder)
{
    const cJSON *sources = json_get(json, "sources");
    const cJSON *contents = json_get(json, "sourcesContent");
    const char *mappings = json_get_string(json, "mappings");
    if (!cJSON_IsArray(sources) || !mappings)
        return false;
    Mapping start = {MAXIMUM(json_get_integer(offset, "line", 0), 0),
                     MAXIMUM(json_get_integer(offset, "column", 0), 0),
                     {(uint32_t)map->sources.count}};
    const cJSON *content = cJSON_IsArray(contents) ? contents->child : NULL;
    const cJSON *name = NULL;
    cJSON_ArrayForEach (name, sources) {
        VECTOR_PUSH(&map->sources, read_source(folder, json_get_string(json, "sourceRoot") ?: "", name, content));
        content = content ? content->next : NULL;
    }
    return read_mappings(map, mappings, start);
}

static int compare_mappings(const void *first, const void *second)
{
    const Mapping *a = first;
    const Mapping *b = second;
    return COMPARE_NUMBERS(a->line, b->line) ?: COMPARE_NUMBERS(a->column, b->column);
}

bool source_map_parse(SourceMap *map, const char *text, size_t size, const char *folder)
{
    CLEANUP(json_release) cJSON *json = json_parse(text, size);
    const cJSON *sections = json_get(json, "sections");
    bool is_valid = sections ? cJSON_IsArray(sections) : read_section(map, json, NULL, folder);
    const cJSON *section = NULL;
    cJSON_ArrayForEach (section, sections)
        is_valid = is_valid && read_section(map, json_get(section, "map"), json_get(section, "offset"), folder);
    if (!is_valid)
        source_map_free(map);
    if (map->mappings.count)
        qsort(map->mappings.items, map->mappings.count, sizeof(Mapping), compare_mappings);
    return is_valid;
}

static bool decode_data_url(const char *url, Buffer *out)
{
    static const char marker[] = ";base64,";
    const char *data = strstr(url, marker);
    size_t size = data ? strlen(data += strlen(marker)) : 0;
    if (!size || size > FILE_SIZE_LIMIT ||
        EVP_DecodeBlock(memset(buffer_reserve(out, size), 0, size + 1), (const uint8_t *)data, (int)size) < 0)
        return false;
    out->size = strlen(out->bytes); // Padding decodes as zeros.
    return true;
}

bool source_map_load(SourceMap *map, const char *url, const char *script_path)
{
    CLEANUP(buffer_free) Buffer text = {0};
    CLEANUP(memory_release) char *script_folder = path_resolve(script_path, "..");
    if (strncmp(url, "data:", strlen("data:")) == 0)
        return decode_data_url(url, &text) && source_map_parse(map, text.bytes, text.size, script_folder);
    CLEANUP(memory_release) char *path = resolve_file(script_folder, url);
    if (!path || !file_read_regular(path, FILE_SIZE_LIMIT, &text))
        return false;
    CLEANUP(memory_release) char *folder = path_resolve(path, "..");
    return source_map_parse(map, text.bytes, text.size, folder);
}

OriginalPosition source_map_find(const SourceMap *map, uint32_t line, uint32_t column)
{
    Mapping wanted = {line, column};
    size_t low = 0;
    for (size_t high = map->mappings.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_mappings(&map->mappings.items[middle], &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    const Mapping *found = low ? &map->mappings.items[low - 1] : NULL;
    return found && found->line == line ? found->original : (OriginalPosition){0};
}

// jest opens a function on a module's first line, of which the module's map knows nothing.
static uint32_t length_of_wrapper(Text generated)
{
    Text opening = text_from_ascii("({\"Object.<anonymous>\":function(");
    if (generated.length < opening.length || !text_equals(text_slice(generated, 0, opening.length), opening))
        return 0;
    uint32_t length = opening.length;
    while (length < generated.length && text_at(generated, length - 1) != '{')
        length++;
    return length;
}

typedef struct {
    const SourceMap *map;
    LineTable lines;
    uint32_t wrapper_length;
} MappedScript;

static OriginalPosition find_offset(const MappedScript *script, uint32_t offset)
{
    if (offset < script->wrapper_length)
        return (OriginalPosition){0};
    LineColumn place = line_table_locate(&script->lines, offset);
    return source_map_find(script->map, place.line, place.column - (place.line ? 0 : script->wrapper_length));
}

void source_map_apply(const SourceMap *map, Text generated, ProfileScript *script)
{
    CLEANUP(line_table_free) LineTable lines = line_table_build(generated);
    MappedScript mapped = {map, lines, length_of_wrapper(generated)};
    VECTOR_FOR_EACH (function, &script->functions) {
        function->original = find_offset(&mapped, function->start);
        VECTOR_FOR_EACH (site, &function->sites)
            site->original = find_offset(&mapped, site->offset);
        VECTOR_FOR_EACH (call, &function->calls)
            call->original = find_offset(&mapped, call->offset);
        VECTOR_FOR_EACH (cache, &function->caches)
            cache->original = find_offset(&mapped, cache->offset);
    }
}
