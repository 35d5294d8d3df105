// addons.h: what the rest of the host knows of native addons.
#pragma once

#include "runtime/object/object.h"

// Of the values that napi_create_external makes.
extern const ObjectClass external_class;

// Runs the addons' cleanup hooks and finalizers, while the event loop is still open.
void addons_stop(Vm *vm);
