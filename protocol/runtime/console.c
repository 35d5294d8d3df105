#include "protocol/runtime/console.h"

#include "protocol/remote/evaluation.h"
#include "protocol/remote/location.h"
#include "protocol/remote/object_table.h"
#include "runtime/base/clock.h"

typedef struct {
    char type[24];   // Empty for an exception, which is then the one argument.
    Value arguments; // A retained array, as the next two are retained.
    CallTrace *trace;
    CodePlace thrown_at;
    int exception_id;
    double timestamp;
    size_t text_length;
} Entry;

struct ConsoleHistory {
    Entry entries[CONSOLE_HISTORY_LIMIT]; // A ring.
    size_t first;
    size_t count;
    size_t text_length;
};

typedef struct {
    bool is_enabled;
    size_t id_count;
    uint64_t *ids; // A ring of CONSOLE_OBJECT_LIMIT.
} ConsoleState;

static const char group[] = "console";

static ConsoleState *state_of(Client *client)
{
    return client_state(client, &console_domain);
}

static void for_each_kept_value(Vm *vm, const Entry *entry, void (*apply)(Vm *, Value))
{
    apply(vm, entry->arguments);
    if (entry->trace)
        apply(vm, value_from_cell(entry->trace));
    if (entry->thrown_at.script)
        apply(vm, value_from_cell(entry->thrown_at.script));
}

static void drop_oldest(Vm *vm, ConsoleHistory *history)
{
    Entry *entry = &history->entries[history->first];
    for_each_kept_value(vm, entry, vm_release);
    history->text_length -= entry->text_length;
    history->first = (history->first + 1) % CONSOLE_HISTORY_LIMIT;
    history->count--;
}

static void clear_history(Vm *vm, ConsoleHistory *history)
{
    while (history->count)
        drop_oldest(vm, history);
}

ConsoleHistory *console_history_new(void)
{
    return NEW(ConsoleHistory);
}

void console_history_free(Vm *vm, ConsoleHistory *history)
{
    clear_history(vm, history);
    free(history);
}

static void note_id(Client *client, uint64_t id)
{
    ConsoleState *state = state_of(client);
    if (!id)
        return;
    if (!state->ids)
        state->ids = NEW_ARRAY(uint64_t, CONSOLE_OBJECT_LIMIT);
    uint64_t *slot = &state->ids[state->id_count++ % CONSOLE_OBJECT_LIMIT];
    object_table_release(client, *slot);
    *slot = id;
}

static void send_entry(Client *client, const Entry *entry)
{
    Mirror mirror = {client, group, .with_preview = true};
    JsonWriter event = client_begin_event(*entry->type ? "Runtime.consoleAPICalled" : "Runtime.exceptionThrown");
    json_number(&event, "timestamp", entry->timestamp);
    if (*entry->type) {
        uint32_t count = 0;
        inspect_is_array(entry->arguments, &count);
        json_string(&event, "type", entry->type);
        json_begin_array(&event, "args");
        for (uint32_t index = 0; index < count; index++)
            note_id(client, remote_write(&mirror, &event, NULL, inspect_element(entry->arguments, index)));
        json_end_array(&event);
        json_integer(&event, "executionContextId", CONTEXT_ID);
        stack_trace_write(&event, "stackTrace", entry->trace);
    } else {
        ExceptionReport report = {entry->exception_id, "Uncaught", inspect_element(entry->arguments, 0),
                                  entry->thrown_at};
        note_id(client, exception_details_write(&mirror, &event, &report));
    }
    client_send(client, &event);
}

static void add_entry(Inspector *inspector, Entry entry, const Value *arguments, size_t count)
{
    Vm *vm = inspector->vm;
    entry.timestamp = (double)clock_microseconds(CLOCK_REALTIME) / 1000;
    entry.arguments = make_array(vm);
    for (size_t index = 0; index < count; index++) {
        make_element(vm, entry.arguments, arguments[index]);
        if (inspect_kind(arguments[index]) == KIND_STRING)
            entry.text_length += inspect_description(vm, arguments[index]).length;
    }

    ConsoleHistory *history = inspector->console;
    history->text_length += entry.text_length;
    while (history->count == CONSOLE_HISTORY_LIMIT ||
           (history->count && history->text_length > CONSOLE_HISTORY_TEXT_LIMIT))
        drop_oldest(vm, history);
    history->entries[(history->first + history->count++) % CONSOLE_HISTORY_LIMIT] = entry;
    for_each_kept_value(vm, &entry, vm_retain);

    FOR_EACH_CLIENT (client, inspector) {
        if (state_of(client)->is_enabled)
            send_entry(client, &entry);
    }
}

void inspector_console_called(Inspector *inspector, const char *type, const Value *arguments, size_t count)
{
    if (strcmp(type, "clear") == 0)
        clear_history(inspector->vm, inspector->console);
    Entry entry = {.trace = call_trace_capture(inspector->vm)};
    snprintf(entry.type, sizeof entry.type, "%s", type);
    add_entry(inspector, entry, arguments, count);
}

void inspector_exception_thrown(Inspector *inspector, Value exception)
{
    Entry entry = {.exception_id = ++inspector->last_exception_id};
    if (!call_trace_of_error(inspector->vm, exception))
        entry.thrown_at = evaluation_last_throw(inspector->vm);
    add_entry(inspector, entry, &exception, 1);
}

static void send_context_created(Client *client)
{
    JsonWriter event = client_begin_event("Runtime.executionContextCreated");
    json_begin_object(&event, "context");
    json_integer(&event, "id", CONTEXT_ID);
    json_string(&event, "origin", "");
    json_string(&event, "name", client->inspector->host.title);
    json_string(&event, "uniqueId", client->inspector->unique_id);
    json_begin_object(&event, "auxData");
    json_boolean(&event, "isDefault", true);
    json_end_object(&event);
    json_end_object(&event);
    client_send(client, &event);
}

static void send_context_destroyed(Client *client)
{
    if (!state_of(client)->is_enabled)
        return;
    JsonWriter event = client_begin_event("Runtime.executionContextDestroyed");
    json_integer(&event, "executionContextId", CONTEXT_ID);
    client_send(client, &event);
}

static Reply enable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    if (state_of(client)->is_enabled)
        return REPLY_OK;
    send_context_created(client);
    const ConsoleHistory *history = client->inspector->console;
    // A client inside the process may log as it listens, so the count is fixed first.
    for (size_t index = 0, count = history->count; index < MINIMUM(count, history->count); index++)
        send_entry(client, &history->entries[(history->first + index) % CONSOLE_HISTORY_LIMIT]);
    state_of(client)->is_enabled = true;
    if (client->inspector->has_ended)
        send_context_destroyed(client);
    return REPLY_OK;
}

static Reply disable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    state_of(client)->is_enabled = false;
    object_table_release_group(client, group);
    return REPLY_OK;
}

static Reply discard_console_entries(Client *client, const cJSON *parameters, JsonWriter *result)
{
    clear_history(client_vm(client), client->inspector->console);
    object_table_release_group(client, group);
    return REPLY_OK;
}

static void detach(Client *client)
{
    free(state_of(client)->ids);
}

static const Command commands[] = {
    {"Runtime.enable", enable},
    {"Runtime.disable", disable},
    {"Runtime.discardConsoleEntries", discard_console_entries},
    COMMAND_END,
};

const Domain console_domain = {commands, sizeof(ConsoleState), .program_ended = send_context_destroyed,
                               .detach = detach};
