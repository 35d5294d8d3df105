// A client's session, one message on each line. The Vm has the language alone, so the scripts that
// the messages hold reach nothing outside it, and they share a budget of calls and loop turns.
#include "tests/fuzz/fuzz.h"

#include "protocol/inspector.h"

enum { STEP_BUDGET = 3000 };

typedef struct {
    Vm *vm;
    Client *client;
    Input rest;
    int steps_left;
} Session;

static void check_message(void *data, Buffer *message)
{
    cJSON *json = json_parse(message->bytes, message->size);
    FUZZ_CHECK(json_get(json, "method") || json_get(json, "result") || json_get(json, "error"));
    cJSON_Delete(json);
}

// Also while paused. After the last message the client leaves, which ends a pause, and this is false.
static bool dispatch_next(void *data)
{
    Session *session = data;
    if (!session->rest.size) {
        if (session->client)
            inspector_disconnect(session->client);
        session->client = NULL;
        return false;
    }
    Input line = fuzz_take_line(&session->rest);
    vm_request_interrupt(session->vm);
    inspector_dispatch(session->client, line.bytes, line.size);
    if (session->client)
        inspector_tick(session->client);
    return true;
}

static void run_jobs(void *data)
{
    Session *session = data;
    if (value_is_exception(vm_run_jobs(session->vm)))
        vm_take_exception(session->vm);
}

// Asking for the next interrupt at once counts steps, with no clock to make a run hard to repeat.
static void spend_step(Vm *vm, void *data)
{
    Session *session = data;
    vm_request_interrupt(vm);
    if (--session->steps_left < 0)
        vm_terminate(vm);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Vm *vm = vm_create(&(VmOptions){0});
    Session session = {vm, .rest = {(const char *)data, size}, .steps_left = STEP_BUDGET};
    FUZZ_CHECK(vm_evaluate(vm, text_from_ascii("delete Atomics.wait"), NULL) == VALUE_TRUE); // It takes no steps.
    vm_add_interrupt_handler(vm, spend_step, &session);
    Inspector *inspector = inspector_create(vm, &(InspectorHost){&session, "fuzz", dispatch_next, run_jobs});
    session.client = inspector_connect(inspector, &(Channel){.send = check_message});
    while (dispatch_next(&session)) {
    }
    inspector_destroy(inspector);
    vm_destroy(vm);
    return 0;
}
