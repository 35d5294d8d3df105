// domains.h: every group of commands that the dispatcher knows.
#pragma once

#include "protocol/domain.h"

extern const Domain *const protocol_domains[]; // Ends with NULL.

// Those that have no header of their own.
extern const Domain runtime_domain;
extern const Domain properties_domain;
extern const Domain debugger_domain;
extern const Domain scripts_domain;
extern const Domain breakpoints_domain;
extern const Domain blackbox_domain;
extern const Domain pause_domain;
extern const Domain frames_domain;
extern const Domain profiler_domain;
extern const Domain node_runtime_domain;
extern const Domain network_domain;
