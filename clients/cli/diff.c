// diff.c: `typescope diff`: the sites whose types differ between two profiles.
#include "clients/cli/command.h"
#include "clients/cli/script_source.h"
#include "clients/typings/source/pairing.h"
#include "runtime/syntax/line_table.h"
#include "runtime/types/type_text.h"

static const char help[] = "Usage: typescope diff OLD NEW [--all]\n"
                           "\n"
                           "Prints each site whose type differs between two profiles, at its place in NEW.\n"
                           "A function that only one of the runs called is a change of coverage, and of no type.\n"
                           "The exit status is 0 if there is none, 1 if there is one, and 2 on trouble.\n"
                           "\n"
                           "  -a, --all   also count the sites that only one of the runs reached\n"
                           "  -h, --help  show this help\n";

enum { TEXT_LIMIT = 2000 };

// One function of one profile.
typedef struct {
    Profile *profile;
    const ProfileFunction *function; // NULL if this profile has none.
} Side;

typedef struct {
    Profile *old;
    Profile *new;
    bool shows_all;
    bool is_levelling; // The first pass, which only takes out what differs in coverage.
    size_t called_only_in[2];
    size_t changes;
    const ProfileScript *script; // Being compared, for its name and its lines.
    Text source;
    LineTable lines;
} Comparison;

// The sites of one function that count as one.
typedef struct {
    const ProfileSite *first[2]; // In the old function and the new.
    const Type *types[2];
} SiteGroup;

static void append_place(Buffer *out, Comparison *comparison, uint32_t offset)
{
    if (!comparison->lines.starts.count) {
        comparison->source = script_source(comparison->new, comparison->script);
        comparison->lines = line_table_build(comparison->source);
    }
    LineColumn place = line_table_locate(&comparison->lines, offset);
    if (comparison->source.units)
        buffer_format(out, "%s:%u:%u", profile_script_name(comparison->script), place.line + 1, place.column + 1);
    else
        buffer_format(out, "%s@%u", profile_script_name(comparison->script), offset);
}

static void report_group(Comparison *comparison, const Side sides[2], const SiteGroup *group)
{
    if (!comparison->shows_all && (!group->first[0] || !group->first[1]))
        return;
    Buffer texts[2] = {0};
    for (int side = 0; side < 2; side++) {
        if (group->first[side])
            type_text_append(&texts[side], sides[side].profile, group->types[side], TEXT_LIMIT);
        else
            buffer_append_string(&texts[side], "(not reached)");
    }
    if (strcmp(buffer_string(&texts[0]), buffer_string(&texts[1])) != 0) {
        const ProfileSite *site = group->first[1] ?: group->first[0];
        const ProfileFunction *function = sides[1].function ?: sides[0].function;
        CLEANUP(buffer_free) Buffer line = {0};
        append_place(&line, comparison, group->first[1] ? site->offset : (sides[1].function ? function->start : 0));
        buffer_format(&line, ": %s%s%s%s%s: %s -> %s", profile_site_kind_names[site->kind], site->name ? " " : "",
                      site->name ?: "", *function->name ? " in " : "", function->name, texts[0].bytes, texts[1].bytes);
        terminal_print(stdout, buffer_string(&line));
        putchar('\n');
        comparison->changes++;
    }
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
}

static void forget_calls(ProfileFunction *function)
{
    ProfileFunction uncalled = {.name = function->name,
                                .start = function->start,
                                .end = function->end,
                                .kind = function->kind,
                                .async = function->async,
                                .generator = function->generator,
                                .hash = function->hash};
    profile_function_free(function);
    *function = uncalled;
}

// A function's signature is part of the type of every site that holds it, and is unknown in a run that did not call it.
static void level_coverage(Comparison *comparison, const Side sides[2])
{
    bool is_called[2];
    for (int side = 0; side < 2; side++)
        is_called[side] = sides[side].function && sides[side].function->invocations;
    if (is_called[0] == is_called[1])
        return;
    ProfileFunction *called = (ProfileFunction *)sides[is_called[1]].function;
    comparison->called_only_in[is_called[1]] += profile_function_is_written(called);
    // One that the other run does not have at all is new code, and may be a new type of its holder.
    if (sides[is_called[0]].function && !comparison->shows_all)
        forget_calls(called);
}

// In a function whose text is the same, a site is known by its place. Otherwise those of one kind and name are one.
static void compare_functions(Comparison *comparison, const ProfileFunction *old, const ProfileFunction *new)
{
    const Side sides[2] = {{comparison->old, old}, {comparison->new, new}};
    if (comparison->is_levelling) {
        level_coverage(comparison, sides);
        return;
    }
    bool is_same = old && new && old->hash && old->hash == new->hash && old->end - old->start == new->end - new->start;
    VECTOR(SiteGroup) groups = {0};
    CLEANUP(hash_map_free) HashMap indices = {0};
    for (int side = 2; side-- > 0;) {
        for (size_t index = 0; sides[side].function && index < sides[side].function->sites.count; index++) {
            const ProfileSite *site = &sides[side].function->sites.items[index];
            uint64_t key = key_mix(key_mix_string(site->kind, site->name),
                                   is_same ? site->offset - sides[side].function->start : 0);
            HashEntry *entry = hash_map_insert(&indices, key);
            if (!entry->number) {
                VECTOR_PUSH(&groups, (SiteGroup){0});
                entry->number = groups.count;
            }
            SiteGroup *group = &groups.items[entry->number - 1];
            group->first[side] = group->first[side] ?: site;
            group->types[side] = type_join(&sides[side].profile->types, group->types[side],
                                           profile_site_type(sides[side].profile, site));
        }
    }
    VECTOR_FOR_EACH (group, &groups)
        report_group(comparison, sides, group);
    VECTOR_FREE(&groups);
}

static void key_functions(Candidates *candidates, bool with_hash)
{
    VECTOR_FOR_EACH (candidate, candidates) {
        const ProfileFunction *function = candidate->item;
        candidate->key =
            key_mix_string(with_hash ? function->hash : function->kind == PROFILE_FUNCTION_SCRIPT, function->name);
    }
}

static Candidates list_functions(const ProfileScript *script)
{
    Candidates candidates = {0};
    for (size_t index = 0; script && index < script->functions.count; index++)
        VECTOR_PUSH(&candidates, (Candidate){.item = &script->functions.items[index]});
    return candidates;
}

static void compare_scripts(Comparison *comparison, const ProfileScript *old, const ProfileScript *new)
{
    Candidates before = list_functions(old);
    Candidates after = list_functions(new);
    for (int with_hash = 1; with_hash >= 0; with_hash--) {
        key_functions(&before, with_hash);
        key_functions(&after, with_hash);
        candidates_pair(&before, &after);
    }
    comparison->script = new ?: old;
    VECTOR_FOR_EACH (candidate, &after)
        compare_functions(comparison, candidate->partner, candidate->item);
    VECTOR_FOR_EACH (candidate, &before) {
        if (!candidate->partner)
            compare_functions(comparison, candidate->item, NULL);
    }
    line_table_free(&comparison->lines);
    text_free(&comparison->source);
    comparison->lines = (LineTable){0};
    comparison->source = (Text){0};
    VECTOR_FREE(&before);
    VECTOR_FREE(&after);
}

static void compare_profiles(Comparison *comparison)
{
    const Profile *old = comparison->old;
    const Profile *new = comparison->new;
    for (size_t x = 0, y = 0; x < old->scripts.count || y < new->scripts.count;) {
        int order = x == old->scripts.count ? 1 : -1;
        if (x < old->scripts.count && y < new->scripts.count)
            order = profile_script_compare_names(&old->scripts.items[x], &new->scripts.items[y]);
        compare_scripts(comparison, order <= 0 ? &old->scripts.items[x] : NULL,
                        order >= 0 ? &new->scripts.items[y] : NULL);
        x += order <= 0;
        y += order >= 0;
    }
}

int diff_main(int argc, char **argv)
{
    static const struct option options[] = {{"all", 0, NULL, 'a'}, {"help", 0, NULL, 'h'}, {0}};
    CLEANUP(profile_free) Profile old = {0};
    CLEANUP(profile_free) Profile new = {0};
    Comparison comparison = {&old, &new};
    while (command_next_option(argc, argv, "a", options, help) != -1)
        comparison.shows_all = true;
    if (argc - optind != 2)
        return command_misused(argv[0], "diff needs two profiles");
    if (!command_load_profile(&old, argv[optind]) || !command_load_profile(&new, argv[optind + 1]))
        return EXIT_BAD_USAGE;
    comparison.is_levelling = true;
    compare_profiles(&comparison);
    comparison.is_levelling = false;
    compare_profiles(&comparison);
    fflush(stdout);
    for (int side = 2; side-- > 0;) {
        size_t count = comparison.called_only_in[side];
        if (count)
            command_note("%s coverage: %zu function%s ran only in %s", side ? "new" : "lost", count,
                         count == 1 ? "" : "s", argv[optind + side]);
    }
    command_note("%zu site%s changed", comparison.changes, comparison.changes == 1 ? "" : "s");
    return command_finish_output(comparison.changes ? EXIT_FAILURE : EXIT_SUCCESS);
}
