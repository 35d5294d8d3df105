// merge.c: moving one profile into another, and numbering scripts in their fixed order.
#include "protocol/profile/coalesce.h"

static void import_site(TypeImport *import, ProfileSite *site)
{
    site->name = type_import_name(import, site->name);
    VECTOR_FOR_EACH (observed, &site->observed) {
        const Type *type = observed->type;
        bool names_class = type && type->kind == TYPE_INSTANCE && type->class->name == observed->name;
        observed->type = type_import(import, type);
        observed->name = names_class ? observed->type->class->name : type_import_name(import, observed->name);
    }
}

static void import_cache(TypeImport *import, ProfileCache *cache)
{
    cache->kind = type_import_name(import, cache->kind);
    cache->name = type_import_name(import, cache->name);
    VECTOR_FOR_EACH (shape, &cache->shapes) {
        *shape = (ProfileShape){type_import_name(import, shape->name), type_import(import, shape->keys),
                                type_import_place(import, shape->built)};
    }
}

static void import_function(TypeImport *import, ProfileFunction *function)
{
    function->name = type_import_name(import, function->name);
    VECTOR_FOR_EACH (site, &function->sites)
        import_site(import, site);
    VECTOR_FOR_EACH (cache, &function->caches)
        import_cache(import, cache);
    VECTOR_FOR_EACH (call, &function->calls)
        call->targets = type_import(import, call->targets);
    VECTOR_FOR_EACH (sample, &function->samples) {
        sample->arguments = type_import(import, sample->arguments);
        sample->result = type_import(import, sample->result);
    }
    VECTOR_FOR_EACH (decision, &function->decisions) {
        decision->action = type_import_name(import, decision->action);
        decision->reason = type_import_name(import, decision->reason);
    }
}

static void take_source(char **into, char **source)
{
    if (*into)
        return;
    *into = *source;
    *source = NULL;
}

// One text has one source map, so the originals of equal scripts line up.
static void import_originals(TypeImport *import, ProfileScript *into, ProfileScript *from)
{
    for (size_t index = 0; index < from->originals.count; index++) {
        if (index == into->originals.count)
            VECTOR_PUSH(&into->originals, (ProfileOriginal){0});
        ProfileOriginal *original = &into->originals.items[index];
        original->path = first_name(original->path, type_import_name(import, from->originals.items[index].path));
        take_source(&original->source, &from->originals.items[index].source);
    }
}

static void import_script(TypeImport *import, ProfileScript *into, ProfileScript *from)
{
    into->url = first_name(into->url, type_import_name(import, from->url));
    into->path = type_import_name(import, from->path);
    into->sha256 = type_import_name(import, from->sha256);
    into->ran_as = first_name(into->ran_as, type_import_name(import, from->ran_as));
    into->is_built |= from->is_built;
    into->unplaced = MAXIMUM(into->unplaced, from->unplaced);
    into->kind = MAXIMUM(into->kind, from->kind);
    into->exports = type_join(import->table, into->exports, type_import(import, from->exports));
    take_source(&into->source, &from->source);
    import_originals(import, into, from);
    VECTOR_FOR_EACH (function, &from->functions)
        import_function(import, function);
    if (into->functions.count) {
        VECTOR_FOR_EACH (function, &from->functions)
            VECTOR_PUSH(&into->functions, *function);
        from->functions.count = 0;
    } else {
        VECTOR_FREE(&into->functions);
        into->functions = from->functions;
        from->functions = (__typeof__(from->functions)){0};
    }
}

static uint32_t look_up_script(void *numbers, uint32_t script)
{
    return ((const uint32_t *)numbers)[script - 1];
}

static void import_generated(TypeImport *import, Profile *into, ProfileScript *script)
{
    VECTOR_PUSH(&into->generated, (ProfileScript){0});
    import_script(import, &VECTOR_LAST(&into->generated), script);
}

// `numbers` says which script of `into`, counting from 1, each script of `from` becomes part of. With zero, a script
// goes among the generated ones.
static void import_scripts(Profile *into, Profile *from, uint32_t *numbers, const Relocation *relocation)
{
    TypeImport import = {&into->types, look_up_script, numbers, relocation ? relocation->move : NULL,
                         relocation ? relocation->context : NULL};
    for (size_t index = 0; index < from->scripts.count; index++) {
        ProfileScript *script = &from->scripts.items[index];
        while (into->scripts.count < numbers[index])
            VECTOR_PUSH(&into->scripts, (ProfileScript){0});
        if (numbers[index])
            import_script(&import, &into->scripts.items[numbers[index] - 1], script);
        else if (script->functions.count)
            import_generated(&import, into, script);
    }
    VECTOR_FOR_EACH (script, &from->generated)
        import_generated(&import, into, script);
    for (size_t index = 0; relocation && index < relocation->carried_count; index++)
        relocation->carried[index] = type_import(&import, relocation->carried[index]);
    type_import_finish(&import);
    into->truncated |= from->truncated;
    into->has_all_keys |= from->has_all_keys;
    into->has_eval_source |= from->has_eval_source;
    VECTOR_FOR_EACH (loss, &from->lost)
        profile_add_loss(into, *loss);
    into->root = first_name(into->root, type_table_name(&into->types, from->root));
}

static void renumber_scripts(Profile *profile, uint32_t *numbers, const Relocation *relocation)
{
    Profile renumbered = {0};
    import_scripts(&renumbered, profile, numbers, relocation);
    profile_free(profile);
    *profile = renumbered;
}

void profile_relocate(Profile *profile, const Relocation *relocation)
{
    CLEANUP(memory_release) uint32_t *numbers = NEW_ARRAY(uint32_t, profile->scripts.count + 1);
    for (uint32_t index = 0, number = 0; index < profile->scripts.count; index++)
        numbers[index] = relocation->is_generated[index] ? 0 : ++number;
    renumber_scripts(profile, numbers, relocation);
}

// Moves the URLs of the scripts from `first` to `end` from below an old root to below the profile's.
static void move_to_root(Profile *profile, ProfileScripts *scripts, size_t first, size_t end, const char *old_root)
{
    if (!old_root || strcmp(old_root, profile->root) == 0)
        return;
    for (size_t index = first; index < end; index++) {
        ProfileScript *script = &scripts->items[index];
        if (!script->path || strncmp(script->url, old_root, strlen(old_root)) != 0)
            continue;
        CLEANUP(buffer_free) Buffer url = {0};
        buffer_format(&url, "%s%s", profile->root, script->url + strlen(old_root));
        script->url = type_table_name(&profile->types, buffer_string(&url));
    }
}

int profile_script_compare_names(const ProfileScript *a, const ProfileScript *b)
{
    return COMPARE_NUMBERS(!a->path, !b->path) ?: type_name_compare(profile_script_name(a), profile_script_name(b));
}

static int compare_scripts(const void *first, const void *second)
{
    const ProfileScript *a = first;
    const ProfileScript *b = second;
    return profile_script_compare_names(a, b) ?: type_name_compare(a->sha256, b->sha256);
}

static int compare_script_pointers(const void *a, const void *b)
{
    return compare_scripts(*(const ProfileScript *const *)a, *(const ProfileScript *const *)b);
}

// Runs of one project have the same scripts. Joining those at once spares profile_canonicalize a copy of every type.
// It joins whatever the search misses in a list that is not sorted yet.
static uint32_t number_of_equal(const Profile *into, const Profile *from, const ProfileScript *script)
{
    if (!into->scripts.count || type_name_compare(into->root, from->root) != 0)
        return 0;
    const ProfileScript *equal =
        bsearch(script, into->scripts.items, into->scripts.count, sizeof *script, compare_scripts);
    return equal ? (uint32_t)(equal - into->scripts.items) + 1 : 0;
}

void profile_merge(Profile *into, Profile *from)
{
    size_t old_count = into->scripts.count;
    if (!old_count && !into->root && !into->truncated && !into->lost.count) {
        profile_free(into);
        *into = *from;
        *from = (Profile){0};
        return;
    }
    const char *old_root = into->root;
    CLEANUP(memory_release) uint32_t *numbers = NEW_ARRAY(uint32_t, from->scripts.count + 1);
    uint32_t last_number = (uint32_t)old_count;
    for (size_t index = 0; index < from->scripts.count; index++)
        numbers[index] = number_of_equal(into, from, &from->scripts.items[index]) ?: ++last_number;
    size_t old_generated_count = into->generated.count;
    import_scripts(into, from, numbers, NULL);
    move_to_root(into, &into->scripts, 0, old_count, old_root);
    move_to_root(into, &into->scripts, old_count, into->scripts.count, from->root);
    move_to_root(into, &into->generated, 0, old_generated_count, old_root);
    move_to_root(into, &into->generated, old_generated_count, into->generated.count, from->root);
    profile_free(from);
}

// Returns whether any script's number changes.
static bool number_scripts(const Profile *profile, uint32_t *numbers)
{
    size_t count = profile->scripts.count;
    CLEANUP(memory_release) const ProfileScript **sorted = NEW_ARRAY(const ProfileScript *, count + 1);
    for (size_t index = 0; index < count; index++)
        sorted[index] = &profile->scripts.items[index];
    qsort(sorted, count, sizeof *sorted, compare_script_pointers);
    bool changes = false;
    uint32_t number = 0;
    for (size_t rank = 0; rank < count; rank++) {
        number += rank == 0 || compare_scripts(sorted[rank - 1], sorted[rank]) != 0;
        size_t index = (size_t)(sorted[rank] - profile->scripts.items);
        numbers[index] = number;
        changes |= number != index + 1;
    }
    return changes;
}

// Nothing refers to them, so they are sorted and joined where they stand.
static void sort_generated(Profile *profile)
{
    ProfileScripts *scripts = &profile->generated;
    if (scripts->count < 2)
        return;
    qsort(scripts->items, scripts->count, sizeof(ProfileScript), compare_scripts);
    ProfileScript *last = scripts->items;
    for (ProfileScript *script = last + 1; script < scripts->items + scripts->count; script++) {
        if (compare_scripts(last, script) != 0) {
            *++last = *script;
            continue;
        }
        last->url = first_name(last->url, script->url);
        last->kind = MAXIMUM(last->kind, script->kind);
        last->unplaced = MAXIMUM(last->unplaced, script->unplaced);
        last->exports = type_join(&profile->types, last->exports, script->exports);
        take_source(&last->source, &script->source);
        VECTOR_FOR_EACH (function, &script->functions)
            VECTOR_PUSH(&last->functions, *function);
        script->functions.count = 0;
        profile_script_free(script);
    }
    scripts->count = (size_t)(last - scripts->items) + 1;
}

void profile_canonicalize(Profile *profile)
{
    CLEANUP(memory_release) uint32_t *numbers = NEW_ARRAY(uint32_t, profile->scripts.count + 1);
    if (number_scripts(profile, numbers))
        renumber_scripts(profile, numbers, NULL);
    sort_generated(profile);
    VECTOR_FOR_EACH (script, &profile->scripts)
        coalesce_script(&profile->types, script);
    VECTOR_FOR_EACH (script, &profile->generated)
        coalesce_script(&profile->types, script);
}

static size_t rough_size(const Profile *profile)
{
    size_t size = 0;
    VECTOR_FOR_EACH (script, &profile->scripts)
        size += 1 + script->functions.count;
    return size;
}

// Compacting only when the size has doubled keeps the total time linear.
void profile_merger_add(ProfileMerger *merger, Profile *from)
{
    merger->added_size += rough_size(from);
    profile_merge(merger->into, from);
    if (merger->added_size < merger->compact_size)
        return;
    profile_canonicalize(merger->into);
    merger->compact_size = rough_size(merger->into);
    merger->added_size = 0;
}
