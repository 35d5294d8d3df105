// native:timers: the one libuv timer behind all timeouts, and the check phase that runs immediates.
#include "runtime/node/bindings/binding.h"

typedef struct {
    uv_timer_t timer;
    uv_check_t check;
    uv_idle_t idle; // While it runs, the loop stays alive and does not block.
    Value run_timers;
    Value run_immediates;
} Timers;

static void trace_timers(Vm *vm, void *state)
{
    const Timers *timers = state;
    trace_value(vm, timers->run_timers);
    trace_value(vm, timers->run_immediates);
}

static Timers *timers_of(Vm *vm)
{
    static const Extension extension = {.size = sizeof(Timers), .trace = trace_timers};
    return vm_extension(vm, &extension);
}

// When a callback throws and a listener takes the error, the others must still run.
static void run_to_the_end(NodeHost *node, Value function, Value first_argument, Value later_argument)
{
    Value argument = first_argument;
    while (node_report_if_thrown(node, vm_call(node->vm, function, VALUE_UNDEFINED, 1, &argument)) &&
           !node->is_stopping)
        argument = later_argument;
}

static void on_timer(uv_timer_t *timer)
{
    NodeHost *node = timer->loop->data;
    Value now = value_from_integer((int64_t)uv_now(timer->loop));
    run_to_the_end(node, timers_of(node->vm)->run_timers, now, now);
}

static void on_check(uv_check_t *check)
{
    NodeHost *node = check->loop->data;
    run_to_the_end(node, timers_of(node->vm)->run_immediates, VALUE_FALSE, VALUE_TRUE);
}

static void on_idle(uv_idle_t *idle)
{
}

// start(runTimers, runImmediates)
static Value timers_start(Vm *vm, const Call *call)
{
    timers_of(vm)->run_timers = call_argument(call, 0);
    timers_of(vm)->run_immediates = call_argument(call, 1);
    return VALUE_UNDEFINED;
}

static Value timers_now(Vm *vm, const Call *call)
{
    uv_loop_t *loop = &node_host(vm)->loop;
    uv_update_time(loop);
    return value_from_integer((int64_t)uv_now(loop));
}

// setTimer(due, keepsAlive). A negative time stops it.
static Value timers_set_timer(Vm *vm, const Call *call)
{
    uv_timer_t *timer = &timers_of(vm)->timer;
    int64_t due = argument_integer(call, 0);
    // Never zero: libuv would run it again at once, and a chain of timers could starve I/O.
    if (due >= 0)
        uv_timer_start(timer, on_timer, (uint64_t)MAXIMUM(due - (int64_t)uv_now(timer->loop), 1), 0);
    else
        uv_timer_stop(timer);
    (call_argument(call, 1) == VALUE_TRUE ? uv_ref : uv_unref)((uv_handle_t *)timer);
    return VALUE_UNDEFINED;
}

// setImmediates(areQueued, keepAlive)
static Value timers_set_immediates(Vm *vm, const Call *call)
{
    Timers *timers = timers_of(vm);
    if (call_argument(call, 0) == VALUE_TRUE)
        uv_check_start(&timers->check, on_check);
    else
        uv_check_stop(&timers->check);
    if (call_argument(call, 1) == VALUE_TRUE)
        uv_idle_start(&timers->idle, on_idle);
    else
        uv_idle_stop(&timers->idle);
    return VALUE_UNDEFINED;
}

void timers_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("start", timers_start, 2),
        BUILTIN_METHOD("now", timers_now, 0),
        BUILTIN_METHOD("setTimer", timers_set_timer, 2),
        BUILTIN_METHOD("setImmediates", timers_set_immediates, 2),
        BUILTIN_END,
    };
    Timers *timers = timers_of(vm);
    uv_loop_t *loop = &node_host(vm)->loop;
    uv_timer_init(loop, &timers->timer);
    uv_idle_init(loop, &timers->idle);
    uv_check_init(loop, &timers->check);
    uv_unref((uv_handle_t *)&timers->check);
    builtins_install(vm, exports, functions);
}
