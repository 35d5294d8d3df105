// internal_object.h: objects that exist only for a debugger to open, such as a Map's entries.
#pragma once

#include "runtime/include/scripts.h"
#include "runtime/object/object.h"

typedef struct {
    Object object;
    const char *subtype;
    String *description;
    CodePlace place; // Of an "internal#location".
} InternalObject;

extern const ObjectClass internal_object_class;
