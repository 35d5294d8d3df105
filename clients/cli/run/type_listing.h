// type_listing.h: --print-type-profile: the main script's sites, as `OFFSET: NAME` for each type seen.
#pragma once

#include "clients/cli/options.h"
#include "runtime/include/vm.h"

// By offset, and within a site in the order first seen.
void type_listing_print(Vm *vm, const Options *options);
