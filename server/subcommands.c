#include "server/subcommands.h"

#include <string.h>

static const Subcommand subcommands[] = {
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

void subcommands_print(FILE *out)
{
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        fprintf(out, "  %-10s %s\n", subcommand->name, subcommand->summary);
}
