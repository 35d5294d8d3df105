// domains.h: every group of commands that the dispatcher knows.
#pragma once

#include "protocol/domain.h"

extern const Domain *const protocol_domains[]; // Ends with NULL.
