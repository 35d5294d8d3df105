#include "server/serve.h"

#include <unistd.h>

#include "clients/cli/command.h"
#include "server/endpoint.h"
#include "server/record.h"

static void start_recording(Vm *vm, void *options)
{
    record_start(vm, options);
}

int serve_main(int argc, char **argv)
{
    const Options *options = options_parse(MODE_SERVE, argc, argv);
    return launch_program(options, &(LaunchHooks){start_recording, .context = (void *)options, .stays_up = true});
}

// The page gets the document as this version writes it, once it is known to be sound.
static bool load_document(const char *path, JsonWriter *document)
{
    Profile profile = {0};
    if (!command_load_profile(&profile, path))
        return false;
    profile_write(&profile, document, NULL, NULL);
    profile_free(&profile);
    return true;
}

int view_main(int argc, char **argv)
{
    const Options *options = options_parse(MODE_VIEW, argc, argv);
    if (options->operands.count != 1)
        return command_misused("view", "one PROFILE is needed");
    CLEANUP(json_writer_free) JsonWriter document = {0};
    if (!load_document(options->operands.items[0], &document))
        return EXIT_FAILURE;

    Endpoint endpoint = {{.profile = document.buffer.bytes, .profile_size = document.buffer.size}};
    if (!endpoint_listen(&endpoint, options->host, options->port, NULL, &options->allowed_origins))
        return EXIT_CANNOT_LISTEN;
    endpoint_print_page(&endpoint);
    for (;;)
        pause();
}
