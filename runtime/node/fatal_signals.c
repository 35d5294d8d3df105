// Lets the host save its work when a signal ends the program, whether that is idle or in a busy loop.
#include "runtime/node/host.h"

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP};

// A signal handler can be given no argument, and signals belong to the whole process anyway.
static struct {
    NodeHost *node; // NULL while the signals are not caught.
    uv_async_t waker;
    volatile sig_atomic_t pending;
} caught;

static void on_signal(int number)
{
    caught.pending = number;
    vm_request_interrupt(caught.node->vm);
    uv_async_send(&caught.waker);
}

static void exit_if_signalled(Vm *vm, void *data)
{
    if (caught.pending && !caught.node->is_exiting)
        node_exit(caught.node, NODE_EXIT_SIGNAL, 128 + caught.pending);
}

static void on_wake(uv_async_t *waker)
{
    if (caught.node)
        exit_if_signalled(caught.node->vm, NULL);
}

void fatal_signals_rearm(NodeHost *node, int number)
{
    if (number == SIGPIPE)
        signal(SIGPIPE, SIG_IGN); // A write then fails with EPIPE.
    // Without SA_RESTART, so that a blocked read gives up and the interrupt is seen.
    struct sigaction action = {.sa_handler = on_signal};
    for (size_t index = 0; caught.node && index < COUNT_OF(fatal_signals); index++) {
        if (fatal_signals[index] == number)
            sigaction(number, &action, NULL);
    }
}

void fatal_signals_start(NodeHost *node)
{
    fatal_signals_rearm(node, SIGPIPE);
    if (!node->options->catch_signals)
        return;
    caught.node = node;
    uv_async_init(&node->loop, &caught.waker, on_wake);
    uv_unref((uv_handle_t *)&caught.waker);
    vm_add_interrupt_handler(node->vm, exit_if_signalled, NULL);
    for (size_t index = 0; index < COUNT_OF(fatal_signals); index++)
        fatal_signals_rearm(node, fatal_signals[index]);
}

void fatal_signals_stop(NodeHost *node)
{
    // The program's own listeners will not run again either.
    for (size_t index = 0; index < COUNT_OF(fatal_signals); index++)
        signal(fatal_signals[index], SIG_DFL);
    if (caught.node)
        vm_remove_interrupt_handler(node->vm, exit_if_signalled, NULL);
    caught.node = NULL;
}
