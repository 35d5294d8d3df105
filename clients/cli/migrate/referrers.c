// referrers.c: the files that name a migrated one. Most are tests, and many never ran, so the folder is searched.
#include <fts.h>
#include <sys/stat.h>

#include "clients/cli/migrate/plan.h"
#include "protocol/json/reader.h"
#include "runtime/base/files.h"

enum { FILE_SIZE_LIMIT = 16 << 20 };

static void edit_source(Plan *plan, PlannedFile *file, const ParsedFile *parsed)
{
    Positions doubts = {0};
    renames_edit_source(&file->edits, &plan->renames, file->path, parsed, &doubts);
    VECTOR_FOR_EACH (offset, &doubts)
        command_note("%s:%u: this string may name a migrated file, and was not changed", file->path,
                     line_table_locate(syntax_lines(parsed->syntax), *offset).line + 1);
    VECTOR_FREE(&doubts);
}

static void edit_other_source(Plan *plan, PlannedFile *file)
{
    ParsedFile parsed;
    ParseError error;
    if (!parsed_file_open(&parsed, file->text, file->path, GOAL_COMMONJS, &error) &&
        !parsed_file_open(&parsed, file->text, file->path, GOAL_MODULE, &error)) {
        command_note("%s: its imports were not looked at: %s", file->path, error.message);
        return;
    }
    edit_source(plan, file, &parsed);
    parsed_file_close(&parsed);
}

static void edit_manifest(Plan *plan, PlannedFile *file, Buffer *bytes)
{
    size_t mark = file->text.length && text_at(file->text, 0) == 0xFEFF ? strlen("\xEF\xBB\xBF") : 0;
    CLEANUP(json_release) cJSON *manifest = json_parse(buffer_string(bytes) + mark, bytes->size - mark);
    if (cJSON_IsObject(manifest))
        renames_edit_manifest(&file->edits, &plan->renames, file->path, file->text);
    else
        command_note("%s: not looked at, since it is no JSON object", file->path);
    if (file->edits.count && json_get(manifest, "version") && !json_get_boolean(manifest, "private"))
        command_note("%s: compile the package before you publish it: Node runs no TypeScript in node_modules",
                     file->path);
}

static void consider_file(Plan *plan, const char *path, bool is_manifest)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    CLEANUP(buffer_free) Buffer again = {0};
    if (!file_read_regular(path, FILE_SIZE_LIMIT, &bytes)) {
        command_note("%s: its imports were not looked at: it is unreadable or very large", path);
        return;
    }
    path = arena_copy_string(&plan->renames.arena, path);
    PlannedFile file = {path, path, .text = text_decode_utf8(buffer_string(&bytes), bytes.size)};
    if (is_manifest)
        edit_manifest(plan, &file, &bytes);
    else
        edit_other_source(plan, &file);
    if (file.edits.count) {
        buffer_append_text(&again, file.text);
        if (again.size == bytes.size && memcmp(again.bytes, bytes.bytes, bytes.size) == 0) {
            VECTOR_PUSH(&plan->files, file);
            return;
        }
        command_fail("%s: names a migrated file, but is not valid UTF-8: change it by hand", path);
        plan->has_failures = true;
    }
    edits_free(&file.edits);
    text_free(&file.text);
}

// A program without an extension, as in bin/.
static bool is_node_script(const FTSENT *entry)
{
    char line[128] = "";
    FILE *file =
        !strchr(entry->fts_name, '.') && entry->fts_statp->st_mode & S_IXUSR ? fopen(entry->fts_path, "re") : NULL;
    if (!file)
        return false;
    bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    return has_line && strncmp(line, "#!", 2) == 0 && strstr(line, "node");
}

static int compare_entries(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

void plan_referrers(Plan *plan)
{
    VECTOR_FOR_EACH (file, &plan->files)
        edit_source(plan, file, &file->module->source->parsed);
    FTS *walk = fts_open((char *[]){".", NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_entries);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        const char *name = entry->fts_name;
        const char *path = entry->fts_path + (entry->fts_level ? strlen("./") : 0);
        bool is_manifest = strcmp(name, "package.json") == 0;
        if (entry->fts_info == FTS_D && entry->fts_level && (*name == '.' || strcmp(name, "node_modules") == 0))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR)
            command_note("%s: not looked into: %s", path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F && !renames_find(&plan->renames, path) &&
                 (is_manifest || file_name_is_code(name) || is_node_script(entry)))
            consider_file(plan, path, is_manifest);
    }
    if (walk)
        fts_close(walk);
}
