// type_files.c: finds and reads TypeScript files.
#include "clients/typings/annotated/type_files.h"

#include "protocol/json/reader.h"
#include "runtime/base/files.h"
#include "runtime/base/pairing.h"
#include "runtime/base/paths.h"

enum { FILE_SIZE_LIMIT = 64 << 20 };

// How TypeScript finds the types behind each of JavaScript's extensions.
static const struct {
    const char *code;
    const char *declarations;
    const char *sources[2];
} extensions[] = {
    {".js", ".d.ts", {".ts", ".tsx"}}, {".jsx", ".d.ts", {".tsx"}},    {".mjs", ".d.mts", {".mts"}},
    {".cjs", ".d.cts", {".cts"}},      {"", ".d.ts", {".ts", ".tsx"}},
};

static bool ends_with(const char *path, const char *ending)
{
    return strlen(path) >= strlen(ending) && strcmp(path + strlen(path) - strlen(ending), ending) == 0;
}

static size_t extension_of(const char *path)
{
    size_t index = 0;
    while (!ends_with(path, extensions[index].code))
        index++;
    return index;
}

static const char *with_ending(TypeFiles *files, const char *path, const char *old, const char *new)
{
    CLEANUP(buffer_free) Buffer changed = {0};
    buffer_append(&changed, path, strlen(path) - strlen(old));
    buffer_append_string(&changed, new);
    return arena_copy_string(&files->arena, buffer_string(&changed));
}

static const char *resolve(TypeFiles *files, const char *folder, const char *path)
{
    CLEANUP(memory_release) char *resolved = path_resolve(folder, path);
    return arena_copy_string(&files->arena, resolved);
}

static const char *path_of_module(TypeFiles *files, const Module *module)
{
    CLEANUP(memory_release) char *recorded = path_from_url(module->script->url);
    return module->path || recorded ? resolve(files, files->here, module->path ?: recorded) : NULL;
}

void type_files_open(TypeFiles *files, Project *project)
{
    *files = (TypeFiles){project, path_resolve(NULL, ".")};
    for (Module *module = project->modules; module < project->modules + project->profile->scripts.count; module++) {
        const char *path = module_is_recorded(module) && !module->is_stale ? path_of_module(files, module) : NULL;
        if (path)
            hash_map_insert(&files->modules, key_mix_string(0, path))->pointer = module;
    }
}

void type_files_close(TypeFiles *files)
{
    HASH_MAP_FOR_EACH (entry, &files->files) {
        TypeFile *file = entry->pointer;
        if (!file)
            continue;
        line_table_free(&file->lines);
        hash_map_free(&file->bindings);
        hash_map_free(&file->annotations);
        hash_map_free(&file->classes);
        if (!file->is_borrowed) {
            parsed_file_close(file->parsed);
            text_free(&file->text);
        }
    }
    hash_map_free(&files->modules);
    hash_map_free(&files->files);
    arena_free(&files->arena);
    free(files->here);
}

static TypeFile *add_file(TypeFiles *files, uint64_t key, TypeFile contents)
{
    TypeFile *file = arena_copy(&files->arena, &contents, sizeof contents);
    file->name = path_below(files->here, file->path) ?: file->path;
    file->lines = line_table_build(file->text);
    type_file_index(files, file);
    hash_map_insert(&files->files, key)->pointer = file;
    return file;
}

TypeFile *type_file_of_module(TypeFiles *files, Module *module)
{
    const HashEntry *known = hash_map_find(&files->files, (uintptr_t)module);
    if (known)
        return known->pointer;
    const char *path = file_name_is_typescript(module->script->url) ? path_of_module(files, module) : NULL;
    SourceFile *source = path ? module_source(module) : NULL;
    if (!source)
        return NULL;
    return add_file(files, (uintptr_t)module,
                    (TypeFile){path, .text = source->text, .parsed = &source->parsed, .is_borrowed = true});
}

static bool parse(TypeFiles *files, TypeFile *file)
{
    ParseError error = {0};
    bool is_ambient =
        ends_with(file->path, ".d.ts") || ends_with(file->path, ".d.mts") || ends_with(file->path, ".d.cts");
    if (is_ambient ? typescript_read(&file->parsed->types, file->text, TYPESCRIPT_DECLARATIONS,
                                     parsed_file_stack_limit(), &error)
                   : parsed_file_open(file->parsed, file->text, file->path, GOAL_MODULE, &error))
        return true;
    CLEANUP(buffer_free) Buffer fault = {0};
    LineTable lines = line_table_build(file->text);
    buffer_format(&fault, "%s: skipped: line %u: %s", path_below(files->here, file->path),
                  line_table_locate(&lines, error.start).line + 1, error.message);
    LIST_PUSH(&files->arena, &files->faults, arena_copy_string(&files->arena, buffer_string(&fault)));
    line_table_free(&lines);
    text_free(&file->text);
    return false;
}

static bool read_below(const TypeFiles *files, const char *path, Buffer *bytes)
{
    return path_below(files->here, path) && file_read_regular(path, FILE_SIZE_LIMIT, bytes);
}

static TypeFile *file_at(TypeFiles *files, const char *path)
{
    uint64_t key = key_mix_string(0, path);
    const HashEntry *module = hash_map_find(&files->modules, key);
    if (module)
        return type_file_of_module(files, module->pointer);
    const HashEntry *known = hash_map_find(&files->files, key);
    if (known)
        return known->pointer;
    hash_map_insert(&files->files, key);
    CLEANUP(buffer_free) Buffer bytes = {0};
    if (!file_name_is_typescript(path) || !read_below(files, path, &bytes))
        return NULL;
    TypeFile file = {path, .text = text_decode_utf8(buffer_string(&bytes), bytes.size),
                     .parsed = ARENA_NEW(&files->arena, ParsedFile)};
    return parse(files, &file) ? add_file(files, key, file) : NULL;
}

static TypeFile *file_behind(TypeFiles *files, const char *path)
{
    size_t row = extension_of(path);
    TypeFile *file = file_name_is_typescript(path) ? file_at(files, path) : NULL;
    for (size_t index = 0; !file && index < 2 && extensions[row].sources[index]; index++)
        file = file_at(files, with_ending(files, path, extensions[row].code, extensions[row].sources[index]));
    return file ?: file_at(files, with_ending(files, path, extensions[row].code, extensions[row].declarations));
}

TypeFile *type_file_imported(TypeFiles *files, const TypeFile *from, const Name *specifier)
{
    if (!specifier || !specifier->text.length || text_at(specifier->text, 0) != '.')
        return NULL;
    const char *path = resolve(files, resolve(files, from->path, ".."), name_to_string(&files->arena, specifier));
    return file_behind(files, path) ?: file_behind(files, resolve(files, path, "index"));
}

static bool is_entry(TypeFiles *files, const char *folder, const char *entry, const char *path)
{
    const char *named = resolve(files, folder, entry);
    return strcmp(named, path) == 0 || strcmp(with_ending(files, named, "", ".js"), path) == 0 ||
           strcmp(resolve(files, named, "index.js"), path) == 0;
}

static TypeFile *file_by_package(TypeFiles *files, const char *path)
{
    for (const char *folder = path; path_below(files->here, folder);) {
        folder = resolve(files, folder, "..");
        CLEANUP(buffer_free) Buffer bytes = {0};
        if (!read_below(files, resolve(files, folder, "package.json"), &bytes))
            continue;
        size_t mark = strncmp(buffer_string(&bytes), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        CLEANUP(json_release) cJSON *package = json_parse(buffer_string(&bytes) + mark, bytes.size - mark);
        const char *types = json_get_string(package, "types") ?: json_get_string(package, "typings");
        const char *entry = json_get_string(package, "main") ?: json_get_string(package, "exports") ?: "index.js";
        if (!types || !is_entry(files, folder, entry, path))
            return NULL;
        const char *named = resolve(files, folder, types);
        return file_behind(files, named) ?: file_behind(files, resolve(files, named, "index"));
    }
    return NULL;
}

TypeFile *type_file_describing(TypeFiles *files, const Module *module)
{
    const char *path = path_of_module(files, module);
    if (!path || file_name_is_typescript(path))
        return NULL;
    size_t row = extension_of(path);
    TypeFile *file = file_at(files, with_ending(files, path, extensions[row].code, extensions[row].declarations))
                         ?: file_by_package(files, path);
    return file && !file->parsed->syntax ? file : NULL;
}
