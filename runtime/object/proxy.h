// proxy.h: Proxy exotic objects (ECMA-262 10.5). A proxy's shape has no prototype.
#pragma once

#include "runtime/object/object.h"

typedef struct {
    Object object;
    Object *target; // Both are NULL once it is revoked.
    Object *handler;
} Proxy;

extern const ObjectClass proxy_class;
