#include "clients/cli/options.h"

#include <errno.h>
#include <limits.h>

#include "clients/cli/subcommands.h"
#include "runtime/base/buffer.h"
#include "runtime/include/node.h"

enum {
    DEFAULT_PORT = 9229,
    HIGHEST_PORT = 65535,
    MODE_PROGRAM = MODE_RUN | MODE_SERVE | MODE_RECORD,
    MODE_PROFILE = MODE_SERVE | MODE_RECORD,
    MODE_PAGE = MODE_SERVE | MODE_VIEW,
    MODE_ANY = MODE_PROGRAM | MODE_VIEW,
};

typedef enum {
    OPTION_SWITCH,  // Sets a bool.
    OPTION_STRING,  // Sets a string.
    OPTION_LIST,    // Adds to a StringList.
    OPTION_COUNT,   // Sets an int, to at least 1.
    OPTION_PORT,    // Sets an int.
    OPTION_ADDRESS, // Sets the host and the port. `field` is an InspectMode, or zero to leave it.
    OPTION_HELP,
    OPTION_VERSION,
} OptionKind;

typedef struct {
    const char *name;
    char letter;
    const char *value; // As --help shows it. It is optional if it starts with a bracket.
    unsigned modes;
    OptionKind kind;
    size_t field;
    const char *help;
} Option;

#define FIELD(name) offsetof(Options, name)

static const Option option_table[] = {
    {"eval", 'e', " CODE", MODE_PROGRAM, OPTION_STRING, FIELD(evaluate), "run CODE in place of a file"},
    {"print", 'p', NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(print), "run the code that follows and print its value"},
    {"require", 'r', " MODULE", MODE_PROGRAM, OPTION_LIST, FIELD(requires), "load MODULE first"},
    {"interactive", 'i', NULL, MODE_RUN, OPTION_SWITCH, FIELD(interactive), "start the REPL"},
    {"test", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(test), "run test files with node:test"},

    {"inspect", 0, "[=[HOST:]PORT]", MODE_PROGRAM, OPTION_ADDRESS, INSPECT_LISTEN,
     "serve the DevTools protocol (default 127.0.0.1:9229)"},
    {"inspect-wait", 0, "[=[HOST:]PORT]", MODE_PROGRAM, OPTION_ADDRESS, INSPECT_WAIT, "and wait for a client"},
    {"inspect-brk", 0, "[=[HOST:]PORT]", MODE_PROGRAM, OPTION_ADDRESS, INSPECT_BREAK, "and pause at the start"},
    {"inspect-port", 0, " [HOST:]PORT", MODE_RUN, OPTION_ADDRESS, 0, "the address for --inspect"},
    {"debug-port", 0, " [HOST:]PORT", MODE_RUN, OPTION_ADDRESS, 0, "the same"},
    {"inspect-publish-uid", 0, " WAYS", MODE_RUN, OPTION_STRING, FIELD(publish_uid),
     "where to tell its URL (default stderr,http)"},
    {"disable-sigusr1", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(ignores_open_signal),
     "let SIGUSR1 open no debugger"},
    {"port", 0, " N", MODE_PAGE, OPTION_PORT, FIELD(port), "listen on port N (default: a free one)"},
    {"host", 0, " HOST", MODE_PAGE, OPTION_STRING, FIELD(host), "listen on HOST (default 127.0.0.1)"},
    {"allow-origin", 0, " ORIGIN", MODE_ANY, OPTION_LIST, FIELD(allowed_origins), "let pages of ORIGIN connect"},

    {"output", 'o', " FILE", MODE_RECORD, OPTION_STRING, FIELD(output), "save the profile as FILE"},
    {"html", 0, " FILE", MODE_VIEW, OPTION_STRING, FIELD(html), "write the page and the profile as one FILE"},
    {"force", 0, NULL, MODE_RECORD | MODE_VIEW, OPTION_SWITCH, FIELD(force), "overwrite a FILE of another kind"},
    {"include", 0, " GLOB", MODE_PROFILE, OPTION_LIST, FIELD(includes), "profile these files; '**' is everything"},
    {"exclude", 0, " GLOB", MODE_PROFILE, OPTION_LIST, FIELD(excludes), "leave these files out"},
    {"exhaustive", 0, NULL, MODE_PROFILE, OPTION_SWITCH, FIELD(exhaustive), "look inside every object seen"},
    {"no-source", 0, NULL, MODE_RECORD, OPTION_SWITCH, FIELD(no_source), "leave source text out of the profile"},
    {"all-keys", 0, NULL, MODE_PROFILE, OPTION_SWITCH, FIELD(all_keys), "keep the keys that came from data"},
    {"eval-source", 0, NULL, MODE_PROFILE, OPTION_SWITCH, FIELD(eval_source), "keep the text of code the program made"},
    {"print-type-profile", 0, NULL, MODE_RUN, OPTION_SWITCH, FIELD(print_type_profile),
     "print the main script's types at exit"},
    {"cpu-prof", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(cpu_profile), "save a CPU profile at exit"},
    {"cpu-prof-dir", 0, " DIR", MODE_PROGRAM, OPTION_STRING, FIELD(cpu_profile_folder), "in this folder"},
    {"cpu-prof-name", 0, " NAME", MODE_PROGRAM, OPTION_STRING, FIELD(cpu_profile_name), "under this name"},
    {"cpu-prof-interval", 0, " N", MODE_PROGRAM, OPTION_COUNT, FIELD(cpu_profile_interval),
     "with a sample every N microseconds (default 1000)"},

    {"max-old-space-size", 0, " MIB", MODE_PROGRAM, OPTION_COUNT, FIELD(heap_megabytes), "limit the heap"},
    {"max-heap-size", 0, " MIB", MODE_PROGRAM, OPTION_COUNT, FIELD(heap_megabytes), "the same"},
    {"stack-size", 0, " KIB", MODE_PROGRAM, OPTION_COUNT, FIELD(stack_kilobytes), "limit recursion (default 984)"},
    {"expose-gc", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(expose_gc), "define gc()"},
    {"allow-natives-syntax", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(allow_natives_syntax),
     "allow %DebugPrint(f) and its kin"},
    {"jitless", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(jitless), "make no machine code"},
    {"jit-always", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(jit_always), "make machine code on the first call"},
    {"trace-tiering", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(trace_tiering), "print each compiler decision"},
    {"print-ast", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(print_ast), "print each script's syntax tree"},
    {"print-bytecode", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(print_bytecode), "print each function's bytecode"},
    {"print-feedback", 0, NULL, MODE_PROGRAM, OPTION_SWITCH, FIELD(print_feedback), "print feedback vectors at exit"},
    {"gc-stress", 0, "[=N]", MODE_PROGRAM, OPTION_COUNT, FIELD(gc_stress), "collect at every Nth allocation"},

    {"version", 'v', NULL, MODE_RUN, OPTION_VERSION, 0, "print the version"},
    {"help", 'h', NULL, MODE_ANY, OPTION_HELP, 0, "print this text"},
};

static const char *usage_of(OptionMode mode)
{
    switch (mode) {
    case MODE_SERVE:
        return "typescope serve [options] [FILE [ARGS]]\n\n"
               "Runs FILE with profiling on, and serves a page that shows its types. Stays up after it ends.";
    case MODE_RECORD:
        return "typescope record [options] FILE [ARGS]\n       typescope record [options] -- COMMAND [ARGS]\n\n"
               "Runs the program with profiling on, and saves the profile. The exit status is the program's.";
    case MODE_VIEW:
        return "typescope view [options] PROFILE\n\nServes the page on a saved profile.";
    default:
        return "typescope [options] [FILE [ARGS]]\n       typescope COMMAND [--help]\n\n"
               "Runs a Node program, and shows the types it really sees.";
    }
}

static _Noreturn void print_help(OptionMode mode)
{
    printf("Usage: %s\n", usage_of(mode));
    if (mode == MODE_RUN) {
        printf("\nCommands:\n");
        subcommands_print(stdout);
    }
    printf("\nOptions:\n");
    for (const Option *option = option_table; option < option_table + COUNT_OF(option_table); option++) {
        char letter[] = {'-', option->letter, ',', '\0'};
        char spelling[64];
        snprintf(spelling, sizeof spelling, "--%s%s", option->name, option->value ? option->value : "");
        if (option->modes & mode)
            printf("  %3s %-29s %s\n", option->letter ? letter : "", spelling, option->help);
    }
    exit(EXIT_SUCCESS);
}

void options_refuse(const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "typescope: %s\n", buffer_string(&message));
    buffer_free(&message);
    exit(EXIT_USAGE);
}

static int parse_integer(const Option *option, const char *text, int lowest, int highest)
{
    char *end = NULL;
    long integer = strtol(text, &end, 10);
    if (end == text || *end || integer < lowest || integer > highest)
        options_refuse("--%s needs a number from %d to %d, not '%s'", option->name, lowest, highest, text);
    return (int)integer;
}

// PORT, HOST or HOST:PORT, where an IPv6 host stands in brackets.
static void parse_address(Options *options, const Option *option, const char *text)
{
    const char *port = text;
    if (text[strspn(text, "0123456789")]) {
        bool is_bracketed = *text == '[';
        size_t length = strcspn(text + is_bracketed, is_bracketed ? "]" : ":");
        if (length)
            options->host = strndup(text + is_bracketed, length);
        port = strchr(text + is_bracketed + length, ':');
        port = port ? port + 1 : NULL;
    }
    if (port)
        options->port = parse_integer(option, port, 0, HIGHEST_PORT);
}

static void apply_option(Options *options, OptionMode mode, const Option *option, const char *value)
{
    void *field = (char *)options + option->field;
    switch (option->kind) {
    case OPTION_SWITCH:
        *(bool *)field = true;
        break;
    case OPTION_STRING:
        *(const char **)field = value;
        break;
    case OPTION_LIST:
        VECTOR_PUSH((StringList *)field, value);
        break;
    case OPTION_COUNT:
        *(int *)field = value ? parse_integer(option, value, 1, INT_MAX) : 1;
        break;
    case OPTION_PORT:
        *(int *)field = parse_integer(option, value, 0, HIGHEST_PORT);
        break;
    case OPTION_ADDRESS:
        options->inspect = MAXIMUM(options->inspect, (InspectMode)option->field);
        if (value)
            parse_address(options, option, value);
        break;
    case OPTION_HELP:
        print_help(mode);
    case OPTION_VERSION:
        // Tools run `node --version` to learn which Node they have.
        if (strcmp(program_invocation_short_name, "node") == 0) {
            options->print = true;
            options->evaluate = "process.version";
            break;
        }
        printf("typescope %s\n", TYPESCOPE_VERSION);
        exit(EXIT_SUCCESS);
    }
}

static const Option *find_option(OptionMode mode, const char *name)
{
    for (const Option *option = option_table; option < option_table + COUNT_OF(option_table); option++) {
        bool matches = name[1] == '-' ? strcmp(name + 2, option->name) == 0 : name[1] == option->letter && !name[2];
        if (matches && option->modes & mode)
            return option;
    }
    return NULL;
}

// Takes --no-NAME for a switch of a plain run, such as --no-expose-gc.
static bool clear_switch(Options *options, OptionMode mode, const char *name)
{
    char positive[64];
    if (strncmp(name, "--no-", strlen("--no-")) != 0)
        return false;
    snprintf(positive, sizeof positive, "--%s", name + strlen("--no-"));
    const Option *option = find_option(mode, positive);
    if (!option || option->kind != OPTION_SWITCH || !(option->modes & MODE_RUN))
        return false;
    *((bool *)options + option->field) = false;
    return true;
}

// Reads the option at words[0], and returns how many words it took. getopt_long cannot do this: it
// takes abbreviations, and must know every name, while Node's library has flags of its own.
static size_t parse_option(Options *options, OptionMode mode, const char *const *words)
{
    if (strcmp(words[0], "-pe") == 0 && words[1]) {
        options->print = true;
        options->evaluate = words[1];
        return 2;
    }
    const char *equals = words[0][1] == '-' ? strchr(words[0], '=') : NULL;
    CLEANUP(memory_release) char *name = memory_copy_string(words[0]);
    name[equals ? (size_t)(equals - words[0]) : strlen(name)] = '\0';
    for (char *underscore = name; (underscore = strchr(underscore, '_'));)
        *underscore = '-'; // V8's flags are spelt both ways.

    const Option *option = find_option(mode, name);
    if (!option && !equals && clear_switch(options, mode, name)) {
        VECTOR_PUSH(&options->flags, words[0]);
        return 1;
    }
    NodeFlag node_flag = option || mode == MODE_VIEW ? NODE_FLAG_UNKNOWN : node_takes_flag(name);
    if (node_flag == NODE_FLAG_UNAVAILABLE)
        options_refuse("%s is not available in typescope", name);
    if (strcmp(name, "--debug") == 0 || strcmp(name, "--debug-brk") == 0)
        options_refuse("`node --debug` and `node --debug-brk` are invalid. Please use `node --inspect` and "
                       "`node --inspect-brk` instead.");
    if (!option && node_flag == NODE_FLAG_UNKNOWN)
        options_refuse("bad option: %s", words[0]);
    if (option && equals && !option->value)
        options_refuse("%s takes no value", name);
    bool takes_next = !equals && (option ? option->value && *option->value != '[' : node_flag == NODE_FLAG_WITH_VALUE);
    if (takes_next && !words[1])
        options_refuse("%s requires an argument", name);

    const char *value = equals ? equals + 1 : NULL;
    if (option)
        apply_option(options, mode, option, takes_next ? words[1] : value);
    size_t taken = takes_next ? 2 : 1;
    // A child that inherits process.execArgv is a plain run, and would refuse a subcommand's options.
    for (size_t index = 0; index < taken && (!option || option->modes & MODE_RUN); index++)
        VECTOR_PUSH(&options->flags, words[index]);
    return taken;
}

static void parse_words(Options *options, OptionMode mode, const char *const *words)
{
    // After a program's name the words are the program's, but `view` takes options anywhere.
    while (*words && !options->after_separator && (mode == MODE_VIEW || !options->operands.count)) {
        if (strcmp(*words, "--") == 0) {
            options->after_separator = true;
            words++;
        } else if (**words == '-' && (*words)[1]) {
            words += parse_option(options, mode, words);
        } else if (options->print && !options->evaluate) {
            options->evaluate = *words++;
            VECTOR_PUSH(&options->flags, options->evaluate);
        } else {
            VECTOR_PUSH(&options->operands, *words++);
        }
    }
    while (*words)
        VECTOR_PUSH(&options->operands, *words++);
}

// Splits NODE_OPTIONS in place, at spaces outside double quotes.
static void split_words(char *text, StringList *words)
{
    while (*(text += strspn(text, " "))) {
        char *out = text;
        VECTOR_PUSH(words, out);
        for (bool is_quoted = false; *text && (is_quoted || *text != ' '); text++) {
            if (*text == '"')
                is_quoted = !is_quoted;
            else
                *out++ = is_quoted && *text == '\\' && text[1] ? *++text : *text;
        }
        text += *text == ' ';
        *out = '\0';
    }
    VECTOR_PUSH(words, NULL);
}

static void parse_environment(Options *options)
{
    static StringList words;
    const char *text = getenv("NODE_OPTIONS");
    if (!text || !text[strspn(text, " ")])
        return;
    split_words(memory_copy_string(text), &words);
    parse_words(options, MODE_RUN, words.items);
    if (options->operands.count || options->after_separator || options->evaluate || options->print)
        options_refuse("NODE_OPTIONS may not name a program");
}

const Options *options_parse(OptionMode mode, int argc, char **argv)
{
    static Options options;
    options = (Options){.host = "127.0.0.1", .port = mode & MODE_PAGE ? 0 : DEFAULT_PORT};
    if (mode != MODE_VIEW)
        parse_environment(&options);
    parse_words(&options, mode, (const char *const *)argv + MINIMUM(argc, 1));
    return &options;
}
