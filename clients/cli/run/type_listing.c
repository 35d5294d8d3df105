#include "clients/cli/run/type_listing.h"

#include "clients/cli/command.h"
#include "protocol/feedback/recording.h"
#include "runtime/base/paths.h"

typedef struct {
    const char *main_path; // NULL if the program is no file.
    bool has_preloads;
    bool found;
} Search;

// The main script is the first, unless -r has loaded others. Its name may have been typed without its extension.
static bool is_main_script(void *context, const ProfiledScript *script)
{
    Search *search = context;
    CLEANUP(memory_release) char *from_url = path_from_url(script->name);
    const char *name = from_url ?: script->name;
    bool is_main = search->main_path ? strncmp(name, search->main_path, strlen(search->main_path)) == 0 : *name != '/';
    if (search->found || (search->has_preloads && !is_main))
        return false;
    search->found = true;
    return true;
}

static void leave_unnamed(void *context, const ProfiledScript *script, ProfileScript *out)
{
}

typedef struct {
    const ProfileFunction *function;
    const ProfileSite *site;
    const char *name;
    size_t order;
} Line;

static int compare_sites(const Line *a, const Line *b)
{
    return COMPARE_NUMBERS(a->site->offset, b->site->offset)
               ?: COMPARE_NUMBERS(a->function, b->function) ?: COMPARE_NUMBERS(a->site->kind, b->site->kind);
}

static int compare_lines(const void *first, const void *second)
{
    const Line *a = first;
    const Line *b = second;
    return compare_sites(a, b) ?: COMPARE_NUMBERS(a->order, b->order);
}

// A site counts some types of one name apart, such as objects with different keys.
static bool is_repeated(const Line *first, const Line *line)
{
    for (const Line *earlier = line; earlier > first && compare_sites(--earlier, line) == 0;) {
        if (earlier->name == line->name)
            return true;
    }
    return false;
}

static void print_script(const ProfileScript *script)
{
    VECTOR(Line) lines = {0};
    VECTOR_FOR_EACH (function, &script->functions) {
        VECTOR_FOR_EACH (site, &function->sites) {
            VECTOR_FOR_EACH (observed, &site->observed)
                VECTOR_PUSH(&lines, (Line){function, site, observed->name, lines.count});
        }
    }
    if (lines.count)
        qsort(lines.items, lines.count, sizeof(Line), compare_lines);
    VECTOR_FOR_EACH (line, &lines) {
        if (is_repeated(lines.items, line))
            continue;
        printf("%u: ", line->site->offset);
        terminal_print(stdout, line->name);
        putchar('\n');
    }
    VECTOR_FREE(&lines);
}

void type_listing_print(Vm *vm, const Options *options)
{
    const char *file = options->operands.count && !options->evaluate ? options->operands.items[0] : NULL;
    CLEANUP(memory_release)
    char *main_path = file ? realpath(file, NULL) ?: path_resolve(recording_root(), file) : NULL;
    Search search = {main_path, options->requires.count > 0};
    // Not made canonical, which would sort each site's types by count.
    CLEANUP(profile_free) Profile profile = {0};
    type_profile_snapshot(vm, type_session_shared(vm, false),
                          &(SnapshotRequest){is_main_script, leave_unnamed, &search}, &profile);
    if (search.found)
        print_script(&profile.scripts.items[0]);
    fflush(stdout);
}
