#include "clients/cli/serve.h"

#include <unistd.h>

#include "clients/cli/command.h"
#include "clients/cli/output.h"
#include "clients/cli/page_typings.h"
#include "clients/cli/record/record.h"
#include "clients/cli/script_source.h"
#include "protocol/json/reader.h"
#include "server/endpoint.h"
#include "server/page.h"

static void start_recording(Vm *vm, void *options)
{
    record_start(vm, options);
}

int serve_main(int argc, char **argv)
{
    const Options *options = options_parse(MODE_SERVE, argc, argv);
    return launch_program(options, &(LaunchHooks){start_recording, .context = (void *)options, .stays_up = true});
}

// For a profile that was recorded without them, or whose own were edited. The page tells of an edited one that stays.
static void add_sources_from_disk(Profile *profile)
{
    VECTOR_FOR_EACH (script, &profile->scripts) {
        Text source = script->functions.count ? script_source(profile, script) : (Text){0};
        if (!source.units)
            continue;
        Buffer encoded = {0};
        lossless_append(&encoded, source);
        free(script->source);
        script->source = buffer_take(&encoded);
        text_free(&source);
    }
}

static int export_page(const char *path, Profile *profile)
{
    CLEANUP(buffer_free) Buffer error = {0};
    if (!page_export(path, profile, &page_typings, &error))
        return command_fail("%s", buffer_string(&error));
    command_note("saved %s, which opens in any browser", path);
    return EXIT_SUCCESS;
}

int view_main(int argc, char **argv)
{
    const Options *options = options_parse(MODE_VIEW, argc, argv);
    if (options->operands.count != 1)
        return command_misused("view", "one PROFILE is needed");
    if (options->html && !output_is_usable(options->html, OUTPUT_PAGE, options->force))
        return EXIT_FAILURE;
    CLEANUP(profile_free) Profile profile = {0};
    if (!command_load_profile(&profile, options->operands.items[0]))
        return EXIT_FAILURE;
    // An exported page is passed on, so it gets no source that the profile leaves out.
    if (options->html)
        return export_page(options->html, &profile);
    add_sources_from_disk(&profile);

    // The page gets the document as this version writes it, now that it is known to be sound.
    CLEANUP(json_writer_free) JsonWriter document = {0};
    profile_write(&profile, &document, NULL, NULL);
    Endpoint endpoint = {{.profile = &profile, .document = &document.buffer, .typings = &page_typings}};
    if (!endpoint_listen(&endpoint, options->host, options->port, NULL, &options->allowed_origins))
        return EXIT_CANNOT_LISTEN;
    endpoint_print_page(&endpoint);
    for (;;)
        pause();
}
