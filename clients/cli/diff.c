// diff.c: `typescope diff`: the sites whose types differ between two profiles.
#include "clients/cli/command.h"
#include "clients/cli/script_source.h"
#include "protocol/profile/compare/compare.h"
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

typedef struct {
    Profile *profiles;           // Before and after.
    const ProfileScript *script; // The one that `source` and `lines` are of.
    Text source;
    LineTable lines;
} Listing;

static void listing_free(Listing *listing)
{
    line_table_free(&listing->lines);
    text_free(&listing->source);
}

static void append_place(Buffer *out, Listing *listing, const SiteChange *change)
{
    if (listing->script != change->script) {
        listing_free(listing);
        listing->script = change->script;
        listing->source = script_source(&listing->profiles[AFTER], change->script);
        listing->lines = line_table_build(listing->source);
    }
    LineColumn place = line_table_locate(&listing->lines, change->offset);
    if (listing->source.units)
        buffer_format(out, "%s:%u:%u", profile_script_name(change->script), place.line + 1, place.column + 1);
    else
        buffer_format(out, "%s@%u", profile_script_name(change->script), change->offset);
}

static void append_type(Buffer *out, Profile *profile, const SiteList *sites)
{
    const Type *type = NULL;
    VECTOR_FOR_EACH (site, sites)
        type = type_join(&profile->types, type, profile_site_type(profile, *site));
    if (sites->count)
        type_text_append(out, profile, type, TEXT_LIMIT);
    else
        buffer_append_string(out, "(not reached)");
}

static void print_line(Buffer *line)
{
    terminal_print(stdout, buffer_string(line));
    putchar('\n');
    line->size = 0;
}

static void print_change(Listing *listing, const SiteChange *change)
{
    CLEANUP(buffer_free) Buffer before = {0};
    CLEANUP(buffer_free) Buffer after = {0};
    CLEANUP(buffer_free) Buffer line = {0};
    append_type(&before, &listing->profiles[BEFORE], &change->sites[BEFORE]);
    append_type(&after, &listing->profiles[AFTER], &change->sites[AFTER]);
    const ProfileSite *site = change->site;
    const char *owner = change->function->name;
    append_place(&line, listing, change);
    buffer_format(&line, ": %s%s%s%s%s: %s -> %s", profile_site_kind_names[site->kind], site->name ? " " : "",
                  site->name ?: "", *owner ? " in " : "", owner, buffer_string(&before), buffer_string(&after));
    print_line(&line);
    VECTOR_FOR_EACH (difference, &change->differences) {
        // The line above shows a difference in the value itself, unless it is NaN or a class that was folded away.
        if (!*difference->path && strcmp(before.bytes, after.bytes) != 0)
            continue;
        buffer_format(&line, "  %s%s%s -> %s", difference->path, *difference->path ? ": " : "",
                      difference->names[BEFORE], difference->names[AFTER]);
        print_line(&line);
    }
}

// Returns how many it printed.
static size_t print_changes(Profile *profiles, const Comparison *comparison, bool shows_all)
{
    CLEANUP(listing_free) Listing listing = {profiles};
    size_t count = 0;
    VECTOR_FOR_EACH (change, &comparison->changes) {
        if (shows_all || change->differences.count) {
            print_change(&listing, change);
            count++;
        }
    }
    fflush(stdout);
    return count;
}

static int print_comparison(Profile *profiles, char **names, bool shows_all)
{
    CLEANUP(comparison_free) Comparison comparison = profile_compare(&profiles[BEFORE], &profiles[AFTER]);
    size_t changes = print_changes(profiles, &comparison, shows_all);
    for (int side = SIDE_COUNT; side-- > 0;) {
        size_t count = comparison.called_only_in[side];
        if (count)
            command_note("%s coverage: %zu function%s ran only in %s", side == AFTER ? "new" : "lost", count,
                         count == 1 ? "" : "s", names[side]);
    }
    command_note("%zu site%s changed", changes, changes == 1 ? "" : "s");
    return command_finish_output(changes ? EXIT_FAILURE : EXIT_SUCCESS);
}

int diff_main(int argc, char **argv)
{
    static const struct option options[] = {{"all", 0, NULL, 'a'}, {"help", 0, NULL, 'h'}, {0}};
    bool shows_all = false;
    while (command_next_option(argc, argv, "a", options, help) != -1)
        shows_all = true;
    if (argc - optind != 2)
        return command_misused(argv[0], "diff needs two profiles");
    Profile profiles[SIDE_COUNT] = {0};
    int status = EXIT_BAD_USAGE;
    if (command_load_profile(&profiles[BEFORE], argv[optind]) &&
        command_load_profile(&profiles[AFTER], argv[optind + 1]))
        status = print_comparison(profiles, argv + optind, shows_all);
    profile_free(&profiles[BEFORE]);
    profile_free(&profiles[AFTER]);
    return status;
}
