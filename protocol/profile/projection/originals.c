// originals.c: which files a script was made from, and their texts.
#include <sys/stat.h>

#include "protocol/profile/projection/internal.h"
#include "runtime/base/clock.h"
#include "runtime/base/files.h"
#include "runtime/syntax/spelling.h"

enum { SOURCE_SIZE_LIMIT = 64 << 20, BYTE_ORDER_MARK = 0xFEFF };

static int64_t modified_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return INT64_MAX;
    return (int64_t)status.st_mtim.tv_sec * MICROSECONDS_PER_SECOND + status.st_mtim.tv_nsec / 1000;
}

// Its `units` are NULL if it cannot be read, or has changed since the script was loaded.
static Text read_unchanged(const char *path, const RanScript *script)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    if (modified_at(path) > script->loaded_at || !file_read_regular(path, SOURCE_SIZE_LIMIT, &bytes))
        return (Text){0};
    return text_decode_utf8(buffer_string(&bytes), bytes.size);
}

// Compilers drop a byte order mark, and some change the ends of lines.
static bool is_same_code(Text a, Text b)
{
    for (uint32_t left = 0, right = 0;; left++, right++) {
        while (left < a.length && (text_at(a, left) == '\r' || text_at(a, left) == BYTE_ORDER_MARK))
            left++;
        while (right < b.length && (text_at(b, right) == '\r' || text_at(b, right) == BYTE_ORDER_MARK))
            right++;
        if (left == a.length || right == b.length || text_at(a, left) != text_at(b, right))
            return left == a.length && right == b.length;
    }
}

static bool has_module_syntax(const Syntax *syntax)
{
    return syntax->module.requests.count || syntax->module.exports.count;
}

static bool parse_original(Original *original, ProfileScriptKind ran_as)
{
    ParseError error;
    original->kind = PROFILE_SCRIPT_MODULE;
    if (parsed_file_open(&original->parsed, original->text, original->path, GOAL_MODULE, &error)) {
        if (ran_as == PROFILE_SCRIPT_MODULE || has_module_syntax(original->parsed.syntax))
            return true;
        parsed_file_close(&original->parsed);
    }
    original->kind = PROFILE_SCRIPT_COMMONJS;
    if (parsed_file_open(&original->parsed, original->text, original->path, GOAL_COMMONJS, &error))
        return true;
    original->kind = PROFILE_SCRIPT_MODULE; // With a top-level `await`, or `import.meta`.
    return parsed_file_open(&original->parsed, original->text, original->path, GOAL_MODULE, &error);
}

// Takes over the text.
static void add_original(Projection *projection, const RanScript *script, const char *path, Original original)
{
    original.path = memory_copy_string(path);
    if (!original.text.units || !parse_original(&original, script->kind)) {
        text_free(&original.text);
        free(original.path);
        return;
    }
    original.is_kept = strcmp(path, script->path) == 0 || script->keeps(script->context, path);
    profile_source_hash(original.text, original.sha256);
    VECTOR_PUSH(&projection->originals, original);
}

// An earlier step of the compiler may have put data into the map's copy. Takes over the text.
static Text without_data(Text embedded, const char *path, const RanScript *script)
{
    if (!script->is_rewritten && !script->is_built)
        return embedded;
    CLEANUP(text_free) Text file = spelling_read_file(path);
    if (!file.units && script->is_rewritten)
        file = spelling_read_file(script->path);
    Text blanked = file.units ? spelling_blank(embedded, file) : (Text){0};
    text_free(&embedded);
    return blanked;
}

// The map's copy is what was compiled. The file is preferred where it is the same code, so that the hashes agree.
static void add_mapped_source(Projection *projection, const RanScript *script, const MappedSource *source,
                              uint32_t number)
{
    if (*source->name != '/' || !file_name_is_code(source->name))
        return;
    Original original = {.text = read_unchanged(source->name, script), .source_number = number};
    if (source->is_embedded) {
        Text embedded = lossless_decode(source->content);
        if (original.text.units && is_same_code(embedded, original.text)) {
            text_free(&embedded);
        } else {
            text_free(&original.text);
            original.text = without_data(embedded, source->name, script);
        }
    } else {
        original.may_be_stale = modified_at(source->name) > modified_at(script->path);
    }
    add_original(projection, script, source->name, original);
}

static bool load_map(SourceMap *map, Text url, const RanScript *script)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    buffer_append_text(&bytes, url);
    return url.length && source_map_load(map, buffer_string(&bytes), script->path, script->root);
}

static bool has_code(const SourceMap *map)
{
    VECTOR_FOR_EACH (source, &map->sources) {
        if (file_name_is_code(source->name))
            return true;
    }
    return false;
}

void originals_find(Projection *projection, const RanScript *script, SourceMap *map)
{
    bool may_differ = !script->is_built && !spelling_file_holds(script->path, script->text);
    CLEANUP(text_free) Text on_disk = may_differ ? read_unchanged(script->path, script) : (Text){0};
    bool is_rewritten = on_disk.units && !text_equals(on_disk, script->text);
    // A compiled file that was rewritten again, with no map, still names its own sources.
    if (!load_map(map, script->map_url, script) && is_rewritten && load_map(map, source_map_url_in(on_disk), script))
        map->mappings.count = 0;
    for (size_t index = 0; index < map->sources.count; index++)
        add_mapped_source(projection, script, &map->sources.items[index], (uint32_t)index + 1);
    bool is_foreign = map->mappings.count && !has_code(map) && !file_name_is_code(script->path);
    if (projection->originals.count || !is_rewritten || is_foreign)
        return;
    add_original(projection, script, script->path, (Original){.text = on_disk});
    on_disk = (Text){0};
}

void originals_add_self(Projection *projection, const RanScript *script)
{
    add_original(projection, script, script->path, (Original){.text = text_duplicate(script->text)});
}
