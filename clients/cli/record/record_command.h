// record_command.h: `typescope record -- COMMAND`: runs any command with a `node` on its PATH that is typescope.
#pragma once

#include "clients/cli/options.h"
#include "clients/cli/record/record_children.h"

// For this process's children. `folder` is the family's.
void record_command_put_node_on_path(const char *folder);

// Waits for the command to end. False, after a message, if it could not be started.
bool record_command(ProcessFamily *family, const StringList *words, int *status);

// Whether `program`, which may be NULL, is npm or npx under such a command. They are not the project, so they are
// not recorded. If the user has a Node of their own, it replaces this process, and the call does not return.
bool record_command_is_package_manager(const char *program, char **argv);
