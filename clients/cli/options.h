// options.h: the command line of everything that runs a program: plain runs, `serve` and `record`.
//
// Strings point into argv, or into a copy of NODE_OPTIONS that lives as long as the process.
#pragma once

#include "server/settings.h"

#define EXIT_USAGE 9 // As Node.

// Which command is being parsed. Each row of the option table names those that take it.
typedef enum { MODE_RUN = 1, MODE_SERVE = 2, MODE_RECORD = 4, MODE_VIEW = 8 } OptionMode;

typedef enum { INSPECT_OFF, INSPECT_LISTEN, INSPECT_WAIT, INSPECT_BREAK } InspectMode;

typedef struct {
    // The program.
    StringList operands;  // FILE and its arguments.
    StringList flags;     // What stood before them, for process.execArgv.
    bool after_separator; // The operands followed `--`.
    const char *evaluate;
    bool print;
    bool interactive;
    bool test;
    StringList requires;

    // The server.
    InspectMode inspect;
    const char *host;
    int port;
    StringList allowed_origins;
    const char *publish_uid; // NULL for both ways.

    // Profiles.
    const char *output;
    const char *html;
    bool force;
    StringList includes;
    StringList excludes;
    bool exhaustive;
    bool no_source;
    bool all_keys;
    bool eval_source;
    bool print_type_profile;
    bool cpu_profile;
    const char *cpu_profile_folder;
    const char *cpu_profile_name;
    int cpu_profile_interval;

    // The engine.
    bool print_ast;
    bool print_bytecode;
    bool print_feedback;
    bool jitless;
    bool jit_always;
    bool trace_tiering;
    bool allow_natives_syntax;
    bool expose_gc;
    bool ignores_open_signal;
    int gc_stress;       // Collect at every Nth allocation. Zero is off.
    int heap_megabytes;  // Zero is the default.
    int stack_kilobytes; // Zero is the default.
} Options;

// argv[0] is skipped. Ends the process after --help and --version, and with EXIT_USAGE and one line
// on stderr after a bad option. The options last as long as the process.
const Options *options_parse(OptionMode mode, int argc, char **argv);

// Prints one line on stderr, and ends the process with EXIT_USAGE.
PRINTF_LIKE(1, 2) _Noreturn void options_refuse(const char *format, ...);
