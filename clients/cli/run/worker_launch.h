// worker_launch.h: what the command adds to each Worker thread: its recording, its reports and node:inspector.
#pragma once

#include "clients/cli/options.h"
#include "runtime/include/node.h"
#include "server/settings.h"

// For NodeHooks.worker_starting. Both `options` and what `settings` points to must outlive the worker.
void worker_launch(const Options *options, const ServerSettings *settings, Vm *vm, NodeHost *node, NodeHooks *hooks);
