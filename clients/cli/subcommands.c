#include "clients/cli/subcommands.h"

#include <glob.h>
#include <string.h>

#include "clients/cli/command.h"
#include "clients/cli/record/record.h"
#include "clients/cli/serve.h"

static const Subcommand subcommands[] = {
    {"record", "run a program, or any command, and save its profile", record_main},
    {"serve", "run a program, and show its types live in the browser", serve_main},
    {"view", "show a saved profile in the browser", view_main},
    {"report", "print a profile's source with its types", report_main},
    {"declare", "write .d.ts files from a profile", declare_main},
    {"annotate", "add a profile's types to the source, as JSDoc or TypeScript", annotate_main},
    {"migrate", "turn JavaScript files into TypeScript, with a profile's types", migrate_main},
    {"check", "find written types that disagree with a profile", check_main},
    {"diff", "list the sites whose types differ between two profiles", diff_main},
    {"merge", "join the profiles of many runs", merge_main},
    {"attach", "start, stop, watch or save the profile of a running program", attach_main},
    {0},
};

const Subcommand *subcommand_find(const char *name)
{
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++) {
        if (strcmp(subcommand->name, name) == 0)
            return subcommand;
    }
    return NULL;
}

void subcommand_note_unknown(const char *word)
{
    if (!*word || word[strspn(word, "abcdefghijklmnopqrstuvwxyz")])
        return;
    CLEANUP(buffer_free) Buffer pattern = {0};
    buffer_format(&pattern, "%s{,.*}", word); // The loader adds an extension.
    glob_t files = {0};
    if (glob(buffer_string(&pattern), GLOB_BRACE, NULL, &files) == GLOB_NOMATCH)
        command_note("no command or file is called %s (see `typescope --help`)", word);
    globfree(&files);
}

void subcommands_print(FILE *out)
{
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        fprintf(out, "  %-10s %s\n", subcommand->name, subcommand->summary);
}
