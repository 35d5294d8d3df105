#include "clients/typings/source/source_file.h"

#include "protocol/json/reader.h"
#include "runtime/base/files.h"
#include "runtime/base/pairing.h"
#include "runtime/types/syntax_kinds.h"

enum { SOURCE_SIZE_LIMIT = 256 << 20 };

char *name_to_string(Arena *arena, const Name *name)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    if (name)
        lossless_append(&bytes, name->text);
    return arena_copy_string(arena, buffer_string(&bytes));
}

const Name *source_name(SourceFile *file, const char *string)
{
    CLEANUP(text_free) Text text = lossless_decode(string);
    return name_intern_copy(&file->syntax->names, text);
}

char *source_function_name(Arena *arena, const SourceFunction *function)
{
    const FunctionRecord *record = function->tree->record;
    return name_to_string(arena, record->name ?: record->inferred_name);
}

// Takes over `text`.
static SourceFile *parse(Text text, const ProfileScript *script, Buffer *error)
{
    SourceFile *file = NEW(SourceFile);
    ParseError fault = {0};
    file->text = text;
    if (!parsed_file_open(&file->parsed, text, script->url, profile_script_goal(script->kind), &fault)) {
        LineTable lines = line_table_build(text);
        buffer_format(error, "line %u: %s", line_table_locate(&lines, fault.start).line + 1, fault.message);
        line_table_free(&lines);
        text_free(&file->text);
        free(file);
        return NULL;
    }
    file->syntax = file->parsed.syntax;
    source_file_outline(file, parsed_file_stack_limit());
    return file;
}

void source_file_free(SourceFile *file)
{
    if (!file)
        return;
    parsed_file_close(&file->parsed);
    text_free(&file->text);
    hash_map_free(&file->by_recorded_start);
    hash_map_free(&file->by_binding);
    hash_map_free(&file->usages);
    hash_map_free(&file->required);
    hash_map_free(&file->made_variables);
    hash_map_free(&file->required_members);
    hash_map_free(&file->top_anchors);
    hash_map_free(&file->uses);
    hash_map_free(&file->calls);
    arena_free(&file->arena);
    free(file);
}

// A copy of the text with spaces for its comments.
static uint16_t *blank_comments(const SourceFile *file)
{
    uint16_t *units = NEW_ARRAY(uint16_t, file->text.length + 1);
    text_copy(units, true, file->text);
    VECTOR_FOR_EACH (comment, &file->syntax->comments) {
        for (uint32_t index = comment->start; index < comment->end; index++)
            units[index] = ' ';
    }
    return units;
}

static uint64_t key_of_name(SourceFile *file, const SourceFunction *function)
{
    const Name *class_name = function->class_node ? function->class_node->class_literal.name : NULL;
    return key_mix_string(class_name ? class_name->hash : 0, source_function_name(&file->arena, function));
}

static Candidates list_by_code(SourceFile *file)
{
    Candidates candidates = {0};
    CLEANUP(memory_release) uint16_t *units = blank_comments(file);
    SOURCE_FOR_EACH_FUNCTION (function, file) {
        uint64_t key = key_of_name(file, function);
        for (uint32_t index = function->tree->record->start; index < function->tree->record->end; index++) {
            if (units[index] > ' ')
                key = key_mix(key, units[index]);
        }
        VECTOR_PUSH(&candidates, (Candidate){key, function});
    }
    return candidates;
}

static Candidates list_by_hash(SourceFile *file)
{
    Candidates candidates = {0};
    HashedSpans hashed = {0};
    SOURCE_FOR_EACH_FUNCTION (function, file) {
        const FunctionRecord *record = function->tree->record;
        uint32_t hash = profile_text_hash(&hashed, file->text, record->text_start, record->text_end);
        VECTOR_PUSH(&candidates,
                    (Candidate){key_mix_string(hash, source_function_name(&file->arena, function)), function});
    }
    VECTOR_FREE(&hashed);
    return candidates;
}

static void tie(SourceFile *file, SourceFunction *function, const ProfileFunction *recorded, bool is_same)
{
    if (!recorded)
        return;
    function->recorded = is_same ? recorded : NULL;
    function->has_changed = !is_same && recorded->invocations;
    hash_map_insert(&file->by_recorded_start, recorded->start + 1ULL)->pointer = function;
}

static void tie_by_position(SourceFile *file, const ProfileScript *script)
{
    CLEANUP(hash_map_free) HashMap starts = {0};
    VECTOR_FOR_EACH (recorded, &script->functions) {
        if (profile_function_is_written(recorded))
            hash_map_insert(&starts, recorded->start + 1ULL)->pointer = recorded;
    }
    SOURCE_FOR_EACH_FUNCTION (function, file)
        tie(file, function, hash_map_insert(&starts, function->tree->record->text_start + 1ULL)->pointer, true);
}

// The recorded functions, with keys to compare with those of list_by_code or, if there is no `old`, of list_by_hash.
static Candidates list_recorded(const ProfileScript *script, SourceFile *old)
{
    Candidates candidates = {0};
    if (old) {
        tie_by_position(old, script);
        candidates = list_by_code(old);
        VECTOR_FOR_EACH (candidate, &candidates) {
            candidate->item = ((const SourceFunction *)candidate->item)->recorded;
            candidate->key = candidate->item ? candidate->key : 0;
        }
        return candidates;
    }
    VECTOR_FOR_EACH (recorded, &script->functions) {
        if (profile_function_is_written(recorded))
            VECTOR_PUSH(&candidates, (Candidate){key_mix_string(recorded->hash, recorded->name), recorded});
    }
    return candidates;
}

static void tie_by_text(SourceFile *file, const ProfileScript *script)
{
    CLEANUP(buffer_free) Buffer ignored = {0};
    SourceFile *old = script->source ? parse(lossless_decode(script->source), script, &ignored) : NULL;
    Candidates before = list_recorded(script, old);
    Candidates now = old ? list_by_code(file) : list_by_hash(file);
    source_file_free(old);
    candidates_pair(&before, &now);

    VECTOR_FOR_EACH (candidate, &before)
        candidate->key = candidate->item ? key_mix_string(0, ((const ProfileFunction *)candidate->item)->name) : 0;
    VECTOR_FOR_EACH (candidate, &now) {
        tie(file, (SourceFunction *)candidate->item, candidate->partner, true);
        candidate->key = key_mix_string(0, source_function_name(&file->arena, candidate->item));
    }
    candidates_pair(&before, &now);
    VECTOR_FOR_EACH (candidate, &now) {
        SourceFunction *function = (SourceFunction *)candidate->item;
        if (!function->recorded)
            tie(file, function, candidate->partner, false);
    }
    VECTOR_FREE(&before);
    VECTOR_FREE(&now);
}

static bool read_text(const char *path, Text *text, bool *is_lossless, Buffer *error)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    CLEANUP(buffer_free) Buffer again = {0};
    if (!file_read(path, SOURCE_SIZE_LIMIT, &bytes, error))
        return false;
    *text = text_decode_utf8(buffer_string(&bytes), bytes.size);
    buffer_append_text(&again, *text);
    *is_lossless = again.size == bytes.size && memcmp(buffer_string(&again), bytes.bytes, bytes.size) == 0;
    return true;
}

SourceFile *source_file_open(const ProfileScript *script, const char *path, Buffer *error)
{
    Text text;
    bool is_lossless = true;
    if (!path && !script->source) {
        buffer_append_string(error, "the file is not here, and the profile has no source");
        return NULL;
    }
    if (!path)
        text = lossless_decode(script->source);
    else if (!read_text(path, &text, &is_lossless, error))
        return NULL;
    SourceFile *file = parse(text, script, error);
    if (!file)
        return NULL;
    char hash[SHA256_TEXT_SIZE];
    profile_source_hash(text, hash);
    file->is_lossless = is_lossless;
    file->has_changed = path && (!script->sha256 || strcmp(hash, script->sha256) != 0);
    (file->has_changed ? tie_by_text : tie_by_position)(file, script);
    return file;
}

const SourceFunction *source_function_recorded_at(const SourceFile *file, uint32_t start)
{
    const HashEntry *entry = hash_map_find(&file->by_recorded_start, start + 1ULL);
    return entry ? entry->pointer : NULL;
}

const SourceFunction *source_function_bound_to(const SourceFile *file, const Variable *variable)
{
    const HashEntry *entry = variable ? hash_map_find(&file->by_binding, (uintptr_t)variable) : NULL;
    return entry ? entry->pointer : NULL;
}

bool source_uses_as_map(const SourceFile *file, const void *variable_or_name)
{
    const HashEntry *entry = variable_or_name ? hash_map_find(&file->usages, (uintptr_t)variable_or_name) : NULL;
    return entry && entry->number == USED_WITH_KEY;
}
