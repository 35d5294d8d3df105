// The flags of Node that lib/ reads from process.execArgv.
#include "runtime/node/flags.h"

// Each may also be given in its opposite form, with or without "no-", which restores the default.
const char *const node_flags_alone[] = {
    "--no-warnings",
    "--trace-warnings",
    "--no-deprecation",
    "--trace-deprecation",
    "--throw-deprecation",
    "--preserve-symlinks",
    "--preserve-symlinks-main",
    "--addons",
    "--enable-source-maps",
    "--experimental-detect-module",
    "--experimental-import-meta-resolve",
    "--experimental-require-module",
    "--experimental-strip-types",
    "--experimental-vm-modules",
    "--require-module",
    "--strip-types",
    "--experimental-test-coverage",
    "--experimental-test-module-mocks",
    "--experimental-test-snapshots",
    "--test-force-exit",
    "--test-only",
    "--watch",
    "--insecure-http-parser",
    "--use-env-proxy",
    "--experimental-eventsource",
    "--experimental-transform-types",
    "--test-update-snapshots",
    "--no-network-family-autoselection",
    "--tls-min-v1.0",
    "--tls-min-v1.1",
    "--tls-min-v1.2",
    "--tls-min-v1.3",
    "--tls-max-v1.2",
    "--tls-max-v1.3",
    "--trace-tls",
    "--disable-sigusr1",
    "--experimental-network-inspection",
    "--expose-internals",
    // The system's certificate authorities are the only ones there are.
    "--use-bundled-ca",
    "--use-openssl-ca",
    "--use-system-ca",
    "--abort-on-uncaught-exception",
    "--no-addons",
    "--trace-exit",
    "--pending-deprecation",
    "--report-compact",
    "--report-exclude-env",
    "--report-exclude-network",
    "--report-on-signal",
    "--report-uncaught-exception",
    // These turn on what is always on here.
    "--experimental-sqlite",
    "--experimental-import-meta-resolve",
    "--enable-source-maps",
    // Test scripts often pass these, and only the wording of a failure depends on them.
    "--trace-uncaught",
    NULL,
};

const char *const node_flags_with_value[] = {
    "--import",
    "--loader",
    "--experimental-loader",
    "--conditions",
    "--input-type",
    "--dns-result-order",
    "--disable-warning",
    "--unhandled-rejections",
    "--title",
    "--redirect-warnings",
    "--diagnostic-dir",
    "--report-dir",
    "--report-directory",
    "--report-filename",
    "--report-signal",
    "--max-http-header-size",
    "--network-family-autoselection-attempt-timeout",
    "--tls-cipher-list",
    "--tls-keylog",
    "--env-file",
    "--env-file-if-exists",
    "--stack-trace-limit",
    "--disable-proto",
    "--test-reporter",
    "--test-reporter-destination",
    "--test-name-pattern",
    "--test-concurrency",
    "--test-timeout",
    "--test-skip-pattern",
    "--test-shard",
    "--test-isolation",
    "--experimental-test-isolation",
    "--test-global-setup",
    "--test-coverage-include",
    "--test-coverage-exclude",
    "--test-coverage-lines",
    "--test-coverage-branches",
    "--test-coverage-functions",
    NULL,
};

// clang-format off

// These ask for what is always so here. Their opposites are refused, unless node_flags_alone has them.
const char *const node_flags_already_met[] = {
    "--async-context-frame", "--async-stack-traces",
    "--js-source-phase-imports", "--disable-wasm-trap-handler",
    "--experimental-abortcontroller", "--experimental-detect-module", "--experimental-fetch",
    "--async-context-frame", "--disable-wasm-trap-handler",
    "--experimental-abortcontroller", "--experimental-fetch",
    "--experimental-global-customevent", "--experimental-global-navigator", "--experimental-global-webcrypto",
    "--experimental-json-modules", "--experimental-modules", "--experimental-repl-await", "--experimental-report",
    "--experimental-top-level-await", "--experimental-websocket",
    "--experimental-wasm-modules", "--experimental-worker", "--force-async-hooks-checks", "--global-search-paths", "--napi-modules",
    "--no-experimental-transform-types",
    "--no-experimental-webstorage", "--no-experimental-shadow-realm", "--no-frozen-intrinsics",
    "--no-force-async-hooks-checks", "--zero-fill-buffers",
    "--experimental-require-module", "--experimental-specifier-resolution", "--experimental-top-level-await",
    "--experimental-websocket", "--experimental-worker", "--extra-info-on-fatal-exception",
    "--force-async-hooks-checks", "--global-search-paths", "--harmony", "--harmony-import-attributes",
    "--harmony-top-level-await", "--napi-modules", "--no-experimental-shadow-realm", "--no-experimental-strip-types",
    "--no-experimental-webstorage", "--no-force-async-hooks-checks", "--no-frozen-intrinsics", "--no-strip-types",
    "--require-module",
    "--no-force-async-hooks-checks", "--zero-fill-buffers", "--force-node-api-uncaught-exceptions-policy",
    NULL,
};

// These only tune V8 or Node's own memory and threads, so any form of them is accepted. A value follows an "=".
const char *const node_flags_for_tuning[] = {
    "--always-sparkplug", "--always-turbofan", "--compilation-cache", "--concurrent-array-buffer-sweeping",
    "--concurrent-marking", "--concurrent-recompilation", "--concurrent-sparkplug", "--debug-arraybuffer-allocations",
    "--enable-etw-stack-walking", "--flush-bytecode", "--gc-global", "--gc-interval",
    "--huge-max-old-generation-size", "--incremental-marking", "--initial-heap-size", "--initial-old-space-size",
    "--interpreted-frames-native-stack", "--lazy", "--lazy-feedback-allocation", "--liftoff", "--maglev",
    "--max-semi-space-size", "--memory-reducer", "--min-semi-space-size", "--node-memory-debug", "--node-snapshot",
    "--opt", "--optimize-for-size", "--perf-basic-prof", "--perf-basic-prof-only-functions", "--perf-prof",
    "--perf-prof-unwinding-info", "--predictable", "--semi-space-growth-factor", "--single-threaded",
    "--single-threaded-gc", "--sparkplug", "--stress-compaction", "--turbo-fast-api-calls", "--turbofan",
    "--use-idle-notification", "--use-largepages", "--v8-pool-size", "--verify-base-objects",
    "--wasm-dynamic-tiering", "--wasm-lazy-compilation", "--wasm-tier-up",
    NULL,
};

// The rest of what Node 24 allows in NODE_OPTIONS. A launcher such as mocha must learn that these are the runtime's,
// so that they are refused by name, and not dropped. A flag that another list has is taken from there.
const char *const node_flags_unavailable[] = {
    "--allow-addons", "--allow-child-process", "--allow-fs-read", "--allow-fs-write", "--allow-inspector",
    "--allow-wasi", "--allow-worker", "--disallow-code-generation-from-strings",
    "--enable-fips", "--entry-url", "--experimental-addon-modules", "--experimental-loader",
    "--experimental-print-required-tla", "--experimental-quic", "--experimental-shadow-realm",
    "--experimental-strip-types", "--experimental-vm-modules", "--experimental-wasi-unstable-preview1",
    "--experimental-wasm-modules", "--experimental-webstorage", "--force-context-aware", "--force-fips",
    "--frozen-intrinsics", "--heap-prof", "--heap-prof-dir",
    "--heap-prof-interval", "--heap-prof-name", "--heapsnapshot-near-heap-limit", "--heapsnapshot-signal",
    "--icu-data-dir", "--loader", "--localstorage-file", "--max-old-space-size-percentage", "--openssl-config",
    "--openssl-legacy-provider", "--openssl-shared-config", "--permission", "--prof-process",
    "--report-on-fatalerror", "--secure-heap", "--secure-heap-min", "--snapshot-blob", "--strip-types", "--trace-env",
    "--trace-env-js-stack", "--trace-env-native-stack", "--trace-event-categories", "--trace-event-file-pattern",
    "--trace-events-enabled", "--trace-promises", "--trace-require-module", "--trace-sigint", "--trace-sync-io",
    "--track-heap-objects",
    "--watch", "--watch-kill-signal", "--watch-path", "--watch-preserve-output",
    "--track-heap-objects", "--watch", "--watch-kill-signal", "--watch-path", "--watch-preserve-output",
    "--zero-fill-buffers",
    "--icu-data-dir", "--loader", "--localstorage-file",
    "--experimental-eventsource", "--experimental-print-required-tla", "--experimental-quic",
    "--experimental-shadow-realm", "--experimental-specifier-resolution",
    "--experimental-transform-types", "--experimental-wasi-unstable-preview1",
    "--experimental-webstorage", "--force-context-aware", "--force-fips",
    "--force-node-api-uncaught-exceptions-policy", "--frozen-intrinsics", "--heap-prof", "--heap-prof-dir",
    "--heap-prof-interval", "--heap-prof-name", "--heapsnapshot-near-heap-limit", "--heapsnapshot-signal",
    "--icu-data-dir", "--insecure-http-parser", "--localstorage-file", "--max-http-header-size",
    "--max-old-space-size-percentage",
    "--openssl-config", "--openssl-legacy-provider",
    "--openssl-shared-config", "--permission", "--prof-process", "--report-on-fatalerror", "--secure-heap",
    "--secure-heap-min", "--snapshot-blob", "--strip-types", "--trace-env",
    "--secure-heap-min", "--snapshot-blob", "--tls-cipher-list", "--tls-keylog", "--trace-env",
    "--trace-env-js-stack", "--trace-env-native-stack", "--trace-event-categories", "--trace-event-file-pattern",
    "--trace-events-enabled", "--trace-promises", "--trace-require-module", "--trace-sigint", "--trace-sync-io",
    "--track-heap-objects",
    "--watch-kill-signal", "--watch-path", "--watch-preserve-output",
    "--zero-fill-buffers", "--test-rerun-failures", "--test-randomize", "--test-random-seed",
    NULL,
};

// clang-format on

static bool is_listed(const char *const *list, const char *name)
{
    while (*list && strcmp(*list, name) != 0)
        list++;
    return *list;
}

static bool starts_with(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

// A flag's name without its dashes and its "no-".
static const char *stem_of(const char *name)
{
    return name + strlen(starts_with(name, "--no-") ? "--no-" : "--");
}

static bool has_stem(const char *const *list, const char *stem)
{
    while (*list && strcmp(stem_of(*list), stem) != 0)
        list++;
    return *list;
}

NodeFlag node_takes_flag(const char *name)
{
    if (is_listed(node_flags_with_value, name) || strcmp(name, "-C") == 0)
        return NODE_FLAG_WITH_VALUE;
    if (!starts_with(name, "--"))
        return NODE_FLAG_UNKNOWN;
    const char *stem = stem_of(name);
    if (has_stem(node_flags_alone, stem) || is_listed(node_flags_already_met, name))
        return NODE_FLAG_ALONE;
    // V8 also writes --noopt.
    bool tunes = has_stem(node_flags_for_tuning, stem) ||
                 (starts_with(stem, "no") && has_stem(node_flags_for_tuning, stem + strlen("no")));
    if (tunes)
        return NODE_FLAG_ALONE;
    bool is_nodes = has_stem(node_flags_unavailable, stem) || has_stem(node_flags_already_met, stem);
    return is_nodes ? NODE_FLAG_UNAVAILABLE : NODE_FLAG_UNKNOWN;
}
