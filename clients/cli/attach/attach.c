// attach.c: `typescope attach`: actions on a running program, one after another on one connection.
#include "clients/cli/attach/watch.h"
#include "clients/cli/output.h"
#include "clients/cli/report/report.h"

static const char help[] =
    "Usage: typescope attach URL ACTION... [-o OUT]\n"
    "\n"
    "Talks to a program that runs under --inspect or `typescope serve`. URL is the ws:// address\n"
    "that it printed, or HOST:PORT, or a port. The actions run in order:\n"
    "\n"
    "  start            start recording types; it goes on after this command has ended\n"
    "  stop             stop that recording\n"
    "  reset            forget what it has recorded so far\n"
    "  snapshot         print the profile as JSON, or save it with -o\n"
    "  report           print the source with its types, as `typescope report` does\n"
    "  watch            print each site whose type changes, until the program ends\n"
    "  eval EXPRESSION  print its value\n"
    "  run              let a program that waits for a debugger begin\n"
    "  wait             the same, and then wait until it ends\n"
    "\n"
    "  -o, --output OUT  where `snapshot` saves\n"
    "  -f, --force       overwrite an OUT that is not a profile\n"
    "      --no-source   leave the source out of a snapshot\n"
    "  -h, --help        show this help\n"
    "\n"
    "Put -- before the actions if an expression begins with a dash.\n"
    "Example: typescope attach 9229 start wait snapshot -o profile.json\n";

typedef struct {
    Connection connection;
    const char *output;
    bool no_source;
} Attachment;

static bool take_snapshot(Attachment *attachment, Profile *profile)
{
    JsonSpan result;
    const char *parameters = attachment->no_source ? "{\"includeSource\":false}" : "{}";
    if (!connection_call(&attachment->connection, "Feedback.takeSnapshot", parameters, &result))
        return false;
    JsonSpan text = json_span_member(result, "profile");
    CLEANUP(buffer_free) Buffer error = {0};
    bool parsed = profile_parse(profile, text.start, (size_t)(text.end - text.start), &error);
    if (!parsed)
        command_fail("cannot read the snapshot: %s", buffer_string(&error));
    return parsed;
}

static bool snapshot(Attachment *attachment, const char *operand)
{
    CLEANUP(profile_free) Profile profile = {0};
    CLEANUP(buffer_free) Buffer error = {0};
    if (!take_snapshot(attachment, &profile))
        return false;
    if (!attachment->output) {
        CLEANUP(json_writer_free) JsonWriter json = {.file = stdout};
        profile_write(&profile, &json, NULL, NULL);
        json_flush(&json);
        putchar('\n');
    } else if (!profile_save(&profile, attachment->output, &error)) {
        command_fail("%s", buffer_string(&error));
    }
    return !error.size;
}

static bool report(Attachment *attachment, const char *operand)
{
    CLEANUP(profile_free) Profile profile = {0};
    ReportOptions options = {.top = REPORT_DEFAULT_TOP, .color = terminal_has_color(stdout)};
    return take_snapshot(attachment, &profile) && report_print(&profile, &options) == EXIT_SUCCESS;
}

static void print_lines(FILE *out, const char *text)
{
    CLEANUP(memory_release) char *copy = memory_copy_string(text);
    for (char *rest = copy; rest;) {
        terminal_print(out, strsep(&rest, "\n"));
        fputc('\n', out);
    }
}

// A string stands as it is, an array or a plain object as its preview, and the rest as the program describes it.
static void describe_remote_object(Buffer *out, const cJSON *object)
{
    const cJSON *value = json_get(object, "value");
    const cJSON *preview = json_get(object, "preview");
    const char *subtype = json_get_string(object, "subtype");
    bool is_array = subtype && strcmp(subtype, "array") == 0;
    if (!preview || (subtype && !is_array)) {
        CLEANUP(memory_release) char *json = value ? cJSON_PrintUnformatted(value) : NULL;
        buffer_append_string(out, cJSON_GetStringValue(value) ?: json_get_string(object, "description") ?: json ?: "undefined");
        return;
    }
    const char *name = json_get_string(object, "description") ?: "Object";
    if (!is_array && strcmp(name, "Object") != 0)
        buffer_format(out, "%s ", name);
    buffer_append_byte(out, is_array ? '[' : '{');
    const cJSON *properties = json_get(preview, "properties");
    const cJSON *property = NULL;
    cJSON_ArrayForEach (property, properties) {
        buffer_append_string(out, property == properties->child ? " " : ", ");
        if (!is_array)
            buffer_format(out, "%s: ", json_get_string(property, "name") ?: "");
        const char *type = json_get_string(property, "type") ?: "";
        const char *text = json_get_string(property, "value") ?: "";
        buffer_format(out, strcmp(type, "string") == 0 ? "'%s'" : "%s", *text || !strcmp(type, "string") ? text : type);
    }
    buffer_format(out, "%s %c", json_get_boolean(preview, "overflow") ? ", ..." : "", is_array ? ']' : '}');
}

static bool evaluate(Attachment *attachment, const char *expression)
{
    CLEANUP(json_writer_free) JsonWriter request = {0};
    json_begin_object(&request, NULL);
    json_string(&request, "expression", expression);
    json_boolean(&request, "includeCommandLineAPI", true);
    json_boolean(&request, "generatePreview", true);
    json_boolean(&request, "awaitPromise", true);
    json_end_object(&request);
    JsonSpan text;
    if (!connection_call(&attachment->connection, "Runtime.evaluate", buffer_string(&request.buffer), &text))
        return false;
    CLEANUP(json_release) cJSON *reply = json_parse_span(text);
    bool threw = json_get(reply, "exceptionDetails");
    CLEANUP(buffer_free) Buffer description = {0};
    buffer_append_string(&description, threw ? "Uncaught " : "");
    describe_remote_object(&description, json_get(reply, "result"));
    print_lines(threw ? stderr : stdout, buffer_string(&description));
    return !threw;
}

static bool watch(Attachment *attachment, const char *operand)
{
    return watch_types(&attachment->connection);
}

static bool wait_for_end(Attachment *attachment, const char *operand)
{
    if (!connection_wait_for_end(&attachment->connection))
        command_fail("the connection closed before the program ended");
    return attachment->connection.program_ended;
}

// An action sends its command, if it has one, and then calls its function, if it has one.
typedef struct {
    const char *name;
    const char *method;
    const char *parameters;
    bool (*perform)(Attachment *attachment, const char *operand);
    bool has_operand;
} Action;

static const Action actions[] = {
    {"start", "Feedback.start", "{\"shared\":true}"},
    {"stop", "Feedback.stop", "{\"shared\":true}"},
    {"reset", "Feedback.reset", "{\"shared\":true}"},
    {"snapshot", .perform = snapshot},
    {"report", .perform = report},
    {"watch", .perform = watch},
    {"eval", .perform = evaluate, .has_operand = true},
    {"run", "Runtime.runIfWaitingForDebugger", "{}"},
    {"wait", "Runtime.runIfWaitingForDebugger", "{}", wait_for_end},
};

static const Action *find_action(const char *name)
{
    for (size_t index = 0; index < COUNT_OF(actions); index++) {
        if (strcmp(actions[index].name, name) == 0)
            return &actions[index];
    }
    return NULL;
}

static bool perform_all(Attachment *attachment, char **words)
{
    // The end of the program is announced only to a client that has enabled Runtime.
    bool succeeded = connection_call(&attachment->connection, "Runtime.enable", "{}", NULL);
    while (succeeded && *words) {
        const Action *action = find_action(*words++);
        const char *operand = action->has_operand ? *words++ : NULL;
        succeeded =
            !action->method || connection_call(&attachment->connection, action->method, action->parameters, NULL);
        succeeded = succeeded && (!action->perform || action->perform(attachment, operand));
        fflush(stdout);
    }
    return succeeded;
}

int attach_main(int argc, char **argv)
{
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"force", 0, NULL, 'f'},
                                            {"no-source", 0, NULL, 'n'},
                                            {"help", 0, NULL, 'h'},
                                            {0}};
    Attachment attachment = {0};
    bool force = false;
    for (int option; (option = command_next_option(argc, argv, "o:f", options, help)) != -1;) {
        attachment.output = option == 'o' ? optarg : attachment.output;
        attachment.no_source |= option == 'n';
        force |= option == 'f';
    }
    if (argc - optind < 2)
        return command_misused(argv[0], "attach needs a URL and an action");
    for (int index = optind + 1; index < argc; index++) {
        const Action *action = find_action(argv[index]);
        if (!action)
            return command_misused(argv[0], "unknown action: %s", argv[index]);
        if (action->has_operand && ++index == argc)
            return command_misused(argv[0], "%s needs an expression", action->name);
    }
    if (attachment.output && !output_is_usable(attachment.output, OUTPUT_PROFILE, force))
        return EXIT_FAILURE;
    bool succeeded =
        connection_open(&attachment.connection, argv[optind]) && perform_all(&attachment, argv + optind + 1);
    connection_close(&attachment.connection);
    return command_finish_output(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}
