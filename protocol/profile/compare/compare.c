#include "protocol/profile/compare/compare.h"

#include "runtime/base/pairing.h"

typedef struct {
    Comparison result;
    HashMap alike;
    const ProfileScript *scripts[SIDE_COUNT]; // Being compared. One may be NULL.
} Comparer;

// What two functions must share to be paired, in the order of trying. The three in the middle tell twins apart.
typedef enum { SAME_TEXT, SAME_TYPES, SAME_DISTANCE_TO_END, SAME_START, SAME_NAME, ROUND_COUNT } Round;

static uint64_t function_key(const ProfileScript *script, const ProfileFunction *function, Round round)
{
    uint64_t key = key_mix_string(function->kind == PROFILE_FUNCTION_SCRIPT, function->name);
    if (round == SAME_NAME)
        return key;
    key = key_mix(key, function->hash);
    if (round == SAME_TEXT)
        return key;
    VECTOR_FOR_EACH (site, &function->sites) {
        uint64_t names = 0; // A sum, because their order follows their counts.
        VECTOR_FOR_EACH (observed, &site->observed)
            names += key_mix_string(0, observed->name);
        key = key_mix(key, names);
    }
    if (round == SAME_TYPES)
        return key;
    return key_mix(key, round == SAME_START ? function->start : script->functions.items[0].end - function->end);
}

static void place_change(SiteChange *change, const ProfileFunction *const functions[SIDE_COUNT], bool is_same_text)
{
    const SiteList *after = &change->sites[AFTER];
    change->site = after->count ? after->items[0] : change->sites[BEFORE].items[0];
    VECTOR_FOR_EACH (site, after) {
        if (site_has_new_name(*site, &change->sites[BEFORE])) {
            change->site = *site;
            break;
        }
    }
    if (after->count)
        change->offset = change->site->offset;
    else if (functions[AFTER])
        change->offset = functions[AFTER]->start + (is_same_text ? change->site->offset - functions[BEFORE]->start : 0);
}

static void count_coverage(Comparison *result, const ProfileFunction *const functions[SIDE_COUNT])
{
    bool was_called = functions[BEFORE] && functions[BEFORE]->invocations;
    bool is_called = functions[AFTER] && functions[AFTER]->invocations;
    if (was_called != is_called)
        result->called_only_in[is_called] += profile_function_is_written(functions[is_called]);
}

// In a function whose text is the same, a site is known by its place. Otherwise those of one kind and name are one.
static void compare_functions(Comparer *comparer, const ProfileFunction *before, const ProfileFunction *after)
{
    const ProfileFunction *const functions[SIDE_COUNT] = {before, after};
    count_coverage(&comparer->result, functions);
    bool is_same_text = before && after && before->hash && before->hash == after->hash &&
                        before->end - before->start == after->end - after->start;
    VECTOR(SiteChange) groups = {0};
    CLEANUP(hash_map_free) HashMap indices = {0};
    for (int side = SIDE_COUNT; side-- > 0;) {
        for (size_t index = 0; functions[side] && index < functions[side]->sites.count; index++) {
            const ProfileSite *site = &functions[side]->sites.items[index];
            uint32_t place = is_same_text ? site->offset - functions[side]->start : 0;
            HashEntry *entry = hash_map_insert(&indices, key_mix(key_mix_string(site->kind, site->name), place));
            if (!entry->number) {
                VECTOR_PUSH(&groups,
                            (SiteChange){comparer->scripts[AFTER] ?: comparer->scripts[BEFORE], after ?: before});
                entry->number = groups.count;
            }
            VECTOR_PUSH(&groups.items[entry->number - 1].sites[side], site);
        }
    }
    VECTOR_FOR_EACH (group, &groups) {
        bool is_in_both = group->sites[BEFORE].count && group->sites[AFTER].count;
        if (is_in_both)
            group->differences = differences_find(group->sites, &comparer->alike);
        if (is_in_both && !group->differences.count) {
            VECTOR_FREE(&group->sites[BEFORE]);
            VECTOR_FREE(&group->sites[AFTER]);
            continue;
        }
        place_change(group, functions, is_same_text);
        VECTOR_PUSH(&comparer->result.changes, *group);
    }
    VECTOR_FREE(&groups);
}

static void compare_scripts(Comparer *comparer, const ProfileScript *before, const ProfileScript *after)
{
    comparer->scripts[BEFORE] = before;
    comparer->scripts[AFTER] = after;
    Candidates sides[SIDE_COUNT] = {0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const ProfileScript *script = comparer->scripts[side];
        for (size_t index = 0; script && index < script->functions.count; index++)
            VECTOR_PUSH(&sides[side], (Candidate){.item = &script->functions.items[index]});
    }
    for (Round round = 0; round < ROUND_COUNT; round++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            VECTOR_FOR_EACH (candidate, &sides[side])
                candidate->key = candidate->partner ? 0 : function_key(comparer->scripts[side], candidate->item, round);
        }
        candidates_pair(&sides[BEFORE], &sides[AFTER]);
    }
    VECTOR_FOR_EACH (candidate, &sides[AFTER])
        compare_functions(comparer, candidate->partner, candidate->item);
    VECTOR_FOR_EACH (candidate, &sides[BEFORE]) {
        if (!candidate->partner)
            compare_functions(comparer, candidate->item, NULL);
    }
    VECTOR_FREE(&sides[BEFORE]);
    VECTOR_FREE(&sides[AFTER]);
}

// A profile may hold several versions of a file. Those of one text pair up first, and the rest in their order.
static void key_scripts(Candidates *candidates, bool by_text)
{
    CLEANUP(hash_map_free) HashMap counts = {0};
    VECTOR_FOR_EACH (candidate, candidates) {
        const ProfileScript *script = candidate->item;
        uint64_t name = key_mix_string(0, profile_script_name(script));
        if (by_text)
            candidate->key = key_mix_string(name, script->sha256);
        else if (!candidate->partner)
            candidate->key = key_mix(name, hash_map_insert(&counts, name)->number++);
    }
}

Comparison profile_compare(const Profile *before, const Profile *after)
{
    const Profile *const profiles[SIDE_COUNT] = {before, after};
    Candidates sides[SIDE_COUNT] = {0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        VECTOR_FOR_EACH (script, &profiles[side]->scripts) {
            if (script->functions.count)
                VECTOR_PUSH(&sides[side], (Candidate){.item = script});
        }
    }
    for (int by_text = 1; by_text >= 0; by_text--) {
        key_scripts(&sides[BEFORE], by_text);
        key_scripts(&sides[AFTER], by_text);
        candidates_pair(&sides[BEFORE], &sides[AFTER]);
    }
    Comparer comparer = {0};
    VECTOR_FOR_EACH (candidate, &sides[AFTER])
        compare_scripts(&comparer, candidate->partner, candidate->item);
    VECTOR_FOR_EACH (candidate, &sides[BEFORE]) {
        if (!candidate->partner)
            compare_scripts(&comparer, candidate->item, NULL);
    }
    VECTOR_FREE(&sides[BEFORE]);
    VECTOR_FREE(&sides[AFTER]);
    hash_map_free(&comparer.alike);
    return comparer.result;
}

void comparison_free(Comparison *comparison)
{
    VECTOR_FOR_EACH (change, &comparison->changes) {
        VECTOR_FREE(&change->sites[BEFORE]);
        VECTOR_FREE(&change->sites[AFTER]);
        differences_free(&change->differences);
    }
    VECTOR_FREE(&comparison->changes);
}
