#include "clients/cli/selection.h"

#include <unistd.h>

#include "clients/cli/script_source.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"

void append_position(Buffer *out, const Module *module, uint32_t offset)
{
    LineColumn place = line_table_locate(syntax_lines(module->source->syntax), offset);
    bool has_mark = !place.line && place.column && text_at(module->source->text, 0) == 0xFEFF;
    buffer_format(out, "%u:%u", place.line + 1, place.column + !has_mark);
}

static void note_changes(const Module *module)
{
    SourceFile *file = module->source;
    size_t lost = 0;
    VECTOR_FOR_EACH (recorded, &module->script->functions)
        lost += profile_function_is_written(recorded) && recorded->invocations &&
                !source_function_recorded_at(file, recorded->start);
    SOURCE_FOR_EACH_FUNCTION (function, file) {
        if (!function->has_changed)
            continue;
        CLEANUP(buffer_free) Buffer position = {0};
        const char *name = source_function_name(&file->arena, function);
        append_position(&position, module, function->tree->record->start);
        command_note("%s:%s: skipped %s, which changed since it was recorded", module->path, buffer_string(&position),
                     *name ? name : "a function");
    }
    if (lost)
        command_note("%s: skipped %zu function%s that changed or went since it was recorded", module->path, lost,
                     lost == 1 ? "" : "s");
}

static bool is_wanted(const Selection *selection, const Module *module, char *const *paths, int count, bool *used)
{
    bool is_named = false;
    for (int index = 0; index < count; index++) {
        bool matches = script_name_matches(&selection->profile, profile_script_name(module->script), paths[index]);
        used[index] |= matches;
        is_named |= matches;
    }
    return is_named;
}

static void add_module(Selection *selection, Module *module)
{
    const char *name = profile_script_name(module->script);
    if (!module->path) {
        // What has neither a path nor a file URL was made by eval.
        if (module->script->path || strncmp(name, "file:", strlen("file:")) == 0)
            command_note("%s: skipped, since it lies outside the current folder", name);
    } else if (!module_source(module)) {
        command_note("%s: skipped: %s", module->path, module->error);
        selection->has_failures = true;
    } else {
        if (module->source->has_changed)
            note_changes(module);
        VECTOR_PUSH(&selection->modules, module);
    }
}

bool selection_open(Selection *selection, char *const *arguments, int count, SelectionScope scope)
{
    if (!command_load_profile(&selection->profile, arguments[0]))
        return false;
    project_open(&selection->project, &selection->profile, true);
    CLEANUP(memory_release) bool *used = NEW_ARRAY(bool, count);
    for (size_t index = 0; index < selection->profile.scripts.count; index++) {
        Module *module = &selection->project.modules[index];
        bool is_in_scope = scope == SELECT_ALL || !(scope == SELECT_CODE ? module->is_test : module_is_client(module));
        if (module_is_recorded(module) && !module->is_stale &&
            (count > 1 ? is_wanted(selection, module, arguments + 1, count - 1, used + 1) : is_in_scope))
            add_module(selection, module);
    }
    for (int index = 1; index < count; index++) {
        if (!used[index]) {
            command_fail("%s has no recorded file at %s", arguments[0], arguments[index]);
            return false;
        }
    }
    return true;
}

void selection_close(Selection *selection)
{
    VECTOR_FREE(&selection->modules);
    project_close(&selection->project);
    profile_free(&selection->profile);
}

// Where `path` leads once links are followed, as far as it exists.
static char *resolve_existing(const char *path)
{
    CLEANUP(memory_release) char *existing = path_resolve(NULL, path);
    for (;;) {
        char *real = realpath(*existing ? existing : "/", NULL);
        char *slash = strrchr(existing, '/');
        if (real || !slash)
            return real;
        *slash = '\0';
    }
}

static bool stays_below(const char *folder, const char *path)
{
    CLEANUP(memory_release) char *real_folder = resolve_existing(folder);
    CLEANUP(memory_release) char *real = resolve_existing(path);
    return real && real_folder && (strcmp(real, real_folder) == 0 || path_below(real_folder, real));
}

bool write_file_below(const char *folder, const char *path, const Buffer *contents)
{
    CLEANUP(buffer_free) Buffer error = {0};
    AtomicFile file;
    if (!stays_below(folder, path)) {
        buffer_format(&error, "%s: not written, since a link leads out of %s", path,
                      strcmp(folder, ".") == 0 ? "the current folder" : folder);
    } else if (folders_create_for(path, &error) && atomic_file_open(&file, path, &error)) {
        fwrite(contents->bytes, 1, contents->size, file.stream);
        if (atomic_file_commit(&file, &error))
            return true;
    }
    command_fail("%s", buffer_string(&error));
    return false;
}

void print_diff(Buffer *diff)
{
    if (!isatty(STDOUT_FILENO)) {
        fwrite(buffer_string(diff), 1, diff->size, stdout);
        return;
    }
    for (size_t at = 0, length; at < diff->size; at += length + 1) {
        length = (size_t)((const char *)memchr(diff->bytes + at, '\n', diff->size - at) - diff->bytes) - at;
        CLEANUP(text_free)
        Text line = text_decode_utf8(diff->bytes + at, length - (length && diff->bytes[at + length - 1] == '\r'));
        terminal_print_text(stdout, line);
        putchar('\n');
    }
}
