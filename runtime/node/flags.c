// The flags of Node that lib/ reads from process.execArgv.
#include "runtime/node/flags.h"

const char *const node_flags_alone[] = {
    "--no-warnings",
    "--trace-warnings",
    "--no-deprecation",
    "--trace-deprecation",
    "--throw-deprecation",
    "--preserve-symlinks",
    "--preserve-symlinks-main",
    "--test-only",
    // These turn on what is always on here.
    "--harmony",
    "--experimental-modules",
    "--experimental-sqlite",
    "--experimental-json-modules",
    "--experimental-import-meta-resolve",
    "--experimental-require-module",
    "--experimental-detect-module",
    // Test scripts often pass these, and only the wording of a failure depends on them.
    "--enable-source-maps",
    "--trace-uncaught",
    "--pending-deprecation",
    NULL,
};

const char *const node_flags_with_value[] = {
    "--import",
    "--conditions",
    "--input-type",
    "--disable-warning",
    "--unhandled-rejections",
    "--test-reporter",
    "--test-reporter-destination",
    "--test-name-pattern",
    "--test-concurrency",
    "--test-timeout",
    NULL,
};

static bool is_listed(const char *const *list, const char *name)
{
    while (*list && strcmp(*list, name) != 0)
        list++;
    return *list;
}

NodeFlag node_takes_flag(const char *name)
{
    if (is_listed(node_flags_with_value, name))
        return NODE_FLAG_WITH_VALUE;
    return is_listed(node_flags_alone, name) ? NODE_FLAG_ALONE : NODE_FLAG_UNKNOWN;
}
