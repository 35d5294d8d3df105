// time_zone.h: the local time zone. Its rules come from the C library, and its name from ICU. Neither
// is loaded until it is needed.
#pragma once

#include "runtime/include/vm.h"

// LocalTime(t) and UTC(t). Both pass NaN through.
double time_to_local(Vm *vm, double time);
double time_from_local(Vm *vm, double local);

// Such as "Central European Summer Time".
const char *time_zone_name(Vm *vm, double time);

// Call it after changing the environment's TZ.
void time_zone_reset(Vm *vm);

// Changes at each reset, so that what was made for one zone is not used for the next.
uint32_t time_zone_generation(Vm *vm);
