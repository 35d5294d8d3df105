// declare.c: `typescope declare`.
#include <sys/stat.h>

#include "clients/cli/selection.h"
#include "clients/typings/emitters/declarations.h"
#include "runtime/base/files.h"

static const char help[] = "Usage: typescope declare PROFILE [--out-dir DIR] [PATH...]\n"
                           "\n"
                           "Writes x.d.ts for each recorded module x.js, or for those at the given paths, and\n"
                           "says how far to trust them. Tests, and files that export nothing, are left out.\n"
                           "TypeScript files are left to tsc.\n"
                           "\n"
                           "  -o, --out-dir DIR         lay the files out below DIR, not beside their modules\n"
                           "  -f, --force               overwrite declarations that typescope did not write\n"
                           "      --min-coverage N      fail if less than N percent of the types are known\n"
                           "  -v, --verbose             list every export that ran once or never\n"
                           "  -h, --help                show this help\n";

enum { NAMES_SHOWN = 10, RECORDED_EXPORT_LIMIT = 4096 };

typedef struct {
    const char *out_dir;
    bool force;
    bool verbose;
    double min_coverage;
} DeclareOptions;

static void append_output_path(Buffer *out, const DeclareOptions *options, const char *path)
{
    static const char *const extensions[][2] = {
        {".mjs", ".d.mts"}, {".cjs", ".d.cts"}, {".js", ".d.ts"}, {"", ".d.ts"}};
    size_t length = strlen(path);
    for (size_t index = 0; !out->size; index++) {
        size_t size = strlen(extensions[index][0]);
        if (size < length && strcmp(path + length - size, extensions[index][0]) == 0)
            buffer_format(out, "%s/%.*s%s", options->out_dir, (int)(length - size), path, extensions[index][1]);
    }
}

static bool is_someone_elses(const char *path)
{
    CLEANUP(buffer_free) Buffer contents = {0};
    CLEANUP(buffer_free) Buffer error = {0};
    struct stat status;
    return lstat(path, &status) == 0 &&
           (!S_ISREG(status.st_mode) || !file_read(path, INT32_MAX, &contents, &error) ||
            strncmp(buffer_string(&contents), DECLARATIONS_HEADING, strlen(DECLARATIONS_HEADING)) != 0);
}

static void note_truncation(const Module *module)
{
    const Type *exports = module->script->exports;
    bool is_class = exports && exports->kind == TYPE_CONSTRUCTOR;
    exports = is_class ? exports->class->statics : exports;
    // Older profiles have no mark of a cut in a class's statics.
    if (exports && exports->part_count && (exports->truncated || exports->part_count >= RECORDED_EXPORT_LIMIT))
        command_note("%s: only its first %u exports are declared, since a profile holds no more", module->path,
                     exports->part_count);
}

static bool declare_module(Project *project, Module *module, const DeclareOptions *options, Trust *trust)
{
    CLEANUP(buffer_free) Buffer path = {0};
    CLEANUP(buffer_free) Buffer text = {0};
    append_output_path(&path, options, module->path);
    if (!options->force && is_someone_elses(buffer_string(&path))) {
        command_fail("%s: not overwritten, since typescope did not write it (--force does)", buffer_string(&path));
        return false;
    }
    note_truncation(module);
    declarations_append(&text, project, module, trust);
    return write_file_below(options->out_dir, buffer_string(&path), &text);
}

static void report_names(const char *how, const ExportNames *names, const Trust *trust, bool verbose)
{
    if (!names->count)
        return;
    size_t shown = verbose ? names->count : MINIMUM(names->count, NAMES_SHOWN);
    printf("%zu of %zu exported functions %s:\n", names->count, trust->functions, how);
    for (size_t index = 0; index < shown; index++) {
        fputs("  ", stdout);
        terminal_print(stdout, names->items[index]);
        putchar('\n');
    }
    if (shown < names->count)
        printf("  and %zu more (--verbose lists them)\n", names->count - shown);
}

static bool report_trust(const Trust *trust, size_t files, const DeclareOptions *options)
{
    TypeCount types = trust->types;
    double unknown = types.total ? 100.0 * (double)types.unknown / (double)types.total : 0;
    printf("Wrote %zu declaration file%s.\n", files, files == 1 ? "" : "s");
    printf("%zu of %zu types are unknown (%.1f%%), so coverage is %.1f%%.\n", types.unknown, types.total, unknown,
           100 - unknown);
    report_names("never ran", &trust->never_ran, trust, options->verbose);
    report_names("ran once", &trust->ran_once, trust, options->verbose);
    if (100.0 * (double)(types.total - types.unknown) >= options->min_coverage * (double)types.total)
        return true;
    fflush(stdout);
    command_fail("coverage is %.1f%%, below the minimum of %g%%", 100 - unknown, options->min_coverage);
    return false;
}

static bool parse_percentage(const char *text, double *percentage)
{
    char *end = NULL;
    *percentage = strtod(text, &end);
    return end != text && !end[*end == '%'] && *percentage >= 0 && *percentage <= 100;
}

// Their declarations follow from their annotations, which a second set could only contradict.
static size_t leave_typescript(Selection *selection)
{
    size_t kept = 0;
    VECTOR_FOR_EACH (module, &selection->modules) {
        if (!file_name_is_typescript((*module)->path))
            selection->modules.items[kept++] = *module;
    }
    size_t left = selection->modules.count - kept;
    selection->modules.count = kept;
    if (left)
        command_note("left %zu TypeScript file%s to `tsc --declaration`; `typescope annotate` fills in missing types",
                     left, left == 1 ? "" : "s");
    return left;
}

int declare_main(int argc, char **argv)
{
    static const struct option known[] = {{"out-dir", required_argument, NULL, 'o'},
                                          {"force", 0, NULL, 'f'},
                                          {"min-coverage", required_argument, NULL, 'm'},
                                          {"verbose", 0, NULL, 'v'},
                                          {"help", 0, NULL, 'h'},
                                          {0}};
    DeclareOptions options = {.out_dir = "."};
    for (int option; (option = command_next_option(argc, argv, "o:fv", known, help)) != -1;) {
        options.out_dir = option == 'o' ? optarg : options.out_dir;
        options.force |= option == 'f';
        options.verbose |= option == 'v';
        if (option == 'm' && !parse_percentage(optarg, &options.min_coverage))
            return command_misused(argv[0], "--min-coverage needs a percentage from 0 to 100, not %s", optarg);
    }
    if (optind == argc || !*options.out_dir)
        return command_misused(argv[0], optind == argc ? "declare needs a profile" : "--out-dir needs a folder");

    CLEANUP(selection_close) Selection selection = {0};
    if (!selection_open(&selection, argv + optind, argc - optind, SELECT_LIBRARIES))
        return EXIT_FAILURE;
    if (leave_typescript(&selection) && !selection.modules.count)
        return selection.has_failures ? EXIT_FAILURE : EXIT_SUCCESS;
    if (!selection.modules.count)
        return command_fail("nothing to declare: no file of %s below the current folder exports anything",
                            argv[optind]);
    CLEANUP(trust_free) Trust trust = {0};
    size_t written = 0;
    VECTOR_FOR_EACH (module, &selection.modules)
        written += declare_module(&selection.project, *module, &options, &trust);
    bool succeeded = written && report_trust(&trust, written, &options) && written == selection.modules.count &&
                     !selection.has_failures;
    return command_finish_output(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}
