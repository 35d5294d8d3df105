// plan.c: which files are migrated, and their types.
#include "clients/cli/migrate/plan.h"

#include <fnmatch.h>
#include <sys/stat.h>

#include "clients/typings/emitters/typescript/typed_source.h"
#include "protocol/json/writer.h"
#include "runtime/base/pairing.h"
#include "runtime/base/paths.h"
#include "runtime/types/syntax_kinds.h"

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

// Tools look for these by their names.
static bool is_configuration(const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return path_matches_glob("**/.*/**", path) ||
           fnmatch("@(.*|*.conf?(ig).*|[gG]@(ulp|runt)file.*)", name, FNM_EXTMATCH) == 0;
}

static void append_new_path(Buffer *out, const Module *module)
{
    const char *letter = strrchr(module->path, 'j');
    // Only JSX makes a JavaScript file need TypeScript's reader.
    bool is_jsx = module->source->parsed.types.syntax && letter[-1] == '.';
    buffer_format(out, "%.*s%s", (int)(letter - module->path), module->path, is_jsx ? "tsx" : "ts");
}

static const char *find_obstacle(const Plan *plan, const Module *module, const char *new_path)
{
    CLEANUP(memory_release) char *real = realpath(module->path, NULL);
    CLEANUP(memory_release) char *absolute = path_resolve(NULL, module->path);
    if (!module->disk_path || !real)
        return "there is no such file here";
    if (strcmp(real, absolute) != 0)
        return "it is reached through a link";
    if (!module->source->is_lossless)
        return "it is not valid UTF-8, and would be damaged";
    if (path_matches_glob("**/node_modules/**", module->path))
        return "Node runs no TypeScript in node_modules";
    bool is_taken = exists(new_path);
    for (size_t index = 0; strchr(new_path, '\0')[-1] == 'x' && index < plan->files.count; index++)
        is_taken |= strcmp(plan->files.items[index].new_path, new_path) == 0;
    return is_taken ? "its TypeScript file exists already" : NULL;
}

static void choose_module(Plan *plan, Module *module, bool is_named)
{
    if (file_name_is_typescript(module->path) || (!is_named && path_matches_glob("**/node_modules/**", module->path)))
        return;
    if (!file_name_is_code(module->path) || (!is_named && is_configuration(module->path))) {
        command_note("%s: left as it is, since it is found by that name", module->path);
        return;
    }
    CLEANUP(buffer_free) Buffer new_path = {0};
    append_new_path(&new_path, module);
    const char *obstacle = find_obstacle(plan, module, buffer_string(&new_path));
    if (obstacle) {
        command_fail("%s: skipped: %s", module->path, obstacle);
        plan->has_failures = true;
        return;
    }
    renames_add(&plan->renames, module->path, buffer_string(&new_path));
    VECTOR_PUSH(&plan->files,
                (PlannedFile){module->path, renames_find(&plan->renames, module->path), module, module->source->text});
}

static void add_types(Plan *plan, PlannedFile *file, Project *project)
{
    Overruled overruled = {0};
    typed_source_migrate(&file->edits, project, file->module, &plan->renames, &overruled);
    VECTOR_FOR_EACH (offset, &overruled) {
        CLEANUP(buffer_free) Buffer position = {0};
        append_position(&position, file->module, *offset);
        command_note("%s:%s: the run contradicts this tag, so the type is the observed one", file->path,
                     buffer_string(&position));
    }
    VECTOR_FREE(&overruled);
    CLEANUP(buffer_free) Buffer declarations = {0};
    const char *extension = strrchr(file->new_path, '.');
    buffer_format(&declarations, "%.*s.d%s", (int)(extension - file->new_path), file->new_path, extension);
    if (exists(buffer_string(&declarations)))
        command_note("%s: TypeScript will read %s in its place", buffer_string(&declarations), file->new_path);
}

// Takes in each migrated file's top folder, so that the files that are added later are checked too.
static void write_included(Plan *plan, Buffer *out)
{
    CLEANUP(hash_map_free) HashMap listed = {0};
    VECTOR_FOR_EACH (file, &plan->files) {
        CLEANUP(memory_release) char *top = strndup(file->new_path, strcspn(file->new_path, "/"));
        if (!file->module || hash_map_insert(&listed, key_mix_string(0, top))->number++)
            continue;
        JsonWriter json = {0};
        json_string(&json, NULL, top);
        buffer_format(out, "%s%s", listed.count > 1 ? ", " : "", buffer_string(&json.buffer));
        json_writer_free(&json);
    }
}

static void plan_configuration(Plan *plan)
{
    if (exists("tsconfig.json"))
        return;
    bool has_jsx = false;
    VECTOR_FOR_EACH (file, &plan->files)
        has_jsx |= file->module && strchr(file->new_path, '\0')[-1] == 'x';
    buffer_format(&plan->configuration,
                  "{\n  \"compilerOptions\": {\n    \"target\": \"esnext\",\n    \"module\": \"%s\",\n%s%s"
                  "    \"allowImportingTsExtensions\": true,\n    \"noEmit\": true,\n    \"skipLibCheck\": true,\n"
                  "    \"strict\": false\n  },\n  \"include\": [",
                  has_jsx ? "preserve" : "nodenext", has_jsx ? "    \"jsx\": \"preserve\",\n" : "",
                  exists("node_modules/@types/node") || !has_jsx ? "    \"types\": [\"node\"],\n" : "");
    write_included(plan, &plan->configuration);
    buffer_append_string(&plan->configuration, "]\n}\n");
}

void plan_make(Plan *plan, Selection *selection, bool has_named_paths)
{
    VECTOR_FOR_EACH (module, &selection->modules)
        choose_module(plan, *module, has_named_paths);
    if (!plan->files.count)
        return;
    VECTOR_FOR_EACH (file, &plan->files)
        add_types(plan, file, &selection->project);
    plan_referrers(plan);
    plan_configuration(plan);
}

void plan_free(Plan *plan)
{
    VECTOR_FOR_EACH (file, &plan->files) {
        edits_free(&file->edits);
        if (!file->module)
            text_free(&file->text);
    }
    VECTOR_FREE(&plan->files);
    buffer_free(&plan->configuration);
    renames_free(&plan->renames);
}

typedef struct {
    uint64_t hash;
    const void *stack_limit;
} Fingerprint;

// Strings are left out, since specifiers change. An erased statement may leave a semicolon.
static void add_to_fingerprint(Node *node, void *context)
{
    Fingerprint *print = context;
    if (node->kind == NODE_EMPTY || stack_is_exhausted(print->stack_limit))
        return;
    print->hash = key_mix(key_mix(print->hash, node->kind), node->operation);
    if (node->kind == NODE_IDENTIFIER || node->kind == NODE_MEMBER)
        print->hash =
            key_mix(print->hash, (node->kind == NODE_MEMBER ? node->member.name : node->reference.name)->hash);
    ast_visit_children(node, add_to_fingerprint, print);
    print->hash = key_mix(print->hash, NODE_KIND_COUNT);
}

static uint64_t fingerprint(const ParsedFile *file)
{
    Fingerprint print = {file->tree.root->record->is_strict, parsed_file_stack_limit()};
    NODE_LIST_FOR_EACH (statement, file->tree.root->body)
        add_to_fingerprint(statement, &print);
    return print.hash;
}

static bool keeps_program(PlannedFile *file)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    edits_apply(&bytes, file->text, &file->edits);
    CLEANUP(text_free) Text text = text_decode_utf8(buffer_string(&bytes), bytes.size);
    ParsedFile parsed;
    ParseError error = {0};
    bool is_same =
        parsed_file_open(&parsed, text, file->new_path, profile_script_goal(file->module->script->kind), &error);
    if (is_same) {
        is_same = fingerprint(&parsed) == fingerprint(&file->module->source->parsed);
        parsed_file_close(&parsed);
    }
    if (!is_same)
        command_fail("%s: as TypeScript it would not be the same program%s%s; name the other files to migrate those",
                     file->path, *error.message ? ": " : "", error.message);
    return is_same;
}

bool plan_keeps_programs(Plan *plan)
{
    bool are_kept = true;
    VECTOR_FOR_EACH (file, &plan->files)
        are_kept &= !file->module || keeps_program(file);
    return are_kept;
}
