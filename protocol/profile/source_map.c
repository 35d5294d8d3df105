#include "protocol/profile/source_map.h"

#include <unistd.h>

#include "protocol/json/reader.h"
#include "runtime/base/base64.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"
#include "runtime/syntax/line_table.h"

enum { FILE_SIZE_LIMIT = 256 << 20, SEGMENT_FIELD_LIMIT = 5, DEEPEST_MAP = 4 };

typedef struct {
    const char *folder; // Of the map.
    const char *root;
} Folders;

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

// `webpack://name/./src/a.js` is relative to the package that was bundled, which holds the map or is the root.
static char *resolve_bundled(Folders folders, const char *url)
{
    static const char scheme[] = "webpack://";
    const char *relative =
        strncmp(url, scheme, strlen(scheme)) == 0 ? strstr(url, "/./") ?: strchr(url + strlen(scheme), '/') : NULL;
    if (!relative)
        return NULL;
    CLEANUP(memory_release) char *folder = memory_copy_string(folders.folder);
    for (char *slash; (slash = strrchr(folder, '/')) && slash > folder; *slash = '\0') {
        CLEANUP(memory_release) char *path = resolve_file(folder, relative + 1);
        if (path && access(path, R_OK) == 0)
            return memory_copy_string(path);
    }
    return resolve_file(folders.root, relative + 1);
}

static MappedSource read_source(Folders folders, const char *source_root, const cJSON *name, const cJSON *content)
{
    if (!cJSON_IsString(name))
        return (MappedSource){memory_copy_string("")};
    CLEANUP(buffer_free) Buffer url = {0};
    bool needs_slash = *source_root && source_root[strlen(source_root) - 1] != '/';
    buffer_format(&url, "%s%s%s", source_root, needs_slash ? "/" : "", name->valuestring);
    char *path = resolve_file(folders.folder, buffer_string(&url)) ?: resolve_bundled(folders, buffer_string(&url));
    CLEANUP(buffer_free) Buffer file = {0};
    MappedSource source = {path ?: buffer_take(&url), .is_embedded = cJSON_IsString(content)};
    if (source.is_embedded)
        source.content = memory_copy_string(content->valuestring);
    else if (path && file_read_regular(path, FILE_SIZE_LIMIT, &file))
        source.content = buffer_take(&file);
    return source;
}

// Reads one base-64 variable-length quantity.
static bool read_number(const char **at, int64_t *number)
{
    enum { DIGIT_BITS = 5, CONTINUES = 1 << DIGIT_BITS };
    int64_t bits = 0;
    for (int shift = 0; shift <= 32; shift += DIGIT_BITS) {
        unsigned digit = base64_digit_value((uint8_t) * *at, BASE64_STANDARD);
        if (digit == BASE64_NO_DIGIT)
            return false;
        ++*at;
        bits |= (int64_t)(digit % CONTINUES) << shift;
        if (digit < CONTINUES) {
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

static bool read_section(SourceMap *map, const cJSON *json, const cJSON *offset, Folders folders)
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
        VECTOR_PUSH(&map->sources, read_source(folders, json_get_string(json, "sourceRoot") ?: "", name, content));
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

bool source_map_parse(SourceMap *map, const char *text, size_t size, const char *folder, const char *root)
{
    Folders folders = {folder, root};
    CLEANUP(json_release) cJSON *json = json_parse(text, size);
    const cJSON *sections = json_get(json, "sections");
    bool is_valid = sections ? cJSON_IsArray(sections) : read_section(map, json, NULL, folders);
    const cJSON *section = NULL;
    cJSON_ArrayForEach (section, sections)
        is_valid = is_valid && read_section(map, json_get(section, "map"), json_get(section, "offset"), folders);
    if (!is_valid)
        source_map_free(map);
    if (map->mappings.count)
        qsort(map->mappings.items, map->mappings.count, sizeof(Mapping), compare_mappings);
    return is_valid;
}

static bool decode_data_url(const char *url, Buffer *out)
{
    const char *comma = strchr(url, ',');
    if (!comma || strlen(comma) > FILE_SIZE_LIMIT)
        return false;
    if (!memmem(url, (size_t)(comma - url), ";base64", strlen(";base64"))) {
        CLEANUP(memory_release) char *decoded = url_decode(comma + 1, strlen(comma + 1));
        buffer_append_string(out, decoded);
        return true;
    }
    Text digits = text_from_ascii(comma + 1);
    uint8_t *room = (uint8_t *)buffer_reserve(out, digits.length);
    out->size += base64_decode_leniently(room, digits.length, digits);
    return true;
}

static bool load_one(SourceMap *map, const char *url, const char *script_path, const char *root)
{
    CLEANUP(buffer_free) Buffer text = {0};
    CLEANUP(memory_release) char *script_folder = path_resolve(script_path, "..");
    if (strncmp(url, "data:", strlen("data:")) == 0)
        return decode_data_url(url, &text) &&
               source_map_parse(map, buffer_string(&text), text.size, script_folder, root);
    CLEANUP(memory_release) char *path = resolve_file(script_folder, url);
    if (!path || !file_read_regular(path, FILE_SIZE_LIMIT, &text))
        return false;
    CLEANUP(memory_release) char *folder = path_resolve(path, "..");
    return source_map_parse(map, text.bytes, text.size, folder, root);
}

Text source_map_url_in(Text source)
{
    Text marker = text_from_ascii("\n//# sourceMappingURL=");
    uint32_t start = 0;
    for (int64_t found; (found = text_find(source, marker, start)) >= 0;)
        start = (uint32_t)found + marker.length;
    uint32_t end = start;
    while (start && end < source.length && text_at(source, end) > ' ')
        end++;
    return text_slice(source, start, end);
}

// The maps of the sources, each loaded once, however many name it.
static void load_inner_maps(const SourceMap *map, SourceMap *inner_maps, const char *root)
{
    CLEANUP(hash_map_free) HashMap seen = {0};
    for (size_t index = 0; index < map->sources.count; index++) {
        const MappedSource *source = &map->sources.items[index];
        CLEANUP(buffer_free) Buffer url = {0};
        buffer_append_text(&url, source_map_url_in(text_from_ascii(source->content ?: "")));
        if (url.size && *source->name == '/' &&
            !hash_map_insert(&seen, text_hash(text_from_ascii(source->name)))->number++)
            load_one(&inner_maps[index], buffer_string(&url), source->name, root);
    }
}

// False if no source has a map.
static bool follow_inner_maps(SourceMap *map, const char *root)
{
    size_t count = map->sources.count;
    CLEANUP(memory_release) SourceMap *inner_maps = NEW_ARRAY(SourceMap, count + 1);
    CLEANUP(memory_release)
    uint32_t *bases = NEW_ARRAY(uint32_t, count + 1); // How many sources come before each one's.
    load_inner_maps(map, inner_maps, root);
    SourceMap outer = *map;
    map->sources = (__typeof__(map->sources)){0};
    bool has_inner = false;
    for (size_t index = 0; index < count; index++) {
        SourceMap *inner = &inner_maps[index];
        bases[index] = (uint32_t)map->sources.count;
        has_inner |= inner->mappings.count > 0;
        if (!inner->mappings.count) {
            VECTOR_PUSH(&map->sources, outer.sources.items[index]);
            outer.sources.items[index] = (MappedSource){0};
            continue;
        }
        VECTOR_FOR_EACH (source, &inner->sources)
            VECTOR_PUSH(&map->sources, *source);
        inner->sources.count = 0;
    }
    VECTOR_FOR_EACH (mapping, &map->mappings) {
        OriginalPosition *place = &mapping->original;
        size_t index = place->source - 1;
        if (!place->source)
            continue;
        place->source = 1;
        if (inner_maps[index].mappings.count)
            *place = source_map_find(&inner_maps[index], place->line, place->column);
        place->source += place->source ? bases[index] : 0;
    }
    for (size_t index = 0; index < count; index++)
        source_map_free(&inner_maps[index]);
    outer.mappings = (__typeof__(outer.mappings)){0};
    source_map_free(&outer);
    return has_inner;
}

bool source_map_load(SourceMap *map, const char *url, const char *script_path, const char *root)
{
    if (!load_one(map, url, script_path, root))
        return false;
    for (int depth = 1; depth < DEEPEST_MAP && follow_inner_maps(map, root);)
        depth++;
    return true;
}

const Mapping *source_map_find_mapping(const SourceMap *map, uint32_t line, uint32_t column)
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
    return found && found->line == line ? found : NULL;
}

OriginalPosition source_map_find(const SourceMap *map, uint32_t line, uint32_t column)
{
    const Mapping *found = source_map_find_mapping(map, line, column);
    return found ? found->original : (OriginalPosition){0};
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
