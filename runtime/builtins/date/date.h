// date.h: Date objects, as the rest of the runtime sees them.
#pragma once

#include "runtime/object/object.h"

typedef struct {
    Object object;
    double time; // Milliseconds since 1970 in UTC, or NaN.
} Date;

extern const ObjectClass date_class;

Date *date_new(Vm *vm, double time);
double date_now(void);

// As Date.prototype.toString. It runs no JavaScript.
String *date_to_text(Vm *vm, double time);
