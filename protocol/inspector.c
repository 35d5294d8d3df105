// The inspector's clients, and what happens to all of them.
#include "protocol/inspector_state.h"

#include <sys/random.h>

#include "protocol/debugger/debugger.h"
#include "protocol/domains.h"
#include "protocol/runtime/console.h"
#include "runtime/base/clock.h"
#include "runtime/include/debugger.h"

enum {
    LONG_COMMAND_MICROSECONDS = 200000,
    COMMAND_DEPTH_LIMIT = 32,
};

static size_t domain_count(void)
{
    size_t count = 0;
    while (protocol_domains[count])
        count++;
    return count;
}

Inspector *inspector_create(Vm *vm, const InspectorHost *host)
{
    Inspector *inspector = NEW(Inspector);
    *inspector = (Inspector){.vm = vm, .host = *host};
    uint64_t bits = 0;
    if (getrandom(&bits, sizeof bits, 0) < 0)
        bits = (uint64_t)clock_microseconds(CLOCK_REALTIME); // It tells programs apart, and guards nothing.
    snprintf(inspector->unique_id, sizeof inspector->unique_id, "%016llx", (unsigned long long)bits);
    inspector->console = console_history_new();
    inspector->debugger = debugger_new(inspector);
    return inspector;
}

void inspector_destroy(Inspector *inspector)
{
    FOR_EACH_CLIENT (client, inspector)
        inspector_disconnect(client);
    console_history_free(inspector->vm, inspector->console);
    debugger_free(inspector->debugger);
    cJSON_Delete(inspector->schema);
    VECTOR_FREE(&inspector->clients);
    free(inspector);
}

static Client **seat_of(Inspector *inspector, const Client *client)
{
    VECTOR_FOR_EACH (seat, &inspector->clients) {
        if (*seat == client)
            return seat;
    }
    VECTOR_PUSH(&inspector->clients, NULL);
    return &VECTOR_LAST(&inspector->clients);
}

Client *inspector_connect(Inspector *inspector, const Channel *channel)
{
    Client *client = memory_allocate(sizeof(Client) + domain_count() * sizeof(void *));
    *client = (Client){.inspector = inspector, .channel = *channel, .holds = 1};
    *seat_of(inspector, NULL) = client;
    return client;
}

Client *client_hold(Client *client)
{
    if (client)
        client->holds++;
    return client;
}

void client_release(Client *client)
{
    if (--client->holds)
        return;
    for (size_t index = 0; protocol_domains[index]; index++) {
        if (client->states[index] && protocol_domains[index]->detach)
            protocol_domains[index]->detach(client);
    }
    for (size_t index = 0; protocol_domains[index]; index++)
        free(client->states[index]);
    free(client);
}

void inspector_disconnect(Client *client)
{
    client->has_left = true;
    *seat_of(client->inspector, client) = NULL;
    debugger_disable(client); // Now, because one of its commands may be what is paused.
    if (client->channel.release)
        client->channel.release(client->channel.data);
    client_release(client);
}

Vm *client_vm(const Client *client)
{
    return client->inspector->vm;
}

Inspector *client_inspector(const Client *client)
{
    return client->inspector;
}

void *client_state(Client *client, const Domain *domain)
{
    size_t index = 0;
    while (protocol_domains[index] != domain)
        index++;
    if (!client->states[index])
        client->states[index] = memory_allocate(domain->state_size);
    return client->states[index];
}

void inspector_tick(Client *client)
{
    for (size_t index = 0; protocol_domains[index]; index++) {
        if (client->states[index] && protocol_domains[index]->tick)
            protocol_domains[index]->tick(client);
    }
}

void inspector_program_ended(Inspector *inspector)
{
    inspector->has_ended = true;
    FOR_EACH_CLIENT (client, inspector) {
        for (size_t index = 0; protocol_domains[index]; index++) {
            if (client->states[index] && protocol_domains[index]->program_ended)
                protocol_domains[index]->program_ended(client);
        }
    }
}

bool inspector_is_busy(const Inspector *inspector)
{
    if (inspector->is_polling || !inspector->command_start || inspector->has_ended)
        return inspector->is_polling;
    return inspector->command_depth >= COMMAND_DEPTH_LIMIT ||
           clock_microseconds(CLOCK_THREAD_CPUTIME_ID) - inspector->command_start < LONG_COMMAND_MICROSECONDS;
}

bool inspector_take_termination(Inspector *inspector)
{
    bool wanted = inspector->wants_termination;
    inspector->wants_termination = false;
    return wanted;
}

void inspector_run_pending(Inspector *inspector)
{
    if (!vm_is_running(inspector->vm) && !inspector->has_ended)
        inspector->host.run_pending(inspector->host.data);
}

void inspector_serve(Inspector *inspector)
{
    inspector->command_start = 0;
    inspector->is_polling = true;
    debug_poll_interrupts(inspector->vm); // A signal may be waiting to end the process.
    inspector->is_polling = false;
    if (!inspector->host.wait_for_messages(inspector->host.data))
        inspector->is_waiting_for_client = false;
}
