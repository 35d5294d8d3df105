#include "server/open_signal.h"

#include <signal.h>

// A signal handler can be given no argument.
static DebugServer *signalled_server;
static volatile sig_atomic_t is_pending;

static void on_signal(int number)
{
    if (!signalled_server)
        return;
    is_pending = true;
    node_interrupt(signalled_server->node);
}

static void open_if_signalled(Vm *vm, void *data)
{
    DebugServer *server = data;
    if (!is_pending)
        return;
    is_pending = false;
    if (!server->endpoint.transport)
        debug_server_open(server, server->settings.host, server->settings.port);
}

void open_signal_start(DebugServer *server, bool opens)
{
    if (opens) {
        signalled_server = server;
        vm_add_interrupt_handler(server->vm, open_if_signalled, server);
    }
    // A handler either way, since children would inherit SIG_IGN.
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
}
