// Ends a script of node:vm when its time is up or SIGINT comes. The script holds its own thread, so
// another one waits for either, on a loop of its own.
#include <stdatomic.h>

#include "runtime/node/bindings/context/context.h"

typedef enum { CAUSE_NONE, CAUSE_TIMEOUT, CAUSE_SIGNAL } Cause;

typedef struct {
    Vm *vm;
    uv_loop_t loop;
    uv_timer_t timer;
    uv_signal_t signal;
    uv_async_t finished;
    _Atomic Cause cause;
    bool has_terminated;
} Watchdog;

static void interrupt(Watchdog *watchdog, Cause cause)
{
    watchdog->cause = cause;
    vm_request_interrupt(watchdog->vm);
}

static void on_timeout(uv_timer_t *timer)
{
    interrupt(timer->loop->data, CAUSE_TIMEOUT);
}

static void on_signal(uv_signal_t *signal, int number)
{
    interrupt(signal->loop->data, CAUSE_SIGNAL);
}

static void on_finished(uv_async_t *finished)
{
    uv_stop(finished->loop);
}

static void watch(void *loop)
{
    uv_run(loop, UV_RUN_DEFAULT);
}

static void terminate_if_due(Vm *vm, void *data)
{
    Watchdog *watchdog = data;
    if (vm_is_terminating(vm) || watchdog->cause == CAUSE_NONE)
        return;
    watchdog->has_terminated = true;
    vm_terminate(vm);
}

static int start_handles(Watchdog *watchdog, int64_t milliseconds, bool breaks_on_sigint)
{
    int status = uv_async_init(&watchdog->loop, &watchdog->finished, on_finished);
    if (status == 0 && milliseconds > 0) {
        uv_timer_init(&watchdog->loop, &watchdog->timer);
        status = uv_timer_start(&watchdog->timer, on_timeout, (uint64_t)milliseconds, 0);
    }
    if (status == 0 && breaks_on_sigint) {
        uv_signal_init(&watchdog->loop, &watchdog->signal);
        status = uv_signal_start(&watchdog->signal, on_signal, SIGINT);
    }
    return status;
}

static Value throw_cannot_watch(Vm *vm, int status)
{
    return throw_range_error(vm, "Cannot watch the script: %s", uv_strerror(status));
}

static Value call_watched(Vm *vm, Watchdog *watchdog, Value action)
{
    uv_thread_t thread;
    int status = uv_thread_create(&thread, watch, &watchdog->loop);
    if (status < 0)
        return throw_cannot_watch(vm, status);
    vm_add_interrupt_handler(vm, terminate_if_due, watchdog);
    Value result = vm_call(vm, action, VALUE_UNDEFINED, NO_ARGUMENTS);
    vm_remove_interrupt_handler(vm, terminate_if_due, watchdog);
    uv_async_send(&watchdog->finished);
    uv_thread_join(&thread);
    return result;
}

Value context_run_guarded(Vm *vm, const Call *call)
{
    Watchdog watchdog = {.vm = vm};
    bool breaks_on_sigint = call_argument(call, 2) == VALUE_TRUE;
    int status = uv_loop_init(&watchdog.loop);
    if (status < 0)
        return throw_cannot_watch(vm, status);
    watchdog.loop.data = &watchdog;
    status = start_handles(&watchdog, argument_integer(call, 1), breaks_on_sigint);
    Value result = status < 0 ? throw_cannot_watch(vm, status) : call_watched(vm, &watchdog, call_argument(call, 0));
    loop_destroy(&watchdog.loop);
    if (breaks_on_sigint)
        fatal_signals_rearm(node_host(vm), SIGINT);
    if (!watchdog.has_terminated)
        return ARRAY_OF(vm, TRY(result));
    vm_take_exception(vm);
    return watchdog.cause == CAUSE_TIMEOUT ? LITERAL(vm, "timeout") : LITERAL(vm, "signal");
}
