// observed_types.h: a function's types as an object that any debugger can show.
#pragma once

#include "protocol/inspector.h"
#include "runtime/base/hash_map.h"

// Each script's snapshot is taken once, however many of its functions are asked about.
typedef struct {
    Client *client;
    HashMap profiles; // A script's id to its Profile.
} ObservedTypes;

// An object from the name of each site (or `this`, `return`, `yield`, `throw`) to the text of its type.
// Undefined if the client is not recording, or the function has seen nothing.
Value observed_types_of(ObservedTypes *observed, Value function);
void observed_types_free(ObservedTypes *observed);
