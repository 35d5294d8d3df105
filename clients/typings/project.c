#include "clients/typings/project.h"

#include <sys/stat.h>

#include "runtime/base/pairing.h"
#include "runtime/base/paths.h"

static const char *const test_globs[] = {
    "**/test/**", "**/tests/**", "**/__tests__/**", "**/__mocks__/**", "**/spec/**",  "**/test.*",
    "**/tests.*", "**/test-*",   "**/*.test.*",     "**/*.spec.*",     "**/*_test.*", "**/*-test.*",
};

static bool is_test_path(const char *path)
{
    for (size_t index = 0; path && index < COUNT_OF(test_globs); index++) {
        if (path_matches_glob(test_globs[index], path))
            return true;
    }
    return false;
}

static bool is_file(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static char *copy_if_below(Arena *arena, const char *folder, const char *path)
{
    CLEANUP(memory_release) char *absolute = path ? path_resolve(folder, path) : NULL;
    const char *below = absolute ? path_below(folder, absolute) : NULL;
    return below ? arena_copy_string(arena, below) : NULL;
}

// A file is where it was recorded if that is below the current folder. Otherwise this is another checkout.
static void locate(Project *project, Module *module, const char *here, bool reads_files)
{
    const ProfileScript *script = module->script;
    CLEANUP(memory_release) char *recorded = path_from_url(script->url);
    CLEANUP(memory_release) char *root = project->profile->root ? path_from_url(project->profile->root) : NULL;
    char *in_checkout = copy_if_below(&project->arena, here, script->path);
    char *in_place = reads_files ? copy_if_below(&project->arena, here, recorded) : NULL;
    bool is_inside_root = reads_files && root && strncmp(here, root, strlen(root)) == 0 && !is_file(in_checkout);
    module->path = is_file(in_place) || is_inside_root ? in_place : in_checkout ?: in_place;
    module->is_test = is_test_path(script->path);
    if (reads_files && is_file(module->path))
        module->disk_path = module->path;
}

static uint64_t place_key(Place place)
{
    return ((uint64_t)place.script << 32 | place.offset) << 1 | 1; // Odd, unlike an address.
}

static uint64_t export_key(const Type *type)
{
    if (type->kind == TYPE_CONSTRUCTOR)
        return (uintptr_t)type->class;
    return type->kind == TYPE_FUNCTION && type->place.script ? place_key(type->place) : 0;
}

static void add_export(Project *project, Module *module, const char *name, const Type *type)
{
    if (!type || !export_key(type))
        return;
    const Module *home = project_module_at(project, type->kind == TYPE_CONSTRUCTOR ? type->class->place : type->place);
    HashEntry *entry = hash_map_insert(&project->exports, export_key(type));
    const Export *known = entry->pointer;
    const char *own_name = type->kind == TYPE_CONSTRUCTOR ? type->class->name : type->name;
    if (!known || (module == home && (known->module != home || (known->name && name == own_name))))
        entry->pointer = arena_copy(&project->arena, &(Export){module, name}, sizeof(Export));
}

static void index_exports(Project *project, Module *module)
{
    const Type *exports = module->script->exports;
    if (!exports || module->is_test || module->is_stale || !module->path || !module_is_recorded(module))
        return;
    add_export(project, module, NULL, exports);
    for (uint32_t index = 0;
         (exports->kind == TYPE_OBJECT || exports->kind == TYPE_FUNCTION) && index < exports->part_count; index++)
        add_export(project, module, exports->parts[index].name, exports->parts[index].type);
}

static void list_class(Project *project, HashMap *map, const void *key, TypeClass *class)
{
    HashEntry *entry = hash_map_insert(map, (uintptr_t)key);
    entry->pointer = entry->pointer ?: ARENA_NEW(&project->arena, Classes);
    LIST_PUSH(&project->arena, (Classes *)entry->pointer, class);
}

static int compare_classes(const void *a, const void *b)
{
    return type_class_compare(*(TypeClass *const *)a, *(TypeClass *const *)b);
}

static void index_classes(Project *project)
{
    Classes classes = {0};
    HASH_MAP_FOR_EACH (entry, &project->profile->types.classes)
        LIST_PUSH(&project->arena, &classes, entry->pointer);
    LIST_SORT(&classes, compare_classes);
    VECTOR_FOR_EACH (class, &classes) {
        const Module *module = project_module_at(project, (*class)->place);
        list_class(project, &project->named_classes, (*class)->name, *class);
        if (!module_is_recorded(module))
            continue;
        hash_map_insert(&project->classes_at, place_key((*class)->place))->pointer = *class;
        if ((*class)->base && (!module_is_client(module) || (*class)->base->place.script == (*class)->place.script))
            list_class(project, &project->subclasses, (*class)->base, *class);
    }
}

static void index_calls(Project *project, const Module *module, const ProfileFunction *function)
{
    VECTOR_FOR_EACH (call, &function->calls) {
        const Type *target = call->targets;
        if (!target || target->kind != TYPE_FUNCTION || !target->place.script)
            continue;
        HashEntry *entry = hash_map_insert(&project->callers, place_key(target->place));
        entry->pointer = entry->pointer ?: ARENA_NEW(&project->arena, Callers);
        LIST_PUSH(&project->arena, (Callers *)entry->pointer,
                  (Caller){project_place(project, module, function->start), call});
    }
}

static void index_module(Project *project, Module *module)
{
    index_exports(project, module);
    if (module->is_stale || module_is_client(module))
        return;
    hash_map_insert(&project->by_url, key_mix_string(0, module->script->url))->pointer = module;
    VECTOR_FOR_EACH (function, &module->script->functions) {
        if (profile_function_is_written(function))
            index_calls(project, module, function);
    }
}

// Of the versions of one file, the one that is on the disk stands for all, or else the first.
static void choose_version(Module *versions, size_t count)
{
    Module *chosen = versions;
    for (Module *module = versions; count > 1 && module < versions + count; module++) {
        module->is_stale = true;
        if (module_source(module) && !module->source->has_changed && module->disk_path)
            chosen = module;
    }
    chosen->is_stale = false;
}

void project_open(Project *project, Profile *profile, bool reads_files)
{
    *project = (Project){.profile = profile};
    size_t count = profile->scripts.count;
    CLEANUP(memory_release) char *here = path_resolve(NULL, ".");
    Module *modules = project->modules = ARENA_NEW_ARRAY(&project->arena, Module, count);
    for (size_t index = 0; index < count; index++) {
        modules[index].script = &profile->scripts.items[index];
        locate(project, &modules[index], here, reads_files);
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && profile_script_compare_names(modules[first].script, modules[end].script) == 0)
            end++;
        choose_version(modules + first, end - first);
    }
    for (size_t index = 0; index < count; index++)
        index_module(project, &modules[index]);
    index_classes(project);
}

void project_close(Project *project)
{
    for (size_t index = 0; project->profile && index < project->profile->scripts.count; index++) {
        source_file_free(project->modules[index].source);
        free(project->modules[index].error);
    }
    hash_map_free(&project->exports);
    hash_map_free(&project->subclasses);
    hash_map_free(&project->named_classes);
    hash_map_free(&project->classes_at);
    hash_map_free(&project->by_url);
    hash_map_free(&project->callers);
    arena_free(&project->arena);
}

Module *project_module_at(const Project *project, Place place)
{
    return profile_script_at(project->profile, place) ? &project->modules[place.script - 1] : NULL;
}

Place project_place(const Project *project, const Module *module, uint32_t offset)
{
    return (Place){(uint32_t)(module - project->modules) + 1, offset};
}

SourceFile *module_source(Module *module)
{
    if (!module->was_opened) {
        Buffer error = {0};
        module->was_opened = true;
        module->source = source_file_open(module->script, module->disk_path, &error);
        module->error = buffer_take(&error);
    }
    return module->source;
}

bool module_is_recorded(const Module *module)
{
    return module && module->script->functions.count;
}

const Type *module_export_type(const Module *module, const char *name)
{
    const Type *exports = module->script->exports;
    bool has_names = exports && (exports->kind == TYPE_OBJECT || exports->kind == TYPE_FUNCTION);
    const TypePart *part = has_names ? type_find_field(exports, name) : NULL;
    return part ? part->type : NULL;
}

static bool module_has_exports(const Module *module)
{
    const Type *exports = module->script->exports;
    return exports && (exports->kind != TYPE_OBJECT || exports->part_count || exports->truncated);
}

bool module_is_client(const Module *module)
{
    return module->is_test || !module_has_exports(module);
}

static void *find(const HashMap *map, uint64_t key)
{
    const HashEntry *entry = key ? hash_map_find(map, key) : NULL;
    return entry ? entry->pointer : NULL;
}

Module *project_resolve(const Project *project, const Module *from, const char *specifier)
{
    static const char *const endings[] = {"", ".js", "/index.js"};
    CLEANUP(memory_release) char *importer = *specifier == '.' ? path_from_url(from->script->url) : NULL;
    if (!importer)
        return NULL;
    CLEANUP(memory_release) char *folder = path_resolve(importer, "..");
    CLEANUP(memory_release) char *path = path_resolve(folder, specifier);
    CLEANUP(memory_release) char *url = path_to_url(path);
    Module *module = NULL;
    for (size_t index = 0; !module && index < COUNT_OF(endings); index++) {
        CLEANUP(buffer_free) Buffer whole = {0};
        buffer_format(&whole, "%s%s", url, endings[index]);
        module = find(&project->by_url, key_mix_string(0, buffer_string(&whole)));
    }
    return module;
}

Callers project_callers(const Project *project, Place place)
{
    const Callers *callers = find(&project->callers, place_key(place));
    return callers ? *callers : (Callers){0};
}

const Export *project_export_of(const Project *project, const Type *type)
{
    return find(&project->exports, export_key(type));
}

const Export *project_export_of_class(const Project *project, const TypeClass *class)
{
    return find(&project->exports, (uintptr_t) class);
}

static Classes find_classes(const HashMap *map, const void *key)
{
    const Classes *classes = find(map, (uintptr_t)key);
    return classes ? *classes : (Classes){0};
}

Classes project_subclasses(const Project *project, const TypeClass *class)
{
    return find_classes(&project->subclasses, class);
}

Classes project_classes_named(const Project *project, const char *name)
{
    return find_classes(&project->named_classes, type_table_name(&project->profile->types, name));
}

TypeClass *project_class_of(const Project *project, const Module *module, const ProfileFunction *constructor)
{
    return find(&project->classes_at, place_key(project_place(project, module, constructor->start)));
}

Callee project_callee(const Project *project, Place place)
{
    Module *module = project_module_at(project, place);
    if (!module_is_recorded(module))
        return (Callee){0};
    if (!module_source(module))
        return (Callee){module, NULL, profile_function_at(project->profile, place)};
    const SourceFunction *source = source_function_recorded_at(module->source, place.offset);
    return (Callee){module, source, source ? source->recorded : NULL};
}
