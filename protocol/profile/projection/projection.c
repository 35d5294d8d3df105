// projection.c: makes a script's Projection, and applies those of a whole profile.
#include "protocol/profile/projection/internal.h"
#include "runtime/base/paths.h"

static void list_functions(Pairings *pairings, const Syntax *syntax, uint32_t original)
{
    VECTOR_FOR_EACH (record, &syntax->functions)
        VECTOR_PUSH(pairings, (Pairing){*record, original});
}

static void link_functions(Pairings *pairings)
{
    VECTOR_FOR_EACH (pairing, pairings)
        ((FunctionRecord *)pairing->record)->engine_data = pairing;
}

static bool read_both_sides(Projection *projection, const RanScript *script)
{
    ParseError error;
    if (!parsed_file_open(&projection->ran, script->text, NULL, profile_script_goal(script->kind), &error) ||
        !landmarks_collect(&projection->ran_landmarks, &projection->ran))
        return false;
    syntax_tree_free(&projection->ran.tree);
    list_functions(&projection->ran_functions, projection->ran.syntax, 0);
    for (uint32_t index = 0; index < projection->originals.count; index++) {
        const ParsedFile *file = &projection->originals.items[index].parsed;
        list_functions(&projection->original_functions, file->syntax, index);
        if (!landmarks_collect(&projection->original_landmarks, file))
            return false;
    }
    link_functions(&projection->ran_functions);
    link_functions(&projection->original_functions);
    return true;
}

Projection *projection_new(const RanScript *script, SourceMap *map)
{
    Projection *projection = NEW(Projection);
    originals_find(projection, script, map);
    if (!projection->originals.count || !read_both_sides(projection, script)) {
        projection_free(projection);
        return NULL;
    }
    bool doubts_map = !sequences_prepare(projection, map) && map->mappings.count;
    VECTOR_FOR_EACH (original, &projection->originals) {
        const MappedSource *source = original->source_number ? &map->sources.items[original->source_number - 1] : NULL;
        original->may_be_stale |=
            doubts_map && source && !source->is_embedded && strcmp(original->path, script->path) != 0;
    }
    source_map_free(map);
    sequences_align(&projection->original_sequence, &projection->ran_sequence);
    functions_pair(projection);
    return projection;
}

Projection *projection_onto_itself(const RanScript *script)
{
    Projection *projection = NEW(Projection);
    projection->is_identity = true;
    originals_add_self(projection, script);
    if (projection->originals.count)
        return projection;
    projection_free(projection);
    return NULL;
}

void projection_free(Projection *projection)
{
    if (!projection)
        return;
    VECTOR_FOR_EACH (original, &projection->originals) {
        parsed_file_close(&original->parsed);
        text_free(&original->text);
        free(original->path);
    }
    VECTOR_FREE(&projection->originals);
    parsed_file_close(&projection->ran);
    VECTOR_FREE(&projection->original_landmarks);
    VECTOR_FREE(&projection->ran_landmarks);
    sequence_free(&projection->original_sequence);
    sequence_free(&projection->ran_sequence);
    VECTOR_FREE(&projection->original_functions);
    VECTOR_FREE(&projection->ran_functions);
    free(projection);
}

// How the places of one script that ran move.
typedef struct {
    const Projection *projection; // NULL if they stay.
    uint32_t first_number;        // Of its first original, among the profile's scripts.
    HashMap functions;            // From a start in the text that ran, plus one, to that Pairing.
    HashMap literals;             // From any other offset there, plus one, to the original Landmark.
} Move;

typedef struct {
    Profile *profile;
    Move *moves;
    size_t count;
} Moves;

static void index_places(Move *move)
{
    const Projection *projection = move->projection;
    VECTOR_FOR_EACH (ran, &projection->ran_functions) {
        if (function_is_written(ran->record))
            hash_map_insert(&move->functions, ran->record->text_start + 1ULL)->pointer = ran;
    }
    for (size_t index = 0; index < projection->ran_landmarks.count; index++) {
        uint32_t partner = projection->ran_sequence.partners[index];
        if (partner != NO_PARTNER)
            hash_map_insert(&move->literals, projection->ran_landmarks.items[index].offset + 1ULL)->pointer =
                &projection->original_landmarks.items[partner];
    }
}

static Place relocate(void *context, Place place, const char **name)
{
    Moves *moves = context;
    const Move *move = place.script <= moves->count ? &moves->moves[place.script - 1] : NULL;
    if (!move || !move->projection)
        return place;
    const HashEntry *entry = hash_map_find(&move->functions, place.offset + 1ULL);
    if (!entry) {
        entry = hash_map_find(&move->literals, place.offset + 1ULL);
        const Landmark *landmark = entry && !name ? entry->pointer : NULL;
        return landmark ? (Place){move->first_number + pairing_of(landmark->function)->original, landmark->offset}
                        : (Place){0};
    }
    const Pairing *ran = entry->pointer;
    const Pairing *owner = ran->owner;
    if (!owner || owner->is_stale || !function_is_written(owner->record))
        return (Place){0};
    TypeTable *table = &moves->profile->types;
    if (name && function_name_in(table, ran->record) != function_name_in(table, owner->record))
        *name = function_name_in(table, owner->record);
    return (Place){move->first_number + owner->original, owner->record->text_start};
}

static ProfileScript identify_original(Profile *profile, const Original *original, const char *root, bool with_source)
{
    CLEANUP(memory_release) char *url = path_to_url(original->path);
    TypeTable *table = &profile->types;
    ProfileScript script = {type_table_name(table, url), type_table_name(table, path_below(root, original->path)),
                            type_table_name(table, original->sha256), .kind = original->kind};
    Buffer source = {0};
    if (with_source && original->is_kept) {
        lossless_append(&source, original->text);
        script.source = buffer_take(&source);
    }
    return script;
}

static uint64_t count_sites(const ProfileScript *script)
{
    uint64_t count = 0;
    VECTOR_FOR_EACH (function, &script->functions)
        count += function->sites.count;
    return count;
}

typedef VECTOR(ExportSource) ExportSources;

// Appends the originals of one script to the profile. One that is not kept becomes an external.
static void add_originals(Profile *profile, size_t index, const char *root, ProjectionOrder order,
                          ExportSources *sources)
{
    const Projection *projection = order.projection;
    size_t first = profile->scripts.count;
    VECTOR_FOR_EACH (original, &projection->originals)
        VECTOR_PUSH(&profile->scripts, identify_original(profile, original, root, order.with_source));
    ProfileScript *ran = &profile->scripts.items[index];
    ProfileScript *outs = &profile->scripts.items[first];
    CLEANUP(memory_release) const Type **default_exports = NEW_ARRAY(const Type *, projection->originals.count);
    if (ran->functions.count)
        ran->unplaced = transfer_script(projection, profile, ran, outs, default_exports);
    for (size_t number = 0; number < projection->originals.count; number++) {
        const Original *original = &projection->originals.items[number];
        outs[number].ran_as = original->is_kept ? profile_script_name(ran) : NULL;
        if (!original->is_kept) {
            VECTOR_FOR_EACH (function, &outs[number].functions)
                profile_function_free(function);
            outs[number].functions.count = 0;
        }
        outs[number].exports = projection->originals.count == 1 && original->is_kept ? ran->exports : NULL;
        VECTOR_PUSH(sources, (ExportSource){outs[number].functions.count ? original : NULL, default_exports[number]});
    }
}

void profile_project(Profile *profile, const char *root, const ProjectionOrder *orders)
{
    Moves moves = {profile, NEW_ARRAY(Move, profile->scripts.count + 1), profile->scripts.count};
    ExportSources sources = {0};
    ExportSources added = {0};
    bool has_work = false;
    for (size_t index = 0; index < moves.count; index++) {
        const Projection *projection = orders[index].projection;
        if (!projection || projection->has_failed || projection->is_identity) {
            ProfileScript *script = &profile->scripts.items[index];
            bool lacks_exports = projection && projection->is_identity && script->functions.count && !script->exports;
            script->unplaced = projection && projection->has_failed ? count_sites(script) : 0;
            VECTOR_PUSH(&sources, (ExportSource){lacks_exports ? projection->originals.items : NULL});
            has_work |= lacks_exports;
            continue;
        }
        moves.moves[index] = (Move){projection, (uint32_t)profile->scripts.count + 1};
        index_places(&moves.moves[index]);
        add_originals(profile, index, root, orders[index], &added);
    }
    if (added.count) {
        CLEANUP(memory_release) bool *is_generated = NEW_ARRAY(bool, profile->scripts.count);
        CLEANUP(memory_release) const Type **carried = NEW_ARRAY(const Type *, added.count);
        for (size_t index = 0; index < moves.count; index++)
            is_generated[index] = moves.moves[index].projection != NULL;
        for (size_t index = 0; index < added.count; index++)
            carried[index] = added.items[index].default_export;
        profile_relocate(profile, &(Relocation){is_generated, relocate, &moves, carried, added.count});
        for (size_t index = 0; index < added.count; index++)
            VECTOR_PUSH(&sources, (ExportSource){added.items[index].original, carried[index]});
    }
    if (added.count || has_work) {
        exports_complete(profile, sources.items);
        profile_canonicalize(profile);
    }
    for (size_t index = 0; index < moves.count; index++) {
        hash_map_free(&moves.moves[index].functions);
        hash_map_free(&moves.moves[index].literals);
    }
    free(moves.moves);
    VECTOR_FREE(&sources);
    VECTOR_FREE(&added);
}

bool projection_has_original(const Projection *projection, const char *path)
{
    VECTOR_FOR_EACH (original, &projection->originals) {
        if (!projection->has_failed && strcmp(original->path, path) == 0)
            return true;
    }
    return false;
}

void projection_visit_originals(const Projection *projection, void (*visit)(void *context, Text text), void *context)
{
    VECTOR_FOR_EACH (original, &projection->originals)
        visit(context, original->text);
}
