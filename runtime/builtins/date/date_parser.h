// date_parser.h: Date.parse. It reads the ISO format (ECMA-262 21.4.1.32), and beyond that what V8 does.
#pragma once

#include "runtime/include/vm.h"

// A time value, or NaN.
double date_parse(Vm *vm, Text text);
