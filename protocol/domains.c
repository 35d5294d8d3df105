#include "protocol/domains.h"

#include "protocol/feedback/type_domains.h"
#include "protocol/remote/evaluation.h"
#include "protocol/remote/object_table.h"
#include "protocol/runtime/console.h"

// Callbacks run in this order.
const Domain *const protocol_domains[] = {
    // Runtime and HeapProfiler.
    &runtime_domain,
    &properties_domain,
    &evaluation_domain,
    &object_table_domain,
    // Debugger.
    &debugger_domain,
    &scripts_domain,
    &breakpoints_domain,
    &blackbox_domain,
    &pause_domain,
    &frames_domain,
    // Profiler and Feedback.
    &profiler_domain,
    &type_profile_domain,
    &feedback_domain,
    // Node's own.
    &node_runtime_domain,
    &network_domain,
    // Last, because it tells of the program's end, after which a client may stop listening.
    &console_domain,
    NULL,
};
