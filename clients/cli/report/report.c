// report.c: `typescope report`: the listings of a profile, and then its findings.
#include "clients/cli/report/report.h"

#include <inttypes.h>

#include "clients/cli/report/listing.h"
#include "clients/cli/script_source.h"

static const char help[] =
    "Usage: typescope report [options] PROFILE [PATH...]\n"
    "\n"
    "Prints source with its types inline, then the hottest calls, the sites that saw several\n"
    "types, and the functions that never ran. Each PATH is a file or a folder to show.\n"
    "\n"
    "      --summary     print the three lists alone\n"
    "      --top N       the length of each list (default 10)\n"
    "      --generated   show the code that ran, in place of the files that it was compiled from\n"
    "      --color WHEN  auto (on a terminal, unless NO_COLOR is set), always or never\n"
    "  -h, --help        show this help\n";

enum { SHOWN_NAME_LIMIT = 4 };

typedef struct {
    const Listing *listing;
    const Mark *mark;
    uint64_t weight; // Zero if the mark is no finding of this kind.
} Finding;

typedef struct {
    const char *title;
    uint64_t (*weigh)(const Mark *mark);
    void (*print)(Profile *profile, const Mark *mark, bool color);
} FindingKind;

static uint64_t weigh_call(const Mark *mark)
{
    return mark->call ? mark->call->count : 0;
}

static uint64_t weigh_mixed_site(const Mark *mark)
{
    return mark->site && mark->site->observed.count > 1 ? profile_site_count(mark->site) : 0;
}

static uint64_t weigh_unrun_function(const Mark *mark)
{
    return !mark->site && !mark->call && !mark->function->invocations;
}

static void print_function_name(const char *name)
{
    terminal_print(stdout, name && *name ? name : "(anonymous)");
}

static void print_call(Profile *profile, const Mark *mark, bool color)
{
    const ProfileCall *call = mark->call;
    uint32_t count = type_member_count(call->targets);
    for (uint32_t index = 0; index < MINIMUM(count, SHOWN_NAME_LIMIT); index++) {
        fputs(index ? ", " : "", stdout);
        print_function_name(type_member(call->targets, index)->name);
    }
    if (!count || count > SHOWN_NAME_LIMIT || call->state == PROFILE_MEGAMORPHIC)
        fputs(count ? " and others" : "many functions", stdout);
    printf(": %" PRIu64 " call%s", call->count, call->count == 1 ? "" : "s");
    if (profile_function_is_written(mark->function)) {
        double frequency = profile_call_frequency(mark->function, call);
        printf(frequency < 1000 ? ", %.3g for each call of " : ", %.0f for each call of ", frequency);
        print_function_name(mark->function->name);
    }
}

static void print_mixed_site(Profile *profile, const Mark *mark, bool color)
{
    const ProfileSite *site = mark->site;
    site_print(profile, site, color);
    for (size_t index = 0; index < MINIMUM(site->observed.count, SHOWN_NAME_LIMIT); index++) {
        fputs(index ? ", " : "  (", stdout);
        terminal_print(stdout, site->observed.items[index].name);
        printf(" %" PRIu64, site->observed.items[index].count);
    }
    fputs(site->observed.count > SHOWN_NAME_LIMIT ? ", ...)" : ")", stdout);
}

static void print_unrun_function(Profile *profile, const Mark *mark, bool color)
{
    print_function_name(mark->function->name);
}

static const FindingKind finding_kinds[] = {
    {"Hottest calls", weigh_call, print_call},
    {"Sites that saw several types", weigh_mixed_site, print_mixed_site},
    {"Functions never run", weigh_unrun_function, print_unrun_function},
};

static int compare_findings(const void *first, const void *second)
{
    const Finding *a = first;
    const Finding *b = second;
    return COMPARE_NUMBERS(b->weight, a->weight)
               ?: COMPARE_NUMBERS(a->listing, b->listing) ?: COMPARE_NUMBERS(a->mark, b->mark);
}

static void print_findings(Profile *profile, const Listings *listings, const FindingKind *kind,
                           const ReportOptions *options)
{
    VECTOR(Finding) findings = {0};
    VECTOR_FOR_EACH (listing, listings) {
        VECTOR_FOR_EACH (mark, &listing->marks) {
            Finding finding = {listing, mark, kind->weigh(mark)};
            if (finding.weight)
                VECTOR_PUSH(&findings, finding);
        }
    }
    print_style(options->color, STYLE_HEADING);
    fputs(kind->title, stdout);
    print_style(options->color, STYLE_PLAIN);
    size_t shown = MINIMUM(findings.count, options->top);
    if (shown < findings.count)
        printf(" (%zu of %zu)", shown, findings.count);
    puts(findings.count ? "" : ": none");
    if (shown)
        qsort(findings.items, findings.count, sizeof(Finding), compare_findings);
    for (size_t index = 0; index < shown; index++) {
        fputs("  ", stdout);
        listing_print_place(findings.items[index].listing, findings.items[index].mark->offset);
        fputs("  ", stdout);
        kind->print(profile, findings.items[index].mark, options->color);
        putchar('\n');
    }
    VECTOR_FREE(&findings);
}

// Marks in `used` each path that names the file.
static bool is_wanted(const Profile *profile, const char *name, const ReportOptions *options, bool *used)
{
    bool wanted = !options->path_count;
    for (size_t index = 0; index < options->path_count; index++) {
        if (script_name_matches(profile, name, options->paths[index]))
            wanted = used[index] = true;
    }
    return wanted;
}

static void add_wanted(Listings *listings, const Profile *profile, const ProfileScript *script,
                       const ReportOptions *options, bool *used)
{
    bool wants_all = is_wanted(profile, profile_script_name(script), options, used);
    if (!script->functions.count || (!wants_all && !script->originals.count))
        return;
    size_t kept = listings->count;
    listings_add(listings, profile, script, !options->generated);
    for (size_t index = kept; index < listings->count; index++) {
        Listing *listing = &listings->items[index];
        bool wanted = is_wanted(profile, listing->name, options, used) || wants_all;
        if (wanted && (!listing->is_original || listing->marks.count))
            listings->items[kept++] = *listing;
        else
            listing_free(listing);
    }
    listings->count = kept;
}

static void print_listings(Profile *profile, const Listings *listings, const ReportOptions *options)
{
    bool has_typescript = false;
    bool lacks_source = false;
    VECTOR_FOR_EACH (listing, listings) {
        bool is_typescript = !options->generated && file_name_is_typescript(listing->script->url);
        has_typescript |= is_typescript;
        lacks_source |= is_typescript && !listing->script->source;
    }
    CLEANUP(project_close) Project project = {0};
    CLEANUP(checker_close) Checker checker = {0};
    if (has_typescript) {
        project_open(&project, profile, lacks_source);
        checker_open(&checker, &project);
    }
    VECTOR_FOR_EACH (listing, listings) {
        if (has_typescript && !listing->is_original && file_name_is_typescript(listing->script->url))
            checker_check(&checker, &project.modules[listing->script - profile->scripts.items]);
        listing_print(listing, profile, &checker, options->color);
    }
}

int report_print(Profile *profile, const ReportOptions *options)
{
    CLEANUP(memory_release) bool *used = NEW_ARRAY(bool, options->path_count + 1);
    Listings listings = {0};
    VECTOR_FOR_EACH (script, &profile->scripts) {
        if (!options->generated || !script->ran_as)
            add_wanted(&listings, profile, script, options, used);
    }
    for (size_t index = 0; options->generated && index < profile->generated.count; index++)
        add_wanted(&listings, profile, &profile->generated.items[index], options, used);
    int status = EXIT_SUCCESS;
    for (size_t index = 0; index < options->path_count; index++) {
        if (!used[index])
            status = command_fail("%s: no such file in the profile", options->paths[index]);
    }
    if (profile->lost.count)
        printf("This profile is partial: %zu of its parts %s missing, so a type may have more members.\n\n",
               profile->lost.count, profile->lost.count == 1 ? "is" : "are");
    if (!listings.count && !options->path_count)
        puts("The profile has no script. `typescope record` leaves out node_modules unless given --include.");
    if (!options->findings_only)
        print_listings(profile, &listings, options);
    for (size_t index = 0; index < COUNT_OF(finding_kinds) && listings.count; index++) {
        fputs(index ? "\n" : "", stdout);
        print_findings(profile, &listings, &finding_kinds[index], options);
    }
    VECTOR_FOR_EACH (listing, &listings)
        listing_free(listing);
    VECTOR_FREE(&listings);
    return command_finish_output(status);
}

static bool read_color(const char *when, ReportOptions *options)
{
    if (strcmp(when, "auto") != 0)
        options->color = strcmp(when, "always") == 0;
    return !strcmp(when, "auto") || !strcmp(when, "always") || !strcmp(when, "never");
}

static bool read_top(const char *count, ReportOptions *options)
{
    options->top = strtoul(count, NULL, 10);
    return *count && !count[strspn(count, "0123456789")];
}

int report_main(int argc, char **argv)
{
    static const struct option known[] = {
        {"summary", no_argument, NULL, 's'},   {"top", required_argument, NULL, 't'},
        {"generated", no_argument, NULL, 'g'}, {"color", required_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},      {0},
    };
    ReportOptions options = {.top = REPORT_DEFAULT_TOP, .color = terminal_has_color(stdout)};
    for (int option; (option = command_next_option(argc, argv, "", known, help)) != -1;) {
        options.findings_only |= option == 's';
        options.generated |= option == 'g';
        if (option == 't' && !read_top(optarg, &options))
            return command_misused(argv[0], "--top takes a whole number, not \"%s\"", optarg);
        if (option == 'c' && !read_color(optarg, &options))
            return command_misused(argv[0], "--color takes auto, always or never, not \"%s\"", optarg);
    }
    if (optind == argc)
        return command_misused(argv[0], "report needs a profile");
    options.paths = argv + optind + 1;
    options.path_count = (size_t)(argc - optind - 1);
    static Profile profile; // The process is about to end, which frees it faster.
    return command_load_profile(&profile, argv[optind]) ? report_print(&profile, &options) : EXIT_FAILURE;
}
