// merge.c: `typescope merge`.
#include "clients/cli/command.h"
#include "clients/cli/output.h"

static const char help[] = "Usage: typescope merge -o OUT PROFILE...\n"
                           "\n"
                           "Joins profiles into one: counts are added and types are combined. The profiles may\n"
                           "come from different checkouts. Two versions of one file are kept apart.\n"
                           "\n"
                           "  -o, --output OUT  where to save the result, which may be one of the inputs\n"
                           "  -f, --force       overwrite an OUT that is not a profile\n"
                           "  -h, --help        show this help\n";

static void report_versions(const Profile *profile)
{
    const ProfileScript *end = profile->scripts.items + profile->scripts.count;
    for (const ProfileScript *script = profile->scripts.items, *next; script < end; script = next) {
        for (next = script + 1; next < end && profile_script_compare_names(script, next) == 0;)
            next++;
        if (next - script > 1 && *script->url)
            command_note("%s has %td versions with different hashes, which are kept apart", profile_script_name(script),
                         next - script);
    }
}

int merge_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'}, {"force", 0, NULL, 'f'}, {"help", 0, NULL, 'h'}, {0}};
    const char *output = NULL;
    bool force = false;
    for (int option; (option = command_next_option(argc, argv, "o:f", options, help)) != -1;) {
        output = option == 'o' ? optarg : output;
        force |= option == 'f';
    }
    if (!output || optind == argc)
        return command_misused(argv[0], "merge needs -o OUT and at least one profile");
    if (!output_is_usable(output, OUTPUT_PROFILE, force))
        return EXIT_FAILURE;

    static Profile merged; // The process is about to end, which frees it faster.
    ProfileMerger merger = {.into = &merged};
    for (int index = optind; index < argc; index++) {
        CLEANUP(profile_free) Profile profile = {0};
        if (!command_load_profile(&profile, argv[index]))
            return EXIT_FAILURE;
        profile_merger_add(&merger, &profile);
    }
    profile_canonicalize(&merged);
    report_versions(&merged);
    CLEANUP(buffer_free) Buffer error = {0};
    return profile_save(&merged, output, &error) ? EXIT_SUCCESS : command_fail("%s", buffer_string(&error));
}
