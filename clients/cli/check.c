// check.c: `typescope check`: prints where the types that a project writes down disagree with a run.
#include "clients/cli/selection.h"
#include "clients/typings/annotated/checker.h"

static const char help[] = "Usage: typescope check PROFILE [PATH...]\n"
                           "\n"
                           "Prints each place where a written type disagrees with what was observed, and exits\n"
                           "with status 1 if there is one. It reads TypeScript's annotations, `as` and `!`, the\n"
                           ".d.ts of a JavaScript file, and JSDoc. The arguments of calls that threw are left out.\n"
                           "\n"
                           "  -h, --help  show this help\n";

static void print_disagreement(const Disagreement *disagreement)
{
    terminal_print(stdout, disagreement->path);
    printf(":%u:%u: ", disagreement->line, disagreement->column);
    terminal_print(stdout, disagreement->message);
    putchar('\n');
}

static void print_summary(const Checker *checker)
{
    CheckCounts counts = checker->annotated;
    if (checker->documented.judged || !(counts.judged + counts.unseen))
        command_note("%zu of %zu documented types disagree with the profile", checker->documented.disagreeing,
                     checker->documented.judged);
    if (counts.judged + counts.unseen)
        command_note("%zu of %zu annotations and casts disagree with the profile; no site saw %zu more",
                     counts.disagreeing, counts.judged, counts.unseen);
    if (counts.judged)
        command_note("%zu (%.0f%%) could not be resolved and allow anything, as does a part of %zu more",
                     counts.unresolved, 100.0 * (double)counts.unresolved / (double)counts.judged,
                     counts.partly_unresolved);
}

int check_main(int argc, char **argv)
{
    static const struct option options[] = {{"help", 0, NULL, 'h'}, {0}};
    command_next_option(argc, argv, "", options, help);
    if (optind == argc)
        return command_misused(argv[0], "check needs a profile");

    CLEANUP(selection_close) Selection selection = {0};
    if (!selection_open(&selection, argv + optind, argc - optind, SELECT_ALL))
        return EXIT_FAILURE;
    CLEANUP(checker_close) Checker checker = {0};
    checker_open(&checker, &selection.project);
    VECTOR_FOR_EACH (module, &selection.modules)
        checker_check(&checker, *module);
    VECTOR_FOR_EACH (disagreement, &checker.disagreements)
        print_disagreement(disagreement);
    fflush(stdout);
    VECTOR_FOR_EACH (fault, &checker.resolver.files.faults)
        command_note("%s", *fault);
    print_summary(&checker);
    bool has_failed = checker.disagreements.count || checker.resolver.files.faults.count || selection.has_failures;
    return command_finish_output(has_failed ? EXIT_FAILURE : EXIT_SUCCESS);
}
