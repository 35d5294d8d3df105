// command.h: what the command-line clients share: their entry points, messages and terminal output.
#pragma once

#include <getopt.h>

#include "protocol/profile/profile.h"

enum { EXIT_BAD_USAGE = 2 };

int annotate_main(int argc, char **argv);
int attach_main(int argc, char **argv);
int check_main(int argc, char **argv);
int declare_main(int argc, char **argv);
int diff_main(int argc, char **argv);
int merge_main(int argc, char **argv);
int migrate_main(int argc, char **argv);
int report_main(int argc, char **argv);

// One line on stderr, after "typescope: ".
PRINTF_LIKE(1, 2) void command_note(const char *format, ...);
// The same, returning EXIT_FAILURE.
PRINTF_LIKE(1, 2) int command_fail(const char *format, ...);
// The same with a pointer to --help. Returns EXIT_BAD_USAGE.
PRINTF_LIKE(2, 3) int command_misused(const char *command, const char *format, ...);

// getopt_long, which ends the process after --help (whose value must be 'h') and after a bad option.
int command_next_option(int argc, char **argv, const char *letters, const struct option *options, const char *help);

// Says that the profile is partial, and which parts it lacks, if it is.
void command_note_losses(const Profile *profile, const char *name);
// Loads a profile, or says why not. It also notes its losses.
bool command_load_profile(Profile *profile, const char *path);

// `status`, or EXIT_FAILURE with a message if standard output could not be written.
int command_finish_output(int status);

// Text from a profile or a program, with the characters that would control a terminal escaped.
void terminal_print_text(FILE *out, Text text);
void terminal_print(FILE *out, const char *string);
// Whether `out` is a terminal, and NO_COLOR is not set.
bool terminal_has_color(FILE *out);
