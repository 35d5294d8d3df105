// record.h: running a program with its types recorded.
#pragma once

#include "clients/cli/run/launch.h"

// `typescope record`.
int record_main(int argc, char **argv);

// Runs a program that no subcommand names. It takes part in the recording of a parent process, if there is
// one, and obeys --print-type-profile and --print-feedback.
int record_plain_run(const Options *options, char **argv);

// For `serve`: starts the shared recording of the files that the options select.
void record_start(Vm *vm, const Options *options);
