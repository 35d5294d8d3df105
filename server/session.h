// session.h: node:inspector's way to the protocol and to the debug server.
#pragma once

#include "runtime/include/node.h"

// Fills the inspector_ hooks. Their `data` must point at a DebugServer.
void session_install_hooks(NodeHooks *hooks);
