// Lets the host save its work when a signal ends the program, whether that is idle or in a busy loop.
#include <errno.h>

#include "runtime/node/whole_process.h"

// With the real-time ones, these are all that end a process and do not tell of a fault in its own code.
static const int named_signals[] = {SIGINT,  SIGTERM,   SIGHUP,  SIGQUIT, SIGUSR2, SIGABRT,  SIGALRM,
                                    SIGXCPU, SIGVTALRM, SIGPROF, SIGIO,   SIGPWR,  SIGSTKFLT};

// A signal handler can be given no argument, and signals belong to the whole process anyway.
static struct {
    NodeHost *node; // NULL while the signals are not caught.
    uv_async_t waker;
    volatile sig_atomic_t pending;
    volatile sig_atomic_t wants_checkpoint;
    void (*tell_listeners)(int number); // libuv's handler for SIGTERM.
} caught;

static bool is_fatal(int number)
{
    for (size_t index = 0; index < COUNT_OF(named_signals); index++) {
        if (named_signals[index] == number)
            return true;
    }
    return number >= SIGRTMIN && number < SIGRTMAX; // Valgrind keeps the last for itself.
}

static void on_signal(int number)
{
    int cause = errno;
    NodeHost *node = caught.node;
    if (number == NODE_SIGNAL_CHECKPOINT)
        caught.wants_checkpoint = true;
    else if (!caught.pending)
        caught.pending = number == NODE_SIGNAL_LAST_CALL ? SIGKILL : number;
    if (node) {
        vm_request_interrupt(node->vm);
        uv_async_send(&caught.waker);
    }
    errno = cause;
}

// Whoever sends SIGTERM may not wait long for the listeners, and a busy program never runs them.
static void on_shared_signal(int number)
{
    on_signal(NODE_SIGNAL_CHECKPOINT);
    caught.tell_listeners(number);
}

static void answer_signals(Vm *vm, void *data)
{
    if (!caught.node || caught.node->is_exiting)
        return;
    if (caught.pending)
        node_exit(caught.node, NODE_EXIT_SIGNAL, 128 + caught.pending);
    if (caught.wants_checkpoint && process_observer()->checkpoint) {
        caught.wants_checkpoint = false;
        process_observer()->checkpoint(process_observer()->data);
    }
}

static void on_wake(uv_async_t *waker)
{
    answer_signals(NULL, NULL);
}

static void catch_signal(int number, int flags)
{
    if (caught.node && is_fatal(number))
        sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = flags}, NULL);
}

void fatal_signals_rearm(NodeHost *node, int number)
{
    if (number == SIGPIPE || number == SIGXFSZ)
        signal(number, SIG_IGN); // A write then fails with EPIPE or EFBIG.
    // Without SA_RESTART a blocked read gives up, and the interrupt is seen. A program that runs on must not notice.
    catch_signal(number, number == NODE_SIGNAL_CHECKPOINT ? SA_RESTART : 0);
}

void fatal_signals_share(int number)
{
    struct sigaction action;
    if (number != SIGTERM || !caught.node || !process_observer()->checkpoint || sigaction(number, NULL, &action) != 0)
        return;
    void (*handler)(int) = action.sa_handler;
    if (handler == on_shared_signal || handler == on_signal || handler == SIG_DFL || handler == SIG_IGN)
        return;
    caught.tell_listeners = handler;
    action.sa_handler = on_shared_signal;
    sigaction(number, &action, NULL);
}

static void change_mask(int how)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (int number = 1; number < NSIG; number++) {
        if (is_fatal(number))
            sigaddset(&signals, number);
    }
    pthread_sigmask(how, &signals, NULL);
}

void node_signals_hold(void)
{
    change_mask(SIG_BLOCK);
}

void fatal_signals_start(NodeHost *node)
{
    fatal_signals_rearm(node, SIGPIPE);
    fatal_signals_rearm(node, SIGXFSZ);
    if (!node->options->catch_signals)
        return;
    uv_async_init(&node->loop, &caught.waker, on_wake);
    uv_unref((uv_handle_t *)&caught.waker);
    caught.node = node;
    vm_add_interrupt_handler(node->vm, answer_signals, NULL);
    for (int number = 1; number < NSIG; number++)
        fatal_signals_rearm(node, number);
    change_mask(SIG_UNBLOCK);
}

void fatal_signals_defer(NodeHost *node)
{
    if (!caught.node)
        fatal_signals_stop(node);
    for (int number = 1; caught.node && number < NSIG; number++)
        catch_signal(number, SA_RESTART);
}

void fatal_signals_stop(NodeHost *node)
{
    for (size_t index = 0; index < COUNT_OF(named_signals); index++)
        signal(named_signals[index], SIG_DFL);
    if (!caught.node)
        return;
    // Whoever sends these two has decided to before the saving ended, and now needs no answer.
    for (int number = SIGRTMIN; number < SIGRTMAX; number++)
        signal(number, number == NODE_SIGNAL_LAST_CALL || number == NODE_SIGNAL_CHECKPOINT ? SIG_IGN : SIG_DFL);
    vm_remove_interrupt_handler(node->vm, answer_signals, NULL);
    caught.node = NULL;
}

void node_signals_release(void)
{
    if (!caught.node)
        return;
    fatal_signals_stop(caught.node);
    if (caught.pending)
        raise(caught.pending);
}
