// migrate.c: `typescope migrate`.
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clients/cli/migrate/plan.h"

static const char help[] = "Usage: typescope migrate PROFILE [--write] [--no-check] [PATH...]\n"
                           "\n"
                           "Turns each recorded JavaScript file but the tests, or those at the given paths, into\n"
                           "TypeScript that Node runs as it is, with the observed types and those of its JSDoc.\n"
                           "Imports and package.json follow the new names. Prints a diff for `git apply`.\n"
                           "\n"
                           "  -w, --write     rename and change the files\n"
                           "      --no-check  do not ask TypeScript where it needs a wider type or a cast\n"
                           "  -h, --help      show this help\n";

static const char configuration_path[] = "tsconfig.json";

static void print_plan(Plan *plan)
{
    CLEANUP(buffer_free) Buffer diff = {0};
    VECTOR_FOR_EACH (file, &plan->files) {
        edits_append_git_heading(&diff, file->path, file->new_path);
        edits_append_diff(&diff, file->path, file->new_path, file->text, &file->edits);
    }
    if (plan->configuration.size)
        edits_append_creation(&diff, configuration_path, &plan->configuration);
    print_diff(&diff);
}

// Never replaces a file. The contents are on the disk when it returns, since their original goes next.
static bool create_file(const char *path, const Buffer *contents, const char *model)
{
    struct stat status;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, model ? 0600 : 0666);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    bool is_whole =
        stream && fwrite(contents->bytes ?: "", 1, contents->size, stream) == contents->size && !fflush(stream) &&
        (!model || (!stat(model, &status) && !fchmod(descriptor, status.st_mode & ACCESSPERMS))) && !fsync(descriptor);
    if (!is_whole)
        command_fail("%s: %s", path, strerror(errno));
    if (stream)
        fclose(stream);
    if (!is_whole && descriptor >= 0)
        unlink(path);
    return is_whole;
}

// All or none.
static bool create_successors(Plan *plan)
{
    VECTOR_FOR_EACH (file, &plan->files) {
        CLEANUP(buffer_free) Buffer text = {0};
        edits_apply(&text, file->text, &file->edits);
        if (!file->module || create_file(file->new_path, &text, file->path))
            continue;
        for (const PlannedFile *created = plan->files.items; created < file; created++) {
            if (created->module)
                unlink(created->new_path);
        }
        command_fail("nothing was changed");
        return false;
    }
    return true;
}

static bool update_referrers(Plan *plan)
{
    bool are_written = true;
    VECTOR_FOR_EACH (file, &plan->files) {
        if (file->module)
            continue;
        CLEANUP(buffer_free) Buffer text = {0};
        edits_apply(&text, file->text, &file->edits);
        bool is_written = write_file_below(".", file->path, &text);
        if (is_written)
            command_note("updated %s", file->path);
        are_written &= is_written;
    }
    return are_written;
}

// Whenever it stops, every import still resolves.
static bool write_plan(Plan *plan)
{
    if (!create_successors(plan))
        return false;
    if (!update_referrers(plan)) {
        command_fail("the JavaScript files were kept, since not all that names them could be changed");
        return false;
    }
    bool is_done = true;
    VECTOR_FOR_EACH (file, &plan->files) {
        if (file->module && unlink(file->path) != 0) {
            command_fail("%s: not removed: %s", file->path, strerror(errno));
            is_done = false;
        } else if (file->module) {
            command_note("migrated %s to %s", file->path, file->new_path);
        }
    }
    if (!plan->configuration.size)
        return is_done;
    if (!create_file(configuration_path, &plan->configuration, NULL))
        return false;
    command_note("created %s", configuration_path);
    return is_done;
}

int migrate_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"write", 0, NULL, 'w'}, {"no-check", 0, NULL, 'n'}, {"help", 0, NULL, 'h'}, {0}};
    bool writes = false;
    bool skips_check = false;
    for (int option; (option = command_next_option(argc, argv, "w", options, help)) != -1;)
        *(option == 'w' ? &writes : &skips_check) = true;
    if (optind == argc)
        return command_misused(argv[0], "migrate needs a profile");

    CLEANUP(selection_close) Selection selection = {0};
    if (!selection_open(&selection, argv + optind, argc - optind, SELECT_CODE))
        return EXIT_FAILURE;
    CLEANUP(plan_free) Plan plan = {.has_failures = selection.has_failures};
    plan_make(&plan, &selection, argc - optind > 1);
    if (!plan.files.count)
        return command_fail("nothing to migrate: %s has no JavaScript file that can be", argv[optind]);
    if (!plan_keeps_programs(&plan) || (!skips_check && !(plan_repair(&plan) && plan_keeps_programs(&plan))))
        return command_fail("nothing was changed");
    if (writes)
        plan.has_failures |= !write_plan(&plan);
    else
        print_plan(&plan);
    return command_finish_output(plan.has_failures ? EXIT_FAILURE : EXIT_SUCCESS);
}
