#include "runtime/profiler/privacy.h"

#include "runtime/base/lossless.h"
#include "runtime/profiler/provenance.h"
#include "runtime/syntax/parser.h"

enum { EXPORT_DEPTH = 2 }; // The methods of a module, and of what it exports.

// It only grows, and lasts as long as the Vm.
typedef struct {
    Spelling of_files;
    Spelling of_clients;
    HashMap engine_names;
    uint32_t last_script_id; // The scripts up to this one are in `of_files`.
    bool has_engine_keys;
} Vocabulary;

static void destroy(Vm *vm, void *state)
{
    Vocabulary *vocabulary = state;
    spelling_free(&vocabulary->of_files);
    spelling_free(&vocabulary->of_clients);
    hash_map_free(&vocabulary->engine_names);
}

static Vocabulary *vocabulary_of(Vm *vm)
{
    static const Extension extension = {sizeof(Vocabulary), .destroy = destroy};
    return vm_extension(vm, &extension);
}

void type_profile_note_key(Vm *vm, const char *key)
{
    spelling_add_word(&vocabulary_of(vm)->of_files, text_from_ascii(key));
}

void type_profile_note_source(Vm *vm, Text source)
{
    spelling_add_source(&vocabulary_of(vm)->of_files, source);
}

void type_profile_note_client_script(Vm *vm, Value function)
{
    const Script *script = value_as_function(function)->code->script;
    // Most are collected before any snapshot, so this cannot wait.
    spelling_add_source(&vocabulary_of(vm)->of_clients, string_flat_text(script->source));
    if (script->is_pinned || script->syntax->functions.count > 1 || script->syntax->source_url.length)
        provenance_note_client(vm, script);
}

const char *privacy_note_engine_name(TypeProfiler *profiler, const char *name)
{
    name = type_table_name(&profiler->table, name);
    if (name)
        hash_map_insert(&vocabulary_of(profiler->vm)->engine_names, (uintptr_t)name);
    return name;
}

static bool is_engine_name(const Privacy *privacy, const char *name)
{
    return hash_map_find(&vocabulary_of(privacy->profiler->vm)->engine_names, (uintptr_t)name);
}

// Of the objects that built-ins make.
static void add_engine_keys(Vm *vm)
{
#define AS_SYMBOL_KEY(id, name) "[Symbol." name "]",
    static const char *const others[] = {"__esModule", "<computed>", WELL_KNOWN_SYMBOLS(AS_SYMBOL_KEY)};
    for (size_t index = 0; index < COUNT_OF(others); index++)
        type_profile_note_key(vm, others[index]);
    for (const char *const *key = __start_literal_keys; key < __stop_literal_keys; key++) {
        if (*key) // A sanitizer pads the list.
            type_profile_note_key(vm, *key);
    }
}

// As the options and the reader have it: a text that may be shown whole counts as a file's.
static Provenance provenance_for(Privacy *privacy, const Script *script)
{
    HashEntry *entry = hash_map_insert(&privacy->provenances, script->id);
    if (!entry->pointer) {
        Provenance found = provenance_of(privacy->profiler, script);
        if (found.origin == TEXT_OF_CLIENT)
            found.origin = privacy->is_for_client ? TEXT_OF_FILE : TEXT_BUILT;
        if (privacy->profiler->options.eval_source && script->is_pinned)
            found.origin = TEXT_OF_FILE;
        entry->pointer = memory_copy(&found, sizeof found);
    }
    return *(Provenance *)entry->pointer;
}

static void read_spelling(Privacy *privacy, const Script *script)
{
    Vm *vm = privacy->profiler->vm;
    Provenance provenance = provenance_of(privacy->profiler, script);
    FileText *text = provenance.file_text;
    if (text && text->has_been_read_for_spelling)
        return;
    if (provenance.origin == TEXT_OF_FILE || (privacy->profiler->options.eval_source && script->is_pinned))
        type_profile_note_source(vm, string_flat_text(script->source));
    if (provenance.origin == TEXT_REWRITTEN)
        type_profile_note_source(vm, text->file);
    if (text)
        text->has_been_read_for_spelling = true;
}

// Scripts are read only until the word is found.
static bool is_spelt_text(Privacy *privacy, Text word)
{
    Vm *vm = privacy->profiler->vm;
    Vocabulary *vocabulary = vocabulary_of(vm);
    if (privacy->is_for_client && spelling_has(&vocabulary->of_clients, word))
        return true;
    while (!spelling_has(&vocabulary->of_files, word)) {
        while (privacy->next_script < vm->scripts.count &&
               vm->scripts.items[privacy->next_script]->id <= vocabulary->last_script_id)
            privacy->next_script++;
        if (privacy->next_script == vm->scripts.count)
            return false;
        const Script *script = vm->scripts.items[privacy->next_script];
        vocabulary->last_script_id = script->id;
        if (script->syntax)
            read_spelling(privacy, script);
    }
    return true;
}

// A rewritten script also spells the names that its compiler made up. `script` may be NULL.
static bool is_spelt(Privacy *privacy, const char *name, size_t size, const Script *script)
{
    CLEANUP(text_free) Text word = lossless_decode_bytes(name, size);
    Provenance provenance = script ? provenance_for(privacy, script) : (Provenance){TEXT_BUILT};
    if (provenance.origin == TEXT_REWRITTEN &&
        spelling_has(&provenance_with_blanks(provenance.file_text, script)->blanked_spelling, word))
        return true;
    return is_spelt_text(privacy, word);
}

static bool is_written_by_hand(Privacy *privacy, Place place)
{
    const Script *script = script_find(privacy->profiler->vm, place.script);
    return script && provenance_for(privacy, script).origin != TEXT_BUILT;
}

static bool is_method(Privacy *privacy, const Type *type)
{
    if (type->kind == TYPE_CONSTRUCTOR)
        return is_written_by_hand(privacy, type->class->place);
    if (type->kind != TYPE_FUNCTION)
        return false;
    return type->place.script ? is_written_by_hand(privacy, type->place) : is_engine_name(privacy, type->name);
}

static void collect_methods(Privacy *privacy, const Type *holder, int depth)
{
    if (!depth || !holder || (holder->kind != TYPE_OBJECT && holder->kind != TYPE_FUNCTION))
        return;
    for (const TypePart *field = holder->parts; field && field < holder->parts + holder->part_count; field++) {
        if (field->type && is_method(privacy, type_member(field->type, 0)))
            hash_map_insert(&privacy->methods, (uintptr_t)field->name);
        collect_methods(privacy, field->type, depth - 1);
    }
}

Privacy privacy_open(TypeProfiler *profiler, bool is_for_client)
{
    Privacy privacy = {profiler, is_for_client};
    Vocabulary *vocabulary = vocabulary_of(profiler->vm);
    if (!vocabulary->has_engine_keys)
        add_engine_keys(profiler->vm);
    vocabulary->has_engine_keys = true;
    HASH_MAP_FOR_EACH (entry, &profiler->watched_classes) {
        const TypeClass *class = (const TypeClass *)(uintptr_t)entry->key; // NOLINT(performance-no-int-to-ptr)
        if (is_written_by_hand(&privacy, class->place)) {
            collect_methods(&privacy, class->members, 1);
            collect_methods(&privacy, class->statics, 1);
        }
    }
    VECTOR_FOR_EACH (script, &profiler->vm->scripts) {
        const Type *exports = (*script)->profile ? (*script)->profile->exports : NULL;
        if (exports && is_written_by_hand(&privacy, (Place){(*script)->id}))
            collect_methods(&privacy, exports, EXPORT_DEPTH);
    }
    return privacy;
}

void privacy_close(Privacy *privacy)
{
    HASH_MAP_FOR_EACH (entry, &privacy->provenances)
        free(entry->pointer);
    hash_map_free(&privacy->provenances);
    hash_map_free(&privacy->methods);
}

bool privacy_keeps_key(Privacy *privacy, const char *key)
{
    return privacy->profiler->options.all_keys || hash_map_find(&privacy->methods, (uintptr_t)key) ||
           is_spelt(privacy, key, strlen(key), NULL);
}

bool privacy_keeps_code_name(Privacy *privacy, const char *name, uint32_t script_id)
{
    const Script *script = script_find(privacy->profiler->vm, script_id);
    if (!*name || (script && provenance_for(privacy, script).origin == TEXT_OF_FILE) || is_engine_name(privacy, name) ||
        is_spelt(privacy, name, strlen(name), script))
        return true;
    // The parser puts names together, as in `get size` and `Shape.area`.
    bool is_accessor = strncmp(name, "get ", strlen("get ")) == 0 || strncmp(name, "set ", strlen("set ")) == 0;
    for (const char *part = is_accessor ? name + strlen("get ") : name;; part++) {
        part += *part == '#';
        size_t size = strcspn(part, ".");
        if (!is_spelt(privacy, part, size, script))
            return false;
        part += size;
        if (!*part)
            return true;
    }
}

// A class may have its name from a computed key or an assignment, wherever it was written.
static bool keeps_class_name(Privacy *privacy, const char *name, Place place)
{
    if (!*name || is_engine_name(privacy, name) || privacy_keeps_key(privacy, name))
        return true;
    const Script *script = script_find(privacy->profiler->vm, place.script);
    return script && is_spelt(privacy, name, strlen(name), script);
}

static bool filter_key(void *privacy, const char *key)
{
    return privacy_keeps_key(privacy, key);
}

static bool filter_name(void *privacy, const char *name, Place place, bool is_class)
{
    return is_class ? keeps_class_name(privacy, name, place) : privacy_keeps_code_name(privacy, name, place.script);
}

NameFilter privacy_filter(Privacy *privacy)
{
    return (NameFilter){filter_key, filter_name, privacy};
}

const char *privacy_family_name(Privacy *privacy, const Family *family)
{
    if (family->kind != TYPE_INSTANCE && family->kind != TYPE_FUNCTION)
        return family->name;
    if (keeps_class_name(privacy, family->name, (Place){0}))
        return family->name;
    for (const TypeClass *class = family->class; class; class = class->base) {
        if (*class->name && keeps_class_name(privacy, class->name, class->place))
            return class->name;
    }
    return type_table_name(&privacy->profiler->table, family->kind == TYPE_FUNCTION ? "Function" : "Object");
}

Text privacy_shown_text(Privacy *privacy, const Script *script)
{
    Provenance provenance = provenance_for(privacy, script);
    if (provenance.origin == TEXT_REWRITTEN)
        return provenance_with_blanks(provenance.file_text, script)->blanked;
    return provenance.origin == TEXT_OF_FILE ? string_flat_text(script->source) : (Text){0};
}

ProfiledScript privacy_describe_script(Privacy *privacy, const Script *script, Buffer *name, Buffer *saved_name)
{
    ProfiledScript described = script_describe(script, name);
    Provenance provenance = provenance_for(privacy, script);
    described.origin = provenance.origin;
    described.shown = privacy_shown_text(privacy, script);
    size_t size = strlen(described.name);
    // A query, as in `import("./a.js?v=" + version)`, is no part of a file's name.
    if (provenance.file_text && strncmp(described.name, "file:", strlen("file:")) == 0)
        size = strcspn(described.name, "?#");
    bool names_file = provenance.origin == TEXT_REWRITTEN && !script_goes_by_source_url(script);
    if (provenance.origin != TEXT_OF_FILE && !names_file && !is_spelt(privacy, described.name, size, NULL))
        size = 0;
    saved_name->size = 0;
    buffer_append(saved_name, described.name, size);
    described.saved_name = buffer_string(saved_name);
    return described;
}
