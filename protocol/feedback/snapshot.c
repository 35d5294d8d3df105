#include "protocol/feedback/snapshot.h"

#include "protocol/profile/projection/projection.h"
#include "runtime/base/paths.h"
#include "runtime/syntax/spelling.h"

// One text under one name. A test runner may compile it many times.
typedef struct {
    Projection *projection;
    SourceMap map; // If there is no projection.
    bool is_examined;
    bool source_was_sent;
} CachedText;

typedef struct {
    char sha256[SHA256_TEXT_SIZE];
    CachedText *text;
} CachedScript;

void snapshot_cache_free(SnapshotCache *cache)
{
    HASH_MAP_FOR_EACH (entry, &cache->texts) {
        CachedText *text = entry->pointer;
        projection_free(text->projection);
        source_map_free(&text->map);
        free(text);
    }
    HASH_MAP_FOR_EACH (entry, &cache->scripts)
        free(entry->pointer);
    hash_map_free(&cache->texts);
    hash_map_free(&cache->scripts);
    hash_map_free(&cache->worker_sources);
}

typedef struct {
    SnapshotOptions options;
    Profile *profile;
    Vm *vm;
    HashMap sent; // The CachedTexts whose source this snapshot has.
} Snapshot;

static uint64_t text_key(const char *url, const char *sha256)
{
    return (uint64_t)text_hash(text_from_ascii(url)) << 32 | text_hash(text_from_ascii(sha256));
}

static CachedScript *find_cached(SnapshotCache *cache, const ProfiledScript *script)
{
    HashEntry *entry = hash_map_insert(&cache->scripts, script->id);
    if (entry->pointer)
        return entry->pointer;
    CachedScript *cached = entry->pointer = NEW(CachedScript);
    // A hash would confirm a guess at a secret, so that of built code is of its punctuation and keywords alone.
    CLEANUP(text_free)
    Text outline = script->origin == TEXT_BUILT ? spelling_blank(script->source, (Text){0}) : (Text){0};
    profile_source_hash(outline.units ? outline : script->shown, cached->sha256);
    CLEANUP(memory_release) char *url = recording_script_url(script);
    entry = hash_map_insert(&cache->texts, text_key(url, cached->sha256));
    cached->text = entry->pointer = entry->pointer ?: NEW(CachedText);
    return cached;
}

// A script that was chosen brings its sources with it, but for the packages in a bundle.
static bool keeps_original(const void *context, const char *path)
{
    RecordingSettings settings = recording_settings() ? *recording_settings() : (RecordingSettings){recording_root()};
    if (recording_selects(&settings, path))
        return true;
    settings.includes.count = 0;
    return recording_selects(&settings, path);
}

static RanScript describe_ran(const ProfiledScript *script, const char *path)
{
    return (RanScript){path,
                       script->source,
                       script->source_map_url,
                       script->kind,
                       script->loaded_at,
                       recording_root(),
                       keeps_original,
                       .is_rewritten = script->origin == TEXT_REWRITTEN,
                       .is_built = script->origin == TEXT_BUILT};
}

static void note_original(void *vm, Text text)
{
    type_profile_note_source(vm, text);
}

// An installed package is read as it was published, so its map only adds positions.
static CachedText *examine(Snapshot *snapshot, const ProfiledScript *script)
{
    CachedText *text = find_cached(snapshot->options.cache, script)->text;
    CLEANUP(memory_release) char *path = text->is_examined ? NULL : recording_script_path(script->name);
    text->is_examined = true;
    if (!path || snapshot->options.script_id ||
        (recording_settings() && !recording_selects(recording_settings(), path)))
        return text;
    Text map_url = recording_is_in_package(path) ? (Text){0} : script->source_map_url;
    RanScript ran = describe_ran(script, path);
    ran.map_url = map_url;
    text->projection = projection_new(&ran, &text->map);
    if (text->projection && script->origin != TEXT_OF_FILE)
        projection_visit_originals(text->projection, note_original, snapshot->vm);
    if (!text->projection && !text->map.sources.count && map_url.length < script->source_map_url.length) {
        CLEANUP(buffer_free) Buffer url = {0};
        buffer_append_text(&url, script->source_map_url);
        source_map_load(&text->map, buffer_string(&url), path, recording_root());
    }
    return text;
}

static bool is_named_or_made_from(Snapshot *snapshot, const char *wanted, const ProfiledScript *script)
{
    if (recording_script_is_named((void *)wanted, script))
        return true;
    const Projection *projection = script->source_map_url.length ? examine(snapshot, script)->projection : NULL;
    CLEANUP(memory_release)
    char *path = projection ? path_from_url(wanted) ?: path_resolve(recording_root(), wanted) : NULL;
    return path && projection_has_original(projection, path);
}

static bool wants_script(void *context, const ProfiledScript *script)
{
    const SnapshotOptions *options = &((Snapshot *)context)->options;
    // Its originals spell keys, which must be known before any type is copied.
    if (script->origin != TEXT_OF_FILE && script->source_map_url.length)
        examine(context, script);
    const cJSON *url = NULL;
    cJSON_ArrayForEach (url, options->urls) {
        if (cJSON_IsString(url) && is_named_or_made_from(context, url->valuestring, script))
            return true;
    }
    if (options->url)
        return is_named_or_made_from(context, options->url, script);
    return options->script_id ? options->script_id == script->id : !options->urls;
}

// A map that the program made may hold any text as a source's.
static char *copy_of_original(const MappedSource *source, bool is_made_by_program)
{
    if (!is_made_by_program || !source->is_embedded)
        return source->content ? memory_copy_string(source->content) : NULL;
    CLEANUP(text_free) Text file = spelling_read_file(source->name);
    if (!file.units)
        return NULL;
    CLEANUP(text_free) Text embedded = lossless_decode(source->content);
    CLEANUP(text_free) Text blanked = spelling_blank(embedded, file);
    Buffer bytes = {0};
    lossless_append(&bytes, blanked);
    return buffer_take(&bytes);
}

static void add_originals(Profile *profile, const SourceMap *map, bool with_source, bool is_made_by_program,
                          ProfileScript *out)
{
    VECTOR_FOR_EACH (source, &map->sources) {
        const char *below = path_below(recording_root(), source->name);
        CLEANUP(memory_release) char *url = !below && *source->name == '/' ? path_to_url(source->name) : NULL;
        VECTOR_PUSH(&out->originals,
                    (ProfileOriginal){type_table_name(&profile->types, below ?: url ?: source->name),
                                      with_source ? copy_of_original(source, is_made_by_program) : NULL});
    }
}

static void add_source(Snapshot *snapshot, const ProfiledScript *script, CachedText *text, ProfileScript *out)
{
    Sources sources = snapshot->options.sources;
    bool with_source = (sources == SOURCES_ALL && !hash_map_find(&snapshot->sent, (uintptr_t)text)) ||
                       (sources == SOURCES_NEW && !text->source_was_sent);
    text->source_was_sent |= sources == SOURCES_NEW;
    if (with_source && script->shown.units) {
        Buffer bytes = {0};
        lossless_append(&bytes, script->shown);
        out->source = buffer_take(&bytes);
        hash_map_insert(&snapshot->sent, (uintptr_t)text);
    }
    if (text->map.mappings.count && script->origin != TEXT_BUILT) {
        add_originals(snapshot->profile, &text->map, with_source, script->origin == TEXT_REWRITTEN, out);
        source_map_apply(&text->map, script->source, out);
    }
}

static void identify_script(void *context, const ProfiledScript *script, ProfileScript *out)
{
    Snapshot *snapshot = context;
    TypeTable *names = &snapshot->profile->types;
    CLEANUP(memory_release) char *url = recording_script_url(script);
    out->url = type_table_name(names, url);
    if (script->is_internal)
        return;
    CLEANUP(memory_release) char *path = script->origin == TEXT_BUILT ? NULL : recording_script_path(script->name);
    out->path = type_table_name(names, path ? path_below(recording_root(), path) : NULL);
    out->sha256 = type_table_name(names, find_cached(snapshot->options.cache, script)->sha256);
    // One that is only referred to is projected too, so that its classes keep their identity.
    CachedText *text =
        out->functions.count || (path && !recording_is_in_package(path)) ? examine(snapshot, script) : NULL;
    if (!out->functions.count)
        return;
    add_source(snapshot, script, text, out);
    if (path && !out->exports && !text->projection && script->kind != PROFILE_SCRIPT_CLASSIC &&
        script->origin == TEXT_OF_FILE && !snapshot->options.script_id) {
        RanScript ran = describe_ran(script, path);
        text->projection = projection_onto_itself(&ran);
    }
}

static void project_scripts(Snapshot *snapshot)
{
    Profile *profile = snapshot->profile;
    CLEANUP(memory_release) ProjectionOrder *orders = NEW_ARRAY(ProjectionOrder, profile->scripts.count + 1);
    for (size_t index = 0; index < profile->scripts.count; index++) {
        const ProfileScript *script = &profile->scripts.items[index];
        const HashEntry *entry =
            script->sha256 ? hash_map_find(&snapshot->options.cache->texts, text_key(script->url, script->sha256))
                           : NULL;
        bool with_source = script->source || (script->is_built && snapshot->options.sources != SOURCES_NONE);
        if (entry)
            orders[index] = (ProjectionOrder){((CachedText *)entry->pointer)->projection, with_source};
    }
    profile_project(profile, recording_root(), orders);
}

void recording_snapshot(Vm *vm, TypeSession *session, const SnapshotOptions *options, Profile *profile)
{
    CLEANUP(snapshot_cache_free) SnapshotCache own_cache = {0};
    Snapshot snapshot = {*options, profile, vm};
    snapshot.options.cache = options->cache ?: &own_cache;
    CLEANUP(memory_release) char *root_url = path_to_folder_url(recording_root());
    profile->root = type_table_name(&profile->types, root_url);
    type_profile_snapshot(
        vm, session, &(SnapshotRequest){wants_script, identify_script, &snapshot, options->is_for_client}, profile);
    profile_canonicalize(profile);
    project_scripts(&snapshot);
    hash_map_free(&snapshot.sent);
}
