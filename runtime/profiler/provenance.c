#include "runtime/profiler/provenance.h"

#include "runtime/base/paths.h"
#include "runtime/syntax/parsed_file.h"

typedef struct {
    HashMap file_texts; // By a hash of the name and the length. Others of that hash take the next keys.
    HashMap client_scripts;
} Provenances;

static void destroy(Vm *vm, void *state)
{
    Provenances *all = state;
    HASH_MAP_FOR_EACH (entry, &all->file_texts) {
        FileText *text = entry->pointer;
        text_free(&text->file);
        text_free(&text->blanked);
        spelling_free(&text->blanked_spelling);
        free(text);
    }
    hash_map_free(&all->file_texts);
    hash_map_free(&all->client_scripts);
}

static Provenances *provenances(Vm *vm)
{
    static const Extension extension = {sizeof(Provenances), .destroy = destroy};
    return vm_extension(vm, &extension);
}

void provenance_note_client(Vm *vm, const Script *script)
{
    hash_map_insert(&provenances(vm)->client_scripts, script->id);
}

// A compiler also makes modules of JSON, YAML and other data.
static bool is_source_file(const char *path)
{
    static const char *const others[] = {"", ".vue", ".svelte", ".astro", ".coffee", ".civet", ".es6"};
    const char *extension = strrchr(strrchr(path, '/') ?: path, '.') ?: "";
    for (size_t index = 0; index < COUNT_OF(others); index++) {
        if (strcmp(extension, others[index]) == 0)
            return true;
    }
    return file_name_is_code(path);
}

// NULL if there is no such file.
static FileText *compare_with_file(const Script *script, const char *name)
{
    CLEANUP(memory_release) char *from_url = path_from_url(name);
    const char *path = from_url ?: name;
    bool is_same = spelling_file_holds(path, string_flat_text(script->source));
    FileText text = {script->id, TEXT_OF_FILE};
    if (!is_same)
        text.file = spelling_read_file(path);
    if (!is_same && !text.file.units)
        return NULL;
    if (strcmp(strrchr(path, '.') ?: "", ".json") == 0)
        text.origin = TEXT_BUILT;
    else if (!is_same && !text_equals(text.file, string_flat_text(script->source)))
        text.origin = is_source_file(path) ? TEXT_REWRITTEN : TEXT_BUILT;
    if (text.origin != TEXT_REWRITTEN) {
        text_free(&text.file);
        text.file = (Text){0};
    }
    return memory_copy(&text, sizeof text);
}

static bool has_same_text(const Script *a, const Script *b)
{
    return a == b || (b && text_equals(string_flat_text(a->name), string_flat_text(b->name)) &&
                      text_equals(string_flat_text(a->source), string_flat_text(b->source)));
}

static FileText *find_file_text(Vm *vm, const Script *script, const char *name)
{
    HashMap *texts = &provenances(vm)->file_texts;
    uint64_t key = (uint64_t)text_hash(string_flat_text(script->name)) << 32 | string_length(script->source);
    for (const HashEntry *entry; (entry = hash_map_find(texts, key)); key++) {
        FileText *text = entry->pointer;
        const Script *first = script_find(vm, text->script_id);
        if (has_same_text(script, first))
            return text;
    }
    FileText *text = compare_with_file(script, name);
    if (text)
        hash_map_insert(texts, key)->pointer = text;
    return text;
}

// The names that the host gives the code of -e and of standard input.
static bool is_main_program(const char *name)
{
    return strcmp(name, "[eval]") == 0 || strcmp(name, "[stdin]") == 0 ||
           strcmp(strrchr(name, '/') ?: "", "/[eval1]") == 0 || strcmp(strrchr(name, '/') ?: "", "/%5Beval1%5D") == 0;
}

Provenance provenance_of(TypeProfiler *profiler, const Script *script)
{
    Text name_text = string_flat_text(script->name);
    // The library also parses the program's text, under no name, to see what it is.
    if (script->origin == SCRIPT_INTERNAL)
        return (Provenance){name_text.length ? TEXT_OF_FILE : TEXT_BUILT};
    if (hash_map_find(&provenances(profiler->vm)->client_scripts, script->id))
        return (Provenance){TEXT_OF_CLIENT};
    if (!name_text.length)
        return (Provenance){TEXT_BUILT};
    CLEANUP(buffer_free) Buffer name = {0};
    buffer_append_text(&name, name_text);
    if (is_main_program(buffer_string(&name)))
        return (Provenance){profiler->options.was_started_by_code ? TEXT_BUILT : TEXT_OF_FILE};
    FileText *text = find_file_text(profiler->vm, script, buffer_string(&name));
    return (Provenance){text ? text->origin : TEXT_BUILT, text};
}

const FileText *provenance_with_blanks(FileText *file_text, const Script *script)
{
    if (!file_text->blanked.units) {
        file_text->blanked = spelling_blank(string_flat_text(script->source), file_text->file);
        spelling_add_source(&file_text->blanked_spelling, file_text->blanked);
    }
    return file_text;
}
