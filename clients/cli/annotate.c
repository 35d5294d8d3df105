// annotate.c: `typescope annotate`.
#include "clients/cli/selection.h"
#include "clients/typings/emitters/annotations.h"
#include "clients/typings/emitters/typescript/typed_source.h"

static const char help[] = "Usage: typescope annotate PROFILE [--write] [--replace-any] [PATH...]\n"
                           "\n"
                           "Adds the observed types to each recorded file but the tests, or to those at the given\n"
                           "paths: to JavaScript as JSDoc, and to TypeScript on the parameters that have none.\n"
                           "What the files already say is kept. Prints a diff for `git apply`.\n"
                           "\n"
                           "  -w, --write        change the files in place\n"
                           "      --replace-any  in TypeScript, also type the parameters that are written `any`\n"
                           "  -h, --help         show this help\n";

static bool annotate_module(Project *project, Module *module, bool writes, bool replaces_any, size_t *changed)
{
    const char *obstacle = module->source->is_lossless ? NULL : "it is not valid UTF-8, and would be damaged";
    if (writes && !module->disk_path)
        obstacle = "there is no such file here";
    if (obstacle) {
        command_fail("%s: skipped: %s", module->path, obstacle);
        return false;
    }
    CLEANUP(edits_free) Edits edits = {0};
    CLEANUP(buffer_free) Buffer text = {0};
    size_t crowded = 0;
    if (file_name_is_typescript(module->path))
        typed_source_complete(&edits, project, module, replaces_any);
    else
        crowded = annotations_collect(&edits, project, module);
    if (crowded)
        command_note("%s: skipped %zu function%s on minified lines", module->path, crowded, crowded == 1 ? "" : "s");
    if (!edits.count)
        return true;
    if (writes) {
        edits_apply(&text, module->source->text, &edits);
        if (!write_file_below(".", module->path, &text))
            return false;
    } else {
        edits_append_diff(&text, module->path, module->path, module->source->text, &edits);
        print_diff(&text);
    }
    ++*changed;
    return true;
}

int annotate_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"write", 0, NULL, 'w'}, {"replace-any", 0, NULL, 'a'}, {"help", 0, NULL, 'h'}, {0}};
    bool writes = false;
    bool replaces_any = false;
    for (int option; (option = command_next_option(argc, argv, "w", options, help)) != -1;)
        *(option == 'w' ? &writes : &replaces_any) = true;
    if (optind == argc)
        return command_misused(argv[0], "annotate needs a profile");

    CLEANUP(selection_close) Selection selection = {0};
    if (!selection_open(&selection, argv + optind, argc - optind, SELECT_CODE))
        return EXIT_FAILURE;
    size_t changed = 0;
    VECTOR_FOR_EACH (module, &selection.modules)
        selection.has_failures |= !annotate_module(&selection.project, *module, writes, replaces_any, &changed);
    if (writes && changed)
        command_note("annotated %zu file%s", changed, changed == 1 ? "" : "s");
    else if (!changed && !selection.has_failures)
        command_note("nothing to add");
    return command_finish_output(selection.has_failures ? EXIT_FAILURE : EXIT_SUCCESS);
}
