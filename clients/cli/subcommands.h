// subcommands.h: the words that may follow `typescope` in place of a file.
#pragma once

#include <stdio.h>

typedef struct {
    const char *name;
    const char *summary; // One line of `typescope --help`.
    // argv[0] is the subcommand's name. Handles its own --help, and returns the exit status.
    // Runs on the large stack, so it may parse JavaScript or launch a program.
    int (*run)(int argc, char **argv);
} Subcommand;

// NULL if `name` is none.
const Subcommand *subcommand_find(const char *name);
// For a first argument that is no command: says so if it looks like one, and names no file either.
void subcommand_note_unknown(const char *word);
void subcommands_print(FILE *out);
